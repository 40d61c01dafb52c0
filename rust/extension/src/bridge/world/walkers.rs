//! Every foot that may be on a plank, and telling bridges who comes and goes.

use super::body::Body;
use super::inbox::Sighting;
use super::walker::{Walker, deck_down, load_on};
use super::{Event, Groups, Push};
use crate::bridge::rider::Rider;
use crate::support::Weak;
use godot::classes::Engine;
use godot::prelude::*;
use heft_core::bridge::Regions;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

/// Slower than this, in pixels a second, is a step and not a landing.
const LANDING_SPEED: f64 = 80.0;
/// A landing at this speed doubles the rider's weight for a moment.
const DOUBLING_SPEED: f64 = 500.0;
const HARDEST_LANDING: f64 = 2.0;

#[derive(Default)]
pub struct Walkers {
    /// By rider, or by body if it has none.
    pub all: BTreeMap<InstanceId, Walker>,
    /// Exits of walkers that are gone, to be emitted with the next events.
    departures: Vec<Event>,
}

impl Walkers {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.departures.is_empty()
    }

    pub fn enrol(&mut self, rider: &Rc<Rider>) {
        if let Some(old) = self.all.remove(&rider.node.id()) {
            self.departures.extend(
                old.aboard
                    .as_ref()
                    .map(|bridge| Event::about(bridge, "rider_exited", &old.subject)),
            );
        }
        if rider.node.is_inside_tree() {
            let body = std::iter::successors(rider.node.parent(), |node| node.get_parent())
                .find_map(Body::new);
            let subject = body
                .as_ref()
                .and_then(|body| body.node.get())
                .map_or(rider.node.clone(), |body| Weak::new(&body.upcast()));
            self.all.insert(rider.node.id(), Walker::new(subject, Some(rider.clone()), body));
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
            events.extend(left.map(|left| Event::about(&left, "rider_exited", &walker.subject)));
            let Some((bridge, (group, footing))) = bridge.zip(standing) else { continue };
            events.push(Event::about(bridge, "rider_entered", &walker.subject));
            let speed = walker
                .body
                .as_ref()
                .zip(deck_down(group))
                .map_or(0.0, |(body, down)| body.fall_speed(down));
            if speed > LANDING_SPEED || came_down {
                events.push(Event {
                    speed: Some(speed),
                    ..Event::about(bridge, "rider_landed", &walker.subject)
                });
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
