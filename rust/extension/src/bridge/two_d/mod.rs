//! Bridge2D and BridgePlank: planks that are nodes, seen from above or from the side.

mod art;
mod bridge;
mod bridge_node;
mod item;
mod making;
mod placement;
mod plank;
mod plank_node;
mod pose;
mod ropes;
mod row;
mod settings;
mod shape;
mod sorting;
mod strokes;
mod underlay;

#[cfg(not(target_family = "wasm"))]
pub use bridge_node::Bridge2D;
pub use row::row_of;

use godot::prelude::*;
use plank_node::BridgePlank;

pub fn clear(node: &Gd<Node>) {
    if let Ok(plank) = node.clone().try_cast::<BridgePlank>() {
        BridgePlank::state(&plank).clear();
    }
}

/// Whether a plank of the bridge is drawn at a point of its canvas.
#[cfg(not(target_family = "wasm"))]
pub fn has_plank_at(bridge: &Gd<Bridge2D>, point: Vector2) -> bool {
    Bridge2D::state(bridge).planks().iter().any(|plank| {
        let Some(node) = plank.node.peek() else { return false };
        node.get_global_transform().determinant() != 0.0
            && art::outline(plank.settings.borrow().size, plank.generated.get())
                .contains_point(node.to_local(point))
    })
}
