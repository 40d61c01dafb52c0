//! Adding to properties that the game also writes, and taking the addition off again exactly.

use super::Pose;
use glam::{Vec2, Vec3};

/// Setting `global_position` makes the engine work the angles out again, this many radians off.
const ANGLE_NOISE: f32 = 4e-6;
/// This many steps with a write by the game, none far from the last, is "frame after frame".
const REWRITES_TO_WARN: u8 = 6;
/// A camera that is driven from physics at 60 Hz is rewritten every fourth frame at 240 fps.
const QUIET_STEPS_TO_FORGIVE: u8 = 5;

/// The properties of a camera that a pose adds to, as the engine stores them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CameraValues {
    pub offset: Vec2,
    /// As in [`Pose`].
    pub angles: Vec3,
}

/// A pose on top of a camera's own values.
#[derive(Clone, Copy, Debug)]
pub struct Displacement {
    offset: [Additive; 2],
    angles: [Additive; 3],
    pose: Pose,
    was_turned: bool,
    rewrites: u8,
    quiet_steps: u8,
}

impl Displacement {
    pub fn new(current: CameraValues) -> Self {
        Self {
            offset: current.offset.to_array().map(Additive::new),
            angles: current.angles.to_array().map(Additive::new),
            pose: Pose::default(),
            was_turned: false,
            rewrites: 0,
            quiet_steps: 0,
        }
    }

    /// The values that show `pose` on top of whatever the game has done since the last update.
    pub fn update(&mut self, current: CameraValues, pose: Pose) -> CameraValues {
        let (mut wanted, mut contested) = (current, false);
        for (axis, value) in self.offset.iter_mut().enumerate() {
            contested |= value.absorb(current.offset[axis], 0.0) && pose.offset[axis] != 0.0;
            wanted.offset[axis] = value.with(pose.offset[axis]);
        }
        for (axis, value) in self.angles.iter_mut().enumerate() {
            let was_turned = value.absorb(current.angles[axis], ANGLE_NOISE);
            self.was_turned |= was_turned;
            contested |= was_turned && pose.angles[axis] != 0.0;
            wanted.angles[axis] = value.with(pose.angles[axis]);
        }
        self.pose = pose;
        (self.rewrites, self.quiet_steps) = match contested {
            true => (self.rewrites.saturating_add(1), 0),
            false if self.quiet_steps >= QUIET_STEPS_TO_FORGIVE => (0, 0),
            false => (self.rewrites, self.quiet_steps + 1),
        };
        wanted
    }

    /// The camera's values without the pose.
    pub fn rest(&self) -> CameraValues {
        let own = |value: Additive| value.base as f32;
        CameraValues { offset: self.offset.map(own).into(), angles: self.angles.map(own).into() }
    }

    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Whether the game has turned the camera meanwhile.
    pub fn was_turned(&self) -> bool {
        self.was_turned
    }

    /// Whether the game keeps writing the values that the pose is on.
    pub fn is_contested(&self) -> bool {
        self.rewrites >= REWRITES_TO_WARN
    }
}

/// One 32-bit engine property with an effect on top of it.
///
/// The game's own value is kept apart, in 64 bits. Subtracting the effect from the property
/// instead would leave a rounding error behind after every shake.
#[derive(Clone, Copy, Debug, Default)]
struct Additive {
    base: f64,
    written: f32,
}

impl Additive {
    fn new(current: f32) -> Self {
        Self { base: current.into(), written: current }
    }

    /// Takes in whatever the game did to the property since the last write, and says whether it
    /// did anything. The change counts as `+=`: no test can tell that from `=`. One of no more
    /// than `noise` is rounding, and counts as none.
    fn absorb(&mut self, current: f32, noise: f32) -> bool {
        if (current - self.written).abs() <= noise {
            return false;
        }
        let written = f64::from(self.written);
        let change = f64::from(current) - written;
        // The game's `+= 10` was rounded on top of our effect. Prefer the round number whenever it
        // explains the result, so that 100 + 10 ends at 110 and not at 110.000004.
        let round = (change * 256.0).round() / 256.0;
        self.base += if (written + round) as f32 == current { round } else { change };
        if !self.base.is_finite() {
            // The game wrote NaN or infinity at some point. Follow it, so that it can recover.
            self.base = current.into();
        }
        self.written = current;
        true
    }

    /// The value to write, for the property to show `effect` on top of the game's value.
    fn with(&mut self, effect: f64) -> f32 {
        self.written = (self.base + effect) as f32;
        self.written
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, prelude::*};

    #[test]
    fn recovers_after_the_game_wrote_nan() {
        let mut value = Additive::new(1.0);
        value.absorb(f32::NAN, 0.0);
        value.with(2.0);
        value.absorb(5.0, 0.0);
        assert_eq!(value.with(0.0), 5.0);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_untouched_value_returns_bit_for_bit(start in -1e6f32..1e6, effects in vec(-99.0..99.0, 50)) {
            let mut value = Additive::new(start);
            for effect in effects {
                let written = value.with(effect);
                prop_assert!(!value.absorb(written, 0.0));
            }
            prop_assert_eq!(value.with(0.0).to_bits(), start.to_bits());
        }

        #[test]
        fn whole_moves_by_the_game_add_up_exactly(moves in vec((-20i8..20, -30.0..30.0), 50)) {
            let mut value = Additive::new(100.0);
            let mut expected = 100.0;
            for (pixels, effect) in moves {
                let moved = value.with(effect) + f32::from(pixels);
                value.absorb(moved, 0.0);
                expected += f32::from(pixels);
            }
            prop_assert_eq!(value.with(0.0), expected);
        }
    }
}
