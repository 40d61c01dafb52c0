//! 2D transforms that keep one point where it is.

use glam::{DAffine2, DVec2};

pub fn turn_about(pivot: DVec2, angle: f64) -> DAffine2 {
    DAffine2::from_angle_translation(angle, pivot) * DAffine2::from_translation(-pivot)
}

pub fn magnify_about(pivot: DVec2, times: f64) -> DAffine2 {
    DAffine2::from_scale_angle_translation(DVec2::splat(times), 0.0, pivot - pivot * times)
}
