//! Clicks on a held body or area, which the engine's own picking passes by.

use super::missed::{self, PICKED};
use crate::frame::pause;
use crate::support::{Weak, state, tree};
use godot::classes::input::MouseMode;
use godot::classes::{
    CollisionObject2D, CollisionObject3D, Input, InputEvent, PhysicsPointQueryParameters2D,
    PhysicsRayQueryParameters3D, Viewport,
};
use godot::prelude::*;
use std::cell::RefCell;

/// The pointer events since the last tick. As in the engine, they wait for the next tick.
#[derive(Default)]
struct State(RefCell<Vec<PointerEvent>>);

/// A held node, an event, and where in the node's viewport that was.
type PointerEvent = (Weak<Node>, Gd<InputEvent>, Vector2);

pub fn listens(node: &Gd<Node>) -> bool {
    let is_pickable = match_class! { node.clone(),
        collider @ CollisionObject2D => collider.is_pickable(),
        collider @ CollisionObject3D => collider.is_ray_pickable(),
        _ => false,
    };
    is_pickable
        && (node.has_method(PICKED) || !node.get_signal_connection_list("input_event").is_empty())
}

pub fn note(node: &Gd<Node>, event: &Gd<InputEvent>) {
    if let Ok(position) = event.get("position").try_to()
        && !event.is_class("InputEventGesture")
        && listens(node)
        && node.get_viewport().is_some_and(|viewport| viewport.get_physics_object_picking())
        && Input::singleton().get_mouse_mode() != MouseMode::CAPTURED
    {
        state::<State>().0.borrow_mut().push((
            Weak::new(node),
            event.duplicate_resource(),
            position,
        ));
    }
}

/// Picks the held colliders. The engine's own picking, later in this tick, finds any whose hold has ended.
pub fn resolve() {
    for (node, event, position) in state::<State>().0.take() {
        let Some(node) = node.get().filter(pause::is_held) else { continue };
        let Some(viewport) = node.get_viewport() else { continue };
        let calls = match_class! { node.clone(),
            collider @ CollisionObject2D => pick_2d(&collider, &viewport, &event, position),
            collider @ CollisionObject3D => pick_3d(&collider, &viewport, &event, position).map(|call| vec![call]),
            _ => None,
        };
        for arguments in calls.unwrap_or_default() {
            missed::next_event();
            missed::add(&node, PICKED, arguments);
        }
    }
}

/// One call for each of the collider's shapes under the pointer.
fn pick_2d(
    collider: &Gd<CollisionObject2D>,
    viewport: &Gd<Viewport>,
    event: &Gd<InputEvent>,
    position: Vector2,
) -> Option<Vec<VarArray>> {
    let mut query = PhysicsPointQueryParameters2D::new_gd();
    query.set_position(collider.get_canvas_transform().affine_inverse() * position);
    query.set_collide_with_areas(true);
    if let Some(layer) = tree::layer_of(&collider.clone().upcast()) {
        query.set_canvas_instance_id(layer.instance_id().to_i64().cast_unsigned());
    }
    let hits = collider.get_world_2d()?.get_direct_space_state()?.intersect_point(&query);
    let on_collider =
        hits.iter_shared().filter(|hit| hit.get("collider") == Some(collider.to_variant()));
    Some(on_collider.map(|hit| varray![viewport, event, &hit.get_or_nil("shape")]).collect())
}

fn pick_3d(
    collider: &Gd<CollisionObject3D>,
    viewport: &Gd<Viewport>,
    event: &Gd<InputEvent>,
    position: Vector2,
) -> Option<VarArray> {
    let camera = viewport.get_camera_3d()?;
    let from = camera.project_ray_origin(position);
    let to = from + camera.project_ray_normal(position) * camera.get_far();
    let (mut query, mut passed) = (PhysicsRayQueryParameters3D::create(from, to)?, Array::new());
    query.set_collide_with_areas(true);
    let mut space = collider.get_world_3d()?.get_direct_space_state()?;
    loop {
        let hit = space.intersect_ray(&query);
        let nearest = hit.get("collider")?;
        if nearest == collider.to_variant() {
            let [point, normal, shape] =
                ["position", "normal", "shape"].map(|key| hit.get_or_nil(key));
            return Some(varray![&camera, event, &point, &normal, &shape]);
        }
        if nearest.try_to::<Gd<CollisionObject3D>>().ok()?.is_ray_pickable() {
            return None;
        }
        passed.push(hit.get("rid")?.try_to::<Rid>().ok()?);
        query.set_exclude(&passed);
    }
}
