//! Effects on how a figure is drawn: squash, vibration, a rider's lean, and flash.
//!
//! They all go straight to the renderer just before it draws, and never touch a node's properties.
//! So they cannot fight an animation, move a collision shape, or leave anything behind.

mod api;
pub mod flash;
mod look;
mod paint;
pub mod pose;

use crate::frame::Tick;

pub fn advance(tick: &Tick) {
    pose::advance(tick);
    flash::advance(tick);
}

pub fn draw() {
    pose::draw();
    flash::draw();
}

pub fn shut_down() {
    pose::shut_down();
    flash::shut_down();
}
