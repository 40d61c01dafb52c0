//! Every plank and rider in the game, in one simulation.
//!
//! Nothing is emitted while the world is borrowed: signals are collected and emitted afterwards.

mod carrying;
mod damage;
mod fittings;
mod linking;
mod state;
mod stepping;
mod walker;
mod walkers;

use self::state::{RowOf, World};
use self::walkers::RiderOf;
use super::inbox;
use super::physics::{self, DeckStyle};
use super::placed::{Placed, key};
use crate::frame::{self, Tick};
use crate::support::state as shared;
use crate::time::cosmetic;
use crate::time::engine_clock::tick_fraction;
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::bridge::{Blast, PlankId, Underfoot};
use std::cell::RefCell;
use std::mem::take;
use std::rc::Rc;

fn world() -> Rc<RefCell<World>> {
    shared()
}

/// Tells the world how to know a node with planks, and a rider.
pub fn boot(row_of: RowOf, rider_of: RiderOf) {
    let world = world();
    world.borrow_mut().row_of = Some(row_of);
    world.borrow_mut().walkers.rider_of = Some(rider_of);
}

pub fn physics_tick() {
    physics::restore_controllers();
    enter(|world| {
        world.admit_repairs();
        world.raycast_banks();
    });
    reshape();
    enter(|world| {
        if !world.is_idle()
            && let Some(tick) = frame::physics_tick()
        {
            world.tick(&tick);
            if world.walkers.all.values().any(|walker| world.simulation.is_near_rails(&walker.foot))
            {
                frame::before_step(|| _ = enter(World::keep_between_rails));
            }
        }
    });
}

pub fn advance(tick: &Tick) {
    reshape();
    enter(|world| world.advance(tick));
}

pub fn follow_cosmetic() {
    if let Ok(mut world) = world().try_borrow_mut()
        && std::mem::replace(&mut world.is_cosmetic, cosmetic::is_on()) != world.is_cosmetic
    {
        world.groups.keys().copied().for_each(inbox::regroup);
    }
}

pub fn draw() {
    if let Ok(world) = world().try_borrow() {
        for rider in world.walkers.all.values().filter_map(|walker| walker.rider.as_ref()) {
            rider.draw();
        }
    }
}

/// `plank` is asked once the world is up to date.
pub(super) fn step_plank(group: InstanceId, plank: impl FnOnce() -> Option<PlankId>, seconds: f64) {
    enter_by_hand(group, |world| {
        if let Some(plank) = plank() {
            world.step_plank(group, plank, seconds);
        }
    });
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

/// Rocks the bridges within `radius` of a point in the world that `node` is in.
pub fn blast(node: &Gd<Node>, centre: DVec3, radius: f64, strength: f64) {
    let Some(site) = Placed::of(node).and_then(|placed| placed.world()) else { return };
    // Online, a hit may be played on only some of the peers.
    let blast = Blast { world: site, centre, radius, strength, breaks: !cosmetic::is_on() };
    if let Ok(mut world) = world().try_borrow_mut() {
        world.read_inbox();
        if std::mem::replace(&mut world.blasts.0, frame::index()) != frame::index() {
            world.blasts.1.clear();
        }
        if !world.groups.is_empty() && !world.blasts.1.contains(&blast) {
            world.blasts.1.push(blast);
            world.simulation.blast(blast);
            // Planks snap at once, so that a second blast or a repair in this frame finds them broken.
            world.handle_events();
        }
    }
}

/// Lets go at once of a group's parent, or a rider, that is leaving the tree.
pub(super) fn forget(node: InstanceId) {
    if let Ok(mut world) = world().try_borrow_mut() {
        world.forget_group(node);
        world.walkers.dismiss_rider(node);
    }
}

/// Takes the lean off a rider or a body.
pub(super) fn stand_upright(node: InstanceId) {
    if let Ok(world) = world().try_borrow()
        && let Some(walker) = world.walkers.all.get(&node)
    {
        walker.stand_upright();
    }
}

/// As [`enter`], for a call from the game on one group, in the tree or not.
fn enter_by_hand<T>(group: InstanceId, action: impl FnOnce(&mut World) -> T) -> Option<T> {
    let cell = world();
    let mut world = cell.try_borrow_mut().ok()?;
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
    let cell = world();
    let mut world = cell.try_borrow_mut().ok()?;
    world.read_inbox();
    let (result, events) = (action(&mut world), take(&mut world.events));
    drop(world);
    for event in events {
        event.emit();
    }
    Some(result)
}

/// Brings sensors, decks and grounds up to date.
fn reshape() {
    let decks = enter(|world| {
        for id in take(&mut world.stale_sensors) {
            world.place_sensor(id);
        }
        let shape = |id: InstanceId| {
            let group = world.groups.get(&id)?;
            let is_resting = group.following_slabs.is_none();
            let slabs =
                if is_resting { world.simulation.resting_deck(key(id)) } else { Vec::new() };
            Some((group.bridge.clone()?, group.following_slabs.unwrap_or(slabs.len()), slabs))
        };
        let decks: Vec<_> = take(&mut world.stale_decks).into_iter().filter_map(shape).collect();
        world.lay_grounds();
        (decks, take(&mut world.new_thresholds))
    });
    let (decks, thresholds) = decks.unwrap_or_default();
    for (bridge, slabs) in thresholds {
        let structure = bridge.structure();
        structure.thresholds.prepare(
            &structure.node,
            2,
            DeckStyle { rails: None, ..bridge.deck_style() },
        );
        for (end, slab) in slabs.into_iter().enumerate() {
            structure.thresholds.set(end, slab);
        }
    }
    for (bridge, count, slabs) in decks {
        let structure = bridge.structure();
        structure.deck.prepare(&structure.node, count, bridge.deck_style());
        for (index, slab) in slabs.into_iter().enumerate() {
            structure.deck.set(index, Some(slab));
        }
    }
}
