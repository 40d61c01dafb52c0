//! Stopping time: for the whole game (freezes) or for one subtree (holds).

pub mod cosmetic;
pub mod engine_clock;
pub mod freezes;
mod hit_stop;
pub mod holds;
pub mod presses;
pub mod short_ticks;
pub mod slow_motion;
pub mod watcher;
