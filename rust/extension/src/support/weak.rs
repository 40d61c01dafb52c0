//! Holding on to a node that the game may free.

use super::convert::ToCore;
use super::direct;
use godot::classes::CanvasItem;
use godot::prelude::*;
use heft_core::DAffine2;
use std::cell::OnceCell;

/// A bare `Gd` to a freed node panics when it is called, cloned or compared. This never does.
///
/// Not for `RefCounted` objects, which it would keep alive.
pub struct Weak<T: GodotClass> {
    id: InstanceId,
    /// Kept because it is several times quicker than looking the ID up and casting. A `Weak`
    /// that is used only for direct calls never needs it.
    object: OnceCell<Gd<T>>,
}

impl<T: GodotClass> Weak<T> {
    pub fn new(object: &Gd<T>) -> Self {
        Self::from(object.clone())
    }

    /// Quicker than [`Self::new`] to make, and slower to peek at for the first time.
    pub fn by_id(object: &Gd<T>) -> Self {
        Self { id: object.instance_id_unchecked(), object: OnceCell::new() }
    }

    /// # Safety
    /// The object must be a `T`, which direct calls rely on.
    pub(super) unsafe fn from_id(id: InstanceId) -> Self {
        Self { id, object: OnceCell::new() }
    }

    pub fn id(&self) -> InstanceId {
        self.id
    }

    pub fn get(&self) -> Option<Gd<T>> {
        self.peek().cloned()
    }

    /// For a quick read. Do not keep it across anything that may run the game's code.
    pub fn peek(&self) -> Option<&Gd<T>> {
        if let Some(object) = self.object.get() {
            return self.is_alive().then_some(object);
        }
        let object = Gd::try_from_instance_id(self.id).ok()?;
        Some(self.object.get_or_init(|| object))
    }

    pub fn is_alive(&self) -> bool {
        direct::exists(self.id)
    }
}

impl<T: Inherits<Node>> Weak<T> {
    pub fn is_inside_tree(&self) -> bool {
        self.inside_tree().unwrap_or(false)
    }

    pub fn as_node(&self) -> Weak<Node> {
        Weak { id: self.id, object: OnceCell::new() }
    }

    pub fn parent(&self) -> Option<Gd<Node>> {
        self.peek()?.upcast_ref().get_parent()
    }

    /// Runs the game's handlers, which may do anything. Nothing may be borrowed meanwhile.
    pub fn emit(&self, signal: &str, arguments: &[Variant]) {
        if let Some(node) = self.get() {
            node.upcast().emit_signal(signal, arguments);
        }
    }
}

impl<T: Inherits<CanvasItem> + Inherits<Node>> Weak<T> {
    /// The item's global transform, or `None` outside the tree, where asking is an engine error.
    pub fn global(&self) -> Option<DAffine2> {
        self.is_inside_tree().then(|| self.global_transform())?.map(ToCore::to_core)
    }
}

impl<T: GodotClass> From<Gd<T>> for Weak<T> {
    fn from(object: Gd<T>) -> Self {
        Self { id: object.instance_id_unchecked(), object: object.into() }
    }
}

impl<T: GodotClass> Clone for Weak<T> {
    fn clone(&self) -> Self {
        Self {
            id: self.id,
            object: if self.is_alive() { self.object.clone() } else { OnceCell::new() },
        }
    }
}

/// The node that an effect is on, for as long as it is safe to look at.
///
/// A node that has left the tree may be being freed on another thread, so an effect does not so
/// much as ask about it until it is back.
pub struct Subject {
    node: Weak<Node>,
    has_left: bool,
}

impl Subject {
    pub fn new(node: &Gd<Node>) -> Self {
        Self { node: Weak::new(node), has_left: false }
    }

    /// `None` if the node has been freed, or has left the tree.
    pub fn peek(&self) -> Option<&Gd<Node>> {
        if self.has_left { None } else { self.node.peek() }
    }

    /// As [`Self::peek`], and `None` too if the node has yet to enter the tree.
    pub fn in_tree(&self) -> Option<&Gd<Node>> {
        // A node that is in the tree has not been freed.
        if self.has_left || !self.node.is_inside_tree() { None } else { self.node.object.get() }
    }

    pub fn note(&mut self, crossing: Crossing) {
        self.has_left = crossing == Crossing::Left;
    }
}

/// Into the scene tree, or out of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Crossing {
    Entered,
    Left,
}
