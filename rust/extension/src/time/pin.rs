//! Stopping one node so that it stays solid, and putting it back.
//!
//! No `disable_mode` does this alone: REMOVE makes a body a ghost, MAKE_STATIC loses its velocity
//! and hides it from some areas, and KEEP_ACTIVE lets a rigid body fly on. So a rigid body is kept
//! active and made kinematic on the physics server, behind the node's back.

use crate::support::Weak;
use godot::classes::node::ProcessMode;
use godot::classes::{
    CollisionObject2D, CollisionObject3D, PhysicsBody2D, PhysicsBody3D, PhysicsServer2D,
    PhysicsServer3D, physics_server_2d, physics_server_3d,
};
use godot::prelude::*;

/// `DISABLE_MODE_KEEP_ACTIVE`, in 2D and 3D.
const KEEP_ACTIVE: i64 = 2;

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
    sleeping: Variant,
}

pub fn is_collider(node: &Gd<Node>) -> bool {
    node.is_dynamic_class_of::<CollisionObject2D>()
        || node.is_dynamic_class_of::<CollisionObject3D>()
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
        node.set("disable_mode", &KEEP_ACTIVE.to_variant());
        self.flight = match_class! { node,
            body @ PhysicsBody2D => flat::ground(&body),
            body @ PhysicsBody3D => deep::ground(&body),
            _ => None,
        };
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

macro_rules! bodies {
    ($module:ident, $body:ident, $server:ident, $types:ident, $still:expr) => {
        mod $module {
            use super::*;
            use $types::{BodyMode, BodyState};

            /// Stops a body that physics is moving.
            pub fn ground(body: &Gd<$body>) -> Option<Flight> {
                let (mut server, rid) = ($server::singleton(), body.get_rid());
                let body_mode = server.body_get_mode(rid).ord();
                if body_mode < BodyMode::RIGID.ord() || !body.is_inside_tree() {
                    return None;
                }
                let flight = Flight {
                    body_mode,
                    linear_velocity: server.body_get_state(rid, BodyState::LINEAR_VELOCITY),
                    angular_velocity: server.body_get_state(rid, BodyState::ANGULAR_VELOCITY),
                    sleeping: server.body_get_state(rid, BodyState::SLEEPING),
                };
                server.body_set_mode(rid, BodyMode::KINEMATIC);
                // Between ticks the server is a step ahead of what the player sees.
                server.body_set_state(
                    rid,
                    BodyState::TRANSFORM,
                    &body.get_global_transform().to_variant(),
                );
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
                server.body_set_state(rid, BodyState::SLEEPING, &flight.sleeping);
            }
        }
    };
}

bodies!(flat, PhysicsBody2D, PhysicsServer2D, physics_server_2d, (Vector2::ZERO, 0.0));
bodies!(deep, PhysicsBody3D, PhysicsServer3D, physics_server_3d, (Vector3::ZERO, Vector3::ZERO));
