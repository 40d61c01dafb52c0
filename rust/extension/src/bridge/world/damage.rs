//! Letting time pass for bridges that are breaking.

use super::state::World;
use crate::bridge::event::{Event, Signal};
use crate::bridge::physics::bodies_in;
use crate::bridge::placed::key;
use crate::bridge::row::own_seconds;
use crate::frame::Tick;
use godot::prelude::*;
use heft_core::bridge::{Clock, DamageEvent};
use std::collections::BTreeSet;
use std::mem::take;

impl World {
    /// Takes up a change in a bridge's damage.
    pub(super) fn note_damage(&mut self, id: InstanceId) {
        let Some(bridge) = self.bridge(id) else { return };
        self.simulation.set_broken(key(id), bridge.structure().damage.borrow().broken());
        self.damaged.insert(id);
        self.note_holes(id, &bridge.structure().withheld.borrow());
        self.walkers.wake_bodies_near(id);
        bridge.damage_changed();
    }

    /// Makes repaired planks solid, except one that would trap a body halfway through it.
    pub(super) fn admit_repairs(&mut self) {
        for id in take(&mut self.repairing) {
            let Some(bridge) = self.bridge(id) else { continue };
            let (structure, style) = (bridge.structure(), bridge.deck_style());
            let traps = |index: usize| {
                let (physics_space, _) = structure.placed.physics_space()?;
                let bodies =
                    |room| bodies_in(structure.placed.space(), physics_space, room, style.layers);
                let [above, below] = &self.simulation.room_around(key(id), index)?;
                bodies(below).into_iter().find(|body| bodies(above).contains(body))
            };
            let mut withheld = structure.withheld.borrow_mut();
            let count = withheld.len();
            withheld.retain(|&index| style.one_way_margin.is_none() && traps(index).is_some());
            if withheld.len() == count {
                self.repairing.insert(id);
            } else {
                self.note_holes(id, &withheld);
            }
        }
    }

    fn note_holes(&mut self, id: InstanceId, withheld: &BTreeSet<usize>) {
        self.simulation.set_withheld(key(id), withheld);
        self.stale_thresholds.insert(id);
        self.stale_grounds.insert(id);
        if !withheld.is_empty() {
            self.repairing.insert(id);
        }
        if self.simulation.clock_of(key(id)) == Clock::Frames {
            self.stale_decks.insert(id);
        }
    }

    /// Planks break on the clock that their deck moves on, and fall on frames.
    pub(super) fn advance_damage(&mut self, clock: Clock, tick: &Tick) {
        for id in self.damaged.clone() {
            let seconds = self.bridge(id).map_or(0.0, |bridge| {
                let (tuning, node) = (bridge.tuning(), &bridge.structure().node);
                if tuning.auto_process {
                    own_seconds(tick, node, tuning.ignore_time_scale)
                } else {
                    0.0
                }
            });
            if self.simulation.clock_of(key(id)) == clock {
                self.count_down(id, seconds);
            }
            if clock == Clock::Frames {
                self.animate(id, seconds);
            }
        }
    }

    pub(super) fn count_down(&mut self, id: InstanceId, seconds: f64) {
        let Some(bridge) = self.bridge(id) else { return };
        let events = bridge.structure().damage.borrow_mut().count_down(seconds);
        if events.iter().any(|event| matches!(event, DamageEvent::Broke(_))) {
            self.note_damage(id);
        }
        let signal = |event| match event {
            DamageEvent::Trembled(index) => Signal::PlankTrembled(index),
            DamageEvent::Broke(index) => Signal::PlankBroke(index),
            DamageEvent::Crumbled => Signal::Crumbled,
        };
        self.events.extend(events.into_iter().map(|event| Event::new(id, signal(event))));
    }

    pub(super) fn animate(&mut self, id: InstanceId, seconds: f64) {
        let bridge = self.bridge(id);
        if let Some(bridge) = &bridge {
            bridge.animate(seconds);
        }
        if bridge.is_none_or(|bridge| bridge.structure().damage.borrow().is_idle()) {
            self.damaged.remove(&id);
        }
        self.to_redraw.insert(id);
    }

    pub(super) fn start_trembling(&mut self, id: InstanceId, index: usize) {
        let Some(bridge) = self.bridge(id) else { return };
        let delay = bridge.tuning().crumble_delay;
        if delay > 0.0 {
            bridge.structure().damage.borrow_mut().tremble(index, delay);
            self.damaged.insert(id);
            self.count_down(id, 0.0);
        }
    }

    pub(super) fn overload(&mut self, id: InstanceId, index: usize, weight: f64) {
        let Some(bridge) = self.bridge(id) else { return };
        self.events.push(Event::new(id, Signal::PlankOverloaded { index, weight }));
        bridge.structure().damage.borrow_mut().snap(index);
        self.count_down(id, 0.0);
    }
}
