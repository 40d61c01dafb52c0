//! One node's own speed.

mod dilation;

pub use dilation::{Dilation, Medium, Motion};

use std::ops::RangeInclusive;

/// The speeds that a node can have, apart from 0, which is a hold.
pub const RANGE: RangeInclusive<f64> = 0.05..=4.0;
/// Sums of frames must not miss the end by rounding.
const ROUNDING: f64 = 1e-6;

/// All that has been asked of one node.
#[derive(Clone, Debug)]
pub struct Speed {
    lasting: f64,
    /// A speed in place of the lasting one, with the seconds to go.
    passing: Option<(f64, f64)>,
    /// The slows from hits, each with its key. The slowest multiplies the lasting or passing speed.
    slows: Vec<(u64, f64)>,
}

impl Default for Speed {
    fn default() -> Self {
        Self { lasting: 1.0, passing: None, slows: Vec::new() }
    }
}

impl Speed {
    /// With `seconds`, the lasting speed comes back afterwards.
    pub fn set(&mut self, speed: f64, seconds: Option<f64>) {
        self.passing = seconds.map(|seconds| (speed, seconds));
        if seconds.is_none() {
            self.lasting = speed;
        }
    }

    pub fn add_slow(&mut self, key: u64, speed: f64) {
        self.slows.push((key, speed));
    }

    pub fn remove_slow(&mut self, key: u64) {
        self.slows.retain(|&(other, _)| other != key);
    }

    pub fn advance(&mut self, seconds: f64) {
        if let Some((speed, left)) = self.passing {
            self.passing = (left - seconds > ROUNDING).then_some((speed, left - seconds));
        }
    }

    pub fn value(&self) -> f64 {
        let slowest = self.slows.iter().map(|&(_, speed)| speed).fold(1.0, f64::min);
        within_range(self.passing.map_or(self.lasting, |(speed, _)| speed) * slowest)
    }

    pub fn is_passing(&self) -> bool {
        self.passing.is_some()
    }

    /// Whether there is nothing to remember.
    pub fn is_plain(&self) -> bool {
        self.lasting == 1.0 && self.passing.is_none() && self.slows.is_empty()
    }
}

pub fn within_range(speed: f64) -> f64 {
    if speed == 0.0 { 0.0 } else { speed.clamp(*RANGE.start(), *RANGE.end()) }
}

/// How many steps a node takes in one physics tick, to live through `own_seconds`. In a single long step
/// a jump would come out higher, by a tenth at four times the speed.
pub fn steps_for(own_seconds: f64, usual_step: f64) -> u32 {
    (own_seconds / usual_step).round().clamp(1.0, *RANGE.end()) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lasting_speed_comes_back_and_a_new_one_ends_a_passing_one() {
        let mut speed = Speed::default();
        speed.set(2.0, None);
        speed.set(0.5, Some(0.5));
        let values: Vec<_> =
            (0..31).map(|_| (speed.value(), speed.advance(1.0 / 60.0)).0).collect();
        assert_eq!((values[29], values[30]), (0.5, 2.0));
        speed.set(0.0, Some(9.0));
        speed.set(1.0, None);
        assert!(speed.is_plain());
    }

    #[test]
    fn the_slowest_hit_counts_on_top_of_the_rest_within_the_range() {
        let mut speed = Speed::default();
        speed.set(0.2, None);
        speed.add_slow(1, 0.5);
        speed.add_slow(2, 0.1);
        assert_eq!(speed.value(), 0.05);
        speed.remove_slow(2);
        assert_eq!(speed.value(), 0.1);
    }
}
