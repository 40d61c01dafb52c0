//! Every plank and rider in the game, stepped on one clock.
//!
//! No game code runs while the world is borrowed: signals are collected and emitted afterwards.

mod body;
mod event;
mod group;
pub mod inbox;
mod linking;
mod sensor;
mod stepping;
mod walker;
mod walkers;

use super::plank::Plank;
use super::rider::{Passage, Rider};
use super::structure::Bridge;
use crate::frame::Tick;
use crate::support::Weak;
use crate::support::state;
use event::{Event, Signal};
use godot::classes::Engine;
use godot::prelude::*;
use group::Group;
use heft_core::DVec2;
use heft_core::bridge::{Load, Motion, Network, PlankId, Regions, deck_quads};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::rc::Rc;
use walkers::Walkers;

/// How long a push or a landing presses on a plank.
const PUSH_SECONDS: f64 = 0.1;

type Groups = BTreeMap<InstanceId, Group>;

#[derive(Default)]
struct State {
    world: RefCell<World>,
    inbox: RefCell<inbox::Inbox>,
}

#[derive(Default)]
struct World {
    network: Network,
    /// By `PlankId`.
    slots: Vec<Option<Slot>>,
    groups: Groups,
    regions: Regions<InstanceId>,
    walkers: Walkers,
    /// The groups outside the tree that are stepped by hand. No other is followed there, so that a
    /// level which has left the tree may be freed on another thread.
    by_hand: BTreeSet<InstanceId>,
    /// Of groups that have left the tree, until a sensor may be freed or its group comes back.
    parked_sensors: BTreeMap<InstanceId, sensor::Sensor>,
    pushes: Vec<Push>,
    /// Cut bridges that are still swinging.
    falling: BTreeSet<InstanceId>,
    /// Groups whose planks have moved, and whose bridge has yet to hear of it.
    stirred: BTreeSet<InstanceId>,
    // Physics objects cannot change during a physics callback, so these wait for our own hooks.
    stale_sensors: BTreeSet<InstanceId>,
    stale_decks: Vec<(InstanceId, Rc<Bridge>)>,
    events: Vec<Event>,
    /// Kept between steps only for its capacity.
    moves: Vec<(PlankId, Motion)>,
}

struct Slot {
    plank: Rc<Plank>,
    /// With its index there. `None` if so far it is only the target of a link.
    group: Option<(InstanceId, usize)>,
    automatic: bool,
    can_process: bool,
    /// The node whose `ignore_time_scale` puts this plank on unscaled time.
    unscaled_by: Option<Weak<Node2D>>,
}

struct Push {
    load: Load,
    seconds_left: f64,
}

pub fn physics_tick() {
    reshape();
    enter(|world| {
        world.walkers.all.values_mut().for_each(|walker| walker.physics_tick(&world.groups))
    });
}

pub fn advance(tick: &Tick) {
    reshape();
    enter(|world| world.advance(tick));
}

pub(super) fn step_plank(plank: &Plank, seconds: f64) {
    enter_by_hand(plank.group(), |world| world.step_plank(plank, seconds));
}

pub(super) fn step_bridge(bridge: InstanceId, seconds: f64) {
    enter_by_hand(bridge, |world| world.step_group(bridge, seconds));
}

pub(super) fn underfoot(rider: &Rider) -> Option<Passage<'static>> {
    enter(|world| {
        world.walkers.wake(rider.node.id());
        let walker = world.walkers.all.get_mut(&rider.node.id())?;
        walker.sample(
            &world.groups,
            &world.regions,
            0.0,
            Engine::singleton().get_physics_interpolation_fraction(),
        );
        let Passage { now, axes, .. } = walker.passage(&world.groups, &world.network);
        Some(Passage { earlier: &[], now, axes })
    })?
}

pub(super) fn push(bridge: InstanceId, point: DVec2, strength: f64) {
    enter_by_hand(bridge, |world| {
        world.locate(bridge);
        let group = world.groups.get(&bridge)?;
        let part = group.span.nearest(group.from_world.transform_point2(point))?;
        world.pushes.push(Push::new(walker::load_on(group, part, strength)));
        Some(())
    });
}

/// Lets go at once of a group's parent, or a rider, that is leaving the tree.
pub(super) fn forget(node: InstanceId) {
    if let Ok(mut world) = state::<State>().world.try_borrow_mut() {
        world.forget_group(node);
        world.walkers.dismiss_rider(node);
    }
}

/// Takes the lean off a rider or a body.
pub(super) fn stand_upright(node: InstanceId) {
    if let Ok(world) = state::<State>().world.try_borrow()
        && let Some(walker) = world.walkers.all.get(&node)
    {
        walker.stand_upright();
    }
}

/// As [`enter`], for a call from the game on one group, in the tree or not.
fn enter_by_hand<T>(group: InstanceId, action: impl FnOnce(&mut World) -> T) -> Option<T> {
    let state = state::<State>();
    let mut world = state.world.try_borrow_mut().ok()?;
    if !world.groups.contains_key(&group) {
        world.by_hand.insert(group);
        inbox::regroup(group);
    }
    // A rider that has just been moved has not been told so yet.
    world.walkers.wake_all();
    drop(world);
    enter(action)
}

/// Runs `action` on an up-to-date world. `None` if the world is busy, which takes a script that
/// steps a bridge from a plank's transform notification.
fn enter<T>(action: impl FnOnce(&mut World) -> T) -> Option<T> {
    let state = state::<State>();
    let mut world = state.world.try_borrow_mut().ok()?;
    world.read_inbox();
    let (result, events) = (action(&mut world), take(&mut world.events));
    drop(world);
    events.into_iter().for_each(|event| _ = event.emit());
    Some(result)
}

/// Brings sensors and decks up to date.
fn reshape() {
    let decks = enter(|world| {
        for id in take(&mut world.stale_sensors) {
            if !world.groups.get_mut(&id).is_some_and(Group::place_sensor) {
                world.parked_sensors.remove(&id);
                world.walkers.forget_sensor(id);
            }
        }
        let quads = |id| {
            world
                .groups
                .get(&id)
                .filter(|group| group.is_side_view())
                .map(|group| deck_quads(group.span.boards()))
        };
        take(&mut world.stale_decks)
            .into_iter()
            .map(|(id, bridge)| (bridge, quads(id).unwrap_or_default()))
            .collect::<Vec<_>>()
    });
    for (bridge, quads) in decks.unwrap_or_default() {
        let settings = bridge.settings.borrow().clone();
        bridge.deck.shape(&bridge.node, quads, &settings);
    }
}

impl Push {
    fn new(load: Load) -> Self {
        Self { load, seconds_left: PUSH_SECONDS }
    }
}
