//! A Play button under the inspector, for when the preview's own has been scrolled out of sight.

use super::{icon, panel};
use crate::support::{Weak, role, state};
use godot::classes::Button;
use godot::prelude::*;
use std::cell::RefCell;

#[derive(Default)]
struct Bar(RefCell<Option<Weak<Button>>>);

pub fn new() -> Gd<Button> {
    let mut button = Button::new_alloc();
    button.set_name("HeftPlayBar");
    button.set_text("Play the Preview");
    button.set("icon", &icon("Play").to_variant());
    button.hide();
    role::connect(&mut button, "pressed", &Callable::from_fn("Heft", |_| panel::press_play()));
    state::<Bar>().0.replace(Some(Weak::new(&button)));
    button
}

pub fn update() {
    if let Some(mut button) = state::<Bar>().0.borrow().as_ref().and_then(Weak::get) {
        button.set_visible(panel::is_out_of_reach());
    }
}

pub fn take() -> Option<Gd<Button>> {
    state::<Bar>().0.take()?.get()
}
