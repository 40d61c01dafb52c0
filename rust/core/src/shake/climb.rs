//! The trauma that repeated hits reach.
//!
//! Trauma decays in a straight line, so plain adding has a cliff: just below one rate of fire it
//! never builds, and just above it always reaches 1. This level fades in proportion to itself
//! instead, so each rate of fire settles at a level of its own.

/// The level falls to about a third in this time.
const MEMORY_SECONDS: f64 = 0.4;
/// A level below this is as good as none.
const FAINT: f64 = 1e-3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Climb {
    level: f64,
    at_seconds: f64,
}

impl Climb {
    /// Takes a hit, and returns the level to raise trauma to.
    pub fn hit(&mut self, trauma: f64, most: f64, now_seconds: f64) -> f64 {
        let left = if self.is_spent(now_seconds) { 0.0 } else { self.level_at(now_seconds) };
        *self = Self { level: (left + trauma).min(most), at_seconds: now_seconds };
        self.level
    }

    pub fn is_spent(&self, now_seconds: f64) -> bool {
        self.level_at(now_seconds) < FAINT
    }

    fn level_at(&self, now_seconds: f64) -> f64 {
        self.level * ((self.at_seconds - now_seconds) / MEMORY_SECONDS).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn level(rounds_a_minute: f64, most: f64) -> f64 {
        let mut climb = Climb::default();
        (0..200)
            .map(|round| climb.hit(0.12, most, f64::from(round) * 60.0 / rounds_a_minute))
            .fold(0.0, f64::max)
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_fifth_more_fire_is_at_most_a_fifth_more_trauma(rate in 30.0..2000.0f64, most in 0.2..1.0f64) {
            let (slow, fast) = (level(rate, most), level(rate * 1.2, most));
            prop_assert!(slow <= fast + 1e-9 && fast <= slow * 1.2 && fast <= most);
        }
    }

    #[test]
    fn steady_fire_reaches_the_ceiling_and_a_lone_hit_is_exact() {
        assert_eq!((level(600.0, 0.5), level(6.0, 0.5)), (0.5, 0.12));
    }
}
