//! The file that remembers the player's choices. docs/comfort.md describes its format.
//!
//! Players edit the file by hand, so each line is read by itself. ConfigFile would lose every choice
//! over one bad line.

use super::{Strength, Strengths};
use crate::binding::check::shown;
use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess};
use godot::global::Error;
use godot::prelude::*;

const PATH: &str = "user://heft_comfort.cfg";
/// Written first and then moved into place, so that a failure leaves the old file whole.
const DRAFT: &str = "user://heft_comfort.cfg.new";
const SECTION: &str = "comfort";
const VERSION: i64 = 1;
const MOST_BYTES: u64 = 64 * 1024;

#[derive(Default)]
struct Reading {
    version: i64,
    choices: [Option<f64>; Strength::ALL.len()],
    /// The lines that are not ours, to be written back: those of our section, and then the other sections.
    kept: [String; 2],
    /// Each goes after the file's name in a warning.
    problems: Vec<String>,
}

/// The player's choices, and the project's defaults for the rest.
pub fn load() -> Strengths {
    let reading = Reading::new();
    for problem in reading.problems {
        godot_warn!("{PATH}{problem}");
    }
    std::array::from_fn(|at| {
        reading.choices[at].unwrap_or_else(|| Strength::ALL[at].default_value())
    })
}

/// Keeps only what differs from the defaults, so that the rest follows the game and the system.
pub fn save(strengths: Strengths) -> Error {
    let Reading { version, kept, .. } = Reading::new();
    let mut text = format!("[{SECTION}]\n\nversion={}\n", version.max(VERSION));
    for (strength, value) in Strength::ALL.into_iter().zip(strengths) {
        if value != strength.default_value() {
            text += &format!("{}={value:?}\n", strength.name());
        }
    }
    let result = replace_file(&GString::from(&(text + &kept.concat())));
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
        let Some(file) = FileAccess::open(PATH, ModeFlags::READ) else { return reading };
        let text = if file.get_length() <= MOST_BYTES {
            file.get_as_text().to_string()
        } else {
            String::new()
        };
        if text.contains('=') {
            reading.read(&text);
        } else {
            reading.problems.push(" has no settings in it, or is larger than 64 KB, so the defaults are used. Save it as UTF-8 text.".into());
        }
        reading
    }

    fn read(&mut self, text: &str) {
        let (names, mut section) = (Strength::ALL.map(Strength::name), SECTION.to_owned());
        for line in text.lines() {
            let content = line.split(['#', ';']).next().unwrap_or_default().trim().to_lowercase();
            let header = content.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            section = header.map_or(section, str::to_owned);
            let (key, value) = content.split_once('=').unwrap_or((&content, ""));
            let (key, value, is_ours) =
                (key.trim(), value.trim().trim_matches(['"', '\'']), section == SECTION);
            if is_ours && let Some(at) = names.iter().position(|name| *name == key) {
                self.choices[at] = self.strength(key, value);
            } else if is_ours && key == "version" {
                self.version = value.parse().unwrap_or(VERSION);
            } else if !(content.is_empty() || (is_ours && header.is_some())) {
                self.kept[usize::from(!is_ours)] += &format!("{line}\n");
                if header.is_none() {
                    let (key, section, names) = (quoted(key), quoted(&section), names.join(", "));
                    self.problems.push(format!(": \"{key}\" under [{section}] is not a setting. Under [{SECTION}], use {names}."));
                }
            }
        }
        if self.version > VERSION {
            // A later release has written the file, and may know more than this one.
            self.problems.clear();
        }
    }

    /// `None` if the player has made no usable choice.
    fn strength(&mut self, name: &str, value: &str) -> Option<f64> {
        let stray = value.trim_start_matches(|c: char| c.is_ascii_digit() || ".+-e".contains(c));
        let number = value[..value.len() - stray.len()].parse::<f64>().ok();
        if number.is_some() && !stray.is_empty() {
            self.problems.push(format!(": \"{}\" is not understood, and the value before it may be misread. Write a number such as 0.5, with no comma or percent sign.", quoted(stray)));
        }
        if number.is_none_or(|number| number > 1.0) {
            let used = if number.is_some() { "1" } else { "the default" };
            let value = if value.is_empty() { "empty".into() } else { quoted(value) };
            self.problems
                .push(format!(": {name} is {value}, so {used} is used. Use a number from 0 to 1."));
        }
        number.map(|number| number.clamp(0.0, 1.0))
    }
}

fn quoted(text: &str) -> String {
    shown(&text.to_variant())
}
