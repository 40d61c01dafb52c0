//! The limit on how often a camera swings wide.
//!
//! Each swing carries every hard edge of the picture across a strip of the screen and back, and there
//! that is a flash. So a camera may tremble as fast as it likes, but wide swings count as flashes do.

use super::Pose;
use crate::flash_log::FlashLog;
use glam::DVec2;

/// The share of the screen beyond which a swing is wide. One edge that trembles within this, to
/// either side, sweeps a sixteenth of WCAG's window.
const WIDE: f64 = 0.01;
/// While large flashes are at the limit, their edges take most of the area that may flash.
const WIDE_AMONG_FLASHES: f64 = 0.003;
/// Swings are measured from the pose's average over about this long, so a slow sway is no swing.
const CENTRE_SECONDS: f64 = 0.25;

/// How far a pose moves the middle of a picture and turns it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sweep {
    /// In shares of the screen.
    pub shift: DVec2,
    pub roll: f64,
    /// The screen's width over its height.
    pub aspect: f64,
}

#[derive(Debug, Default)]
pub struct SwingLimit {
    centre: Pose,
    at_seconds: f64,
    refused_at: Option<f64>,
    /// Left, right, up and down, at each corner of the screen.
    directions: [Direction; 16],
}

#[derive(Debug, Default)]
struct Direction {
    log: FlashLog,
    is_swinging: bool,
}

impl SwingLimit {
    /// What to take off `pose` in this frame, where the limit has room for `flashes_left` a second.
    pub fn excess(
        &mut self,
        now: f64,
        flashes_left: f64,
        pose: Pose,
        sweep: impl FnOnce(Pose) -> Sweep,
    ) -> Pose {
        // One flash is left unused, because the end of a swing can fall in the next second.
        let per_second = flashes_left - 1.0;
        let wide = if flashes_left > 0.0 { WIDE } else { WIDE_AMONG_FLASHES };
        let swing = pose + self.centre * -1.0;
        let reaches = sweep(swing).reaches(swing.zoom);
        let mut is_refused = false;
        for (direction, reach) in self.directions.iter_mut().zip(reaches) {
            let is_wide = reach > wide;
            direction.is_swinging = is_wide
                && (direction.is_swinging
                    || (per_second > 0.0 && direction.log.admit(now, per_second)));
            is_refused |= is_wide && !direction.is_swinging;
        }
        let narrow_share = wide / reaches.into_iter().fold(wide, f64::max);
        if is_refused {
            self.refused_at = Some(now);
            // The picture moves as one, so this cuts the other directions' swings short too.
            for direction in &mut self.directions {
                direction.is_swinging = false;
            }
        }
        // Neither a hitch nor the few wide swings of a fast shake may drag the centre to one side.
        let is_fast = self.refused_at.is_some_and(|then| now - then < 1.0);
        let seconds = (now - self.at_seconds).min(1.0 / 30.0);
        let pull = if is_fast { narrow_share } else { 1.0 } * seconds / CENTRE_SECONDS;
        (self.centre, self.at_seconds) = (self.centre + swing * pull, now);
        if is_refused { swing * (1.0 - narrow_share) } else { Pose::default() }
    }

    /// Whether the limit has nothing left to remember.
    pub fn is_stale(&self, now: f64) -> bool {
        now - self.at_seconds > 1.0
    }
}

impl Sweep {
    fn reaches(self, zoom: f64) -> [f64; 16] {
        let turn = DVec2::new(1.0 / self.aspect, self.aspect) * self.roll;
        std::array::from_fn(|direction| {
            let sign = |bit: usize| [1.0, -1.0][direction >> bit & 1];
            let corner = DVec2::new(sign(0), sign(1)) / 2.0;
            (self.shift + corner * zoom + corner.perp() * turn)[direction >> 2 & 1] * sign(3)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::f64::consts::TAU;

    /// Five seconds of a sine wave, as it is asked for and as it is shown.
    fn swung(amplitude: f64, hertz: f64) -> Vec<(f64, f64)> {
        let mut limit = SwingLimit::default();
        let sweep = |pose: Pose| Sweep { shift: pose.offset, roll: 0.0, aspect: 1.0 };
        let frame = |frame: u32| {
            let now = f64::from(frame) / 60.0;
            let x = amplitude * (TAU * hertz * now).sin();
            let pose = Pose { offset: DVec2::X * x, ..Pose::default() };
            (x, x - limit.excess(now, 3.0, pose, sweep).offset.x)
        };
        (0..300).map(frame).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_fast_shake_swings_wide_twice_a_second(amplitude in 0.04..0.1, hertz in 6.0..15.0) {
            let shown = swung(amplitude, hertz);
            let line = 2.5 * WIDE;
            let onsets: Vec<_> = shown.windows(2).map(|pair| pair[0].1 <= line && pair[1].1 > line).collect();
            let count = |frames: &[bool]| frames.iter().filter(|&&is_onset| is_onset).count();
            prop_assert!(onsets.windows(57).all(|second| count(second) <= 2));
            prop_assert!(count(&onsets) >= 5);
        }

        #[test]
        fn a_tremble_and_a_slow_sway_are_left_alone(fast in 6.0..25.0, slow in 0.1..1.8) {
            for (amplitude, hertz) in [(0.8 * WIDE, fast), (0.2, slow)] {
                prop_assert!(swung(amplitude, hertz).iter().all(|(asked, shown)| asked == shown));
            }
        }
    }
}
