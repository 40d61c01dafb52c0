//! The look that a game chooses once, for every effect.

use crate::binding::check::Call;
use crate::support::{role, state};
use godot::classes::LabelSettings;
use godot::prelude::*;
use std::cell::RefCell;

#[derive(Default)]
struct State {
    numbers: RefCell<Option<Gd<LabelSettings>>>,
}

pub fn numbers() -> Option<Gd<LabelSettings>> {
    let default = || {
        let mut style = LabelSettings::new_gd();
        style.set_font_size(24);
        style.set_outline_size(6);
        style.set_outline_color(Color::from_rgb(0.08, 0.06, 0.1));
        style
    };
    role::in_game()
        .then(|| state::<State>().numbers.borrow_mut().get_or_insert_with(default).clone())
}

pub fn set_numbers(style: Option<Gd<LabelSettings>>) {
    if Call::begin("Heft.set_number_style", None).is_some() {
        state::<State>().numbers.replace(style);
    }
}
