//! The planks under one node. They are indexed in that node's space, so moving it costs the same
//! however many there are.

use super::any_bridge::AnyBridge;
use super::event::Event;
use super::placed::Placed;
use crate::frame::Tick;
use crate::support::Weak;
use godot::prelude::*;
use heft_core::DAffine3;
use heft_core::bridge::{Layout, Move, PlankId, Simulation, StandingLoad};
use std::rc::Rc;

/// How a group's planks are read from the scene and put back on it, which differs between spaces.
pub trait Row {
    fn bridge(&self) -> Option<Rc<dyn AnyBridge>>;
    /// Reads its planks afresh. It adds the new ones to the simulation, and removes those of a
    /// collapsed deck.
    fn survey(&mut self, simulation: &mut Simulation, events: &mut Vec<Event>) -> Survey;
    /// Gives up its planks' numbers.
    fn disband(&mut self) -> Vec<PlankId>;
    /// A node that is in the same world as the planks, and what takes them to it.
    fn locate(&mut self) -> Option<(Placed, DAffine3)>;
    fn show(&mut self, moves: &[Move], events: &mut Vec<Event>);
    /// Whether any plank is away from rest.
    fn is_displaced(&self) -> bool;

    /// Whether its planks are still in the order of the last survey.
    fn is_in_order(&self) -> bool {
        true
    }

    /// The node that has a `stepped_on` signal for this plank.
    fn plank_node(&self, _index: usize) -> Option<InstanceId> {
        None
    }

    /// Makes sure that the planks are not drawn over these riders.
    fn stay_under(&mut self, _riders: &mut dyn Iterator<Item = &Placed>) {}
}

pub struct Survey {
    pub layout: Layout,
    /// One for each plank of the layout.
    pub timings: Vec<Timing>,
    pub loads: Vec<(PlankId, StandingLoad)>,
}

/// The clock that a plank runs on.
#[derive(Clone)]
pub struct Timing {
    pub group: InstanceId,
    pub is_automatic: bool,
    can_process: bool,
    is_unscaled: bool,
    /// Boxed, because every moving plank reads the fields above on every frame.
    nodes: Box<TimingNodes>,
}

#[derive(Clone)]
struct TimingNodes {
    plank: Weak<Node>,
    /// The node whose `ignore_time_scale` puts the plank on unscaled time.
    unscaled_by: Option<Weak<Node>>,
}

impl Timing {
    /// `plank` is the node whose process mode counts.
    pub fn new(
        group: InstanceId,
        plank: Weak<Node>,
        is_automatic: bool,
        unscaled_by: Option<Weak<Node>>,
    ) -> Self {
        let is_unscaled = unscaled_by.is_some();
        let nodes = Box::new(TimingNodes { plank, unscaled_by });
        let mut timing = Self { group, is_automatic, can_process: false, is_unscaled, nodes };
        timing.read_process_mode();
        timing
    }

    pub fn read_process_mode(&mut self) {
        let plank = &self.nodes.plank;
        self.can_process = plank.is_inside_tree() && plank.can_process() == Some(true);
    }

    /// This step on the plank's clock.
    #[inline]
    pub fn seconds(&self, tick: &Tick) -> f64 {
        if self.is_unscaled
            && let Some(node) = &self.nodes.unscaled_by
        {
            return own_seconds(tick, node, true);
        }
        if self.can_process { tick.scaled_seconds } else { 0.0 }
    }
}

/// This step on a node's own clock, which stands still outside the tree.
pub fn own_seconds(tick: &Tick, node: &Weak<Node>, ignore_time_scale: bool) -> f64 {
    if node.is_inside_tree() {
        tick.seconds_for(node, ignore_time_scale).unwrap_or(0.0)
    } else {
        0.0
    }
}
