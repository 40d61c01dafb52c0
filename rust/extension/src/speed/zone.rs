//! A subtree whose time passes at one rate, less the zones inside it.

use crate::frame::pace::Pace;
use crate::support::{Weak, tree};
use godot::classes::node::ProcessThreadGroup;
use godot::prelude::*;
use heft_core::speed::within_range;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub struct Wish {
    pub speed: f64,
    /// Whether slow motion passes it by.
    pub is_full_speed: bool,
}

pub struct Zone {
    pub root: Weak<Node>,
    pub outer: RefCell<Option<Rc<Zone>>>,
    /// `None` for a body that is a zone only because it is inside one.
    pub wish: Cell<Option<Wish>>,
    pub pace: Rc<Pace>,
    /// How many steps it takes in this physics tick.
    pub steps: Cell<u32>,
    /// The process priorities of its nodes, and of those in the zones inside it.
    pub priorities: RefCell<BTreeSet<i32>>,
    pub has_ended: Cell<bool>,
}

impl Wish {
    pub const NONE: Self = Self { speed: 1.0, is_full_speed: false };
}

/// What to do about a node that cannot have a speed.
pub fn obstacle(node: &Gd<Node>) -> Option<&'static str> {
    if node.is_inside_tree() && node.get_parent().is_none() {
        return Some("For the whole game, set Heft.time_scale");
    }
    tree::lineage(node)
        .any(|node| has_thread_group(&node))
        .then_some("Set process_thread_group to Inherit, on it and on the nodes above it")
}

/// The engine processes such a node apart from its place in the tree.
pub fn has_thread_group(node: &Node) -> bool {
    node.get_process_thread_group() != ProcessThreadGroup::INHERIT
}

impl Zone {
    pub fn new(root: &Gd<Node>) -> Rc<Self> {
        Rc::new(Self {
            root: Weak::new(root),
            outer: RefCell::default(),
            wish: Cell::default(),
            pace: Rc::new(Pace { root: root.instance_id(), rate: Cell::new(1.0) }),
            steps: Cell::new(1),
            priorities: RefCell::default(),
            has_ended: Cell::new(false),
        })
    }

    /// It, then the zone around it, and so on out.
    pub fn lineage(self: &Rc<Self>) -> impl Iterator<Item = Rc<Self>> + use<> {
        std::iter::successors(Some(self.clone()), |zone| zone.outer.borrow().clone())
    }

    /// `slow_motion_share` is how much of the game's speed slow motion leaves.
    pub fn update_rate(self: &Rc<Self>, slow_motion_share: f64) {
        let wishes = || self.lineage().filter_map(|zone| zone.wish.get());
        let speed = within_range(wishes().map(|wish| wish.speed).product());
        let is_full_speed = wishes().any(|wish| wish.is_full_speed);
        self.pace.rate.set(if is_full_speed { speed / slow_motion_share } else { speed });
    }
}
