//! A subtree whose time passes at one rate, less the zones inside it.

use crate::frame::pace::Pace;
use crate::support::{Weak, tree};
use godot::classes::node::ProcessThreadGroup;
use godot::prelude::*;
use heft_core::speed::within_range;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

/// What the game has asked for on a zone's root.
#[derive(Clone, Copy)]
pub struct SpeedRequest {
    pub speed: f64,
    /// Whether slow motion passes the zone by.
    pub is_full_speed: bool,
}

pub struct Zone {
    pub root: Weak<Node>,
    pub outer: RefCell<Option<Rc<Zone>>>,
    /// `None` for a body that is a zone only because it is inside one.
    pub request: Cell<Option<SpeedRequest>>,
    pub pace: Rc<Pace>,
    /// How many steps the zone takes in this physics tick.
    pub steps: Cell<u32>,
    /// The process priorities of the zone's nodes, and of those in the zones inside it.
    pub priorities: RefCell<BTreeSet<i32>>,
    pub has_ended: Cell<bool>,
}

impl SpeedRequest {
    pub const NONE: Self = Self { speed: 1.0, is_full_speed: false };
}

/// The fix to suggest if `node` cannot have a speed, or `None` if it can.
pub fn obstacle(node: &Gd<Node>) -> Option<&'static str> {
    if node.is_inside_tree() && node.get_parent().is_none() {
        return Some("For the whole game, set Heft.time_scale");
    }
    tree::lineage(node)
        .any(|node| has_thread_group(&node))
        .then_some("Set process_thread_group to Inherit, on it and on the nodes above it")
}

/// The engine processes a node with a thread group apart from its place in the tree.
pub fn has_thread_group(node: &Node) -> bool {
    node.get_process_thread_group() != ProcessThreadGroup::INHERIT
}

impl Zone {
    pub fn new(root: &Gd<Node>) -> Rc<Self> {
        Rc::new(Self {
            root: Weak::new(root),
            outer: RefCell::default(),
            request: Cell::default(),
            pace: Rc::new(Pace { root: root.instance_id(), rate: Cell::new(1.0) }),
            steps: Cell::new(1),
            priorities: RefCell::default(),
            has_ended: Cell::new(false),
        })
    }

    /// This zone, then the zone around it, and so on out.
    pub fn lineage(self: &Rc<Self>) -> impl Iterator<Item = Rc<Self>> + use<> {
        std::iter::successors(Some(self.clone()), |zone| zone.outer.borrow().clone())
    }

    /// `slow_motion_share` is how much of the game's speed slow motion leaves.
    pub fn update_rate(self: &Rc<Self>, slow_motion_share: f64) {
        let requests = || self.lineage().filter_map(|zone| zone.request.get());
        let speed = within_range(requests().map(|request| request.speed).product());
        let is_full_speed = requests().any(|request| request.is_full_speed);
        self.pace.rate.set(if is_full_speed { speed / slow_motion_share } else { speed });
    }
}
