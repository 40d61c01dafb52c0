//! The viewports that have a camera. A game may have thousands that do not, such as health bars.

use super::Camera;
use crate::frame::Census;
use crate::support::{Classed, Crossing, IdMap, Weak, state};
use godot::classes::{Camera2D, Camera3D, Viewport};
use godot::prelude::*;

#[derive(Default)]
struct Cameras(Census);

fn is_camera(node: &Gd<Node>) -> bool {
    node.is::<Camera2D>() || node.is::<Camera3D>()
}

pub fn crossed(node: &Gd<Node>, crossing: Crossing) {
    state::<Cameras>().0.note(node, crossing, is_camera);
}

/// The viewports that have a camera, in tree order.
pub fn viewports() -> Vec<Gd<Viewport>> {
    let camera = |node: Weak<Node>| {
        node.as_a().map(Camera::TwoD).or_else(|| node.as_a().map(Camera::ThreeD))
    };
    let by_id: IdMap<_> = (state::<Cameras>().0.all(is_camera).into_iter())
        .filter_map(|node| camera(node)?.viewport())
        .filter(|viewport| viewport.is_inside_tree())
        .map(|viewport| (viewport.instance_id_unchecked(), viewport))
        .collect();
    let mut viewports: Vec<_> = by_id.into_values().collect();
    viewports.sort_by(|a, b| a.is_greater_than(b).cmp(&b.is_greater_than(a)));
    viewports
}
