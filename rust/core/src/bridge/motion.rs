//! How far a plank is from its rest pose.

use glam::{DAffine3, DQuat, DVec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub sink: f64,
    /// Across the bridge, in the wind.
    pub swing: f64,
    /// Sideways. The plank's +x edge goes down.
    pub tilt_degrees: f64,
    /// Lengthways. The plank's +y edge goes down.
    pub slope_degrees: f64,
    /// False once the plank has stopped, whether at rest or under a standing load.
    pub moving: bool,
}

impl Motion {
    pub const REST: Self =
        Self { sink: 0.0, swing: 0.0, tilt_degrees: 0.0, slope_degrees: 0.0, moving: false };

    #[inline]
    pub fn is_displaced(&self) -> bool {
        self.sink != 0.0
            || self.tilt_degrees != 0.0
            || self.slope_degrees != 0.0
            || self.swing != 0.0
    }

    /// In 2D a plank turns only one of the two ways, and both look the same.
    #[inline]
    pub fn turn_degrees(&self) -> f64 {
        self.tilt_degrees + self.slope_degrees
    }

    /// The displaced plank, in the space of the plank at rest.
    pub fn shift(&self) -> DAffine3 {
        let turn = DQuat::from_rotation_x(self.slope_degrees.to_radians())
            * DQuat::from_rotation_y(-self.tilt_degrees.to_radians());
        DAffine3::from_rotation_translation(turn, DVec3::new(self.swing, 0.0, self.sink))
    }

    pub fn lerp(self, to: Self, share: f64) -> Self {
        if share >= 1.0 { to } else { self.plus(to.plus(self, -1.0), share) }
    }

    /// Adds `other`, scaled by `times`. The sum is moving if either part is.
    pub fn plus(self, other: Self, times: f64) -> Self {
        Self {
            sink: self.sink + other.sink * times,
            swing: self.swing + other.swing * times,
            tilt_degrees: self.tilt_degrees + other.tilt_degrees * times,
            slope_degrees: self.slope_degrees + other.slope_degrees * times,
            moving: self.moving || other.moving,
        }
    }
}
