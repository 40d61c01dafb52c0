//! Bridges.
//!
//! The nodes hold settings and report changes to an inbox. `world` is the only code that moves
//! them: it reads the inbox, finds what each foot stands on, and steps every plank together.

mod art;
mod bridge_node;
mod builder;
mod deck;
mod gate;
mod placement;
mod plank;
mod plank_node;
mod plank_scene;
mod rider;
mod rider_node;
mod ropes;
mod structure;
mod world;

use crate::frame::Feature;
use crate::support::Crossing;
pub use bridge_node::Bridge2D;
use godot::prelude::*;
use plank_node::BridgePlank;

pub const FEATURE: Feature = Feature {
    name: "bridge",
    physics: |_| world::physics_tick(),
    advance: world::advance,
    crossed,
    clear,
    ..Feature::NONE
};

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    if crossing == Crossing::Left {
        world::forget(node.instance_id_unchecked());
    }
}

fn clear(node: &Gd<Node>) {
    if let Ok(plank) = node.clone().try_cast::<BridgePlank>() {
        let plank = BridgePlank::state(&plank);
        // The planks of a cut bridge stay where they hang.
        let bridge = plank.node.parent().and_then(|parent| parent.try_cast::<Bridge2D>().ok());
        if !bridge.is_some_and(|bridge| Bridge2D::state(&bridge).has_collapsed()) {
            plank.clear();
        }
    }
    world::stand_upright(node.instance_id_unchecked());
}

/// Whether a plank of the bridge is drawn at a point of its canvas.
#[cfg(not(target_family = "wasm"))]
pub fn has_plank_at(bridge: &Gd<Bridge2D>, point: Vector2) -> bool {
    Bridge2D::state(bridge).planks().iter().any(|plank| {
        let Some(node) = plank.node.peek() else { return false };
        node.get_global_transform().determinant() != 0.0
            && art::outline(plank.settings.borrow().size, plank.made.get())
                .contains_point(node.to_local(point))
    })
}
