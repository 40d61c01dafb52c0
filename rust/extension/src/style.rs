//! The look that a game chooses once, for every effect.

use crate::binding::check::{self, Call};
use crate::frame::Feature;
use crate::support::settings::{PIXEL_ART, SCALE_2D};
use crate::support::{SharedFloat, role, state};
use godot::classes::LabelSettings;
use godot::prelude::*;
use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

pub const FEATURE: Feature = Feature { name: "style", begin: |_| read_settings(), ..Feature::NONE };

/// The smallest at which the engine's own font can be read.
const SMALLEST_FONT: f64 = 9.0;

/// Numbers on one victim that come within this many seconds of each other are added up.
pub static NUMBER_SUM_SECONDS: SharedFloat = SharedFloat::new(0.0);
pub static NUMBERS_HIDE: AtomicBool = AtomicBool::new(false);
/// Read once a frame, because every shake and plank asks.
static IS_PIXEL_ART: AtomicBool = AtomicBool::new(false);
/// How any thread finds the style. It stays locked until the finder has a reference of its own.
static NUMBERS: Mutex<Option<InstanceId>> = Mutex::new(None);

#[derive(Default)]
struct State {
    /// Keeps the style alive.
    numbers: RefCell<Option<Gd<LabelSettings>>>,
}

/// In the editor it runs for each preview, to follow the project's settings.
pub fn boot() {
    if role::follows_frames() {
        read_settings();
        store(default_numbers());
    }
}

/// Whether 2D effects keep to whole pixels, and so neither turn nor zoom.
pub fn is_pixel_art() -> bool {
    IS_PIXEL_ART.load(Ordering::Relaxed)
}

/// How a plank or a rider is drawn. In pixel art it sinks by whole pixels, and stays level.
pub fn sink_and_tilt(sink: f64, tilt: f64) -> (f64, f64) {
    if is_pixel_art() { (sink.round(), 0.0) } else { (sink, tilt) }
}

/// What the default and preset distances are multiplied by in 2D.
pub fn scale_2d() -> f64 {
    check::setting(&SCALE_2D, 0.001..=1000.0)
}

fn read_settings() {
    IS_PIXEL_ART.store(PIXEL_ART.get(), Ordering::Relaxed);
}

pub fn numbers() -> Option<Gd<LabelSettings>> {
    let id = NUMBERS.lock().unwrap_or_else(PoisonError::into_inner);
    Gd::try_from_instance_id((*id)?).ok()
}

pub fn set_numbers(style: Option<Gd<LabelSettings>>) {
    if Call::begin("Heft.set_number_style", None).is_some() {
        store(style.unwrap_or_else(default_numbers));
    }
}

fn store(style: Gd<LabelSettings>) {
    *NUMBERS.lock().unwrap_or_else(PoisonError::into_inner) = Some(style.instance_id());
    state::<State>().numbers.replace(Some(style));
}

fn default_numbers() -> Gd<LabelSettings> {
    let mut style = LabelSettings::new_gd();
    let size = (24.0 * scale_2d()).clamp(SMALLEST_FONT, 512.0).round();
    style.set_font_size(size as i32);
    style.set_outline_size((size / 4.0).max(4.0) as i32);
    style.set_outline_color(Color::from_rgb(0.08, 0.06, 0.1));
    style
}
