//! Bridges: linked planks that sink and tilt, and the riders on them.

mod collapse;
mod deck;
mod hull;
mod lean;
mod network;
mod regions;
mod rule;
mod span;

pub use collapse::{Collapse, Fallen};
pub use deck::deck_quads;
pub use hull::Hull;
pub use lean::{Lean, LeanRule, Surface};
pub use network::{Link, Load, Motion, Network, PlankId};
pub use regions::{Bounds, Regions};
pub use rule::{MAX_SPREAD, Rope, RopeRule, Rule};
pub use span::{Board, Footing, Part, Span};

/// How many sub-steps `seconds` takes. At this length, motion differs between frame rates by far
/// less than 2%. A huge step gets longer sub-steps instead of more of them, which is still stable.
pub fn sub_steps(seconds: f64) -> u32 {
    (seconds * 240.0 - 1e-3).ceil().clamp(1.0, 4800.0) as u32
}
