//! Knowing when a bridge's children may be replaced.
//!
//! While a node's children enter or leave the tree, the engine lets none be added or removed. One
//! that is added just after they have left is never told to leave, and later crashes it. Scripts run
//! at both times, before the bridge itself hears of anything. So the bridge keeps an empty child that
//! was added after the planks. Children leave in the reverse of that order, whatever their index.

use crate::support::Weak;
use godot::classes::node::InternalMode;
use godot::prelude::*;
use std::cell::{Cell, RefCell};

/// Metadata on the sentinel, from when it leaves the tree until the bridge has.
const LEAVING: &str = "_leaving";

#[derive(Default)]
pub struct Gate {
    is_closed: Cell<bool>,
    is_in_use: Cell<bool>,
    sentinel: RefCell<Option<Weak<Node>>>,
}

impl Gate {
    /// Call when the bridge is in the tree and the engine lets it have children.
    pub fn open(&self, bridge: &Weak<Node>) {
        self.is_closed.set(false);
        let Some(mut bridge) = bridge.get() else { return };
        if let Some(mut sentinel) = self.sentinel() {
            return sentinel.remove_meta(LEAVING);
        }
        let mut sentinel = Node::new_alloc();
        sentinel.set_name("Sentinel");
        // The engine's own methods, which unlike a Rust closure are safe in the editor and on any thread.
        let mark = sentinel.callable("set_meta").bind(vslice![LEAVING, true]);
        sentinel.connect("tree_exiting", &mark);
        bridge.connect("tree_exited", &sentinel.callable("remove_meta").bind(vslice![LEAVING]));
        self.sentinel.replace(Some(Weak::new(&sentinel)));
        bridge.add_child_ex(&sentinel).internal(InternalMode::BACK).done();
    }

    /// Call after adding planks.
    pub fn renew(&self, bridge: &mut Gd<Node>) {
        if let Some(mut sentinel) = self.sentinel() {
            bridge.remove_child(&sentinel);
            sentinel.remove_meta(LEAVING);
            bridge.add_child_ex(&sentinel).internal(InternalMode::BACK).done();
        }
    }

    /// Keeps the children as they are until the next [`Self::open`].
    pub fn close(&self) {
        self.is_closed.set(true);
    }

    /// Runs `change` if the children may be changed now. A new plank's own script does not get in.
    pub fn pass(&self, change: impl FnOnce()) {
        let is_leaving = self.sentinel().is_some_and(|sentinel| sentinel.has_meta(LEAVING));
        if !self.is_closed.get() && !is_leaving && !self.is_in_use.replace(true) {
            change();
            self.is_in_use.set(false);
        }
    }

    /// A game may free every child, the internal ones too.
    fn sentinel(&self) -> Option<Gd<Node>> {
        self.sentinel.borrow().as_ref()?.get().filter(|sentinel| sentinel.get_parent().is_some())
    }
}
