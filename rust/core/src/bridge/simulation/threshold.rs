//! The unseen ramp that joins a deck to a bank which its end lies inside or below.
//!
//! A sagging deck leaves the edge of such a bank as a step, and a stock controller takes any step for a wall.

use super::{Simulation, SpanId};
use crate::bridge::Slab;
use crate::bridge::slab::Beyond;
use glam::{DVec2, DVec3};

// In pixels.
const HIGHEST_STEP: f64 = 16.0;
const DEEPEST_INSIDE: f64 = 48.0;
const STRIDE: f64 = 4.0;
/// A bank that is this near to the deck's end is flush with it.
const FLUSH: f64 = 0.4;
/// How far the ramp goes along and down. It is steeper than any deck, and so ends under the planks.
const RAMP: DVec2 = DVec2::new(40.0, 28.0);

impl Simulation {
    /// The ramp at one `end`, 0 or 1, if it needs one. `ground` casts a ray at the scenery, from one
    /// point of the world to another. The first ray looks for the bank.
    pub fn threshold(
        &self,
        span: SpanId,
        end: usize,
        ground: &mut dyn FnMut(DVec3, DVec3) -> Option<DVec3>,
    ) -> Option<Slab> {
        let state = self
            .spans
            .get(&span)
            .filter(|state| state.world.is_some() && state.from_world.is_finite())?;
        let (deck, planks, pixel) =
            (state.span.layout.deck?, state.span.planks(), state.span.layout.units.of(1.0));
        let last = Slab::of(&state.span, planks.len().checked_sub(1)? * end, None)?;
        let [edge, inner] =
            [last.top[end], last.top[1 - end]].map(|edge| edge[0].midpoint(edge[1]));
        let up = deck.upright() * -deck.upright().dot(state.span.down()).signum();
        let inwards = (inner - edge).reject_from_normalized(up).try_normalize()?;
        let slope = (inner - edge).dot(up) / (inner - edge).dot(inwards);
        let offset = |along: f64, height: f64| (inwards * along + up * height) * pixel;
        let [above, below] = [HIGHEST_STEP, -HIGHEST_STEP]
            .map(|height| state.to_world.transform_point3(edge + offset(-2.0 * STRIDE, height)));
        ground(above, below)?;
        let mut height_at = |along: f64| {
            let [from, to] = [HIGHEST_STEP, slope * along.max(0.0) - FLUSH]
                .map(|height| state.to_world.transform_point3(edge + offset(along, height)));
            Some((state.from_world.transform_point3(ground(from, to)?) - edge).dot(up) / pixel)
        };
        let (mut on, mut stride) = (-STRIDE / 2.0, STRIDE);
        let mut height = height_at(on)?;
        while stride > FLUSH / 4.0 {
            match height_at(on + stride) {
                Some(_) if on > DEEPEST_INSIDE => return None,
                Some(found) => (on, height) = (on + stride, found),
                None => stride /= 2.0,
            }
        }
        let is_under =
            |index: &usize| planks[*index].rest.translation.distance(edge) < (on + RAMP.x) * pixel;
        let has_hole = state
            .span
            .broken
            .iter()
            .chain(&state.span.withheld)
            .any(|index| *index < planks.len() && is_under(index));
        if has_hole || on.max(height) < FLUSH {
            return None;
        }
        let top = [offset(on + 2.0 * stride, height), offset(on + RAMP.x, height - RAMP.y)]
            .map(|shift| last.top[end].map(|corner| corner + shift));
        Some(Slab {
            top,
            beyond: [Beyond::Bank, Beyond::Plank],
            bevels: Default::default(),
            ..last
        })
    }
}
