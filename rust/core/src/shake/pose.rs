//! What a shake adds to a camera.

use glam::{DVec2, DVec3};
use std::ops::{Add, Mul};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Pixels in 2D, metres in 3D.
    pub offset: DVec2,
    /// Radians: pitch, yaw and roll in 3D. 2D has only roll, and keeps it in `x`.
    pub angles: DVec3,
    /// The picture is drawn at 1 plus this times its size.
    pub zoom: f64,
}

impl Pose {
    /// The channels that trauma moves, in the order of their noise rows.
    pub fn channels(self) -> [f64; 5] {
        [self.offset.x, self.offset.y, self.angles.x, self.angles.y, self.angles.z]
    }

    /// How many times its size the picture is drawn at. No sum of zooms turns it inside out.
    pub fn magnification(self) -> f64 {
        (1.0 + self.zoom).clamp(0.1, 100.0)
    }

    pub fn from_channels([x, y, a, b, c]: [f64; 5]) -> Self {
        Self { offset: DVec2::new(x, y), angles: DVec3::new(a, b, c), zoom: 0.0 }
    }
}

impl Add for Pose {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            offset: self.offset + other.offset,
            angles: self.angles + other.angles,
            zoom: self.zoom + other.zoom,
        }
    }
}

impl Mul<f64> for Pose {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self {
            offset: self.offset * factor,
            angles: self.angles * factor,
            zoom: self.zoom * factor,
        }
    }
}
