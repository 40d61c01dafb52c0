//! Keeping the input events that a held node misses, and handing them over when its hold ends.

mod controls;
mod ear;
mod missed;
mod picking;

pub use missed::note;

use crate::frame;
use godot::classes::{Engine, InputEvent, Viewport};
use godot::prelude::*;

/// What is to become of an event that has just reached the root.
#[derive(PartialEq)]
pub enum Route {
    AsUsual,
    /// The engine has already listed who gets this event, and new listeners have to be on that list.
    Afresh,
    Nowhere,
}

pub fn route(root: &Gd<Viewport>, event: &Gd<InputEvent>, held: &[Gd<Node>]) -> Route {
    if missed::deliver_with(root, event) || controls::withhold(root, event) {
        return Route::Nowhere;
    }
    missed::next_event();
    if ear::attach(held) { Route::Afresh } else { Route::AsUsual }
}

/// A hold may begin in an input handler, and the later stages of that event are missed too.
pub fn hold_began(node: &Gd<Node>) {
    ear::expire();
    if missed::has_had_event() && node.is_node_ready() && !Engine::singleton().is_in_physics_frame()
    {
        ear::attach_below(node);
    }
}

pub fn begin_tick() {
    picking::resolve();
}

/// Gives every node that runs again what it has missed.
pub fn hand_over() {
    ear::detach();
    if let Some(root) = frame::tree().and_then(|tree| tree.get_root()) {
        missed::hand_over(root.clone().upcast());
        controls::hand_over(root.upcast());
    }
}
