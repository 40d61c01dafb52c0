//! The one writer of the scene tree's two deltas.
//!
//! The engine stores each as a walk over the nodes begins, and every node reads it from there. Calling
//! a script with another delta would not do: `move_and_slide`, an AnimationTree and a Timer would not see it.

use crate::frame;
use crate::support::field::Field;
use crate::support::state;
use godot::prelude::*;
use std::cell::{Cell, OnceCell};

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Process,
    Physics,
}

#[derive(Default)]
struct State {
    /// Where the tree keeps each phase's delta. `None` inside if that could not be found in this engine.
    fields: [OnceCell<Option<Field<f64>>>; 2],
    walk: Cell<Option<Walk>>,
    is_changed: Cell<bool>,
}

#[derive(Clone, Copy)]
struct Walk {
    phase: Phase,
    tree: InstanceId,
    field: Field<f64>,
    seconds: f64,
}

/// Notes the delta that the engine has stored for a walk.
pub fn begin(phase: Phase, seconds: f64) {
    let state = state::<State>();
    state.walk.set(None);
    state.is_changed.set(false);
    // A delta of 0 needs no scaling, and could not be told from other fields.
    if seconds != 0.0
        && let Some(tree) = frame::tree()
        && let Some(field) = *state.fields[phase as usize].get_or_init(|| find(&tree, phase))
    {
        state.walk.set(Some(Walk { phase, tree: tree.instance_id(), field, seconds }));
    }
}

/// The tree's own delta in this walk.
pub fn seconds() -> f64 {
    state::<State>().walk.get().map_or(0.0, |walk| walk.seconds)
}

/// From now on, nodes see `rate` times the delta. In a physics tick that is divided among `steps`.
pub fn scale(rate: f64, steps: u32) {
    let state = state::<State>();
    let Some(Walk { phase, tree, field, seconds }) = state.walk.get() else { return };
    let factor = if phase == Phase::Physics { rate / f64::from(steps) } else { rate };
    state.is_changed.set(factor != 1.0);
    // SAFETY: `find` proved the field in this tree, and no thread group is processed beside the main one.
    unsafe { field.write(tree, seconds * factor) };
}

pub fn restore() {
    if state::<State>().is_changed.get() {
        scale(1.0, 1);
    }
}

fn find(tree: &Gd<SceneTree>, phase: Phase) -> Option<Field<f64>> {
    let (root, id) = (tree.get_root()?, tree.instance_id());
    let delta = || match phase {
        Phase::Process => root.get_process_delta_time(),
        Phase::Physics => root.get_physics_process_delta_time(),
    };
    let seconds = delta();
    // SAFETY: the object is the tree. Only a place that holds this very delta is written, and it is put back.
    let found = Field::find(|field| unsafe {
        if field.read(id) != Some(seconds) {
            return false;
        }
        field.write(id, 2.0 * seconds);
        let has_followed = delta() == 2.0 * seconds;
        field.write(id, seconds);
        has_followed
    });
    if found.is_none() {
        godot_error!(
            "Heft.set_speed: this version of Godot keeps its delta where Heft cannot reach it, so nodes keep their speed. Update Heft."
        );
    }
    found
}
