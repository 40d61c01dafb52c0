//! How a rider's art follows the surface under it.

use super::{Motion, sub_steps};
use crate::spring::blend;

/// Within this much (pixels or degrees) of its target, a rider is on it.
const SNAP: f64 = 1e-3;
/// How quickly art closes a gap to a deck, or to its body after leaving one.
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
    /// The surface's motion at the foot.
    pub motion: Motion,
    /// Art that eased after a deck would float above it and cut through it.
    pub is_deck: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Lean {
    pub motion: Motion,
    target: Surface,
    standing: bool,
}

impl Lean {
    pub fn is_at_rest(&self) -> bool {
        !self.motion.is_displaced() && !self.target.motion.is_displaced()
    }

    /// Passes over these surfaces, each for an equal share of the time.
    pub fn advance(&mut self, seconds: f64, surfaces: &[Option<Surface>], rule: &LeanRule) {
        if seconds == 0.0 {
            return;
        }
        let seconds = seconds / surfaces.len() as f64;
        let count = sub_steps(seconds);
        let step = seconds / f64::from(count);
        let (response, most_turn) =
            (blend(rule.response, step), rule.max_turn_degrees * 60.0 * step);
        let turn = |angle: &mut f64, target: f64| {
            *angle += ((target - *angle) * response).clamp(-most_turn, most_turn);
        };
        for &underfoot in surfaces {
            let from = match underfoot {
                Some(surface) if !self.standing => surface.motion,
                _ => self.target.motion,
            };
            let gap = if underfoot.is_some() { self.motion.plus(from, -1.0) } else { self.motion };
            let kept = if underfoot.is_none() { 1.0 - blend(rule.release, step) } else { 1.0 };
            self.target = underfoot.unwrap_or(self.target);
            let (art, target) = (&mut self.motion, &mut self.target.motion);
            for _ in 0..count {
                *target = Motion::REST.plus(*target, kept);
                art.sink += (target.sink - art.sink) * response;
                art.swing += (target.swing - art.swing) * response;
                turn(&mut art.tilt_degrees, target.tilt_degrees);
                turn(&mut art.slope_degrees, target.slope_degrees);
            }
            self.standing = underfoot.is_some();
            if self.target.is_deck {
                let surface = underfoot.unwrap_or_default().motion;
                let drawn = surface.plus(gap, 1.0 - blend(DECK_RESPONSE, seconds));
                (target.sink, target.swing) = (surface.sink, surface.swing);
                (art.sink, art.swing) = (drawn.sink, drawn.swing);
            }
            self.snap();
        }
    }

    fn snap(&mut self) {
        let (art, target) = (&mut self.motion, &mut self.target.motion);
        for (value, target) in [
            (&mut art.sink, &mut target.sink),
            (&mut art.swing, &mut target.swing),
            (&mut art.tilt_degrees, &mut target.tilt_degrees),
            (&mut art.slope_degrees, &mut target.slope_degrees),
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
            &[Some(Surface {
                motion: Motion { sink: 10.0, tilt_degrees: 80.0, ..Motion::REST },
                is_deck: false,
            })],
            &LeanRule::default(),
        );
        assert!(
            (lean.motion.sink - 1.0).abs() < 1e-9 && (lean.motion.tilt_degrees - 5.0).abs() < 1e-9
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn ends_exactly_on_the_surface_and_then_at_rest(sink in -20.0..20.0, tilt_degrees in -25.0..25.0, is_deck: bool, fps in 20.0..240.0) {
            let mut lean = Lean::default();
            let mut run = |underfoot| {
                (0..(3.0 * fps) as usize).for_each(|_| lean.advance(1.0 / fps, &[underfoot], &LeanRule::default()));
                lean
            };
            let standing = run(Some(Surface { motion: Motion { sink, tilt_degrees, ..Motion::REST }, is_deck }));
            prop_assert_eq!((standing.motion.sink, standing.motion.tilt_degrees), (sink, tilt_degrees));
            prop_assert!(run(None).is_at_rest());
        }
    }
}
