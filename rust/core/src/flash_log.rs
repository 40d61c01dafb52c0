//! The limit on how often one thing flashes: a figure, the screen, or the edges that a camera swings.

use std::collections::VecDeque;

/// Sums of frame lengths must not miss a deadline by rounding.
const ROUNDING: f64 = 1e-9;

/// When one thing last flashed.
#[derive(Debug, Default)]
pub struct FlashLog {
    shown: VecDeque<f64>,
    /// The time of the latest hit. It is set from when a flash is dropped until hits slow down.
    crowded: Option<f64>,
}

/// At most `count` flashes in any `seconds`.
pub(crate) struct Allowance {
    pub count: f64,
    pub seconds: f64,
}

impl FlashLog {
    /// Records a flash at `now`, unless that would pass `per_second` (0: no limit).
    ///
    /// A quick one-two flashes twice. Once a flash has had to be dropped, the rest are spaced
    /// evenly, so that steady fire does not flash in bursts.
    pub fn admit(&mut self, now: f64, per_second: f64) -> bool {
        // Hits on the same frame are one flash to the eye.
        if per_second == 0.0 || self.shown.back() == Some(&now) {
            return true;
        }
        self.forget(now, per_second);
        let Allowance { count, seconds } = Allowance::new(per_second);
        let (gap, earlier) = (seconds / count - ROUNDING, self.shown.len() as f64);
        let since = |then: Option<&f64>| then.map_or(f64::INFINITY, |then| now - then);
        if since(self.crowded.as_ref()) >= gap {
            self.crowded = None;
        }
        let is_due = match self.crowded {
            Some(_) => since(self.shown.back()) >= gap,
            None => since(self.shown.front()) >= (earlier - 1.0) * gap,
        };
        let admitted = is_due && earlier < count;
        if admitted {
            self.shown.push_back(now);
            self.crowded = self.crowded.and(Some(now));
        } else {
            self.crowded = Some(now);
        }
        admitted
    }

    /// How many flashes began in the second before `now`.
    pub fn recent(&self, now: f64) -> usize {
        self.shown.iter().filter(|then| now - *then < 1.0).count()
    }

    /// Drops the flashes that no longer count, and says whether any are left.
    pub fn forget(&mut self, now: f64, per_second: f64) -> bool {
        let window = Allowance::new(per_second).seconds;
        self.shown.retain(|then| now - then < window - ROUNDING);
        !self.shown.is_empty()
    }
}

impl Allowance {
    pub fn new(per_second: f64) -> Self {
        let count = per_second.floor().max(1.0);
        Self { count, seconds: if per_second == 0.0 { 1.0 } else { (count / per_second).max(1.0) } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, prelude::*};

    #[test]
    fn a_rate_below_one_waits_longer_than_a_second() {
        let mut log = FlashLog::default();
        assert_eq!([0.0, 1.5, 2.0].map(|now| log.admit(now, 0.5)), [true, false, true]);
    }

    #[test]
    fn a_one_two_and_a_three_hit_combo_flash_every_time() {
        let mut log = FlashLog::default();
        assert_eq!([0.0, 0.05, 2.0, 2.2, 2.4].map(|now| log.admit(now, 3.0)), [true; 5]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn steady_fire_flashes_evenly(hits_a_second in 7..60u32, rate in 2..4u32) {
            let mut log = FlashLog::default();
            let shown: Vec<_> = (0..5 * hits_a_second).filter(|&hit| log.admit(f64::from(hit) / f64::from(hits_a_second), rate.into())).collect();
            let gaps: Vec<_> = shown.windows(2).map(|pair| pair[1] - pair[0]).collect();
            let even = hits_a_second.div_ceil(rate);
            prop_assert!(gaps.iter().all(|&gap| gap < 2 * even), "{gaps:?}");
            prop_assert!(gaps[3..].iter().all(|&gap| gap == even), "{gaps:?}");
        }

        #[test]
        fn no_second_holds_more_than_the_rate(gaps in vec(0.001..0.4, 60), rate in 1..6usize) {
            let (mut log, mut now, mut shown) = (FlashLog::default(), 0.0, Vec::new());
            for gap in gaps {
                now += gap;
                if log.admit(now, rate as f64) {
                    shown.push(now);
                }
            }
            prop_assert!(shown.len() > rate);
            prop_assert!(shown.windows(rate + 1).all(|run| run[rate] - run[0] > 0.999));
        }
    }
}
