//! Stopping one node so that it stays solid, and putting it back.
//!
//! No `disable_mode` does this alone: REMOVE makes a body a ghost, MAKE_STATIC loses its velocity
//! and hides it from some areas, and KEEP_ACTIVE lets a rigid body fly on. So a rigid body is kept
//! active, and its `Flight` is stopped instead.

use super::flight::{self, Flight};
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

pub struct Pin {
    node: Weak<Node>,
    /// The process mode to go back to, if this node is disabled in its own right.
    mode: Option<ProcessMode>,
    disable_mode: Option<Variant>,
    flight: Option<Flight>,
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
        if node.is_inside_tree() {
            place_area(node.clone());
            flight::rewind(node);
        }
    }

    /// Stops a body that physics is moving. Runs none of the game's code.
    pub fn ground(&mut self) {
        if let Some(node) = self.node.get() {
            Flight::ground(node, &mut self.flight);
        }
        self.flight.as_ref().inspect(|flight| flight.shed_forces());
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

    /// Returns the flight that has yet to be launched.
    pub fn restore_body(&mut self) -> Option<Flight> {
        let mut flight = self.flight.take();
        flight.iter_mut().for_each(Flight::release);
        self.node.get()?.set("disable_mode", &self.disable_mode.take()?);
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
