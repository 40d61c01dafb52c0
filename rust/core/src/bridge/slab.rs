//! The solid shape of a deck.

use super::{Motion, Span};
use glam::{DVec2, DVec3};

/// Slabs that are out of line by less than this many pixels can be one.
const STRAIGHT: f64 = 0.05;
/// A stock controller takes a slope of more than 1 for a wall.
const BEVEL_SLOPE: f64 = 0.8;
/// The most broken planks in a row that a body is expected to reach across.
pub(super) const WIDEST_STRIDE: usize = 3;
/// A bevel goes this many pixels below the other edge of its hole, and is at most this share of a
/// plank long.
const BEVEL_MARGIN: f64 = 1.0;
const LONGEST_BEVEL: f64 = 0.45;

/// What is solid under one plank. Neighbours share their edges, so there is none to catch on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slab {
    /// The two corners of the top's near edge, and then those of its far edge.
    pub top: [[DVec3; 2]; 2],
    /// From the top to the bottom.
    pub depth: DVec3,
    /// The unit vector against gravity, in 3D.
    pub up: DVec3,
    /// A broken plank leaves a hole, but its rails stay.
    pub is_broken: bool,
    /// Whether its plank or a neighbour is away from rest.
    pub is_displaced: bool,
    /// What is beyond its near edge, and its far one.
    pub beyond: [Beyond; 2],
    /// How far back and how far down each edge is cut away. A sag makes one edge of a hole higher
    /// than the other, and that would stop a body which is long enough to reach across.
    pub bevels: [DVec2; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beyond {
    Bank,
    Plank,
    Hole,
}

impl Slab {
    /// Plank `index`, with the planks moved by `motions` or else at rest. A gap wider than half a
    /// plank stays a hole. The deck's two ends never move, so that they stay level with the banks.
    pub fn of(span: &Span, index: usize, motions: Option<&[Motion]>) -> Option<Self> {
        let (planks, plank) = (span.planks(), span.planks()[index]);
        let heading = planks.last()?.rest.translation - planks[0].rest.translation;
        let edge = |index: usize, side: usize, motions: Option<&[Motion]>| {
            let (rest, half) = (planks[index].rest, planks[index].size / 2.0);
            let along = half.y.copysign(rest.y_axis.dot(heading)) * [-1.0, 1.0][side];
            let motion = motions.map_or(Motion::REST, |motions| motions[index]);
            // A plank tips without getting narrower, which would put a kink in its rails.
            let (pose, tip) = (
                rest * Motion { tilt_degrees: 0.0, ..motion }.shift(),
                motion.tilt_degrees.to_radians().tan(),
            );
            [-half.x, half.x]
                .map(|across| pose.transform_point3(DVec3::new(across, along, across * tip)))
        };
        let next = |index: usize, side: usize| {
            (index + 2 * side).checked_sub(1).filter(|&at| at < planks.len())
        };
        let joint = |index: usize, side: usize| {
            let Some(other) = next(index, side) else {
                return (edge(index, side, None), Beyond::Bank);
            };
            let gap = edge(index, side, None)[0].distance(edge(other, 1 - side, None)[0]);
            let later = &planks[index.max(other)];
            let (own, theirs) = (edge(index, side, motions), edge(other, 1 - side, motions));
            let is_joined = gap <= later.rest.y_axis.length() * later.size.y / 2.0;
            (
                if is_joined { [0, 1].map(|at| own[at].midpoint(theirs[at])) } else { own },
                if is_joined && !span.is_hole(other) { Beyond::Plank } else { Beyond::Hole },
            )
        };
        let [(near, before), (far, after)] = [0, 1].map(|side| joint(index, side));
        let (top, beyond, is_broken) = ([near, far], [before, after], span.is_hole(index));
        let bevel = |side: usize| {
            let row = std::iter::successors(next(index, side), |&at| next(at, side));
            let across = row.take(WIDEST_STRIDE + 1).find(|&at| !span.is_hole(at))?;
            let [lip, back, other] = [top[side], top[1 - side], joint(across, 1 - side).0]
                .map(|edge| edge[0].midpoint(edge[1]));
            let step = (other - lip).dot(span.down()) + span.layout.units.of(BEVEL_MARGIN);
            let length = back.distance(lip);
            let gain = BEVEL_SLOPE - (lip - back).dot(span.down()) / length;
            let run = (step / gain).min(LONGEST_BEVEL * length);
            (step > 0.0 && gain > 0.0).then(|| DVec2::new(run, run * gain))
        };
        let bevels = [0, 1].map(|side| {
            let is_at_hole = beyond[side] == Beyond::Hole && !is_broken;
            if is_at_hole { bevel(side).unwrap_or_default() } else { DVec2::ZERO }
        });
        let depth = plank.rest.z_axis * plank.size.z;
        let up = span.layout.deck.map_or(DVec3::Y, |deck| deck.upright());
        let nearby = index.saturating_sub(1)..planks.len().min(index + 2);
        let is_displaced = motions.is_some_and(|all| all[nearby].iter().any(Motion::is_displaced));
        let slab = Self { top, depth, up, is_broken, is_displaced, beyond, bevels };
        let is_flat = plank.rest.matrix3.determinant() == 0.0 || top[0] == top[1];
        (!is_flat && slab.corners().iter().all(|corner| corner.is_finite())).then_some(slab)
    }

    /// A whole deck at rest, with one slab for each straight run of planks.
    pub fn straight_runs(span: &Span) -> Vec<Self> {
        let mut runs: Vec<Self> = Vec::new();
        for (index, plank) in span.planks().iter().enumerate() {
            let Some(slab) = Self::of(span, index, None).filter(|slab| !slab.is_broken) else {
                continue;
            };
            let goes_on = |run: &&mut Self| {
                let [start, end] = run.top.map(|edge| edge[0]);
                let is_in_line = |way: DVec3| {
                    (end - start).normalize().cross(way).length() < span.layout.units.of(STRAIGHT)
                };
                run.top[1] == slab.top[0]
                    && is_in_line(slab.top[1][0] - start)
                    && is_in_line(plank.rest.y_axis * plank.size.y)
            };
            match runs.last_mut().filter(goes_on) {
                Some(run) => {
                    (run.top[1], run.beyond[1]) = (slab.top[1], slab.beyond[1]);
                    run.bevels[1] = slab.bevels[1];
                }
                None => runs.push(slab),
            }
        }
        runs
    }

    /// The top, as [`Self::halves`] divides it.
    pub fn triangles(&self) -> [[DVec3; 3]; 2] {
        [0, 1].map(|end| [self.top[end][end], self.top[0][1], self.top[1][0]])
    }

    /// The top four, and then the bottom four.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|at| self.top[at / 2 % 2][at % 2] + self.depth * (at / 4) as f64)
    }

    /// Where the bevel at a top corner begins and ends. With no bevel, both are the corner.
    pub fn bevel(&self, end: usize, side: usize) -> [DVec3; 2] {
        let (corner, size) = (self.top[end][side], self.bevels[end]);
        if size == DVec2::ZERO {
            return [corner; 2];
        }
        let back = (self.top[1 - end][side] - corner).normalize_or_zero();
        [corner + back * size.x, corner + self.depth.normalize_or_zero() * size.y]
    }

    /// How each top corner has moved since `before`, and then the foot of each one's bevel.
    pub fn shifts_from(&self, before: &Self) -> [DVec3; 8] {
        let place = |slab: &Self, at: usize| {
            let (end, side) = (at / 2 % 2, at % 2);
            if at < 4 { slab.top[end][side] } else { slab.bevel(end, side)[1] }
        };
        std::array::from_fn(|at| place(self, at) - place(before, at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bridge::{DeckRule, Layout, Link, Plank, Rule};
    use glam::DAffine3;

    fn runs(places: &[(f64, f64)]) -> Vec<[(f64, f64); 2]> {
        let plank = |&(x, y)| Plank {
            id: 1,
            rest: DAffine3::from_cols(DVec3::Z, DVec3::X, DVec3::Y, DVec3::new(x, y, 0.0)),
            size: DVec3::new(0.0, 24.0, 8.0),
            layers: 1,
            links: [Link::Free; 2],
            rule: Rule::default(),
        };
        let planks = places.iter().map(plank).collect();
        let layout = Layout { planks, deck: Some(DeckRule::default()), ..Layout::default() };
        let span = Span::new(layout, vec![[None; 2]; places.len()], |_| 0.0);
        Slab::straight_runs(&span)
            .iter()
            .map(|run| run.top.map(|edge| (edge[0].x, edge[0].y)))
            .collect()
    }

    #[test]
    fn a_straight_run_is_one_slab_and_a_missing_plank_is_a_hole() {
        assert_eq!(
            runs(&[(12.0, 0.0), (36.0, 0.0), (84.0, 0.0)]),
            [[(0.0, 0.0), (48.0, 0.0)], [(72.0, 0.0), (96.0, 0.0)]]
        );
    }

    #[test]
    fn a_step_becomes_a_shared_corner() {
        let deck = runs(&[(12.0, 0.0), (36.0, 4.0)]);
        assert_eq!((deck[0][1], deck[1][0]), ((24.0, 2.0), (24.0, 2.0)));
    }
}
