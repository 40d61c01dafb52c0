//! The top-down rule, which also tips a 3D bridge sideways.

/// With two neighbours a plank passes on 2/3 of its spread, so 1.5 and up diverges.
pub const MAX_SPREAD: f64 = 1.49;

/// Each plank follows its neighbours and its own load.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    pub sink_per_weight: f64,
    pub sink_spread: f64,
    pub tilt_spread: f64,
    pub tilt_gain_degrees: f64,
    pub max_tilt_degrees: f64,
    /// The share of the way to the target that a frame covers at 60 fps.
    pub response: f64,
    /// The weight that a crowd approaches. Up to half of it, weights add up exactly.
    pub crowd_limit: f64,
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            sink_per_weight: 2.5,
            sink_spread: 1.0,
            tilt_spread: 1.4,
            tilt_gain_degrees: 10.0,
            max_tilt_degrees: 25.0,
            response: 0.15,
            crowd_limit: 8.0,
        }
    }
}

/// The loads on one plank, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally {
    pub weight: f64,
    pub moment: f64,
    heaviest: f64,
}

impl Tally {
    pub fn add(&mut self, weight: f64, off_center: f64) {
        self.weight += weight;
        self.moment += weight * off_center;
        self.heaviest = self.heaviest.max(weight.abs());
    }

    /// The weight and the moment after the crowd limit. One heavy load is not a crowd.
    pub fn limited(self, limit: f64) -> [f64; 2] {
        let (total, knee) = (self.weight.abs(), limit / 2.0);
        if total <= knee {
            return [self.weight, self.moment];
        }
        let scale = (level_off(total, knee, limit).max(self.heaviest) / total).min(1.0);
        [self.weight * scale, self.moment * scale]
    }
}

/// `value` as it is up to `knee`, and from there on approaching `limit`.
pub(super) fn level_off(value: f64, knee: f64, limit: f64) -> f64 {
    if value <= knee {
        value
    } else {
        knee + (limit - knee) * ((value - knee) / (limit - knee)).tanh()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crowd(riders: usize, each: f64) -> f64 {
        let mut tally = Tally::default();
        (0..riders).for_each(|_| tally.add(each, 0.0));
        tally.limited(8.0)[0]
    }

    #[test]
    fn weights_add_up_then_level_off() {
        assert_eq!([crowd(1, 1.0), crowd(4, 1.0), crowd(1, 20.0)], [1.0, 4.0, 20.0]);
        assert!(crowd(5, 1.0) < crowd(6, 1.0) && crowd(6, 1.0) < 6.0 && crowd(500, 1.0) <= 8.0);
    }
}
