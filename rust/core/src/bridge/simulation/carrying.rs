//! Who has to move with a solid deck. The caller asks physics how far each can.

use super::spans::SpanState;
use super::{Foot, Simulation, SpanId};
use crate::bridge::slab::Beyond;
use crate::bridge::{Ball, Bounds, Slab, Units};
use glam::DVec3;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A character that stands still may be at this speed, in pixels a second, by the end of the tick.
const STARTING_SPEED: f64 = 600.0;
/// A round foot that is within this many pixels of the deck stands on nothing else.
const RESTING: f64 = 0.25;

/// A body on or just above slabs that are about to move. Distances are in the world.
#[derive(Clone, Debug)]
pub struct Passenger {
    /// The body's place among the feet, and those of the bodies that stand on it and go where it goes.
    pub at: usize,
    pub stack: Vec<usize>,
    pub planks: Range<usize>,
    /// The most that any corner near it goes up, and down.
    pub rise: f64,
    pub fall: f64,
    /// How far the deck under it moves sideways.
    pub swing: DVec3,
    /// Whether the body stands. A body in the air is only kept from being overtaken by the deck.
    pub stands: bool,
    /// A character's round foot, if that rests on the deck away from banks and holes.
    pub ball: Option<Ball>,
}

impl Simulation {
    /// The solid decks that may have slabs to move, each with the places among `feet` of the bodies near it.
    pub fn unsettled_decks(&self, feet: &[&mut Foot]) -> BTreeMap<SpanId, Vec<usize>> {
        let mut decks: BTreeMap<_, _> =
            self.unsettled.iter().map(|&span| (span, Vec::new())).collect();
        if decks.is_empty() {
            return decks;
        }
        for (at, foot) in feet.iter().enumerate() {
            let Some(outline) = foot.body.as_ref().map(|body| body.outline(-body.up)) else {
                continue;
            };
            for span in self.regions.touching(Bounds::around(outline.foot, outline.radius)) {
                decks.entry(span).and_modify(|near| near.push(at));
            }
        }
        decks
    }

    /// The unit vector into a span's deck in its world, and that world's units.
    pub fn down(&self, span: SpanId) -> Option<(DVec3, Units)> {
        self.spans.get(&span).map(|state| (state.down, state.span.layout.units))
    }

    /// Works out which slabs have to be exact for the coming tick. Call it before `passengers`.
    pub fn watch(&mut self, span: SpanId, feet: &[&mut Foot], nearby: &[usize], tick_seconds: f64) {
        let Some(state) = self.spans.get_mut(&span) else { return };
        let near = |foot: &&mut Foot| {
            let body = foot
                .body
                .as_ref()
                .filter(|body| foot.world == state.world && state.is_solid_to(body.mask))?;
            let outline = body.outline(state.down);
            let speed = body.velocity.length() + state.span.layout.units.of(STARTING_SPEED);
            let reach = state.shrink(outline.radius + speed * tick_seconds);
            let point = state.from_world.transform_point3(outline.foot);
            let (first, last) = state
                .span
                .abreast(point, reach)
                .fold((usize::MAX, 0), |(first, last), index| (first.min(index), last.max(index)));
            // A slab is tucked under its neighbours, and would stick out of them if it lagged.
            (first <= last).then_some(first.saturating_sub(1)..last + 2)
        };
        let watched = nearby.iter().map(|&at| &feet[at]).filter_map(near).collect();
        if let Some(solid) = &mut state.solid {
            solid.watch(watched);
        }
    }

    /// `feet` are those of the latest step. Each body is listed once.
    pub fn passengers(&self, span: SpanId, feet: &[&mut Foot], nearby: &[usize]) -> Vec<Passenger> {
        let mut bodies = BTreeSet::new();
        let mut is_new =
            |foot: &Foot| foot.body.as_ref().is_some_and(|body| bodies.insert(body.id));
        let Some(state) = self.spans.get(&span) else { return Vec::new() };
        let mut passengers = Vec::new();
        for &at in nearby {
            if feet[at].base.is_none()
                && let Some(passenger) = state.passenger(span, at, feet[at])
                && is_new(feet[at])
            {
                passengers.push(passenger);
            }
        }
        for (at, foot) in nearby.iter().map(|&at| (at, &feet[at])) {
            if let Some(base) = foot.base.filter(|base| base.is_through_rigid_bodies)
                && let Some(passenger) =
                    passengers.iter_mut().find(|passenger| passenger.at == base.at)
                && is_new(foot)
            {
                passenger.stack.push(at);
            }
        }
        passengers
    }

    /// From a passenger's round foot, moved `aside`, down to the slabs as physics has them. `None` if only
    /// physics can tell.
    pub fn gap_under(&self, span: SpanId, passenger: &Passenger, aside: DVec3) -> Option<f64> {
        let ball = passenger.ball.map(|ball| Ball { centre: ball.centre + aside, ..ball })?;
        self.spans.get(&span)?.gap_under(ball, passenger.planks.clone())
    }

    /// Keeps the planks under a passenger from rising by more than the `room` that it has above it.
    pub fn hold_down(&mut self, span: SpanId, passenger: &Passenger, room: f64) {
        if let Some(state) = self.spans.get_mut(&span) {
            let room = state.shrink(room.max(0.0));
            if let Some(solid) = &mut state.solid {
                solid.hold_down(&state.span, passenger.planks.clone(), room);
            }
        }
    }

    /// The slabs that physics has to be given, by plank.
    pub fn commit_deck(&mut self, span: SpanId) -> Vec<(usize, Option<Slab>)> {
        let state = self.spans.get_mut(&span);
        state.and_then(|state| Some(state.solid.as_mut()?.commit(&state.span))).unwrap_or_default()
    }

    /// How far a deck may fall away under a character in the coming tick, if it is on one that is not
    /// straight or about to step onto it.
    pub fn downhill_reach(&self, foot: &Foot, tick_seconds: f64) -> Option<f64> {
        let body = foot.body.as_ref().filter(|body| body.is_on_floor && foot.track.is_some())?;
        let reach_on = |span: SpanId| {
            let state = self.spans.get(&span).filter(|state| state.world == foot.world)?;
            let deck = state.span.layout.deck?;
            if !(deck.follows || deck.is_curved) || !state.is_solid_to(body.mask) {
                return None;
            }
            // No slope that can be walked is steeper than 1.
            let units = state.span.layout.units;
            let reach = (body.velocity.length() * tick_seconds)
                .max(units.of(STARTING_SPEED) * tick_seconds);
            let outline = body.outline(state.down);
            let distance = state.shrink(outline.radius + reach);
            state
                .span
                .near(state.from_world.transform_point3(outline.foot), distance)
                .next()
                .map(|_| reach)
        };
        self.regions.touching(Bounds::around(foot.place()?, 0.0)).find_map(reach_on)
    }
}

impl SpanState {
    fn passenger(&self, span: SpanId, at: usize, foot: &Foot) -> Option<Passenger> {
        let solid = self.solid.as_ref()?;
        let body = foot.body.as_ref().filter(|body| self.is_solid_to(body.mask))?;
        if foot.world.is_none() || foot.world != self.world {
            return None;
        }
        let outline = body.outline(self.down);
        let (point, radius) =
            (self.from_world.transform_point3(outline.foot), self.shrink(outline.radius));
        let near: Vec<_> = self.span.abreast(point, radius).collect();
        let planks = *near.iter().min()?..near.iter().max()? + 1;
        let (mut rise, mut fall, mut swing, mut corners) = (0.0f64, 0.0f64, DVec3::ZERO, 0.0);
        for (index, change) in solid.changes(&self.span, planks.clone()) {
            let [Some(old), Some(new)] = change else { continue };
            let plank = &self.span.planks()[index];
            let across = self.to_world.transform_vector3(plank.rest.x_axis).normalize_or_zero();
            for shift in new.shifts_from(&old).map(|shift| self.to_world.transform_vector3(shift)) {
                (rise, fall) = (rise.max(-shift.dot(self.down)), fall.max(shift.dot(self.down)));
                swing += across * shift.dot(across);
                corners += 1.0;
            }
        }
        let stands =
            body.is_on_floor || foot.standing().is_some_and(|(stood_on, _)| stood_on == span);
        let rests = |&ball: &Ball| {
            let gap = if body.is_on_floor { self.gap_under(ball, planks.clone()) } else { None };
            gap.is_some_and(|gap| gap.abs() < self.span.layout.units.of(RESTING))
        };
        (corners > 0.0 && (stands || rise > 0.0)).then(|| Passenger {
            at,
            stack: Vec::new(),
            ball: body.hull.round_foot(body.pose, self.down).filter(rests),
            planks: planks.clone(),
            rise,
            fall,
            swing: swing / corners,
            stands,
        })
    }

    fn gap_under(&self, ball: Ball, planks: Range<usize>) -> Option<f64> {
        let is_plain = |slab: &Slab| !slab.is_broken && slab.beyond == [Beyond::Plank; 2];
        let mut triangles = Vec::new();
        for slab in self.solid.as_ref()?.slabs(planks) {
            for triangle in slab.filter(is_plain)?.triangles() {
                triangles.push(triangle.map(|corner| self.to_world.transform_point3(corner)));
            }
        }
        ball.gap_above(&triangles, self.down)
    }
}
