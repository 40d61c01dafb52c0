//! Effects on the whole picture of a view. However many play in one viewport, they are one pass.

mod pass;
mod shown;

pub use shown::Shown;

use self::pass::{Pass, Shaders};
use crate::frame::timed::{TimedList, Timing};
use crate::frame::{Feature, Tick};
use crate::support::stage::Stage;
use crate::support::{Crossing, IdMap, Weak, state};
use godot::classes::Viewport;
use godot::prelude::*;
use heft_core::screen::{MOST_RINGS, Picture};
use std::cell::RefCell;
use std::mem::discriminant;

pub const FEATURE: Feature = Feature {
    name: "screen",
    advance,
    draw,
    crossed,
    clear: |node| each_list(|list| list.clear(node.instance_id_unchecked())),
    reset,
    rehearse,
    rescue: reset,
    ..Feature::NONE
};

#[derive(Default)]
struct State {
    /// By viewport.
    views: RefCell<IdMap<View>>,
    shaders: RefCell<Shaders>,
}

struct View {
    viewport: Weak<Viewport>,
    effects: TimedList<Shown>,
    /// Only while there is something to see.
    pass: Option<Pass>,
}

pub fn play(victim: &Gd<Node>, timing: Timing, strength: f64, mut shown: Shown) {
    let (state, viewport) = (state::<State>(), shown.screen.viewport.clone());
    let mut views = state.views.borrow_mut();
    let new = || View { viewport: viewport.clone(), effects: TimedList::default(), pass: None };
    let alike = |a: &Shown, b: &Shown| discriminant(&a.look) == discriminant(&b.look);
    shown.has_asked = matches!(timing, Timing::Sustained { .. });
    let effects = &mut views.entry(viewport.id()).or_insert_with(new).effects;
    effects.add(victim, (timing, strength), shown, MOST_RINGS, alike);
}

/// Has a sustained effect fade in every view that it is not played in again.
pub fn let_go(victim: InstanceId, effect: InstanceId) {
    each_list(|list| list.let_go(victim, effect));
}

fn each_list(mut change: impl FnMut(&mut TimedList<Shown>)) {
    for view in state::<State>().views.borrow_mut().values_mut() {
        change(&mut view.effects);
    }
}

fn advance(tick: &Tick) {
    each_list(|list| {
        list.0.iter_mut().for_each(shown::follow);
        list.advance(tick);
    });
}

fn draw() {
    let state = state::<State>();
    state.views.borrow_mut().retain(|_, view| {
        view.draw(&mut state.shaders.borrow_mut());
        !view.effects.0.is_empty()
    });
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    let id = node.instance_id_unchecked();
    each_list(|list| list.note(id, crossing));
    if crossing == Crossing::Left
        && let Some(view) = state::<State>().views.borrow_mut().get_mut(&id)
    {
        view.pass = None;
    }
}

fn reset() {
    state::<State>().views.take();
}

fn rehearse(_root: &Gd<Node>, stage: &mut Stage) {
    if stage.wants_every_ink {
        state::<State>().shaders.borrow_mut().rehearse(stage);
    }
}

impl View {
    fn draw(&mut self, shaders: &mut Shaders) {
        if !self.viewport.is_inside_tree() {
            self.effects.0.clear();
        }
        shown::apply_flash_limit(&mut self.effects.0);
        let mut picture = Picture::default();
        for effect in &self.effects.0 {
            shown::add_to(&mut picture, effect);
        }
        let top = self.effects.0.iter().map(|effect| &effect.value).max_by_key(|shown| shown.order);
        match (top, self.viewport.peek()) {
            (Some(top), Some(viewport)) if !picture.is_blank() => {
                let pass = self.pass.get_or_insert_with(|| Pass::new(viewport));
                pass.draw(viewport, top.order, top.pixel_grid(), &picture, shaders);
            }
            _ => self.pass = None,
        }
    }
}
