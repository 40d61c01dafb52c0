//! Damage numbers: their lives, and the pool of labels that shows them.

mod api;
mod fonts;
mod label;

use self::label::{Label, Screen, Unlit};
use crate::binding::check::{Call, Limit};
use crate::frame::pause::{Origin, Owner};
use crate::frame::{self, Feature, Tick};
use crate::style;
use crate::support::stage::Stage;
use crate::support::state;
use crate::support::state::Borrowing;
use crate::support::tree::{Place, Space};
use godot::classes::LabelSettings;
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::number::{Footprint, NUMBER_SECONDS, number_opacity, number_rise, spot_by_victim};
use std::cell::{LazyCell, RefCell};
use std::collections::VecDeque;

/// The most numbers at once, and so the most labels of each kind in the pool.
const CAP: usize = 64;
/// In pixels. The time and memory that a glyph takes grow with the square of its size.
const LARGEST_FONT: i64 = 512;

pub const FEATURE: Feature = Feature { name: "number", advance, rehearse, reset, ..Feature::NONE };

#[derive(Default)]
struct State {
    /// Labels are made later in the frame: a node cannot be added while its parent is busy.
    requests: RefCell<VecDeque<Request>>,
    numbers: RefCell<Numbers>,
    unlit: LazyCell<Unlit>,
}

/// What a number shows, once it has been checked.
pub struct Content {
    text: GString,
    /// If it is an int or a float, which can be added up.
    amount: Option<Amount>,
    style: Gd<LabelSettings>,
}

#[derive(Clone, Copy)]
struct Amount {
    value: f64,
    is_whole: bool,
}

struct Request {
    screen: Screen,
    victim: InstanceId,
    place: Place,
    content: Content,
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

/// Checks a value and its style, which is `None` for `Heft.number_style`. The inner `None` is for an
/// empty text, and the outer one is a refusal.
pub fn admit(
    call: Call,
    value: &Variant,
    own_style: Option<Gd<LabelSettings>>,
) -> Option<Option<Content>> {
    let text = call.text("text", value)?;
    if text.is_empty() {
        return Some(None);
    }
    let name = if own_style.is_some() { "style" } else { "number_style" };
    let style = own_style.or_else(style::numbers)?;
    for (property, size, least) in [
        ("font_size", style.get_font_size(), 1),
        ("outline_size", style.get_outline_size().max(0), 0),
    ] {
        if let Err((size, fix)) = (least..=LARGEST_FONT).admit(size.into()) {
            return call.refuse(&format!("{name}.{property}"), size, &fix);
        }
    }
    let is_whole = value.get_type() == VariantType::INT;
    let number =
        (is_whole || value.get_type() == VariantType::FLOAT).then(|| value.try_to_relaxed().ok());
    Some(Some(Content {
        text,
        amount: number.flatten().map(|value| Amount { value, is_whole }),
        style,
    }))
}

pub fn show(victim: &Gd<Node>, place: Place, content: Content) {
    let Some(screen) = Screen::of(victim, place) else { return };
    state::<State>().requests.with_borrow_mut(|requests| {
        if requests.len() == CAP {
            requests.pop_front();
        }
        requests.push_back(Request {
            screen,
            victim: victim.instance_id(),
            place,
            content,
            scene: frame::current_scene(),
            origin: Origin::now(),
        });
    });
}

fn advance(tick: &Tick) {
    // Taken out, because adding a label to the tree emits signals.
    let (mut numbers, requests) =
        (state::<State>().numbers.take(), state::<State>().requests.take());
    if !numbers.live.is_empty() || !requests.is_empty() {
        let scene = frame::current_scene();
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

fn reset() {
    let state = state::<State>();
    state.requests.take();
    let Numbers { live, pool } = state.numbers.take();
    live.into_iter().map(|number| number.label).chain(pool).for_each(Label::free);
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

impl Request {
    fn belongs_to(&self, scene: Option<InstanceId>) -> bool {
        self.scene.is_none() || self.scene == scene
    }

    /// Whether it is to be added to a number that is showing. A heal never cancels a hit.
    fn joins(&self, number: &Number) -> bool {
        let (own, other) = (&self.content, &number.request.content);
        let has_same_sign = |(own, other): (Amount, Amount)| own.value * other.value >= 0.0;
        number.age < style::NUMBER_SUM_SECONDS.get()
            && number.request.victim == self.victim
            && own.style == other.style
            && own.amount.zip(other.amount).is_some_and(has_same_sign)
    }
}

impl Content {
    fn add(&mut self, other: &Self) {
        let Some((own, other)) = self.amount.zip(other.amount) else { return };
        let (value, is_whole) = (own.value + other.value, own.is_whole && other.is_whole);
        self.amount = Some(Amount { value, is_whole });
        self.text =
            if is_whole { (value as i64).to_variant() } else { value.to_variant() }.stringify();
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
    fn start(&mut self, mut request: Request) -> Option<()> {
        let earlier = self.live.iter().rposition(|number| request.joins(number));
        if let Some(earlier) = earlier.and_then(|at| self.live.remove(at)) {
            request.content.add(&earlier.request.content);
            self.retire(earlier);
        } else if self.live.len() == CAP {
            let oldest = self.live.pop_front()?;
            self.retire(oldest);
        }
        self.pool.retain(Label::is_alive);
        let spare = self.pool.iter().rposition(|label| label.space() == request.place.space);
        let label =
            spare.map_or_else(|| new_label(request.place.space), |at| self.pool.swap_remove(at));
        let size = label.show(&request.screen, &request.content.text, &request.content.style)?;
        let mut number = Number { request, label, size, shift: DVec2::ZERO, age: 0.0 };
        let (mut own, mut others) = (Vec::new(), Vec::new());
        for other in self
            .live
            .iter()
            .filter(|other| other.request.screen.shares_screen(&number.request.screen))
        {
            let is_own = other.request.victim == number.request.victim;
            if is_own { &mut own } else { &mut others }.push(other.footprint());
        }
        number.shift = spot_by_victim(number.footprint(), &own, &others);
        self.live.push_back(number);
        Some(())
    }

    fn retire(&mut self, number: Number) {
        number.label.hide();
        self.pool.push(number.label);
    }
}
