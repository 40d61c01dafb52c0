//! Bridge3D. Its planks have no nodes of their own, unless they come from a scene.

mod art;
mod bridge;
mod bridge_node;
mod materials;
mod row;
mod settings;

pub use bridge_node::Bridge3D;
pub use row::row_of;

use godot::prelude::*;

pub fn clear(node: &Gd<Node>) {
    if let Ok(bridge) = node.clone().try_cast::<Bridge3D>() {
        Bridge3D::state(&bridge).clear();
    }
}

/// The triangles of the planks' tops, in the bridge's own space.
#[cfg(not(target_family = "wasm"))]
pub fn deck_triangles(bridge: &Gd<Bridge3D>) -> PackedVector3Array {
    use crate::support::convert::ToEngine;
    let corners = [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)];
    let top = |plank: &settings::Rest| {
        let corner =
            |(x, y)| plank.size / 2.0 * heft_core::DVec3::new(f64::from(x), f64::from(y), 0.0);
        corners.map(|way| plank.pose.transform_point3(corner(way)).to_engine())
    };
    Bridge3D::state(bridge).settings.borrow().rests().iter().flat_map(top).collect()
}
