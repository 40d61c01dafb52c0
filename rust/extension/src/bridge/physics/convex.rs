//! Giving a convex shape its points, in an engine that has them.

use crate::support::convert::Spatial;
use crate::support::tree::Space;
use crate::support::trimmed;
use godot::classes::{
    AnimatableBody2D, AnimatableBody3D, ConvexPolygonShape2D, ConvexPolygonShape3D,
};
use godot::prelude::*;
use heft_core::DVec3;

/// An export template can be built without 2D or 3D physics.
pub fn has_physics(space: Space) -> bool {
    match space {
        Space::TwoD => trimmed::has::<AnimatableBody2D>(),
        Space::ThreeD => trimmed::has::<AnimatableBody3D>(),
    }
}

pub fn set_points_2d(shape: &mut ConvexPolygonShape2D, points: &[DVec3]) {
    shape.set_point_cloud(&points.iter().copied().map(Vector2::from_3d).collect());
}

pub fn set_points_3d(shape: &mut ConvexPolygonShape3D, points: &[DVec3]) {
    // Jolt rounds a shape's edges by its margin, which would put a groove at every seam.
    if shape.get_margin() != 0.0 {
        shape.set_margin(0.0);
    }
    shape.set_points(&points.iter().copied().map(Vector3::from_3d).collect());
}
