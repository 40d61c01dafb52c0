//! Stopping one node so that it stays solid, and putting it back.
//!
//! No `disable_mode` does this alone: REMOVE makes a body a ghost, MAKE_STATIC loses its velocity
//! and hides it from some areas, and KEEP_ACTIVE lets a rigid body fly on. So a rigid body is kept
//! active, and its `Flight` is stopped instead.
//!
//! What a pin replaces is also written into the node's metadata, which a copy of the node takes along.

use super::enabler::Enabler;
use super::flight::{self, Flight};
use crate::frame::pause::GIVEN_MODE;
use crate::support::Weak;
use godot::classes::node::ProcessMode;
use godot::classes::{
    Area2D, Area3D, CollisionObject2D, CollisionObject3D, PhysicsServer2D, PhysicsServer3D,
    SoftBody3D,
};
use godot::prelude::*;

/// `DISABLE_MODE_KEEP_ACTIVE`, in 2D and 3D.
const KEEP_ACTIVE: i64 = 2;
/// The same for a SoftBody3D, which cannot be stopped, and would come back at the origin if removed.
const KEEP_SOFT_BODY_ACTIVE: i64 = 1;

const GIVEN_DISABLE_MODE: &str = "_heft_disable_mode";
const GIVEN_VELOCITIES: &str = "_heft_velocities";

pub struct Pin {
    node: Weak<Node>,
    /// The process mode to go back to, if this node is disabled in its own right.
    mode: Option<ProcessMode>,
    disable_mode: Option<Variant>,
    flight: Option<Flight>,
    enabler: Option<Enabler>,
}

pub fn is_collider(node: &Gd<Node>) -> bool {
    node.is_dynamic_class_of::<CollisionObject2D>()
        || node.is_dynamic_class_of::<CollisionObject3D>()
        || node.is_dynamic_class_of::<SoftBody3D>()
}

/// Whether a node is pinned, or is a copy of one that was.
pub fn is_marked(node: &Node) -> bool {
    node.has_meta(GIVEN_MODE) || node.has_meta(GIVEN_DISABLE_MODE)
}

/// Gives a copy of a pinned node what the original had before.
pub fn release_copy(mut node: Gd<Node>) {
    let mut take = |name: &str| {
        let value = node.has_meta(name).then(|| node.get_meta(name));
        node.remove_meta(name);
        value
    };
    let (mode, disable_mode, velocities) =
        (take(GIVEN_MODE), take(GIVEN_DISABLE_MODE), take(GIVEN_VELOCITIES));
    if let Some(velocities) = velocities.and_then(|both| both.try_to::<VarArray>().ok()) {
        for (property, velocity) in
            ["linear_velocity", "angular_velocity"].into_iter().zip(velocities.iter_shared())
        {
            node.set(property, &velocity);
        }
    }
    // Enabling it notifies scripts, which may free it.
    let mut copy = Pin {
        node: Weak::new(&node),
        mode: mode.and_then(|mode| mode.try_to().ok()),
        disable_mode,
        flight: None,
        enabler: None,
    };
    copy.resume();
    copy.restore_body();
}

impl Pin {
    pub fn new(node: &Gd<Node>, mode: Option<ProcessMode>) -> Self {
        let enabler = mode.and_then(|_| Enabler::of(node));
        Self { node: Weak::new(node), mode, disable_mode: None, flight: None, enabler }
    }

    pub fn id(&self) -> InstanceId {
        self.node.id()
    }

    pub fn is_in_tree(&self) -> bool {
        self.node.is_inside_tree()
    }

    pub fn mode(&self) -> Option<ProcessMode> {
        self.mode
    }

    /// Takes on a new mode, and returns a pin that only gives the old one back.
    pub fn exchange_mode(&mut self, mode: Option<ProcessMode>) -> Self {
        let old = std::mem::replace(&mut self.mode, mode);
        let enabler =
            std::mem::replace(&mut self.enabler, mode.and_then(|_| Enabler::of(self.node.peek()?)));
        let mode = if mode.is_none() { old } else { None };
        Self { node: self.node.clone(), mode, disable_mode: None, flight: None, enabler }
    }

    pub fn keep_solid(&mut self) {
        let Some(mut node) =
            self.node.get().filter(|node| self.disable_mode.is_none() && is_collider(node))
        else {
            return;
        };
        let given = self.disable_mode.insert(node.get("disable_mode"));
        node.set_meta(GIVEN_DISABLE_MODE, given);
        let keep = if node.is_dynamic_class_of::<SoftBody3D>() {
            KEEP_SOFT_BODY_ACTIVE
        } else {
            KEEP_ACTIVE
        };
        node.set("disable_mode", &keep.to_variant());
        if node.is_inside_tree() {
            place_area(node.clone());
            flight::rewind(node);
        }
    }

    /// Stops a body that physics is moving. Runs none of the game's code.
    pub fn ground(&mut self) {
        let Some(mut node) = self.node.get() else { return };
        let was_grounded = self.flight.is_some();
        Flight::ground(node.clone(), &mut self.flight);
        if let Some(flight) = &self.flight {
            flight.shed_forces();
            if !was_grounded {
                node.set_meta(GIVEN_VELOCITIES, &flight.velocities().to_variant());
            }
        }
    }

    pub fn stop(&self) {
        if let (Some(mut node), Some(mode)) = (self.node.get(), self.mode) {
            node.set_meta(GIVEN_MODE, &mode.to_variant());
            node.set_process_mode(ProcessMode::DISABLED);
        }
    }

    /// A mode that the game has chosen meanwhile stays.
    pub fn resume(&self) {
        let (Some(mut node), Some(mode)) = (self.node.get(), self.mode) else { return };
        node.remove_meta(GIVEN_MODE);
        if node.get_process_mode() == ProcessMode::DISABLED
            && !self.enabler.as_ref().is_some_and(Enabler::has_left_the_screen)
        {
            node.set_process_mode(mode);
        }
    }

    /// Returns the flight that has yet to be launched.
    pub fn restore_body(&mut self) -> Option<Flight> {
        let mut flight = self.flight.take();
        flight.iter_mut().for_each(Flight::release);
        let (mut node, disable_mode) = (self.node.get()?, self.disable_mode.take()?);
        node.remove_meta(GIVEN_DISABLE_MODE);
        node.remove_meta(GIVEN_VELOCITIES);
        node.set("disable_mode", &disable_mode);
        flight
    }
}

/// An area that was added under a held node has been out of its space, and Godot Physics does not
/// look for its overlaps until it is placed.
fn place_area(node: Gd<Node>) {
    match_class! { node,
        area @ Area2D => PhysicsServer2D::singleton().area_set_transform(area.get_rid(), area.get_global_transform()),
        area @ Area3D => PhysicsServer3D::singleton().area_set_transform(area.get_rid(), area.get_global_transform()),
    }
}
