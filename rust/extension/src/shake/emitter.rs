//! A place that shakes the cameras near it: what is behind ShakeEmitter2D and ShakeEmitter3D.

use super::Shakes;
use super::character::{HeftShake, Looping};
use super::listeners::{self, Listener};
use super::playing;
use crate::binding::class::State;
use crate::frame::pause::Owner;
use crate::frame::{self, Tick};
use crate::style;
use crate::support::state::Borrowing;
use crate::support::tree::{Place, Space};
use crate::support::{Weak, role, state};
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
    /// Whether `autostart` has yet to call `emit`.
    is_autostart_due: Cell<bool>,
    /// The emitter's `shake`, while that plays continuously.
    playing: Cell<Option<playing::Id>>,
}

pub struct Settings {
    pub trauma: f64,
    pub shake: Option<Gd<HeftShake>>,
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
        if emitter.is_autostart_due.take() {
            emitter.emit();
        }
        // A continuous emitter goes on through a freeze, but not while it is paused or disabled.
        let runs = emitter.settings.borrow().continuous
            && emitter.is_active()
            && tick.seconds_for(&emitter.node, false).is_some();
        if runs {
            emitter.sustain();
        } else if emitter.playing.get().is_some()
            && emitter.node.peek().is_none_or(|node| !tick.waits(Owner::Node(node)))
        {
            emitter.fade_out();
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
        let (inner_radius, outer_radius) = (0.0, space.pick(600.0 * style::scale_2d(), 20.0));
        let settings = Settings {
            trauma: 0.6,
            shake: None,
            continuous: false,
            autostart: false,
            inner_radius,
            outer_radius,
            falloff: None,
        };
        Self {
            node,
            settings: RefCell::new(settings),
            redraw,
            is_autostart_due: Cell::default(),
            playing: Cell::default(),
        }
    }

    pub fn emit(&self) {
        match self.shake() {
            Some((node, shake)) => {
                _ = playing::play_for(&node, &shake, Looping::Never, self.audience())
            }
            None => self.each_trauma(|listener, trauma| listener.shaker.add_trauma(trauma)),
        }
    }

    /// Lets a continuous `shake` die away. If it is still wanted, it starts again in this frame.
    pub fn fade_out(self: &Rc<Self>) {
        if let Some(id) = self.playing.take() {
            playing::fade_out(id, playing::FADE_SECONDS);
        }
    }

    /// The `autostart` shot waits for the end of the frame: games often place a scene just after adding it.
    pub fn ready(self: &Rc<Self>) {
        self.is_autostart_due.set(self.settings.borrow().autostart);
        self.refresh();
    }

    pub fn refresh(self: &Rc<Self>) {
        if role::in_editor() {
            (self.redraw)(self);
        } else if self.is_active() && frame::start() {
            state::<Shakes>().emitters.with_borrow_mut(|active| {
                if !active.iter().any(|emitter| Rc::ptr_eq(emitter, self)) {
                    active.push(self.clone());
                }
            });
        }
    }

    /// A node outside the tree may be freed on another thread, so no list may keep its emitter.
    pub fn leave(self: &Rc<Self>) {
        if role::in_game() {
            self.fade_out();
            state::<Shakes>().emitters.borrow_mut().retain(|emitter| !Rc::ptr_eq(emitter, self));
        }
    }

    fn is_active(&self) -> bool {
        (self.is_autostart_due.get() || self.settings.borrow().continuous)
            && self.node.is_inside_tree()
    }

    fn sustain(&self) {
        let Some((node, shake)) = self.shake() else {
            return self.each_trauma(|listener, trauma| {
                listener.shaker.change_and_wake(|shake| shake.hold(trauma))
            });
        };
        match self.playing.get().filter(|&id| playing::strength(id).is_some()) {
            Some(id) => playing::set_audience(id, self.audience()),
            None => self.playing.set(Some(playing::play_for(
                &node,
                &shake,
                Looping::Always,
                self.audience(),
            ))),
        }
    }

    fn shake(&self) -> Option<(Gd<Node>, Gd<HeftShake>)> {
        let shake = self.settings.borrow().shake.clone()?;
        Some((self.node.get()?, shake))
    }

    fn each_trauma(&self, give: impl Fn(&Listener, f64)) {
        let trauma = self.settings.borrow().trauma;
        let audience = self.audience();
        if trauma > 0.0 {
            for (listener, share) in audience {
                give(&listener, listener.trauma_for(trauma, share));
            }
        }
    }

    /// The cameras in reach, and the share of the amplitude for each.
    fn audience(&self) -> Vec<(Listener, f64)> {
        let settings = self.settings.borrow();
        let hear = |(listener, distance): (Listener, f64)| {
            let reach = reach(distance, settings.inner_radius, settings.outer_radius)?;
            let curve = settings.falloff.as_ref().filter(|curve| curve.get_point_count() > 0);
            let share = curve.map_or(1.0 - reach, |curve| curve.sample(reach as f32).into());
            (share > 0.0).then_some((listener, share.min(1.0)))
        };
        let Some(place) = self.node.peek().and_then(Place::of) else { return Vec::new() };
        listeners::around(place).into_iter().filter_map(hear).collect()
    }
}
