//! The constants that say how planks answer a load.

/// With two neighbours a plank passes on 2/3 of its spread, so 1.5 and up diverges.
pub const MAX_SPREAD: f64 = 1.49;

/// The top-down rule, in which each plank follows its neighbours and its own load.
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

/// The side-view rule: planks spring towards the shape that the loaded rope would hang in. The
/// top-down rule spreads too slowly for that, and leaves a runner almost no sag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RopeRule {
    /// The sag under weight 1 in the middle.
    pub depth: f64,
    /// The ratio of sag from one plank to the next, below 1.
    pub spread: f64,
    pub response_seconds: f64,
    pub bounce: f64,
}

impl Default for RopeRule {
    fn default() -> Self {
        Self { depth: 16.0, spread: 0.8, response_seconds: 0.15, bounce: 0.6 }
    }
}

impl RopeRule {
    /// What a weight split `share` to `1 - share` between two planks is multiplied by to sag as
    /// deep as on one. Without it a runner would bob at every plank.
    pub fn sharing_boost(&self, share: f64) -> f64 {
        (1.0 - 2.0 * share * (1.0 - share) * (1.0 - self.spread)).recip()
    }
}

/// One plank's place on a side-view rope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rope {
    pub rule: RopeRule,
    /// From this plank's centre to the next one's, along its own x axis.
    pub(super) pitch: f64,
    /// How much the anchor before and the anchor after it let this plank sag.
    pub(super) slack: [f64; 2],
}

impl Rope {
    /// Plank `index` of `count`. A load on plank i sags a later plank j by
    /// spread^(j − i) × slack[0] of i × slack[1] of j, which solves the chain's equilibrium exactly.
    pub fn new(rule: RopeRule, index: usize, count: usize, pitch: f64, anchored: bool) -> Self {
        let slack = |planks_from_anchor: f64| {
            (1.0 - rule.spread.powf(2.0 * planks_from_anchor))
                / (1.0 - rule.spread.powf(count as f64))
        };
        let along = index as f64 + 0.5;
        let slack = if anchored { [slack(along), slack(count as f64 - along)] } else { [1.0; 2] };
        Self { rule, pitch, slack }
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
        let soft = knee + knee * ((total - knee) / knee).tanh();
        let scale = (soft.max(self.heaviest) / total).min(1.0);
        [self.weight * scale, self.moment * scale]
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
