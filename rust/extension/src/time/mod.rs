//! Stopping time: for the whole game (freezes) or for one subtree (holds).

mod api;
mod flight;
pub mod freezes;
mod hit_stop;
pub mod holds;
pub mod physics_guard;
mod pin;

pub fn shut_down() {
    freezes::shut_down();
    holds::shut_down();
}
