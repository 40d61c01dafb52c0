//! Every foot that may be on a plank, and telling bridges who comes and goes.

use super::body::Body;
use super::inbox::Sighting;
use super::walker::{Walker, deck_down, load_on};
use super::{Event, Groups, Push, Signal};
use crate::bridge::rider_node::BridgeRider;
use crate::support::Weak;
use godot::classes::Engine;
use godot::prelude::*;
use heft_core::bridge::{Bounds, Regions};
use std::collections::{BTreeMap, HashSet};

/// Slower than this, in pixels a second, is a step and not a landing.
const LANDING_SPEED: f64 = 80.0;
/// A landing at this speed doubles the rider's weight for a moment.
const DOUBLING_SPEED: f64 = 500.0;
const HARDEST_LANDING: f64 = 2.0;

#[derive(Default)]
pub struct Walkers {
    /// By rider, or by body if it has none.
    pub all: BTreeMap<InstanceId, Walker>,
    /// Riders that cost nothing until they move.
    asleep: BTreeMap<InstanceId, Walker>,
    /// Exits of walkers that are gone, to be emitted with the next events.
    departures: Vec<Event>,
}

impl Walkers {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.departures.is_empty()
    }

    pub fn dismiss_rider(&mut self, id: InstanceId) {
        self.asleep.remove(&id);
        if self.all.get(&id).is_some_and(|walker| walker.rider.is_some())
            && let Some(old) = self.all.remove(&id)
            && let Some(bridge) = &old.aboard
        {
            self.departures.push(Event::new(bridge, Signal::RiderExited(old.subject.clone())));
        }
    }

    /// Stops following the riders that stand still far from any plank, until one of the two moves.
    pub fn send_idle_riders_to_sleep(&mut self, regions: &Regions<InstanceId>) {
        let is_idle = |_: &InstanceId, walker: &mut Walker| {
            walker.resting_place().is_some_and(|foot| regions.at(foot).next().is_none())
        };
        for (id, walker) in self.all.extract_if(.., is_idle) {
            walker.rider.iter().for_each(|rider| rider.report_next_move());
            self.asleep.insert(id, walker);
        }
    }

    pub fn wake(&mut self, id: InstanceId) {
        if let Some(mut walker) = self.asleep.remove(&id) {
            walker.still_steps = 0;
            self.all.insert(id, walker);
        }
    }

    pub fn wake_all(&mut self) {
        self.all.append(&mut self.asleep);
    }

    pub fn wake_within(&mut self, bounds: Bounds) {
        let is_near = |_: &InstanceId, walker: &mut Walker| {
            (walker.last_foot - bounds.centre).abs().cmple(bounds.half).all()
        };
        self.all.extend(self.asleep.extract_if(.., is_near));
    }

    /// Takes note that a rider has entered or left the tree.
    pub fn enrol(&mut self, id: InstanceId) {
        self.dismiss_rider(id);
        let Ok(node) = Gd::<BridgeRider>::try_from_instance_id(id) else { return };
        if node.is_inside_tree() {
            let rider = BridgeRider::state(&node);
            let body = std::iter::successors(rider.node.parent(), |node| node.get_parent())
                .find_map(Body::new);
            let subject = body
                .as_ref()
                .and_then(|body| body.node.get())
                .map_or(rider.node.clone(), |body| Weak::new(&body.upcast()));
            self.all.insert(id, Walker::new(subject, Some(rider), body));
        }
    }

    pub fn sight(&mut self, Sighting { group, body: id, arrived }: Sighting) {
        if !arrived {
            if let Some(walker) = self.all.get_mut(&id) {
                walker
                    .sighted_by
                    .iter()
                    .position(|&own| own == group)
                    .map(|at| walker.sighted_by.swap_remove(at));
            }
        } else if let Some(walker) = self.all.get_mut(&id) {
            walker.sighted_by.push(group);
        } else if let Ok(node) = Gd::<Node2D>::try_from_instance_id(id)
            && let Some(body) = Body::new(node.clone().upcast())
        {
            let mut walker = Walker::new(Weak::new(&node), None, Some(body));
            walker.sighted_by.push(group);
            self.all.insert(id, walker);
        }
    }

    /// A sensor that is freed does not report its bodies leaving.
    pub fn forget_sensor(&mut self, group: InstanceId) {
        self.all.values_mut().for_each(|walker| walker.sighted_by.retain(|&own| own != group));
    }

    pub fn lose_place(&mut self, group: InstanceId) {
        self.all.values_mut().for_each(|walker| walker.lose_place(group));
    }

    pub fn sample(&mut self, groups: &Groups, regions: &Regions<InstanceId>, seconds: f64) {
        let tick_fraction = Engine::singleton().get_physics_interpolation_fraction();
        self.all.retain(|_, walker| {
            walker.aboard.is_some()
                || (walker.subject.is_alive() && (walker.is_followed() || !walker.is_upright()))
        });
        // A body with a rider counts once, as the rider.
        let ridden: HashSet<_> = self
            .all
            .values()
            .filter(|walker| walker.rider.is_some() && walker.body.is_some())
            .map(|walker| walker.subject.id())
            .collect();
        for (id, walker) in &mut self.all {
            if walker.is_followed()
                && walker.subject.is_inside_tree()
                && (walker.rider.is_some() || !ridden.contains(id))
            {
                walker.sample(groups, regions, seconds, tick_fraction);
            } else {
                walker.stop_tracking();
            }
        }
    }

    /// Compares where each foot is with where its bridge last heard that it was.
    pub fn announce(&mut self, groups: &Groups, pushes: &mut Vec<Push>, events: &mut Vec<Event>) {
        events.append(&mut self.departures);
        for walker in self.all.values_mut() {
            let standing = walker.standing(groups);
            let is_grounded = walker.is_grounded();
            let came_down = !std::mem::replace(&mut walker.was_grounded, is_grounded);
            let bridge =
                standing.and_then(|(group, _)| group.bridge.as_ref()).map(|bridge| &bridge.node);
            if bridge.map(Weak::id) == walker.aboard.as_ref().map(Weak::id) {
                continue;
            }
            let left = std::mem::replace(&mut walker.aboard, bridge.cloned());
            events.extend(
                left.map(|left| Event::new(&left, Signal::RiderExited(walker.subject.clone()))),
            );
            let Some((bridge, (group, footing))) = bridge.zip(standing) else { continue };
            events.push(Event::new(bridge, Signal::RiderEntered(walker.subject.clone())));
            let speed = walker
                .body
                .as_ref()
                .zip(deck_down(group))
                .map_or(0.0, |(body, down)| body.fall_speed(down));
            if speed > LANDING_SPEED || came_down {
                events.push(Event::new(
                    bridge,
                    Signal::RiderLanded { subject: walker.subject.clone(), speed },
                ));
                let force = if group.is_side_view() {
                    (speed / DOUBLING_SPEED).min(HARDEST_LANDING)
                } else {
                    1.0
                };
                pushes.extend(
                    footing
                        .parts()
                        .map(|part| Push::new(load_on(group, part, walker.weight() * force))),
                );
            }
        }
    }
}
