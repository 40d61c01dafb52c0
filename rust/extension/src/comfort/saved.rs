//! The file that remembers the player's choices. docs/comfort.md describes its format.
//!
//! Players edit it by hand, and ConfigFile never objects to stray text: it joins that to the name of
//! the next key. So keys are matched loosely, and whatever is left over gets a warning.

use super::{Strength, Strengths};
use crate::binding::check::shown;
use godot::classes::file_access::ModeFlags;
use godot::classes::{ConfigFile, DirAccess, FileAccess};
use godot::global::Error;
use godot::prelude::*;

const PATH: &str = "user://heft_comfort.cfg";
/// Written first and then moved into place, so that a failure leaves the old file whole.
const DRAFT: &str = "user://heft_comfort.cfg.new";
const SECTION: &str = "comfort";
const VERSION_KEY: &str = "version";
const VERSION: i64 = 1;
const MOST_BYTES: u64 = 64 * 1024;
/// A key that is added after the last line, to catch the stray text there too.
const LAST_KEY: &str = "heft_end_of_file";

/// The file, with every key of ours under its proper name.
#[derive(Default)]
struct Reading {
    file: Gd<ConfigFile>,
    /// Each goes after the file's name in a warning.
    problems: Vec<String>,
}

/// The player's choices, and the project's defaults for the rest.
pub fn load() -> Strengths {
    let mut reading = Reading::new();
    let strengths = Strength::ALL
        .map(|strength| reading.value(strength).unwrap_or_else(|| strength.default_value()));
    for problem in reading.problems {
        godot_warn!("{PATH}{problem}");
    }
    strengths
}

/// Keeps only what differs from the defaults, so that the rest follows the game and the system.
pub fn save(strengths: Strengths) -> Error {
    // Starting from the old file keeps whatever a later release has put there.
    let mut file = Reading::new().file;
    if !file.has_section_key(SECTION, VERSION_KEY) {
        file.set_value(SECTION, VERSION_KEY, &VERSION.to_variant());
    }
    for (strength, value) in Strength::ALL.into_iter().zip(strengths) {
        if value != strength.default_value() {
            file.set_value(SECTION, strength.name(), &value.to_variant());
        } else if file.has_section_key(SECTION, strength.name()) {
            file.erase_section_key(SECTION, strength.name());
        }
    }
    let result = replace_file(&file.encode_to_text());
    if result != Error::OK {
        godot_error!(
            "Heft could not write {PATH} ({result:?}), so these comfort settings will not be remembered. Check that the folder is writable and the disk is not full."
        );
    }
    result
}

fn replace_file(text: &GString) -> Error {
    let Some(mut draft) = FileAccess::open(DRAFT, ModeFlags::WRITE) else {
        return FileAccess::get_open_error();
    };
    draft.store_string(text);
    draft.close();
    // A full disk shows only in what reads back.
    let is_whole = FileAccess::get_file_as_string(DRAFT) == *text;
    let result =
        if is_whole { DirAccess::rename_absolute(DRAFT, PATH) } else { Error::ERR_FILE_CANT_WRITE };
    if result != Error::OK {
        DirAccess::remove_absolute(DRAFT);
    }
    result
}

impl Reading {
    fn new() -> Self {
        let mut reading = Self::default();
        if FileAccess::file_exists(PATH) {
            match parse() {
                Ok(file) => reading.sort_out(&file),
                Err(cause) => reading.problems.push(format!(" {cause}, so the default comfort settings are used. Saving them again replaces it.")),
            }
        }
        reading
    }

    fn sort_out(&mut self, file: &ConfigFile) {
        let version = file
            .has_section_key(SECTION, VERSION_KEY)
            .then(|| file.get_value(SECTION, VERSION_KEY).try_to::<i64>());
        let is_from_later_release = matches!(version, Some(Ok(version)) if version > VERSION);
        let names = Strength::ALL.map(Strength::name);
        let mut has_keys = false;
        for section in file.get_sections().as_slice() {
            let is_ours = section.is_empty() || section.to_lower() == SECTION;
            for key in file.get_section_keys(section).as_slice() {
                let (value, lower) = (file.get_value(section, key), key.to_lower().to_string());
                let known = names
                    .into_iter()
                    .chain([VERSION_KEY])
                    .filter(|_| is_ours)
                    .chain([LAST_KEY])
                    .find_map(|name| {
                        // Text that could start a name of its own, as in "max_shake_strength", is one.
                        let stray =
                            lower.strip_suffix(name).filter(|stray| !stray.ends_with('_'))?;
                        Some((name, stray))
                    });
                has_keys |= lower != LAST_KEY;
                let Some((name, stray)) = known else {
                    self.file.set_value(section, key, &value);
                    if !is_from_later_release {
                        let (key, section, names) = (
                            shown(&key.to_variant()),
                            shown(&section.to_variant()),
                            names.join(", "),
                        );
                        self.problems.push(format!(": \"{key}\" under [{section}] is not a setting. Under [{SECTION}], use {names}."));
                    }
                    continue;
                };
                if name != LAST_KEY {
                    self.file.set_value(SECTION, name, &value);
                }
                if !stray.is_empty() {
                    let stray = shown(&stray.to_variant());
                    self.problems.push(format!(": \"{stray}\" is not understood, and the value before it may be misread. Write a number such as 0.5, with no comma or percent sign."));
                }
            }
        }
        if !has_keys {
            self.problems.push(
                " has no settings in it, so the defaults are used. Save it as UTF-8 text.".into(),
            );
        }
    }

    /// `None` if the player has made no usable choice.
    fn value(&mut self, strength: Strength) -> Option<f64> {
        let name = strength.name();
        let value =
            self.file.has_section_key(SECTION, name).then(|| self.file.get_value(SECTION, name))?;
        let is_number = matches!(value.get_type(), VariantType::INT | VariantType::FLOAT);
        let number =
            value.try_to_relaxed::<f64>().ok().filter(|number| is_number && number.is_finite());
        if number.is_none_or(|number| number > 1.0) {
            let used = if number.is_some() { "1" } else { "the default" };
            self.problems.push(format!(
                ": {name} is {}, so {used} is used. Use a number from 0 to 1.",
                shown(&value)
            ));
        }
        number.map(|number| number.clamp(0.0, 1.0))
    }
}

/// The error goes after the file's name.
fn parse() -> Result<Gd<ConfigFile>, &'static str> {
    let source = FileAccess::open(PATH, ModeFlags::READ).ok_or("cannot be opened")?;
    if source.get_length() > MOST_BYTES {
        return Err("is larger than 64 KB");
    }
    // Reading it as text drops the byte order mark that some editors add.
    let text = source.get_as_text().to_string();
    // ConfigFile's comments start with a semicolon. Within quotes, a # is part of a value.
    let with_comments = |line: &str| match line.split_once('#') {
        Some((before, after)) if !before.contains('"') => format!("{before};{after}\n"),
        _ => format!("{line}\n"),
    };
    let lines: String = text.lines().map(with_comments).collect();
    let mut file = ConfigFile::new_gd();
    match file.parse(&format!("{lines}{LAST_KEY}=0\n")) {
        Error::OK => Ok(file),
        _ => Err("is damaged: a line is not of the form name=0.5"),
    }
}
