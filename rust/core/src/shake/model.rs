//! Trauma and its decay.

use super::{NoiseTime, Pose, kick::Kick, recoil::Recoil};
use glam::{DVec2, DVec3};

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Trauma lost each second.
    pub decay: f64,
    pub power: f64,
    /// Noise units a second.
    pub frequency: f64,
    pub maximum: Pose,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Shake {
    trauma: f64,
    sustain: f64,
    /// Like `sustain`, for the next step only.
    held: f64,
    kick: Kick,
    recoil: Recoil,
    time: NoiseTime,
}

impl Shake {
    pub fn trauma(&self) -> f64 {
        self.trauma
    }

    pub fn set_trauma(&mut self, trauma: f64) {
        self.trauma = trauma.clamp(self.sustain, 1.0);
    }

    pub fn sustain(&self) -> f64 {
        self.sustain
    }

    pub fn set_sustain(&mut self, level: f64) {
        self.sustain = level.clamp(0.0, 1.0);
        self.set_trauma(self.trauma);
    }

    /// Raises trauma to `level` and keeps it there through the next step.
    pub fn hold(&mut self, level: f64) {
        self.held = self.held.max(level.min(1.0));
        self.set_trauma(self.trauma.max(self.held));
    }

    /// Starts a kick in place of any earlier one. `peak` is in units of the maximum offset.
    pub fn kick(&mut self, peak: DVec2) {
        self.kick = Kick::new(peak);
    }

    /// The kick now, in units of the maximum offset.
    pub fn kick_value(&self) -> DVec2 {
        self.kick.value()
    }

    /// Turns the view by these radians, on top of what is left of earlier turns.
    pub fn kick_angles(&mut self, angles: DVec3) {
        self.recoil.add(angles);
    }

    pub fn kicked_angles(&self) -> DVec3 {
        self.recoil.value()
    }

    pub fn stop(&mut self) {
        *self = Self { time: self.time, ..Self::default() };
    }

    pub fn is_at_rest(&self) -> bool {
        self.trauma == 0.0 && self.kick.is_over() && self.recoil.is_over()
    }

    pub fn amplitude(&self, tuning: &Tuning) -> f64 {
        // The default power is common enough to be worth sparing `powf`.
        if tuning.power == 2.0 { self.trauma * self.trauma } else { self.trauma.powf(tuning.power) }
    }

    /// The first half of a step. Read the pose after it, and then call [`Self::decay`].
    pub fn advance(&mut self, seconds: f64, tuning: &Tuning) {
        self.time.advance(seconds, tuning.frequency);
        self.kick.advance(seconds);
        self.recoil.advance(seconds);
    }

    pub fn decay(&mut self, seconds: f64, tuning: &Tuning) {
        let left = self.trauma - tuning.decay * seconds;
        // Rounding must not cost a frame when the decay comes out even.
        let left = if left < 1e-12 { 0.0 } else { left };
        let held = std::mem::take(&mut self.held);
        self.set_trauma(left.max(held));
    }

    /// Maximum × amplitude × noise on each channel, without the kicks.
    pub fn pose(&self, tuning: &Tuning, noise: impl Fn(NoiseTime, usize) -> f64) -> Pose {
        let amplitude = self.amplitude(tuning);
        let mut channels = (tuning.maximum * amplitude).channels();
        for (channel, value) in channels.iter_mut().enumerate() {
            if *value != 0.0 {
                *value *= noise(self.time, channel);
            }
        }
        Pose::from_channels(channels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, prelude::*};

    fn tuning() -> Tuning {
        let maximum = Pose::from_channels([28.0, 20.0, 0.06, 0.0, 0.0]);
        Tuning { decay: 1.4, power: 2.0, frequency: 22.0, maximum }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn trauma_stays_between_sustain_and_one(sustain in 0.0..1.0, hits in vec((-2.0..2.0, 0.0..0.5), 30)) {
            let mut shake = Shake::default();
            shake.set_sustain(sustain);
            for (amount, seconds) in hits {
                shake.set_trauma(shake.trauma() + amount);
                shake.decay(seconds, &tuning());
                prop_assert!((sustain..=1.0).contains(&shake.trauma()));
                prop_assert!(shake.pose(&tuning(), |_, _| 1.0).offset.x <= 28.0);
            }
        }

        #[test]
        fn a_hit_lasts_trauma_over_decay(trauma in 0.01..1.0f64, fps in 20.0..240.0f64) {
            let mut shake = Shake::default();
            shake.set_trauma(trauma);
            let frames = (1..).find(|_| {
                shake.decay(1.0 / fps, &tuning());
                shake.is_at_rest()
            });
            prop_assert_eq!(frames, Some((trauma / 1.4 * fps).ceil() as u32));
        }
    }
}
