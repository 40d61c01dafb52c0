//! A cut side-view bridge: each half swings down from its anchor, and loose planks fall.

use glam::DVec2;
use std::f64::consts::PI;

const SWING_SECONDS: f64 = 1.8;
/// How much later than the anchored end the loose end starts to turn.
const LAG_SECONDS: f64 = 0.3;
const FALL_SECONDS: f64 = 2.0;
const GRAVITY: f64 = 980.0;

/// Where a plank of a cut bridge is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fallen {
    pub centre: DVec2,
    /// Radians from its rest angle.
    pub turn: f64,
    /// It has fallen out of sight.
    pub gone: bool,
}

#[derive(Debug)]
pub struct Collapse {
    anchors: [DVec2; 2],
    centres: Vec<DVec2>,
    down: DVec2,
    /// The planks before this one hang from the first anchor.
    split: usize,
    /// For each plank that a later cut let go: when, and from where.
    dropped: Vec<Option<(f64, Fallen)>>,
    age: f64,
    ends_at: f64,
}

impl Collapse {
    /// A bridge with planks at `centres`, cut after the first `split` of them.
    pub fn new(anchors: [DVec2; 2], centres: Vec<DVec2>, down: DVec2, split: usize) -> Self {
        let (dropped, split) = (vec![None; centres.len()], split.min(centres.len()));
        Self {
            anchors,
            centres,
            down,
            split,
            dropped,
            age: 0.0,
            ends_at: SWING_SECONDS + LAG_SECONDS,
        }
    }

    /// Cuts again, which drops the planks between this cut and the first.
    pub fn cut(&mut self, split: usize) {
        let (poses, split) = (self.poses(), split.min(self.centres.len()));
        let between = split.min(self.split)..split.max(self.split);
        for (dropped, &pose) in self.dropped[between.clone()].iter_mut().zip(&poses[between]) {
            dropped.get_or_insert((self.age, pose));
        }
        self.ends_at = self.ends_at.max(self.age + FALL_SECONDS);
    }

    pub fn advance(&mut self, seconds: f64) {
        self.age = (self.age + seconds).min(self.ends_at);
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.ends_at
    }

    pub fn poses(&self) -> Vec<Fallen> {
        let mut poses = vec![Fallen::default(); self.centres.len()];
        self.hang(self.anchors[0], 0..self.split, &mut poses);
        self.hang(self.anchors[1], (self.split..self.centres.len()).rev(), &mut poses);
        for (pose, dropped) in poses.iter_mut().zip(&self.dropped) {
            if let Some((since, from)) = *dropped {
                let seconds = (self.age - since).min(FALL_SECONDS);
                let centre = from.centre + self.down * GRAVITY * seconds * seconds / 2.0;
                *pose = Fallen { centre, gone: seconds > FALL_SECONDS - 1e-9, ..from };
            }
        }
        poses
    }

    fn hang(
        &self,
        anchor: DVec2,
        planks: impl ExactSizeIterator<Item = usize>,
        poses: &mut [Fallen],
    ) {
        let count = planks.len() as f64;
        let (mut rest, mut centre) = (anchor, anchor);
        for (along, index) in planks.enumerate() {
            let progress =
                ((self.age - LAG_SECONDS * along as f64 / count) / SWING_SECONDS).clamp(0.0, 1.0);
            // Falls, knocks against the bank twice, and hangs.
            let raised = (2.5 * PI * progress).cos().abs() * (1.0 - progress * progress).powi(2)
                / (1.0 + 12.0 * progress * progress);
            let link = self.centres[index] - rest;
            let turn = link.perp_dot(self.down).atan2(link.dot(self.down)) * (1.0 - raised);
            (rest, centre) = (self.centres[index], centre + DVec2::from_angle(turn).rotate(link));
            poses[index] = Fallen { centre, turn, gone: false };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_hang_from_their_anchors_and_the_middle_falls() {
        let centres: Vec<_> =
            (0..6).map(|index| DVec2::X * (10.0 + 20.0 * f64::from(index))).collect();
        let mut collapse =
            Collapse::new([DVec2::ZERO, DVec2::X * 120.0], centres.clone(), DVec2::Y, 2);
        assert_eq!(collapse.poses()[3].centre, centres[3]);
        collapse.cut(4);
        collapse.advance(9.0);
        let poses = collapse.poses();
        assert!(collapse.is_over() && poses[2].gone && poses[3].gone);
        assert!(poses[1].centre.abs_diff_eq(DVec2::new(0.0, 30.0), 1e-9));
        assert!(poses[4].centre.abs_diff_eq(DVec2::new(120.0, 30.0), 1e-9));
    }
}
