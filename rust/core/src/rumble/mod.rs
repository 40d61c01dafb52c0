//! Overlapping rumbles on one gamepad.

/// The strongest rumble plays; when it ends, a weaker and longer one carries on.
#[derive(Debug, Default)]
pub struct RumbleMix(Vec<Rumble>);

#[derive(Clone, Copy, Debug)]
struct Rumble {
    strength: f64,
    seconds: f64,
}

impl RumbleMix {
    pub fn add(&mut self, strength: f64, seconds: f64) {
        // A rumble that is neither stronger nor longer than another would never be felt.
        if self.0.iter().all(|other| other.strength < strength || other.seconds < seconds) {
            self.0.retain(|other| other.strength > strength || other.seconds > seconds);
            self.0.push(Rumble { strength, seconds });
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        self.0.retain_mut(|rumble| {
            rumble.seconds -= seconds;
            rumble.seconds > 1e-6
        });
    }

    /// The strength to play now, and the seconds until all is quiet.
    pub fn output(&self) -> (f64, f64) {
        let most = |(strength, seconds): (f64, f64), rumble: &Rumble| {
            (strength.max(rumble.strength), seconds.max(rumble.seconds))
        };
        self.0.iter().fold((0.0, 0.0), most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weak_long_rumble_outlasts_a_strong_short_one() {
        let mut mix = RumbleMix::default();
        mix.add(0.3, 1.0);
        mix.add(0.9, 0.25);
        mix.add(0.2, 0.5);
        assert_eq!((mix.output(), mix.0.len()), ((0.9, 1.0), 2));
        mix.advance(0.25);
        assert_eq!(mix.output(), (0.3, 0.75));
        mix.advance(0.75);
        assert_eq!(mix.output(), (0.0, 0.0));
    }
}
