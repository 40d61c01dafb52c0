//! A Play button under the inspector, for when the preview's own has been scrolled out of sight.

use super::{icon, panel};
use crate::support::{Classed, Weak, role, state, tree};
use godot::classes::{Button, EditorInterface, VBoxContainer};
use godot::prelude::*;
use std::cell::RefCell;

#[derive(Default)]
struct Bar(RefCell<Option<Weak<Button>>>);

/// Not through `CONTAINER_INSPECTOR_BOTTOM`, which in Godot 4.6 lays a control over the whole dock.
pub fn add() {
    let Some(inspector) = EditorInterface::singleton().get_inspector() else { return };
    let Some(mut column) = tree::lineage(&inspector.upcast()).find(Classed::is::<VBoxContainer>)
    else {
        return;
    };
    let mut button = Button::new_alloc();
    button.set_name("HeftPlayBar");
    button.set_text("Play the Preview");
    button.set("icon", &icon("Play").to_variant());
    button.hide();
    role::connect(&mut button, "pressed", &Callable::from_fn("Heft", |_| panel::press_play()));
    state::<Bar>().0.replace(Some(Weak::new(&button)));
    column.add_child(&button);
}

pub fn update() {
    if let Some(mut button) = state::<Bar>().0.borrow().as_ref().and_then(Weak::get) {
        button.set_visible(panel::is_out_of_reach());
    }
}

pub fn remove() {
    if let Some(button) = state::<Bar>().0.take().as_ref().and_then(Weak::get) {
        button.free();
    }
}
