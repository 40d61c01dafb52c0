//! What feet, landings and pushes put on the planks.

use super::spans::SpanState;
use super::{Clock, Event, Foot, Simulation, SpanId};
use crate::bridge::network::{Load, Network};
use crate::bridge::span::{Footing, Part};
use crate::bridge::{Motion, Surface};
use glam::DVec3;
use std::collections::BTreeMap;
use std::mem::{replace, take};

/// How long a push or a landing presses on a plank.
const PUSH_SECONDS: f64 = 0.1;
/// Slower than this, in pixels a second, is a step and not a landing.
const LANDING_SPEED: f64 = 80.0;
/// A landing at this speed doubles the rider's weight for a moment.
const DOUBLING_SPEED: f64 = 500.0;
const HARDEST_LANDING: f64 = 2.0;
/// A foot moves to the next plank only once that takes this much of it, so that standing on a seam
/// does not step on both by turns.
const NEW_PLANK_SHARE: f64 = 0.55;

#[derive(Debug)]
pub(super) struct Push {
    pub load: Load,
    seconds_left: f64,
    /// A jolt does not count towards a plank's limit, or no bridge with a limit could be jumped on.
    is_jolt: bool,
}

impl Simulation {
    /// Shoves the plank nearest to a point of the world, as `weight` would for a moment.
    pub fn push(&mut self, span: SpanId, point: DVec3, weight: f64) {
        if let Some(state) = self.spans.get(&span)
            && let Some(part) = state.span.nearest(state.from_world.transform_point3(point))
        {
            self.pushes.push(Push { is_jolt: false, ..Push::jolt(state.load(part, weight)) });
        }
    }

    /// Compares where a foot is with where its bridge last heard that it was. `by_wheel` is where one of its
    /// wheels rides.
    pub(super) fn announce(&mut self, foot: &mut Foot, by_wheel: Option<(SpanId, Footing)>) {
        foot.is_aboard_by_wheel = by_wheel.is_some();
        let came_down = replace(&mut foot.was_lifted, !foot.is_grounded);
        let riding =
            foot.riding().or(by_wheel).filter(|(span, _)| self.spans[span].span.layout.is_bridge);
        let (left, id) = (replace(&mut foot.aboard, riding.map(|(span, _)| span)), foot.id);
        if left == foot.aboard {
            return;
        }
        if let Some(span) = left {
            self.events.push(Event::Exited { span, foot: id });
        }
        let Some((span, footing)) = riding else { return };
        self.events.push(Event::Entered { span, foot: id });
        let (state, speed) = (&self.spans[&span], self.spans[&span].fall_speed(foot));
        if came_down || speed > state.span.layout.units.of(LANDING_SPEED) {
            self.events.push(Event::Landed { span, foot: id, speed });
            self.land(foot, span, footing, foot.weight);
        }
    }

    pub(super) fn land(&mut self, foot: &Foot, span: SpanId, footing: Footing, weight: f64) {
        let state = &self.spans[&span];
        let hardness = state.fall_speed(foot) / state.span.layout.units.of(DOUBLING_SPEED);
        let weight =
            weight * if state.span.is_deck() { hardness.min(HARDEST_LANDING) } else { 1.0 };
        self.pushes.extend(footing.parts().map(|part| Push::jolt(state.load(part, weight))));
    }

    /// Tells of the planks that bear more than their limit. A foot counts in full on its main plank.
    pub(super) fn weigh(&mut self, feet: &[&mut Foot], clock: Clock) {
        let has_limit = |span: &SpanId| {
            self.spans
                .get(span)
                .is_some_and(|state| state.max_weight.is_some() && clock.drives(state.clock()))
        };
        let mut weights = BTreeMap::<(SpanId, usize), f64>::new();
        let standing = feet.iter().filter_map(|foot| {
            foot.standing().map(|(span, footing)| (span, footing.main.index, foot.load()))
        });
        let pushed = self.pushes.iter().filter(|push| !push.is_jolt).filter_map(|push| {
            self.places[push.load.plank].map(|place| (place.span, place.index, push.load.weight))
        });
        let unweighed = take(&mut self.unweighed);
        let loaded = unweighed.iter().flat_map(|&span| {
            self.spans[&span].standing_loads.keys().map(move |&index| (span, index, 0.0))
        });
        let all = standing.chain(pushed).filter(|(span, ..)| has_limit(span)).chain(loaded);
        for (span, index, weight) in all {
            *weights.entry((span, index)).or_default() += weight;
        }
        for ((span, index), passing) in weights {
            let state = &self.spans[&span];
            let weight = passing + state.standing_loads.get(&index).map_or(0.0, |load| load.weight);
            if state.max_weight.is_some_and(|most| weight > most)
                && !state.span.broken.contains(&index)
            {
                self.events.push(Event::Overloaded { span, index, weight });
            }
        }
    }
}

impl Foot {
    /// Adds its load at a point from 0 to 1 through a step on `clock`.
    pub(super) fn press(
        &mut self,
        state: &SpanState,
        network: &Network,
        (clock, through): (Clock, f64),
        loads: &mut Vec<Load>,
        events: &mut Vec<Event>,
    ) {
        let Some(track) = &self.track else { return };
        let (span, is_felt, is_moving) =
            (track.span, track.is_felt && !self.is_aboard_by_wheel, clock.drives(track.clock));
        let footing = if is_moving { track.footing_during(state, through) } else { track.footing };
        if is_moving && state.solid.is_none() {
            // The planks have had their answer to the last sub-step's load by now.
            let before = replace(&mut self.loaded, footing);
            self.surfaces.push(
                before.map(|footing| state.surface(footing, |index| state.motion(network, index))),
            );
        }
        let Some(footing) = footing else {
            self.plank = None;
            return;
        };
        let id = |part: Part| state.span.planks()[part.index].id;
        let boost = network
            .rope(id(footing.main))
            .map_or(1.0, |rope| rope.sharing_boost(footing.main.share));
        loads.extend(footing.parts().map(|part| state.load(part, self.load() * boost)));
        let is_still_on_old =
            footing.main.share < NEW_PLANK_SHARE && footing.shared.map(id) == self.plank;
        if is_felt && !is_still_on_old && self.plank.replace(id(footing.main)) != self.plank {
            events.push(Event::SteppedOn { span, index: footing.main.index, foot: self.id });
        }
    }
}

impl SpanState {
    pub(super) fn surface(&self, footing: Footing, motion_of: impl Fn(usize) -> Motion) -> Surface {
        let add = |sum: Motion, part: Part| {
            let motion = motion_of(part.index);
            sum.plus(Motion { sink: part.sink(&motion), moving: false, ..motion }, part.share)
        };
        Surface { motion: footing.parts().fold(Motion::REST, add), is_deck: self.span.is_deck() }
    }

    pub(super) fn load(&self, part: Part, weight: f64) -> Load {
        let plank = &self.span.planks()[part.index];
        let off_center = if plank.size.x > 0.0 { 2.0 * part.offset.x / plank.size.x } else { 0.0 };
        Load { plank: plank.id, weight: weight * part.share, off_center }
    }

    fn fall_speed(&self, foot: &Foot) -> f64 {
        self.body_on_deck(foot).map_or(0.0, |body| body.fall_speed(self.down))
    }
}

impl Push {
    pub fn jolt(load: Load) -> Self {
        Self { load, seconds_left: PUSH_SECONDS, is_jolt: true }
    }

    /// Its load in the sub-step that ends at `through`. It may end partway through one.
    pub fn during(&self, seconds: f64, through: f64, sub_steps: u32) -> Load {
        let sub_step = seconds / f64::from(sub_steps);
        let share = if seconds > 0.0 {
            (self.seconds_left - through * seconds) / sub_step + 1.0
        } else {
            1.0
        };
        Load { weight: self.load.weight * share.clamp(0.0, 1.0), ..self.load }
    }

    /// Lets time pass, and says whether any of the push is left.
    pub fn spend(&mut self, seconds: f64) -> bool {
        self.seconds_left -= seconds;
        self.seconds_left > 1e-9
    }
}
