//! The rigid bodies in a hold.
//!
//! Each is stopped just before a physics step and is rigid again just after it. So an impulse, or a
//! new velocity, acts on it as usual, and shows when the hold ends.

use super::joints;
use super::stopped_body::{self, StoppedBody};
use crate::frame;
use crate::support::{Classed, IdMap, Native, Weak, state};
use godot::classes::{Engine, RigidBody2D, RigidBody3D};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeSet;

/// Long enough for gravity to take a body past the speed at which it counts as still.
const WAKING_SECONDS: f64 = 0.1;

#[derive(Default)]
struct State {
    /// Each held body, with the bodies that are joined to it.
    assemblies: RefCell<IdMap<Vec<Weak<Node>>>>,
    stopped: RefCell<IdMap<StoppedBody>>,
    /// Bodies that may not sleep yet, with the seconds to go. Godot Physics remembers that a body was
    /// still before its hold, and at a high tick rate would put it to sleep in mid-air after one step.
    waking: RefCell<IdMap<(Weak<Node>, f64)>>,
}

pub fn may_be_rigid(node: &Gd<Node>) -> bool {
    node.is::<RigidBody2D>() || node.is::<RigidBody3D>() || node.is_class("PhysicalBone3D")
}

pub fn hold(body: &Gd<Node>) {
    let state = state::<State>();
    if state.assemblies.borrow().contains_key(&body.instance_id()) {
        return;
    }
    let assembly = joints::assembly_of(body);
    assembly.iter().filter_map(Weak::get).for_each(stopped_body::rewind);
    state.assemblies.borrow_mut().insert(body.instance_id(), assembly);
    if Engine::singleton().is_in_physics_frame() {
        // Deferred twice, so that a deferred impulse from the same hit still finds it rigid.
        frame::defer(|| frame::defer(stop_all));
    }
}

pub fn release(is_over: impl Fn(InstanceId) -> bool) {
    let state = state::<State>();
    let over: Vec<_> = state.assemblies.borrow_mut().extract_if(.., |&id, _| is_over(id)).collect();
    for body in over.into_iter().flat_map(|(_, assembly)| assembly) {
        let stopped = state.stopped.borrow_mut().remove(&body.id());
        match stopped {
            // A body in a space cannot change its mode in a physics callback.
            Some(mut stopped) if stopped.is_in_tree() && frame::in_physics_callback() => {
                stopped.show_velocities();
                state.stopped.borrow_mut().insert(body.id(), stopped);
            }
            Some(stopped) => stopped.resume(),
            None => {}
        }
        if let Some(node) = body.get().filter(|node| node.is_inside_tree()) {
            stopped_body::allow_sleep(node, false);
            state.waking.borrow_mut().insert(body.id(), (body, WAKING_SECONDS));
        }
    }
}

pub fn is_held(body: InstanceId) -> bool {
    state::<State>().assemblies.borrow().contains_key(&body)
}

pub fn begin_tick(seconds: f64) {
    let state = state::<State>();
    resume_all();
    let is_awake = |_: &InstanceId, (_, left): &mut (Weak<Node>, f64)| {
        *left -= seconds;
        *left <= 0.0
    };
    let awake: Vec<_> = state.waking.borrow_mut().extract_if(.., is_awake).collect();
    for (_, (body, _)) in &awake {
        let_sleep(body);
    }
    if !state.assemblies.borrow().is_empty() {
        frame::before_step(stop_all);
    }
}

/// Lets go of a body that is leaving the tree, if it is only there for a joint.
pub fn forget(body: InstanceId) {
    let state = state::<State>();
    let waking = state.waking.borrow_mut().remove(&body);
    if let Some((body, _)) = waking {
        let_sleep(&body);
    }
    for (_, assembly) in state.assemblies.borrow_mut().iter_mut().filter(|(held, _)| **held != body)
    {
        assembly.retain(|member| member.id() != body);
    }
}

/// Makes every body rigid again, after a step.
pub fn resume_all() {
    state::<State>().stopped.take().into_values().for_each(StoppedBody::resume);
}

fn stop_all() {
    let state = state::<State>();
    let mut seen: BTreeSet<_> = state.stopped.borrow().keys().copied().collect();
    let assemblies = state.assemblies.borrow();
    let bodies: Vec<_> =
        assemblies.values().flatten().filter(|body| seen.insert(body.id())).cloned().collect();
    drop(assemblies);
    for body in bodies {
        if let Some(stopped) = body.get().and_then(StoppedBody::stop) {
            state.stopped.borrow_mut().insert(body.id(), stopped);
        }
    }
}

fn let_sleep(body: &Weak<Node>) {
    if let Some(node) = body.get() {
        let can_sleep = node.native("can_sleep").booleanize();
        stopped_body::allow_sleep(node, can_sleep);
    }
}
