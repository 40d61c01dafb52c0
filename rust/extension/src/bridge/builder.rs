//! The children that a bridge makes. They are internal and have no owner, so they are never saved
//! or duplicated.

use super::gate::Gate;
use crate::support::state::Borrowing;
use crate::support::{Weak, role};
use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::cell::{Cell, RefCell};

pub struct Builder {
    bridge: Weak<Node>,
    refresh: fn(Gd<Node>),
    pub gate: Gate,
    pub built: RefCell<Vec<Weak<Node>>>,
    pub needs_building: Cell<bool>,
    is_refresh_queued: Cell<bool>,
}

/// The engine would not let the bridge's children change, and has said so.
struct Busy;

impl Builder {
    pub fn new(bridge: Weak<Node>, refresh: fn(Gd<Node>)) -> Self {
        Self {
            bridge,
            refresh,
            gate: Gate::default(),
            built: RefCell::default(),
            needs_building: Cell::new(true),
            is_refresh_queued: Cell::default(),
        }
    }

    /// Follows the bridge into and out of the tree, and calls `build` when it first may.
    pub fn notify(&self, what: i32, build: impl FnOnce()) {
        match NodeNotification::from(what) {
            NodeNotification::ENTER_TREE => {
                self.gate.open(&self.bridge);
                build();
                self.gate.close();
            }
            NodeNotification::POST_ENTER_TREE => {
                self.gate.open(&self.bridge);
                build();
            }
            NodeNotification::EXIT_TREE => self.is_refresh_queued.set(false),
            NodeNotification::PREDELETE => self.gate.close(),
            _ => {}
        }
    }

    /// Has the bridge refreshed later this frame, so that many changes cost one rebuild.
    pub fn refresh_later(&self) {
        if role::on_main_thread()
            && self.bridge.is_inside_tree()
            && !self.is_refresh_queued.replace(true)
        {
            let (id, refresh) = (self.bridge.id(), self.refresh);
            // By ID, because the bridge may be freed on another thread before this runs.
            let call = move |_: &[&Variant]| {
                if let Ok(node) = Gd::<Node>::try_from_instance_id(id)
                    && node.is_inside_tree()
                {
                    refresh(node);
                }
            };
            Callable::from_fn("Heft", call).call_deferred(&[]);
        }
    }

    /// Answers [`Self::refresh_later`].
    pub fn refresh(&self, build: impl Fn()) {
        build();
        self.is_refresh_queued.set(false);
        if self.needs_building.get() {
            // A new plank's script has changed the bridge.
            build();
        }
    }

    /// Removes the children that it made before, and adds these. If the engine refuses, it needs
    /// building again. Call it inside the gate.
    pub fn replace(&self, children: impl Iterator<Item = Gd<Node>>) {
        match self.remove_all().and_then(|()| self.add_all(children)) {
            Ok(()) if self.built.borrow().is_empty() => {}
            Ok(()) => {
                if let Some(mut node) = self.bridge.get() {
                    self.gate.renew(&mut node);
                }
            }
            Err(Busy) => self.needs_building.set(true),
        }
    }

    fn remove_all(&self) -> Result<(), Busy> {
        while let Some(built) = self.built.with_borrow_mut(Vec::pop) {
            if let Some((mut parent, child)) = built.parent().zip(built.get()) {
                parent.remove_child(&child);
            }
            if built.parent().is_some_and(|parent| parent.instance_id() == self.bridge.id()) {
                self.built.borrow_mut().push(built);
                return Err(Busy);
            }
            // Not freed at once: this may be running inside one of the child's own signals.
            if let Some(mut child) = built.get() {
                child.queue_free();
            }
        }
        Ok(())
    }

    fn add_all(&self, children: impl Iterator<Item = Gd<Node>>) -> Result<(), Busy> {
        for child in children {
            let built = Weak::new(&child);
            if let Some(mut node) = self.bridge.get() {
                self.built.borrow_mut().push(built.clone());
                node.add_child_ex(&child).internal(InternalMode::FRONT).done();
            }
            if let Some(orphan) = built.get().filter(|child| child.get_parent().is_none()) {
                orphan.free();
                return Err(Busy);
            }
        }
        Ok(())
    }
}
