//! Squash, vibration, a hop and a zoom punch: an amount that dies away over a set time.

use crate::spring::{out_and_back, rebound, settle};
use std::f64::consts::TAU;

/// Slow enough to swing both ways at 30 fps.
const VIBRATION_HERTZ: f64 = 15.0;

#[derive(Clone, Copy, Debug)]
pub struct Wobble {
    amount: f64,
    duration: f64,
    /// `None` until the first frame, which shows the full amount.
    age: Option<f64>,
}

/// Which of two overlapping effects of one kind plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precedence {
    /// For an effect that the game asks for by name.
    Latest,
    /// For part of a hit, so that a weaker hit never cuts a stronger one short.
    Strongest,
}

impl Wobble {
    pub fn new(amount: f64, duration: f64) -> Self {
        Self { amount, duration, age: None }
    }

    /// Says whether there is anything left to show.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let age = self.age.map_or(0.0, |age| age + seconds);
        self.age = Some(age);
        age == 0.0 || age < self.duration - 1e-6
    }

    /// Puts this wobble in `slot`, unless the wobble already there has precedence.
    pub fn put_in(self, slot: &mut Option<Self>, precedence: Precedence) {
        if precedence == Precedence::Latest || !slot.is_some_and(|old| old.outweighs(self.amount)) {
            *slot = Some(self);
        }
    }

    pub fn is_new(&self) -> bool {
        self.age.is_none_or(|age| age == 0.0)
    }

    pub fn scale(&mut self, times: f64) {
        self.amount *= times;
    }

    pub fn outweighs(&self, amount: f64) -> bool {
        self.fade().abs() > amount.abs()
    }

    /// Out to the amount quickly, and slowly back.
    pub fn out_and_back(&self) -> f64 {
        self.amount * out_and_back(self.progress())
    }

    /// The amount, springing back through 0.
    pub fn spring(&self) -> f64 {
        self.amount * rebound(self.progress())
    }

    /// The amount, easing back to 0.
    pub fn fade(&self) -> f64 {
        self.amount * settle(self.progress())
    }

    /// Up to the amount and down again, as a thrown thing goes.
    pub fn arc(&self) -> f64 {
        4.0 * self.amount * self.progress() * (1.0 - self.progress())
    }

    /// The amount, swinging from side to side as it fades.
    pub fn tremble(&self) -> f64 {
        let swing = (TAU * VIBRATION_HERTZ * self.age.unwrap_or(0.0)).cos();
        // Squared off, so that no frame rate keeps landing on the zero crossings.
        self.amount * (1.0 - self.progress()) * (4.0 * swing + 0.5).clamp(-1.0, 1.0)
    }

    fn progress(&self) -> f64 {
        (self.age.unwrap_or(0.0) / self.duration).min(1.0)
    }
}

/// The (sideways, vertical) scales that flatten a figure by `amount` and keep its area or volume.
pub fn squash_scale(amount: f64, sideways_axes: u8) -> (f64, f64) {
    let vertical = 1.0 - amount;
    (vertical.powf(-1.0 / f64::from(sideways_axes)), vertical)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_squash_keeps_volume_throughout(amount in -0.9..0.9f64, axes in 1..=2u8) {
            let mut wobble = Wobble::new(amount, 0.2);
            let mut frames = 0;
            while wobble.advance(1.0 / 60.0) {
                let (sideways, vertical) = squash_scale(wobble.spring(), axes);
                prop_assert!((sideways.powi(axes.into()) * vertical - 1.0).abs() < 1e-9);
                frames += 1;
            }
            prop_assert_eq!(frames, 12);
        }

        #[test]
        fn a_vibration_swings_both_ways_within_its_amplitude(fps in 30.0..240.0f64) {
            let mut wobble = Wobble::new(4.0, 0.3);
            let values: Vec<_> = std::iter::from_fn(|| wobble.advance(1.0 / fps).then(|| wobble.tremble())).collect();
            prop_assert!(values.iter().all(|value| value.abs() <= 4.0));
            prop_assert!(values[0] == 4.0 && values.iter().any(|&value| value < -2.0));
        }
    }
}
