//! Moving the planks on by a step.

use super::spans::SpanState;
use super::{Clock, Foot, Move, Place, Simulation, SpanId, Step, Underfoot};
use crate::bridge::network::{Load, Network};
use crate::bridge::{Motion, PlankId, sub_steps};
use std::collections::BTreeMap;
use std::mem::take;

impl Simulation {
    /// Steps the planks together, under these feet.
    pub fn step(&mut self, feet: &mut [&mut Foot], step: &Step) {
        self.find(feet, step);
        let Self { network, places, spans, pushes, events, moves, .. } = self;
        let seconds_for = |plank: PlankId| match places[plank] {
            Some(place) if step.clock.drives(place.clock) => (step.seconds_for)(plank),
            _ => 0.0,
        };
        let mut tracked: Vec<_> = feet
            .iter_mut()
            .filter_map(|foot| Some((&spans[&foot.track.as_ref()?.span], foot)))
            .collect();
        let count = sub_steps(step.seconds);
        let loads_at = |through: f64, network: &Network, loads: &mut Vec<Load>| {
            for (state, foot) in &mut tracked {
                foot.press(state, network, (step.clock, through), loads, events);
            }
            loads.extend(
                pushes.iter().map(|push| push.during(seconds_for(push.load.plank), through, count)),
            );
        };
        let first_new = moves.len();
        let moved = |plank: PlankId, motion: Motion| {
            if let Some(Place { span, index, .. }) = places[plank] {
                moves.push(Move { span, index, motion });
            }
        };
        network.advance(count, seconds_for, loads_at, moved);
        pushes.retain_mut(|push| push.spend(seconds_for(push.load.plank)));
        self.conclude(first_new, step);
    }

    /// Steps one plank alone, against its neighbours as they are now.
    pub fn step_plank(
        &mut self,
        feet: &mut [&mut Foot],
        plank: PlankId,
        seconds: f64,
        tick_fraction: f64,
    ) {
        let seconds_for = |other: PlankId| if other == plank { seconds } else { 0.0 };
        let step =
            Step { clock: Clock::ByHand, seconds: 0.0, seconds_for: &seconds_for, tick_fraction };
        self.find(feet, &step);
        let mut loads = Vec::new();
        for foot in feet {
            if let Some(state) = foot.track.map(|track| &self.spans[&track.span]) {
                foot.press(state, &self.network, (step.clock, 1.0), &mut loads, &mut self.events);
            }
        }
        loads.extend(self.pushes.iter().map(|push| push.load));
        self.network.set_passing_loads(&loads);
        let (first_new, motion) = (self.moves.len(), self.network.advance_alone(plank, seconds));
        if let Some(Place { span, index, .. }) = self.places[plank] {
            self.moves.push(Move { span, index, motion });
        }
        self.pushes.retain_mut(|push| push.spend(seconds_for(push.load.plank)));
        self.conclude(first_new, &step);
    }

    /// Works out what is drawn: the decks that move on ticks, each the share of the way through its
    /// latest step that `fraction_for` gives, and what is under each foot. `feet` are those of that step.
    pub fn show(&mut self, feet: &mut [&mut Foot], fraction_for: &dyn Fn(SpanId) -> f64) {
        self.unsettled.retain(|&span| {
            let Some(solid) = self.spans.get_mut(&span).and_then(|state| state.solid.as_mut())
            else {
                return false;
            };
            let (fraction, unshown) = (fraction_for(span), solid.take_unshown());
            self.moves.extend(unshown.into_iter().map(|index| Move {
                span,
                index,
                motion: solid.shown(index, fraction),
            }));
            !solid.is_still()
        });
        for at in 0..feet.len() {
            let base = feet[at].base.and_then(|base| feet.get(base.at));
            let mut underfoot = self.under(base.unwrap_or(&feet[at]), fraction_for);
            if base.is_some()
                && let Some(Underfoot { surface, .. }) = &mut underfoot
            {
                surface.motion = Motion { tilt_degrees: 0.0, slope_degrees: 0.0, ..surface.motion };
            }
            let (is_stacked, foot) = (base.is_some(), &mut feet[at]);
            let is_swept =
                !is_stacked && foot.track.is_some_and(|track| track.clock == Clock::Frames);
            // Each sub-step noted what the one before it had ended on.
            foot.surfaces
                .drain(..if is_swept { foot.surfaces.len().min(1) } else { foot.surfaces.len() });
            foot.surfaces.push(underfoot.map(|underfoot| underfoot.surface));
            foot.underfoot = underfoot;
        }
    }

    /// What is under one foot now, with no step and no events.
    pub fn look_under(&self, foot: &mut Foot, tick_fraction: f64) -> Option<Underfoot> {
        self.follow(
            foot,
            &Step { clock: Clock::ByHand, seconds: 0.0, seconds_for: &|_| 0.0, tick_fraction },
        );
        self.under(foot, &|_| 1.0).or(foot.base.and(foot.underfoot))
    }

    fn find(&mut self, feet: &mut [&mut Foot], step: &Step) {
        for foot in feet.iter_mut() {
            self.follow(foot, step);
        }
        self.raise(feet);
        let wheels = feet.iter().filter(|foot| foot.is_wheel);
        let by_wheel: BTreeMap<_, _> =
            wheels.filter_map(|wheel| Some((wheel.id, wheel.riding()?))).collect();
        for foot in feet.iter_mut() {
            foot.loaded = None;
            foot.surfaces.clear();
            if foot.track.is_none() {
                foot.plank = None;
            }
            if !foot.is_wheel {
                self.announce(foot, by_wheel.get(&foot.id).copied());
            }
        }
        self.stack(feet);
        self.bear_assemblies(feet);
        self.weigh(feet, step.clock);
    }

    /// Adds the wind to the moves from `first_new` on, and hands those of solid decks to them.
    fn conclude(&mut self, first_new: usize, step: &Step) {
        if self.windy.is_empty() && self.following.is_empty() {
            return;
        }
        let seconds_for = |state: &SpanState| match state.span.planks().first() {
            Some(plank) if step.clock.drives(state.clock()) => (step.seconds_for)(plank.id),
            _ => 0.0,
        };
        let mut new = BTreeMap::<SpanId, Vec<Move>>::new();
        for moves in self.moves.split_off(first_new).chunk_by(|a, b| a.span == b.span) {
            new.entry(moves[0].span).or_default().extend(moves);
        }
        for span in take(&mut self.windy) {
            let Some(state) = self.spans.get_mut(&span) else { continue };
            let (seconds, moves) = (seconds_for(state), new.entry(span).or_default());
            state.wind.advance(seconds);
            let swayed = |index| Move { span, index, motion: state.motion(&self.network, index) };
            *moves = match seconds > 0.0 {
                true => (0..state.span.planks().len()).map(swayed).collect(),
                false => moves.iter().map(|change| swayed(change.index)).collect(),
            };
            if !state.wind.is_calm() {
                self.windy.insert(span);
            }
        }
        new.retain(|_, moves| !moves.is_empty());
        self.unsettled.extend(new.keys().filter(|span| self.following.contains(span)));
        if step.clock != Clock::Frames {
            for span in &self.unsettled {
                let Some(state) = self.spans.get_mut(span) else { continue };
                let seconds = seconds_for(state);
                let Some(solid) = state.solid.as_mut() else { continue };
                // The game's own step of one bridge is no tick for the others.
                if step.clock == Clock::Ticks || new.contains_key(span) {
                    solid.begin_step();
                    for change in new.remove(span).unwrap_or_default() {
                        solid.aim(change.index, change.motion);
                    }
                    solid.end_step(&state.span, seconds);
                }
            }
        }
        self.moves.extend(new.into_values().flatten());
    }

    fn under(&self, foot: &Foot, fraction_for: &dyn Fn(SpanId) -> f64) -> Option<Underfoot> {
        let (track, (span, footing)) = (foot.track.as_ref()?, foot.standing()?);
        let state = self.spans.get(&span).filter(|state| track.is_for(state))?;
        let mut surface = state.surface(footing, |index| match &state.solid {
            Some(solid) => solid.shown(index, fraction_for(span)),
            None => state.motion(&self.network, index),
        });
        let carried = if track.is_carried { surface.motion.sink } else { 0.0 };
        if track.is_carried {
            surface.motion = Motion { sink: 0.0, swing: 0.0, ..surface.motion };
        }
        let plank = &state.span.planks()[footing.main.index];
        let underfoot =
            Underfoot { surface, carried, plank: plank.id, axes: state.to_world * plank.rest };
        (track.is_felt || foot.burden > 0.0).then_some(underfoot)
    }
}
