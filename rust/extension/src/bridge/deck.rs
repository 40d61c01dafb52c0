//! The body that a side-view bridge is walked on.
//!
//! It stays where the planks rest, and only the art sinks. Every collider that follows the sag
//! either catches a stock controller on an edge, drops its `is_on_floor()`, or has to move the
//! body itself, which goes wrong beside walls.

use super::structure::Settings;
use crate::support::Weak;
use crate::support::convert::ToEngine;
use godot::classes::node::InternalMode;
use godot::classes::{AnimatableBody2D, ConvexPolygonShape2D};
use godot::prelude::*;
use heft_core::DVec2;
use std::cell::RefCell;

#[derive(Default)]
pub struct Deck {
    body: RefCell<Option<(Weak<AnimatableBody2D>, u32)>>,
    shaped: RefCell<(Vec<[DVec2; 4]>, bool)>,
}

impl Deck {
    /// Not from a physics callback. It may add a node, and so run the game's code.
    pub fn shape(&self, bridge: &Weak<Node2D>, quads: Vec<[DVec2; 4]>, settings: &Settings) {
        let known =
            self.body.borrow().as_ref().and_then(|(body, owner)| Some((body.get()?, *owner)));
        let Some((mut body, owner)) =
            known.or_else(|| self.add_body(bridge.get().filter(|_| !quads.is_empty())?))
        else {
            return;
        };
        body.set_collision_layer(settings.side_collision_layer as u32);
        let wanted = (quads, settings.side_one_way);
        if *self.shaped.borrow() == wanted {
            return;
        }
        body.shape_owner_clear_shapes(owner);
        for quad in &wanted.0 {
            let mut shape = ConvexPolygonShape2D::new_gd();
            shape.set_point_cloud(&quad.iter().map(|corner| corner.to_engine()).collect());
            body.shape_owner_add_shape(owner, &shape);
        }
        body.shape_owner_set_one_way_collision(owner, wanted.1);
        body.shape_owner_set_one_way_collision_margin(owner, 2.0);
        self.shaped.replace(wanted);
    }

    fn add_body(&self, mut bridge: Gd<Node2D>) -> Option<(Gd<AnimatableBody2D>, u32)> {
        // Animatable, so that a bridge under a moving parent carries its riders. Syncing to
        // physics would stop it following that parent.
        let mut body = AnimatableBody2D::new_alloc();
        body.set_name("Deck");
        body.set_sync_to_physics(false);
        body.set_collision_mask(0);
        let (weak, itself) = (Weak::new(&body), body.clone());
        let owner = body.create_shape_owner(&itself);
        self.body.replace(Some((weak.clone(), owner)));
        self.shaped.take();
        bridge.add_child_ex(&body).internal(InternalMode::BACK).done();
        Some((weak.get()?, owner))
    }
}
