//! The panel's buttons and slider, with their help.

use super::{Panel, State, VENUES};
use crate::editor::subject::Subject;
use crate::editor::{icon, presets, preview};
use crate::support::{role, state};
use godot::classes::control::SizeFlags;
use godot::classes::{
    Button, CheckBox, Control, EditorSpinSlider, HBoxContainer, MenuButton, OptionButton,
    VBoxContainer,
};
use godot::prelude::*;
use std::rc::Rc;
use std::time::Instant;

const PLAY_HELP: &str = "Plays it here in the editor, and changes nothing in the scene. It plays again after each edit.
The knock is only drawn, so it ignores walls. Stops and slow motion delay it, but not the editor. No gamepad rumbles.";
const LOOP_HELP: &str = "Plays it again and again.";
const STRENGTH_HELP: &str =
    "The strength to try it at, as a game would pass to play(). It is not saved.";
const PRESET_HELP: &str = "Starts from one of Heft's presets. Your sound, scene and number style are kept. You can undo it.";
const AUDITION_HELP: &str =
    "Tries one of Heft's impacts on this node's settings. Nothing is changed.";
const VENUE_HELP: &str =
    "Where it plays: on the selected node in the 2D or 3D view, or on a dummy here.";

fn row<const N: usize>(controls: [Gd<Control>; N]) -> Gd<HBoxContainer> {
    let mut row = HBoxContainer::new_alloc();
    for control in &controls {
        row.add_child(control);
    }
    row
}

fn labelled<T: Inherits<Control>>(control: Gd<T>, name: &str, help: &str) -> Gd<T> {
    let mut base = control.clone().upcast();
    base.set_name(name);
    base.set_tooltip_text(help);
    control
}

impl Panel {
    pub(super) fn add_controls(
        self: &Rc<Self>,
        root: &mut Gd<VBoxContainer>,
        venue: usize,
        has_scene: bool,
    ) {
        root.add_child(&row([
            self.play_button().upcast(),
            self.loop_switch().upcast(),
            self.strength_slider().upcast(),
        ]));
        root.add_child(&row([
            self.preset_picker().upcast(),
            self.venue_picker(venue, has_scene).upcast(),
        ]));
    }

    /// Calls `action` with the signal's first argument.
    pub(super) fn on(
        self: &Rc<Self>,
        emitter: &mut Gd<Object>,
        signal: &str,
        action: impl Fn(&Self, Variant) + 'static,
    ) {
        let panel = Rc::downgrade(self);
        let handler = move |arguments: &[&Variant]| {
            if let Some(panel) = panel.upgrade() {
                action(
                    &panel,
                    arguments.first().map_or(Variant::nil(), |&argument| argument.clone()),
                );
            }
        };
        role::connect(emitter, signal, &Callable::from_fn("Heft", handler));
    }

    fn play_button(self: &Rc<Self>) -> Gd<Button> {
        let mut button = labelled(Button::new_alloc(), "Play", PLAY_HELP);
        button.set_text("Play");
        button.set("icon", &icon("Play").to_variant());
        self.on(&mut button.clone().upcast(), "pressed", |panel, _| panel.show_and_play());
        button
    }

    fn loop_switch(self: &Rc<Self>) -> Gd<CheckBox> {
        let mut switch = labelled(CheckBox::new_alloc(), "Loop", LOOP_HELP);
        switch.set_text("Loop");
        switch.set_pressed(
            state::<State>().loops.get() && state::<State>().last_played.get() == Some(self.object),
        );
        self.on(&mut switch.clone().upcast(), "toggled", |panel, is_on| {
            state::<State>().loops.set(is_on.booleanize());
            if is_on.booleanize() { panel.play() } else { preview::stop() }
        });
        switch
    }

    fn strength_slider(self: &Rc<Self>) -> Gd<EditorSpinSlider> {
        let mut slider = labelled(EditorSpinSlider::new_alloc(), "Strength", STRENGTH_HELP);
        slider.set_label("Try at");
        slider.set_max(2.0);
        slider.set_step(0.05);
        slider.set_value(state::<State>().strength.get());
        slider.set_h_size_flags(SizeFlags::EXPAND_FILL);
        self.on(&mut slider.clone().upcast(), "value_changed", |panel, value| {
            let state = state::<State>();
            state.last_played.set(Some(panel.object));
            state.strength.set(value.try_to().unwrap_or(1.0));
        });
        slider
    }

    fn preset_picker(self: &Rc<Self>) -> Gd<MenuButton> {
        let is_audition = matches!(self.subject(), Some(Subject::ShakeNode(_)));
        let mut picker = labelled(
            MenuButton::new_alloc(),
            "Preset",
            if is_audition { AUDITION_HELP } else { PRESET_HELP },
        );
        picker.set_text(if is_audition { "Try a preset" } else { "Use a preset" });
        picker.set_flat(false);
        picker.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let paths = self.subject().as_ref().map(presets::paths).unwrap_or_default();
        let Some(mut menu) = picker.get_popup() else { return picker };
        picker.set_visible(!paths.is_empty());
        for path in &paths {
            menu.add_item(&presets::title(path));
        }
        self.on(&mut menu.upcast(), "index_pressed", move |panel, at| {
            let path = at.try_to::<i64>().ok().and_then(|at| paths.get(at as usize));
            let Some((path, (subject, object))) = path.zip(panel.subject().zip(panel.object()))
            else {
                return;
            };
            if is_audition {
                panel.audition.replace(try_load(path).ok());
                panel.update_chart();
                panel.play();
            } else {
                state::<State>().last_played.set(Some(panel.object));
                presets::apply(&subject, &object, path);
            }
        });
        picker
    }

    fn venue_picker(self: &Rc<Self>, venue: usize, has_scene: bool) -> Gd<OptionButton> {
        let mut picker = labelled(OptionButton::new_alloc(), "Venue", VENUE_HELP);
        for (name, _) in VENUES {
            picker.add_item(name);
        }
        picker.set_item_disabled(0, !has_scene);
        picker.select(venue as i32);
        picker.set_h_size_flags(SizeFlags::EXPAND_FILL);
        self.on(&mut picker.clone().upcast(), "item_selected", |panel, at| {
            let at = at.try_to::<i64>().unwrap_or(0) as usize;
            let state = state::<State>();
            state.venue.set(Some((panel.object, at)));
            panel.set_venue(at);
            // The preview plays once the new dummy has been laid out.
            state.edited.set(Some((panel.object, Instant::now())));
        });
        picker
    }
}
