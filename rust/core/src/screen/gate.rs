//! The one limit on flashing, which every effect that changes a picture's brightness has to pass.
//!
//! WCAG 2.3.1 allows more than three flashes in a second only on up to a quarter of any window that
//! is a third of the screen wide and high. The gate cannot see the picture, so it takes every change
//! to be bright enough, or red enough, to count.

use super::cells::{Block, Cells};
use crate::flash_log::{Allowance, FlashLog};
use crate::view::Rect;

/// The share of a window that may flash too often. WCAG's quarter is not used up, because figures
/// move while they are lit, and sparks and numbers add their own.
const MOST_TOO_OFTEN: f64 = 0.1;
/// A flash of more than this share of a window is large. Large ones share one limit, wherever they are.
const LARGE: f64 = 0.25;
/// Sums of frame lengths must not miss a deadline by rounding.
const ROUNDING: f64 = 1e-6;

#[derive(Default)]
pub struct FlashGate {
    layers: Vec<Layer>,
    large: FlashLog,
    full_at: Option<f64>,
}

/// Flashes of one tone that begin together are one flash to the eye.
#[derive(Clone, Copy, PartialEq)]
pub struct Tone(u8);

/// A flash that asks to begin.
#[derive(Clone, Copy)]
pub struct Onset {
    pub tone: Tone,
    /// The flash begins to fade after this long, and has gone after `seconds`.
    pub full_seconds: f64,
    pub seconds: f64,
    /// How many of a second's flashes this one has to leave unused.
    pub spare: usize,
}

/// The flashes of one tone that began in one frame.
struct Layer {
    tone: Tone,
    begin: f64,
    end: f64,
    lit: Cells,
    /// The cells in which these flashes went over the limit.
    too_often: Option<Box<Cells>>,
}

impl Tone {
    /// For a change that is no one colour.
    pub const MIXED: Self = Self(u8::MAX);
    /// For a figure that moves, whose edges flicker. It is one with any flash that begins in its frame.
    pub const MOTION: Self = Self(u8::MAX - 1);

    pub fn of([red, green, blue]: [f32; 3]) -> Self {
        let step = |channel: f32| ((channel * 4.0) as u8).min(3);
        Self(step(red) << 4 | step(green) << 2 | step(blue))
    }
}

impl Onset {
    /// A flash that stays as it is until it ends.
    pub fn steady(tone: Tone, seconds: f64) -> Self {
        Self { tone, full_seconds: seconds, seconds, spare: 0 }
    }

    pub fn fading(tone: Tone, seconds: f64) -> Self {
        Self { tone, full_seconds: 0.0, seconds, spare: 0 }
    }
}

impl FlashGate {
    /// Records a flash of these areas, in shares of the screen, unless it would pass `per_second` (0: no limit).
    pub fn admit(&mut self, now: f64, per_second: f64, onset: Onset, areas: &[Rect]) -> bool {
        let blocks = || areas.iter().filter_map(|area| Block::of(*area));
        if per_second == 0.0 || blocks().next().is_none() {
            return true;
        }
        let allowance = Allowance::new(per_second);
        let since = now - allowance.seconds + ROUNDING;
        self.layers.retain(|layer| layer.end > since);
        let too_often = self.too_often(now, onset, &allowance, blocks());
        if let Some(cells) = &too_often {
            let mut all = Cells::clone(cells);
            for more in self.layers.iter().flat_map(|layer| &layer.too_often) {
                all.add(more);
            }
            if all.exceed(MOST_TOO_OFTEN) {
                self.full_at = Some(now);
                return false;
            }
        }
        if onset.tone != Tone::MOTION
            && blocks().any(|block| block.share_of_window() > LARGE)
            && !self.large.admit(now, per_second)
        {
            return false;
        }
        let layer = self.layer(now, onset.tone);
        if layer.tone == Tone::MOTION {
            layer.tone = onset.tone;
        }
        layer.end = layer.end.max(now + onset.seconds);
        for block in blocks() {
            for row in &mut layer.lit.0[block.rows] {
                *row |= block.columns;
            }
        }
        if let Some(cells) = too_often {
            layer.too_often.get_or_insert_with(|| Box::new(Cells::NONE)).add(&cells);
        }
        true
    }

    /// How many more large flashes the second before `now` had room for.
    pub fn large_left(&self, now: f64, per_second: f64) -> f64 {
        if self.is_full(now) { 0.0 } else { per_second - self.large.recent(now) as f64 }
    }

    /// Whether a flash was left out in the second before `now`, because so much of the screen was flashing.
    pub fn is_full(&self, now: f64) -> bool {
        self.full_at.is_some_and(|then| now - then < 1.0)
    }

    /// Notes that the flash of this tone that began at `begin` has been kept lit until `end`.
    pub fn prolong(&mut self, begin: f64, tone: Tone, end: f64) {
        if let Some(layer) = self.layers.iter_mut().find(|layer| layer.is(begin, tone)) {
            layer.end = layer.end.max(end);
        }
    }

    /// The cells of `blocks` that have had all of their flashes, if there are any.
    fn too_often(
        &self,
        now: f64,
        onset: Onset,
        allowance: &Allowance,
        blocks: impl Iterator<Item = Block>,
    ) -> Option<Box<Cells>> {
        // A flash is two changes, and neither its start nor its end may share a second with too many.
        let since = now - allowance.seconds + ROUNDING;
        let counts = |layer: &&Layer| {
            (layer.begin > since || layer.end > since + onset.full_seconds)
                && !layer.is(now, onset.tone)
        };
        let most = (allowance.count as usize).saturating_sub(onset.spare).max(1);
        if self.layers.len() < most {
            return None;
        }
        // Entry n has the cells of one row that have flashed at least n times.
        let (mut at_least, mut found) = (vec![0; most + 1], None);
        for block in blocks {
            for row in block.rows {
                at_least.fill(0);
                at_least[0] = block.columns;
                for layer in self.layers.iter().filter(counts) {
                    for times in (1..=most).rev() {
                        at_least[times] |= at_least[times - 1] & layer.lit.0[row];
                    }
                }
                if at_least[most] != 0 {
                    found.get_or_insert_with(|| Box::new(Cells::NONE)).0[row] |= at_least[most];
                }
            }
        }
        found
    }

    fn layer(&mut self, now: f64, tone: Tone) -> &mut Layer {
        let at = self.layers.iter().rposition(|layer| layer.is(now, tone)).unwrap_or_else(|| {
            let lit = Cells::NONE;
            self.layers.push(Layer { tone, begin: now, end: now, lit, too_often: None });
            self.layers.len() - 1
        });
        &mut self.layers[at]
    }
}

impl Layer {
    fn is(&self, begin: f64, tone: Tone) -> bool {
        self.begin == begin && (self.tone == tone || [self.tone, tone].contains(&Tone::MOTION))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::DVec2;
    use proptest::{collection::vec, prelude::*};

    const WHITE: Onset = Onset { tone: Tone(63), full_seconds: 0.05, seconds: 0.05, spare: 0 };

    fn square(x: f64, y: f64, side: f64) -> Rect {
        Rect::around(DVec2::new(x, y), DVec2::splat(side))
    }

    #[test]
    fn large_flashes_share_one_limit_wherever_they_are() {
        let mut gate = FlashGate::default();
        let quarter = |at: u32| square(0.25 + f64::from(at % 2) / 2.0, 0.25, 0.5);
        let shown =
            (0..18).filter(|&at| gate.admit(f64::from(at) / 6.0, 3.0, WHITE, &[quarter(at)]));
        assert!((8..=9).contains(&shown.count()));
    }

    #[test]
    fn every_figure_of_a_crowd_that_fills_the_screen_flashes() {
        let mut gate = FlashGate::default();
        for at in 0..1200 {
            let (x, y) = (f64::from(at % 20) / 20.0, f64::from(at / 20 % 20) / 20.0);
            assert!(gate.admit(f64::from(at / 10) / 60.0, 3.0, WHITE, &[square(x, y, 0.05)]));
        }
    }

    #[test]
    fn one_small_figure_flashes_on_a_screen_that_has_had_its_three() {
        let (mut gate, screen) = (FlashGate::default(), [square(0.5, 0.5, 1.0)]);
        let shown = [0.0, 0.34, 0.68, 0.9].map(|now| gate.admit(now, 3.0, WHITE, &screen));
        assert_eq!(shown, [true, true, true, false]);
        assert!(gate.admit(0.9, 3.0, WHITE, &[square(0.5, 0.5, 0.05)]));
    }

    #[test]
    fn in_one_frame_each_tone_is_a_flash_of_its_own() {
        let (mut gate, screen) = (FlashGate::default(), [square(0.5, 0.5, 1.0)]);
        let shown = [0, 0, 1, 2, 3, 0]
            .map(|tone| gate.admit(0.0, 3.0, Onset { tone: Tone(tone), ..WHITE }, &screen));
        assert_eq!(shown, [true, true, true, true, false, true]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_window_has_a_quarter_that_changes_seven_times_in_a_second(
            flashes in vec((0..4u32, 0.3..0.7, 0.3..0.7, 0.03..0.3, 1..20u32), 120),
        ) {
            let (mut gate, mut frame, mut shown) = (FlashGate::default(), 0, Vec::new());
            for (gap, x, y, side, frames) in flashes {
                frame += gap + 1;
                let (onset, area) = (Onset::steady(Tone(0), f64::from(frames) / 60.0), square(x, y, side));
                if gate.admit(f64::from(frame) / 60.0, 3.0, onset, &[area]) {
                    shown.push((area, [frame, frame + frames]));
                }
            }
            prop_assert!(shown.len() > 10);
            let spots = (0..400).map(|at| (DVec2::new(f64::from(at % 20), f64::from(at / 20)) + 20.5) / 60.0);
            let changes: Vec<Vec<_>> = spots
                .map(|spot| shown.iter().filter(|(area, _)| spot.clamp(area.min, area.max) == spot).flat_map(|(_, ends)| *ends).collect())
                .collect();
            for first in (0..frame).step_by(5) {
                let strobes = |times: &&Vec<u32>| times.iter().filter(|at| (first..first + 60).contains(at)).count() > 6;
                prop_assert!(changes.iter().filter(strobes).count() <= 100);
            }
        }
    }
}
