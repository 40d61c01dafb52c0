//! Following each foot over the planks.

use super::spans::SpanState;
use super::{Body, Clock, Foot, Simulation, SpanId, Step};
use crate::bridge::solid::SolidDeck;
use crate::bridge::span::{Footing, Search};
use crate::bridge::{Bounds, Outline};
use glam::DVec3;

/// A foot that moves faster than this, in pixels a second, was teleported.
const TOP_SPEED: f64 = 2400.0;
/// The longest physics tick that feet are followed through.
const LONGEST_TICK: f64 = 1.0 / 30.0;

/// How many pixels below its rider a hovering body still finds planks.
const HOVER_HEIGHT: f64 = 50.0;

/// A foot's way through this step, in one span's space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    pub span: SpanId,
    pub clock: Clock,
    layout_number: u64,
    from: DVec3,
    to: DVec3,
    radius: f64,
    hover: f64,
    /// Where it was before the latest physics tick.
    before_tick: Option<DVec3>,
    pub is_airborne: bool,
    /// The foot is near enough to the planks to be on them, but stands on another body.
    pub is_raised: bool,
    /// The layers that a plank has to listen to, if it matters.
    layers: Option<u32>,
    pub footing: Option<Footing>,
    /// Whether its weight counts. A body on other layers may still be carried, or be stood on.
    pub is_felt: bool,
    /// Whether the deck moves the body itself, so that its art need not sink.
    pub is_carried: bool,
    /// On a deck, the body in the world.
    pub outline: Option<Outline>,
}

impl Simulation {
    /// Call at the start of each physics tick, for each foot with a body.
    pub fn begin_tick(&self, foot: &mut Foot, seconds: f64) {
        let state = foot.track.and_then(|track| self.spans.get(&track.span));
        let before_tick = state.and_then(|state| {
            Some(state.from_world.transform_point3(state.outline_of(foot)?.foot))
        });
        match (&mut foot.body, &mut foot.track) {
            (Some(body), Some(track)) => {
                body.begin_tick(
                    seconds,
                    state.map(|state| state.span.layout.units).unwrap_or_default(),
                );
                track.before_tick = before_tick;
            }
            (Some(body), None) => body.flight = Default::default(),
            (None, _) => {}
        }
    }

    /// Finds where a foot is now, on the spans that move in this step.
    pub(super) fn follow(&self, foot: &mut Foot, step: &Step) {
        let mut old = foot.track.take().filter(|old| self.spans.contains_key(&old.span));
        if let Some(old) = &mut old {
            let state = &self.spans[&old.span];
            old.clock = state.clock();
            if std::mem::replace(&mut old.layout_number, state.layout_number) != state.layout_number
            {
                // The planks have been renumbered.
                old.footing = None;
                old.footing = old.footing_at(state, old.to);
            }
        }
        let Some((place, world)) = foot.place().zip(foot.world) else { return };
        let has_moved = foot.last_place.replace(place) != Some(place);
        foot.still_steps = if has_moved { 0 } else { foot.still_steps.saturating_add(1) };
        // A foot stays with the other clock for as long as it stands on one of that clock's spans.
        let mut best = old.filter(|old| !step.clock.drives(old.clock));
        if let Some(old) = old.as_ref().filter(|old| best.is_none() && old.footing.is_some())
            && self.spans[&old.span].world == Some(world)
        {
            // No other span could outrank the one that it still stands on.
            let state = &self.spans[&old.span];
            best = state
                .track(old.span, foot, Some(old), step)
                .filter(|track| track.footing.is_some());
        }
        if best.is_none_or(|track| track.footing.is_none()) {
            for id in self.regions.touching(Bounds::around(place, 0.0)) {
                let state = &self.spans[&id];
                if state.world != Some(world) || !step.clock.drives(state.clock()) {
                    continue;
                }
                let before = old.as_ref().filter(|old| old.span == id);
                let Some(track) = state.track(id, foot, before, step) else { continue };
                let rank = |track: &Track| {
                    (
                        track.footing.is_some(),
                        track.outline.is_some(),
                        old.is_some_and(|old| old.span == track.span),
                    )
                };
                if best.is_none_or(|best| rank(&best) < rank(&track)) {
                    best = Some(track);
                }
            }
        }
        foot.track = best;
    }
}

impl Track {
    /// Whether its footing counts the planks as the span does now.
    pub fn is_for(&self, state: &SpanState) -> bool {
        self.layout_number == state.layout_number
    }

    /// What it stands on at a point from 0 to 1 through the step.
    pub fn footing_during(&self, state: &SpanState, through: f64) -> Option<Footing> {
        if self.from == self.to || through == 1.0 {
            return self.footing;
        }
        self.footing_at(state, self.from.lerp(self.to, through))
    }

    fn footing_at(&self, state: &SpanState, foot: DVec3) -> Option<Footing> {
        if self.is_airborne || self.is_raised {
            return None;
        }
        let search = Search {
            outline: Outline { radius: self.radius, ..Outline::point(foot) },
            // On a deck a body stands where it is solid, whether or not the planks feel it.
            layers: if state.span.is_deck() { None } else { self.layers },
            likely: self.footing.map(|footing| footing.main.index),
            motions: if self.is_carried {
                state.solid.as_ref().map(SolidDeck::motions)
            } else {
                None
            },
            hover: self.hover,
        };
        state.span.footing(search)
    }
}

impl SpanState {
    /// The foot's body, if this span is a deck. From above, a foot is only a point.
    pub(super) fn body_on_deck<'a>(&self, foot: &'a Foot) -> Option<&'a Body> {
        if self.span.is_deck() { foot.body.as_ref() } else { None }
    }

    /// On a deck it is the collision shape that touches, wherever the rider was placed.
    pub(super) fn outline_of(&self, foot: &Foot) -> Option<Outline> {
        match self.body_on_deck(foot) {
            Some(body) => Some(body.outline(self.down)),
            None => foot.place().map(Outline::point),
        }
    }

    /// A length in the world as one in the span's space, taking the scale to be even.
    pub(super) fn shrink(&self, length: f64) -> f64 {
        if length == 0.0 {
            0.0
        } else {
            self.from_world.transform_vector3(self.down * length).length()
        }
    }

    /// A body is taken part of the way through its last tick, so that its load moves smoothly, and
    /// alike at every frame rate.
    fn track(&self, span: SpanId, foot: &Foot, old: Option<&Track>, step: &Step) -> Option<Track> {
        let (outline, units) = (self.outline_of(foot)?, self.span.layout.units);
        let now = self.from_world.transform_point3(outline.foot);
        let is_walk = |from: DVec3, to: DVec3, seconds: f64| {
            from.distance(to) < units.of(TOP_SPEED) * seconds
        };
        let before_tick = old
            .and_then(|old| old.before_tick)
            .filter(|&before| is_walk(before, now, LONGEST_TICK));
        let is_between_ticks = self.span.layout.is_automatic && self.solid.is_none();
        let to = match before_tick {
            Some(before) if is_between_ticks => before.lerp(now, step.tick_fraction),
            _ => now,
        };
        let body = self.body_on_deck(foot);
        let is_stopped = body.is_some_and(|body| self.is_solid_to(body.mask));
        let layers =
            if foot.rider.is_some() { None } else { foot.body.as_ref().map(|body| body.layers) };
        let is_in_the_air =
            body.is_some_and(|body| body.is_in_the_air(self.down, is_stopped, units));
        // With a rider, a body that hovers is carried as far down as that is, or just above the planks.
        let hover = match foot.rider {
            Some(rider) if body.is_some_and(Body::hovers) => {
                (rider - outline.foot).dot(self.down).max(0.0) + units.of(HOVER_HEIGHT)
            }
            _ => 0.0,
        };
        let is_passing_through =
            body.is_some_and(|body| !body.is_on_floor) && !is_stopped && foot.rider.is_none();
        let mut track = Track {
            span,
            clock: self.clock(),
            layout_number: self.layout_number,
            from: old
                .map(|old| old.to)
                .filter(|&from| is_walk(from, to, step.seconds))
                .unwrap_or(to),
            to,
            radius: self.shrink(outline.radius),
            hover: self.shrink(hover),
            before_tick,
            is_airborne: !foot.is_grounded || is_in_the_air || is_passing_through,
            is_raised: false,
            layers,
            footing: old.and_then(|old| old.footing),
            is_felt: false,
            is_carried: is_stopped && self.solid.is_some(),
            outline: body.map(|_| outline),
        };
        track.footing = track.footing_at(self, to);
        track.is_felt = self.feels(foot, track.footing.map_or(0, |footing| footing.main.index))
            || !self.span.is_deck();
        Some(track)
    }

    /// Whether a plank feels the weight of this foot.
    pub(super) fn feels(&self, foot: &Foot, index: usize) -> bool {
        let layers = self.span.planks()[index].layers;
        foot.rider.is_some() || foot.body.as_ref().is_some_and(|body| body.layers & layers != 0)
    }
}
