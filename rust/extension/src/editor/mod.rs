//! What Heft adds to the editor. The engine starts this plugin by itself, and only there.
//!
//! The plugin's methods let go of it before they do anything, because the editor calls back into it.

mod bridge_gizmo;
mod chart;
mod dummy;
mod editor_view;
mod export_check;
mod gizmo;
mod handles;
mod inspector;
mod panel;
mod picking;
mod play_bar;
mod presets;
pub mod preview;
mod subject;
mod timeline;

use crate::support::{Weak, state};
use bridge_gizmo::HeftBridgeGizmos;
use export_check::HeftExportCheck;
use gizmo::HeftGizmos;
use godot::classes::{
    ClassDb, Control, EditorInterface, EditorNode3DGizmoPlugin, EditorPlugin, IEditorPlugin,
    InputEvent, Texture2D,
};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use inspector::HeftInspector;
use std::cell::RefCell;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct HeftEditorPlugin {
    parts: Option<(Gd<HeftExportCheck>, Gd<HeftInspector>)>,
    gizmos: Vec<Gd<EditorNode3DGizmoPlugin>>,
    base: Base<EditorPlugin>,
}

#[derive(Default)]
struct Plugin(RefCell<Option<Weak<EditorPlugin>>>);

#[godot_api]
impl IEditorPlugin for HeftEditorPlugin {
    fn enter_tree(&mut self) {
        let (check, inspector) =
            self.parts.insert((HeftExportCheck::new_gd(), HeftInspector::new_gd())).clone();
        self.gizmos = vec![HeftGizmos::new().upcast(), HeftBridgeGizmos::new().upcast()];
        let gizmos = self.gizmos.clone();
        state::<Plugin>().0.replace(Some(Weak::new(&self.to_gd().upcast())));
        let mut plugin = self.base_mut();
        play_bar::add();
        plugin.add_export_plugin(&check);
        plugin.add_inspector_plugin(&inspector);
        for gizmo in &gizmos {
            plugin.add_node_3d_gizmo_plugin(gizmo);
        }
    }

    fn exit_tree(&mut self) {
        let Some((check, inspector)) = self.parts.take() else { return };
        let gizmos = std::mem::take(&mut self.gizmos);
        let mut plugin = self.base_mut();
        preview::stop();
        play_bar::remove();
        plugin.remove_export_plugin(&check);
        plugin.remove_inspector_plugin(&inspector);
        for gizmo in &gizmos {
            plugin.remove_node_3d_gizmo_plugin(gizmo);
        }
    }

    fn process(&mut self, _delta: f64) {
        let plugin = self.base_mut();
        preview::end_if_over();
        panel::update_all();
        play_bar::update();
        if handles::have_moved() {
            plugin.update_overlays();
        }
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        let _suspended = self.base_mut();
        picking::before_click(event);
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        handles::has_any(&object)
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        handles::edit(object);
    }

    fn forward_canvas_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        if let Some(overlay) = overlay {
            handles::draw(overlay);
        }
    }

    fn forward_canvas_gui_input(&mut self, event: Option<Gd<InputEvent>>) -> bool {
        let _suspended = self.base_mut();
        event.is_some_and(handles::gui_input)
    }
}

/// Sets properties as one step of the undo history. Each change is a property, its old value and its new value.
fn commit(action: &str, object: &Gd<Object>, changes: &[(StringName, Variant, Variant)]) {
    let history =
        state::<Plugin>().0.borrow().as_ref().and_then(|plugin| plugin.get()?.get_undo_redo());
    let Some(mut history) = history else { return };
    history.create_action_ex(action).custom_context(object).done();
    for (property, old, new) in changes {
        history.add_do_property(object, property, new);
        history.add_undo_property(object, property, old);
    }
    history.commit_action();
}

/// Puts a drag that has been made already into the undo history.
fn commit_drag(object: &Gd<Object>, property: &str, old: Variant) {
    let new = object.get(property);
    if new != old {
        commit(
            &format!("Set {}", GString::from(property).capitalize()),
            object,
            &[(property.into(), old, new)],
        );
    }
}

/// The properties that are saved with an object of one of Heft's classes, its script's too, with their values.
fn saved_properties(object: &Gd<Object>) -> Vec<(StringName, Variant)> {
    let listed = ClassDb::singleton()
        .class_get_property_list_ex(&StringName::from(&object.get_class()))
        .no_inheritance(true)
        .done();
    let saved = |entry: VarDictionary| {
        let is_saved =
            entry.at("usage").try_to::<i64>().ok()? & PropertyUsageFlags::STORAGE.ord() as i64 != 0;
        let name = StringName::from(&entry.at("name").stringify());
        is_saved.then(|| (name.clone(), object.get(&name)))
    };
    let scripted =
        object.get_script().map(|script| script.get_script_property_list()).unwrap_or_default();
    listed.iter_shared().chain(scripted.iter_shared()).filter_map(saved).collect()
}

/// How many times its usual size the editor is drawn at.
fn ui_scale() -> f32 {
    EditorInterface::singleton().get_editor_scale()
}

/// An icon of the editor's theme.
fn icon(name: &str) -> Option<Gd<Texture2D>> {
    EditorInterface::singleton().get_editor_theme()?.get_icon(name, "EditorIcons")
}
