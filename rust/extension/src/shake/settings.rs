//! A shaker's properties, and their defaults in 2D and 3D.

use super::rig::{Layer, Part, Source};
use crate::comfort::Strength;
use crate::style;
use crate::support::convert::ToCore;
use crate::support::tree::Space;
use crate::view::Camera;
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::shake::{Pose, Tuning};

pub const WAVEFORM_SMOOTH: i64 = 0;
pub const WAVEFORM_CLASSIC: i64 = 1;
pub const APPLY_CAMERA: i64 = 0;
pub const APPLY_VIEW: i64 = 1;
const MAX_PIXELS: Vector2 = Vector2::new(28.0, 20.0);

#[derive(Clone, Copy)]
pub struct Settings {
    pub space: Space,
    pub auto_process: bool,
    pub ignore_time_scale: bool,
    pub listening: bool,
    pub apply_mode: i64,
    pub decay: f64,
    pub trauma_power: f64,
    pub max_offset: Vector2,
    /// 2D only.
    pub max_roll_degrees: f64,
    /// 3D only.
    pub max_angles: Vector3,
    pub frequency: f64,
    pub noise_seed: i64,
    pub waveform: i64,
    pub whole_pixels: bool,
    pub ignore_zoom: bool,
    pub stay_in_limits: bool,
    pub makes_room: bool,
}

impl Settings {
    pub fn new(space: Space) -> Self {
        let two_d = Self {
            space,
            auto_process: true,
            ignore_time_scale: true,
            listening: true,
            apply_mode: APPLY_CAMERA,
            decay: 1.4,
            trauma_power: 2.0,
            max_offset: MAX_PIXELS * style::scale_2d() as f32,
            max_roll_degrees: 3.5,
            max_angles: Vector3::ZERO,
            frequency: 22.0,
            noise_seed: 1,
            waveform: WAVEFORM_SMOOTH,
            whole_pixels: false,
            ignore_zoom: false,
            stay_in_limits: false,
            makes_room: false,
        };
        match space {
            Space::TwoD => two_d,
            Space::ThreeD => Self {
                decay: 1.2,
                max_offset: Vector2::new(0.18, 0.12),
                max_roll_degrees: 0.0,
                max_angles: Vector3::new(2.0, 2.0, 4.0),
                frequency: 18.0,
                ..two_d
            },
        }
    }

    /// The settings for a camera that has no shake node, fitted to its view as that is now.
    pub fn without_a_node(camera: &Camera) -> Self {
        let defaults = Self { apply_mode: APPLY_VIEW, ..Self::new(camera.space()) };
        match camera {
            Camera::ThreeD(_) => defaults,
            Camera::TwoD(_) => Self {
                stay_in_limits: true,
                makes_room: true,
                ..defaults.scaled(camera.scale_2d())
            },
            // A game with no camera is mostly Controls, and a Control that clips cannot be turned.
            Camera::Canvas(_) => Self {
                stay_in_limits: true,
                makes_room: true,
                max_roll_degrees: 0.0,
                ..defaults.scaled(camera.scale_2d())
            },
        }
    }

    /// These settings, with the default 2D offset times `scale_2d`. 3D settings stay as they are.
    pub fn scaled(self, scale_2d: f64) -> Self {
        Self { max_offset: self.space.pick(MAX_PIXELS * scale_2d as f32, self.max_offset), ..self }
    }

    /// Roll would take pixel art off the grid that `whole_pixels` keeps it on.
    pub fn rolls_in_2d(&self) -> bool {
        self.max_roll_degrees != 0.0 && !self.keeps_whole_pixels()
    }

    /// A pose as a camera is to get it, after comfort and the 2D options.
    pub fn part(&self, source: Source, layer: Layer, raw: Pose, camera: Option<&Camera>) -> Part {
        let (mut pose, whole_pixels) = (raw * Strength::Shake.get(), self.keeps_whole_pixels());
        if self.ignore_zoom
            && let Some(camera) = camera.and_then(Camera::as_2d)
        {
            pose.offset /= camera.get_zoom().abs().to_core();
        }
        if whole_pixels {
            pose = Pose { offset: pose.offset.round(), ..Pose::default() };
        }
        Part {
            source,
            layer,
            pose,
            whole_pixels,
            stay_in_limits: self.stay_in_limits,
            makes_room: self.makes_room,
        }
    }

    fn keeps_whole_pixels(&self) -> bool {
        self.whole_pixels || (self.space == Space::TwoD && style::is_pixel_art())
    }

    pub fn tuning(&self) -> Tuning {
        let mut degrees = self.max_angles.to_core();
        if self.rolls_in_2d() {
            degrees.x = self.max_roll_degrees;
        }
        let maximum = Pose {
            offset: self.max_offset.to_core(),
            angles: degrees.map(f64::to_radians),
            zoom: 0.0,
        };
        Tuning { decay: self.decay, power: self.trauma_power, frequency: self.frequency, maximum }
    }
}

/// Pitch, yaw and roll in degrees, as a pose's angles. 2D has only the roll.
pub fn angles(degrees: Vector3, space: Space) -> DVec3 {
    let radians = degrees.to_core().map(f64::to_radians);
    space.pick(DVec3::X * radians.z, radians)
}
