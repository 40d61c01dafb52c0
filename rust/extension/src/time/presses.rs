//! The presses and releases that are made during a hold, for scripts that poll.

use crate::frame::{self, Feature, pause};
use crate::support::{Crossing, state, tree};
use godot::classes::{Engine, Input, InputMap};
use godot::prelude::*;
use heft_core::time::{Moment, Presses};
use std::cell::{Cell, RefCell};

pub const FEATURE: Feature = Feature { name: "presses", end: |_| end(), crossed, ..Feature::NONE };

#[derive(Default)]
struct State {
    presses: RefCell<Presses<InstanceId, (StringName, Edge)>>,
    /// The last frame in which a hold began.
    hold_frame: Cell<Option<u64>>,
    was_paused: Cell<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edge {
    Pressed,
    Released,
}

impl Edge {
    fn is_live(self, action: &StringName) -> bool {
        match self {
            Self::Pressed => Input::singleton().is_action_just_pressed(action),
            Self::Released => Input::singleton().is_action_just_released(action),
        }
    }
}

pub fn has_just_had(node: &Gd<Node>, action: StringName, edge: Edge) -> bool {
    let (is_live, state) = (edge.is_live(&action), state::<State>());
    let lineage = tree::lineage(node).map(|node| node.instance_id());
    state.presses.borrow_mut().ask(node.instance_id(), lineage, &(action, edge), is_live, now())
}

/// Whether a script could be told in this tick that an action has just been pressed or released.
pub fn is_any_fresh() -> bool {
    let is_fresh =
        |action: StringName| Edge::Pressed.is_live(&action) || Edge::Released.is_live(&action);
    state::<State>().presses.borrow().is_replaying()
        || InputMap::singleton().get_actions().iter_shared().any(is_fresh)
}

pub(super) fn hold_began(node: InstanceId) {
    let (state, frame) = (state::<State>(), frame::index());
    state.presses.borrow_mut().begin_hold(node, now());
    if state.hold_frame.replace(Some(frame)) != Some(frame) {
        record(true);
    }
}

pub(super) fn hold_ended(node: InstanceId) {
    state::<State>().presses.borrow_mut().end_hold(node, now());
}

fn end() {
    let state = state::<State>();
    let is_listening = state.presses.borrow().is_listening();
    let was_paused = state.was_paused.replace(is_listening && pause::is_paused());
    if is_listening {
        // A press in a pause belongs to the menu, and so does the one that closes it.
        if !was_paused && !state.was_paused.get() {
            record(false);
        }
        state.presses.borrow_mut().forget_old(now());
    }
}

/// Which actions the game will ask about is not known, so all are recorded.
fn record(is_early: bool) {
    let (state, frame) = (state::<State>(), frame::index());
    for action in InputMap::singleton().get_actions().iter_shared() {
        for edge in [Edge::Pressed, Edge::Released].into_iter().filter(|edge| edge.is_live(&action))
        {
            state.presses.borrow_mut().record((action.clone(), edge), frame, is_early);
        }
    }
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    if crossing == Crossing::Left {
        state::<State>().presses.borrow_mut().forget_asker(node.instance_id_unchecked());
    }
}

fn now() -> Moment {
    let engine = Engine::singleton();
    Moment {
        frame: frame::index(),
        tick: engine.get_physics_frames(),
        in_physics: engine.is_in_physics_frame(),
    }
}
