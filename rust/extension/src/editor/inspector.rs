//! Putting the preview's panel at the top of the inspector.

use super::panel;
use super::subject::Subject;
use godot::classes::{EditorInspectorPlugin, EditorInterface, IEditorInspectorPlugin};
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
        object.and_then(Subject::of).is_some()
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let Some(object) = object else { return };
        let mut plugin = self.base_mut();
        let is_alone = inspected().as_ref() == Some(&object);
        if !is_played_by_inspected(&object) {
            plugin.add_custom_control(&panel::new(&object, is_alone));
        }
    }
}

/// Whether `resource` belongs to a node whose own panel, just above, plays it already.
fn is_played_by_inspected(resource: &Gd<Object>) -> bool {
    let holder = inspected().filter(|object| {
        object.is_dynamic_class_of::<Node>() && Subject::of(object.clone()).is_some()
    });
    holder.is_some_and(|node| {
        ["impact", "shake"].iter().any(|&name| node.get(name) == resource.to_variant())
    })
}

fn inspected() -> Option<Gd<Object>> {
    EditorInterface::singleton().get_inspector()?.get_edited_object()
}
