//! How a figure is drawn when it is hit.

mod bend;
mod flash;
mod jitter;
mod tint;
mod wobble;

pub use bend::{Bend, flinch, fling};
pub(crate) use flash::Allowance;
pub use flash::FlashLog;
pub use jitter::Jitter;
pub use tint::{Coverage, EDGE_UNIFORM, FADE_UNIFORM, FLASH_UNIFORM, Tinted, tint_shader};
pub use wobble::{Precedence, Wobble, squash_scale};
