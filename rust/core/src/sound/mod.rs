//! How a hit's sound varies.

/// Steps of this share of a circle never repeat, and never land near the last one.
const GOLDEN_STEP: f64 = 0.618_033_988_749_895;

/// A run of pitches. It uses no random numbers, so a game's seeded generator is left alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pitches(f64);

impl Pitches {
    /// A pitch scale from 1 ÷ (1 + variation) to 1 + variation.
    pub fn next(&mut self, variation: f64) -> f64 {
        self.0 = (self.0 + GOLDEN_STEP).fract();
        (1.0 + variation).powf(2.0 * self.0 - 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pitches_fill_their_range_and_neighbours_differ() {
        let mut pitches = Pitches::default();
        let all: Vec<_> = (0..100).map(|_| pitches.next(0.25)).collect();
        assert!(all.iter().all(|pitch| (0.8..=1.25).contains(pitch)));
        assert!(all.iter().any(|&pitch| pitch < 0.82) && all.iter().any(|&pitch| pitch > 1.23));
        assert!(all.windows(2).all(|pair| (pair[0] - pair[1]).abs() > 0.1));
        assert_eq!(pitches.next(0.0), 1.0);
    }
}
