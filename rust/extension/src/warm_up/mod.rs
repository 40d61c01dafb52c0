//! Compiling the effects' shaders ahead of the first hit.

mod api;

use crate::frame::{self, Feature};
use crate::support::stage::Stage;
use crate::support::state;
use crate::support::tree::Space;
use crate::view::{self, Camera};
use godot::prelude::*;
use std::cell::RefCell;

pub const FEATURE: Feature = Feature { name: "warm_up", drawn, ..Feature::NONE };

/// A label's mesh is built only at the end of the frame that asks for it, so one draw is too few.
const DRAWS: u8 = 2;

#[derive(Default)]
struct State {
    /// Each with the draws that it has left.
    stages: RefCell<Vec<(Stage, u8)>>,
}

/// `None` is everything in the tree, in 2D and 3D.
fn warm_up(node: Option<Gd<Node>>) -> Option<()> {
    let window = frame::tree()?.get_root()?;
    let root = node.unwrap_or_else(|| window.clone().upcast());
    let camera = view::nearest_camera(&root)
        .or_else(|| view::nearest_camera(&frame::tree()?.get_current_scene()?));
    let viewport = camera.as_ref().and_then(Camera::viewport).unwrap_or_else(|| window.upcast());
    let eye = Camera::current(&viewport, Space::ThreeD);
    let stage =
        RefCell::new(Stage::new(&viewport, eye.as_ref().and_then(Camera::as_3d), Space::of(&root)));
    frame::each(|feature| (feature.rehearse)(&root, &mut stage.borrow_mut()));
    state::<State>().stages.borrow_mut().push((stage.into_inner(), DRAWS));
    Some(())
}

fn drawn() {
    state::<State>().stages.borrow_mut().retain_mut(|(_, draws)| {
        *draws -= 1;
        *draws > 0
    });
}
