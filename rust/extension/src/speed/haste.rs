//! The further physics steps of a zone that is faster than the tree.
//!
//! The engine's walk is the first step. Each further one is a deferred call, so that what the game has
//! deferred or queued for deletion in one step has been dealt with before the next.

use super::zone::Zone;
use super::{agents, platforms, survey, tree_delta};
use crate::frame::{self, pace};
use crate::support::{Classed, Weak, tree};
use crate::time::presses;
use godot::classes::animation_mixer::AnimationCallbackModeProcess;
use godot::classes::notify::NodeNotification;
use godot::classes::{AnimationMixer, Engine};
use godot::prelude::*;
use heft_core::speed::steps_for;
use std::cell::LazyCell;
use std::rc::Rc;

pub fn plan(seconds: f64) {
    let usual = seconds.max(f64::from(Engine::singleton().get_physics_ticks_per_second()).recip());
    // A press is "just pressed" for a whole tick, so such a tick has to be one long step.
    let has_press = LazyCell::new(presses::is_any_fresh);
    let mut fast_zones = Vec::new();
    for zone in survey::zones() {
        let steps = steps_for(zone.pace.rate.get() * seconds, usual);
        zone.steps.set(1);
        if steps > 1
            && !survey::is_stepped_by_physics(&zone.root)
            && !*has_press
            && !members(&zone).iter().any(moves_once_a_tick)
        {
            zone.steps.set(steps);
            fast_zones.push(zone);
        }
    }
    if !fast_zones.is_empty() {
        // Deferred twice, to come after the calls that the game defers in the engine's walk.
        frame::defer(move || defer_step(fast_zones.clone(), 2));
    }
}

fn defer_step(mut zones: Vec<Rc<Zone>>, number: u32) {
    zones.retain(|zone| zone.steps.get() >= number);
    if !zones.is_empty() {
        frame::defer(move || {
            platforms::begin_further_step(number);
            for zone in &zones {
                step(zone);
            }
            defer_step(zones.clone(), number + 1);
        });
    }
}

fn step(zone: &Zone) {
    let mut nodes = members(zone);
    nodes.retain(|node| node.is_physics_processing() || node.is_physics_processing_internal());
    nodes.sort_by_key(|node| node.get_physics_process_priority());
    let nodes: Vec<_> = nodes.into_iter().map(Weak::from).collect();
    tree_delta::scale(zone.pace.rate.get(), zone.steps.get());
    for node in nodes {
        // Any step may free or stop any node.
        let running = || node.get().filter(|node| node.is_inside_tree() && node.can_process());
        if let Some(mut node) = running().filter(|node| node.is_physics_processing_internal()) {
            node.notify(NodeNotification::INTERNAL_PHYSICS_PROCESS);
        }
        if let Some(mut node) = running().filter(|node| node.is_physics_processing()) {
            node.notify(NodeNotification::PHYSICS_PROCESS);
        }
    }
    tree_delta::restore();
}

/// A zone's nodes in tree order, without those that would be gone by the next tick.
fn members(zone: &Zone) -> Vec<Gd<Node>> {
    let is_being_freed =
        |root: &Gd<Node>| tree::lineage(root).any(|node| node.is_queued_for_deletion());
    let mut pending = Vec::from_iter(
        zone.root.get().filter(|root| !zone.has_ended.get() && !is_being_freed(root)),
    );
    let mut found = Vec::new();
    while let Some(node) = pending.pop() {
        if pace::root_of(node.instance_id()) == Some(zone.root.id())
            && !node.is_queued_for_deletion()
        {
            pending.extend(tree::children(&node).into_iter().rev());
            found.push(node);
        }
    }
    found
}

/// Root motion that is worked out on frames would be used again by each step. An agent that avoids others
/// moves its body from a signal, which comes once.
fn moves_once_a_tick(node: &Gd<Node>) -> bool {
    let has_root_motion = |mixer: &Gd<AnimationMixer>| {
        !mixer.get_root_motion_track().is_empty()
            && mixer.get_callback_mode_process() == AnimationCallbackModeProcess::IDLE
    };
    agents::avoids(node)
        || node.as_a().is_some_and(|mixer| mixer.peek().is_some_and(has_root_motion))
}
