//! What has changed since the world last looked.
//!
//! Nodes report here instead of reaching into the world, so it is safe to report at any moment,
//! even while the world is moving that very node.

use super::State;
use crate::bridge::plank::Plank;
use crate::support::Weak;
use crate::support::role;
use crate::support::state;
use crate::support::state::Borrowing;
use godot::prelude::*;
use heft_core::bridge::PlankId;
use std::collections::BTreeSet;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct Inbox {
    pub left: Vec<PlankId>,
    pub paused: Vec<PlankId>,
    pub regroup: BTreeSet<InstanceId>,
    pub reordered: BTreeSet<InstanceId>,
    pub moved: BTreeSet<InstanceId>,
    pub loads: Vec<Rc<Plank>>,
    pub riders: Vec<InstanceId>,
    pub stirring_riders: Vec<InstanceId>,
    pub sightings: Vec<Sighting>,
}

/// One of a body's shapes has come near a group, or gone away.
pub(super) struct Sighting {
    pub group: InstanceId,
    pub body: InstanceId,
    pub arrived: bool,
}

/// A plank has left its group.
pub fn left(slot: PlankId) {
    post(|inbox| inbox.left.push(slot));
}

/// A plank has been paused, disabled, or let go on.
pub fn paused(slot: PlankId) {
    post(|inbox| inbox.paused.push(slot));
}

/// A group's planks, their places or their settings have changed.
pub fn regroup(group: InstanceId) {
    post(|inbox| _ = inbox.regroup.insert(group));
}

/// A group's parent may have moved.
pub fn moved(group: InstanceId) {
    post(|inbox| _ = inbox.moved.insert(group));
}

pub fn load(plank: &Rc<Plank>) {
    post(|inbox| inbox.loads.push(plank.clone()));
}

/// A rider has entered or left the tree.
pub fn rider(rider: InstanceId) {
    post(|inbox| inbox.riders.push(rider));
}

/// A rider that was being left alone has moved, or been changed.
pub fn rider_stirred(rider: InstanceId) {
    post(|inbox| inbox.stirring_riders.push(rider));
}

/// Makes a report about `node`, which a script in a thread group may have moved. Outside the tree,
/// another thread is only setting it up or freeing it.
pub fn from_any_thread(node: &Weak<Node2D>, id: InstanceId, report: fn(InstanceId)) {
    if role::on_main_thread() {
        report(id);
    } else if node.is_inside_tree() {
        role::callable_for_any_thread(move || report(id)).call_deferred(&[]);
    }
}

/// Some child of a group's parent has been added, removed or moved.
pub(super) fn reordered(group: InstanceId) {
    post(|inbox| _ = inbox.reordered.insert(group));
}

pub(super) fn sighting(sighting: Sighting) {
    post(|inbox| inbox.sightings.push(sighting));
}

pub(super) fn take() -> Inbox {
    state::<State>().inbox.take()
}

pub(super) fn take_left() -> Vec<PlankId> {
    std::mem::take(&mut state::<State>().inbox.borrow_mut().left)
}

fn post(add: impl FnOnce(&mut Inbox)) {
    if role::in_game() {
        state::<State>().inbox.with_borrow_mut(add);
    }
}
