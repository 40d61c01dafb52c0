//! Every foot that may be on a plank.

use super::walker::Walker;
use crate::bridge::event::{Event, Signal};
use crate::bridge::inbox::Sighting;
use crate::bridge::physics::{body_of, mass_of};
use crate::bridge::placed::{id_of, key};
use crate::bridge::rider::Rider;
use crate::support::{IdMap, tree};
use godot::prelude::*;
use heft_core::bridge::{Bounds, Foot, Simulation, weight_of_mass};
use std::collections::HashSet;
use std::rc::Rc;

/// Shapes, masses and joints are read again only this often.
const TICKS_BETWEEN_READS: u8 = 10;

pub type RiderOf = fn(Gd<Node>) -> Option<Rc<Rider>>;

#[derive(Default)]
pub struct Walkers {
    pub rider_of: Option<RiderOf>,
    ticks_to_next_read: u8,
    /// By rider, or by body if it has none.
    pub all: IdMap<Walker>,
    /// Riders that cost nothing until they move.
    asleep: IdMap<Walker>,
    /// Exits of walkers that are gone, to be emitted with the next events.
    departures: Vec<Event>,
}

impl Walkers {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.departures.is_empty()
    }

    /// One for each of `all` in order, and then the wheels.
    pub fn feet(&mut self) -> Vec<&mut Foot> {
        let (mut feet, mut wheels) = (Vec::with_capacity(self.all.len()), Vec::new());
        for walker in self.all.values_mut() {
            feet.push(&mut walker.foot);
            wheels.extend(walker.wheels.iter_mut().map(|(_, foot)| foot));
        }
        feet.append(&mut wheels);
        feet
    }

    pub fn begin_tick(&mut self, simulation: &Simulation, seconds: f64) {
        self.ticks_to_next_read = self.ticks_to_next_read.saturating_sub(1);
        for walker in self.all.values_mut() {
            walker.begin_tick(simulation, seconds);
        }
    }

    /// Bodies that are jointed together weigh what their total mass does, or what a rider on any of them says.
    fn weigh(&mut self) {
        let mut assemblies = IdMap::<(InstanceId, f64)>::new();
        let mut by_rider = IdMap::new();
        for walker in self.all.values_mut().filter(|walker| walker.is_followed()) {
            walker.read_shapes();
            let (Some(node), id) =
                (walker.body.as_ref().filter(|node| node.is_rigid()), walker.subject.id())
            else {
                continue;
            };
            if !assemblies.contains_key(&id) {
                let members = node.assembly();
                let total = members.iter().map(mass_of).sum();
                assemblies.extend(members.iter().map(|member| (member.id(), (id, total))));
            }
            let Some(&(assembly, total)) = assemblies.get(&id) else { continue };
            (walker.share, walker.whole_weight) =
                (mass_of(&walker.subject.node()) / total, weight_of_mass(total));
            if let Some(body) = &mut walker.foot.body {
                body.assembly = (walker.share < 1.0).then(|| key(assembly));
            }
            if let Some(rider) = &walker.rider {
                by_rider.insert(assembly, rider.settings.borrow().weight);
            }
        }
        for walker in self.all.values_mut() {
            let assembly = assemblies.get(&walker.subject.id());
            if let Some(&weight) = assembly.and_then(|(assembly, _)| by_rider.get(assembly)) {
                walker.whole_weight = weight;
            }
        }
    }

    pub fn dismiss_rider(&mut self, id: InstanceId) {
        self.asleep.remove(&id);
        if self.all.get(&id).is_some_and(|walker| walker.rider.is_some())
            && let Some(old) = self.all.remove(&id)
            && let Some(bridge) = old.foot.aboard()
        {
            self.departures.push(Event::new(id_of(bridge), Signal::RiderExited(old.subject.id())));
        }
    }

    /// Stops following the riders that stand still far from any plank, until rider or plank moves.
    pub fn send_idle_riders_to_sleep(&mut self, simulation: &Simulation) {
        let is_idle = |_: &InstanceId, walker: &mut Walker| {
            let is_far =
                walker.foot.resting_place().is_some_and(|place| !simulation.is_near_any(place));
            is_far && walker.rider.is_some() && walker.is_upright()
        };
        for (id, walker) in self.all.extract_if(.., is_idle) {
            if let Some(rider) = &walker.rider {
                rider.report_next_move();
            }
            self.asleep.insert(id, walker);
        }
    }

    pub fn wake(&mut self, id: InstanceId) {
        if let Some(mut walker) = self.asleep.remove(&id) {
            walker.foot.wake();
            self.all.insert(id, walker);
        }
    }

    pub fn wake_all(&mut self) {
        self.all.append(&mut self.asleep);
    }

    pub fn wake_within(&mut self, bounds: Bounds) {
        let is_near = |_: &InstanceId, walker: &mut Walker| {
            walker.foot.resting_place().is_none_or(|place| bounds.contains(place))
        };
        self.all.extend(self.asleep.extract_if(.., is_near));
    }

    /// Takes note that a rider has entered or left the tree.
    pub fn update_rider(&mut self, id: InstanceId) {
        self.dismiss_rider(id);
        if let Some(node) =
            Gd::<Node>::try_from_instance_id(id).ok().filter(|node| node.is_inside_tree())
            && let Some(rider) = self.rider_of.and_then(|rider_of| rider_of(node.clone()))
        {
            let body = tree::lineage(&node).find_map(|node| body_of(node, rider.placed.space()));
            self.all.insert(id, Walker::new(rider.placed.clone(), Some(rider), body));
            self.ticks_to_next_read = 0;
        }
    }

    pub fn sight(&mut self, Sighting { group, body: id, space, arrived }: Sighting) {
        if let Some(walker) = self.all.get_mut(&id) {
            if arrived {
                walker.sighted_by.push(group);
            } else if let Some(at) = walker.sighted_by.iter().position(|&other| other == group) {
                walker.sighted_by.swap_remove(at);
            }
        } else if arrived
            && let Some(body) =
                Gd::try_from_instance_id(id).ok().and_then(|node| body_of(node, space))
        {
            let mut walker = Walker::new(body.placed(), None, Some(body));
            walker.sighted_by.push(group);
            self.all.insert(id, walker);
            self.ticks_to_next_read = 0;
        }
    }

    /// Physics does not wake a body when a shape under it is turned off.
    pub fn wake_bodies_near(&self, group: InstanceId) {
        let near = self.all.values().filter(|walker| walker.sighted_by.contains(&group));
        for body in near.filter_map(|walker| walker.body.as_ref()) {
            body.wake();
        }
    }

    pub fn groups_near_stopped_bodies(&self) -> Vec<InstanceId> {
        let is_stopped = |walker: &&Walker| {
            let node = walker.subject.node();
            node.is_inside_tree() && node.can_process() == Some(false)
        };
        self.all
            .values()
            .filter(is_stopped)
            .flat_map(|walker| &walker.sighted_by)
            .copied()
            .collect()
    }

    /// A sensor that is freed does not report its bodies leaving.
    pub fn forget_sensor(&mut self, group: InstanceId) {
        for walker in self.all.values_mut() {
            walker.sighted_by.retain(|&other| other != group);
        }
    }

    /// Brings every foot up to date with its nodes.
    pub fn read(&mut self, simulation: &Simulation, events: &mut Vec<Event>) {
        events.append(&mut self.departures);
        self.all.retain(|id, walker| {
            walker.foot.aboard().is_some()
                || (id.lookup_validity() && (walker.is_followed() || !walker.is_upright()))
        });
        if self.ticks_to_next_read == 0 {
            self.ticks_to_next_read = TICKS_BETWEEN_READS;
            self.weigh();
        }
        // A body with a rider counts once, as the rider.
        let with_both =
            self.all.values().filter(|walker| walker.rider.is_some() && walker.body.is_some());
        let ridden: HashSet<_> = with_both.map(|walker| walker.subject.id()).collect();
        for (id, walker) in &mut self.all {
            if walker.is_followed() && !ridden.contains(id) {
                walker.read(simulation);
            } else {
                walker.foot.world = None;
                walker.wheels.clear();
            }
        }
    }
}
