//! Moving a solid deck, and the bodies on it with it.
//!
//! Physics cannot be left to do that. A shape that changes has no velocity to hand on, so a falling
//! deck leaves a character in the air, and a rising one pushes it downhill or lets it through. So
//! each body is cast down onto the deck before and after the change, and moved by the difference.
//! Casts also keep it out of walls, on the bank if that is what it stands on, and under a ceiling.
//! For a round foot in the middle of a deck, the core's sums replace the two casts down.

use super::state::World;
use crate::bridge::physics::{BodyNode, Probe, probe};
use crate::bridge::placed::{id_of, key};
use godot::prelude::*;
use heft_core::bridge::{Passenger, Simulation, SpanId, Units};
use heft_core::{DAffine3, DVec3};
use std::collections::BTreeMap;
use std::rc::Rc;

// In pixels.
/// A cast starts this far above where the deck can get to. A rigid body rests a little inside it.
const CLEARANCE: f64 = 1.0;
/// What is kept free under a ceiling. A character that is wedged tighter is squeezed out sideways.
const HEADROOM: f64 = 0.3;
/// A body that is this near to the deck is on it.
const CONTACT: f64 = 1.5;
/// Physics takes a contact that has moved by less than this for the same one, and corrects it.
const SAME_CONTACT: f64 = 0.3;

#[derive(Clone)]
struct Movable {
    node: Rc<dyn BodyNode>,
    rid: Rid,
    pose: DAffine3,
}

/// What the casts for one deck share.
struct Surroundings {
    /// Passes through the deck and the bodies that move.
    scenery: Box<dyn Probe>,
    /// Passes through only the bodies that move.
    floor: Box<dyn Probe>,
    deck: Vec<Rid>,
    span: SpanId,
    down: DVec3,
    units: Units,
}

/// One passenger, between the two casts.
struct Trip {
    passenger: Passenger,
    /// The passenger's own body, and then those that stand on it.
    bodies: Vec<Movable>,
    /// How far above the body its casts start.
    lift: f64,
    before: Option<Floor>,
}

/// What is under a passenger.
#[derive(Clone, Copy)]
struct Floor {
    /// From the body down to it. It is negative if the two overlap.
    gap: f64,
    is_deck: bool,
}

impl World {
    pub(super) fn carry(&mut self, tick_seconds: f64) {
        let feet = self.walkers.feet();
        let decks = self.simulation.unsettled_decks(&feet);
        let survey = |(span, nearby): (u64, Vec<usize>)| {
            self.simulation.watch(span, &feet, &nearby, tick_seconds);
            (id_of(span), self.simulation.passengers(span, &feet, &nearby), nearby)
        };
        let decks: Vec<_> = decks.into_iter().map(survey).collect();
        let walkers: Vec<_> = self
            .walkers
            .all
            .values()
            .map(|walker| if walker.foot.is_tracked() { walker.body.clone() } else { None })
            .collect();
        for (id, passengers, nearby) in decks {
            // A body may have been moved by the last deck, where two meet.
            let movable = |&at: &usize| Some((at, Movable::of(walkers.get(at)?.clone()?)?));
            self.move_deck(id, passengers, &nearby.iter().filter_map(movable).collect());
        }
    }

    /// `movables` are the bodies near it, by their place among the feet.
    fn move_deck(
        &mut self,
        id: InstanceId,
        passengers: Vec<Passenger>,
        movables: &BTreeMap<usize, Movable>,
    ) {
        let Some(bridge) = self.bridge(id) else { return };
        let structure = bridge.structure();
        let mut trips = None;
        if !passengers.is_empty()
            && let Some((down, units)) = self.simulation.down(key(id))
        {
            let deck = structure.deck.rids();
            let mut ignored: Array<_> = movables.values().map(|body| body.rid).collect();
            let floor = probe(structure.placed.space(), &ignored);
            ignored.extend(deck.iter().copied());
            let scenery = probe(structure.placed.space(), &ignored);
            let mut around = Surroundings { scenery, floor, deck, span: key(id), down, units };
            let begin = |passenger: Passenger| {
                let stack = passenger.stack.iter().filter_map(|at| movables.get(at).cloned());
                let bodies =
                    [movables.get(&passenger.at)?.clone()].into_iter().chain(stack).collect();
                let (trip, room) = around.begin(&self.simulation, passenger, bodies);
                if let Some(room) = room {
                    self.simulation.hold_down(key(id), &trip.passenger, room);
                }
                Some(trip)
            };
            trips = Some((passengers.into_iter().filter_map(begin).collect::<Vec<_>>(), around));
        }
        let changes = self.simulation.commit_deck(key(id));
        for &(index, slab) in &changes {
            structure.deck.set(index, slab);
        }
        if !changes.is_empty() {
            // A wheel is a ray, which physics does not wake a vehicle for.
            for vehicle in movables.values().filter(|body| body.node.is_vehicle()) {
                vehicle.node.wake();
            }
        }
        let Some((trips, mut around)) = trips else { return };
        for Trip { passenger, bodies, .. } in &trips {
            if bodies[0].node.is_rigid() && passenger.fall > around.units.of(SAME_CONTACT) {
                for index in passenger.planks.clone() {
                    structure.deck.forget_contacts(index);
                }
            }
        }
        // Moving a body can run the game's code, so every cast is made first.
        let shifts: Vec<_> =
            trips.iter().map(|trip| around.finish(&self.simulation, trip)).collect();
        for (trip, shift) in trips.iter().zip(shifts).filter(|&(_, shift)| shift != DVec3::ZERO) {
            for body in &trip.bodies {
                body.node.shift(shift);
            }
            for body in &trip.bodies[1..] {
                body.node.arrive();
            }
        }
    }
}

impl Movable {
    fn of(node: Rc<dyn BodyNode>) -> Option<Self> {
        let pose = node
            .placed()
            .global()
            .filter(|pose| pose.is_finite() && pose.matrix3.determinant() != 0.0)?;
        Some(Self { rid: node.movable()?, node, pose })
    }
}

impl Surroundings {
    /// Makes the first cast. Also says how far the deck may rise, if a ceiling is in the way.
    fn begin(
        &mut self,
        simulation: &Simulation,
        passenger: Passenger,
        bodies: Vec<Movable>,
    ) -> (Trip, Option<f64>) {
        let wanted = passenger.rise + self.units.of(CLEARANCE);
        let lift = self.free_share(&bodies, -self.down * wanted) * wanted;
        let mut trip = Trip { passenger, bodies, lift, before: None };
        trip.before = self.floor_under(simulation, &trip, DVec3::ZERO);
        let room = self.gap_before(&trip).max(0.0) + lift - self.units.of(HEADROOM);
        let is_blocked = lift < wanted && room < trip.passenger.rise;
        (trip, is_blocked.then_some(room))
    }

    /// How far the passenger has to move, now that the deck has.
    fn finish(&mut self, simulation: &Simulation, trip: &Trip) -> DVec3 {
        let (before, contact) = (self.gap_before(trip), self.units.of(CONTACT));
        let stands = trip.passenger.stands && before < contact;
        let is_on_deck = stands && trip.before.is_some_and(|floor| floor.is_deck);
        let swing = if is_on_deck { trip.passenger.swing } else { DVec3::ZERO };
        let swing = swing * self.free_share(&trip.bodies, swing);
        let Some(Floor { gap: after, .. }) = self.floor_under(simulation, trip, swing) else {
            return DVec3::ZERO;
        };
        let drop = match stands {
            // A cast in Godot Physics now and then stops short, so trust it only as far as the deck went.
            true => {
                let (Passenger { rise, fall, .. }, play) = (&trip.passenger, swing.length());
                (after - before).min(fall + play).max(-rise - play)
            }
            // The body is on its way up through a one-way deck.
            false if before < -contact => 0.0,
            false => (after - before.min(0.0)).min(0.0),
        };
        // The core's sums know nothing of a rock that the deck sinks past.
        let is_unchecked = trip.passenger.ball.is_some() && drop > 0.0;
        let share =
            if is_unchecked { self.free_share(&trip.bodies[..1], self.down * drop) } else { 1.0 };
        swing + self.down * drop * share
    }

    /// How much of `motion` all of these bodies can make.
    fn free_share(&mut self, bodies: &[Movable], motion: DVec3) -> f64 {
        if motion == DVec3::ZERO {
            return 1.0;
        }
        let hits = bodies.iter().filter_map(|body| self.scenery.cast(body.rid, body.pose, motion));
        hits.map(|hit| hit.travel.dot(motion) / motion.length_squared())
            .fold(1.0, f64::min)
            .max(0.0)
    }

    fn floor_under(&mut self, simulation: &Simulation, trip: &Trip, aside: DVec3) -> Option<Floor> {
        if let Some(gap) = simulation.gap_under(self.span, &trip.passenger, aside) {
            return Some(Floor { gap, is_deck: true });
        }
        let from = DAffine3::from_translation(aside - self.down * trip.lift) * trip.bodies[0].pose;
        let length = trip.lift + self.reach(trip);
        let hit = self.floor.cast(trip.bodies[0].rid, from, self.down * length)?;
        let gap = hit.travel.dot(self.down) - trip.lift;
        Some(Floor { gap, is_deck: self.deck.contains(&hit.collider) })
    }

    /// How far below a passenger its floor is looked for.
    fn reach(&self, trip: &Trip) -> f64 {
        trip.passenger.fall + 2.0 * self.units.of(CONTACT)
    }

    fn gap_before(&self, trip: &Trip) -> f64 {
        trip.before.map_or_else(|| self.reach(trip), |floor| floor.gap)
    }
}
