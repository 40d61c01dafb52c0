//! Damage numbers.

mod api;
mod content;
mod fonts;
mod label;
mod screen;
mod shown;

pub use content::{Content, admit};

use self::fonts::Lettering;
use self::label::Label;
use self::screen::Screen;
use self::shown::{CAP, Numbers};
use crate::comfort::Strength;
use crate::figure;
use crate::frame::pause::Origin;
use crate::frame::{self, Feature, Tick};
use crate::style;
use crate::style::numbers::{self, Sizes};
use crate::support::stage::Stage;
use crate::support::state;
use crate::support::tree::Place;
use godot::classes::Font;
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::bridge::Bounds;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

pub const FEATURE: Feature = Feature {
    name: "number",
    advance,
    draw: || with_numbers(|numbers| numbers.draw()),
    rehearse,
    reset,
    ..Feature::NONE
};

#[derive(Default)]
struct State {
    /// Labels are made later in the frame: a node cannot be added while its parent is busy.
    requests: RefCell<VecDeque<Request>>,
    numbers: RefCell<Numbers>,
}

struct Request {
    screen: Screen,
    victim: InstanceId,
    /// The box that the number starts above.
    bounds: Bounds,
    content: Content,
    /// The theme's font, for a style that has none.
    font: Gd<Font>,
    /// The number ends when this stops being the current scene.
    scene: Option<InstanceId>,
    origin: Origin,
}

/// Shows a number at a point of contact, or else above the victim, which is at `place`.
pub fn show(victim: &Gd<Node>, place: Place, contact: Option<DVec3>, content: &Content) {
    if Strength::Number.get() == 0.0 {
        return;
    }
    let Some(font) = fonts::themed(victim) else { return };
    let figure = if contact.is_none() { figure::bounds(victim) } else { None };
    let bounds = figure.unwrap_or(Bounds::around(contact.unwrap_or(place.point), 0.0));
    let state = state::<State>();
    for screen in screen::showing(victim, place) {
        let request = Request {
            screen,
            victim: victim.instance_id(),
            bounds,
            content: content.clone(),
            font: font.clone(),
            scene: frame::current_scene(),
            origin: Origin::now(),
        };
        let mut requests = state.requests.borrow_mut();
        if let Some(earlier) = requests.iter_mut().find(|earlier| request.joins(earlier)) {
            earlier.content.add(content);
            continue;
        }
        if requests.len() == CAP {
            requests.pop_front();
        }
        requests.push_back(request);
    }
}

fn advance(tick: &Tick) {
    let requests = state::<State>().requests.take();
    with_numbers(|numbers| {
        if !numbers.is_empty() || !requests.is_empty() {
            let scene = frame::current_scene();
            numbers.advance(tick, scene);
            for request in requests {
                if request.is_wanted(scene) {
                    numbers.start(request);
                }
            }
        }
    });
}

/// Takes the numbers out of the state for `action`, because adding or moving a label emits signals.
fn with_numbers(action: impl FnOnce(&mut Numbers)) {
    let state = state::<State>();
    let mut numbers = state.numbers.take();
    action(&mut numbers);
    state.numbers.replace(numbers);
}

fn reset() {
    let state = state::<State>();
    state.requests.take();
    state.numbers.take().free();
}

fn rehearse(root: &Gd<Node>, stage: &mut Stage) {
    if let Some((style, font)) = numbers::style().zip(fonts::themed(root)) {
        let lettering =
            Lettering::new(&style, &font, Sizes::of(&style, 1.0), style::is_pixel_art());
        Label::rehearse(&lettering, numbers::HIDES.load(Relaxed), stage);
    }
}

impl Request {
    fn is_wanted(&self, scene: Option<InstanceId>) -> bool {
        (self.scene.is_none() || self.scene == scene) && self.screen.view.is_there()
    }

    fn joins(&self, other: &Self) -> bool {
        self.victim == other.victim
            && self.screen.key() == other.screen.key()
            && self.content.adds_to(&other.content)
    }
}
