//! `HeftAfterimages`: fading copies of a figure, left along its way.

use super::Recipe;
use crate::binding::check::{CountUpTo, FiniteColor, NON_NEGATIVE};
use crate::effect::{Cue, Hit, Options, Part, runner};
use crate::figure::flash::{self, Fade, FadeMode};
use crate::figure::{self, Likeness};
use crate::frame;
use crate::support::state;
use godot::prelude::*;
use heft_core::screen::{Onset, Tone};
use std::rc::Rc;

/// The most afterimages at once, of all figures. Beyond that no more are made.
const CAP: usize = 64;

/// Each image holds a reference.
#[derive(Default)]
struct Count(Rc<()>);

struct Afterimages {
    count: i64,
    life: f64,
    color: Color,
    /// From the first image until the last has gone.
    seconds: f64,
    /// How many images have been made, and how many are due.
    made: i64,
    due: i64,
}

/// One copy, which plays as a hit of its own.
struct Image {
    likeness: Option<Likeness>,
    color: Color,
    scene: Option<InstanceId>,
    _counted: Rc<()>,
}

pub(super) fn make(recipe: &Recipe, _hit: &Hit) -> Option<Cue> {
    let (count, life) =
        (recipe.read("count", CountUpTo(CAP as i64))?, recipe.read("life", NON_NEGATIVE)?);
    recipe.on_victim(Afterimages {
        count,
        life,
        color: recipe.read("color", FiniteColor)?,
        seconds: recipe.seconds() + life,
        made: 0,
        due: 0,
    })
}

impl Part for Afterimages {
    /// New images appear under the figure, so the whole trail is one flash.
    fn start(&mut self, hit: &Hit) {
        let onset =
            Onset::fading(Tone::of([self.color.r, self.color.g, self.color.b]), self.seconds);
        if hit.art().is_some_and(|art| !figure::may_change(art, false, onset)) {
            self.count = 0;
        }
    }

    fn update(&mut self, _hit: &Hit, progress: f64) {
        self.due = ((progress * self.count as f64 + 1e-6) as i64 + 1).min(self.count);
    }

    /// Only here is the figure's pose final, and is no node too busy to be given a child.
    fn before_draw(&mut self, hit: &Hit) {
        let count = &state::<Count>().0;
        if std::mem::replace(&mut self.made, self.due) == self.due || Rc::strong_count(count) > CAP
        {
            return;
        }
        let Some(likeness) = hit.art().and_then(Likeness::of) else { return };
        let Some(root) = likeness.add_to_tree() else { return };
        let image = Image {
            likeness: Some(likeness),
            color: self.color,
            scene: frame::current_scene(),
            _counted: count.clone(),
        };
        let hit = Hit { victim: root.into(), options: Options::default(), ..hit.clone() };
        runner::start(&hit, Cue { delay: 0.0, duration: Some(self.life), part: Box::new(image) });
    }
}

impl Part for Image {
    fn update(&mut self, hit: &Hit, progress: f64) {
        if self.scene != frame::current_scene() {
            self.likeness = None;
        } else if let Some(root) = hit.art() {
            flash::fade(
                root,
                Some(Fade { mode: FadeMode::Ghost(self.color), amount: progress as f32 }),
            );
        }
    }

    fn draw(&mut self, _hit: &Hit) {
        if let Some(likeness) = &self.likeness {
            likeness.keep_in_order();
            likeness.keep_still();
        }
    }

    fn finish(&mut self, _hit: &Hit) {
        self.likeness = None;
    }
}
