//! Letting time pass for bridges that are breaking.

use super::group::own_seconds;
use super::{Event, Signal, World, key};
use crate::bridge::any_bridge::AnyBridge;
use crate::frame::Tick;
use godot::prelude::*;
use heft_core::bridge::{Clock, News};
use std::rc::Rc;

impl World {
    pub(super) fn bridge(&self, id: InstanceId) -> Option<Rc<dyn AnyBridge>> {
        self.groups.get(&id)?.bridge.clone()
    }

    /// Takes up a change in a bridge's damage.
    pub(super) fn note_damage(&mut self, id: InstanceId) {
        let Some(bridge) = self.bridge(id) else { return };
        self.simulation.set_broken(key(id), bridge.structure().damage.borrow().broken());
        self.damaged.insert(id);
        self.stale_decks.extend((self.simulation.clock_of(key(id)) == Clock::Frames).then_some(id));
        self.walkers.wake_bodies_near(id);
        bridge.damage_changed();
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
        let news = bridge.structure().damage.borrow_mut().count_down(seconds);
        if news.iter().any(|news| matches!(news, News::Broke(_))) {
            self.note_damage(id);
        }
        let signal = |news| match news {
            News::Trembled(index) => Signal::PlankTrembled(index),
            News::Broke(index) => Signal::PlankBroke(index),
            News::Crumbled => Signal::Crumbled,
        };
        self.events.extend(news.into_iter().map(|news| Event::new(id, signal(news))));
    }

    pub(super) fn animate(&mut self, id: InstanceId, seconds: f64) {
        let bridge = self.bridge(id);
        bridge.iter().for_each(|bridge| bridge.animate(seconds));
        if bridge.is_none_or(|bridge| bridge.structure().damage.borrow().is_idle()) {
            self.damaged.remove(&id);
        }
        self.stirred.insert(id);
    }

    pub(super) fn weaken(&mut self, id: InstanceId, index: usize) {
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
