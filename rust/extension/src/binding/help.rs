//! The editor's configuration warnings.

use crate::support::{Weak, role};
use godot::prelude::*;
use std::cell::RefCell;

/// Configuration warnings that depend on other nodes, which do not announce their changes.
#[derive(Default)]
pub struct Warnings(RefCell<Vec<&'static str>>);

impl Warnings {
    /// Has the editor send `node` INTERNAL_PROCESS, on which to call [`Self::update`].
    pub fn watch<T: Inherits<Node>>(node: &Weak<T>, wanted: bool) {
        if role::in_editor()
            && let Some(node) = node.get()
        {
            node.upcast().set_process_internal(wanted);
        }
    }

    pub fn update<T: Inherits<Node>>(&self, node: &Weak<T>, warnings: Vec<&'static str>) {
        if self.0.replace(warnings.clone()) != warnings
            && let Some(node) = node.get()
        {
            node.upcast().update_configuration_warnings();
        }
    }
}

pub fn packed(warnings: Vec<&str>) -> PackedStringArray {
    warnings.into_iter().map(GString::from).collect()
}
