//! What a muffle does to a sound.

use crate::spring::ease;

/// The highest cutoff of the engine's low-pass filter, at which the filter cannot be heard.
const OPEN_HZ: f64 = 20_500.0;
/// A muffle stays at full strength for this share of its time.
const FULL: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dullness {
    pub duck_db: f64,
    pub cutoff_hz: f64,
    pub pitch: f64,
}

/// How much is left of a muffle.
pub fn muffle_fade(progress: f64) -> f64 {
    1.0 - ease((progress - FULL) / (1.0 - FULL))
}

impl Dullness {
    pub const NONE: Self = Self { duck_db: 0.0, cutoff_hz: OPEN_HZ, pitch: 1.0 };

    /// `level` of the way to these values, in steps that the ear hears as even.
    pub fn new(duck_db: f64, cutoff_hz: f64, pitch: f64, level: f64) -> Self {
        let cutoff_hz = OPEN_HZ * (cutoff_hz / OPEN_HZ).min(1.0).powf(level);
        Self { duck_db: duck_db * level, cutoff_hz, pitch: pitch.powf(level) }
    }

    /// The duller of each value, because muffles do not add up.
    pub fn most(self, other: Self) -> Self {
        Self {
            duck_db: self.duck_db.max(other.duck_db),
            cutoff_hz: self.cutoff_hz.min(other.cutoff_hz),
            pitch: self.pitch.min(other.pitch),
        }
    }

    /// Whether the muffle does more than change the pitch.
    pub fn needs_a_bus(&self) -> bool {
        self.duck_db > 0.0 || self.cutoff_hz < OPEN_HZ
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_muffle_takes_half_of_the_octaves_and_decibels() {
        let half = Dullness::new(12.0, OPEN_HZ / 16.0, 0.25, 0.5);
        assert_eq!(half, Dullness { duck_db: 6.0, cutoff_hz: OPEN_HZ / 4.0, pitch: 0.5 });
        assert_eq!(Dullness::new(12.0, 500.0, 0.25, 0.0), Dullness::NONE);
    }
}
