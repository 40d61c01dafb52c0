//! A cut deck: each half swings down from its anchor.

use crate::spring::ease;
use glam::{DAffine3, DMat3, DVec3};
use std::f64::consts::PI;

const SWING_SECONDS: f64 = 1.8;
/// How much later than the anchored end the loose end starts to turn.
const LAG_SECONDS: f64 = 0.3;

/// One plank of a deck that is being cut.
#[derive(Clone, Copy, Debug)]
pub struct Hanging {
    /// The plank's index in the bridge. `None` once the game has taken the plank away.
    pub index: Option<usize>,
    pub rest: DAffine3,
    /// Where it was at the cut.
    pub start: DAffine3,
}

#[derive(Debug)]
pub struct Collapse {
    anchors: [DVec3; 2],
    pub(super) planks: Vec<Hanging>,
    down: DVec3,
    /// The planks before this one hang from the first anchor.
    pub(super) split: usize,
    age: f64,
}

impl Collapse {
    /// A deck that is cut after the first `split` of its planks.
    pub fn new(anchors: [DVec3; 2], planks: Vec<Hanging>, down: DVec3, split: usize) -> Self {
        Self { anchors, split: split.min(planks.len()), planks, down, age: 0.0 }
    }

    pub fn advance(&mut self, seconds: f64) {
        self.age += seconds;
    }

    pub fn is_over(&self) -> bool {
        self.age >= SWING_SECONDS + LAG_SECONDS
    }

    /// Each plank's pose now, in the order of `planks`.
    pub fn poses(&self) -> Vec<DAffine3> {
        let mut poses = vec![DAffine3::IDENTITY; self.planks.len()];
        self.hang(self.anchors[0], 0..self.split, &mut poses);
        self.hang(self.anchors[1], (self.split..self.planks.len()).rev(), &mut poses);
        poses
    }

    fn hang(
        &self,
        anchor: DVec3,
        planks: impl ExactSizeIterator<Item = usize>,
        poses: &mut [DAffine3],
    ) {
        let count = planks.len() as f64;
        let (mut rest_before, mut start_before, mut centre) = (anchor, anchor, anchor);
        for (along, at) in planks.enumerate() {
            let Hanging { rest, start, .. } = self.planks[at];
            let progress =
                ((self.age - LAG_SECONDS * along as f64 / count) / SWING_SECONDS).clamp(0.0, 1.0);
            // Falls, knocks against the bank twice, and hangs.
            let raised = (2.5 * PI * progress).cos().abs() * (1.0 - progress * progress).powi(2)
                / (1.0 + 12.0 * progress * progress);
            // The stretch and the twist that a load gave the deck relax on the way down.
            let relaxed = ease(progress);
            let link =
                (start.translation - start_before).lerp(rest.translation - rest_before, relaxed);
            let axes = start.matrix3 * (1.0 - relaxed) + rest.matrix3 * relaxed;
            let axis = link.cross(self.down);
            let angle = axis.length().atan2(link.dot(self.down)) * (1.0 - raised);
            let turn = axis
                .try_normalize()
                .map_or(DMat3::IDENTITY, |axis| DMat3::from_axis_angle(axis, angle));
            centre += turn * link;
            (rest_before, start_before) = (rest.translation, start.translation);
            poses[at] = DAffine3::from_mat3_translation(turn * axes, centre);
        }
    }
}
