//! Settings of a character that a deck changes for the scripts of one tick, and then puts back.

use super::BodyNode;
use crate::frame;
use crate::support::state;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Default)]
struct State(RefCell<Vec<(Rc<dyn BodyNode>, Change)>>);

enum Change {
    FloorSnap { given: f32, ours: f32 },
    NoBlockOnWall,
}

/// `move_and_slide` follows a floor down only by `floor_snap_length`, which by default loses any
/// slope of more than one in five. A game that has turned snapping off keeps it off.
pub fn lengthen_floor_snap(body: &Rc<dyn BodyNode>, length: f64) {
    let ours = length as f32;
    if let Some(given) = body.floor_snap().filter(|&given| given > 0.0 && given < ours) {
        body.set_floor_snap(ours);
        remember(body, Change::FloorSnap { given, ours });
    }
}

/// With `floor_block_on_wall`, a character that goes uphill along a wall is stopped whenever the
/// angle between the two rounds to less than a right angle. On the web an exact right angle does.
pub fn let_slide_along_walls(body: &Rc<dyn BodyNode>) {
    if body.blocks_on_wall() == Some(true) {
        body.set_blocks_on_wall(false);
        remember(body, Change::NoBlockOnWall);
    }
}

fn remember(body: &Rc<dyn BodyNode>, change: Change) {
    let state = state::<State>();
    if state.0.borrow().is_empty() {
        frame::before_step(restore_controllers);
    }
    state.0.borrow_mut().push((body.clone(), change));
}

/// A length that the game has set meanwhile stays.
pub fn restore_controllers() {
    for (body, change) in state::<State>().0.take().into_iter().rev() {
        match change {
            Change::FloorSnap { given, ours } if body.floor_snap() == Some(ours) => {
                body.set_floor_snap(given);
            }
            Change::FloorSnap { .. } => {}
            Change::NoBlockOnWall => body.set_blocks_on_wall(true),
        }
    }
}
