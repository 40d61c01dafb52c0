//! Adding to properties that the game also writes, and taking the addition off again exactly.

use super::Pose;
use super::foreign_write::{self, AmbiguousWrite, Channels, Reading};
use glam::{EulerRot, Vec2, Vec3};

/// The properties of a camera that a pose adds to, as the engine stores them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CameraValues {
    pub offset: Vec2,
    /// As in [`Pose`].
    pub angles: Vec3,
}

/// A pose on top of a camera's own values, for as long as the game leaves those alone or only adds
/// to them. After any other write the pose is taken off, and has to be shown another way.
#[derive(Clone, Copy, Debug)]
pub struct Displacement {
    /// The game's own values, in 64 bits. Subtracting the pose from the properties instead would
    /// leave a rounding error behind after every shake.
    base: Channels,
    written: Channels,
    /// How a 3D camera's angles make up its basis.
    order: Option<EulerRot>,
    pose: Pose,
    was_turned: bool,
    has_yielded: bool,
    ambiguous: Option<AmbiguousWrite>,
}

impl CameraValues {
    fn channels(self) -> Channels {
        let Self { offset, angles } = self;
        [offset.x, offset.y, angles.x, angles.y, angles.z].map(f64::from)
    }

    fn from_channels(channels: Channels) -> Self {
        let [x, y, a, b, c] = channels.map(|value| value as f32);
        Self { offset: Vec2::new(x, y), angles: Vec3::new(a, b, c) }
    }
}

impl Displacement {
    /// `yields` is for a camera that is known to be no place for a pose.
    pub fn new(current: CameraValues, order: Option<EulerRot>, yields: bool) -> Self {
        Self {
            base: current.channels(),
            written: current.channels(),
            order,
            pose: Pose::default(),
            was_turned: false,
            has_yielded: yields,
            ambiguous: None,
        }
    }

    /// The values that show `pose` on top of whatever the game has done since the last update.
    pub fn update(&mut self, current: CameraValues, pose: Pose) -> CameraValues {
        let now = current.channels();
        if self.has_yielded {
            self.base = AmbiguousWrite::settle(&mut self.ambiguous, now);
        } else if now != self.written {
            let reading = foreign_write::read(self.base, self.written, now, self.order);
            let Reading { base, was_turned, can_stay, ambiguous } = reading;
            (self.base, self.has_yielded, self.ambiguous) = (base, !can_stay, ambiguous);
            self.was_turned |= was_turned;
        }
        self.pose = if self.has_yielded { Pose::default() } else { pose };
        let added = self.pose.channels();
        let wanted =
            CameraValues::from_channels(std::array::from_fn(|at| self.base[at] + added[at]));
        self.written = wanted.channels();
        wanted
    }

    /// The camera's values without the pose.
    pub fn rest(&self) -> CameraValues {
        CameraValues::from_channels(self.base)
    }

    pub fn written(&self) -> CameraValues {
        CameraValues::from_channels(self.written)
    }

    /// How much of what was written is the pose.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Whether the camera's angles are no longer the ones that it had at first.
    pub fn was_turned(&self) -> bool {
        self.was_turned || self.has_yielded
    }

    pub fn has_yielded(&self) -> bool {
        self.has_yielded
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{DVec2, Quat};
    use proptest::{collection::vec, prelude::*};

    const SHAKE: [f64; 5] = [7.312_893, -4.158_277, 0.021_783_4, -0.013_371_9, 0.040_913_3];

    fn at_x(x: f32) -> CameraValues {
        CameraValues { offset: Vec2::X * x, ..CameraValues::default() }
    }

    fn along_x(x: f64) -> Pose {
        Pose { offset: DVec2::X * x, ..Pose::default() }
    }

    /// Where a 3D camera ends after these writes, a frame apart, in the middle of a shake or with none.
    fn after(
        writes: usize,
        write: impl Fn(CameraValues) -> CameraValues,
        size: f64,
    ) -> CameraValues {
        let mut values = CameraValues { angles: Vec3::new(-0.4, 1.1, 0.0), ..at_x(3.0) };
        let mut added = Displacement::new(values, Some(EulerRot::YXZ), false);
        for _ in 0..writes {
            values = write(added.update(values, Pose::from_channels(SHAKE) * size));
        }
        added.update(values, Pose::default())
    }

    fn turn(values: CameraValues, change: impl Fn(Quat) -> Quat) -> CameraValues {
        let Vec3 { x, y, z } = values.angles;
        let (y, x, z) = change(Quat::from_euler(EulerRot::YXZ, y, x, z)).to_euler(EulerRot::YXZ);
        CameraValues { angles: Vec3::new(x, y, z), ..values }
    }

    #[test]
    fn recovers_after_the_game_wrote_nan() {
        let mut added = Displacement::new(at_x(1.0), None, false);
        added.update(at_x(1.0), along_x(2.0));
        added.update(at_x(f32::NAN), along_x(2.0));
        assert_eq!(added.update(at_x(5.0), Pose::default()), at_x(5.0));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_untouched_value_returns_bit_for_bit(start in -1e6f32..1e6, effects in vec(-99.0..99.0, 50)) {
            let (mut values, mut added) = (at_x(start), Displacement::new(at_x(start), None, false));
            for effect in effects {
                values = added.update(values, along_x(effect));
                prop_assert!(!added.has_yielded());
            }
            prop_assert_eq!(added.update(values, Pose::default()).offset.x.to_bits(), start.to_bits());
        }

        #[test]
        fn whole_moves_by_the_game_add_up_exactly(moves in vec((-20i8..20, -30.0..30.0), 50)) {
            let (mut values, mut added) = (at_x(100.0), Displacement::new(at_x(100.0), None, false));
            let mut expected = 100.0;
            for (pixels, effect) in moves {
                values = added.update(values, along_x(effect));
                values.offset.x += f32::from(pixels);
                expected += f32::from(pixels);
            }
            prop_assert_eq!(added.update(values, Pose::default()), at_x(expected));
        }

        #[test]
        fn every_kind_of_write_ends_where_it_would_with_no_shake(a in 0.01f32..0.3, b in -0.3f32..-0.01, writes in 1..4usize) {
            let kinds: [&dyn Fn(CameraValues) -> CameraValues; 6] = [
                &|values| CameraValues { offset: Vec2::new(a, b) * 300.0, ..values },
                &|values| CameraValues { angles: Vec3::new(a, b, a * b), ..values },
                &|values| CameraValues { angles: values.angles + Vec3::new(a, b, 0.0), ..values },
                &|values| turn(values, |_| Quat::from_rotation_y(a) * Quat::from_rotation_x(b)),
                &|values| turn(values, |old| old * Quat::from_rotation_x(b)),
                &|values| turn(values, |old| Quat::from_rotation_y(a) * old * Quat::from_rotation_x(b)),
            ];
            let lerp = |values: CameraValues| CameraValues { offset: values.offset.lerp(Vec2::splat(40.0), a), ..values };
            prop_assert!(after(3, lerp, 1.0).offset.abs_diff_eq(after(3, lerp, 0.0).offset, 1e-3));
            for (kind, write) in kinds.into_iter().enumerate() {
                let (shaken, still) = (after(writes, write, 1.0), after(writes, write, 0.0));
                prop_assert!(shaken.offset.abs_diff_eq(still.offset, 1e-3), "{kind}: {shaken:?} {still:?}");
                prop_assert!(shaken.angles.abs_diff_eq(still.angles, 1e-4), "{kind}: {shaken:?} {still:?}");
            }
        }
    }
}
