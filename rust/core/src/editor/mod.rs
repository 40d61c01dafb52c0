//! Running a hit's models ahead of time, at 60 fps, for the editor to chart and to preview.
//!
//! Frame 0 is the frame of the hit.

use crate::figure::Wobble;
use crate::knock::Knock;
use crate::time::{Countdown, Frame, Freezes, SlowMotions, Source};
use glam::DVec3;
use std::iter;

pub const STEP: f64 = 1.0 / 60.0;
/// Nothing is followed for longer than this.
pub const MOST_FRAMES: usize = 1200;

/// What slows a victim down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pauses {
    pub stop_seconds: f64,
    pub slow_motion: Option<SlowMotion>,
}

#[derive(Clone, Copy, Debug)]
pub struct SlowMotion {
    pub scale: f64,
    /// Counted from the hit.
    pub seconds: f64,
    pub ease_seconds: f64,
}

impl Pauses {
    /// The victim's speed in each frame from frame 1, until it is back to normal.
    pub fn speeds(self) -> Vec<f64> {
        let (mut freezes, mut slow) = (Freezes::<()>::default(), SlowMotions::default());
        freezes.request(Source::Nobody, self.stop_seconds, 0.0);
        if let Some(SlowMotion { scale, seconds, ease_seconds }) = self.slow_motion {
            slow.add(scale, seconds, ease_seconds);
        }
        let next_frame = || {
            let frame = Frame::exact(STEP);
            freezes.end_frame(frame, 1.0, |()| true);
            slow.end_frame(frame);
            freezes.begin_frame(None);
            slow.begin_frame();
            freezes.lowest_scale().into_iter().chain(slow.factor()).reduce(f64::min)
        };
        iter::from_fn(next_frame).take(MOST_FRAMES).collect()
    }
}

/// How many frames show an effect that a [`Countdown`] times, such as a flash.
pub fn countdown_frames(seconds: f64) -> usize {
    let mut countdown = Countdown::default();
    countdown.request(seconds);
    (0..MOST_FRAMES).take_while(|_| !countdown.count(Frame::exact(STEP))).count()
}

/// A wobble in each frame that shows it.
pub fn wobble_frames(amount: f64, seconds: f64) -> Vec<Wobble> {
    let mut wobble = Wobble::new(amount, seconds);
    let shows = amount != 0.0 && seconds > 0.0;
    iter::from_fn(|| (shows && wobble.advance(STEP)).then_some(wobble)).take(MOST_FRAMES).collect()
}

/// The share of a knock that has been covered in each frame from frame 1, until the knock ends.
pub fn knock_shares(seconds: f64, speeds: &[f64]) -> Vec<f64> {
    let (mut knock, mut covered) = (Knock::new(DVec3::X, seconds), 0.0);
    let step = |step: f64| {
        let goes_on = !knock.is_over();
        covered += if step > 0.0 { knock.advance(step).x } else { 0.0 };
        goes_on.then_some(covered)
    };
    steps(speeds).map_while(step).collect()
}

/// The share of its height that a hop is at in each frame from frame 1, until it lands.
pub fn hop_shares(seconds: f64, speeds: &[f64]) -> Vec<f64> {
    let mut hop = Wobble::new(1.0, seconds);
    hop.advance(0.0);
    steps(speeds).map_while(|step| hop.advance(step).then(|| hop.arc())).collect()
}

fn steps(speeds: &[f64]) -> impl Iterator<Item = f64> {
    speeds.iter().chain(iter::repeat(&1.0)).map(|speed| speed * STEP).take(MOST_FRAMES)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_knock_waits_for_the_stop_and_is_stretched_by_slow_motion() {
        let slow_motion = Some(SlowMotion { scale: 0.5, seconds: 0.15, ease_seconds: 0.0 });
        let speeds = Pauses { stop_seconds: 0.05, slow_motion }.speeds();
        assert_eq!(speeds, [0.0, 0.0, 0.0, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]);
        let shares = knock_shares(0.1, &speeds);
        assert_eq!((shares.len(), &shares[..3]), (12, &[0.0; 3][..]));
        assert!((shares[11] - 1.0).abs() < 1e-9);
    }

    #[test]
    fn nothing_takes_no_frames_and_nothing_goes_on_for_ever() {
        assert_eq!((Pauses::default().speeds().len(), countdown_frames(0.0)), (0, 0));
        assert_eq!((countdown_frames(0.1), countdown_frames(1e9)), (6, MOST_FRAMES));
        assert_eq!(wobble_frames(0.0, 1.0).len(), 0);
    }
}
