//! A directed jolt that springs back.

use crate::spring::rebound;
use glam::DVec2;

/// The peak lasts a whole frame at 30 fps, so every frame rate shows the same one.
pub const PEAK_SECONDS: f64 = 1.0 / 30.0;
const RETURN_SECONDS: f64 = 0.25;

/// A kick's age after a step. However slow the first frame is, it shows the peak.
pub fn age_after(age: f64, seconds: f64) -> f64 {
    age + if age == 0.0 { seconds.min(PEAK_SECONDS) } else { seconds }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Kick {
    peak: DVec2,
    age: f64,
}

impl Kick {
    pub fn new(peak: DVec2) -> Self {
        Self { peak, age: 0.0 }
    }

    pub fn advance(&mut self, seconds: f64) {
        self.age = age_after(self.age, seconds);
        if self.age >= PEAK_SECONDS + RETURN_SECONDS {
            *self = Self::default();
        }
    }

    pub fn is_over(&self) -> bool {
        self.peak == DVec2::ZERO
    }

    pub fn value(&self) -> DVec2 {
        if self.is_over() {
            return DVec2::ZERO;
        }
        self.peak * rebound((self.age - PEAK_SECONDS).max(0.0) / RETURN_SECONDS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_first_step_shows_the_peak_and_the_kick_ends(fps in 5.0..500.0f64) {
            let mut kick = Kick::new(DVec2::X);
            kick.advance(1.0 / fps);
            prop_assert_eq!(kick.value(), DVec2::X);
            for _ in 0..(0.3 * fps).ceil() as usize {
                kick.advance(1.0 / fps);
                prop_assert!(kick.value().length() <= 1.0);
            }
            prop_assert!(kick.is_over());
        }
    }
}
