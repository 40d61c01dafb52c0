//! Slow motion that ends by itself.

use super::Frame;
use crate::spring::ease;

/// Where slow motions overlap, the slowest wins.
#[derive(Debug, Default)]
pub struct SlowMotions(Vec<SlowMotion>);

#[derive(Debug)]
struct SlowMotion {
    scale: f64,
    /// Below 0 while the speed eases back.
    seconds_left: f64,
    ease_seconds: f64,
    /// The frame of the request already has its time scale, and does not count.
    has_begun: bool,
}

impl SlowMotions {
    pub fn add(&mut self, scale: f64, seconds: f64, ease_seconds: f64) {
        if seconds + ease_seconds > 0.0 {
            self.0.push(SlowMotion {
                scale,
                seconds_left: seconds,
                ease_seconds,
                has_begun: false,
            });
        }
    }

    pub fn begin_frame(&mut self) {
        for slow in &mut self.0 {
            slow.has_begun = true;
        }
    }

    pub fn end_frame(&mut self, frame: Frame) {
        self.0.retain_mut(|slow| {
            if slow.has_begun {
                slow.seconds_left -= frame.seconds;
            }
            !slow.has_begun || slow.seconds_left + slow.ease_seconds > frame.slack_seconds
        });
    }

    /// What to multiply the game's speed by, if there is any slow motion.
    pub fn factor(&self) -> Option<f64> {
        let factor = |slow: &SlowMotion| match slow.seconds_left {
            0.0.. => slow.scale,
            past => slow.scale + (1.0 - slow.scale) * ease(-past / slow.ease_seconds),
        };
        self.0.iter().map(factor).reduce(f64::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn it_holds_and_then_only_rises_to_its_end(scale in 0.0..1.0, held in 1..60usize, eased in 0..60usize) {
            let mut slow = SlowMotions::default();
            slow.add(scale, held as f64 / 60.0, eased as f64 / 60.0);
            let run_a_frame = || {
                slow.end_frame(Frame::exact(1.0 / 60.0));
                slow.begin_frame();
                slow.factor()
            };
            let factors: Vec<_> = std::iter::from_fn(run_a_frame).collect();
            prop_assert_eq!(factors.len(), held + eased);
            prop_assert!(factors[..held].iter().all(|&factor| factor == scale));
            prop_assert!(factors.windows(2).all(|pair| pair[0] <= pair[1] && pair[1] <= 1.0));
        }
    }
}
