//! Trauma on one figure, in place of the whole view.

use crate::shake::{Pose, Shake, SmoothNoise, Tuning};

/// A 2D camera's default tuning, except that offsets run from -1 to 1.
const TUNING: Tuning = Tuning {
    decay: 1.4,
    power: 2.0,
    frequency: 22.0,
    maximum: Pose {
        offset: glam::DVec2::ONE,
        angles: glam::DVec3::new(6.0f64.to_radians(), 0.0, 0.0),
        zoom: 0.0,
    },
};

#[derive(Clone, Debug)]
pub struct Jitter {
    shake: Shake,
    noise: SmoothNoise,
    pose: Pose,
}

impl Jitter {
    pub fn new(seed: i64) -> Self {
        Self { shake: Shake::default(), noise: SmoothNoise::new(seed), pose: Pose::default() }
    }

    pub fn add_trauma(&mut self, amount: f64) {
        self.shake.set_trauma(self.shake.trauma() + amount);
    }

    /// Says whether there is anything left to show.
    pub fn advance(&mut self, seconds: f64) -> bool {
        self.shake.advance(seconds, &TUNING);
        self.pose = self.shake.pose(&TUNING, |time, channel| self.noise.value(time, channel));
        self.shake.decay(seconds, &TUNING);
        !self.shake.is_at_rest()
    }

    /// The offset is a share of the largest one. The roll is in `angles.x`.
    pub fn pose(&self) -> Pose {
        self.pose
    }
}
