//! Knockback: a set distance, covered quickly at first and then more slowly.

use glam::DVec3;

/// 2D leaves `z` at 0.
#[derive(Clone, Copy, Debug)]
pub struct Knock {
    displacement: DVec3,
    duration: f64,
    progress: f64,
}

impl Knock {
    pub fn new(displacement: DVec3, duration: f64) -> Self {
        Self { displacement, duration, progress: 0.0 }
    }

    /// The motion for this step. The motions add up to the displacement.
    pub fn advance(&mut self, seconds: f64) -> DVec3 {
        let left = |progress: f64| (1.0 - progress).powi(2);
        let before = self.progress;
        self.progress =
            if self.duration > 0.0 { (before + seconds / self.duration).min(1.0) } else { 1.0 };
        self.displacement * (left(before) - left(self.progress))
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

    proptest! {
        #![proptest_config(crate::seeded())]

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
