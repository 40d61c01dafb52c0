//! Keeping the physics servers from stepping while a freeze makes the step too short to solve.

use super::State;
use crate::frame::{self, Feature};
use crate::support::settings::HOLD_PHYSICS;
use crate::support::{state, trimmed};
use godot::classes::{Engine, PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;
use heft_core::time::holds_physics;
use std::cell::Cell;

pub const FEATURE: Feature = Feature { name: "physics_guard", physics, ..Feature::NONE };

#[derive(Default)]
pub(super) struct Guard {
    /// Whether a short tick is Heft's doing. A game's own slow motion is left alone.
    armed: Cell<bool>,
    holding: Cell<bool>,
}

pub fn arm() {
    state::<State>().guard.armed.set(true);
}

/// The guard stays armed to the end of a frame, whose ticks stay short even if the freeze ends.
pub fn end_frame() {
    let armed = &state::<State>().guard.armed;
    armed.set(armed.get() && Engine::singleton().get_time_scale() == 0.0);
}

fn physics(seconds: f64) {
    let guard = &state::<State>().guard;
    let is_short =
        || holds_physics(seconds, Engine::singleton().get_physics_ticks_per_second().into());
    let hold = guard.armed.get() && is_short() && HOLD_PHYSICS.get();
    let was_holding = guard.holding.replace(hold);
    if hold {
        set_active(false);
        // Unpausing the tree turns the servers back on.
        frame::before_step(|| set_active(false));
    } else if was_holding {
        set_active(frame::tree().is_none_or(|tree| !tree.is_paused()));
    }
}

fn set_active(active: bool) {
    if trimmed::has::<PhysicsServer2D>() {
        PhysicsServer2D::singleton().set_active(active);
    }
    if trimmed::has::<PhysicsServer3D>() {
        PhysicsServer3D::singleton().set_active(active);
    }
}
