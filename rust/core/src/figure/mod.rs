//! How a figure is drawn when it is hit.

mod flash;
mod wobble;

pub use flash::FlashLog;
pub use wobble::{Wobble, squash_scale};
