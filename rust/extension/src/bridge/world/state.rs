//! What the world keeps. The other files of this folder each have one job's methods on it.

use super::walkers::Walkers;
use crate::bridge::any_bridge::AnyBridge;
use crate::bridge::event::Event;
use crate::bridge::navigation::Ground;
use crate::bridge::physics::Sensor;
use crate::bridge::placed::Placed;
use crate::bridge::row::{Row, Timing};
use crate::support::IdMap;
use godot::prelude::*;
use heft_core::bridge::{Blast, Simulation, Slab};
use std::collections::BTreeSet;
use std::rc::Rc;

/// The ramp at each end of a deck, where one is needed.
type Thresholds = [Option<Slab>; 2];

pub type RowOf = fn(&Gd<Node>) -> Option<Box<dyn Row>>;

#[derive(Default)]
pub struct World {
    pub simulation: Simulation,
    /// By `PlankId`. A removed plank's timing stays until its number is used again.
    pub timings: Vec<Option<Timing>>,
    pub groups: IdMap<Group>,
    pub walkers: Walkers,
    /// The groups outside the tree that are stepped by hand. No other is followed there, so that a
    /// level which has left the tree may be freed on another thread.
    pub by_hand: BTreeSet<InstanceId>,
    /// The sensors of groups that have left the tree, until they may be freed or their group is back.
    pub parked_sensors: IdMap<Sensor>,
    /// Bridges with planks that are swinging, trembling, falling or about to.
    pub damaged: BTreeSet<InstanceId>,
    /// Bridges with repaired planks that are not solid yet.
    pub repairing: BTreeSet<InstanceId>,
    /// Groups whose planks have moved, and whose bridge has yet to hear of it.
    pub to_redraw: BTreeSet<InstanceId>,
    // Physics objects cannot change during a physics callback, so these wait for our own hooks.
    pub stale_sensors: BTreeSet<InstanceId>,
    pub stale_decks: BTreeSet<InstanceId>,
    pub stale_thresholds: BTreeSet<InstanceId>,
    pub new_thresholds: Vec<(Rc<dyn AnyBridge>, Thresholds)>,
    pub stale_grounds: BTreeSet<InstanceId>,
    /// A frame's index and its blasts. A game plays the same blast once for each of its victims.
    pub blasts: (u64, Vec<Blast>),
    /// Gives the planks that a node has.
    pub row_of: Option<RowOf>,
    /// How long the latest physics tick is.
    pub tick_seconds: f64,
    pub events: Vec<Event>,
    /// Whether the decks were laid out to stay still, for `Heft.cosmetic_only`.
    pub is_cosmetic: bool,
}

/// The planks under one node.
pub struct Group {
    pub row: Box<dyn Row>,
    pub bridge: Option<Rc<dyn AnyBridge>>,
    /// The layers that its sensor looks at.
    pub mask: u32,
    /// How many slabs its deck has, if that follows the planks.
    pub following_slabs: Option<usize>,
    pub is_automatic: bool,
    /// A node that is in the same world as its planks.
    pub world_node: Option<Placed>,
    pub sensor: Option<Sensor>,
    pub ground: Ground,
}

impl World {
    pub fn bridge(&self, id: InstanceId) -> Option<Rc<dyn AnyBridge>> {
        self.groups.get(&id)?.bridge.clone()
    }
}

impl Group {
    pub fn new(row: Box<dyn Row>, sensor: Option<Sensor>) -> Self {
        let (bridge, ground) = (row.bridge(), Ground::default());
        Self {
            row,
            bridge,
            mask: 0,
            following_slabs: None,
            is_automatic: false,
            world_node: None,
            sensor,
            ground,
        }
    }
}
