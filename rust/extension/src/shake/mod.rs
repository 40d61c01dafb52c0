//! Camera shake.
//!
//! A `Shaker` turns trauma into a pose. A camera's `Rig` adds up its shakers' poses and puts the
//! sum on the camera's properties, or hands it to `view` to be drawn.

mod api;
pub mod camera;
mod emitter;
mod emitter_nodes;
pub mod listeners;
mod nodes;
mod noise;
mod rig;
mod settings;
mod shaker;
pub mod view;

pub use shaker::refresh;

use crate::frame::Tick;

pub fn advance(tick: &Tick) {
    emitter::advance(tick);
    shaker::advance(tick);
}

pub fn shut_down() {
    emitter::shut_down();
    listeners::shut_down();
    shaker::shut_down();
    view::shut_down();
    rig::shut_down();
}
