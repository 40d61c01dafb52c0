//! What a hit does to a whole picture, and the limit on how much of a picture may flash.

mod cells;
mod gate;
mod look;

pub use gate::{FlashGate, Onset, Tone};
pub use look::{Look, MOST_RINGS, Picture, Rgba, Ring, Seen, Tint, side_of_blow};
