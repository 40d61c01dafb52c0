//! A shake with a character of its own: layers of noise under an envelope.

use super::{NoiseTime, Pose, SmoothNoise};
use crate::spring::{ease, settle};

/// The noise stays within ±2/3, and a layer's amplitude is its largest value.
const FULL_RANGE: f64 = 1.5;
/// Five for a pose's channels, and one for its zoom.
const ROWS_PER_LAYER: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// Noise units a second.
    pub frequency: f64,
    pub amplitude: Pose,
}

#[derive(Clone, Debug)]
pub struct Character {
    /// Seconds to reach full strength.
    pub attack: f64,
    /// Seconds from the start to the end, or `None` to go on until it is stopped.
    pub duration: Option<f64>,
    pub layers: Vec<Layer>,
}

/// One playing of a character.
#[derive(Clone, Debug)]
pub struct Playback {
    character: Character,
    noise: SmoothNoise,
    age: f64,
    /// The share of the strength that is left after fading.
    fade_left: f64,
    fade_per_second: f64,
}

impl Character {
    /// The strength at `age` seconds, from 0 to 1.
    pub fn envelope(&self, age: f64) -> f64 {
        let attack = self.duration.map_or(self.attack, |duration| self.attack.min(duration));
        match self.duration {
            Some(duration) if age >= duration => 0.0,
            _ if age < attack => ease(age / attack),
            Some(duration) => settle((age - attack) / (duration - attack)),
            None => 1.0,
        }
    }
}

impl Playback {
    pub fn new(character: Character, seed: i64) -> Self {
        Self {
            character,
            noise: SmoothNoise::new(seed),
            age: 0.0,
            fade_left: 1.0,
            fade_per_second: 0.0,
        }
    }

    pub fn loops(&self) -> bool {
        self.character.duration.is_none()
    }

    pub fn advance(&mut self, seconds: f64) {
        self.age += seconds;
        self.fade_left -= self.fade_per_second * seconds;
    }

    /// A fade that is under way is only ever hastened.
    pub fn fade_out(&mut self, seconds: f64) {
        if seconds > 0.0 {
            self.fade_per_second = self.fade_per_second.max(self.fade_left / seconds);
        } else {
            self.fade_left = 0.0;
        }
    }

    pub fn is_over(&self) -> bool {
        self.fade_left < 1e-9
            || self.character.duration.is_some_and(|duration| self.age >= duration - 1e-9)
    }

    pub fn pose(&self) -> Pose {
        let layers = self.character.layers.iter().enumerate();
        let sum = layers.fold(Pose::default(), |sum, (at, layer)| sum + self.layer_pose(at, layer));
        sum * (FULL_RANGE * self.character.envelope(self.age) * ease(self.fade_left))
    }

    fn layer_pose(&self, at: usize, layer: &Layer) -> Pose {
        let mut time = NoiseTime::default();
        time.advance(self.age, layer.frequency);
        let noise = |row| self.noise.value(time, at * ROWS_PER_LAYER + row);
        let amplitudes = layer.amplitude.channels();
        let pose = Pose::from_channels(std::array::from_fn(|row| amplitudes[row] * noise(row)));
        Pose { zoom: layer.amplitude.zoom * noise(ROWS_PER_LAYER - 1), ..pose }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn playback(attack: f64, duration: Option<f64>, seed: i64) -> Playback {
        let amplitude = Pose { zoom: 0.1, ..Pose::from_channels([10.0, 0.0, 0.0, 0.0, 0.0]) };
        let layers = vec![Layer { frequency: 9.0, amplitude }];
        Playback::new(Character { attack, duration, layers }, seed)
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn it_keeps_within_its_amplitude_and_lasts_its_duration(attack in 0.0..2.0, frames in 1..200u32, seed: i64) {
            let mut playback = playback(attack, Some(f64::from(frames) / 60.0), seed);
            for _ in 0..frames {
                let pose = playback.pose();
                prop_assert!(!playback.is_over() && pose.offset.x.abs() <= 10.0 + 1e-9 && pose.offset.y == 0.0);
                prop_assert!(pose.zoom.abs() <= 0.1 + 1e-9);
                playback.advance(1.0 / 60.0);
            }
            prop_assert!(playback.is_over());
        }

        #[test]
        fn the_motion_is_the_same_at_any_frame_rate(steps in 1..300u32, seed: i64) {
            let (mut fine, mut coarse) = (playback(0.2, None, seed), playback(0.2, None, seed));
            for _ in 0..steps {
                fine.advance(0.7 / f64::from(steps));
            }
            coarse.advance(0.7);
            prop_assert!((fine.pose().offset.x - coarse.pose().offset.x).abs() < 1e-6);
        }
    }

    #[test]
    fn a_loop_ends_only_by_fading_and_a_slower_fade_does_not_prolong_it() {
        let mut playback = playback(0.0, None, 1);
        playback.advance(1e6);
        playback.fade_out(0.5);
        playback.advance(0.4);
        playback.fade_out(9.0);
        assert!(!playback.is_over());
        playback.advance(0.1);
        assert!(playback.is_over());
    }
}
