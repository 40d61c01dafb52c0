//! Bridges as ground for navigation agents.
//!
//! The servers are called by name, because godot-rust counts them as experimental and leaves them out.

mod baking;
mod ground;
mod server;

pub use baking::keep_out_of_bakes;
pub use ground::{Ground, has_a_map_changed};
