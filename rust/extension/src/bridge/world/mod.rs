//! Every plank and rider in the game, in one simulation.
//!
//! No game code runs while the world is borrowed: signals are collected and emitted afterwards.

mod carrying;
mod damage;
mod event;
mod group;
pub mod inbox;
mod linking;
mod stepping;
mod walker;
mod walkers;

pub use event::{Event, Signal};
pub use group::{Row, Survey, Timing};

use super::physics::{self, Sensor};
use crate::frame::{self, Tick};
use crate::support::{IdMap, state};
use crate::time::cosmetic;
use crate::time::engine_clock::tick_fraction;
use godot::prelude::*;
use group::Group;
use heft_core::DVec3;
use heft_core::bridge::{PlankId, Simulation, Underfoot};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::mem::take;
use walkers::Walkers;

#[derive(Default)]
struct State {
    world: RefCell<World>,
    inbox: RefCell<inbox::Inbox>,
}

#[derive(Default)]
struct World {
    simulation: Simulation,
    /// By `PlankId`. One whose plank has gone stays until its number is used again.
    timings: Vec<Option<Timing>>,
    groups: IdMap<Group>,
    walkers: Walkers,
    /// The groups outside the tree that are stepped by hand. No other is followed there, so that a
    /// level which has left the tree may be freed on another thread.
    by_hand: BTreeSet<InstanceId>,
    /// Of groups that have left the tree, until a sensor may be freed or its group comes back.
    parked_sensors: IdMap<Sensor>,
    /// Bridges with planks that are swinging, trembling, falling or about to.
    damaged: BTreeSet<InstanceId>,
    /// Bridges with repaired planks that are not solid yet.
    mending: BTreeSet<InstanceId>,
    /// Groups whose planks have moved, and whose bridge has yet to hear of it.
    stirred: BTreeSet<InstanceId>,
    // Physics objects cannot change during a physics callback, so these wait for our own hooks.
    stale_sensors: BTreeSet<InstanceId>,
    stale_decks: BTreeSet<InstanceId>,
    events: Vec<Event>,
    /// Whether the decks were laid out to stay still, for `Heft.cosmetic_only`.
    is_cosmetic: bool,
}

pub fn physics_tick() {
    physics::restore_controllers();
    enter(World::admit_repairs);
    reshape();
    enter(|world| {
        if !world.is_idle()
            && let Some(tick) = frame::physics_tick()
        {
            world.tick(&tick);
        }
    });
}

pub fn advance(tick: &Tick) {
    reshape();
    enter(|world| world.advance(tick));
}

pub fn follow_cosmetic() {
    if let Ok(mut world) = state::<State>().world.try_borrow_mut()
        && std::mem::replace(&mut world.is_cosmetic, cosmetic::is_on()) != world.is_cosmetic
    {
        world.groups.keys().copied().for_each(inbox::regroup);
    }
}

pub fn draw() {
    if let Ok(world) = state::<State>().world.try_borrow() {
        world
            .walkers
            .all
            .values()
            .filter_map(|walker| walker.rider.as_ref())
            .for_each(|rider| rider.draw());
    }
}

/// `plank` is asked once the world is up to date.
pub(super) fn step_plank(group: InstanceId, plank: impl FnOnce() -> Option<PlankId>, seconds: f64) {
    enter_by_hand(group, |world| plank().map(|plank| world.step_plank(group, plank, seconds)));
}

pub(super) fn step_bridge(bridge: InstanceId, seconds: f64) {
    enter_by_hand(bridge, |world| world.step_group(bridge, seconds));
}

pub(super) fn look_under(rider: InstanceId) -> Option<Underfoot> {
    enter(|world| {
        world.walkers.wake(rider);
        let walker = world.walkers.all.get_mut(&rider)?;
        walker.read(&world.simulation);
        world.simulation.look_under(&mut walker.foot, tick_fraction())
    })?
}

pub(super) fn push(bridge: InstanceId, point: DVec3, strength: f64) {
    enter_by_hand(bridge, |world| {
        world.locate(bridge);
        world.simulation.push(key(bridge), point, strength);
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

/// What the simulation calls a node's span or foot.
fn key(id: InstanceId) -> u64 {
    id.to_i64() as u64
}

fn id_of(key: u64) -> InstanceId {
    InstanceId::from_i64(key as i64)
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
/// steps a bridge from a transform notification.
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
        take(&mut world.stale_sensors).into_iter().for_each(|id| world.place_sensor(id));
        let shape = |id: InstanceId| {
            let group = world.groups.get(&id)?;
            let is_resting = group.following_slabs.is_none();
            let slabs =
                if is_resting { world.simulation.resting_deck(key(id)) } else { Vec::new() };
            Some((group.bridge.clone()?, group.following_slabs.unwrap_or(slabs.len()), slabs))
        };
        take(&mut world.stale_decks).into_iter().filter_map(shape).collect::<Vec<_>>()
    });
    for (bridge, count, slabs) in decks.unwrap_or_default() {
        let structure = bridge.structure();
        structure.deck.prepare(&structure.node, count, bridge.deck_style());
        slabs
            .into_iter()
            .enumerate()
            .for_each(|(index, slab)| structure.deck.set(index, Some(slab)));
    }
}
