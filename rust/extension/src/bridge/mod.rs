//! Bridges.
//!
//! The nodes hold settings and report changes to an inbox. `world` is the only code that moves
//! them: it reads the inbox, finds what each foot stands on, and steps every plank together.

mod art;
mod bridge_node;
mod builder;
mod deck;
mod placement;
mod plank;
mod plank_node;
mod rider;
mod rider_node;
mod ropes;
mod structure;
mod world;

use crate::frame::Feature;

pub const FEATURE: Feature = Feature {
    name: "bridge",
    physics: |_| world::physics_tick(),
    advance: world::advance,
    ..Feature::NONE
};
