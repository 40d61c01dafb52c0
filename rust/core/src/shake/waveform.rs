//! The noise that a shake follows, and where in it the shake is.

use noise::permutationtable::{NoiseHasher, PermutationTable};

/// The `noise` crate's Perlin noise repeats after this many units.
const PERIOD: f64 = 256.0;
/// FastNoiseLite takes 32-bit coordinates, which grow coarse. Wrapping after more than an hour
/// keeps it lively, and the seam does not show in a signal that is nearly white.
const CLASSIC_WRAP_SECONDS: f64 = 4096.0;

/// A position in both waveforms, so that a shake can switch between them.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoiseTime {
    seconds: f64,
    phase: f64,
}

impl NoiseTime {
    pub fn advance(&mut self, seconds: f64, frequency: f64) {
        let wrap = |value: f64, at: f64| if value < at { value } else { value % at };
        let seconds = seconds.min(1e9);
        self.seconds = wrap(self.seconds + seconds, CLASSIC_WRAP_SECONDS);
        // Summed step by step, so that tweening the frequency does not jump through the noise.
        self.phase = wrap(self.phase + seconds * frequency, PERIOD);
    }

    /// Where the classic waveform reads the engine's noise for this channel.
    pub fn classic_point(self, frequency: f64, channel: usize) -> (f64, f64) {
        (self.seconds * frequency, 1000.0 * channel as f64)
    }
}

#[derive(Clone, Debug)]
pub struct SmoothNoise(PermutationTable);

impl SmoothNoise {
    pub fn new(seed: i64) -> Self {
        // Multiplying first lets every bit of the seed reach the 32 that the crate takes.
        let mixed = (seed as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        Self(PermutationTable::new(mixed as u32))
    }

    /// A value within ±2/3, with an RMS near 0.32.
    pub fn value(&self, time: NoiseTime, channel: usize) -> f64 {
        // On a whole-number row Perlin noise is 0 at every whole step, which makes it twitch.
        // Between rows it is smoother and stronger (RMS 0.48), hence the scale.
        let row = 0.37 + 47.0 * channel as f64;
        self.perlin(time.phase, row) * (2.0 / 3.0)
    }

    /// The crate's `Perlin`, for coordinates from 0 up. The crate picks each corner's gradient with
    /// a branch that no processor can predict, which made up a third of the cost of a shake.
    fn perlin(&self, x: f64, y: f64) -> f64 {
        let (column, row) = (x as isize, y as isize);
        let (x, y) = (x - column as f64, y - row as f64);
        let slope = |right: isize, down: isize| {
            let hash = self.0.hash(&[column + right, row + down]);
            let sign = |bit: usize| [1.0, -1.0][hash >> bit & 1];
            sign(0) * (x - right as f64) + sign(1) * (y - down as f64)
        };
        let blend = |from: f64, to: f64, at: f64| {
            from + (to - from) * at * at * at * (at * (at * 6.0 - 15.0) + 10.0)
        };
        let edge = |right| blend(slope(right, 0), slope(right, 1), y);
        (blend(edge(0), edge(1), x) * std::f64::consts::SQRT_2).clamp(-1.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn signal(seed: i64, channel: usize, start_seconds: f64) -> Vec<f64> {
        let (noise, mut time) = (SmoothNoise::new(seed), NoiseTime::default());
        time.advance(start_seconds, 22.0);
        let next = |_| {
            time.advance(1.0 / 60.0, 22.0);
            noise.value(time, channel)
        };
        (0..3600).map(next).collect()
    }

    fn correlation(a: &[f64], b: &[f64]) -> f64 {
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn it_is_the_crates_perlin_noise(seed: u32, x in 0.0..PERIOD, y in 0.0..PERIOD) {
            use noise::{NoiseFn, Perlin};
            let own = SmoothNoise(PermutationTable::new(seed)).perlin(x, y);
            prop_assert!((own - Perlin::new(seed).get([x, y])).abs() < 1e-12);
        }

        #[test]
        fn lively_and_smooth_for_any_seed_at_any_age(seed: i64, channel in 0..5usize, hours in 0.0..1000.0) {
            let values = signal(seed, channel, hours * 3600.0);
            let rms = (values.iter().map(|value| value * value).sum::<f64>() / 3600.0).sqrt();
            prop_assert!((rms / 0.32 - 1.0).abs() < 0.15, "RMS {rms}");
            prop_assert!(values.iter().all(|value| value.abs() <= 1.0));
            prop_assert!(correlation(&values[1..], &values[..3599]) >= 0.5);
        }

        #[test]
        fn channels_are_independent(seed: i64, channel in 1..5usize) {
            prop_assert!(correlation(&signal(seed, 0, 0.0), &signal(seed, channel, 0.0)).abs() < 0.25);
        }
    }

    #[test]
    fn the_largest_step_stays_in_range() {
        assert!(signal(i64::MIN, 4, f64::MAX).iter().all(|value| value.is_finite()));
    }
}
