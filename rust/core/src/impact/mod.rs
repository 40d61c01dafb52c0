//! The effects of a hit on its victim.

mod flash;
mod knock;
mod number;
mod rumble;
mod wobble;

pub use flash::FlashLog;
pub use knock::Knock;
pub use number::{Footprint, NUMBER_SECONDS, free_spot, number_opacity, number_rise};
pub use rumble::RumbleMix;
pub use wobble::{Wobble, squash_scale};
