//! Keeping a character on a deck that curves down in front of it.
//!
//! `move_and_slide` follows a floor down only by `floor_snap_length`, which by default loses any
//! slope of more than one in five. So the length is raised for the scripts of one tick.

use super::BodyNode;
use crate::frame;
use crate::support::state;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Default)]
struct State(RefCell<Vec<Lengthened>>);

struct Lengthened {
    body: Rc<dyn BodyNode>,
    given: f32,
    ours: f32,
}

/// A game that has turned snapping off keeps it off.
pub fn lengthen_floor_snap(body: &Rc<dyn BodyNode>, length: f64) {
    let ours = length as f32;
    let Some(given) = body.floor_snap().filter(|&given| given > 0.0 && given < ours) else {
        return;
    };
    let state = state::<State>();
    if state.0.borrow().is_empty() {
        frame::before_step(restore_floor_snaps);
    }
    body.set_floor_snap(ours);
    state.0.borrow_mut().push(Lengthened { body: body.clone(), given, ours });
}

/// A length that the game has set meanwhile stays.
pub fn restore_floor_snaps() {
    for Lengthened { body, given, ours } in state::<State>().0.take().into_iter().rev() {
        if body.floor_snap() == Some(ours) {
            body.set_floor_snap(given);
        }
    }
}
