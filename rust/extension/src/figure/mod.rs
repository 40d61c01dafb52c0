//! Effects on how a figure is drawn: squash, vibration, a rider's lean, and flash.
//!
//! They all go straight to the renderer just before it draws, and never touch a node's properties.
//! So they cannot fight an animation, move a collision shape, or leave anything behind.

mod api;
pub mod flash;
mod look;
mod paint;
pub mod pose;

use crate::frame::{Feature, Tick};
use std::cell::RefCell;

pub const FEATURE: Feature = Feature { advance, draw, ..Feature::NONE };

#[derive(Default)]
struct State {
    poses: RefCell<pose::Poses>,
    flashes: RefCell<flash::Flashes>,
}

fn advance(tick: &Tick) {
    pose::advance(tick);
    flash::advance(tick);
}

fn draw() {
    pose::draw();
    flash::draw();
}
