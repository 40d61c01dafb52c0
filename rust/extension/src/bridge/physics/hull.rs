//! A collision shape as points, and how far it reaches around each.

use godot::classes::{
    BoxShape3D, CapsuleShape2D, CapsuleShape3D, CircleShape2D, ConvexPolygonShape2D,
    ConvexPolygonShape3D, CylinderShape3D, SeparationRayShape3D, Shape2D, Shape3D, SphereShape3D,
};
use godot::prelude::*;

pub fn outline_2d(shape: Gd<Shape2D>) -> (Vec<Vector2>, f32) {
    match_class! { shape,
        circle @ CircleShape2D => (vec![Vector2::ZERO], circle.get_radius()),
        capsule @ CapsuleShape2D => {
            let end = Vector2::DOWN * (capsule.get_height() / 2.0 - capsule.get_radius());
            (vec![-end, end], capsule.get_radius())
        },
        polygon @ ConvexPolygonShape2D => (polygon.get_points().to_vec(), 0.0),
        other => {
            let (low, high) = (other.get_rect().position, other.get_rect().end());
            (vec![low, high, Vector2::new(low.x, high.y), Vector2::new(high.x, low.y)], 0.0)
        }
    }
}

pub fn outline_3d(shape: Gd<Shape3D>) -> (Vec<Vector3>, f32) {
    let corners = |size: Vector3| {
        let sign = |corner: u8, bit: u8| if corner & bit == 0 { -0.5 } else { 0.5 };
        (0..8).map(|at| size * Vector3::new(sign(at, 1), sign(at, 2), sign(at, 4))).collect()
    };
    match_class! { shape,
        sphere @ SphereShape3D => (vec![Vector3::ZERO], sphere.get_radius()),
        capsule @ CapsuleShape3D => {
            let end = Vector3::UP * (capsule.get_height() / 2.0 - capsule.get_radius());
            (vec![-end, end], capsule.get_radius())
        },
        cuboid @ BoxShape3D => (corners(cuboid.get_size()), 0.0),
        cylinder @ CylinderShape3D => {
            let width = cylinder.get_radius() * 2.0;
            (corners(Vector3::new(width, cylinder.get_height(), width)), 0.0)
        },
        polygon @ ConvexPolygonShape3D => (polygon.get_points().to_vec(), 0.0),
        ray @ SeparationRayShape3D => (vec![Vector3::ZERO, Vector3::BACK * ray.get_length()], 0.0),
        // The other shapes are for scenery, which does not move.
        _ => (Vec::new(), 0.0),
    }
}
