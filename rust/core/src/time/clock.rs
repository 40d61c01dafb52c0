//! How long each frame lasts, whatever the time scale.

/// A longer frame counts as this long, so that a hitch does not swallow a whole effect.
const MAX_LIVE_STEP: f64 = 0.1;

/// One frame of unscaled time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub seconds: f64,
    /// The median of the last few frames, which a single hitch does not move.
    pub typical_seconds: f64,
    /// A remainder this small is timing noise, not a reason to wait another frame.
    pub slack_seconds: f64,
}

impl Frame {
    /// A frame of exactly this length.
    pub fn exact(seconds: f64) -> Self {
        Self { seconds, typical_seconds: seconds, slack_seconds: 1e-6 }
    }
}

#[derive(Debug)]
pub struct FrameClock {
    fixed_step: Option<f64>,
    last_microseconds: u64,
    recent: [f64; 5],
}

impl FrameClock {
    pub fn new(fixed_step: Option<f64>, now_microseconds: u64) -> Self {
        Self { fixed_step, last_microseconds: now_microseconds, recent: [1.0 / 60.0; 5] }
    }

    /// Starts the next frame.
    pub fn tick(&mut self, now_microseconds: u64) -> Frame {
        if let Some(step) = self.fixed_step {
            return Frame::exact(step);
        }
        let elapsed = now_microseconds.saturating_sub(self.last_microseconds);
        self.last_microseconds = now_microseconds;
        let seconds = (elapsed as f64 / 1e6).min(MAX_LIVE_STEP);
        self.recent.rotate_left(1);
        self.recent[4] = seconds;
        let mut sorted = self.recent;
        sorted.sort_by(f64::total_cmp);
        Frame { seconds, typical_seconds: sorted[2], slack_seconds: sorted[2] / 4.0 }
    }

    /// The step that the engine will take next, and how much longer it may well turn out. A frame's
    /// step measures the frame before it, so a hitch in this one is known of already.
    pub fn forecast(&self, frame: Frame, now_microseconds: u64) -> (f64, f64) {
        if let Some(step) = self.fixed_step {
            return (step, frame.slack_seconds);
        }
        let so_far = now_microseconds.saturating_sub(self.last_microseconds) as f64 / 1e6;
        (frame.typical_seconds.max(so_far), MAX_LIVE_STEP)
    }
}

/// The step that the engine's command line fixes, if it does.
///
/// Godot offers no way to ask: it strips these flags from `OS.get_cmdline_args()`, and only the
/// editor reads the project's Movie Maker frame rate, to pass it on as `--fixed-fps`.
pub fn fixed_step(arguments: impl IntoIterator<Item = impl AsRef<str>>) -> Option<f64> {
    let mut arguments = arguments.into_iter();
    let mut fps = None;
    while let Some(argument) = arguments.next() {
        match argument.as_ref() {
            "--" | "++" => break,
            "--write-movie" => fps = fps.or(Some(60.0)),
            // The engine reads a whole number, so 29.97 runs at 29.
            "--fixed-fps" => fps = arguments.next()?.as_ref().parse().ok().map(f64::trunc),
            _ => {}
        }
    }
    fps.filter(|fps| (1.0..1e9).contains(fps)).map(f64::recip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_fixed_step_as_the_engine_does() {
        let step = |line: &str| fixed_step(line.split(' '));
        assert_eq!(step("godot --headless"), None);
        assert_eq!(step("godot --write-movie a.avi"), Some(1.0 / 60.0));
        assert_eq!(step("godot --fixed-fps 30 --write-movie a.avi"), Some(1.0 / 30.0));
        assert_eq!(step("godot --write-movie a.avi --fixed-fps 29.97"), Some(1.0 / 29.0));
        assert_eq!(step("godot -- --fixed-fps 30"), None);
        assert_eq!(step("godot --fixed-fps -1"), None);
    }

    #[test]
    fn a_hitch_is_capped_and_is_not_typical() {
        let mut clock = FrameClock::new(None, 0);
        assert_eq!(clock.tick(20_000).seconds, 0.02);
        let hitch = clock.tick(900_000);
        assert_eq!((hitch.seconds, hitch.typical_seconds), (0.1, 1.0 / 60.0));
    }
}
