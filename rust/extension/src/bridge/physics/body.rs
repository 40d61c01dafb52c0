//! A character, a rigid body or a bone of a ragdoll, in either space.

use super::hull::{outline_2d, outline_3d};
use crate::bridge::placed::Placed;
use crate::support::convert::Spatial;
use crate::support::tree::{self, Space};
use crate::support::{Classed, Native, Weak};
use crate::time::holds::joints;
use godot::classes::{
    CharacterBody2D, CharacterBody3D, PhysicalBone3D, PhysicsBody2D, PhysicsBody3D,
    PhysicsServer2D, PhysicsServer3D, RigidBody2D, RigidBody3D, VehicleBody3D,
};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::bridge::{Body, Hull, Rail};
use std::rc::Rc;

pub trait BodyNode {
    fn placed(&self) -> Placed;
    fn is_rigid(&self) -> bool;
    fn hull(&self) -> Hull;
    /// Brings everything but the hull up to date. False outside the tree, and for a bone that is not loose.
    fn read(&self, body: &mut Body) -> bool;
    /// The body's RID. `None` if it is frozen, or has been taken out of physics.
    fn movable(&self) -> Option<Rid>;
    /// Moves it at once, as far as physics is concerned too.
    fn shift(&self, by: DVec3);
    /// Has physics put a character where it is now. Otherwise it gets there during the step, at a
    /// speed that crushes a rigid body which has been moved with it.
    fn arrive(&self);
    fn wake(&self);
    fn is_vehicle(&self) -> bool;
    /// This body, and the bodies that are jointed to it or to one another.
    fn assembly(&self) -> Vec<Weak<Node>>;
    /// Does what a wall would: puts it back, and takes off the speed that would carry it through.
    fn stop_at(&self, rail: Rail, tick_seconds: f64);
}

pub fn mass_of(body: &Weak<Node>) -> f64 {
    body.peek().and_then(|body| body.native("mass").try_to().ok()).unwrap_or(1.0)
}

pub fn body_of(node: Gd<Node>, space: Space) -> Option<Rc<dyn BodyNode>> {
    Some(match space {
        Space::TwoD => Rc::new(Body2D::new(node)?),
        Space::ThreeD => Rc::new(Body3D::new(node)?),
    })
}

fn is_loose(bone: &Weak<PhysicalBone3D>) -> bool {
    bone.get().is_some_and(|bone| bone.is_simulating_physics())
}

macro_rules! body_node {
    ($space:ident, $d:tt, $vector:ident, $outline:ident) => { pastey::paste! {
        struct [<Body $d>] {
            node: Weak<[<PhysicsBody $d>]>,
            placed: Placed,
            character: Option<Weak<[<CharacterBody $d>]>>,
            rigid: Option<Weak<[<RigidBody $d>]>>,
            /// In 2D a bone is a rigid body.
            bone: Option<Weak<PhysicalBone3D>>,
        }

        impl [<Body $d>] {
            fn new(node: Gd<Node>) -> Option<Self> {
                let node = node.try_cast::<[<PhysicsBody $d>]>().ok()?;
                let (character, rigid, bone) = (node.as_a(), node.as_a(), node.as_a());
                let placed = Placed::$space(Weak::from(node.clone().upcast()));
                (character.is_some() || rigid.is_some() || bone.is_some())
                    .then(|| Self { node: Weak::from(node), placed, character, rigid, bone })
            }
        }

        impl BodyNode for [<Body $d>] {
            fn placed(&self) -> Placed {
                self.placed.clone()
            }

            fn is_rigid(&self) -> bool {
                self.character.is_none()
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

            fn read(&self, body: &mut Body) -> bool {
                let Some(pose) = self.placed.global() else { return false };
                body.pose = pose;
                let Some(node) = self.node.peek() else { return false };
                (body.layers, body.mask) = (node.get_collision_layer(), node.get_collision_mask());
                body.up = $vector::UP.to_3d();
                if let Some(character) = self.character.as_ref().and_then(Weak::peek) {
                    body.up = character.get_up_direction().to_3d().normalize_or(body.up);
                    body.velocity = character.get_velocity().to_3d();
                    body.is_on_floor = character.is_on_floor();
                } else if let Some(bone) = &self.bone {
                    // A bone that follows an animation is only a hitbox.
                    if !is_loose(bone) {
                        return false;
                    }
                    let Some(bone) = bone.peek() else { return false };
                    body.velocity = bone.get_linear_velocity().to_3d();
                } else {
                    let Some(rigid) = self.rigid.as_ref().and_then(Weak::peek) else { return false };
                    body.velocity = rigid.get_linear_velocity().to_3d();
                }
                true
            }

            fn movable(&self) -> Option<Rid> {
                let is_frozen = self.rigid.as_ref().and_then(Weak::peek).is_some_and(|body| body.is_freeze_enabled())
                    || self.bone.as_ref().is_some_and(|bone| !is_loose(bone));
                if is_frozen {
                    return None;
                }
                let rid = self.node.peek()?.get_rid();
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
                use godot::classes::[<physics_server_ $d:lower>]::BodyState;
                if let Some(mut body) = self.rigid.as_ref().and_then(Weak::get).filter(|body| body.is_sleeping()) {
                    body.set_sleeping(false);
                } else if let Some(bone) = self.bone.as_ref().and_then(Weak::peek) {
                    [<PhysicsServer $d>]::singleton().body_set_state(bone.get_rid(), BodyState::SLEEPING, &false.to_variant());
                }
            }

            fn is_vehicle(&self) -> bool {
                self.node.is::<VehicleBody3D>()
            }

            fn assembly(&self) -> Vec<Weak<Node>> {
                let Some(node) = self.node.get() else { return Vec::new() };
                let Some(skeleton) = self.bone.as_ref().and_then(|bone| bone.above()?) else {
                    return joints::assembly_of(&node.upcast());
                };
                tree::weak_children(&skeleton).filter(|child| child.as_a().is_some_and(|bone| is_loose(&bone))).collect()
            }

            fn stop_at(&self, Rail { outwards, room }: Rail, tick_seconds: f64) {
                if room < 0.0 {
                    self.shift(outwards * room);
                } else if !self.is_rigid() {
                    return;
                }
                let Some(node) = self.node.peek() else { return };
                if tick_seconds <= 0.0 {
                    return;
                }
                let property = if self.is_rigid() { "linear_velocity" } else { "velocity" };
                let velocity = node.native(property).try_to::<$vector>().unwrap_or_default().to_3d();
                // Taking speed off along a tipped deck would send a character upwards.
                let level = if self.is_rigid() { outwards } else { outwards.reject_from($vector::UP.to_3d()).normalize_or_zero() };
                let excess = velocity.dot(level) - room.max(0.0) / tick_seconds;
                if excess > 0.0 {
                    node.set_native(property, &$vector::from_3d(velocity - level * excess).to_variant());
                }
            }
        }
    }};
}

body_node!(TwoD, "2D", Vector2, outline_2d);
body_node!(ThreeD, "3D", Vector3, outline_3d);
