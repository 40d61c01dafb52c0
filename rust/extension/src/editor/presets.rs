//! The addon's presets as the picker offers them.

use super::subject::Subject;
use super::{commit, saved_properties};
use crate::shake::character::HeftShakeLayer;
use godot::classes::{DirAccess, GDExtensionManager, ResourceLoader};
use godot::prelude::*;

/// The designer's own assets, which no preset has and so none takes away.
const KEPT: [&str; 3] = ["sound", "scene", "number_style"];

/// The paths of the presets for a subject, wherever the addon's folder is.
pub fn paths(subject: &Subject) -> Vec<GString> {
    let extensions = GDExtensionManager::singleton().get_loaded_extensions();
    let manifest = extensions.as_slice().iter().find(|path| path.get_file() == "heft.gdextension");
    let wants_shakes = matches!(subject, Subject::Shake(_) | Subject::Emitter(_));
    let folder = manifest.map(|own| {
        own.get_base_dir().path_join(if wants_shakes { "presets/shakes" } else { "presets" })
    });
    let Some(folder) = folder.filter(|folder| DirAccess::dir_exists_absolute(folder)) else {
        return Vec::new();
    };
    let files = DirAccess::get_files_at(&folder);
    files
        .as_slice()
        .iter()
        .filter(|file| file.ends_with(".tres"))
        .map(|file| folder.path_join(file))
        .collect()
}

/// Gives `object` a preset's values, as a step that can be undone.
pub fn apply(subject: &Subject, object: &Gd<Object>, path: &GString) -> Option<()> {
    let preset = copy_of(path)?;
    let assign =
        |property: &str| vec![(property.into(), object.get(property), preset.to_variant())];
    let changes = match subject {
        Subject::Impact(_) | Subject::Shake(_) => {
            let mut values = saved_properties(&preset.clone().upcast());
            values.retain(|(name, _)| !is_kept(name));
            values.into_iter().map(|(name, new)| (name.clone(), object.get(&name), new)).collect()
        }
        // A node gets a copy of its own, because its old resource may be shared.
        Subject::Player(_) => {
            let old = object.get("impact").try_to().map(|old| saved_properties(&old));
            for (name, value) in
                old.unwrap_or_default().into_iter().filter(|(name, _)| is_kept(name))
            {
                preset.clone().set(&name, &value);
            }
            assign("impact")
        }
        Subject::Emitter(_) => assign("shake"),
        Subject::ShakeNode(_) => return None,
    };
    commit(&format!("Use the Preset {}", title(path)), object, &changes)
}

pub fn title(path: &GString) -> GString {
    path.get_file().get_basename().capitalize()
}

fn is_kept(name: &StringName) -> bool {
    let name = name.to_string();
    KEPT.iter().any(|kept| name.starts_with(kept))
}

/// With layers of its own too, so that editing it leaves the preset alone.
fn copy_of(path: &GString) -> Option<Gd<Resource>> {
    let mut copy = ResourceLoader::singleton().load(path)?.duplicate_resource();
    if let Ok(layers) = copy.get("layers").try_to::<Array<Option<Gd<HeftShakeLayer>>>>() {
        let own: Array<_> =
            layers.iter_shared().map(|layer| layer.map(|own| own.duplicate_resource())).collect();
        copy.set("layers", &own.to_variant());
    }
    Some(copy)
}
