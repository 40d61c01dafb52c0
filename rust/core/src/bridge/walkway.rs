//! A bridge as ground for navigation.
//!
//! An agent that asks for a new path on every tick starts it from the nearest polygon. So wherever two
//! meshes overlap, or leave a gap for a link to span, it is sent back and forth for ever. The walkway
//! therefore runs exactly to the edge of each bank's mesh, and the links across the two seams are tiny.

use super::Units;
use glam::{DAffine3, DVec3};
use std::ops::Range;

// In pixels.
/// How far from an end a bank's edge is looked for, and in what steps.
const REACH: f64 = 100.0;
const STRIDE: f64 = 10.0;
/// A baked mesh floats above the ground, by less than this.
const HIGHEST_BANK: f64 = 50.0;
const ON_BANK: f64 = 0.5;
const LINK: f64 = 3.0;
/// With no bank found, a link goes this far beyond the end, for the map to join to whatever is there.
const BLIND_LINK: f64 = 25.0;
/// The map merges vertices that are nearer to one another than a cell, which is 0.25 m.
const SHORTEST_PIECE: f64 = 26.0;
const HOLE_MARGIN: f64 = 15.0;

/// A row of planks at rest, in the world.
pub struct Route {
    /// Each plank's pose and size.
    pub planks: Vec<(DAffine3, DVec3)>,
    /// The planks that are missing, and those after which the ropes are cut.
    pub holes: Vec<usize>,
    pub cuts: Vec<usize>,
    pub up: DVec3,
    /// How far agents are kept from the sides.
    pub clearance: f64,
    /// How far a walker lowers the middle. An agent that is too far below its path never gets to the next point.
    pub sink: f64,
    pub units: Units,
}

#[derive(Debug, Default, PartialEq)]
pub struct Walkway {
    /// Each strip is a row of pairs of corners.
    pub strips: Vec<Vec<[DVec3; 2]>>,
    pub links: Vec<[DVec3; 2]>,
}

/// The line along the middle of the planks, which goes on level beyond both ends.
struct Line {
    knots: Vec<Knot>,
    outwards: [DVec3; 2],
}

/// Where two planks meet: how far along the line that is, its middle, and half of the width.
#[derive(Clone, Copy)]
struct Knot {
    along: f64,
    middle: DVec3,
    half: DVec3,
}

/// How far along the line a bank's mesh ends, and how high above the line the mesh is there.
#[derive(Clone, Copy)]
struct Seam {
    along: f64,
    height: f64,
}

impl Route {
    /// `bank` gives the nearest point of the game's own navigation meshes.
    pub fn walkway(&self, bank: &dyn Fn(DVec3) -> Option<DVec3>) -> Option<Walkway> {
        let (line, pixel) = (self.line()?, self.units.of(1.0));
        let length = line.knots.last()?.along;
        let seams = [(0.0, 1.0), (length, -1.0)].map(|(end, way)| self.seam(&line, end, way, bank));
        let ends =
            [seams[0].map_or(0.0, |seam| seam.along), seams[1].map_or(length, |seam| seam.along)];
        let lift =
            seams.iter().flatten().map(|seam| seam.height).reduce(f64::min).unwrap_or(0.0).max(0.0);
        let row = |along: f64| {
            let seam = seams
                .iter()
                .flatten()
                .find(|seam| (seam.along - along).abs() <= 2.0 * LINK * pixel);
            let (middle, half) = line.at(along);
            let narrowed = (half.length() - self.clearance)
                .max(SHORTEST_PIECE * pixel / 2.0)
                .min(half.length());
            let share = ((along - ends[0].max(0.0)) / (ends[1].min(length) - ends[0].max(0.0)))
                .clamp(0.0, 1.0);
            let height =
                seam.map_or(lift - self.sink * 4.0 * share * (1.0 - share), |seam| seam.height);
            [-narrowed, narrowed]
                .map(|side| middle + half.normalize_or_zero() * side + self.up * height)
        };
        let (mut walkway, runs) = (Walkway::default(), self.runs(&line, ends[0]..ends[1]));
        for run in &runs {
            let pieces =
                ((run.end - run.start) / (SHORTEST_PIECE * pixel)).clamp(1.0, 256.0) as u32;
            let at = |piece: u32| {
                run.start + (run.end - run.start) * f64::from(piece) / f64::from(pieces)
            };
            walkway.strips.push((0..=pieces).map(|piece| row(at(piece))).collect());
        }
        for (end, way) in [(0, 1.0), (1, -1.0)] {
            if runs.iter().any(|run| [run.start, run.end][end] == ends[end]) {
                let beyond = if seams[end].is_some() { LINK } else { BLIND_LINK };
                let [from, to] = [LINK, -beyond].map(|by| row(ends[end] + way * by * pixel));
                walkway.links.push([from, to].map(|[left, right]| left.midpoint(right)));
            }
        }
        Some(walkway)
    }

    /// Finds where a bank's mesh ends. `way` leads from `end` onto the bridge.
    fn seam(
        &self,
        line: &Line,
        end: f64,
        way: f64,
        bank: &dyn Fn(DVec3) -> Option<DVec3>,
    ) -> Option<Seam> {
        let pixel = self.units.of(1.0);
        let height_at = |along: f64| {
            let point = line.at(along).0;
            // Over a slope, the nearest point is straight above only once the question is asked from its height.
            let found = (0..3).try_fold(point, |near, _| {
                bank(point + (near - point).project_onto_normalized(self.up))
            })?;
            let height = (found - point).dot(self.up);
            let aside = (found - point).reject_from_normalized(self.up).length();
            (aside < ON_BANK * pixel && height.abs() < HIGHEST_BANK * pixel).then_some(height)
        };
        let mut outside =
            (0..=(REACH / STRIDE) as u32).map(|step| end - way * f64::from(step) * STRIDE * pixel);
        let mut seam = outside.find_map(|along| Some(Seam { along, height: height_at(along)? }))?;
        let (mut stride, half) = (STRIDE * pixel, line.knots.last()?.along / 2.0);
        stride = stride.max(half / 64.0);
        while stride > ON_BANK * pixel && (seam.along - end) * way < half {
            match height_at(seam.along + way * stride) {
                Some(height) => seam = Seam { along: seam.along + way * stride, height },
                None => stride /= 2.0,
            }
        }
        Some(seam)
    }

    /// The stretches of `whole` that have no hole or cut.
    fn runs(&self, line: &Line, whole: Range<f64>) -> Vec<Range<f64>> {
        let along = |knot: usize| line.knots[knot.min(line.knots.len() - 1)].along;
        let holes = self.holes.iter().map(|&index| [along(index), along(index + 1)]);
        let mut gaps: Vec<_> =
            holes.chain(self.cuts.iter().map(|&index| [along(index + 1); 2])).collect();
        gaps.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let (margin, mut start, mut runs) = (self.units.of(HOLE_MARGIN), whole.start, Vec::new());
        for [from, to] in gaps {
            runs.push(start..whole.end.min(from - margin));
            start = start.max(to + margin);
        }
        runs.push(start..whole.end);
        runs.retain(|run| run.end - run.start >= self.units.of(SHORTEST_PIECE / 2.0));
        runs
    }

    fn line(&self) -> Option<Line> {
        let heading = self.planks.last()?.0.translation - self.planks[0].0.translation;
        let edge = |&(pose, size): &(DAffine3, DVec3), side: f64| {
            let way = pose.y_axis.dot(heading).signum();
            (pose.translation + pose.y_axis * size.y * side * way, pose.x_axis * size.x * way / 2.0)
        };
        let edges = self
            .planks
            .iter()
            .map(|plank| edge(plank, -0.5))
            .chain(self.planks.last().map(|plank| edge(plank, 0.5)));
        let mut knots: Vec<Knot> = Vec::new();
        for (middle, half) in edges {
            let along = knots.last().map_or(0.0, |last| last.along + last.middle.distance(middle));
            knots.push(Knot { along, middle, half });
        }
        let level = |from: usize, to: usize| {
            (knots[to].middle - knots[from].middle).reject_from_normalized(self.up).try_normalize()
        };
        let outwards = [level(1, 0)?, level(knots.len() - 2, knots.len() - 1)?];
        knots
            .iter()
            .all(|knot| knot.middle.is_finite() && knot.half.is_finite())
            .then_some(Line { knots, outwards })
    }
}

impl Line {
    /// The middle, and half of the width.
    fn at(&self, along: f64) -> (DVec3, DVec3) {
        let next = self.knots.partition_point(|knot| knot.along <= along);
        match (next.checked_sub(1).map(|at| self.knots[at]), self.knots.get(next)) {
            (Some(near), Some(far)) => {
                let share = (along - near.along) / (far.along - near.along);
                (near.middle.lerp(far.middle, share), near.half.lerp(far.half, share))
            }
            (Some(last), None) => {
                (last.middle + self.outwards[1] * (along - last.along), last.half)
            }
            (None, _) => (self.knots[0].middle - self.outwards[0] * along, self.knots[0].half),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// From y = 0 to 400, between banks whose meshes end at these two values.
    fn walkway(edges: [f64; 2], holes: Vec<usize>) -> Walkway {
        let plank = |at| {
            (
                DAffine3::from_translation(DVec3::Y * (10.0 + 20.0 * f64::from(at))),
                DVec3::new(64.0, 20.0, 0.0),
            )
        };
        let planks = (0..20).map(plank).collect();
        let route = Route {
            planks,
            holes,
            cuts: Vec::new(),
            up: DVec3::Z,
            clearance: 10.0,
            sink: 0.0,
            units: Units::PIXELS,
        };
        let bank = |point: DVec3| {
            Some(point.with_y(if point.y < 200.0 {
                point.y.min(edges[0])
            } else {
                point.y.max(edges[1])
            }))
        };
        route.walkway(&bank).unwrap()
    }

    #[test]
    fn a_hole_parts_it_and_a_missing_end_has_no_link() {
        let count = |holes| {
            let Walkway { strips, links } = walkway([0.0, 400.0], holes);
            (strips.len(), links.len())
        };
        assert_eq!([vec![], vec![9], vec![0]].map(count), [(1, 2), (2, 2), (1, 1)]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn it_runs_from_the_edge_of_one_bank_to_that_of_the_other(near in -90.0..90.0, far in 310.0..490.0) {
            let strip = &walkway([near, far], Vec::new()).strips[0];
            prop_assert!((strip[0][0].y - near).abs() < 1.0 && (strip[strip.len() - 1][0].y - far).abs() < 1.0);
            prop_assert_eq!(strip[1].map(|corner| corner.x), [-22.0, 22.0]);
        }
    }
}
