//! A shaker's properties, and their defaults in 2D and 3D.

use crate::support::convert::ToCore;
use crate::support::tree::Space;
use godot::prelude::*;
use heft_core::shake::{Pose, Tuning};

pub const WAVEFORM_SMOOTH: i64 = 0;
pub const WAVEFORM_CLASSIC: i64 = 1;
pub const APPLY_CAMERA: i64 = 0;
pub const APPLY_VIEW: i64 = 1;

#[derive(Clone, Copy)]
pub struct Settings {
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
}

impl Settings {
    pub fn new(space: Space) -> Self {
        let flat = Self {
            auto_process: true,
            ignore_time_scale: true,
            listening: true,
            apply_mode: APPLY_CAMERA,
            decay: 1.4,
            trauma_power: 2.0,
            max_offset: Vector2::new(28.0, 20.0),
            max_roll_degrees: 3.5,
            max_angles: Vector3::ZERO,
            frequency: 22.0,
            noise_seed: 1,
            waveform: WAVEFORM_SMOOTH,
            whole_pixels: false,
            ignore_zoom: false,
            stay_in_limits: false,
        };
        match space {
            Space::TwoD => flat,
            Space::ThreeD => Self {
                decay: 1.2,
                max_offset: Vector2::new(0.18, 0.12),
                max_roll_degrees: 0.0,
                max_angles: Vector3::new(2.0, 2.0, 4.0),
                frequency: 18.0,
                ..flat
            },
        }
    }

    /// Roll would take pixel art off the grid that `whole_pixels` keeps it on.
    pub fn rolls_in_2d(&self) -> bool {
        self.max_roll_degrees != 0.0 && !self.whole_pixels
    }

    pub fn tuning(&self) -> Tuning {
        let mut degrees = self.max_angles.to_core();
        if self.rolls_in_2d() {
            degrees.x = self.max_roll_degrees;
        }
        let maximum =
            Pose { offset: self.max_offset.to_core(), angles: degrees.map(f64::to_radians) };
        Tuning { decay: self.decay, power: self.trauma_power, frequency: self.frequency, maximum }
    }
}
