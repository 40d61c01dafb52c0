//! The speeds that the game has asked for.

use super::zone::SpeedRequest;
use crate::frame::pause::Owner;
use crate::frame::{self, Tick};
use crate::support::{Crossing, IdMap, Subject, direct, name, state, tree};
use crate::time::{cosmetic, engine_clock, holds};
use godot::prelude::*;
use heft_core::speed::{Speed, within_range};
use std::cell::{Cell, RefCell};

const FULL_SPEED_GROUP: &str = "heft_full_speed";

#[derive(Default)]
struct Asked(RefCell<IdMap<Entry>>);

/// Whether the requests may differ from those that were last handed out.
#[derive(Default)]
struct HasChanged(Cell<bool>);

struct Entry {
    node: Subject,
    speed: Speed,
    /// Whether this frame has run at the speed from the start, and so counts towards a duration.
    has_begun: bool,
}

pub(super) fn set(node: &Gd<Node>, value: f64, seconds: Option<f64>) {
    change(node, |speed| speed.set(value, seconds));
    if let Some(entry) = state::<Asked>().0.borrow_mut().get_mut(&node.instance_id()) {
        entry.has_begun = false;
    }
}

pub fn change(node: &Gd<Node>, edit: impl FnOnce(&mut Speed)) {
    if cosmetic::may_act_on(node) {
        let blank =
            || Entry { node: Subject::new(node), speed: Speed::default(), has_begun: false };
        state::<Asked>().0.borrow_mut().entry(node.instance_id()).or_insert_with(blank);
        change_if_any(node.instance_id(), edit);
    }
}

/// As [`change`], but only for a node that has a speed already. It may have been freed, or cleared.
pub fn change_if_any(node: InstanceId, edit: impl FnOnce(&mut Speed)) {
    let asked = state::<Asked>();
    let mut all = asked.0.borrow_mut();
    let Some(Entry { speed, .. }) = all.get_mut(&node) else { return };
    let was_held = speed.value() == 0.0;
    edit(speed);
    state::<HasChanged>().0.set(true);
    let is_held = speed.value() == 0.0;
    if speed.is_plain() {
        all.remove(&node);
    }
    drop(all);
    if is_held != was_held {
        holds::set_lasting(node, is_held);
    }
}

pub(super) fn speed_of(node: &Gd<Node>) -> f64 {
    let asked = state::<Asked>();
    let all = asked.0.borrow();
    let entries = tree::lineage(node).filter_map(|node| all.get(&node.instance_id()));
    within_range(entries.map(|entry| entry.speed.value()).product())
}

/// The request of each node in the tree, or `None` if none has changed. A speed of 0 is left to its hold.
pub(super) fn new_requests() -> Option<IdMap<SpeedRequest>> {
    // No signal says that a node has joined a group, so the group is read each time in slow motion,
    // and once after.
    let is_slow_motion = engine_clock::slow_motion_share() < 1.0;
    if !state::<HasChanged>().0.replace(is_slow_motion) && !is_slow_motion {
        return None;
    }
    let asked = state::<Asked>();
    let all = asked.0.borrow();
    let request = |(&id, entry): (&InstanceId, &Entry)| {
        let speed = entry.speed.value();
        let is_wanted = speed != 0.0 && speed != 1.0 && entry.node.in_tree().is_some();
        is_wanted.then_some((id, SpeedRequest { speed, ..SpeedRequest::NONE }))
    };
    let mut requests: IdMap<_> = all.iter().filter_map(request).collect();
    if is_slow_motion && let Some(tree) = frame::tree() {
        for node in tree.get_nodes_in_group(&name(FULL_SPEED_GROUP)).iter_shared() {
            requests.entry(node.instance_id()).or_insert(SpeedRequest::NONE).is_full_speed = true;
        }
    }
    Some(requests)
}

pub(super) fn begin_frame() {
    for entry in state::<Asked>().0.borrow_mut().values_mut() {
        entry.has_begun = true;
    }
}

pub(super) fn count(tick: &Tick) {
    let mut changed = Vec::new();
    state::<Asked>().0.borrow_mut().retain(|&id, Entry { node, speed, has_begun }| {
        let before = speed.value();
        if !direct::exists(id) {
            *speed = Speed::default();
        } else if *has_begun
            && speed.is_passing()
            && !node.peek().is_some_and(|node| tick.waits(Owner::Node(node)))
        {
            speed.advance(tick.scaled_seconds);
        }
        if speed.value() != before {
            changed.push((id, speed.value() == 0.0));
        }
        !speed.is_plain()
    });
    for (id, is_held) in changed {
        state::<HasChanged>().0.set(true);
        holds::set_lasting(id, is_held);
    }
}

pub(super) fn note(node: InstanceId, crossing: Crossing) {
    let asked = state::<Asked>();
    let mut all = asked.0.borrow_mut();
    if let Some(entry) = all.get_mut(&node) {
        entry.node.note(crossing);
        state::<HasChanged>().0.set(true);
    }
}

pub(super) fn clear(node: &Gd<Node>) {
    forget(node.instance_id());
}

pub(super) fn clear_all() {
    forget_if(|_| true);
}

pub(super) fn refresh() {
    forget_if(|entry| entry.node.peek().is_some_and(|node| !cosmetic::may_act_on(node)));
}

fn forget_if(is_over: fn(&Entry) -> bool) {
    let asked = state::<Asked>();
    let over: Vec<_> =
        asked.0.borrow().iter().filter(|(_, entry)| is_over(entry)).map(|(&id, _)| id).collect();
    over.into_iter().for_each(forget);
}

fn forget(node: InstanceId) {
    change_if_any(node, |speed| *speed = Speed::default());
}
