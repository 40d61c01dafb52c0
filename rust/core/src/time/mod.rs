//! Unscaled time, and who gets to set the time scale.

mod clock;
mod countdown;
mod scale;

pub use clock::{Frame, FrameClock, fixed_step};
pub use countdown::Countdown;
pub use scale::{TimeScale, holds_physics};
