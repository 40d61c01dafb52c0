//! The box that a figure's art takes up in its world.

use super::State;
use super::parts::Figure;
use crate::support::convert::{ToCore, in_3d};
use crate::support::tree::Place;
use crate::support::{Classed, Weak, state};
use godot::classes::{
    AnimatedSprite2D, CanvasItem, CollisionObject2D, Control, Line2D, MeshInstance2D, Polygon2D,
    Sprite2D, TileMapLayer, VisualInstance3D,
};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::bridge::Bounds;

/// `None` if the figure has nothing visible whose size is known. 2D leaves `z` at 0.
pub fn bounds(root: &Gd<Node>) -> Option<Bounds> {
    let figure = state::<State>().figures.borrow_mut().of(root);
    of_figure(&figure)
}

pub(super) fn of_figure(figure: &Figure) -> Option<Bounds> {
    let flat = figure
        .items
        .iter()
        .filter(|part| part.flashes && part.node.visible_in_tree() == Some(true))
        .filter_map(|part| in_world(rect_of(&part.node)?, &part.node));
    let solid = figure.instances.iter().filter(|part| part.flashes).filter_map(|part| {
        let instance =
            part.node.peek().filter(|node| node.is_inside_tree() && node.is_visible_in_tree())?;
        Some(of_instance(instance))
    });
    flat.chain(solid).filter(|part| part.is_finite()).reduce(Bounds::union)
}

pub fn middle_from_origin(root: &Gd<Node>) -> Option<DVec3> {
    Some(bounds(root)?.centre - Place::of(root)?.point)
}

/// `rect` is in the item's own space.
pub(super) fn in_world(rect: Rect2, item: &Weak<CanvasItem>) -> Option<Bounds> {
    let [centre, half] =
        [rect.center(), rect.size.abs() / 2.0].map(|point| point.to_core().extend(0.0));
    Some(Bounds { centre, half }.transformed(in_3d(item.global()?)))
}

pub(super) fn of_instance(instance: &VisualInstance3D) -> Bounds {
    let aabb = instance.get_aabb();
    let local = Bounds { centre: aabb.center().to_core(), half: aabb.size.to_core() / 2.0 };
    local.transformed(instance.get_global_transform().to_core())
}

/// The rectangle that `item` draws, in its local space.
fn rect_of(item: &Weak<CanvasItem>) -> Option<Rect2> {
    if let Some(sprite) = item.as_a::<Sprite2D>() {
        return if sprite.texture()?.is_some() { sprite.sprite_rect() } else { None };
    }
    if item.is::<CollisionObject2D>() {
        return None;
    }
    let around = |points: PackedVector2Array| {
        let dots = points.as_slice().iter().map(|&point| Rect2::new(point, Vector2::ZERO));
        dots.reduce(Rect2::merge)
    };
    match_class! { item.get()?,
        sprite @ AnimatedSprite2D => {
            let (frames, name) = (sprite.get_sprite_frames()?, sprite.get_animation());
            if !frames.has_animation(&name) {
                return None;
            }
            let size = frames.get_frame_texture(&name, sprite.get_frame())?.get_size();
            let corner = if sprite.is_centered() { -size / 2.0 } else { Vector2::ZERO };
            Some(Rect2::new(corner + sprite.get_offset(), size))
        },
        control @ Control => Some(Rect2::new(Vector2::ZERO, control.get_size())),
        polygon @ Polygon2D => {
            around(polygon.get_polygon()).map(|rect| Rect2::new(rect.position + polygon.get_offset(), rect.size))
        },
        line @ Line2D => around(line.get_points()).map(|rect| rect.grow(line.get_width() / 2.0)),
        mesh @ MeshInstance2D => {
            let Aabb { position, size } = mesh.get_mesh()?.get_aabb();
            Some(Rect2::from_components(position.x, position.y, size.x, size.y))
        },
        tiles @ TileMapLayer => {
            let (used, tile) = (tiles.get_used_rect(), tiles.get_tile_set()?.get_tile_size());
            Some(Rect2i::new(used.position * tile, used.size * tile).to_rect2())
        },
        _ => None,
    }
}
