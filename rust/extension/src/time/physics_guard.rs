//! Keeping the physics servers from stepping while a freeze makes the step too short to solve.

use crate::frame;
use crate::support::settings::HOLD_PHYSICS;
use godot::classes::{Engine, PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;
use heft_core::time::holds_physics;
use std::cell::Cell;

thread_local! {
    /// Whether a short tick is Heft's doing. A game's own slow motion is left alone.
    static ARMED: Cell<bool> = const { Cell::new(false) };
    static HOLDING: Cell<bool> = const { Cell::new(false) };
}

pub fn arm() {
    ARMED.set(true);
}

/// The guard stays armed to the end of a frame, whose ticks stay short even if the freeze ends.
pub fn end_frame() {
    ARMED.set(ARMED.get() && Engine::singleton().get_time_scale() == 0.0);
}

pub fn is_holding() -> bool {
    HOLDING.get()
}

pub fn tick(seconds: f64) {
    let is_short =
        || holds_physics(seconds, Engine::singleton().get_physics_ticks_per_second().into());
    let hold = ARMED.get() && is_short() && HOLD_PHYSICS.get();
    if HOLDING.replace(hold) && !hold {
        set_active(frame::tree().is_none_or(|tree| !tree.is_paused()));
    }
    reassert();
}

/// Unpausing the tree turns the servers back on, so this runs again just before each step.
pub fn reassert() {
    if is_holding() {
        set_active(false);
    }
}

fn set_active(active: bool) {
    PhysicsServer2D::singleton().set_active(active);
    PhysicsServer3D::singleton().set_active(active);
}
