//! Damage numbers: their lives, and the pool of labels that shows them.

mod api;
mod label;

use self::label::{Label, Screen, Unlit};
use crate::binding::check::Call;
use crate::frame::pause::{Origin, Owner};
use crate::frame::{self, Feature, Tick};
use crate::style;
use crate::support::stage::Stage;
use crate::support::state;
use crate::support::state::Borrowing;
use crate::support::tree::{Place, Space};
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::number::{Footprint, NUMBER_SECONDS, free_spot, number_opacity, number_rise};
use std::cell::{LazyCell, RefCell};
use std::collections::VecDeque;

/// The most numbers at once, and so the most labels of each kind in the pool.
const CAP: usize = 64;
/// In pixels. The time and memory that a glyph takes grow with the square of its size.
const LARGEST_FONT: i64 = 512;

pub const FEATURE: Feature = Feature { name: "number", advance, rehearse, ..Feature::NONE };

#[derive(Default)]
struct State {
    /// Labels are made later in the frame: a node cannot be added while its parent is busy.
    requests: RefCell<VecDeque<Request>>,
    numbers: RefCell<Numbers>,
    unlit: LazyCell<Unlit>,
}

struct Request {
    screen: Screen,
    place: Place,
    text: GString,
    /// It ends when this stops being the current scene.
    scene: Option<InstanceId>,
    origin: Origin,
}

struct Number {
    request: Request,
    label: Label,
    size: DVec2,
    /// From its place on screen, to be clear of the others.
    shift: DVec2,
    age: f64,
}

#[derive(Default)]
struct Numbers {
    live: VecDeque<Number>,
    pool: Vec<Label>,
}

/// The text to show for a value, if it and the style are within their limits.
pub fn admit(call: Call, value: &Variant) -> Option<GString> {
    let text = call.text("text", value)?;
    if !text.is_empty() {
        let style = style::numbers()?;
        call.admit("number_style.font_size", style.get_font_size().into(), 1..=LARGEST_FONT)?;
        call.admit(
            "number_style.outline_size",
            style.get_outline_size().max(0).into(),
            0..=LARGEST_FONT,
        )?;
    }
    Some(text)
}

pub fn show(victim: &Gd<Node>, place: Place, text: GString) {
    if text.is_empty() {
        return;
    }
    let Some(screen) = Screen::of(victim, place) else { return };
    state::<State>().requests.with_borrow_mut(|requests| {
        if requests.len() == CAP {
            requests.pop_front();
        }
        requests.push_back(Request {
            screen,
            place,
            text,
            scene: current_scene(),
            origin: Origin::now(),
        });
    });
}

fn advance(tick: &Tick) {
    // Taken out, because adding a label to the tree emits signals.
    let (mut numbers, requests) =
        (state::<State>().numbers.take(), state::<State>().requests.take());
    if !numbers.live.is_empty() || !requests.is_empty() {
        let scene = current_scene();
        for mut number in std::mem::take(&mut numbers.live) {
            if !tick.waits(Owner::Nobody(&mut number.request.origin)) {
                number.age += tick.unscaled.seconds;
            }
            if number.age < NUMBER_SECONDS
                && number.request.belongs_to(scene)
                && number.label.is_on(&number.request.screen)
            {
                numbers.live.push_back(number);
            } else {
                numbers.retire(number);
            }
        }
        requests
            .into_iter()
            .filter(|request| request.belongs_to(scene))
            .for_each(|request| _ = numbers.start(request));
        for number in &numbers.live {
            number.label.place(
                &number.request.screen,
                number.request.place,
                number.offset(),
                number_opacity(number.age),
            );
        }
    }
    state::<State>().numbers.replace(numbers);
}

fn rehearse(_root: &Gd<Node>, stage: &mut Stage) {
    let Some(style) = style::numbers() else { return };
    if stage.wants_2d() {
        new_label(Space::TwoD).rehearse(&style, stage);
    }
    if stage.wants_3d() {
        new_label(Space::ThreeD).rehearse(&style, stage);
    }
}

fn new_label(space: Space) -> Label {
    Label::new(space, &state::<State>().unlit)
}

fn current_scene() -> Option<InstanceId> {
    Some(frame::tree()?.get_current_scene()?.instance_id())
}

impl Request {
    fn belongs_to(&self, scene: Option<InstanceId>) -> bool {
        self.scene.is_none() || self.scene == scene
    }
}

impl Number {
    fn offset(&self) -> DVec2 {
        self.shift - DVec2::Y * (self.size.y + number_rise(self.age, self.size.y))
    }

    fn footprint(&self) -> Footprint {
        Footprint {
            centre: self.request.screen.project(self.request.place) + self.offset(),
            size: self.size,
        }
    }
}

impl Numbers {
    fn start(&mut self, request: Request) -> Option<()> {
        if self.live.len() == CAP {
            let oldest = self.live.pop_front()?;
            self.retire(oldest);
        }
        self.pool.retain(Label::is_alive);
        let spare = self.pool.iter().rposition(|label| label.space() == request.place.space);
        let label =
            spare.map_or_else(|| new_label(request.place.space), |at| self.pool.swap_remove(at));
        let size = label.show(&request.screen, &request.text, &style::numbers()?)?;
        let mut number = Number { request, label, size, shift: DVec2::ZERO, age: 0.0 };
        let neighbours = self
            .live
            .iter()
            .filter(|other| other.request.screen.shares_screen(&number.request.screen));
        number.shift =
            free_spot(number.footprint(), &neighbours.map(Number::footprint).collect::<Vec<_>>());
        self.live.push_back(number);
        Some(())
    }

    fn retire(&mut self, number: Number) {
        number.label.hide();
        self.pool.push(number.label);
    }
}
