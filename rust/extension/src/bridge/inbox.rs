//! What has changed since the world last looked.
//!
//! Nodes report here instead of reaching into the world, so it is safe to report at any moment,
//! even while the world is moving that very node.

use crate::support::state::Borrowing;
use crate::support::tree::Space;
use crate::support::{Weak, role, state};
use godot::prelude::*;
use heft_core::bridge::{PlankId, StandingLoad};
use std::cell::RefCell;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Inbox {
    pub left: Vec<PlankId>,
    pub paused: Vec<PlankId>,
    pub regroup: BTreeSet<InstanceId>,
    pub reordered: BTreeSet<InstanceId>,
    pub moved: BTreeSet<InstanceId>,
    pub retuned: BTreeSet<InstanceId>,
    pub damaged: BTreeSet<InstanceId>,
    pub loads: Vec<(PlankId, StandingLoad)>,
    pub riders: Vec<InstanceId>,
    pub woken_riders: Vec<InstanceId>,
    pub sightings: Vec<Sighting>,
}

/// One of a body's shapes has come near a group, or gone away.
pub struct Sighting {
    pub group: InstanceId,
    pub body: InstanceId,
    pub space: Space,
    pub arrived: bool,
}

/// A plank has left its group.
pub fn plank_left(plank: PlankId) {
    post(|inbox| inbox.left.push(plank));
}

/// A plank has been paused, disabled, or let go on.
pub fn paused(plank: PlankId) {
    post(|inbox| inbox.paused.push(plank));
}

/// A group's planks, their places or their settings have changed.
pub fn regroup(group: InstanceId) {
    post(|inbox| _ = inbox.regroup.insert(group));
}

/// A group's parent may have moved.
pub fn moved(group: InstanceId) {
    post(|inbox| _ = inbox.moved.insert(group));
}

/// A bridge has a new look, or a new setting that leaves its planks linked as they are.
pub fn retuned(bridge: InstanceId) {
    post(|inbox| _ = inbox.retuned.insert(bridge));
}

pub fn damaged(bridge: InstanceId) {
    post(|inbox| _ = inbox.damaged.insert(bridge));
}

pub fn load(plank: PlankId, load: StandingLoad) {
    post(|inbox| inbox.loads.push((plank, load)));
}

/// A rider has entered or left the tree.
pub fn rider(rider: InstanceId) {
    post(|inbox| inbox.riders.push(rider));
}

/// A sleeping rider has moved, or been changed.
pub fn rider_woke(rider: InstanceId) {
    post(|inbox| inbox.woken_riders.push(rider));
}

/// Makes a report about `node`, which a script in a thread group may have moved. Outside the tree,
/// another thread is only setting it up or freeing it.
pub fn from_any_thread(node: &Weak<impl Inherits<Node>>, id: InstanceId, report: fn(InstanceId)) {
    if role::on_main_thread() {
        report(id);
    } else if node.is_inside_tree() {
        role::callable_for_any_thread(move || report(id)).call_deferred(&[]);
    }
}

/// Some child of a group's parent has been added, removed or moved.
pub fn reordered(group: InstanceId) {
    post(|inbox| _ = inbox.reordered.insert(group));
}

pub fn sighting(sighting: Sighting) {
    post(|inbox| inbox.sightings.push(sighting));
}

pub fn take() -> Inbox {
    state::<RefCell<Inbox>>().take()
}

pub fn take_left() -> Vec<PlankId> {
    std::mem::take(&mut state::<RefCell<Inbox>>().borrow_mut().left)
}

fn post(add: impl FnOnce(&mut Inbox)) {
    if role::in_game() {
        state::<RefCell<Inbox>>().with_borrow_mut(add);
    }
}
