//! Stopping time: for the whole game (freezes) or for one subtree (holds).

pub mod cosmetic;
pub mod freezes;
mod hit_stop;
pub mod holds;
pub mod physics_guard;
pub mod presses;
pub mod slow_motion;

use std::cell::RefCell;

#[derive(Default)]
struct State {
    ledger: freezes::Ledger,
    holds: RefCell<holds::Holds>,
    guard: physics_guard::Guard,
}
