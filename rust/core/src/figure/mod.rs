//! How a figure is drawn when it is hit.

mod flash;
mod jitter;
mod tint;
mod wobble;

pub use flash::FlashLog;
pub use jitter::Jitter;
pub use tint::{Coverage, FLASH_UNIFORM, Tinted, tint_shader};
pub use wobble::{Precedence, Wobble, squash_scale};
