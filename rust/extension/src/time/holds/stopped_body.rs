//! Keeping a rigid body still for one physics step, on the server and behind its node's back.

use crate::support::tree::Space;
use crate::support::{Native, Weak};
use godot::classes::{
    Engine, PhysicsBody2D, PhysicsBody3D, PhysicsServer2D, PhysicsServer3D, ProjectSettings,
    physics_server_2d, physics_server_3d,
};
use godot::prelude::*;

pub const VELOCITIES: [&str; 2] = ["linear_velocity", "angular_velocity"];

/// A stopped rigid body, and what it was doing. Sleep is left out: the body misses whatever would
/// have woken it, and would hang in the air if its floor had gone.
pub struct StoppedBody {
    node: Weak<Node>,
    body_mode: i32,
    velocities: [Variant; 2],
    /// The velocities as the node has them, which are a step older than the server's.
    shown: [Variant; 2],
    inertia: Variant,
    /// How many contacts the body reported, if that had to be turned off.
    contacts: Option<i32>,
}

/// Calls the 2D or the 3D version of a function, if the node is a body.
macro_rules! on_body {
    ($node:expr, $function:ident($($argument:expr),*)) => {
        match_class! { $node,
            body @ PhysicsBody2D => two_d::$function(&body, $($argument),*),
            body @ PhysicsBody3D => three_d::$function(&body, $($argument),*),
            _ => Default::default(),
        }
    };
}

pub fn is_moved_by_physics(node: &Gd<Node>) -> bool {
    let mode: Option<i32> = on_body!(node.clone(), rigid_mode());
    mode.is_some()
}

/// Between ticks the server is a step ahead of what the player sees. This takes the body back a step.
pub fn rewind(node: Gd<Node>) {
    if !Engine::singleton().is_in_physics_frame() {
        on_body!(node, rewind())
    }
}

pub fn allow_sleep(node: Gd<Node>, is_allowed: bool) {
    on_body!(node, allow_sleep(is_allowed))
}

impl StoppedBody {
    /// Stops `node` if physics is moving it.
    pub fn stop(node: Gd<Node>) -> Option<Self> {
        on_body!(node, stop())
    }

    pub fn is_in_tree(&self) -> bool {
        self.node.is_inside_tree()
    }

    /// Gives the node its velocities back, unless the game has set others. Unlike [`Self::resume`],
    /// it is safe in a physics callback.
    pub fn show_velocities(&mut self) {
        let Some(node) = self.still_rigid() else { return };
        for (at, name) in VELOCITIES.into_iter().enumerate() {
            let now = node.native(name);
            if now.booleanize() && now != self.shown[at] {
                self.velocities[at] = now;
            }
            node.set_native(name, &self.velocities[at]);
            self.shown[at] = self.velocities[at].clone();
        }
    }

    /// Lets physics move the body again.
    pub fn resume(mut self) {
        let Some(node) = self.node.get() else { return };
        if self.still_rigid().is_some() {
            self.show_velocities();
            let () = on_body!(node.clone(), resume(&self));
        }
        if let Some(contacts) = self.contacts {
            on_body!(node, report_contacts(contacts))
        }
    }

    /// `None` if the game has frozen the body meanwhile, or stopped its ragdoll.
    fn still_rigid(&self) -> Option<Gd<Node>> {
        let mut node = self.node.get()?;
        let is_off = node.native("freeze").booleanize()
            || (node.is_class("PhysicalBone3D")
                && !node.call("is_simulating_physics", &[]).booleanize());
        (!is_off).then_some(node)
    }
}

pub fn is_jolt(node: &Gd<Node>) -> bool {
    let engine =
        || ProjectSettings::singleton().get_setting_with_override("physics/3d/physics_engine");
    Space::of(node) == Some(Space::ThreeD) && engine().to_string().contains("Jolt")
}

/// Whether stepping the body would run `_integrate_forces`, or a vehicle's wheels.
fn integrates_itself(node: &Gd<Node>) -> bool {
    node.has_method("_integrate_forces") || node.is_class("VehicleBody3D")
}

macro_rules! bodies {
    ($module:ident, $body:ident, $server:ident, $types:ident, $still:expr) => {
        mod $module {
            use super::*;
            use $types::{BodyMode, BodyParameter, BodyState};

            const STATES: [BodyState; 2] =
                [BodyState::LINEAR_VELOCITY, BodyState::ANGULAR_VELOCITY];

            /// The body's mode on the server. `None` unless physics is moving the body.
            pub fn rigid_mode(body: &Gd<$body>) -> Option<i32> {
                let mode = $server::singleton().body_get_mode(body.get_rid()).ord();
                (mode >= BodyMode::RIGID.ord() && body.is_inside_tree()).then_some(mode)
            }

            pub fn rewind(body: &Gd<$body>) {
                if rigid_mode(body).is_some() {
                    let (rid, shown) = (body.get_rid(), body.get_global_transform().to_variant());
                    $server::singleton().body_set_state(rid, BodyState::TRANSFORM, &shown);
                }
            }

            pub fn stop(body: &Gd<$body>) -> Option<StoppedBody> {
                let (mut server, rid) = ($server::singleton(), body.get_rid());
                let (body_mode, node) = (rigid_mode(body)?, body.clone().upcast());
                let (is_jolt, integrates_itself) = (is_jolt(&node), integrates_itself(&node));
                let stopped = StoppedBody {
                    node: Weak::new(&node),
                    body_mode,
                    velocities: STATES.map(|state| server.body_get_state(rid, state)),
                    shown: VELOCITIES.map(|name| node.native(name)),
                    inertia: server.body_get_param(rid, BodyParameter::INERTIA),
                    // Godot Physics steps a kinematic body that reports contacts.
                    contacts: (integrates_itself && !is_jolt)
                        .then(|| server.body_get_max_contacts_reported(rid)),
                };
                if is_jolt {
                    // Jolt would report a kinematic body leaving the floor and landing again, and its
                    // areas see static bodies well enough.
                    server.body_set_mode(rid, BodyMode::STATIC);
                    return Some(stopped);
                }
                if integrates_itself {
                    report_contacts(body, 0);
                }
                // A kinematic body goes to the last transform that it was given. Giving it one once
                // it is kinematic also has it stepped, in place, which sheds the forces on it.
                let place = server.body_get_state(rid, BodyState::TRANSFORM);
                server.body_set_state(rid, BodyState::TRANSFORM, &place);
                server.body_set_mode(rid, BodyMode::KINEMATIC);
                if !integrates_itself {
                    server.body_set_state(rid, BodyState::TRANSFORM, &place);
                }
                // With a velocity it would carry others along like a conveyor.
                let (linear, angular) = $still;
                server.body_set_state(rid, BodyState::LINEAR_VELOCITY, &linear.to_variant());
                server.body_set_state(rid, BodyState::ANGULAR_VELOCITY, &angular.to_variant());
                Some(stopped)
            }

            pub fn resume(body: &Gd<$body>, stopped: &StoppedBody) {
                let (mut server, rid) = ($server::singleton(), body.get_rid());
                // The game may have made it rigid already, such as by changing `lock_rotation`.
                let mode = BodyMode::from_ord(rigid_mode(body).unwrap_or(stopped.body_mode));
                server.body_set_mode(rid, mode);
                let kept = if mode == BodyMode::RIGID { 2 } else { 1 };
                for (state, velocity) in STATES.into_iter().zip(&stopped.velocities).take(kept) {
                    server.body_set_state(rid, state, velocity);
                }
                // Godot Physics works the inertia out again only in the next step, and until then an
                // impulse would give no spin.
                let node_inertia = body.native("inertia");
                if !is_jolt(&body.clone().upcast())
                    && !node_inertia.is_nil()
                    && !node_inertia.booleanize()
                {
                    server.body_set_param(rid, BodyParameter::INERTIA, &stopped.inertia);
                    server.body_set_param(rid, BodyParameter::INERTIA, &node_inertia);
                }
            }

            pub fn report_contacts(body: &Gd<$body>, count: i32) {
                $server::singleton().body_set_max_contacts_reported(body.get_rid(), count);
            }

            pub fn allow_sleep(body: &Gd<$body>, is_allowed: bool) {
                let (rid, is_allowed) = (body.get_rid(), is_allowed.to_variant());
                $server::singleton().body_set_state(rid, BodyState::CAN_SLEEP, &is_allowed);
            }
        }
    };
}

bodies!(two_d, PhysicsBody2D, PhysicsServer2D, physics_server_2d, (Vector2::ZERO, 0.0));
bodies!(three_d, PhysicsBody3D, PhysicsServer3D, physics_server_3d, (Vector3::ZERO, Vector3::ZERO));
