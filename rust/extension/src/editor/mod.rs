//! What Heft adds to the editor. The engine starts this plugin by itself, and only there.

mod export_check;

use export_check::HeftExportCheck;
use godot::classes::{EditorPlugin, IEditorPlugin};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct HeftEditorPlugin {
    export_check: Gd<HeftExportCheck>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for HeftEditorPlugin {
    fn enter_tree(&mut self) {
        let check = self.export_check.clone();
        self.base_mut().add_export_plugin(&check);
    }

    fn exit_tree(&mut self) {
        let check = self.export_check.clone();
        self.base_mut().remove_export_plugin(&check);
    }
}
