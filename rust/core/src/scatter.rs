//! Variety with no random numbers, so that a game's seeded generator is left alone.

/// Steps of this share of a circle never repeat, and never land near the last one.
const GOLDEN_STEP: f64 = 0.618_033_988_749_895;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scatter(f64);

impl Scatter {
    /// The next value, from −1 to 1.
    pub fn step(&mut self) -> f64 {
        self.0 = (self.0 + GOLDEN_STEP).fract();
        2.0 * self.0 - 1.0
    }
}
