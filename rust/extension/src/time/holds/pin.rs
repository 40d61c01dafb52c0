//! Stopping one node's processing, and giving it back.
//!
//! The node gets the process mode that does not run just now: When Paused, or Pausable in a pause.
//! Disabled would take its colliders out of the world, and would hide the game's own write of that.

use crate::frame::pause::{self, HELD_MODES};
use crate::support::{IdMap, Weak, state};
use godot::classes::node::ProcessMode;
use godot::prelude::*;
use std::cell::RefCell;

/// A process mode that a hold puts in place of a node's own.
#[derive(Clone)]
pub struct Pin {
    node: Weak<Node>,
    /// The mode to go back to.
    pub given: ProcessMode,
    pub held: ProcessMode,
}

/// The pins whose mode the game has replaced, each with what it put there.
#[derive(Default)]
struct Overwritten(RefCell<IdMap<(Pin, ProcessMode)>>);

pub fn held_mode() -> ProcessMode {
    if pause::is_paused() { ProcessMode::PAUSABLE } else { ProcessMode::WHEN_PAUSED }
}

impl Pin {
    pub fn new(node: &Gd<Node>, given: ProcessMode, held: ProcessMode) -> Self {
        Self { node: Weak::new(node), given, held }
    }

    pub fn id(&self) -> InstanceId {
        self.node.id()
    }

    /// Whether the node has the held mode.
    pub fn is_on(&self) -> bool {
        self.node.peek().is_some_and(|node| node.get_process_mode() == self.held)
    }

    /// Sets the held mode, which notifies scripts. The metadata lets a copy of the node be put right.
    pub fn stop(&self) {
        if let Some(mut node) = self.node.get() {
            let modes = Vector2i::new(self.given.ord(), self.held.ord());
            node.set_meta(HELD_MODES, &modes.to_variant());
            node.set_process_mode(self.held);
        }
    }

    /// Gives the mode back, which notifies scripts. A mode that the game has chosen meanwhile stays.
    pub fn resume(&self) {
        let Some(mut node) = self.node.get() else { return };
        node.remove_meta(HELD_MODES);
        if self.is_on() {
            node.set_process_mode(self.given);
        } else if node.is_inside_tree() {
            let entry = (self.clone(), node.get_process_mode());
            state::<Overwritten>().0.borrow_mut().insert(self.id(), entry);
        }
    }
}

/// A stun that saved a held node's mode and later puts it back means the mode from before the hold.
pub fn mend_restored_modes() {
    let has_changed = |_: &InstanceId, (pin, mode): &mut (Pin, ProcessMode)| {
        pin.node.peek().is_none_or(|node| node.get_process_mode() != *mode)
    };
    let changed: Vec<_> =
        state::<Overwritten>().0.borrow_mut().extract_if(.., has_changed).collect();
    for (_, (pin, _)) in changed {
        if let Some(mut node) =
            pin.node.get().filter(|node| pin.is_on() && !node.has_meta(HELD_MODES))
        {
            node.set_process_mode(pin.given);
        }
    }
}

pub fn forget(node: InstanceId) {
    state::<Overwritten>().0.borrow_mut().remove(&node);
}
