//! What bridges ask of the physics engine, written once for its 2D and 3D classes.

mod body;
mod controller;
mod convex;
mod deck;
mod hull;
mod overlap;
mod probe;
mod sensor;

pub use body::{BodyNode, body_of};
pub use controller::{lengthen_floor_snap, let_slide_along_walls, restore_controllers};
pub use deck::{Deck, DeckStyle};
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
