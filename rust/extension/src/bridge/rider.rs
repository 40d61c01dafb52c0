//! What is behind a BridgeRider, and the lean that it shares with bodies that have none.

use super::world::{self, inbox};
use crate::binding::class::State;
use crate::binding::help::Warnings;
use crate::figure::pose;
use crate::frame;
use crate::style;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::role;
use crate::support::{Weak, tree};
use godot::classes::CanvasItem;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use heft_core::bridge::{Lean, LeanRule, Surface};
use heft_core::{DAffine2, DVec2};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// What is drawn leaning.
pub type Art = Rc<[Weak<CanvasItem>]>;

pub struct Rider {
    pub node: Weak<Node2D>,
    pub settings: RefCell<Settings>,
    pub visual: RefCell<Option<Weak<CanvasItem>>>,
    /// Its CanvasItem children, until they change. Listing them is the larger part of a lean.
    children: RefCell<Option<Art>>,
    pub stance: Stance,
    /// The world has stopped following it, and wants to hear when it moves.
    is_asleep: Cell<bool>,
    warnings: Warnings,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub weight: f64,
    pub grounded: bool,
    pub rule: LeanRule,
    pub auto_process: bool,
    pub ignore_time_scale: bool,
}

/// What was under a foot during a step.
#[derive(Clone, Copy, Default)]
pub struct Passage<'a> {
    /// At even intervals before the end.
    pub earlier: &'a [Option<Surface>],
    pub now: Option<Surface>,
    /// The global axes of the plank that it ends on.
    pub axes: Option<DAffine2>,
}

/// A lean, and the art that is drawn with it.
#[derive(Default)]
pub struct Stance {
    lean: Cell<Lean>,
    axes: Cell<DAffine2>,
    art: RefCell<Option<Art>>,
}

impl State for Rider {
    fn changed(self: &Rc<Self>) {
        self.report_move();
    }
}

impl Stance {
    pub fn lean(&self) -> Lean {
        self.lean.get()
    }

    /// Moves on, and has `art` drawn leaning about `foot`. At rest it writes nothing.
    pub fn advance(
        &self,
        seconds: f64,
        passage: Passage,
        rule: &LeanRule,
        foot_and_art: impl FnOnce() -> (DVec2, Art),
    ) {
        let mut lean = self.lean.get();
        if passage.now.is_none() && lean.is_at_rest() {
            return;
        }
        for &surface in passage.earlier.iter().chain([&passage.now]) {
            lean.advance(seconds / (passage.earlier.len() + 1) as f64, surface, rule);
        }
        self.lean.set(lean);
        self.axes.set(passage.axes.unwrap_or(self.axes.get()));
        self.let_go();
        if !lean.is_at_rest() {
            let (foot, art) = foot_and_art();
            art.iter().for_each(|item| pose::lean(item, self.about(foot)));
            self.art.replace(Some(art));
        }
    }

    pub fn reset(&self) {
        self.lean.take();
        self.let_go();
    }

    fn let_go(&self) {
        if let Some(art) = self.art.take() {
            art.iter().map(Weak::id).for_each(pose::unlean);
        }
    }

    /// The lean as a global transform. A mirrored plank turns the other way on screen.
    fn about(&self, foot: DVec2) -> DAffine2 {
        let (lean, axes) = (self.lean.get(), self.axes.get());
        let (sink, tilt_degrees) = style::sink_and_tilt(lean.sink, lean.tilt_degrees);
        let turn = tilt_degrees.to_radians() * axes.matrix2.determinant().signum();
        DAffine2::from_angle_translation(turn, foot + axes.y_axis * sink)
            * DAffine2::from_translation(-foot)
    }
}

impl Rider {
    pub fn new(node: Weak<Node2D>) -> Self {
        let settings = Settings {
            weight: 1.0,
            grounded: true,
            rule: LeanRule::default(),
            auto_process: true,
            ignore_time_scale: false,
        };
        Self {
            node,
            settings: RefCell::new(settings),
            visual: RefCell::default(),
            children: RefCell::default(),
            stance: Stance::default(),
            is_asleep: Cell::default(),
            warnings: Warnings::default(),
        }
    }

    pub fn report_next_move(&self) {
        if let Some(mut node) = self.node.get() {
            self.is_asleep.set(true);
            node.set_notify_transform(true);
        }
    }

    pub fn report_move(&self) {
        if self.is_asleep.take() {
            inbox::from_any_thread(&self.node, self.node.id(), inbox::rider_stirred);
        }
    }

    pub fn visual(&self) -> Option<Gd<CanvasItem>> {
        self.visual.borrow().as_ref()?.get()
    }

    pub fn step(&self, seconds: f64) {
        self.advance(seconds, world::underfoot(self).unwrap_or_default());
    }

    pub fn advance(&self, seconds: f64, passage: Passage) {
        let rule = self.settings.borrow().rule;
        self.stance.advance(seconds, passage, &rule, || (self.global().translation, self.art()));
    }

    pub fn transform_point(&self, point: Vector2) -> Vector2 {
        let global = self.global();
        let leaned = (global.inverse() * self.stance.about(global.translation) * global)
            .transform_point2(point.to_core());
        if self.stance.lean().is_at_rest() || !leaned.is_finite() {
            point
        } else {
            leaned.to_engine()
        }
    }

    pub fn global(&self) -> DAffine2 {
        self.node.global().unwrap_or(DAffine2::IDENTITY)
    }

    pub fn notify(&self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE if frame::start() => inbox::rider(self.node.id()),
            CanvasItemNotification::EXIT_TREE if role::in_game() => {
                self.stance.reset();
                inbox::rider(self.node.id());
            }
            CanvasItemNotification::ENTER_TREE => Warnings::watch(&self.node, true),
            CanvasItemNotification::CHILD_ORDER_CHANGED => _ = self.children.take(),
            CanvasItemNotification::INTERNAL_PROCESS => {
                self.warnings.update(&self.node, self.configuration_warnings())
            }
            _ => {}
        }
    }

    pub fn configuration_warnings(&self) -> Vec<&'static str> {
        let nothing = "There is nothing to lean. Put the art under this node, or point Visual at it. Planks still feel its weight.";
        (!self.has_art()).then_some(nothing).into_iter().collect()
    }

    pub fn has_art(&self) -> bool {
        !self.art().is_empty()
    }

    /// The children are leaned one by one, and not through the rider, so that the rider's own
    /// `_draw` can use `transform_point` without leaning twice.
    fn art(&self) -> Art {
        if let Some(visual) = self.visual.borrow().clone().filter(Weak::is_alive) {
            return Rc::new([visual]);
        }
        let list = || {
            let children =
                self.node.get().into_iter().flat_map(|node| tree::children(&node.upcast()));
            children.filter_map(|child| Some(Weak::new(&child.try_cast().ok()?))).collect()
        };
        self.children.borrow_mut().get_or_insert_with(list).clone()
    }
}
