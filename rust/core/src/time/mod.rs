//! Unscaled time, and who gets to set the time scale.

mod budget;
mod clock;
mod countdown;
mod freezes;
mod presses;
mod scale;
mod slow_motion;

pub use clock::{Frame, FrameClock, fixed_step};
pub use countdown::Countdown;
pub use freezes::{Freezes, HIT_STOP_SCALE, Source};
pub use presses::{Moment, Presses};
pub use scale::{TimeScale, holds_physics, is_standstill};
pub use slow_motion::SlowMotions;
