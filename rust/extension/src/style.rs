//! The look that a game chooses once, for every effect.

use crate::binding::check::Call;
use crate::support::{role, state};
use godot::classes::LabelSettings;
use godot::prelude::*;
use std::cell::RefCell;
use std::sync::{Mutex, PoisonError};

/// How any thread finds the style. It stays locked until the finder has a reference of its own.
static NUMBERS: Mutex<Option<InstanceId>> = Mutex::new(None);

#[derive(Default)]
struct State {
    /// Keeps the style alive.
    numbers: RefCell<Option<Gd<LabelSettings>>>,
}

pub fn boot() {
    if role::in_game() {
        store(default_numbers());
    }
}

pub fn numbers() -> Option<Gd<LabelSettings>> {
    let id = NUMBERS.lock().unwrap_or_else(PoisonError::into_inner);
    Gd::try_from_instance_id((*id)?).ok()
}

pub fn set_numbers(style: Option<Gd<LabelSettings>>) {
    if Call::begin("Heft.set_number_style", None).is_some() {
        store(style.unwrap_or_else(default_numbers));
    }
}

fn store(style: Gd<LabelSettings>) {
    *NUMBERS.lock().unwrap_or_else(PoisonError::into_inner) = Some(style.instance_id());
    state::<State>().numbers.replace(Some(style));
}

fn default_numbers() -> Gd<LabelSettings> {
    let mut style = LabelSettings::new_gd();
    style.set_font_size(24);
    style.set_outline_size(6);
    style.set_outline_color(Color::from_rgb(0.08, 0.06, 0.1));
    style
}
