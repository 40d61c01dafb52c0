//! A hidden first child that listens in place of a held node.
//!
//! From there it gets just the events that the node would have: in its viewport's coordinates, and
//! none that the interface or another node has taken first.

use super::{missed, picking};
use crate::frame;
use crate::frame::pause::{self, Owner};
use crate::support::{IdMap, Weak, state, tree};
use godot::classes::InputEvent;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;
use std::cell::{Cell, RefCell};

#[derive(Default)]
struct State {
    /// The ears, by the node that each listens for.
    ears: RefCell<IdMap<Weak<Node>>>,
    /// The frame in which the held nodes were last gone through, unless a hold has begun since.
    attached_in: Cell<Option<u64>>,
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct HeftEar {
    base: Base<Node>,
}

#[godot_api]
impl INode for HeftEar {
    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        hear(&this, "_input", Node::is_processing_input, &event);
    }

    #[func(gd_self)]
    fn shortcut_input(this: Gd<Self>, event: Gd<InputEvent>) {
        hear(&this, "_shortcut_input", Node::is_processing_shortcut_input, &event);
    }

    #[func(gd_self)]
    fn unhandled_key_input(this: Gd<Self>, event: Gd<InputEvent>) {
        hear(&this, "_unhandled_key_input", Node::is_processing_unhandled_key_input, &event);
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        if let Some(node) = this.get_parent().filter(misses_input) {
            picking::note(&node, &event);
        }
        hear(&this, "_unhandled_input", Node::is_processing_unhandled_input, &event);
    }
}

/// Gives an ear to each listener that these holds stop, and says whether any was new.
pub fn attach(held: &[Gd<Node>]) -> bool {
    let now = Some(frame::index());
    if state::<State>().attached_in.replace(now) == now {
        return false;
    }
    let mut is_any_new = false;
    for root in held {
        is_any_new |= attach_below(root);
    }
    is_any_new
}

/// Has the next event go through the held nodes again, even in this frame.
pub fn expire() {
    state::<State>().attached_in.take();
}

pub fn attach_below(root: &Gd<Node>) -> bool {
    let (state, mut unheard) = (state::<State>(), Vec::new());
    tree::walk(root.clone(), |node| {
        if listens(node) && pause::is_held(node) {
            unheard.push(Weak::new(node));
        }
        true
    });
    let mut is_any_new = false;
    for node in unheard.iter().filter_map(Weak::get) {
        if state.ears.borrow().get(&node.instance_id()).is_some_and(Weak::is_alive) {
            continue;
        }
        let mut ear = HeftEar::new_alloc().upcast::<Node>();
        ear.set_process_mode(ProcessMode::ALWAYS);
        state.ears.borrow_mut().insert(node.instance_id(), Weak::new(&ear));
        quietly(node, |node| node.add_child_ex(&ear).internal(InternalMode::FRONT).done());
        is_any_new = true;
    }
    is_any_new
}

/// Takes the ears off the nodes that are no longer held.
pub fn detach() {
    let is_idle = |_: &InstanceId, ear: &mut Weak<Node>| {
        ear.parent().is_none_or(|node| !pause::is_held(&node))
    };
    let idle: Vec<_> = state::<State>().ears.borrow_mut().extract_if(.., is_idle).collect();
    for ear in idle.iter().filter_map(|(_, ear)| ear.get()) {
        match ear.get_parent() {
            Some(node) => quietly(node, |_| ear.free()),
            None => ear.free(),
        }
    }
}

/// A handler of `child_entered_tree` expects only the game's own children.
fn quietly(mut node: Gd<Node>, change: impl FnOnce(&mut Gd<Node>)) {
    let was_blocking = node.is_blocking_signals();
    node.set_block_signals(true);
    change(&mut node);
    node.set_block_signals(was_blocking);
}

fn listens(node: &Gd<Node>) -> bool {
    node.is_processing_input()
        || node.is_processing_unhandled_input()
        || node.is_processing_unhandled_key_input()
        || node.is_processing_shortcut_input()
        || picking::listens(node)
}

/// An event in a pause belongs to the menu.
fn misses_input(node: &Gd<Node>) -> bool {
    pause::is_held(node) && !pause::waits(Owner::Node(node))
}

fn hear(ear: &Gd<HeftEar>, method: &'static str, wants: fn(&Node) -> bool, event: &Gd<InputEvent>) {
    let Some(node) = ear.get_parent().filter(|node| wants(node)) else { return };
    if misses_input(&node) {
        missed::add(&node, method, varray![&event.duplicate_resource()]);
    } else {
        missed::hand_over_at_once();
    }
}
