//! One foot: what the caller reads from the game, and what the simulation remembers of it.

use super::{SpanId, tracking::Track};
use crate::bridge::span::Footing;
use crate::bridge::{Hull, Outline, PlankId, Surface, Units};
use glam::{DAffine3, DVec3};

/// A body that knows nothing of floors has left one if it rises faster than this, in pixels a second.
const LEAVING_SPEED: f64 = 120.0;
/// A body that the deck does not stop is passing through if it crosses the deck faster than this.
const PASSING_SPEED: f64 = 20.0;
/// A body that rises and sinks slower than this, for longer than the top of any jump takes, hovers.
const HOVER_SPEED: f64 = 60.0;
const HOVER_SECONDS: f64 = 0.3;
/// A body that moves at 30 ticks a second stands still for this many frames at 240 fps.
const STEPS_TO_SLEEP: u8 = 8;

/// Names a foot. The caller chooses the number.
pub type FootId = u64;

/// A rider, a body with a rider, or a body with none.
#[derive(Debug, Default)]
pub struct Foot {
    pub id: FootId,
    /// The world that it is in. `None` keeps it off every plank.
    pub world: Option<u64>,
    pub weight: f64,
    pub is_grounded: bool,
    /// Where its rider is. A rider loads a plank whatever the layers.
    pub rider: Option<DVec3>,
    pub body: Option<Body>,
    /// Whether this is a wheel of the vehicle foot with the same ID. Only the vehicle enters and exits.
    pub is_wheel: bool,
    pub(super) is_aboard_by_wheel: bool,
    /// The span whose rails it is between, and how far it is from the middle.
    pub(super) between_rails: Option<(SpanId, f64)>,
    pub(super) track: Option<Track>,
    /// The rider that it stands on, directly or through others.
    pub(super) base: Option<Base>,
    /// The weight that stands on it.
    pub(super) burden: f64,
    /// What was under it through the latest step, so that its art follows alike at every frame rate.
    pub(super) surfaces: Vec<Option<Surface>>,
    pub(super) underfoot: Option<Underfoot>,
    pub(super) loaded: Option<Footing>,
    /// The plank that it last stepped on.
    pub(super) plank: Option<PlankId>,
    /// The bridge that has been told that this foot is on it.
    pub(super) aboard: Option<SpanId>,
    pub(super) was_lifted: bool,
    pub(super) last_place: Option<DVec3>,
    pub(super) still_steps: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Base {
    /// Its place among the feet of the latest step.
    pub at: usize,
    /// Whether every body in between is rigid. Physics itself carries what stands on a character.
    pub is_through_rigid_bodies: bool,
}

/// What a foot ends a step on.
#[derive(Clone, Copy, Debug)]
pub struct Underfoot {
    pub surface: Surface,
    /// How far the deck has taken the body itself down, which the surface leaves out.
    pub carried: f64,
    pub plank: PlankId,
    /// That plank at rest, in the world.
    pub axes: DAffine3,
}

#[derive(Debug, Default)]
pub struct Body {
    /// The same for each rider on one body.
    pub id: u64,
    /// The same for bodies that are jointed together.
    pub assembly: Option<u64>,
    pub is_rigid: bool,
    pub hull: Hull,
    pub pose: DAffine3,
    /// A unit vector.
    pub up: DVec3,
    pub velocity: DVec3,
    pub is_on_floor: bool,
    pub layers: u32,
    pub mask: u32,
    pub(super) knows_floors: bool,
    /// Its velocity on the last few ticks in the air, since landing zeroes it at once.
    pub(super) flight: [DVec3; 3],
    /// For how long it has kept its height, in the air or not.
    pub(super) level_seconds: f64,
}

/// Godot's default mass weighs what a character does. Games give crates and trucks hundreds of times
/// that, so above it the weight grows slowly.
pub fn weight_of_mass(kilograms: f64) -> f64 {
    if kilograms < 1.0 { kilograms } else { kilograms.powf(0.25) }
}

impl Foot {
    pub fn new(id: FootId, body: Option<Body>) -> Self {
        Self { id, body, weight: 1.0, is_grounded: true, ..Self::default() }
    }

    pub fn aboard(&self) -> Option<SpanId> {
        self.aboard
    }

    pub fn underfoot(&self) -> Option<&Underfoot> {
        self.underfoot.as_ref()
    }

    /// What was under it at even intervals through the latest step, the last of them at its end.
    pub fn passage(&self) -> &[Option<Surface>] {
        if self.surfaces.is_empty() { &[None] } else { &self.surfaces }
    }

    /// Whether it is near any span.
    pub fn is_tracked(&self) -> bool {
        self.track.is_some()
    }

    /// Where it stands, if it has stood there, on no bridge, for a while.
    pub fn resting_place(&self) -> Option<DVec3> {
        let is_resting = self.still_steps >= STEPS_TO_SLEEP && self.aboard.is_none();
        if is_resting { self.last_place } else { None }
    }

    pub fn wake(&mut self) {
        self.still_steps = 0;
    }

    /// Roughly where it is, and on planks seen from above exactly.
    pub(super) fn place(&self) -> Option<DVec3> {
        self.rider.or_else(|| self.body.as_ref().map(|body| body.outline(-body.up).foot))
    }

    /// The span and the footing that it ends the step on.
    pub(super) fn standing(&self) -> Option<(SpanId, Footing)> {
        let track = self.track.as_ref()?;
        Some((track.span, track.footing?))
    }

    /// As [`Self::standing`], unless it is on a layer that the planks do not feel.
    pub(super) fn riding(&self) -> Option<(SpanId, Footing)> {
        if self.track.as_ref()?.is_felt { self.standing() } else { None }
    }

    /// Its own weight if the planks feel it, and that of whatever stands on it.
    pub(super) fn load(&self) -> f64 {
        self.burden
            + if self.track.as_ref().is_some_and(|track| track.is_felt) { self.weight } else { 0.0 }
    }
}

impl Body {
    pub fn new(id: u64, is_rigid: bool) -> Self {
        Self { id, is_rigid, ..Self::default() }
    }

    pub(super) fn outline(&self, down: DVec3) -> Outline {
        self.hull.outline(self.pose, down)
    }

    /// Whether the body floats on rays or forces, or its script keeps it in the air.
    pub(super) fn hovers(&self) -> bool {
        !self.knows_floors && self.level_seconds > HOVER_SECONDS
    }

    pub(super) fn begin_tick(&mut self, seconds: f64, units: Units) {
        let is_level = self.velocity.dot(self.up).abs() < units.of(HOVER_SPEED);
        self.level_seconds = if is_level { self.level_seconds + seconds } else { 0.0 };
        self.knows_floors |= self.is_on_floor;
        self.flight.rotate_left(1);
        self.flight[2] = self.airspeed();
    }

    /// Passing through a deck, or just leaving one. Rigid bodies and controllers that do not use
    /// `move_and_slide` never know of a floor, and are judged by their speed.
    pub(super) fn is_in_the_air(
        &self,
        down: DVec3,
        is_stopped_by_deck: bool,
        units: Units,
    ) -> bool {
        let speed = self.velocity.dot(down);
        let is_passing = !is_stopped_by_deck && speed.abs() > units.of(PASSING_SPEED);
        !self.is_on_floor && (self.knows_floors || speed < -units.of(LEAVING_SPEED) || is_passing)
    }

    pub(super) fn fall_speed(&self, down: DVec3) -> f64 {
        let speeds =
            self.flight.into_iter().chain([self.airspeed()]).map(|velocity| velocity.dot(down));
        speeds.filter(|speed| speed.is_finite()).fold(0.0, f64::max)
    }

    fn airspeed(&self) -> DVec3 {
        if self.is_on_floor { DVec3::ZERO } else { self.velocity }
    }
}
