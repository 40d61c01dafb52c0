//! Effects on how a figure is drawn: squash, vibration, a rider's lean, and flash.
//!
//! They all go straight to the renderer just before it draws, and never touch a node's properties.
//! So they cannot fight an animation, move a collision shape, or leave anything behind.

mod api;
mod bounds;
pub mod flash;
mod parts;
pub mod pose;

pub use bounds::bounds;

use crate::frame::{Feature, Tick};
use crate::support::{Crossing, state};
use godot::prelude::*;
use std::cell::RefCell;

pub const FEATURE: Feature = Feature {
    name: "figure",
    physics: |_| pose::physics(),
    advance,
    draw,
    drawn: pose::drawn,
    crossed,
    clear,
    rehearse: flash::rehearse,
    ..Feature::NONE
};

#[derive(Default)]
struct State {
    figures: RefCell<parts::Figures>,
    poses: RefCell<pose::Poses>,
    flashes: RefCell<flash::Flashes>,
}

fn advance(tick: &Tick) {
    pose::advance(tick);
    flash::advance(tick);
}

fn draw() {
    let state = state::<State>();
    let mut figures = state.figures.borrow_mut();
    figures.forget_changed();
    state.poses.borrow_mut().draw(&mut figures);
    state.flashes.borrow_mut().draw(&mut figures);
    figures.forget_unused();
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    let (state, id) = (state::<State>(), node.instance_id_unchecked());
    state.figures.borrow_mut().note(node, crossing);
    state.poses.borrow_mut().note(id, crossing);
    state.flashes.borrow_mut().note(id, crossing);
}

fn clear(node: &Gd<Node>) {
    pose::clear(node);
    flash::clear(node);
}
