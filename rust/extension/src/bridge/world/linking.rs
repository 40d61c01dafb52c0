//! Bringing the world up to date with the inbox: who is in which group, and linked to whom.

use super::group::Group;
use super::{Event, Signal, Slot, World, inbox};
use crate::bridge::plank::Plank;
use crate::bridge::plank_node::BridgePlank;
use crate::bridge::structure::Bridge;
use crate::support::convert::ToCore;
use godot::prelude::*;
use heft_core::bridge::{Board, Link, Load, PlankId, Rope, Span};
use std::rc::Rc;

impl World {
    pub(super) fn read_inbox(&mut self) {
        let mut inbox = inbox::take();
        for slot in inbox.left {
            inbox.regroup.extend(self.release(slot));
        }
        // Something as common as spawning a bullet beside the planks reports a change of order.
        inbox.reordered.retain(|id| {
            !inbox.regroup.contains(id)
                && self.groups.get(id).is_some_and(|group| !group.is_in_order())
        });
        for id in inbox.regroup.into_iter().chain(inbox.reordered) {
            self.regroup(id);
            // Loads go on last, when every link that they spread along is there.
            inbox.loads.extend(
                self.groups.get(&id).into_iter().flat_map(|group| group.planks.iter().cloned()),
            );
        }
        for slot in inbox.paused {
            if let Some(slot) = &mut self.slots[slot] {
                slot.can_process = slot.plank.can_process();
            }
        }
        inbox.moved.into_iter().for_each(|id| self.locate(id));
        inbox.loads.iter().for_each(|plank| self.load(plank));
        inbox.riders.into_iter().for_each(|id| self.walkers.enrol(id));
        inbox.stirring_riders.into_iter().for_each(|id| self.walkers.wake(id));
        inbox.sightings.into_iter().for_each(|sighting| self.walkers.sight(sighting));
    }

    pub(super) fn locate(&mut self, id: InstanceId) {
        if self.groups.get_mut(&id).is_some_and(|group| group.locate(&mut self.regions)) {
            self.stale_sensors.insert(id);
            if let Some((_, bounds)) = self.groups[&id].presence {
                self.walkers.wake_within(bounds);
            }
        }
    }

    /// Drops a group whose parent has left the tree, or been freed.
    pub(super) fn forget_group(&mut self, id: InstanceId) {
        let Some(mut group) = self.groups.remove(&id) else { return };
        self.by_hand.remove(&id);
        let slots = group.planks.iter().filter_map(|plank| plank.slot.take());
        for slot in inbox::take_left().into_iter().chain(slots) {
            if let Some(other) = self.release(slot).filter(|&other| other != id) {
                inbox::regroup(other);
            }
        }
        group.leave(&mut self.regions);
        self.walkers.lose_place(id);
        self.parked_sensors.extend(group.sensor.take().map(|sensor| (id, sensor)));
        self.stale_sensors.insert(id);
        self.stale_decks.retain(|(other, _)| *other != id);
        if let Some(bridge) = group.bridge.as_ref().filter(|bridge| bridge.displaced.take()) {
            self.events.push(Event::new(&bridge.node, Signal::Settled));
        }
    }

    fn regroup(&mut self, id: InstanceId) {
        let is_followed = |node: &Gd<Node>| node.is_inside_tree() || self.by_hand.contains(&id);
        let Some(node) = Gd::<Node>::try_from_instance_id(id).ok().filter(is_followed) else {
            self.by_hand.remove(&id);
            return self.forget_group(id);
        };
        let planks = members(&node);
        let mut group = match self.groups.remove(&id) {
            Some(group) => group,
            None if planks.is_empty() => {
                self.by_hand.remove(&id);
                return;
            }
            None => Group::new(&node, self.parked_sensors.remove(&id)),
        };
        group.planks = planks;
        if let Some(bridge) = group.bridge.clone() {
            bridge.survey(&group.planks);
            self.stirred.insert(id);
            self.stale_decks.push((id, bridge.clone()));
            if bridge.has_collapsed() {
                // Its planks are the collapse's to move now.
                self.falling.insert(id);
                for plank in std::mem::take(&mut group.planks) {
                    if plank.is_displaced() {
                        self.events.push(Event::new(&plank.node, Signal::Settled));
                    }
                    plank.motion.take();
                    plank.slot.take().map(|slot| self.release(slot));
                }
            }
        }
        self.link(id, &mut group);
        self.walkers.lose_place(id);
        self.stale_sensors.insert(id);
        let is_empty = group.planks.is_empty() && group.bridge.is_none();
        self.groups.insert(id, group);
        if is_empty { self.forget_group(id) } else { self.locate(id) }
    }

    fn link(&mut self, id: InstanceId, group: &mut Group) {
        let (planks, bridge) = (&group.planks, group.bridge.as_deref());
        let slots: Vec<_> = planks.iter().map(|plank| self.slot_for(plank)).collect();
        let rests: Vec<_> = planks.iter().map(|plank| plank.rest().to_core()).collect();
        let settings = bridge.map(|bridge| bridge.settings.borrow().clone());
        let side_view = settings.as_ref().filter(|settings| settings.is_side_view());
        for (index, plank) in planks.iter().enumerate() {
            if plank.is_displaced() {
                // The game may have moved it while it lay still under a load.
                plank.show(plank.motion.get());
            }
            let own = plank.settings.borrow();
            let clock_from_bridge = !own.ignore_time_scale
                && settings.as_ref().is_some_and(|settings| settings.ignore_time_scale);
            self.slots[slots[index]] = Some(Slot {
                plank: plank.clone(),
                group: Some((id, index)),
                can_process: plank.can_process(),
                automatic: own.auto_process
                    && settings.as_ref().is_none_or(|settings| settings.auto_process),
                unscaled_by: bridge
                    .filter(|_| clock_from_bridge)
                    .map(|bridge| bridge.node.clone())
                    .or_else(|| own.ignore_time_scale.then(|| plank.node.clone())),
            });
        }
        let mut boards = Vec::with_capacity(planks.len());
        for (index, plank) in planks.iter().enumerate() {
            let (own, rest) = (*plank.settings.borrow(), rests[index]);
            let links = [0, 1].map(|side| match plank.has_link(side) && side_view.is_none() {
                true if !is_cut(bridge, planks, index, side) => self.chosen_link(id, plank, side),
                _ => sibling_link(bridge, planks, &slots, index, side),
            });
            let rope = side_view.map(|settings| {
                let (before, after) = (index.saturating_sub(1), (index + 1).min(planks.len() - 1));
                let across = rest
                    .inverse()
                    .transform_vector2(rests[after].translation - rests[before].translation)
                    .x;
                let pitch =
                    Some(across / (after - before) as f64).filter(|pitch| pitch.is_normal());
                Rope::new(
                    settings.rope,
                    index,
                    planks.len(),
                    pitch.unwrap_or(own.size.x.into()),
                    settings.anchored,
                )
            });
            self.network.configure(slots[index], own.rule, rope);
            self.network.link(slots[index], links);
            let neighbours = links.map(|link| {
                let Link::Plank(slot) = link else { return None };
                self.slots[slot]
                    .as_ref()?
                    .group
                    .filter(|&(group, at)| group == id && at != index && at < planks.len())
                    .map(|(_, at)| at)
            });
            let size = own.size.to_core();
            let deck_y =
                side_view.map(|_| if plank.made.get().hangs { 0.0 } else { -size.y / 2.0 });
            boards.push(Board {
                plank: slots[index],
                rest,
                size,
                layers: own.rider_mask as u32,
                deck_y,
                neighbours,
            });
        }
        group.mask =
            planks.iter().fold(0, |mask, plank| mask | plank.settings.borrow().rider_mask as u32);
        group.automatic =
            slots.iter().any(|&slot| self.slots[slot].as_ref().is_some_and(|slot| slot.automatic));
        group.displaced = planks.iter().filter(|plank| plank.is_displaced()).count();
        group.span = Span::new(boards);
    }

    fn chosen_link(&mut self, group: InstanceId, plank: &Plank, side: usize) -> Link {
        let Some(other) = plank.link(side).as_ref().map(BridgePlank::state) else {
            return Link::Free;
        };
        if !other.referrers.borrow().contains(&group) {
            other.referrers.borrow_mut().push(group);
        }
        if other.node.is_inside_tree() == plank.node.is_inside_tree() {
            Link::Plank(self.slot_for(&other))
        } else {
            Link::Free
        }
    }

    fn slot_for(&mut self, plank: &Rc<Plank>) -> PlankId {
        plank.slot.get().unwrap_or_else(|| {
            let slot = self.network.add();
            self.slots.resize_with(self.slots.len().max(slot + 1), || None);
            self.slots[slot] = Some(Slot {
                plank: plank.clone(),
                group: None,
                automatic: false,
                can_process: false,
                unscaled_by: None,
            });
            plank.slot.set(Some(slot));
            slot
        })
    }

    /// Returns the group that the plank was in.
    fn release(&mut self, slot: PlankId) -> Option<InstanceId> {
        self.network.remove(slot);
        self.pushes.retain(|push| push.load.plank != slot);
        self.slots[slot].take()?.group.map(|(group, _)| group)
    }

    fn load(&mut self, plank: &Plank) {
        if let Some(slot) = plank.slot.get() {
            let (weight, off_center) = plank.load.get();
            self.network.set_standing_load(Load { plank: slot, weight, off_center });
        }
    }
}

/// The planks whose group is `node`.
fn members(node: &Gd<Node>) -> Vec<Rc<Plank>> {
    let alone =
        node.clone().try_cast::<BridgePlank>().ok().filter(|plank| plank.get_parent().is_none());
    alone.iter().map(BridgePlank::state).chain(Plank::all_below(node)).collect()
}

fn is_cut(bridge: Option<&Bridge>, planks: &[Rc<Plank>], index: usize, side: usize) -> bool {
    let before_the_gap = (index + side).checked_sub(1);
    bridge.zip(before_the_gap).is_some_and(|(bridge, at)| bridge.is_cut_after(&planks[at]))
}

fn sibling_link(
    bridge: Option<&Bridge>,
    planks: &[Rc<Plank>],
    slots: &[PlankId],
    index: usize,
    side: usize,
) -> Link {
    match (index + 2 * side).checked_sub(1).and_then(|at| slots.get(at)) {
        _ if is_cut(bridge, planks, index, side) => Link::Free,
        Some(&slot) => Link::Plank(slot),
        None if bridge.is_some_and(|bridge| bridge.settings.borrow().anchored) => Link::Anchor,
        None => Link::Free,
    }
}
