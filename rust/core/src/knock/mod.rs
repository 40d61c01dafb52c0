//! Knockback: a set distance, covered quickly at first and then more slowly.

mod launch;
mod overwrite;

pub use launch::{BodyState, Launch, Lift};
pub use overwrite::Overwrite;

use crate::shake::reach;
use glam::DVec3;

/// Within this share of a blast's radius, the knock is whole.
const BLAST_CORE_SHARE: f64 = 0.1;

/// The share of a blast's knock that reaches `distance`.
pub fn share_of_blast(distance: f64, radius: f64) -> f64 {
    1.0 - reach(distance, BLAST_CORE_SHARE * radius, radius).unwrap_or(1.0)
}

/// What a character can walk on.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    pub up: DVec3,
    /// The steepest floor, in radians.
    pub max_angle: f64,
}

/// Where the `rest` of a knock's `motion` goes after meeting a surface. It slides along it, but
/// gains no height on a slope that is too steep to walk up.
pub fn slide(rest: DVec3, normal: DVec3, motion: DVec3, footing: Option<Footing>) -> DVec3 {
    // The engine allows a floor this much more than its limit.
    const LENIENCE: f64 = 0.01;
    let along = rest.reject_from_normalized(normal);
    let Some(Footing { up, max_angle }) = footing else { return along };
    let own_rise = rest.dot(up).min(motion.dot(up)).max(0.0);
    if normal.angle_between(up) <= max_angle + LENIENCE || along.dot(up) <= own_rise {
        return along;
    }
    let wall = normal.reject_from_normalized(up).normalize_or_zero();
    let level = rest.reject_from_normalized(up);
    level - wall * level.dot(wall).min(0.0) + up * own_rise
}

/// 2D leaves `z` at 0.
#[derive(Clone, Copy, Debug)]
pub struct Knock {
    displacement: DVec3,
    duration: f64,
    progress: f64,
    in_whole_units: bool,
}

impl Knock {
    pub fn new(displacement: DVec3, duration: f64) -> Self {
        Self { displacement, duration, progress: 0.0, in_whole_units: false }
    }

    /// Has every step be a whole number of pixels.
    pub fn in_whole_units(self) -> Self {
        Self { in_whole_units: true, displacement: self.displacement.round(), ..self }
    }

    /// The motion for this step. The motions add up to the displacement.
    pub fn advance(&mut self, seconds: f64) -> DVec3 {
        let left = |progress: f64| (1.0 - progress).powi(2);
        let before = self.progress;
        self.progress =
            if self.duration > 0.0 { (before + seconds / self.duration).min(1.0) } else { 1.0 };
        if self.in_whole_units {
            let rounded = |progress| (self.displacement * left(progress)).round();
            return rounded(before) - rounded(self.progress);
        }
        self.displacement * (left(before) - left(self.progress))
    }

    pub fn displacement(&self) -> DVec3 {
        self.displacement
    }

    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// Whether this is under way and goes farther than `other`, which would only cut it short.
    pub fn outweighs(&self, other: &Self) -> bool {
        !self.is_over() && self.displacement.length() > other.displacement.length() * (1.0 + 1e-6)
    }

    pub fn has_begun(&self) -> bool {
        self.progress > 0.0
    }

    pub fn is_over(&self) -> bool {
        self.progress > 1.0 - 1e-9
    }

    /// The change of velocity for a rigid body that moves at `current`. It brings the body up to
    /// the speed that covers the displacement in the duration, so knocks do not compound.
    pub fn velocity_change(&self, current: DVec3) -> DVec3 {
        let (direction, speed) =
            (self.displacement / self.duration.max(1.0 / 60.0)).normalize_and_length();
        if speed > 0.0 {
            direction * (speed - current.dot(direction).clamp(0.0, speed))
        } else {
            DVec3::ZERO
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_second_knock_only_tops_the_speed_up() {
        let knock = Knock::new(DVec3::X * 30.0, 0.1);
        assert_eq!(knock.velocity_change(DVec3::Y), DVec3::X * 300.0);
        assert_eq!(knock.velocity_change(DVec3::X * 200.0), DVec3::X * 100.0);
    }

    #[test]
    fn a_blast_is_whole_near_its_centre_and_nothing_at_its_edge() {
        assert_eq!(
            [0.0, 10.0, 55.0, 100.0, 900.0].map(|at| share_of_blast(at, 100.0)),
            [1.0, 1.0, 0.5, 0.0, 0.0]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn only_a_floor_is_climbed(degrees in 1.0..89.0f64, x in 0.1..5.0, z in -5.0..5.0, limit in 20.0..60.0f64) {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let (normal, motion) = (DVec3::new(-sin, cos, 0.0), DVec3::new(x, 0.0, z));
            let slid = slide(motion, normal, motion, Some(Footing { up: DVec3::Y, max_angle: limit.to_radians() }));
            prop_assume!((degrees - limit).abs() > 1.0);
            prop_assert_eq!(slid.y > 0.0, degrees < limit);
            prop_assert!(slid.dot(normal) > -1e-9 && (slid.z - z).abs() < 1e-9);
        }

        #[test]
        fn the_motions_add_up(distance in -500.0..500.0f64, duration in 0.0..1.0, fps in 10.0..240.0) {
            let (mut knock, mut moved) = (Knock::new(DVec3::X * distance, duration), 0.0f64);
            while !knock.is_over() {
                moved += knock.advance(1.0 / fps).x;
            }
            prop_assert!((moved - distance).abs() < 1e-6);
        }
    }
}
