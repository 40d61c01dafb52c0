//! What is behind a BridgeRider or a BridgeRider3D.

use super::inbox;
use super::placed::Placed;
use super::stance::{Items, Stance};
use crate::binding::class::State;
use crate::binding::help::Warnings;
use crate::figure::pose;
use crate::frame;
use crate::support::convert::{ToCore, in_2d, in_3d};
use crate::support::tree::Space;
use crate::support::{Weak, role, tree};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use heft_core::bridge::{LeanRule, Surface, Underfoot};
use heft_core::{DAffine3, DVec3};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Rider {
    pub placed: Placed,
    pub node: Weak<Node>,
    pub settings: RefCell<Settings>,
    visual: RefCell<Option<Weak<Node>>>,
    /// Its 2D art, until its children change. Listing them is the larger part of a lean.
    items: RefCell<Option<Items>>,
    pub stance: Stance,
    /// The world has stopped following the rider, and wants to hear when it moves.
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

impl State for Rider {
    fn changed(self: &Rc<Self>) {
        self.report_move();
    }
}

impl Rider {
    pub fn new(placed: Placed) -> Self {
        let settings = Settings {
            weight: 1.0,
            grounded: true,
            rule: LeanRule::default(),
            auto_process: true,
            ignore_time_scale: false,
        };
        Self {
            node: placed.node(),
            placed,
            settings: RefCell::new(settings),
            visual: RefCell::default(),
            items: RefCell::default(),
            stance: Stance::default(),
            is_asleep: Cell::default(),
            warnings: Warnings::default(),
        }
    }

    pub fn report_next_move(&self) {
        self.is_asleep.set(true);
        self.placed.ask_to_hear_of_moves();
    }

    pub fn report_move(&self) {
        if self.is_asleep.take() {
            inbox::from_any_thread(&self.node, self.node.id(), inbox::rider_woke);
        }
    }

    /// Where it is in the world.
    pub fn place(&self) -> Option<DVec3> {
        Some(self.placed.global()?.translation)
    }

    pub fn visual<T: Inherits<Node>>(&self) -> Option<Gd<T>> {
        self.visual.borrow().as_ref()?.get()?.try_cast().ok()
    }

    pub fn set_visual<T: Inherits<Node>>(&self, visual: Option<Gd<T>>) {
        self.visual.replace(visual.map(|node| Weak::from(node.upcast())));
        self.items.take();
    }

    pub fn advance(&self, seconds: f64, passage: &[Option<Surface>], underfoot: Option<Underfoot>) {
        let rule = self.settings.borrow().rule;
        if self.stance.advance(seconds, passage, underfoot, &rule)
            && self.placed.space() == Space::TwoD
        {
            let (global, leans_children) = (in_2d(self.global()), self.visual.borrow().is_none());
            self.stance.lean_items(
                self.items(),
                global.translation,
                leans_children.then_some(global),
            );
        }
    }

    /// A 3D lean lasts for one draw, and turns about where the feet are drawn.
    pub fn draw(&self) {
        if let Placed::ThreeD(node) = &self.placed
            && !self.stance.is_upright()
            && let Some(node) = node.peek().filter(|node| node.is_inside_tree())
        {
            let foot = pose::shown_transform(node, frame::is_interpolating()).origin;
            let lean = self.stance.about_3d(foot.to_core());
            for art in &self.art() {
                pose::carry(art, lean);
            }
        }
    }

    pub fn transform_point(&self, point: DVec3) -> DVec3 {
        let global = self.global();
        let lean = match self.placed.space() {
            Space::TwoD => in_3d(self.stance.about_2d(global.translation.truncate())),
            Space::ThreeD => self.stance.about_3d(global.translation),
        };
        let leaned = (global.inverse() * lean * global).transform_point3(point);
        if self.stance.is_upright() || !leaned.is_finite() { point } else { leaned }
    }

    pub fn notify(&self, what: i32) {
        match NodeNotification::from(what) {
            NodeNotification::ENTER_TREE if frame::start() => inbox::rider(self.node.id()),
            NodeNotification::EXIT_TREE if role::in_game() => {
                self.stance.reset();
                inbox::rider(self.node.id());
            }
            NodeNotification::ENTER_TREE => Warnings::watch(&self.node, true),
            NodeNotification::CHILD_ORDER_CHANGED => _ = self.items.take(),
            NodeNotification::INTERNAL_PROCESS => {
                self.warnings.update(&self.node, self.configuration_warnings())
            }
            _ => {}
        }
    }

    pub fn configuration_warnings(&self) -> Vec<&'static str> {
        let nothing = "There is nothing to lean. Put the art under this node, or point Visual at it. Planks still feel its weight.";
        if self.art().is_empty() { vec![nothing] } else { Vec::new() }
    }

    pub fn items(&self) -> Items {
        let mut items = self.items.borrow_mut();
        // Once its `visual` is freed, its children take over.
        if items.is_some()
            && self.visual.borrow_mut().take_if(|visual| !visual.is_alive()).is_some()
        {
            *items = None;
        }
        let list = || self.art().into_iter().filter_map(|art| art.try_cast().ok()).map(Weak::from);
        items.get_or_insert_with(|| list().collect()).clone()
    }

    /// The children are leaned one by one, and not through the rider, so that the rider's own
    /// `_draw` can use `transform_point` without leaning twice.
    fn art(&self) -> Vec<Gd<Node>> {
        if let Some(visual) = self.visual() {
            return vec![visual];
        }
        let children = self.node.peek().into_iter().flat_map(tree::children);
        children.filter(|child| Space::of(child) == Some(self.placed.space())).collect()
    }

    fn global(&self) -> DAffine3 {
        self.placed.global().unwrap_or(DAffine3::IDENTITY)
    }
}
