//! How a rider's art follows the surface under it.

use super::sub_steps;
use crate::spring::blend;

/// Within this much (pixels or degrees) of its target, a rider is on it.
const SNAP: f64 = 1e-3;
/// How quickly art closes a gap to a side-view deck, or to its body after leaving one.
const DECK_RESPONSE: f64 = 0.3;

/// Rates for a frame at 60 fps.
#[derive(Clone, Copy, Debug)]
pub struct LeanRule {
    pub response: f64,
    pub release: f64,
    pub max_turn_degrees: f64,
}

impl Default for LeanRule {
    fn default() -> Self {
        Self { response: 0.1, release: 0.1, max_turn_degrees: 5.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    pub sink: f64,
    pub tilt_degrees: f64,
    /// A side-view deck. Art that eased after one would float above it and cut through it.
    pub is_deck: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Lean {
    pub sink: f64,
    pub tilt_degrees: f64,
    target: Surface,
    standing: bool,
}

impl Lean {
    pub fn is_at_rest(&self) -> bool {
        [self.sink, self.tilt_degrees, self.target.sink, self.target.tilt_degrees] == [0.0; 4]
    }

    pub fn advance(&mut self, seconds: f64, underfoot: Option<Surface>, rule: &LeanRule) {
        if seconds == 0.0 {
            return;
        }
        let count = sub_steps(seconds);
        let step = seconds / f64::from(count);
        let (response, most_turn) =
            (blend(rule.response, step), rule.max_turn_degrees * 60.0 * step);
        let from = underfoot.filter(|_| !self.standing).unwrap_or(self.target);
        let gap = self.sink - from.sink;
        let kept = if underfoot.is_none() { 1.0 - blend(rule.release, step) } else { 1.0 };
        self.target = underfoot.unwrap_or(self.target);
        for _ in 0..count {
            self.target.sink *= kept;
            self.target.tilt_degrees *= kept;
            let (sink, tilt) = (self.target.sink, self.target.tilt_degrees);
            self.sink += (sink - self.sink) * response;
            let short_way = (tilt - self.tilt_degrees + 180.0).rem_euclid(360.0) - 180.0;
            self.tilt_degrees += (short_way * response).clamp(-most_turn, most_turn);
        }
        self.standing = underfoot.is_some();
        if self.target.is_deck {
            let (surface, gap) =
                underfoot.map_or((0.0, gap + from.sink), |surface| (surface.sink, gap));
            self.target.sink = surface;
            self.sink = surface + gap * (1.0 - blend(DECK_RESPONSE, seconds));
        }
        self.snap();
    }

    fn snap(&mut self) {
        for (value, target) in [
            (&mut self.sink, &mut self.target.sink),
            (&mut self.tilt_degrees, &mut self.target.tilt_degrees),
        ] {
            if !self.standing && target.abs() < SNAP {
                *target = 0.0;
            }
            if (*value - *target).abs() < SNAP {
                *value = *target;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn eases_a_tenth_a_frame_and_turns_at_most_five_degrees() {
        let mut lean = Lean::default();
        lean.advance(
            1.0 / 60.0,
            Some(Surface { sink: 10.0, tilt_degrees: 80.0, is_deck: false }),
            &LeanRule::default(),
        );
        assert!((lean.sink - 1.0).abs() < 1e-9 && (lean.tilt_degrees - 5.0).abs() < 1e-9);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn ends_exactly_on_the_surface_and_then_at_rest(sink in -20.0..20.0, tilt_degrees in -25.0..25.0, is_deck: bool, fps in 20.0..240.0) {
            let mut lean = Lean::default();
            let mut run = |underfoot| {
                (0..(3.0 * fps) as usize).for_each(|_| lean.advance(1.0 / fps, underfoot, &LeanRule::default()));
                lean
            };
            let standing = run(Some(Surface { sink, tilt_degrees, is_deck }));
            prop_assert_eq!((standing.sink, standing.tilt_degrees), (sink, tilt_degrees));
            prop_assert!(run(None).is_at_rest());
        }
    }
}
