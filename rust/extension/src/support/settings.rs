//! The project settings under `heft/`.

use super::name;
use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;

pub struct Setting<T> {
    name: &'static str,
    default: T,
    range: &'static str,
}

const fn strength(name: &'static str) -> Setting<f64> {
    Setting { name, default: 1.0, range: "0,1,0.01" }
}

pub const SHAKE_STRENGTH: Setting<f64> = strength("heft/comfort/shake_strength");
pub const FREEZE_STRENGTH: Setting<f64> = strength("heft/comfort/freeze_strength");
pub const FLASH_STRENGTH: Setting<f64> = strength("heft/comfort/flash_strength");
pub const RUMBLE_STRENGTH: Setting<f64> = strength("heft/comfort/rumble_strength");
pub const NUMBER_STRENGTH: Setting<f64> = strength("heft/comfort/number_strength");
pub const MAX_FLASH_RATE: Setting<f64> =
    Setting { name: "heft/comfort/max_flash_rate", default: 3.0, range: "0,30,0.5,suffix:/s" };
pub const RESPECT_REDUCE_MOTION: Setting<bool> =
    Setting { name: "heft/comfort/respect_reduce_motion", default: false, range: "" };

pub const PIXEL_ART: Setting<bool> =
    Setting { name: "heft/style/pixel_art", default: false, range: "" };
/// At 0 each view has a scale of its own.
pub const SCALE_2D: Setting<f64> =
    Setting { name: "heft/style/scale_2d", default: 0.0, range: "0,4,0.01,or_greater" };
const SNAPPING: [&str; 2] = [
    "rendering/2d/snap/snap_2d_transforms_to_pixel",
    "rendering/2d/snap/snap_2d_vertices_to_pixel",
];

pub fn register() {
    for setting in [
        SHAKE_STRENGTH,
        FREEZE_STRENGTH,
        FLASH_STRENGTH,
        RUMBLE_STRENGTH,
        NUMBER_STRENGTH,
        MAX_FLASH_RATE,
        SCALE_2D,
    ] {
        setting.register();
    }
    RESPECT_REDUCE_MOTION.register();
    // The engine has yet to register these, so they are there only if the project has set them.
    let project = ProjectSettings::singleton();
    let is_on = |name: &str| {
        project.has_setting(name) && project.get_setting_with_override(name).booleanize()
    };
    Setting { default: SNAPPING.into_iter().any(is_on), ..PIXEL_ART }.register();
    // The editor works out each class's defaults only once.
    ProjectSettings::singleton().set_restart_if_changed(SCALE_2D.name, true);
}

impl<T: Copy + ToGodot + FromGodot> Setting<T> {
    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn default(&self) -> T {
        self.default
    }

    pub fn get(&self) -> T {
        ProjectSettings::singleton()
            .get_setting_with_override(&name(self.name))
            .try_to_relaxed()
            .unwrap_or(self.default)
    }

    fn register(&self) {
        let (mut project, default) = (ProjectSettings::singleton(), self.default.to_variant());
        if !project.has_setting(self.name) {
            project.set_setting(self.name, &default);
        }
        // A setting that is at its initial value is not written to project.godot.
        project.set_initial_value(self.name, &default);
        project.set_as_basic(self.name, true);
        let hint = if self.range.is_empty() { PropertyHint::NONE } else { PropertyHint::RANGE };
        let mut info = VarDictionary::new();
        info.set("name", self.name);
        info.set("type", default.get_type().ord());
        info.set("hint", hint.ord());
        info.set("hint_string", self.range);
        project.add_property_info(&info);
    }
}
