//! The font that a number is drawn in.

use crate::support::state;
use godot::classes::text_server::{FontAntialiasing, Hinting, SubpixelPositioning};
use godot::classes::{Font, FontFile, LabelSettings, ThemeDb};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;

/// Copies of fonts for pixel art, by the original.
#[derive(Default)]
struct Crisp(RefCell<HashMap<InstanceId, Gd<Font>>>);

pub fn of(style: &LabelSettings) -> Option<Gd<Font>> {
    let theme = ThemeDb::singleton();
    let of_project = || theme.get_project_theme()?.get_default_font();
    style.get_font().or_else(of_project).or_else(|| theme.get_fallback_font())
}

/// The same font, drawn with whole pixels that are either on or off.
pub fn crisp(font: Gd<Font>) -> Gd<Font> {
    // A bitmap font has no outlines to draw anew, and is crisp as it is.
    let file = font.clone().try_cast::<FontFile>().ok().filter(|file| file.get_fixed_size() == 0);
    let Some(file) = file else { return font };
    let state = state::<Crisp>();
    let mut copies = state.0.borrow_mut();
    copies.retain(|original, _| original.lookup_validity());
    let copy = copies.entry(font.instance_id()).or_insert_with(|| {
        let mut copy = FontFile::new_gd();
        copy.set_data(&file.get_data());
        copy.set_fallbacks(&file.get_fallbacks());
        copy.set_antialiasing(FontAntialiasing::NONE);
        copy.set_hinting(Hinting::NORMAL);
        copy.set_subpixel_positioning(SubpixelPositioning::DISABLED);
        copy.set_oversampling(1.0);
        copy.upcast()
    });
    copy.clone()
}
