//! A turn of the view that springs back, and builds under rapid fire.

use super::kick::{PEAK_SECONDS, age_after};
use crate::spring::settle;
use glam::DVec3;

const RETURN_SECONDS: f64 = 0.35;
/// Rapid kicks build to this many times one of them.
const MOST_KICKS: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Recoil {
    peak: DVec3,
    age: f64,
}

impl Recoil {
    /// Adds to whatever is left of earlier kicks. A small kick never pulls a large one back.
    pub fn add(&mut self, angles: DVec3) {
        let left = self.value();
        let limit = left.length().max(MOST_KICKS * angles.length());
        *self = Self { peak: (left + angles).clamp_length_max(limit), age: 0.0 };
    }

    pub fn advance(&mut self, seconds: f64) {
        self.age = age_after(self.age, seconds);
        if self.age >= PEAK_SECONDS + RETURN_SECONDS {
            *self = Self::default();
        }
    }

    pub fn is_over(&self) -> bool {
        self.peak == DVec3::ZERO
    }

    pub fn value(&self) -> DVec3 {
        self.peak * settle((self.age - PEAK_SECONDS).max(0.0) / RETURN_SECONDS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn rapid_kicks_build_to_the_limit_and_then_end(gap in 0.01..0.12f64, fps in 30.0..240.0f64) {
            let (mut recoil, mut peaks) = (Recoil::default(), Vec::new());
            for _ in 0..40 {
                recoil.add(DVec3::X);
                peaks.push(recoil.value().x);
                for _ in 0..(gap * fps).floor().max(1.0) as usize {
                    recoil.advance(1.0 / fps);
                }
            }
            prop_assert_eq!(peaks[0], 1.0);
            prop_assert!(peaks.windows(2).all(|pair| pair[1] >= pair[0] - 1e-9));
            prop_assert!((2.5..=3.0 + 1e-9).contains(&peaks[39]), "{}", peaks[39]);
            for _ in 0..(0.4 * fps).ceil() as usize {
                recoil.advance(1.0 / fps);
            }
            prop_assert!(recoil.is_over());
        }
    }
}
