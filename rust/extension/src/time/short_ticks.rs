//! Keeping physics from stepping on the odd tick that Heft's time scale has made too short to solve.
//!
//! A stop has no ticks, but one gets through after a stall of a second, once a second while
//! `Heft.time_scale` is 0, and when a menu puts back a scale that it saved in a stop. Spaces are
//! switched off and not servers, because only a space can be asked whether it was on.

use super::engine_clock;
use crate::frame::{self, Feature};
use crate::support::{state, tree, trimmed};
use godot::classes::{PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;
use std::cell::RefCell;

pub const FEATURE: Feature = Feature {
    name: "short_ticks",
    physics: |_| physics(),
    process: |_| resume(),
    rescue: resume,
    ..Feature::NONE
};

/// The spaces that are off, each with its world, which keeps it alive.
#[derive(Default)]
struct State(RefCell<Vec<(Gd<Resource>, Rid, SetActive)>>);

type SetActive = fn(Rid, bool);

fn physics() {
    if !engine_clock::is_frame_stopped() {
        return;
    }
    let switch_off = |world: Gd<Resource>, space, set_active: SetActive| {
        set_active(space, false);
        state::<State>().0.borrow_mut().push((world, space, set_active));
    };
    let Some(scene_tree) = frame::tree() else { return };
    for viewport in tree::viewports(&scene_tree) {
        if trimmed::has::<PhysicsServer2D>()
            && let Some(world) = viewport.find_world_2d()
            && PhysicsServer2D::singleton().space_is_active(world.get_space())
        {
            switch_off(world.clone().upcast(), world.get_space(), |space, is_on| {
                PhysicsServer2D::singleton().space_set_active(space, is_on)
            });
        }
        if trimmed::has::<PhysicsServer3D>()
            && let Some(world) = viewport.find_world_3d()
            && PhysicsServer3D::singleton().space_is_active(world.get_space())
        {
            switch_off(world.clone().upcast(), world.get_space(), |space, is_on| {
                PhysicsServer3D::singleton().space_set_active(space, is_on)
            });
        }
    }
}

fn resume() {
    for (_world, space, set_active) in state::<State>().0.take() {
        set_active(space, true);
    }
}
