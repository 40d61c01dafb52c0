//! Making a Bridge2D's planks. They are internal children with no owner, so they are never saved
//! or duplicated.

use super::plank::Made;
use super::plank_node::BridgePlank;
use super::structure::{Bridge, Settings};
use crate::support::Weak;
use godot::classes::Sprite2D;
use godot::classes::node::InternalMode;
use godot::prelude::*;

pub fn has_hand_placed_planks(bridge: &Gd<Node2D>) -> bool {
    bridge.get_children().iter_shared().any(|child| child.is_dynamic_class_of::<BridgePlank>())
}

/// Removes the planks that it made before, and makes new ones unless the bridge `adopts`.
pub fn rebuild(bridge: &Bridge, adopts: bool) {
    for mut plank in bridge.built.take().iter().rev().filter_map(Weak::get) {
        // Not freed at once: this may be running inside one of the plank's own signals.
        plank.queue_free();
        plank.get_parent().inspect(|parent| parent.clone().remove_child(&plank));
    }
    let settings = bridge.settings.borrow().clone();
    for index in 0..if adopts { 0 } else { settings.plank_count as usize } {
        let plank = make(&settings, index);
        let Some(mut node) = bridge.node.get() else { return plank.free() };
        bridge.built.borrow_mut().push(Weak::new(&plank.clone().upcast()));
        node.add_child_ex(&plank).internal(InternalMode::FRONT).done();
    }
}

pub fn update_mask(bridge: &Bridge) {
    for plank in bridge.built.borrow().iter().filter_map(Weak::get) {
        BridgePlank::state(&plank.cast()).settings.borrow_mut().rider_mask =
            bridge.settings.borrow().rider_mask;
    }
}

fn make(settings: &Settings, index: usize) -> Gd<BridgePlank> {
    let (is_side, count) = (settings.is_side_view(), settings.plank_count as f32);
    let pitch = (settings.end_point.length() / count).max(0.01);
    let size = match is_side {
        true => Vector2::new(pitch, settings.side_thickness as f32),
        false => Vector2::new(settings.plank_width as f32, pitch),
    };
    // Whichever way the bridge runs, a plank's own "down" points down the screen if it can.
    let along = settings.end_point.try_normalized().unwrap_or(Vector2::DOWN);
    let right = if is_side { along } else { Vector2::new(along.y, -along.x) };
    let right = if right.x < 0.0 { -right } else { right };
    let down = Vector2::new(-right.y, right.x);
    let mut origin = settings.end_point * ((index as f32 + 0.5) / count);

    let art = settings
        .plank_scene
        .as_ref()
        .and_then(|scene| scene.instantiate())
        .or_else(|| sprite(settings, size));
    let (mut plank, made) = match art.map(|art| art.try_cast::<BridgePlank>()) {
        Some(Ok(plank)) => {
            origin += down * if is_side { size.y / 2.0 } else { 0.0 };
            (plank, Made::default())
        }
        art => {
            let (mut plank, art) = (BridgePlank::new_alloc(), art.and_then(Result::err));
            if let Some(art) = &art {
                plank.add_child(art);
                if let Ok(mut art) = art.clone().try_cast::<Node2D>() {
                    art.translate(Vector2::DOWN * if is_side { size.y / 2.0 } else { 0.0 });
                }
            }
            (plank, Made { wood: art.is_none().then_some(index), hangs: is_side })
        }
    };
    let state = BridgePlank::state(&plank);
    state.made.set(made);
    state.settings.borrow_mut().size = size;
    state.settings.borrow_mut().rider_mask = settings.rider_mask;
    plank.set_name(&format!("Plank{index}"));
    plank.set_position(origin);
    plank.set_rotation(right.angle());
    plank
}

/// The bridge's texture, stretched to a plank.
fn sprite(settings: &Settings, size: Vector2) -> Option<Gd<Node>> {
    let texture = settings.plank_texture.as_ref()?;
    let mut sprite = Sprite2D::new_alloc();
    sprite.set_texture(texture);
    sprite.set_scale(size / texture.get_size().coord_max(Vector2::ONE));
    Some(sprite.upcast())
}
