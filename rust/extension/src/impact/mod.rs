//! Knockback, damage numbers and rumble, and the resource that plays a whole hit.

mod api;
pub mod knock;
mod label;
pub mod number;
mod play;
mod resource;
pub mod rumble;

pub fn shut_down() {
    knock::shut_down();
    number::shut_down();
    play::shut_down();
    rumble::shut_down();
}
