//! The numbers that are showing: where each is, and who makes way in a crowd.

use super::Request;
use super::fonts::Lettering;
use super::label::{Label, Labels};
use crate::comfort::{Strength, flashing};
use crate::frame::Tick;
use crate::frame::pause::Owner;
use crate::style;
use crate::style::numbers::{self, Sizes};
use crate::support::tree::Space;
use godot::obj::InstanceId;
use heft_core::DVec2;
use heft_core::number::{Shown, Spot, find_spot, keep_on_screen, opacity};
use heft_core::scatter::Scatter;
use heft_core::view::{Lens, Rect};
use std::collections::BTreeMap;

/// The most numbers at once.
pub const CAP: usize = 64;

#[derive(Default)]
pub struct Numbers {
    /// The oldest first.
    live: Vec<(Number, Label)>,
    labels: Labels,
    scatter: Scatter,
}

struct Number {
    request: Request,
    is_crisp: bool,
    text_size: DVec2,
    /// The text's size with its outline and a gap on either side, and without the blank below its digits.
    size: DVec2,
    /// The offset from the number's place on screen that keeps it clear of other numbers.
    shift: DVec2,
    /// How far the number goes in its whole life.
    travel: DVec2,
    age: f64,
    life: f64,
}

impl Numbers {
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    pub fn advance(&mut self, tick: &Tick, scene: Option<InstanceId>) {
        for (number, _) in &mut self.live {
            if !tick.waits(Owner::Nobody(&mut number.request.origin)) {
                number.age += tick.unscaled.seconds;
            }
        }
        self.retire(|number| number.age >= number.life || !number.request.is_wanted(scene));
    }

    pub fn start(&mut self, mut request: Request) {
        let is_recent = |number: &Number| number.age < numbers::SUM_SECONDS.get();
        self.absorb(&mut request, is_recent);
        let (mut number, mut lettering) = self.lay_out(request);
        if let Some(lens) = number.request.screen.lens() {
            match self.spot_for(&number, &lens) {
                Spot::Free(shift) | Spot::Stale(shift) => number.shift = shift,
                Spot::Crowded => {
                    if let Some(shift) = self.absorb(&mut number.request, |_| true) {
                        (number, lettering) = self.lay_out(number.request);
                        number.shift = shift;
                    } else if self.live.iter().any(|(other, _)| number.is_one_of_many(other, &lens))
                    {
                        return;
                    }
                }
            }
            self.retire(|other| number.covers(other, &lens));
        }
        if self.live.len() >= CAP {
            let unseen = self.live.iter().position(|(number, _)| !number.is_on_screen());
            self.labels.put_back(self.live.remove(unseen.unwrap_or(0)).1);
        }
        if let Some(mut label) = self.labels.take(&number.request.screen) {
            label.write(
                &number.request.content.text,
                &lettering,
                number.request.screen.depth_layers,
            );
            self.live.push((number, label));
        }
    }

    pub fn draw(&self) {
        let mut lenses = BTreeMap::new();
        for (number, label) in &self.live {
            let Request { screen, bounds, .. } = &number.request;
            let lens = lenses.entry(screen.key()).or_insert_with(|| screen.lens());
            let rect = lens.and_then(|lens| number.rect(&lens, number.shift));
            let alpha = if rect.is_some() {
                opacity(number.age / number.life) * Strength::Number.get()
            } else {
                0.0
            };
            let mut text =
                Rect::around(rect.map_or(DVec2::ZERO, |rect| rect.centre()), number.text_size);
            if number.is_crisp {
                text.min = text.min.round();
            }
            label.place(screen, text, *bounds, alpha as f32);
        }
    }

    pub fn free(mut self) {
        self.retire(|_| true);
        self.labels.free();
    }

    /// Adds to a request the last number of its victim's that it can take the place of, if there is one,
    /// and returns that one's shift.
    fn absorb(&mut self, request: &mut Request, may_go: impl Fn(&Number) -> bool) -> Option<DVec2> {
        let joins =
            |(number, _): &(Number, Label)| may_go(number) && request.joins(&number.request);
        let (earlier, label) = self.live.remove(self.live.iter().rposition(joins)?);
        request.content.add(&earlier.request.content);
        self.labels.put_back(label);
        Some(earlier.shift)
    }

    fn lay_out(&mut self, request: Request) -> (Number, Lettering) {
        let (content, screen) = (&request.content, &request.screen);
        let sizes = Sizes::of(&content.style, screen.fit());
        let is_pixel_art = screen.view.space == Space::TwoD && style::is_pixel_art();
        let lettering = Lettering::new(&content.style, &request.font, sizes, is_pixel_art);
        let text_size = lettering.measure(&content.text);
        // Moving strokes make every pixel that they pass flicker.
        let pace = if flashing::is_full() { 0.0 } else { text_size.y };
        let number = Number {
            is_crisp: lettering.is_crisp,
            text_size,
            size: text_size
                + DVec2::new(text_size.y / 6.0, -lettering.descent())
                + f64::from(sizes.outline.max(0)) / 2.0,
            shift: DVec2::ZERO,
            travel: DVec2::new(self.scatter.step() * numbers::SCATTER.get(), -numbers::RISE.get())
                * pace,
            age: 0.0,
            life: numbers::LIFE.get(),
            request,
        };
        (number, lettering)
    }

    fn spot_for(&self, number: &Number, lens: &Lens) -> Spot {
        let Some(home) = number.rect(lens, DVec2::ZERO) else { return Spot::Free(DVec2::ZERO) };
        let shown = |(other, _): &(Number, Label)| {
            Some(Shown { rect: number.sees(other, lens)?, progress: other.age / other.life })
        };
        let others: Vec<_> = self.live.iter().filter_map(shown).collect();
        find_spot(number.size, |shift| number.rect(lens, shift).unwrap_or(home), &others)
    }

    fn retire(&mut self, is_over: impl Fn(&Number) -> bool) {
        for (_, label) in self.live.extract_if(.., |(number, _)| is_over(number)) {
            self.labels.put_back(label);
        }
    }
}

impl Number {
    /// What the number covers now. `None` behind the camera.
    fn rect(&self, lens: &Lens, shift: DVec2) -> Option<Rect> {
        let figure = lens.cover(self.request.bounds.corners())?;
        let height = self.text_size.y;
        let above = (figure.min.y - height / 2.0).min(figure.centre().y - height);
        let mut centre =
            DVec2::new(figure.centre().x, above) + shift + self.travel * (self.age / self.life);
        if self.request.screen.has_edges() {
            let nearest = (lens.size / 2.0).max(figure.min).min(figure.max);
            centre += keep_on_screen(
                Rect::around(centre, self.size.max(self.text_size)),
                nearest,
                lens.size,
            );
        }
        Some(Rect::around(centre, self.size))
    }

    /// What another number covers, if that is on this one's screen.
    fn sees(&self, other: &Self, lens: &Lens) -> Option<Rect> {
        let is_alongside = self.request.screen.key() == other.request.screen.key();
        if is_alongside { other.rect(lens, other.shift) } else { None }
    }

    fn covers(&self, other: &Self, lens: &Lens) -> bool {
        self.sees(other, lens)
            .zip(self.rect(lens, self.shift))
            .is_some_and(|(other_rect, rect)| rect.overlaps(&other_rect))
    }

    /// Whether this number would only cover another like it. A critical hit or a word is not one of many.
    fn is_one_of_many(&self, other: &Self, lens: &Lens) -> bool {
        let (content, other_content) = (&self.request.content, &other.request.content);
        (content.adds_to(other_content) || content.text == other_content.text)
            && self.covers(other, lens)
    }

    fn is_on_screen(&self) -> bool {
        let shows = |lens: Lens| {
            self.rect(&lens, self.shift).is_some_and(|rect| rect.overlaps(&lens.screen()))
        };
        self.request.screen.lens().is_some_and(shows)
    }
}
