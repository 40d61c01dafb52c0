//! How a figure is drawn when it is hit.

mod flash;
mod tint;
mod wobble;

pub use flash::FlashLog;
pub use tint::{Coverage, FLASH_UNIFORM, Tinted, tint_shader};
pub use wobble::{Wobble, squash_scale};
