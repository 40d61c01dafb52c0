//! The addon's presets as the picker offers them.

use super::subject::Subject;
use super::{commit, saved_properties};
use godot::classes::{DirAccess, GDExtensionManager, ResourceLoader};
use godot::prelude::*;

/// The designer's own assets, which no preset takes away. Each goes with the properties that begin with its name.
const KEPT: [&str; 3] = ["sound", "scene", "number_style"];

/// The paths of the presets for a subject, wherever the addon's folder is.
pub fn paths(subject: &Subject) -> Vec<GString> {
    if let Subject::Effect(_) = subject {
        return Vec::new();
    }
    let wants_shakes = matches!(subject, Subject::Shake(_) | Subject::Emitter(_));
    let folder = addon_folder()
        .map(|addon| addon.path_join(if wants_shakes { "presets/shakes" } else { "presets" }));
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
pub fn apply(subject: &Subject, object: &Gd<Object>, path: &GString) {
    let Some(preset) = copy_of(path) else { return };
    let assign =
        |property: &str| vec![(property.into(), object.get(property), preset.to_variant())];
    let changes = match subject {
        Subject::Impact(_) | Subject::Shake(_) => {
            let mut values = saved_properties(&preset.clone().upcast());
            values.retain(|(name, _)| !is_kept(object, name));
            values.into_iter().map(|(name, new)| (name.clone(), object.get(&name), new)).collect()
        }
        // A node gets a copy of its own, because its old resource may be shared.
        Subject::Player(_) => {
            if let Ok(old) = object.get("impact").try_to() {
                let kept =
                    saved_properties(&old).into_iter().filter(|(name, _)| is_kept(&old, name));
                for (name, value) in kept {
                    preset.clone().set(&name, &value);
                }
            }
            assign("impact")
        }
        Subject::Emitter(_) => assign("shake"),
        Subject::ShakeNode(_) | Subject::Effect(_) => return,
    };
    commit(&format!("Use the Preset {}", title(path)), object, &changes);
}

pub fn title(path: &GString) -> GString {
    path.get_file().get_basename().capitalize()
}

fn addon_folder() -> Option<GString> {
    let extensions = GDExtensionManager::singleton().get_loaded_extensions();
    extensions
        .as_slice()
        .iter()
        .find(|path| path.get_file() == "heft.gdextension")
        .map(GString::get_base_dir)
}

/// A sound or sparks that came with an earlier preset are not the designer's own.
fn is_kept(impact: &Gd<Object>, name: &StringName) -> bool {
    let is_own = |property: &str| {
        let asset = impact.get(property).try_to::<Gd<Resource>>();
        asset.is_ok_and(|asset| {
            addon_folder().is_none_or(|addon| !asset.get_path().begins_with(&addon.path_join("")))
        })
    };
    let name = name.to_string();
    KEPT.iter()
        .any(|&kept| name.starts_with(kept) && (is_own(kept) || is_own(&format!("{kept}_3d"))))
}

/// The copy has layers and effects of its own too, so that editing it leaves the preset alone.
fn copy_of(path: &GString) -> Option<Gd<Resource>> {
    let mut copy = ResourceLoader::singleton().load(path)?.duplicate_resource();
    for list in ["layers", "effects"] {
        if let Ok(shared) = copy.get(list).try_to::<AnyArray>() {
            let duplicate = |item: Variant| {
                item.try_to::<Gd<Resource>>()
                    .map(|item| item.duplicate_resource())
                    .ok()
                    .to_variant()
            };
            copy.set(list, &shared.iter_shared().map(duplicate).collect::<VarArray>().to_variant());
        }
    }
    Some(copy)
}
