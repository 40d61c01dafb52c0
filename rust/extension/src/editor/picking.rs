//! Letting a click on a bridge's planks select the bridge.
//!
//! The 2D editor picks only shapes of the engine's own classes, and selects their owner if they are
//! not part of the scene. So for the length of one click, the bridge is given such a shape under the
//! pointer. Locks, groups, stacking order and dragging then work as for any other node.

use super::handles::to_view;
use crate::bridge::{self, Bridge2D};
use crate::support::tree;
use godot::classes::{Control, EditorInterface, InputEvent, InputEventMouseButton, Polygon2D};
use godot::prelude::*;

/// Where in the 2D view a mouse button was pressed. `None` for any other event.
fn clicked_spot(event: Gd<InputEvent>) -> Option<Vector2> {
    let click =
        event.try_cast::<InputEventMouseButton>().ok().filter(|click| click.is_pressed())?;
    let editor = EditorInterface::singleton();
    let frame = editor.get_editor_viewport_2d()?.get_parent()?.try_cast::<Control>().ok()?;
    if !frame.is_visible_in_tree() || !frame.get_global_rect().contains_point(click.get_position())
    {
        return None;
    }
    Some(click.get_position() - frame.get_global_position())
}

/// Runs before the editor's controls get the event.
pub fn before_click(event: Gd<InputEvent>) {
    let Some(spot) = clicked_spot(event) else { return };
    let Some(to_view) = to_view() else { return };
    let Some(root) = EditorInterface::singleton().get_edited_scene_root() else { return };
    let below = root.find_children_ex("*").type_("Bridge2D").owned(false).done();
    for bridge in
        below.iter_shared().chain([root]).filter_map(|node| node.try_cast::<Bridge2D>().ok())
    {
        let point = (to_view * bridge.get_canvas_transform()).affine_inverse() * spot;
        if bridge::has_plank_at(&bridge, point) {
            let mut shape = Polygon2D::new_alloc();
            let corners =
                [Vector2::new(-1.0, -1.0), Vector2::new(2.0, -1.0), Vector2::new(-1.0, 2.0)];
            shape.set_polygon(&corners.map(|corner| bridge.to_local(point + corner)).into());
            shape.set_color(Color::TRANSPARENT_WHITE);
            tree::add_internal(&mut bridge.clone().upcast(), &shape.clone().upcast());
            shape.set_owner(&bridge);
            // The shape is freed before any other event, which might save the scene.
            shape.call_deferred("free", &[]);
        }
    }
}
