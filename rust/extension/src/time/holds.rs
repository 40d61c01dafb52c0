//! Which nodes are held, and for how long.

use super::State;
use super::flight::Flight;
use super::pin::{Pin, is_collider};
use crate::frame::{self, Feature, Tick};
use crate::support::state;
use crate::support::state::Borrowing;
use crate::support::{Weak, tree};
use godot::classes::Engine;
use godot::classes::node::ProcessMode;
use godot::prelude::*;
use heft_core::time::Countdown;
use std::collections::BTreeMap;

pub const FEATURE: Feature = Feature { begin, physics, end: end_frame, ..Feature::NONE };

#[derive(Default)]
pub(super) struct Holds {
    roots: BTreeMap<InstanceId, (Weak<Node>, Countdown)>,
    /// Worked out afresh from `roots` each frame, so that overlapping holds, and nodes that are
    /// added, moved or freed meanwhile, need no bookkeeping.
    pins: BTreeMap<InstanceId, Pin>,
    /// Bodies that were let go in a physics callback, where they cannot change mode.
    released: Vec<Flight>,
    applying: bool,
}

pub fn hold(node: &Gd<Node>, duration: f64) {
    if duration <= 0.0 {
        return;
    }
    state::<State>().holds.with_borrow_mut(|holds| {
        let (_, countdown) = holds
            .roots
            .entry(node.instance_id())
            .or_insert_with(|| (Weak::new(node), Countdown::default()));
        countdown.request(duration);
        if frame::in_physics_callback() {
            // Nothing has processed yet in this tick, so all of it is held and it counts.
            countdown.start();
        }
    });
    // Otherwise it applies later in the same tick, before any `_physics_process`.
    if !frame::in_physics_callback() {
        apply();
        ground_before_the_step();
    }
}

pub fn end(node: &Gd<Node>) {
    if state::<State>()
        .holds
        .with_borrow_mut(|holds| holds.roots.remove(&node.instance_id()))
        .is_some()
    {
        apply();
    }
}

/// Whether `node` or anything above it is held.
pub fn covers(node: &Gd<Node>) -> bool {
    state::<State>().holds.with_borrow(|holds| {
        tree::lineage(node).any(|node| holds.roots.contains_key(&node.instance_id()))
    })
}

fn physics(_seconds: f64) {
    launch();
    apply();
    ground_before_the_step();
}

/// A rigid body is stopped at the last moment, so that an impulse from the same hit still counts.
fn ground_before_the_step() {
    let ground = |_: &[&Variant]| {
        state::<State>()
            .holds
            .with_borrow_mut(|holds| holds.pins.values_mut().for_each(Pin::ground))
    };
    if Engine::singleton().is_in_physics_frame()
        && state::<State>().holds.with_borrow(|holds| !holds.pins.is_empty())
    {
        Callable::from_fn("Heft.hold", ground).call_deferred(&[]);
    }
}

fn begin(_process_delta: Option<f64>) {
    state::<State>().holds.with_borrow_mut(|holds| {
        holds.roots.values_mut().for_each(|(_, countdown)| countdown.start())
    });
}

fn end_frame(tick: &Tick) {
    state::<State>().holds.with_borrow_mut(|holds| {
        let mut roots = std::mem::take(&mut holds.roots);
        roots.retain(|_, (node, countdown)| {
            node.peek().is_some_and(|node| {
                // Part of a pause menu would otherwise wait for the end of the pause that it ends.
                let waits =
                    tick.paused && holds.inherited_mode(node) != Some(ProcessMode::WHEN_PAUSED);
                waits || !countdown.count(tick.unscaled)
            })
        });
        holds.roots = roots;
    });
    apply();
}

/// Pins the nodes that should be held and are not, and frees those that no longer should be.
fn apply() {
    let Some((mut new, mut old)) = state::<State>().holds.with_borrow_mut(Holds::changes) else {
        return;
    };
    // Changing a process mode notifies scripts, so nothing is borrowed from here on. Colliders
    // must be ready before anything above them is disabled, and stay so until it is enabled.
    new.iter_mut().for_each(Pin::keep_solid);
    new.iter().for_each(Pin::stop);
    old.iter().for_each(Pin::resume);
    let released: Vec<_> = old.iter_mut().filter_map(Pin::restore_body).collect();
    state::<State>().holds.with_borrow_mut(|holds| {
        holds.pins.extend(new.into_iter().map(|pin| (pin.id(), pin)));
        holds.released.extend(released);
        holds.applying = false;
    });
    if !frame::in_physics_callback() {
        launch();
    }
}

fn launch() {
    state::<State>()
        .holds
        .with_borrow_mut(|holds| std::mem::take(&mut holds.released))
        .into_iter()
        .for_each(Flight::launch);
}

impl Holds {
    /// The pins to add and the pins to remove.
    fn changes(&mut self) -> Option<(Vec<Pin>, Vec<Pin>)> {
        if self.applying || (self.roots.is_empty() && self.pins.is_empty()) {
            return None;
        }
        let mut wanted = BTreeMap::new();
        for root in self.roots.values().filter_map(|(root, _)| root.get()) {
            // Holding a node that the game has disabled would make it solid again.
            if self.inherited_mode(&root) == Some(ProcessMode::DISABLED) {
                continue;
            }
            tree::walk(root, |node| {
                let (id, mode) = (node.instance_id(), self.own_mode(node));
                let is_root = self.roots.contains_key(&id);
                let ignores_pause = mode == ProcessMode::ALWAYS || mode == ProcessMode::WHEN_PAUSED;
                if mode == ProcessMode::DISABLED || (ignores_pause && !is_root) {
                    return false;
                }
                // Nodes that inherit their mode stop with the root.
                let stops = is_root || mode != ProcessMode::INHERIT;
                if stops || is_collider(node) {
                    wanted.insert(id, (node.clone(), stops.then_some(mode)));
                }
                true
            });
        }
        let mut old: Vec<_> = self
            .pins
            .extract_if(.., |id, _| !wanted.contains_key(id))
            .map(|(_, pin)| pin)
            .collect();
        let mut new = Vec::new();
        for (id, (node, mode)) in wanted {
            match self.pins.remove(&id) {
                Some(pin)
                    if pin.mode() == mode
                        && (mode.is_none() || node.get_process_mode() == ProcessMode::DISABLED) =>
                {
                    _ = self.pins.insert(id, pin)
                }
                // The game has set its mode, or it has become or stopped being a root of its own.
                Some(mut pin) => {
                    old.push(pin.exchange_mode(mode));
                    new.push(pin);
                }
                None if frame::in_physics_callback() => {}
                None => new.push(Pin::new(&node, mode)),
            }
        }
        self.applying = true;
        Some((new, old))
    }

    /// The process mode that the game gave a node.
    fn own_mode(&self, node: &Gd<Node>) -> ProcessMode {
        let mode = node.get_process_mode();
        let before_hold = || self.pins.get(&node.instance_id())?.mode();
        if mode == ProcessMode::DISABLED { before_hold().unwrap_or(mode) } else { mode }
    }

    /// The first mode that the game gave this node or one above it.
    fn inherited_mode(&self, node: &Gd<Node>) -> Option<ProcessMode> {
        let mut modes = tree::lineage(node).map(|node| self.own_mode(&node));
        modes.find(|&mode| mode != ProcessMode::INHERIT)
    }
}
