//! Stopping a rigid body on the physics server, behind its node's back, and sending it on again.

use crate::support::Weak;
use crate::support::tree::Space;
use godot::classes::{
    Engine, PhysicsBody2D, PhysicsBody3D, PhysicsServer2D, PhysicsServer3D, ProjectSettings,
    physics_server_2d, physics_server_3d,
};
use godot::prelude::*;

/// What a rigid body was doing. Sleep is left out: a stopped body misses whatever would have woken
/// it, and would hang in the air if its floor had gone.
pub struct Flight {
    node: Weak<Node>,
    body_mode: i32,
    linear_velocity: Variant,
    angular_velocity: Variant,
}

/// Long enough for gravity to take a body past the speed at which it counts as still.
const WAKING_SECONDS: f64 = 0.1;

/// A body that may not sleep yet. Godot Physics remembers that it was still before the hold, and at
/// a high tick rate would put it back to sleep in mid-air after one step.
pub struct Waking {
    node: Weak<Node>,
    seconds_left: f64,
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

/// Between ticks the server is a step ahead of what the player sees. This takes it back.
pub fn rewind(node: Gd<Node>) {
    if !Engine::singleton().is_in_physics_frame() {
        on_body!(node, rewind())
    }
}

impl Flight {
    /// Stops `node` if physics is moving it. Runs none of the game's code.
    pub fn ground(node: Gd<Node>, flight: &mut Option<Self>) {
        match (flight.as_mut(), on_body!(node, ground())) {
            (Some(flight), Some(again)) => flight.take_mode(again),
            (None, new) => *flight = new,
            (Some(_), None) => {}
        }
    }

    pub fn is_in_tree(&self) -> bool {
        self.node.is_inside_tree()
    }

    pub fn velocities(&self) -> VarArray {
        varray![&self.linear_velocity, &self.angular_velocity]
    }

    /// Godot Physics adds up forces until a body is stepped, so this has it stepped once, in place.
    /// That would also run `_integrate_forces` or a vehicle's wheels, so those bodies are left alone.
    pub fn shed_forces(&self) {
        if let Some(node) = self.node.get()
            && !node.has_method("_integrate_forces")
            && !node.is_class("VehicleBody3D")
        {
            on_body!(node, activate())
        }
    }

    /// Gives the node its velocities back. Unlike [`Self::launch`], it is safe in a physics callback.
    pub fn release(&mut self) {
        let Some(mut node) = self.still_rigid() else { return };
        if let Some(again) = on_body!(node.clone(), read()) {
            self.take_mode(again);
        }
        node.set("linear_velocity", &self.linear_velocity);
        node.set("angular_velocity", &self.angular_velocity);
    }

    /// Lets physics move it again, at the velocities that the node has by now.
    pub fn launch(self) -> Option<Waking> {
        let mut node = self.still_rigid()?;
        let velocities = ["linear_velocity", "angular_velocity"].map(|name| (name, node.get(name)));
        let () = on_body!(node.clone(), set_mode(self.body_mode));
        velocities.iter().for_each(|(name, velocity)| node.set(*name, velocity));
        if !node.is_inside_tree() {
            return None;
        }
        let () = on_body!(node, allow_sleep(false));
        Some(Waking { node: self.node, seconds_left: WAKING_SECONDS })
    }

    /// The game has made the body rigid again, by a change of `lock_rotation` for one.
    fn take_mode(&mut self, again: Self) {
        if self.body_mode != again.body_mode {
            (self.body_mode, self.angular_velocity) = (again.body_mode, again.angular_velocity);
        }
    }

    /// `None` if the game has frozen the body meanwhile, or stopped its ragdoll.
    fn still_rigid(&self) -> Option<Gd<Node>> {
        let mut node = self.node.get()?;
        let is_off = node.get("freeze").booleanize()
            || (node.is_class("PhysicalBone3D")
                && !node.call("is_simulating_physics", &[]).booleanize());
        (!is_off).then_some(node)
    }
}

impl Waking {
    pub fn id(&self) -> InstanceId {
        self.node.id()
    }

    /// Says whether it is still being kept awake.
    pub fn advance(&mut self, seconds: f64) -> bool {
        self.seconds_left -= seconds;
        let Some(node) = self.node.get() else { return false };
        if self.seconds_left <= 0.0 {
            let can_sleep = node.get("can_sleep").booleanize();
            let () = on_body!(node, allow_sleep(can_sleep));
        }
        self.seconds_left > 0.0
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

            /// `None` unless physics is moving it.
            pub fn read(body: &Gd<$body>) -> Option<Flight> {
                let (server, rid) = ($server::singleton(), body.get_rid());
                let body_mode = server.body_get_mode(rid).ord();
                (body_mode >= BodyMode::RIGID.ord() && body.is_inside_tree()).then(|| Flight {
                    node: Weak::new(&body.clone().upcast()),
                    body_mode,
                    linear_velocity: server.body_get_state(rid, BodyState::LINEAR_VELOCITY),
                    angular_velocity: server.body_get_state(rid, BodyState::ANGULAR_VELOCITY),
                })
            }

            pub fn rewind(body: &Gd<$body>) {
                if read(body).is_some() {
                    let shown = body.get_global_transform().to_variant();
                    $server::singleton().body_set_state(
                        body.get_rid(),
                        BodyState::TRANSFORM,
                        &shown,
                    );
                }
            }

            pub fn ground(body: &Gd<$body>) -> Option<Flight> {
                let (mut server, rid, flight) = ($server::singleton(), body.get_rid(), read(body)?);
                let place = server.body_get_state(rid, BodyState::TRANSFORM);
                // Jolt would report a kinematic body leaving the floor and landing again, and its
                // areas see static bodies well enough.
                let is_jolt =
                    Space::of(&body.clone().upcast()) == Some(Space::ThreeD) && uses_jolt();
                server.body_set_mode(
                    rid,
                    if is_jolt { BodyMode::STATIC } else { BodyMode::KINEMATIC },
                );
                // A kinematic body goes to the last transform that it was given, and with a
                // velocity it would carry others along like a conveyor.
                let (linear, angular) = $still;
                server.body_set_state(rid, BodyState::TRANSFORM, &place);
                server.body_set_state(rid, BodyState::LINEAR_VELOCITY, &linear.to_variant());
                server.body_set_state(rid, BodyState::ANGULAR_VELOCITY, &angular.to_variant());
                Some(flight)
            }

            /// Asking for contacts is the one way to wake a kinematic body without placing it.
            pub fn activate(body: &Gd<$body>) {
                let (mut server, rid) = ($server::singleton(), body.get_rid());
                if server.body_get_mode(rid) == BodyMode::KINEMATIC
                    && server.body_get_max_contacts_reported(rid) == 0
                {
                    server.body_set_max_contacts_reported(rid, 1);
                    server.body_set_max_contacts_reported(rid, 0);
                }
            }

            pub fn allow_sleep(body: &Gd<$body>, allowed: bool) {
                let (rid, allowed) = (body.get_rid(), allowed.to_variant());
                $server::singleton().body_set_state(rid, BodyState::CAN_SLEEP, &allowed);
            }

            pub fn set_mode(body: &Gd<$body>, mode: i32) {
                $server::singleton().body_set_mode(body.get_rid(), BodyMode::from_ord(mode));
            }
        }
    };
}

bodies!(two_d, PhysicsBody2D, PhysicsServer2D, physics_server_2d, (Vector2::ZERO, 0.0));
bodies!(three_d, PhysicsBody3D, PhysicsServer3D, physics_server_3d, (Vector3::ZERO, Vector3::ZERO));
