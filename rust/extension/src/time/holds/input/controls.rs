//! The mouse on a held Control.
//!
//! A button's own handler cannot be called from outside. So the event is kept from everybody, as the
//! Control would have taken it anyway, and is pushed again when the hold ends.

use super::missed::MOST_EVENTS;
use crate::frame::pause::{self, Owner};
use crate::support::{Classed, Weak, state, tree};
use godot::classes::{
    BaseButton, Control, InputEvent, InputEventMouse, InputEventMouseButton, Range, Viewport,
};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::VecDeque;

#[derive(Default)]
struct State {
    /// The Control that a button went down on. It gets the drag and the release, wherever they are.
    pressed_on: RefCell<Option<Weak<Node>>>,
    withheld: RefCell<VecDeque<(Weak<Node>, Gd<InputEvent>)>>,
}

/// Keeps a mouse event that is meant for a held Control, and says whether `event` was one.
pub fn withhold(root: &Gd<Viewport>, event: &Gd<InputEvent>) -> bool {
    let Ok(mouse) = event.clone().try_cast::<InputEventMouse>() else { return false };
    let (state, is_button) = (state::<State>(), event.is::<InputEventMouseButton>());
    let hovered = || root.gui_get_hovered_control().map(Gd::upcast::<Node>);
    if is_button && event.is_pressed() {
        state.pressed_on.replace(hovered().as_ref().map(Weak::new));
    }
    let target = if is_button || mouse.get_button_mask().ord() != 0 {
        state.pressed_on.borrow().as_ref().and_then(Weak::get)
    } else {
        hovered()
    };
    let Some(target) = target.filter(is_held_listener) else { return false };
    let mut withheld = state.withheld.borrow_mut();
    if withheld.len() == MOST_EVENTS {
        withheld.pop_front();
    }
    withheld.push_back((Weak::new(&target), event.duplicate_resource()));
    true
}

pub fn hand_over(mut root: Gd<Viewport>) {
    let state = state::<State>();
    let is_due =
        |(target, _): &mut (Weak<Node>, _)| target.peek().is_none_or(|node| !pause::is_held(node));
    let next = || state.withheld.borrow_mut().pop_front_if(is_due);
    // An event that is pushed may be withheld again, for another Control.
    let count = state.withheld.borrow().len();
    for (target, event) in std::iter::from_fn(next).take(count) {
        // With its Control gone, a click would land on whatever was under that.
        if target.is_inside_tree() {
            root.push_input_ex(&event).in_local_coords(true).done();
        }
    }
}

fn is_held_listener(target: &Gd<Node>) -> bool {
    let listens = |node: Gd<Node>| {
        node.is::<BaseButton>()
            || node.is::<Range>()
            || node.has_method("_gui_input")
            || !node.get_signal_connection_list("gui_input").is_empty()
    };
    let is_held_control = |node: &Gd<Node>| node.is::<Control>() && pause::is_held(node);
    tree::lineage(target).take_while(is_held_control).any(listens)
        && !pause::waits(Owner::Node(target))
}
