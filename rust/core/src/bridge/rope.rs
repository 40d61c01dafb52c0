//! The rule for a deck: planks spring towards the shape that the loaded rope would hang in. The
//! top-down rule spreads too slowly for that, and leaves a runner almost no sag.

use super::Units;
use super::rule::level_off;

/// Sag below this many pixels is left out, which keeps a load's cost local.
const FAINTEST_SAG: f64 = 2e-3;
/// The most planks on each side that a round dip spreads a weight over.
const MOST_ROUNDING: f64 = 24.0;
/// The share of its greatest sink up to which a plank is not held back at all.
const FREE_SHARE: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RopeRule {
    /// The sag under weight 1 in the middle.
    pub depth: f64,
    /// The ratio of sag from one plank to the next, below 1.
    pub spread: f64,
    /// From 0, a dip with a point at the foot, to 1.
    pub roundness: f64,
    pub response_seconds: f64,
    pub bounce: f64,
}

impl Default for RopeRule {
    fn default() -> Self {
        Self { depth: 16.0, spread: 0.8, roundness: 0.0, response_seconds: 0.15, bounce: 0.6 }
    }
}

/// One plank's place on a rope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rope {
    pub(super) rule: RopeRule,
    /// From this plank's centre to the next one's, along its own length.
    pub(super) pitch: f64,
    /// How much the anchor before and the anchor after it let this plank sag.
    pub(super) slack: [f64; 2],
    /// How many planks on each side a weight on this one is spread over.
    pub(super) rounding: f64,
    pub(super) faintest: f64,
    /// How much of a dip's depth the next plank has.
    next_share: f64,
    /// How many planks away the nearer end is.
    from_end: f64,
    deepest: f64,
}

impl Rope {
    /// Plank `index` of `count`. A load on plank i sags a later plank j by
    /// spread^(j − i) × slack[0] of i × slack[1] of j, which solves the chain's equilibrium exactly.
    pub fn new(
        rule: RopeRule,
        index: usize,
        count: usize,
        pitch: f64,
        anchored: bool,
        units: Units,
    ) -> Self {
        let slack = |planks_from_anchor: f64| {
            (1.0 - rule.spread.powf(2.0 * planks_from_anchor))
                / (1.0 - rule.spread.powf(count as f64))
        };
        let (along, count) = (index as f64 + 0.5, count as f64);
        let from_end = along.min(count - along);
        // As wide as the pointed dip is, but never so near an end that the foot would be uphill of it.
        let widest = (1.0 - rule.spread).recip().min(MOST_ROUNDING).min(count / 4.0);
        let rounding = (rule.roundness * widest).min((from_end - 0.5) * 0.6);
        let sag_from = |away: i32| -> f64 {
            let reach = rounding.ceil() as i32;
            let part = |at: i32| {
                Self::share(rounding, at.unsigned_abs() as usize)
                    * rule.spread.powi((at - away).abs())
            };
            (-reach..=reach).map(part).sum()
        };
        Self {
            rule,
            pitch,
            slack: if anchored { [slack(along), slack(count - along)] } else { [1.0; 2] },
            rounding,
            faintest: units.of(FAINTEST_SAG),
            next_share: sag_from(1) / sag_from(0),
            from_end,
            deepest: f64::INFINITY,
        }
    }

    /// Keeps the sag from adding more than `slope` to the deck's, whatever the load.
    pub fn no_steeper_than(self, slope: f64) -> Self {
        // A dip's side is steepest at the bottom, where it loses 1 − spread of its depth in a plank.
        let planks = self.from_end.min((1.0 - self.rule.spread).recip());
        Self { deepest: slope * self.pitch.abs() * planks, ..self }
    }

    pub(super) fn deepest(&self) -> f64 {
        self.deepest
    }

    /// What a weight split `share` to `1 - share` between two planks is multiplied by to sag as
    /// deep as on one. Without it a runner would bob at every plank.
    pub fn sharing_boost(&self, share: f64) -> f64 {
        (1.0 - 2.0 * share * (1.0 - share) * (1.0 - self.next_share)).recip()
    }

    pub(super) fn limit(&self, sink: f64) -> f64 {
        level_off(sink.abs(), FREE_SHARE * self.deepest, self.deepest).copysign(sink)
    }

    /// How much of a spread weight falls on the plank that is `away` from the foot, against 1 there.
    pub(super) fn share(rounding: f64, away: usize) -> f64 {
        (1.0 - away as f64 / (rounding + 1.0)).max(0.0)
    }
}
