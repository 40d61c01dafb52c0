//! Compiling the effects' shaders ahead of the first hit.

mod api;

use crate::frame::{self, Feature};
use crate::sparks;
use crate::support::stage::Stage;
use crate::support::tree::Space;
use crate::support::{Weak, role, state};
use crate::view::{self, Camera};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::HashSet;

pub const FEATURE: Feature = Feature { name: "warm_up", end: |_| end(), drawn, ..Feature::NONE };

/// A label's mesh is built only at the end of the frame that asks for it, so one draw is too few.
const DRAWS: u8 = 2;

#[derive(Default)]
struct State {
    /// Each stage, with the draws that it has left.
    stages: RefCell<Vec<(Stage, u8)>>,
    /// HeftPlayers' victims that wait for the end of the frame, or for a camera.
    waiting: RefCell<Vec<(Weak<Node>, Extras)>>,
    /// The kinds of victim that have been warmed up in this scene.
    done: RefCell<HashSet<Kind>>,
    scene: Cell<Option<InstanceId>>,
}

/// Victims that are alike in all of this are taken to be drawn alike.
#[derive(PartialEq, Eq, Hash)]
struct Kind {
    file: GString,
    class: GString,
    children: i32,
    sparks: Option<InstanceId>,
    inks: bool,
}

/// What a hit draws beside a flash and a number.
pub struct Extras {
    pub sparks: Option<Gd<PackedScene>>,
    /// Rims, dissolves and afterimages.
    pub inks: bool,
}

/// Warms up for a victim as soon as it can be drawn, unless one like it has been.
pub fn for_victim(victim: &Gd<Node>, extras: Extras) {
    if role::is_headless() {
        return;
    }
    let (state, scene) = (state::<State>(), frame::current_scene());
    if state.scene.replace(scene) != scene {
        state.done.take();
    }
    let kind = Kind {
        file: victim.get_scene_file_path(),
        class: victim.get_class(),
        children: victim.get_child_count(),
        sparks: extras.sparks.as_ref().map(Gd::instance_id),
        inks: extras.inks,
    };
    if state.done.borrow_mut().insert(kind) {
        state.waiting.borrow_mut().push((Weak::new(victim), extras));
    }
}

fn end() {
    let state = state::<State>();
    for (weak, extras) in state.waiting.take() {
        let Some(victim) = weak.get().filter(|victim| victim.is_inside_tree()) else { continue };
        if view::nearest_camera(&victim).is_some() {
            warm_up(Some(victim), extras);
        } else {
            state.waiting.borrow_mut().push((weak, extras));
        }
    }
}

/// `None` is everything in the tree, in 2D and 3D.
fn warm_up(node: Option<Gd<Node>>, extras: Extras) {
    let Some(window) = frame::tree().and_then(|tree| tree.get_root()) else { return };
    let root = node.unwrap_or_else(|| window.clone().upcast());
    let world_camera = |node: &Gd<Node>| {
        view::nearest_camera(node).filter(|camera| !matches!(camera, Camera::Canvas(_)))
    };
    let camera = world_camera(&root).or_else(|| world_camera(&frame::tree()?.get_current_scene()?));
    let viewport = camera.as_ref().and_then(Camera::viewport).unwrap_or_else(|| window.upcast());
    let (camera_3d, space) = (Camera::current(&viewport, Space::ThreeD), Space::of(&root));
    let stage =
        RefCell::new(Stage::new(&viewport, camera_3d.as_ref().and_then(Camera::as_3d), space));
    stage.borrow_mut().wants_every_ink = extras.inks;
    frame::each(|feature| (feature.rehearse)(&root, &mut stage.borrow_mut()));
    if let Some(scene) = extras.sparks {
        sparks::rehearse(&scene, &mut stage.borrow_mut());
    }
    state::<State>().stages.borrow_mut().push((stage.into_inner(), DRAWS));
}

fn drawn() {
    state::<State>().stages.borrow_mut().retain_mut(|(_, draws)| {
        *draws -= 1;
        *draws > 0
    });
}
