//! The viewports that have a camera. A game may have thousands that do not, such as health bars.

use super::Camera;
use crate::frame;
use crate::support::tree::{self, Space};
use crate::support::{Crossing, IdMap, state};
use godot::classes::Viewport;
use godot::prelude::*;
use std::cell::RefCell;

/// Every camera in the tree, from the first time that anyone asks.
#[derive(Default)]
struct Cameras(RefCell<Option<IdMap<Camera>>>);

pub fn crossed(node: &Gd<Node>, crossing: Crossing) {
    if let Some(cameras) = state::<Cameras>().0.borrow_mut().as_mut() {
        match crossing {
            Crossing::Entered => cameras.extend(entry(node)),
            Crossing::Left => _ = cameras.remove(&node.instance_id_unchecked()),
        }
    }
}

/// In tree order.
pub fn viewports() -> Vec<Gd<Viewport>> {
    let state = state::<Cameras>();
    let mut cameras = state.0.borrow_mut();
    let by_id: IdMap<_> = cameras
        .get_or_insert_with(find_all)
        .values()
        .filter_map(Camera::viewport)
        .filter(|viewport| viewport.is_inside_tree())
        .map(|viewport| (viewport.instance_id_unchecked(), viewport))
        .collect();
    let mut viewports: Vec<_> = by_id.into_values().collect();
    viewports.sort_by(|a, b| a.is_greater_than(b).cmp(&b.is_greater_than(a)));
    viewports
}

fn find_all() -> IdMap<Camera> {
    let mut cameras = IdMap::new();
    if let Some(root) = frame::tree().and_then(|tree| tree.get_root()) {
        tree::walk(root.upcast(), |node| {
            cameras.extend(entry(node));
            true
        });
    }
    cameras
}

fn entry(node: &Gd<Node>) -> Option<(InstanceId, Camera)> {
    let camera =
        Camera::from_node(node, Space::TwoD).or_else(|| Camera::from_node(node, Space::ThreeD))?;
    Some((camera.id(), camera))
}
