//! Stopping one node so that it stays solid, and putting it back.
//!
//! No `disable_mode` does this alone: REMOVE makes a body a ghost, MAKE_STATIC loses its velocity
//! and hides it from some areas, and KEEP_ACTIVE lets a rigid body fly on. So a rigid body is kept
//! active and stopped on the physics server, behind the node's back.

use crate::support::Weak;
use crate::support::tree::Space;
use godot::classes::node::ProcessMode;
use godot::classes::{
    CollisionObject2D, CollisionObject3D, Engine, PhysicsBody2D, PhysicsBody3D, PhysicsServer2D,
    PhysicsServer3D, ProjectSettings, SoftBody3D, physics_server_2d, physics_server_3d,
};
use godot::prelude::*;

/// `DISABLE_MODE_KEEP_ACTIVE`, in 2D and 3D.
const KEEP_ACTIVE: i64 = 2;
/// The same for a SoftBody3D, which cannot be stopped, and would come back at the origin if removed.
const KEEP_SOFT_BODY_ACTIVE: i64 = 1;

pub struct Pin {
    node: Weak<Node>,
    /// The process mode to go back to, if this node is disabled in its own right.
    mode: Option<ProcessMode>,
    disable_mode: Option<Variant>,
    flight: Option<Flight>,
}

/// What a rigid body was doing.
struct Flight {
    body_mode: i32,
    linear_velocity: Variant,
    angular_velocity: Variant,
    sleeping: bool,
}

pub fn is_collider(node: &Gd<Node>) -> bool {
    node.is_dynamic_class_of::<CollisionObject2D>()
        || node.is_dynamic_class_of::<CollisionObject3D>()
        || node.is_dynamic_class_of::<SoftBody3D>()
}

impl Pin {
    pub fn new(node: &Gd<Node>, mode: Option<ProcessMode>) -> Self {
        Self { node: Weak::new(node), mode, disable_mode: None, flight: None }
    }

    pub fn id(&self) -> InstanceId {
        self.node.id()
    }

    pub fn mode(&self) -> Option<ProcessMode> {
        self.mode
    }

    /// Takes on a new mode, and returns a pin that only gives the old one back.
    pub fn exchange_mode(&mut self, mode: Option<ProcessMode>) -> Self {
        let old = std::mem::replace(&mut self.mode, mode).filter(|_| mode.is_none());
        Self { node: self.node.clone(), mode: old, disable_mode: None, flight: None }
    }

    pub fn keep_solid(&mut self) {
        let Some(mut node) =
            self.node.get().filter(|node| self.disable_mode.is_none() && is_collider(node))
        else {
            return;
        };
        self.disable_mode = Some(node.get("disable_mode"));
        let keep = if node.is_dynamic_class_of::<SoftBody3D>() {
            KEEP_SOFT_BODY_ACTIVE
        } else {
            KEEP_ACTIVE
        };
        node.set("disable_mode", &keep.to_variant());
        match_class! { node,
            body @ PhysicsBody2D => flat::rewind(&body),
            body @ PhysicsBody3D => deep::rewind(&body),
        }
    }

    /// Stops a body that physics is moving. Runs none of the game's code.
    pub fn ground(&mut self) {
        let Some(node) = self.node.get() else { return };
        let flight = match_class! { node,
            body @ PhysicsBody2D => flat::ground(&body),
            body @ PhysicsBody3D => deep::ground(&body),
            _ => None,
        };
        self.flight = flight.or(self.flight.take());
    }

    pub fn stop(&self) {
        if let Some(mut node) = self.node.get().filter(|_| self.mode.is_some()) {
            node.set_process_mode(ProcessMode::DISABLED);
        }
    }

    /// A mode that the game has chosen meanwhile stays.
    pub fn resume(&self) {
        if let (Some(mut node), Some(mode)) = (self.node.get(), self.mode)
            && node.get_process_mode() == ProcessMode::DISABLED
        {
            node.set_process_mode(mode);
        }
    }

    pub fn restore_body(&mut self) {
        let (Some(mut node), Some(disable_mode)) = (self.node.get(), self.disable_mode.take())
        else {
            return;
        };
        if let Some(flight) = self.flight.take().filter(|_| !node.get("freeze").booleanize()) {
            match_class! { node.clone(),
                body @ PhysicsBody2D => flat::launch(body, &flight),
                body @ PhysicsBody3D => deep::launch(body, &flight),
            }
        }
        node.set("disable_mode", &disable_mode);
    }
}

fn uses_jolt() -> bool {
    let engine =
        ProjectSettings::singleton().get_setting_with_override("physics/3d/physics_engine");
    engine.to_string().contains("Jolt")
}

macro_rules! bodies {
    ($module:ident, $body:ident, $server:ident, $types:ident, $still:expr) => {
        mod $module {
            use super::*;
            use $types::{BodyMode, BodyState};

            fn rigid_mode(body: &Gd<$body>) -> Option<i32> {
                let mode = $server::singleton().body_get_mode(body.get_rid()).ord();
                (mode >= BodyMode::RIGID.ord() && body.is_inside_tree()).then_some(mode)
            }

            fn place(body: &Gd<$body>) {
                let transform = body.get_global_transform().to_variant();
                $server::singleton().body_set_state(
                    body.get_rid(),
                    BodyState::TRANSFORM,
                    &transform,
                );
            }

            /// Between ticks the server is a step ahead of what the player sees.
            pub fn rewind(body: &Gd<$body>) {
                if rigid_mode(body).is_some() && !Engine::singleton().is_in_physics_frame() {
                    place(body);
                }
            }

            pub fn ground(body: &Gd<$body>) -> Option<Flight> {
                let (mut server, rid, body_mode) =
                    ($server::singleton(), body.get_rid(), rigid_mode(body)?);
                let flight = Flight {
                    body_mode,
                    linear_velocity: server.body_get_state(rid, BodyState::LINEAR_VELOCITY),
                    angular_velocity: server.body_get_state(rid, BodyState::ANGULAR_VELOCITY),
                    // Jolt also calls a body asleep that it has not stepped yet.
                    sleeping: server.body_get_state(rid, BodyState::SLEEPING).booleanize()
                        && body.get("sleeping").booleanize(),
                };
                // Jolt would report a kinematic body leaving the floor and landing again, and its
                // areas see static bodies well enough.
                let is_jolt =
                    Space::of(&body.clone().upcast()) == Some(Space::ThreeD) && uses_jolt();
                server.body_set_mode(
                    rid,
                    if is_jolt { BodyMode::STATIC } else { BodyMode::KINEMATIC },
                );
                place(body);
                // A kinematic body with a velocity would carry others along like a conveyor.
                let (linear, angular) = $still;
                server.body_set_state(rid, BodyState::LINEAR_VELOCITY, &linear.to_variant());
                server.body_set_state(rid, BodyState::ANGULAR_VELOCITY, &angular.to_variant());
                Some(flight)
            }

            pub fn launch(mut body: Gd<$body>, flight: &Flight) {
                let (mut server, rid) = ($server::singleton(), body.get_rid());
                server.body_set_mode(rid, BodyMode::from_ord(flight.body_mode));
                body.set("linear_velocity", &flight.linear_velocity);
                body.set("angular_velocity", &flight.angular_velocity);
                server.body_set_state(rid, BodyState::SLEEPING, &flight.sleeping.to_variant());
            }
        }
    };
}

bodies!(flat, PhysicsBody2D, PhysicsServer2D, physics_server_2d, (Vector2::ZERO, 0.0));
bodies!(deep, PhysicsBody3D, PhysicsServer3D, physics_server_3d, (Vector3::ZERO, Vector3::ZERO));
