//! Where a bridge's ropes and posts are.

use super::Damage;
use glam::{DAffine3, DVec2, DVec3};

/// The hand rail's height in the middle, as a share of its height at the posts.
const DROOP: f64 = 0.7;
/// As `DROOP`, once the hand rail has fallen slack against a cut deck.
const SLACK: f64 = 0.2;

pub type Line = [DVec3; 2];

/// What the ropes are tied to.
pub struct Rigging<'a> {
    pub count: usize,
    /// Where a plank is, or would be if it had not broken, and its size.
    pub plank: &'a dyn Fn(usize) -> (DAffine3, DVec3),
    /// The first and the last plank at rest, each moved to its anchor. `None` if there are no posts.
    pub anchors: Option<[(DAffine3, DVec3); 2]>,
    /// From the foot of a post to the hand rail.
    pub rail: DVec3,
    pub damage: &'a Damage,
}

/// The ropes on one side of the bridge that lead up to a plank, or after the last one to the post.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bay {
    /// The rope that carries the planks, and the hand rail.
    pub ropes: Option<[Line; 2]>,
    /// The short rope from the carrying rope up to the hand rail.
    pub hanger: Option<Line>,
}

impl Rigging<'_> {
    /// The bays with these numbers, up to `count`. `across` is a share of the width from the middle.
    pub fn bays(&self, numbers: std::ops::Range<usize>, across: f64) -> impl Iterator<Item = Bay> {
        let knots = move |index: Option<usize>| match index {
            None => self.post(0, across),
            Some(index) if index < self.count => Some(self.knots(index, across)),
            Some(_) => self.post(1, across),
        };
        let mut before = knots(numbers.start.checked_sub(1));
        numbers.map(move |index| {
            let here = knots(Some(index));
            let is_cut = index.checked_sub(1).is_some_and(|at| self.damage.is_cut_after(at));
            let ends = if is_cut { None } else { before.zip(here) };
            let has_hanger = index < self.count && !self.damage.has_collapsed();
            before = here;
            Bay {
                ropes: ends.map(|(from, to)| [[from[0], to[0]], [from[1], to[1]]]),
                hanger: if has_hanger { here } else { None },
            }
        })
    }

    /// Where the two ropes are tied at one `end`, 0 or 1.
    pub fn post(&self, end: usize, across: f64) -> Option<Line> {
        let (pose, size) = self.anchors?[end];
        let foot = knot(pose, size, across);
        Some([foot, foot + self.rail])
    }

    fn knots(&self, index: usize, across: f64) -> Line {
        let (pose, size) = (self.plank)(index);
        let from_middle = 2.0 * (index as f64 + 0.5) / self.count as f64 - 1.0;
        let rail = if self.damage.has_collapsed() {
            -pose.z_axis.normalize_or_zero() * self.rail.length() * SLACK
        } else {
            self.rail * (DROOP + (1.0 - DROOP) * from_middle * from_middle)
        };
        let foot = knot(pose, size, across);
        [foot, foot + rail]
    }
}

fn knot(pose: DAffine3, size: DVec3, across: f64) -> DVec3 {
    pose.transform_point3(DVec3::new(size.x * across, 0.0, size.z / 2.0))
}

/// A line as pixel art draws it: upright boxes of whole pixels, each a corner and a size, that step
/// by one pixel. It is `width` thick across the axis that it mostly runs along, which comes second.
pub fn pixel_runs(line: [DVec2; 2], width: f64) -> (Vec<[DVec2; 2]>, usize) {
    /// A line that needs more boxes than this is far larger than any screen.
    const MOST: f64 = 1024.0;
    let extent = (line[1] - line[0]).abs();
    let (along, across) = if extent.x >= extent.y { (0, 1) } else { (1, 0) };
    let [from, to] = if line[0][along] <= line[1][along] { line } else { [line[1], line[0]] };
    let (start, length) = (from[along].round(), to[along].round() - from[along].round());
    let [first, last] = [from, to].map(|end| (end[across] - width / 2.0).round());
    let steps = (last - first).abs().min(length).min(MOST);
    // The runs at the ends are half as long, and make whole ones with those of the next lines.
    let edge = |step: f64| start + (length * (step / steps).clamp(0.0, 1.0)).round();
    let run = |step: f64| {
        let (mut corner, mut size) = (DVec2::ZERO, DVec2::splat(width));
        let (near, far) = if steps == 0.0 {
            (start, start + length)
        } else {
            (edge(step - 0.5), edge(step + 0.5))
        };
        (corner[along], size[along]) = (near, far - near);
        corner[across] = first + ((last - first) * step / steps.max(1.0)).round();
        [corner, size]
    };
    let runs = (0..=steps as usize).map(|step| run(step as f64));
    (runs.filter(|[_, size]| size[along] > 0.0).collect(), along)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_line_in_pixels_is_whole_and_unbroken(from in (-99.0..99.0, -99.0..99.0), to in (-99.0..99.0, -99.0..99.0), width in 1..4u8) {
            let (from, to) = (DVec2::from(from), DVec2::from(to));
            let (runs, along) = pixel_runs([from, to], width.into());
            prop_assert!(runs.as_flattened().iter().all(|point| *point == point.round()));
            let covered: f64 = runs.iter().map(|[_, size]| size[along]).sum();
            prop_assert_eq!(covered, (to[along].round() - from[along].round()).abs());
            for pair in runs.windows(2) {
                let step = pair[1][0] - pair[0][0];
                prop_assert!(step[along] == pair[0][1][along] && step[1 - along].abs() <= 2.0);
            }
        }
    }
}
