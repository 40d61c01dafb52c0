//! A bridge swaying in the wind. It is added to the planks' motion, and does not pass through their
//! springs, so that it looks the same however they are tuned.

use super::{Motion, Span};
use crate::spring::blend;
use glam::DVec3;
use std::f64::consts::PI;

/// How much of a change of strength takes effect in 1/60 s.
const RESPONSE: f64 = 0.06;
/// A longer bridge sways no farther than one of this many pixels.
const LONGEST: f64 = 600.0;
/// How fast a gust crosses the world, in pixels a second.
const FRONT_SPEED: f64 = 700.0;
// The sway at strength 1. `HEAVE` and `SWING` are shares of the bridge's length.
const HEAVE: f64 = 0.011;
const SWING: f64 = 0.025;
const TILT_DEGREES: f64 = 7.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wind {
    pub strength: f64,
    /// The strength that the planks have caught up with.
    felt: f64,
    seconds: f64,
}

impl Wind {
    pub fn is_calm(&self) -> bool {
        self.strength == 0.0 && self.felt == 0.0
    }

    pub fn advance(&mut self, seconds: f64) {
        self.seconds += seconds;
        self.felt += (self.strength - self.felt) * blend(RESPONSE, seconds);
        if (self.strength - self.felt).abs() < 1e-3 {
            self.felt = self.strength;
        }
    }

    /// `place` is where the span is in its world, which keeps bridges out of step with each other.
    pub fn sway(&self, span: &Span, index: usize, place: DVec3) -> Motion {
        if self.felt == 0.0 {
            return Motion::REST;
        }
        let (count, plank) = (span.planks().len() as f64, &span.planks()[index]);
        let length = (count * plank.size.y).min(span.layout.units.of(LONGEST));
        let lead = place.element_sum() / span.layout.units.of(FRONT_SPEED);
        let time = self.seconds + if lead.is_finite() { lead } else { 0.0 };
        let gust = self.felt * (0.8 + 0.2 * (0.47 * time).sin());
        // Two waves whose periods do not divide run along it, and die away at the ends.
        let wave = |along: f64, pace: f64| {
            let slow = (pace * time - 3.0 * along).sin();
            gust * (PI * along).sin()
                * (0.75 * slow + 0.25 * (2.3 * pace * time - 8.0 * along).sin())
        };
        let along = (index as f64 + 0.5) / count;
        let sideways = if plank.size.x > 0.0 { wave(along, 1.7) } else { 0.0 };
        let tipped =
            Motion { tilt_degrees: -TILT_DEGREES * sideways, moving: true, ..Motion::REST };
        if !span.is_deck() {
            return tipped;
        }
        let share = if plank.size.x > 0.0 { HEAVE / 3.0 } else { HEAVE };
        let heave = |planks_on: f64| share * length * wave(along + planks_on / count, 2.4);
        let slope = (heave(0.5) - heave(-0.5)) / Span::pitch(span.planks(), index).y;
        Motion {
            sink: heave(0.0),
            slope_degrees: slope.atan().to_degrees(),
            swing: SWING * length * sideways,
            ..tipped
        }
    }
}
