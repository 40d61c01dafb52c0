//! Making a Bridge2D's planks. They are internal children with no owner, so they are never saved
//! or duplicated.

use super::plank::Made;
use super::plank_node::BridgePlank;
use super::plank_scene;
use super::structure::{Bridge, Settings};
use crate::support::Weak;
use crate::support::state::Borrowing;
use godot::classes::Sprite2D;
use godot::classes::node::InternalMode;
use godot::prelude::*;

pub fn has_hand_placed_planks(bridge: &Gd<Node2D>) -> bool {
    bridge.get_children().iter_shared().any(|child| child.is_dynamic_class_of::<BridgePlank>())
}

/// The engine would not let the bridge's children change, and has said so.
pub struct Busy;

/// Removes the planks that it made before, and makes new ones unless the bridge `adopts`.
pub fn rebuild(bridge: &Bridge, adopts: bool) -> Result<(), Busy> {
    while let Some(built) = bridge.built.with_borrow_mut(Vec::pop) {
        if let Some((mut parent, plank)) = built.parent().zip(built.get()) {
            parent.remove_child(&plank);
        }
        if built.parent().is_some_and(|parent| parent.instance_id() == bridge.node.id()) {
            bridge.built.borrow_mut().push(built);
            return Err(Busy);
        }
        // Not freed at once: this may be running inside one of the plank's own signals.
        if let Some(mut plank) = built.get() {
            plank.queue_free();
        }
    }
    let mut settings = bridge.settings.borrow().clone();
    // The scene may have been changed, or the bridge saved into it, since it was assigned.
    settings.plank_scene.take_if(|scene| !adopts && !plank_scene::admit(&bridge.node, scene));
    for index in 0..if adopts { 0 } else { settings.plank_count as usize } {
        let plank = make(&settings, index);
        let built = Weak::new(&plank.clone().upcast::<Node2D>());
        if let Some(mut node) = bridge.node.get() {
            bridge.built.borrow_mut().push(built.clone());
            node.add_child_ex(&plank).internal(InternalMode::FRONT).done();
        }
        if let Some(orphan) = built.get().filter(|plank| plank.get_parent().is_none()) {
            orphan.free();
            return Err(Busy);
        }
    }
    Ok(())
}

/// Brings the planks that it made up to date with the bridge, and keeps their motion.
pub fn arrange(bridge: &Bridge) {
    let (settings, built) = (bridge.settings.borrow().clone(), bridge.built.borrow().clone());
    built.iter().filter_map(Weak::get).for_each(|plank| fit(&plank.cast(), &settings));
}

fn make(settings: &Settings, index: usize) -> Gd<BridgePlank> {
    let sprite = || {
        let texture = settings.plank_texture.as_ref()?;
        let mut sprite = Sprite2D::new_alloc();
        sprite.set_texture(texture);
        Some(sprite.upcast())
    };
    let art = settings.plank_scene.as_ref().and_then(|scene| scene.instantiate()).or_else(sprite);
    let (mut plank, made) = match art.map(|art| art.try_cast::<BridgePlank>()) {
        Some(Ok(plank)) => (plank, Made { index, ..Made::default() }),
        art => {
            let (mut plank, art) = (BridgePlank::new_alloc(), art.and_then(Result::err));
            if let Some(art) = &art {
                plank.add_child(art);
            }
            BridgePlank::state(&plank).settings.borrow_mut().size = Vector2::ZERO;
            (plank, Made { index, wood: art.is_none(), hangs: settings.is_side_view() })
        }
    };
    plank.set_name(&format!("Plank{index}"));
    BridgePlank::state(&plank).made.set(made);
    fit(&plank, settings);
    plank
}

fn fit(node: &Gd<BridgePlank>, settings: &Settings) {
    let (plank, is_side, count) =
        (BridgePlank::state(node), settings.is_side_view(), settings.plank_count as f32);
    let pitch = (settings.end_point.length() / count).max(0.01);
    let size = match is_side {
        true => Vector2::new(pitch, settings.side_thickness as f32),
        false => Vector2::new(settings.plank_width as f32, pitch),
    };
    let (made, old_size) =
        (plank.made.get(), std::mem::replace(&mut plank.settings.borrow_mut().size, size));
    plank.settings.borrow_mut().rider_mask = settings.rider_mask;
    if let Some(mut art) = node.get_children().get(0).and_then(|art| art.try_cast::<Node2D>().ok())
    {
        if made.hangs {
            art.translate(Vector2::DOWN * (size.y - old_size.y) / 2.0);
        }
        if let Some(texture) =
            settings.plank_texture.as_ref().filter(|_| settings.plank_scene.is_none())
        {
            art.set_scale(size / texture.get_size().coord_max(Vector2::ONE));
        }
    }
    // Whichever way the bridge runs, a plank's own "down" points down the screen if it can.
    let along = settings.end_point.try_normalized().unwrap_or(Vector2::DOWN);
    let right = if is_side { along } else { Vector2::new(along.y, -along.x) };
    let right = if right.x < 0.0 { -right } else { right };
    let below_the_deck =
        Vector2::new(-right.y, right.x) * if is_side && !made.hangs { size.y / 2.0 } else { 0.0 };
    plank.place(
        settings.end_point * ((made.index as f32 + 0.5) / count) + below_the_deck,
        right.angle(),
    );
}
