//! An impact's properties, and their defaults.

use crate::shake::character::HeftShake;
use crate::sound::Sound;
use crate::style;
use godot::classes::LabelSettings;
use godot::prelude::*;

pub const STOP_NONE: i64 = 0;
pub const STOP_FREEZE: i64 = 1;
pub const STOP_HOLD: i64 = 2;
pub const STOP_HIT_STOP: i64 = 3;

#[derive(Clone)]
pub struct Settings {
    pub shake_enabled: bool,
    pub trauma: f64,
    pub max_trauma: f64,
    pub shake: Option<Gd<HeftShake>>,
    pub kick: f64,
    pub kick_direction: Vector2,
    pub kick_angles: Vector3,
    pub zoom_amount: f64,
    pub zoom_duration: f64,
    pub radius: f64,
    pub radius_3d: f64,
    pub stop_mode: i64,
    pub stop_duration: f64,
    pub finisher: bool,
    pub vibration: f64,
    pub vibration_3d: f64,
    pub slow_motion_scale: f64,
    pub slow_motion_duration: f64,
    pub slow_motion_ease_out: f64,
    pub flash_enabled: bool,
    pub flash_color: Color,
    pub flash_duration: f64,
    pub squash_enabled: bool,
    pub squash_amount: f64,
    pub squash_duration: f64,
    pub knock_enabled: bool,
    pub knock_distance: f64,
    pub knock_distance_3d: f64,
    pub knock_duration: f64,
    pub knock_falloff: bool,
    pub launch_height: f64,
    pub launch_height_3d: f64,
    pub number_enabled: bool,
    pub number_style: Option<Gd<LabelSettings>>,
    pub sound: Sound,
    pub scene: Option<Gd<PackedScene>>,
    pub scene_lifetime: f64,
    pub rumble_enabled: bool,
    pub rumble_strength: f64,
    pub rumble_duration: f64,
    pub rumble_device: i64,
    pub use_scale_2d: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            shake_enabled: true,
            trauma: 0.45,
            max_trauma: 1.0,
            shake: None,
            kick: 0.3,
            kick_direction: Vector2::ZERO,
            kick_angles: Vector3::ZERO,
            zoom_amount: 0.0,
            zoom_duration: 0.2,
            radius: 0.0,
            radius_3d: 0.0,
            stop_mode: STOP_HIT_STOP,
            stop_duration: 0.05,
            finisher: false,
            vibration: 0.0,
            vibration_3d: 0.0,
            slow_motion_scale: 1.0,
            slow_motion_duration: 0.4,
            slow_motion_ease_out: 0.3,
            flash_enabled: true,
            flash_color: Color::WHITE,
            flash_duration: 0.1,
            squash_enabled: true,
            squash_amount: 0.25,
            squash_duration: 0.2,
            knock_enabled: true,
            knock_distance: 32.0 * style::scale_2d(),
            knock_distance_3d: 0.5,
            knock_duration: 0.15,
            knock_falloff: false,
            launch_height: 0.0,
            launch_height_3d: 0.0,
            number_enabled: true,
            number_style: None,
            sound: Sound {
                stream: None,
                bus: "Master".into(),
                volume_db: 0.0,
                pitch_variation: 0.08,
                voices: 4,
            },
            scene: None,
            scene_lifetime: 0.0,
            rumble_enabled: true,
            rumble_strength: 0.4,
            rumble_duration: 0.1,
            rumble_device: 0,
            use_scale_2d: false,
        }
    }
}
