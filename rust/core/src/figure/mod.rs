//! How a figure is drawn when it is hit.

mod bend;
mod jitter;
mod tint;
mod wobble;

pub use bend::{Bend, flinch, fling};
pub use jitter::Jitter;
pub use tint::{Coverage, EDGE_UNIFORM, FADE_UNIFORM, FLASH_UNIFORM, Tinted, tint_shader};
pub use wobble::{Precedence, Wobble, squash_scale};
