//! A place that shakes the cameras near it: what is behind ShakeEmitter2D and ShakeEmitter3D.

use super::Shakes;
use super::listeners::{self, Listener};
use crate::binding::class::State;
use crate::frame::{self, Tick};
use crate::support::Weak;
use crate::support::role;
use crate::support::state;
use crate::support::state::Borrowing;
use crate::support::tree::{Place, Space};
use godot::classes::Curve;
use godot::prelude::*;
use heft_core::shake::reach;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Emitter {
    pub node: Weak<Node>,
    pub settings: RefCell<Settings>,
    /// Draws the radii again, in the editor.
    redraw: fn(&Emitter),
    /// An automatic shot is due.
    loaded: Cell<bool>,
}

pub struct Settings {
    pub trauma: f64,
    pub continuous: bool,
    pub autostart: bool,
    pub inner_radius: f64,
    pub outer_radius: f64,
    pub falloff: Option<Gd<Curve>>,
}

pub fn advance(tick: &Tick) {
    state::<Shakes>()
        .emitters
        .with_borrow_mut(|active| active.retain(|emitter| emitter.is_active()));
    for emitter in state::<Shakes>().emitters.with_borrow(Clone::clone) {
        if emitter.loaded.take() {
            emitter.emit();
        }
        // It goes on through a freeze, but not while it is paused or disabled.
        let runs = emitter.is_active() && tick.seconds_for(&emitter.node, false).is_some();
        if runs {
            for (listener, trauma) in emitter.audience() {
                listener.shaker.stir(|shake| shake.hold(trauma));
            }
        }
    }
}

impl State for Emitter {
    fn changed(self: &Rc<Self>) {
        self.refresh();
    }
}

impl Emitter {
    pub fn new(node: Weak<Node>, space: Space, redraw: fn(&Self)) -> Self {
        let (inner_radius, outer_radius) = (0.0, if space == Space::TwoD { 600.0 } else { 20.0 });
        let settings = Settings {
            trauma: 0.6,
            continuous: false,
            autostart: false,
            inner_radius,
            outer_radius,
            falloff: None,
        };
        Self { node, settings: RefCell::new(settings), redraw, loaded: Cell::default() }
    }

    pub fn emit(&self) {
        for (listener, trauma) in self.audience() {
            listener.shaker.add_trauma(trauma);
        }
    }

    /// The shot waits for the end of the frame: games often place a scene just after adding it.
    pub fn ready(self: &Rc<Self>) {
        self.loaded.set(self.settings.borrow().autostart);
        self.refresh();
    }

    pub fn refresh(self: &Rc<Self>) {
        if role::in_editor() {
            (self.redraw)(self);
        } else if self.is_active() && frame::start() {
            state::<Shakes>().emitters.with_borrow_mut(|active| {
                if !active.iter().any(|own| Rc::ptr_eq(own, self)) {
                    active.push(self.clone());
                }
            });
        }
    }

    /// Outside the tree it may be freed on another thread, so no list may keep it.
    pub fn leave(self: &Rc<Self>) {
        if role::in_game() {
            state::<Shakes>().emitters.borrow_mut().retain(|own| !Rc::ptr_eq(own, self));
        }
    }

    fn is_active(&self) -> bool {
        (self.loaded.get() || self.settings.borrow().continuous) && self.node.is_inside_tree()
    }

    /// The cameras in reach, and the trauma for each.
    fn audience(&self) -> Vec<(Listener, f64)> {
        let settings = self.settings.borrow();
        let hear = |(listener, distance): (Listener, f64)| {
            let reach = reach(distance, settings.inner_radius, settings.outer_radius)?;
            let curve = settings.falloff.as_ref().filter(|curve| curve.get_point_count() > 0);
            let share = curve.map_or(1.0 - reach, |curve| curve.sample(reach as f32).into());
            let trauma = listener.trauma_for(settings.trauma, share.min(1.0));
            (trauma > 0.0).then_some((listener, trauma))
        };
        self.node
            .peek()
            .and_then(Place::of)
            .into_iter()
            .flat_map(listeners::around)
            .filter_map(hear)
            .collect()
    }
}
