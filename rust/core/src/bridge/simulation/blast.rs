//! What a blast does to the bridges in its reach.

use super::loading::Push;
use super::{Event, Simulation};
use crate::bridge::Bounds;
use glam::DVec3;

/// A blast of strength 1 weighs `HEAVIEST` on a plank that is within `INNER_SHARE` of its radius.
const HEAVIEST: f64 = 5.0;
const INNER_SHARE: f64 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    pub world: u64,
    pub centre: DVec3,
    pub radius: f64,
    pub strength: f64,
    /// Whether planks that have a limit may snap.
    pub breaks: bool,
}

impl Blast {
    fn weight_at(&self, point: DVec3) -> f64 {
        let share = point.distance(self.centre) / self.radius;
        HEAVIEST * self.strength * (INNER_SHARE / share).min(1.0) * (1.0 - share).max(0.0)
    }
}

impl Simulation {
    /// Shoves the nearest plank of each span, and overloads every plank that it weighs too much on.
    pub fn blast(&mut self, blast: Blast) {
        for span in self.regions.touching(Bounds::around(blast.centre, blast.radius)) {
            let state = &self.spans[&span];
            let centre = state.from_world.transform_point3(blast.centre);
            let Some(part) = state.span.nearest(centre) else { continue };
            let planks = state.span.planks();
            let weight_on = |index: usize| {
                blast.weight_at(state.to_world.transform_point3(planks[index].rest.translation))
            };
            if state.world != Some(blast.world) || weight_on(part.index) == 0.0 {
                continue;
            }
            // A blast under a deck lifts it. A body that lies on a sunken deck is a little below it.
            let depth = planks[part.index].rest.inverse().transform_point3(centre).z;
            let sink = state.motion(&self.network, part.index).sink;
            let way = if state.span.is_deck() && depth > sink + 2.0 * planks[part.index].size.z {
                -1.0
            } else {
                1.0
            };
            self.pushes.push(Push::jolt(state.load(part, way * weight_on(part.index))));
            if blast.breaks
                && let Some(most) = state.max_weight
            {
                let whole = (0..planks.len()).filter(|index| !state.span.broken.contains(index));
                let snapped = whole
                    .map(|index| (index, weight_on(index)))
                    .filter(|&(_, weight)| weight > most);
                self.events.extend(snapped.map(|(index, weight)| Event::Overloaded {
                    span,
                    index,
                    weight,
                }));
            }
        }
    }
}
