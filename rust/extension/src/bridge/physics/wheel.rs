//! A vehicle's wheel, which is a ray and has no shape.

use crate::bridge::placed::key;
use crate::support::convert::ToCore;
use crate::support::{Classed, Weak, tree};
use godot::classes::{VehicleBody3D, VehicleWheel3D};
use godot::prelude::*;
use heft_core::DVec3;

pub struct Wheel(Weak<VehicleWheel3D>);

impl Wheel {
    pub fn all_of(body: &Weak<Node>) -> Vec<Self> {
        if !body.is::<VehicleBody3D>() {
            return Vec::new();
        }
        tree::weak_children(body).filter_map(|child| child.as_a().map(Self)).collect()
    }

    pub fn key(&self) -> u64 {
        key(self.0.id())
    }

    /// The wheel's lowest point. The engine moves the node to the wheel's hub.
    pub fn bottom(&self, up: DVec3) -> Option<DVec3> {
        let wheel = self.0.peek().filter(|wheel| wheel.is_inside_tree())?;
        Some(wheel.get_global_position().to_core() - up * f64::from(wheel.get_radius()))
    }
}
