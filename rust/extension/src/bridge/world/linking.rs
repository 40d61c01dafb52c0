//! Bringing the world up to date with the inbox: who is in which group, and where that is.

use super::state::{Group, World};
use crate::bridge::event::{Event, Signal};
use crate::bridge::inbox;
use crate::bridge::physics::Sensor;
use crate::bridge::placed::{id_of, key};
use crate::bridge::row::Survey;
use godot::prelude::*;
use heft_core::bridge::{Clock, PlankId, Site, StandingLoad};

impl World {
    pub(super) fn read_inbox(&mut self) {
        let mut inbox = inbox::take();
        // `loads`, `left` and `paused` name planks by number, so they come before a number is reused.
        for (plank, load) in inbox.loads {
            self.simulation.set_standing_load(plank, load);
        }
        for plank in inbox.left {
            inbox.regroup.extend(self.simulation.remove_plank(plank).map(id_of));
        }
        for plank in inbox.paused {
            if self.simulation.span_of(plank).is_some()
                && let Some(timing) = &mut self.timings[plank]
            {
                timing.read_process_mode();
            }
        }
        // Something as common as spawning a bullet beside the planks reports a change of order.
        inbox.reordered.retain(|id| {
            !inbox.regroup.contains(id)
                && self.groups.get(id).is_some_and(|group| !group.row.is_in_order())
        });
        let regrouped = inbox.regroup.into_iter().chain(inbox.reordered);
        // Loads go on last, when every link that they spread along is there.
        let loads: Vec<_> = regrouped.flat_map(|id| self.regroup(id)).collect();
        for (plank, load) in loads {
            self.simulation.set_standing_load(plank, load);
        }
        for id in inbox.moved {
            self.locate(id);
        }
        for id in inbox.retuned {
            self.retune(id);
        }
        for id in inbox.damaged {
            self.note_damage(id);
        }
        for id in inbox.riders {
            self.walkers.update_rider(id);
        }
        for id in inbox.woken_riders {
            self.walkers.wake(id);
        }
        for sighting in inbox.sightings {
            // The banks may have been added or moved since the last body came.
            if sighting.arrived {
                self.stale_thresholds.insert(sighting.group);
            }
            self.walkers.sight(sighting);
        }
    }

    pub(super) fn locate(&mut self, id: InstanceId) {
        let Some(group) = self.groups.get_mut(&id) else { return };
        let found = group.row.locate();
        let site = found.as_ref().and_then(|(world_node, to_world)| {
            Some(Site { world: world_node.world()?, to_world: *to_world })
        });
        group.world_node = found.map(|(world_node, _)| world_node);
        if self.simulation.locate(key(id), site) {
            self.stale_grounds.insert(id);
            self.look_around(id);
        }
    }

    /// Answers a change in where a group looks for feet.
    pub(super) fn look_around(&mut self, id: InstanceId) {
        self.stale_sensors.insert(id);
        if let Some((bounds, to_world)) = self.simulation.reach(key(id)) {
            self.walkers.wake_within(bounds.transformed(to_world));
        }
    }

    /// Not from a physics callback.
    pub(super) fn place_sensor(&mut self, id: InstanceId) {
        self.parked_sensors.remove(&id);
        let Some(group) = self.groups.get_mut(&id) else { return self.walkers.forget_sensor(id) };
        let old = group.sensor.take();
        group.sensor = self.simulation.reach(key(id)).and_then(|(bounds, to_world)| {
            let world_node = group.world_node.as_ref()?;
            let mut sensor = old.or_else(|| Sensor::new(id, world_node.space()))?;
            sensor.cover(bounds, to_world, group.mask, world_node.physics_space()?);
            Some(sensor)
        });
        if group.sensor.is_none() {
            self.walkers.forget_sensor(id);
        }
    }

    /// Drops a group whose parent has left the tree, or been freed.
    pub(super) fn forget_group(&mut self, id: InstanceId) {
        let Some(mut group) = self.groups.remove(&id) else { return };
        self.by_hand.remove(&id);
        for plank in inbox::take_left().into_iter().chain(group.row.disband()) {
            if let Some(other) = self.simulation.remove_plank(plank).map(id_of)
                && other != id
            {
                inbox::regroup(other);
            }
        }
        self.simulation.remove_span(key(id));
        if let Some(sensor) = group.sensor.take() {
            self.parked_sensors.insert(id, sensor);
        }
        self.stale_sensors.insert(id);
        if group.bridge.is_some_and(|bridge| bridge.structure().is_displaced.take()) {
            self.events.push(Event::new(id, Signal::Settled));
        }
    }

    /// Reads a group's planks afresh, and returns the standing loads on them.
    fn regroup(&mut self, id: InstanceId) -> Vec<(PlankId, StandingLoad)> {
        let is_followed = |node: &Gd<Node>| node.is_inside_tree() || self.by_hand.contains(&id);
        let node = Gd::<Node>::try_from_instance_id(id).ok().filter(is_followed);
        let group = node.and_then(|node| {
            self.groups.remove(&id).or_else(|| {
                let row = self.row_of?(&node)?;
                Some(Group::new(row, self.parked_sensors.remove(&id)))
            })
        });
        let Some(mut group) = group else {
            self.by_hand.remove(&id);
            self.forget_group(id);
            return Vec::new();
        };
        let Survey { layout, timings, loads } =
            group.row.survey(&mut self.simulation, &mut self.events);
        let count = layout.planks.len();
        for (plank, timing) in layout.planks.iter().zip(timings) {
            self.timings.resize(self.timings.len().max(plank.id + 1), None);
            self.timings[plank.id] = Some(timing);
        }
        // A deck has to carry and wake whatever it stops, whether or not the planks feel that.
        let stopped = if layout.deck.is_some() { u32::MAX } else { 0 };
        group.mask = layout.planks.iter().fold(stopped, |mask, plank| mask | plank.layers);
        group.is_automatic = layout.is_automatic;
        self.simulation.lay_out(key(id), layout);
        group.following_slabs =
            (self.simulation.clock_of(key(id)) == Clock::Ticks).then_some(count);
        let bridge = group.bridge.clone();
        self.groups.insert(id, group);
        if let Some(bridge) = bridge {
            bridge.show_wreck();
            self.stale_decks.insert(id);
            self.retune(id);
            self.note_damage(id);
        } else if count == 0 {
            self.forget_group(id);
        }
        self.locate(id);
        self.look_around(id);
        loads
    }

    fn retune(&mut self, id: InstanceId) {
        if let Some(tuning) = self.bridge(id).map(|bridge| bridge.tuning()) {
            let max_weight = (tuning.max_weight > 0.0).then_some(tuning.max_weight);
            self.simulation.tune(key(id), tuning.wind, max_weight);
            self.to_redraw.insert(id);
            // A plank that is already being stood on may have just become one that crumbles.
            for index in self.simulation.planks_underfoot(key(id), &self.walkers.feet()) {
                self.start_trembling(id, index);
            }
        }
    }
}
