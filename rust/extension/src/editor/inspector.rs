//! Putting the preview's panel at the top of the inspector, and noticing a newly made impact.

use super::subject::Subject;
use super::{panel, presets};
use godot::classes::{
    EditorInspector, EditorInspectorPlugin, EditorInterface, IEditorInspectorPlugin,
};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(tool, internal, base = EditorInspectorPlugin)]
pub struct HeftInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for HeftInspector {
    fn init(base: Base<EditorInspectorPlugin>) -> Self {
        Self { base }
    }

    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        self.to_gd().call_deferred("watch_inspectors", &[]);
        object.and_then(Subject::of).is_some()
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let Some(object) = object else { return };
        let mut plugin = self.base_mut();
        // One that is made from the FileSystem dock, or the inspector's own button, opens by itself.
        let is_alone = inspected().as_ref() == Some(&object);
        if is_alone {
            presets::start_well(&object.to_variant());
        }
        if !is_played_by_inspected(&object) {
            plugin.add_custom_control(&panel::new(&object, is_alone));
        }
    }
}

#[godot_api]
impl HeftInspector {
    /// A resource that is unfolded in the inspector gets an inspector of its own.
    #[func]
    fn watch_inspectors(&self) {
        let Some(main) = EditorInterface::singleton().get_inspector() else { return };
        let inner = main.find_children_ex("*").type_("EditorInspector").owned(false).done();
        for mut inspector in inner.iter_shared().chain([main.upcast()]) {
            let handler = self.to_gd().callable("on_property_edited").bind(vslice![inspector]);
            if !inspector.is_connected("property_edited", &handler) {
                inspector.connect("property_edited", &handler);
            }
        }
    }

    /// An impact that is made with a property's "New" arrives as an edit of that property.
    #[func]
    fn on_property_edited(&self, property: StringName, inspector: Gd<EditorInspector>) {
        if let Some(object) = inspector.get_edited_object() {
            presets::start_well(&object.get(&property));
        }
    }
}

/// Whether it is the resource of a node whose own panel, just above, plays it already.
fn is_played_by_inspected(resource: &Gd<Object>) -> bool {
    let holder = inspected()
        .filter(|own| own.is_dynamic_class_of::<Node>() && Subject::of(own.clone()).is_some());
    holder.is_some_and(|own| {
        ["impact", "shake"].iter().any(|&name| own.get(name) == resource.to_variant())
    })
}

fn inspected() -> Option<Gd<Object>> {
    EditorInterface::singleton().get_inspector()?.get_edited_object()
}
