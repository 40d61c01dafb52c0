//! What bridges ask of the physics engine, written once for its 2D and 3D classes.

mod body;
mod convex;
mod deck;
mod floor_snap;
mod hull;
mod overlap;
mod probe;
mod sensor;

pub use body::{BodyNode, body_of};
pub use deck::{Deck, DeckStyle};
pub use floor_snap::{lengthen_floor_snap, restore_floor_snaps};
pub use overlap::bodies_in;
pub use probe::{Hit, Probe, probe};
pub use sensor::Sensor;

use crate::support::tree::Space;
use crate::support::trimmed;
use godot::classes::{AnimatableBody2D, AnimatableBody3D};

/// An export template can be built without either.
fn has_physics(space: Space) -> bool {
    match space {
        Space::TwoD => trimmed::has::<AnimatableBody2D>(),
        Space::ThreeD => trimmed::has::<AnimatableBody3D>(),
    }
}
