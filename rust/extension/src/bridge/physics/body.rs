//! A character or a rigid body, in either space.

use super::hull::{outline_2d, outline_3d};
use crate::bridge::placed::Placed;
use crate::support::Weak;
use crate::support::convert::Spatial;
use crate::support::tree::Space;
use godot::classes::{
    CharacterBody2D, CharacterBody3D, PhysicsBody2D, PhysicsBody3D, PhysicsServer2D,
    PhysicsServer3D, RigidBody2D, RigidBody3D,
};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::bridge::{Body, Hull};
use std::rc::Rc;

pub trait BodyNode {
    fn placed(&self) -> Placed;
    fn is_rigid(&self) -> bool;
    fn hull(&self) -> Hull;
    /// Brings everything but the hull up to date. `None` outside the tree.
    fn read(&self, body: &mut Body) -> Option<()>;
    /// `None` if it is frozen, or has been taken out of physics.
    fn movable(&self) -> Option<Rid>;
    /// Moves it at once, as far as physics is concerned too.
    fn shift(&self, by: DVec3);
    /// Has physics put a character where it is now. Otherwise it gets there during the step, at a
    /// speed that crushes a rigid body which has been moved with it.
    fn arrive(&self);
    fn wake(&self);
    /// A character's `floor_snap_length`.
    fn floor_snap(&self) -> Option<f32>;
    fn set_floor_snap(&self, length: f32);
    /// A character's `floor_block_on_wall`.
    fn blocks_on_wall(&self) -> Option<bool>;
    fn set_blocks_on_wall(&self, blocks: bool);
}

pub fn body_of(node: Gd<Node>, space: Space) -> Option<Rc<dyn BodyNode>> {
    Some(match space {
        Space::TwoD => Rc::new(Body2D::new(node)?),
        Space::ThreeD => Rc::new(Body3D::new(node)?),
    })
}

macro_rules! body_node {
    ($space:ident, $d:tt, $vector:ident, $outline:ident) => { pastey::paste! {
        struct [<Body $d>] {
            node: Weak<[<PhysicsBody $d>]>,
            placed: Placed,
            character: Option<Weak<[<CharacterBody $d>]>>,
            rigid: Option<Weak<[<RigidBody $d>]>>,
        }

        impl [<Body $d>] {
            fn new(node: Gd<Node>) -> Option<Self> {
                let node = node.try_cast::<[<PhysicsBody $d>]>().ok()?;
                let character = node.clone().try_cast().ok().map(Weak::from);
                let rigid = node.clone().try_cast().ok().map(Weak::from);
                let placed = Placed::$space(Weak::from(node.clone().upcast()));
                (character.is_some() || rigid.is_some())
                    .then(|| Self { node: Weak::from(node), placed, character, rigid })
            }
        }

        impl BodyNode for [<Body $d>] {
            fn placed(&self) -> Placed {
                self.placed.clone()
            }

            fn is_rigid(&self) -> bool {
                self.rigid.is_some()
            }

            fn hull(&self) -> Hull {
                let Some(body) = self.node.get() else { return Hull::default() };
                let mut balls = Vec::new();
                for owner in body.get_shape_owners().as_slice().iter().map(|&owner| owner as u32) {
                    if body.is_shape_owner_disabled(owner) {
                        continue;
                    }
                    let transform = body.shape_owner_get_transform(owner).to_3d();
                    let indices = 0..body.shape_owner_get_shape_count(owner);
                    for shape in indices.filter_map(|index| body.shape_owner_get_shape(owner, index)) {
                        let (points, radius) = $outline(shape);
                        let radius = f64::from(radius) * transform.y_axis.length();
                        balls.extend(points.iter().map(|point| (transform.transform_point3(point.to_3d()), radius)));
                    }
                }
                Hull(balls)
            }

            fn read(&self, body: &mut Body) -> Option<()> {
                body.pose = self.placed.global()?;
                let node = self.node.peek()?;
                (body.layers, body.mask) = (node.get_collision_layer(), node.get_collision_mask());
                body.up = $vector::UP.to_3d();
                if let Some(character) = self.character.as_ref().and_then(Weak::peek) {
                    body.up = character.get_up_direction().to_3d().normalize_or(body.up);
                    body.velocity = character.get_velocity().to_3d();
                    body.is_on_floor = character.is_on_floor();
                } else {
                    body.velocity = self.rigid.as_ref()?.peek()?.get_linear_velocity().to_3d();
                }
                Some(())
            }

            fn movable(&self) -> Option<Rid> {
                let is_frozen = self.rigid.as_ref().and_then(Weak::peek).is_some_and(|body| body.is_freeze_enabled());
                let rid = self.node.peek().filter(|_| !is_frozen)?.get_rid();
                [<PhysicsServer $d>]::singleton().body_get_space(rid).is_valid().then_some(rid)
            }

            fn shift(&self, by: DVec3) {
                if let Some(mut node) = self.node.get().filter(|node| node.is_inside_tree()) {
                    let place = node.get_global_position() + $vector::from_3d(by);
                    node.set_global_position(place);
                }
                // Otherwise the server hears of it only after the game's scripts have run.
                if let Some(mut node) = self.node.get().filter(|node| node.is_inside_tree()) {
                    node.force_update_transform();
                }
            }

            fn arrive(&self) {
                use godot::classes::[<physics_server_ $d:lower>]::{BodyMode, BodyState};
                let Some(node) = self.character.as_ref().and_then(Weak::peek).filter(|node| node.is_inside_tree()) else { return };
                let (mut server, rid) = ([<PhysicsServer $d>]::singleton(), node.get_rid());
                if server.body_get_mode(rid) == BodyMode::KINEMATIC {
                    // A static body is moved at once. So is a kinematic one, but only the first time.
                    for mode in [BodyMode::STATIC, BodyMode::KINEMATIC] {
                        server.body_set_mode(rid, mode);
                        server.body_set_state(rid, BodyState::TRANSFORM, &node.get_global_transform().to_variant());
                    }
                }
            }

            fn wake(&self) {
                if let Some(mut body) = self.rigid.as_ref().and_then(Weak::get).filter(|body| body.is_sleeping()) {
                    body.set_sleeping(false);
                }
            }

            fn floor_snap(&self) -> Option<f32> {
                Some(self.character.as_ref()?.get()?.get_floor_snap_length())
            }

            fn set_floor_snap(&self, length: f32) {
                if let Some(mut character) = self.character.as_ref().and_then(Weak::get) {
                    character.set_floor_snap_length(length);
                }
            }

            fn blocks_on_wall(&self) -> Option<bool> {
                Some(self.character.as_ref()?.get()?.is_floor_block_on_wall_enabled())
            }

            fn set_blocks_on_wall(&self, blocks: bool) {
                if let Some(mut character) = self.character.as_ref().and_then(Weak::get) {
                    character.set_floor_block_on_wall_enabled(blocks);
                }
            }
        }
    }};
}

body_node!(TwoD, "2D", Vector2, outline_2d);
body_node!(ThreeD, "3D", Vector3, outline_3d);
