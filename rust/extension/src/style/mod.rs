//! The look that a game chooses once, for every effect.

pub mod numbers;

use crate::binding::check;
use crate::frame::Feature;
use crate::support::settings::{PIXEL_ART, SCALE_2D};
use std::sync::atomic::{AtomicBool, Ordering};

pub const FEATURE: Feature = Feature { name: "style", begin: |_| read_settings(), ..Feature::NONE };

/// Read once a frame, because every shake and plank asks.
static IS_PIXEL_ART: AtomicBool = AtomicBool::new(false);

/// Whether 2D effects keep to whole pixels, and so neither turn nor zoom.
pub fn is_pixel_art() -> bool {
    IS_PIXEL_ART.load(Ordering::Relaxed)
}

/// How a plank or a rider is drawn. In pixel art it sinks by whole pixels, and stays level.
pub fn sink_and_tilt(sink: f64, tilt: f64) -> (f64, f64) {
    if is_pixel_art() { (sink.round(), 0.0) } else { (sink, tilt) }
}

/// What the default distances are multiplied by in 2D.
pub fn scale_2d() -> f64 {
    chosen_scale_2d().unwrap_or(1.0)
}

/// `None` if the project leaves the scale to each view.
pub fn chosen_scale_2d() -> Option<f64> {
    let scale = check::setting(&SCALE_2D, 0.0..=1000.0);
    (scale > 0.0).then_some(scale)
}

/// In the editor this is called for each preview, to follow the project's settings.
pub fn read_settings() {
    IS_PIXEL_ART.store(PIXEL_ART.get(), Ordering::Relaxed);
}
