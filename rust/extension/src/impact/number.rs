//! Damage numbers: their style, their lives, and the pool of labels that shows them.

use super::label::{Label, Stage};
use crate::frame::{self, Tick};
use crate::support::check::Call;
use crate::support::tree::Place;
use godot::classes::LabelSettings;
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::impact::{Footprint, NUMBER_SECONDS, free_spot, number_opacity, number_rise};
use std::cell::RefCell;
use std::collections::VecDeque;

/// The most numbers at once, and so the most labels of each kind in the pool.
const CAP: usize = 64;

struct Request {
    stage: Stage,
    place: Place,
    text: GString,
    /// It ends when this stops being the current scene.
    scene: Option<InstanceId>,
    begun_in_pause: bool,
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

thread_local! {
    // Labels are made later in the frame: a node cannot be added while its parent is busy.
    static REQUESTS: RefCell<VecDeque<Request>> = RefCell::default();
    static NUMBERS: RefCell<Numbers> = RefCell::default();
    static STYLE: RefCell<Option<Gd<LabelSettings>>> = RefCell::default();
}

pub fn style() -> Option<Gd<LabelSettings>> {
    let default = || {
        let mut style = LabelSettings::new_gd();
        style.set_font_size(24);
        style.set_outline_size(6);
        style.set_outline_color(Color::from_rgb(0.08, 0.06, 0.1));
        style
    };
    frame::in_game()
        .then(|| STYLE.with_borrow_mut(|style| style.get_or_insert_with(default).clone()))
}

pub fn set_style(style: Option<Gd<LabelSettings>>) {
    if Call::begin("Heft.set_number_style", None).is_some() {
        STYLE.replace(style);
    }
}

pub fn show(victim: &Gd<Node>, place: Place, text: GString) {
    let Some(stage) = Stage::of(victim).filter(|_| !text.is_empty()) else { return };
    let begun_in_pause = frame::tree().is_some_and(|tree| tree.is_paused());
    REQUESTS.with_borrow_mut(|requests| {
        if requests.len() == CAP {
            requests.pop_front();
        }
        requests.push_back(Request { stage, place, text, scene: current_scene(), begun_in_pause });
    });
}

pub fn advance(tick: &Tick) {
    // Taken out, because adding a label to the tree emits signals.
    let (mut numbers, requests) = (NUMBERS.take(), REQUESTS.take());
    if !numbers.live.is_empty() || !requests.is_empty() {
        let scene = current_scene();
        for mut number in std::mem::take(&mut numbers.live) {
            number.request.begun_in_pause &= tick.paused;
            if !tick.paused || number.request.begun_in_pause {
                number.age += tick.unscaled.seconds;
            }
            if number.age < NUMBER_SECONDS
                && number.request.belongs_to(scene)
                && number.label.is_on(&number.request.stage)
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
                &number.request.stage,
                number.request.place,
                number.offset(),
                number_opacity(number.age),
            );
        }
    }
    NUMBERS.set(numbers);
}

pub fn shut_down() {
    REQUESTS.take();
    NUMBERS.take();
    STYLE.take();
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
            centre: self.request.stage.project(self.request.place) + self.offset(),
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
            spare.map_or_else(|| Label::new(request.place.space), |at| self.pool.swap_remove(at));
        let size = label.dress(&request.stage, &request.text, &style()?)?;
        let mut number = Number { request, label, size, shift: DVec2::ZERO, age: 0.0 };
        let neighbours = self
            .live
            .iter()
            .filter(|other| other.request.stage.shares_screen(&number.request.stage));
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
