//! Giving a convex shape its points.

use crate::support::convert::Spatial;
use godot::classes::{ConvexPolygonShape2D, ConvexPolygonShape3D};
use godot::prelude::*;
use heft_core::DVec3;

pub fn mould_2d(shape: &mut ConvexPolygonShape2D, points: &[DVec3]) {
    shape.set_point_cloud(&points.iter().copied().map(Vector2::from_3d).collect());
}

pub fn mould_3d(shape: &mut ConvexPolygonShape3D, points: &[DVec3]) {
    // Jolt rounds a shape's edges by its margin, which would put a groove at every seam.
    if shape.get_margin() != 0.0 {
        shape.set_margin(0.0);
    }
    shape.set_points(&points.iter().copied().map(Vector3::from_3d).collect());
}
