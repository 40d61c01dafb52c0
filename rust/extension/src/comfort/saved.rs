//! The file that remembers the player's choices. docs/comfort.md describes its format.

use super::Strength;
use godot::classes::{ConfigFile, FileAccess};
use godot::global::Error;
use godot::prelude::*;

const PATH: &str = "user://heft_comfort.cfg";
const SECTION: &str = "comfort";
const VERSION: i64 = 1;

/// The player's choices, and the project's defaults for the rest.
pub fn load() -> [f64; 4] {
    let file = open();
    Strength::ALL.map(|strength| {
        let name = strength.name();
        if !file.has_section_key(SECTION, name) {
            return strength.default_value();
        }
        let value = file.get_value(SECTION, name);
        let is_number = matches!(value.get_type(), VariantType::INT | VariantType::FLOAT);
        match value.try_to_relaxed::<f64>() {
            Ok(number) if is_number && number.is_finite() => number.clamp(0.0, 1.0),
            _ => {
                godot_warn!(
                    "{PATH}: {name} is {value}, so the default is used. Use a number from 0 to 1."
                );
                strength.default_value()
            }
        }
    })
}

/// Keeps only what differs from the defaults, so that the rest follows the game and the system.
pub fn save(strengths: [f64; 4]) -> Error {
    // Starting from the old file keeps whatever a later release has put there.
    let mut file = open();
    if !file.has_section_key(SECTION, "version") {
        file.set_value(SECTION, "version", &VERSION.to_variant());
    }
    for (strength, value) in Strength::ALL.into_iter().zip(strengths) {
        if value != strength.default_value() {
            file.set_value(SECTION, strength.name(), &value.to_variant());
        } else if file.has_section_key(SECTION, strength.name()) {
            file.erase_section_key(SECTION, strength.name());
        }
    }
    let result = file.save(PATH);
    if result != Error::OK {
        godot_error!(
            "Heft could not write {PATH} ({result:?}), so the comfort settings will not be remembered. Check that the folder is writable."
        );
    }
    result
}

fn open() -> Gd<ConfigFile> {
    let mut file = ConfigFile::new_gd();
    // Read as text first: that drops the byte order mark that some editors add.
    if FileAccess::file_exists(PATH)
        && file.parse(&FileAccess::get_file_as_string(PATH)) != Error::OK
    {
        godot_warn!(
            "{PATH} is damaged, so the default comfort settings are used. Saving them again replaces it."
        );
        file.clear();
    }
    file
}
