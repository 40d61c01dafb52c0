//! Effects on how a figure is drawn: squash, vibration, a rider's lean, and flash.
//!
//! They all go straight to the renderer just before it draws, and never touch a node's properties.
//! So they cannot fight an animation, move a collision shape, or leave anything behind.

mod api;
mod bounds;
pub mod flash;
mod likeness;
mod lit;
mod parts;
pub mod pose;

pub use bounds::{bounds, middle_from_origin};
pub use likeness::Likeness;
pub use lit::{SOFTENED, may_change, may_leave, share_of_motion};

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

/// Every node that a figure is made of, drawn or not.
pub fn nodes(root: &Gd<Node>) -> Vec<Gd<Node>> {
    state::<State>().figures.borrow_mut().of(root).members().collect()
}

/// Moves the effects on `from`, a figure that has gone, onto `to`.
pub fn hand_over(from: InstanceId, to: &Gd<Node>) {
    let state = state::<State>();
    state.poses.borrow_mut().hand_over(from, to);
    state.flashes.borrow_mut().hand_over(from, to);
}

fn advance(tick: &Tick) {
    pose::advance(tick);
    flash::advance(tick);
}

fn draw() {
    let state = state::<State>();
    let mut figures = state.figures.borrow_mut();
    figures.forget_changed();
    let mut areas = lit::Areas::default();
    state.poses.borrow_mut().draw(&mut figures, &mut areas);
    state.flashes.borrow_mut().draw(&mut figures, &mut areas);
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
