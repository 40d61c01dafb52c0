//! The calls that held nodes have missed, in the order in which they would have had them.

use crate::frame::{self, pause};
use crate::support::{Crossing, Weak, state};
use godot::classes::{InputEvent, InputEventAction, Viewport};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

/// Ten seconds of a fast mouse. Beyond that the oldest make way.
pub const MOST_EVENTS: usize = 10_000;
pub const PICKED: &str = "_input_event";

#[derive(Default)]
struct State {
    calls: RefCell<VecDeque<Missed>>,
    events_seen: Cell<u64>,
    last_event_frame: Cell<Option<u64>>,
    /// The blank event that is being pushed, and the calls to make while the viewport handles it.
    delivery: RefCell<Option<(InstanceId, Vec<Missed>)>>,
}

struct Missed {
    node: Weak<Node>,
    has_left: bool,
    /// Calls for one event have the same number.
    event: u64,
    method: &'static str,
    arguments: VarArray,
}

pub fn next_event() {
    let state = state::<State>();
    state.events_seen.update(|count| count + 1);
    state.last_event_frame.set(Some(frame::index()));
}

pub fn add(node: &Gd<Node>, method: &'static str, arguments: VarArray) {
    let state = state::<State>();
    let mut calls = state.calls.borrow_mut();
    if calls.len() == MOST_EVENTS {
        calls.pop_front();
    }
    calls.push_back(Missed {
        node: Weak::new(node),
        has_left: false,
        event: state.events_seen.get(),
        method,
        arguments,
    });
}

/// Whether this frame has had an input event.
pub fn has_had_event() -> bool {
    state::<State>().last_event_frame.get() == Some(frame::index())
}

pub fn note(node: InstanceId, crossing: Crossing) {
    for call in state::<State>().calls.borrow_mut().iter_mut().filter(|call| call.node.id() == node)
    {
        call.has_left = crossing == Crossing::Left;
    }
}

/// Only pushing an event clears a viewport's "handled" flag. So each event's calls are made from
/// inside a blank one, and a handler that takes the event keeps it from the others as usual.
pub fn hand_over(mut root: Gd<Viewport>) {
    let state = state::<State>();
    // A node that the game has put away must not act on old input when it is brought back.
    state.calls.borrow_mut().retain(|call| {
        !call.has_left && call.node.peek().is_some_and(|node| !pause::is_disabled(node))
    });
    while let Some(calls) = take_next() {
        let blank = InputEventAction::new_gd();
        state.delivery.replace(Some((blank.instance_id(), calls)));
        root.push_input(&blank);
        // A window in front, or `gui_disable_input`, has kept the blank event from the root's nodes.
        if let Some((_, calls)) = state.delivery.take() {
            calls.iter().for_each(Missed::make);
        }
    }
}

/// Makes the missed calls of a node whose hold was ended in the middle of a frame's input.
pub fn hand_over_at_once() {
    while let Some(calls) = take_next() {
        calls.iter().for_each(Missed::make);
    }
}

/// Says whether `event` is the blank one of a delivery, and makes its calls if so.
pub fn deliver_with(root: &Gd<Viewport>, event: &Gd<InputEvent>) -> bool {
    let delivery =
        state::<State>().delivery.borrow_mut().take_if(|(blank, _)| *blank == event.instance_id());
    let Some((_, calls)) = delivery else { return false };
    for call in &calls {
        if root.is_input_handled() {
            break;
        }
        call.make();
    }
    true
}

/// The calls for the oldest event that a running node has missed. Any call may hold the node again.
fn take_next() -> Option<Vec<Missed>> {
    let state = state::<State>();
    let mut calls = state.calls.borrow_mut();
    let is_due = |call: &Missed| !call.has_left && call.node.can_process() == Some(true);
    let mut at = calls.iter().position(is_due)?;
    let (event, is_pick, mut due) = (calls[at].event, calls[at].method == PICKED, Vec::new());
    while calls
        .get(at)
        .is_some_and(|call| call.event == event && (call.method == PICKED) == is_pick)
    {
        if is_due(&calls[at]) {
            due.extend(calls.remove(at));
        } else {
            at += 1;
        }
    }
    Some(due)
}

impl Missed {
    fn make(&self) {
        if let Some(node) = self.node.get().filter(|node| node.has_method(self.method)) {
            // The engine reports a method with the wrong arguments; `call` would panic.
            Callable::from_object_method(&node, self.method).callv(&self.arguments);
        }
        if self.method == PICKED {
            self.node.emit("input_event", &self.arguments.iter_shared().collect::<Vec<_>>());
        }
    }
}
