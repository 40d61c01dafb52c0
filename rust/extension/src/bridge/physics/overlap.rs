//! Asking which bodies are in a place.

use super::convex::{set_points_2d, set_points_3d};
use crate::support::tree::{self, Space};
use godot::classes::{
    ConvexPolygonShape2D, ConvexPolygonShape3D, PhysicsBody2D, PhysicsBody3D, PhysicsServer2D,
    PhysicsServer3D, PhysicsShapeQueryParameters2D, PhysicsShapeQueryParameters3D,
};
use godot::obj::NewGd;
use godot::prelude::*;
use heft_core::DVec3;

/// The moving bodies that are in the hull of `corners` and collide with any of `layers`.
/// Only in a physics tick.
pub fn bodies_in(space: Space, physics_space: Rid, corners: &[DVec3], layers: u32) -> Vec<Rid> {
    macro_rules! ask {
        ($d:tt) => {
            pastey::paste! {{
                let mut shape = [<ConvexPolygonShape $d>]::new_gd();
                [<set_points_ $d:lower>](&mut shape, corners);
                // Physics on a thread of its own has the points only once it has been asked for something.
                [<PhysicsServer $d>]::singleton().shape_get_data(shape.get_rid());
                let mut query = [<PhysicsShapeQueryParameters $d>]::new_gd();
                query.set_shape(&shape);
                let state = [<PhysicsServer $d>]::singleton().space_get_direct_state(physics_space);
                let hits = state.map(|mut state| state.intersect_shape(&query)).unwrap_or_default();
                hits.iter_shared()
                    .filter_map(|hit| hit.get("collider")?.try_to::<Gd<[<PhysicsBody $d>]>>().ok())
                    .filter(|body| !tree::is_static_body(body))
                    .filter(|body| body.get_collision_mask() & layers != 0)
                    .map(|body| body.get_rid())
                    .collect()
            }}
        };
    }
    match space {
        _ if !super::convex::has_physics(space) => Vec::new(),
        Space::TwoD => ask!("2D"),
        Space::ThreeD => ask!("3D"),
    }
}
