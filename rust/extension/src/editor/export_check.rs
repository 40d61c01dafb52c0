//! An error for an export in which Heft could not load.
//!
//! Godot at most warns of that, and then every script that names `Heft` fails in the player's hands.

use godot::classes::{ConfigFile, EditorExportPlatform, EditorExportPlugin, IEditorExportPlugin};
use godot::prelude::*;

const ARCHITECTURES: [&str; 8] =
    ["x86_32", "x86_64", "arm32", "arm64", "rv64", "ppc64", "wasm32", "loongarch64"];
const SYSTEMS: [&str; 7] = ["linux", "windows", "macos", "web", "android", "ios", "visionos"];
/// `EditorExportPlatform.EXPORT_MESSAGE_ERROR`.
const MESSAGE_ERROR: i64 = 3;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
pub struct HeftExportCheck {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for HeftExportCheck {
    fn get_name(&self) -> GString {
        "Heft".into()
    }

    fn export_file(&mut self, path: GString, kind: GString, features: PackedStringArray) {
        if kind != "GDExtension" || path.get_file() != "heft.gdextension" {
            return;
        }
        let mut manifest = ConfigFile::new_gd();
        manifest.load(&path);
        let libraries =
            manifest.has_section("libraries").then(|| manifest.get_section_keys("libraries"));
        // Godot 4.3 and 4.4 have no feature tag for this option.
        let lacks_extensions = features.contains("web")
            && !self.base().get_option("variant/extensions_support").booleanize();
        let problem = if lacks_extensions {
            Some("Turn on Extensions Support in the Web preset's options".into())
        } else {
            missing_library(&strings(&libraries.unwrap_or_default()), &strings(&features))
        };
        if let Some(problem) = problem {
            self.report(&format!("Heft cannot load in this export, so every script that uses it will fail. {problem}."));
        }
    }

    // The engine never calls these three, because this plugin asks to customise nothing.

    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

impl HeftExportCheck {
    /// From Godot 4.4 on, the message goes in the export's own report.
    fn report(&self, message: &str) {
        let mut plugin = self.to_gd();
        let platform = plugin
            .has_method("get_export_platform")
            .then(|| plugin.call("get_export_platform", &[]));
        match platform.and_then(|platform| platform.try_to::<Gd<EditorExportPlatform>>().ok()) {
            Some(mut platform) => {
                _ = platform.call("add_message", vslice![MESSAGE_ERROR, "Heft", message])
            }
            None => godot_error!("{message}"),
        }
    }
}

/// What is wrong and what to do, given the manifest's library keys and the export's feature tags.
fn missing_library(libraries: &[String], features: &[String]) -> Option<String> {
    let has = |tag: &str| features.iter().any(|feature| feature == tag);
    let is_served = |architecture: &str| {
        let applies =
            |tag| if ARCHITECTURES.contains(&tag) { tag == architecture } else { has(tag) };
        libraries.iter().any(|key| key.split('.').all(applies))
    };
    let missing: Vec<_> =
        ARCHITECTURES.into_iter().filter(|tag| has(tag) && !is_served(tag)).collect();
    let system = SYSTEMS.into_iter().find(|tag| has(tag)).unwrap_or("this system");
    let threads = if has("web") && has("threads") { " with threads" } else { "" };
    (!missing.is_empty()).then(|| {
        format!(
            "It has no library for {system} on {}{threads}, only for {}. Export for one of those, or install Heft from a release's zip that has this one",
            missing.join(" or "),
            libraries.join(", ")
        )
    })
}

fn strings(packed: &PackedStringArray) -> Vec<String> {
    packed.as_slice().iter().map(GString::to_string).collect()
}
