//! Unscaled time, and who gets to set the time scale.

mod budget;
mod clock;
mod countdown;
mod freezes;
mod presses;
mod scale;
mod signature;
mod slow_motion;
mod tick_bank;

pub use clock::{Frame, FrameClock, fixed_step};
pub use countdown::Countdown;
pub use freezes::{Freezes, HIT_STOP_SCALE, Source};
pub use presses::{Moment, Presses};
pub use scale::{TimeScale, is_standstill};
pub use signature::is_signed;
pub use slow_motion::SlowMotions;
pub use tick_bank::{Outlook, Plan, Stage, TickBank};
