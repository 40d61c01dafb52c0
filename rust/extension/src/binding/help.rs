//! The editor's help: F1 text and configuration warnings.

use crate::support::{Weak, role};
use godot::prelude::*;
use std::cell::RefCell;

/// One library serves the editor and exported games, which halves the download. godot-rust warns
/// when an exported game carries help text, and this variable is its switch for that.
#[cfg(any(target_os = "linux", target_os = "macos", windows))]
pub fn silence_export_warning() {
    const VARIABLE: &str = "GDRUST_SUPPRESSED_WARNINGS";
    let others = std::env::var(VARIABLE).unwrap_or_default();
    // SAFETY: in a game this runs on the main thread during engine start-up, before any script
    // or resource loads. It is the same call that the engine's `OS.set_environment` makes.
    unsafe { std::env::set_var(VARIABLE, format!("{others},RegisterDocsInExport")) };
}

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
