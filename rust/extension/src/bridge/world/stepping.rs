//! Moving planks and riders on by a step.

use super::{Event, Groups, Push, Signal, Slot, World};
use crate::bridge::plank::Plank;
use crate::bridge::rider::{Passage, Rider};
use crate::frame::Tick;
use crate::frame::pause::Owner;
use crate::support::Weak;
use godot::prelude::*;
use heft_core::bridge::{Load, Motion, Network, PlankId, sub_steps};
use std::collections::BTreeSet;
use std::mem::take;
use std::rc::Rc;

impl World {
    pub(super) fn advance(&mut self, tick: &Tick) {
        if !(self.network.is_asleep() && self.walkers.is_empty() && self.pushes.is_empty()) {
            let longest = tick.scaled_seconds.max(tick.unscaled.seconds);
            self.run(longest, |slot| if slot.automatic { slot.seconds(tick) } else { 0.0 });
            self.lean_walkers(tick);
            self.walkers.send_idle_riders_to_sleep(&self.regions);
        }
        for id in self.falling.clone() {
            let bridge = self.groups.get(&id).and_then(|group| group.bridge.as_ref());
            let seconds = bridge.and_then(|bridge| {
                let settings = bridge.settings.borrow();
                settings
                    .auto_process
                    .then(|| own_seconds(tick, &bridge.node, settings.ignore_time_scale))
            });
            self.fall(id, seconds.unwrap_or(0.0));
        }
        self.update_bridges();
    }

    pub(super) fn step_group(&mut self, id: InstanceId, seconds: f64) {
        self.locate(id);
        self.run(seconds, |slot| {
            if slot.group.is_some_and(|(group, _)| group == id) { seconds } else { 0.0 }
        });
        if self.falling.contains(&id) {
            self.fall(id, seconds);
        }
        self.update_bridges();
    }

    pub(super) fn step_plank(&mut self, plank: &Plank, seconds: f64) {
        let Some(slot) = plank.slot.get() else { return };
        self.locate(plank.group());
        self.sample(0.0);
        let mut loads = Vec::new();
        self.walkers.all.values_mut().for_each(|walker| {
            walker.load(&self.groups, &self.network, 1.0, &mut loads, &mut self.events)
        });
        loads.extend(self.pushes.iter().map(|push| push.load));
        self.network.set_passing_loads(&loads);
        let motion = self.network.advance_alone(slot, seconds);
        self.pushes
            .retain_mut(|push| push.spend(if push.load.plank == slot { seconds } else { 0.0 }));
        self.show(&[(slot, motion)]);
        self.update_bridges();
    }

    fn sample(&mut self, seconds: f64) {
        self.walkers.sample(&self.groups, &self.regions, seconds);
        self.walkers.announce(&self.groups, &mut self.pushes, &mut self.events);
    }

    /// Steps the planks together. None of them is given more than `longest`.
    fn run(&mut self, longest: f64, seconds_for: impl Fn(&Slot) -> f64) {
        self.sample(longest);
        let Self { network, slots, groups, walkers, pushes, events, .. } = self;
        let seconds_for = |plank: PlankId| slots[plank].as_ref().map_or(0.0, &seconds_for);
        let count = sub_steps(longest);
        let mut loads_at = |through: f64, network: &Network, loads: &mut Vec<Load>| {
            walkers
                .all
                .values_mut()
                .for_each(|walker| walker.load(groups, network, through, loads, events));
            loads.extend(
                pushes.iter().map(|push| push.during(seconds_for(push.load.plank), through, count)),
            );
        };
        let mut moves = take(&mut self.moves);
        network.advance(count, &seconds_for, &mut loads_at, &mut moves);
        pushes.retain_mut(|push| push.spend(seconds_for(push.load.plank)));
        self.show(&moves);
        moves.clear();
        self.moves = moves;
    }

    fn show(&mut self, moves: &[(PlankId, Motion)]) {
        let Self { slots, groups, stirred, events, .. } = self;
        let group_of =
            |&(slot, _): &(PlankId, Motion)| slots[slot].as_ref()?.group.map(|(group, _)| group);
        // Neighbours tend to come together, so this looks a group up once for many planks.
        for run in moves.chunk_by(|a, b| group_of(a) == group_of(b)) {
            show_run(run, group_of(&run[0]), slots, groups, stirred, events);
        }
    }

    fn lean_walkers(&self, tick: &Tick) {
        for walker in self.walkers.all.values() {
            let plank = walker
                .standing(&self.groups)
                .map(|(group, footing)| group.span.boards()[footing.main.board].plank);
            let on_plank =
                plank.and_then(|plank| self.slots[plank].as_ref()).map(|slot| slot.seconds(tick));
            let passage = walker.passage(&self.groups, &self.network);
            let on_deck = passage.now.is_some_and(|surface| surface.is_deck);
            let has_art = |rider: &Rc<Rider>| on_deck && rider.has_art();
            if walker.body.is_some() && (on_deck || !walker.is_upright()) {
                let waits = walker
                    .subject
                    .peek()
                    .is_none_or(|body| tick.waits(Owner::Node(&body.clone().upcast())));
                let seconds = on_plank.unwrap_or(if waits { 0.0 } else { tick.scaled_seconds });
                walker.sink_art(
                    seconds,
                    if walker.rider.as_ref().is_some_and(has_art) {
                        Passage::default()
                    } else {
                        passage
                    },
                );
            }
            let Some(rider) = &walker.rider else { continue };
            let settings = *rider.settings.borrow();
            if settings.auto_process && (passage.now.is_some() || !rider.stance.lean().is_at_rest())
            {
                let own = || own_seconds(tick, &rider.node, settings.ignore_time_scale);
                rider.advance(on_plank.unwrap_or_else(own), passage);
            }
        }
    }

    fn fall(&mut self, id: InstanceId, seconds: f64) {
        let bridge = self.groups.get(&id).and_then(|group| group.bridge.as_ref());
        if !bridge.is_some_and(|bridge| bridge.fall(seconds)) {
            self.falling.remove(&id);
        }
        self.stirred.insert(id);
    }

    fn update_bridges(&mut self) {
        for id in take(&mut self.stirred) {
            let Some((group, bridge)) =
                self.groups.get(&id).and_then(|group| Some((group, group.bridge.as_ref()?)))
            else {
                continue;
            };
            bridge.draw_ropes();
            let displaced = group.displaced > 0 || self.falling.contains(&id);
            if bridge.displaced.replace(displaced) != displaced {
                self.events.push(Event::new(
                    &bridge.node,
                    if displaced { Signal::Started } else { Signal::Settled },
                ));
            }
        }
    }
}

/// Puts the motions of planks in one group on their nodes.
fn show_run(
    moves: &[(PlankId, Motion)],
    id: Option<InstanceId>,
    slots: &[Option<Slot>],
    groups: &mut Groups,
    stirred: &mut BTreeSet<InstanceId>,
    events: &mut Vec<Event>,
) {
    let Some((id, group)) = id.and_then(|id| Some((id, groups.get_mut(&id)?))) else { return };
    stirred.insert(id);
    let mut ropes = group.bridge.as_ref().map(|bridge| bridge.ropes.borrow_mut());
    for &(slot, motion) in moves {
        let Some(Slot { plank, group: Some((_, index)), .. }) = &slots[slot] else { continue };
        let was_displaced = plank.is_displaced();
        plank.show(motion);
        if plank.is_displaced() != was_displaced {
            group.displaced =
                if was_displaced { group.displaced.saturating_sub(1) } else { group.displaced + 1 };
            events.push(Event::new(
                &plank.node,
                if was_displaced { Signal::Settled } else { Signal::Started },
            ));
        }
        if let Some(ropes) = &mut ropes {
            ropes.touch(*index);
        }
    }
}

/// This frame's step on a node's own clock, which stands still outside the tree.
fn own_seconds(tick: &Tick, node: &Weak<Node2D>, ignore_time_scale: bool) -> f64 {
    if node.is_inside_tree() {
        tick.seconds_for(node, ignore_time_scale).unwrap_or(0.0)
    } else {
        0.0
    }
}

impl Slot {
    /// This frame's step on the plank's clock.
    fn seconds(&self, tick: &Tick) -> f64 {
        match &self.unscaled_by {
            Some(node) => own_seconds(tick, node, true),
            None if self.can_process => tick.scaled_seconds,
            None => 0.0,
        }
    }
}

impl Push {
    /// Its load in the sub-step that ends at `through`. It may end partway through one.
    fn during(&self, seconds: f64, through: f64, sub_steps: u32) -> Load {
        let sub_step = seconds / f64::from(sub_steps);
        let share = if seconds > 0.0 {
            (self.seconds_left - through * seconds) / sub_step + 1.0
        } else {
            1.0
        };
        Load { weight: self.load.weight * share.clamp(0.0, 1.0), ..self.load }
    }

    /// Says whether any of it is left.
    fn spend(&mut self, seconds: f64) -> bool {
        self.seconds_left -= seconds;
        self.seconds_left > 1e-9
    }
}
