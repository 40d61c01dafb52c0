//! The limit on how often one figure flashes.

use std::collections::VecDeque;

/// When a figure last flashed.
#[derive(Debug, Default)]
pub struct FlashLog(VecDeque<f64>);

impl FlashLog {
    /// Records a flash at `now`, unless that would pass `per_second` (0: no limit).
    ///
    /// This is a sliding window, not a minimum gap, so a quick one-two flashes twice.
    pub fn admit(&mut self, now: f64, per_second: f64) -> bool {
        // Hits on the same frame are one flash to the eye.
        if per_second == 0.0 || self.0.back() == Some(&now) {
            return true;
        }
        self.forget(now, per_second);
        let admitted = (self.0.len() as f64) < allowance(per_second);
        if admitted {
            self.0.push_back(now);
        }
        admitted
    }

    /// Drops the flashes that no longer count, and says whether any are left.
    pub fn forget(&mut self, now: f64, per_second: f64) -> bool {
        let window = if per_second == 0.0 { 0.0 } else { allowance(per_second) / per_second };
        self.0.retain(|then| now - then < window.max(1.0) - 1e-9);
        !self.0.is_empty()
    }
}

fn allowance(per_second: f64) -> f64 {
    per_second.floor().max(1.0)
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

    proptest! {
        #![proptest_config(crate::seeded())]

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
