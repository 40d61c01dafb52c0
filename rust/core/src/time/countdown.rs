//! The time left on a freeze or a hold.

use super::Frame;

/// Counts only the frames that ran wholly under it, so every caller gets the same number of them.
///
/// A request is queued first. It starts to run with the next frame that begins, because the frame
/// in which it was made already has its time scale.
#[derive(Clone, Copy, Debug, Default)]
pub struct Countdown {
    running: f64,
    queued: f64,
    fresh: bool,
}

impl Countdown {
    /// Extends to `seconds`, unless more than that is left.
    pub fn request(&mut self, seconds: f64) {
        self.queued = self.queued.max(seconds);
    }

    pub fn remaining(&self) -> f64 {
        self.running.max(self.queued)
    }

    /// What will be left when the frame that is under way has been counted. A request starts then.
    pub fn remaining_after(&self, frame: Frame) -> f64 {
        self.queued.max(self.running - frame.seconds)
    }

    /// Whether the frame that is under way counts.
    pub fn is_running(&self) -> bool {
        self.running > 0.0
    }

    /// Lets the queued request run from the frame that begins now.
    pub fn start(&mut self) {
        if self.queued > self.running {
            self.running = self.queued;
            self.fresh = true;
        }
        self.queued = 0.0;
    }

    /// Counts a frame that has ended, and says whether the time is up.
    pub fn count(&mut self, frame: Frame) -> bool {
        // A frame's step measures the frame before it. For the first one, that is time from before
        // the request, and a hitch there must not use up the freeze.
        let first = std::mem::take(&mut self.fresh);
        let seconds = if first { frame.seconds.min(frame.typical_seconds) } else { frame.seconds };
        self.running = (self.running - seconds).max(0.0);
        let over = self.queued == 0.0 && self.running <= frame.slack_seconds;
        self.start();
        over
    }

    /// Advances by exactly `seconds`, and says whether the time is up.
    pub fn step(&mut self, seconds: f64) -> bool {
        self.start();
        self.count(Frame::exact(seconds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn frames_left(mut countdown: Countdown, frame: Frame) -> usize {
        (1..).find(|_| countdown.count(frame)).unwrap()
    }

    #[test]
    fn a_hitch_before_the_request_costs_one_ordinary_frame() {
        let ordinary = Frame::exact(1.0 / 60.0);
        let mut countdown = Countdown::default();
        countdown.request(0.05);
        countdown.start();
        assert!(!countdown.count(Frame { seconds: 0.09, ..ordinary }));
        assert_eq!(frames_left(countdown, ordinary), 2);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_caller_gets_duration_times_fps_rounded_up(milliseconds in 1usize..1000, fps in 20usize..240) {
            let frame = Frame::exact(1.0 / fps as f64);
            let mut before_the_frame = Countdown::default();
            before_the_frame.request(milliseconds as f64 / 1000.0);
            let mut during_the_frame = before_the_frame;
            before_the_frame.start();
            prop_assert!(!during_the_frame.count(frame));
            let expected = (milliseconds * fps).div_ceil(1000);
            prop_assert_eq!(frames_left(before_the_frame, frame), expected);
            prop_assert_eq!(frames_left(during_the_frame, frame), expected);
        }
    }
}
