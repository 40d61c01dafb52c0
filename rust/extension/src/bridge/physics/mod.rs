//! What bridges ask of the physics engine, written once for its 2D and 3D classes.

mod body;
mod controller;
mod convex;
mod deck;
mod deck_body;
mod hull;
mod overlap;
mod probe;
mod ray;
mod sensor;
mod wheel;

pub use body::{BodyNode, body_of, mass_of};
pub use controller::{lengthen_floor_snap, restore_controller, restore_controllers};
pub use deck::Deck;
pub use deck_body::DeckStyle;
pub use overlap::bodies_in;
pub use probe::{Probe, probe};
pub use ray::scenery_between;
pub use sensor::Sensor;
pub use wheel::Wheel;
