//! Which nodes are held, and for how long.

mod bodies;
mod copy;
mod input;
pub mod joints;
mod pin;
mod stopped_body;
mod survey;

pub use bodies::may_be_rigid;
pub use input::Route;
pub use stopped_body::is_jolt;

use super::{cosmetic, presses};
use crate::frame::pause::Owner;
use crate::frame::{self, Feature, Tick};
use crate::support::state::Borrowing;
use crate::support::{Crossing, IdMap, Subject, state, tree};
use godot::classes::{InputEvent, Viewport};
use godot::prelude::*;
use heft_core::time::Countdown;
use pin::Pin;
use std::cell::RefCell;
use std::collections::BTreeSet;
use survey::Survey;

pub const FEATURE: Feature = Feature {
    name: "holds",
    begin,
    physics,
    process: |_| bodies::resume_all(),
    end: end_frame,
    crossed,
    clear: end,
    rescue: || release_if(|_| true),
    refresh: || release_if(|node| !cosmetic::may_act_on(node)),
    ..Feature::NONE
};

#[derive(Default)]
struct Holds {
    roots: IdMap<(Subject, Countdown)>,
    /// The nodes whose process mode a hold has replaced.
    pins: IdMap<Pin>,
    /// The roots whose speed is 0. They stay held when their time is up.
    lasting: BTreeSet<InstanceId>,
    /// Held nodes that are leaving the tree.
    leaving: IdMap<Gd<Node>>,
    applying: bool,
}

/// How much of the tree [`apply`] looks at.
#[derive(Clone, Copy)]
enum Scope<'a> {
    Everything,
    /// One call changes one subtree, and must cost no more than that in a crowd.
    Below(&'a Gd<Node>),
}

struct Changes {
    new: Vec<Pin>,
    old: Vec<Pin>,
    bodies: IdMap<Gd<Node>>,
    /// The nodes that were looked at, or `None` for all.
    seen: Option<BTreeSet<InstanceId>>,
}

pub fn hold(node: &Gd<Node>, duration: f64) {
    if duration > 0.0 && cosmetic::may_act_on(node) {
        begin_hold(node, duration);
    }
}

/// Holds a node for as long as its speed is 0, beside any hold of a set length.
pub fn set_lasting(id: InstanceId, is_on: bool) {
    let node = Gd::<Node>::try_from_instance_id(id);
    if is_on && let Ok(node) = node {
        edit(|holds| holds.lasting.insert(id));
        begin_hold(&node, 0.0);
        return;
    }
    let is_over = edit(|holds| {
        holds.lasting.remove(&id)
            && holds.roots.get(&id).is_some_and(|(_, countdown)| countdown.remaining() == 0.0)
    });
    if is_over && let Ok(node) = node {
        end(&node);
    }
}

fn begin_hold(node: &Gd<Node>, duration: f64) {
    presses::hold_began(node.instance_id());
    let in_callback = frame::in_physics_callback();
    edit(|holds| {
        let blank = || (Subject::new(node), Countdown::default());
        let (_, countdown) = holds.roots.entry(node.instance_id()).or_insert_with(blank);
        countdown.request(duration);
        if in_callback {
            // Nothing has processed yet in this tick, so all of it is held and it counts.
            countdown.start();
        }
    });
    apply(Scope::Below(node));
    if node.is_instance_valid() {
        input::hold_began(node);
    }
}

pub fn end(node: &Gd<Node>) {
    let id = node.instance_id();
    let has_ended = edit(|holds| {
        if let Some((_, countdown)) = holds.roots.get_mut(&id) {
            *countdown = Countdown::default();
        }
        !holds.lasting.contains(&id) && holds.roots.remove(&id).is_some()
    });
    if has_ended {
        presses::hold_ended(id);
        apply(Scope::Below(node));
    }
}

/// Whether `node` or anything above it is held.
pub fn covers(node: &Gd<Node>) -> bool {
    edit(|holds| tree::lineage(node).any(|node| holds.roots.contains_key(&node.instance_id())))
}

/// Sees an event before any of the game's nodes.
pub fn route(root: &Gd<Viewport>, event: &Gd<InputEvent>) -> Route {
    let held: Vec<_> = edit(|holds| {
        holds.roots.values().filter_map(|(node, _)| node.in_tree().cloned()).collect()
    });
    input::route(root, event, &held)
}

/// The mode that stops a node outside a pause would run it inside one.
pub fn follow_pause() {
    apply(Scope::Everything);
}

fn begin(_process_delta: Option<f64>) {
    edit(|holds| holds.roots.values_mut().for_each(|(_, countdown)| countdown.start()));
}

fn physics(seconds: f64) {
    apply(Scope::Everything);
    bodies::begin_tick(seconds);
    input::begin_tick();
}

fn end_frame(tick: &Tick) {
    edit(|holds| {
        let over = holds.roots.extract_if(.., |id, (node, countdown)| {
            let is_up = node.peek().is_none_or(|node| {
                !tick.waits(Owner::Node(node)) && countdown.count(tick.unscaled)
            });
            is_up && !holds.lasting.contains(id)
        });
        for (id, _) in over {
            presses::hold_ended(id);
        }
    });
    apply(Scope::Everything);
    pin::mend_restored_modes();
    input::hand_over();
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    joints::crossed(node, crossing);
    let id = node.instance_id_unchecked();
    let is_pinned = edit(|holds| {
        if let Some((root, _)) = holds.roots.get_mut(&id) {
            root.note(crossing);
        }
        holds.leaving.remove(&id);
        holds.pins.contains_key(&id)
    });
    input::note(id, crossing);
    if crossing == Crossing::Entered {
        if !is_pinned {
            copy::release(node);
        }
        return;
    }
    bodies::forget(id);
    pin::forget(id);
    if is_pinned || bodies::is_held(id) {
        if edit(|holds| holds.leaving.is_empty()) {
            frame::after_tree_change(release_leavers);
        }
        edit(|holds| holds.leaving.insert(id, node.clone()));
    }
}

/// Lets go of the held nodes that have left the tree. A node that comes back in time is held again.
fn release_leavers() {
    // The engine also reports a change while a node is halfway out, when it must not be touched.
    let has_left =
        |_: &InstanceId, node: &mut Gd<Node>| !node.is_instance_valid() || !node.is_inside_tree();
    let left: IdMap<_> = edit(|holds| holds.leaving.extract_if(.., has_left).collect());
    if !edit(|holds| holds.leaving.is_empty()) {
        frame::after_tree_change(release_leavers);
    }
    bodies::release(|id| left.contains_key(&id));
    let old: Vec<_> = edit(|holds| left.keys().filter_map(|id| holds.pins.remove(id)).collect());
    old.iter().for_each(Pin::resume);
}

fn release_if(is_over: fn(&Gd<Node>) -> bool) {
    edit(|holds| {
        let over = holds.roots.extract_if(.., |_, (node, _)| node.peek().is_none_or(is_over));
        for (id, _) in over {
            presses::hold_ended(id);
        }
        holds.lasting.retain(|id| holds.roots.contains_key(id));
        holds.applying = false;
    });
    apply(Scope::Everything);
}

fn edit<T>(change: impl FnOnce(&mut Holds) -> T) -> T {
    state::<RefCell<Holds>>().with_borrow_mut(change)
}

/// Stops the nodes that should be held and are not, and resumes those that no longer should be.
fn apply(scope: Scope) {
    let Some(Changes { new, old, bodies, seen }) = edit(|holds| holds.changes(scope)) else {
        return;
    };
    bodies::release(|id| {
        !bodies.contains_key(&id) && seen.as_ref().is_none_or(|seen| seen.contains(&id))
    });
    bodies.values().filter(|body| body.is_instance_valid()).for_each(bodies::hold);
    // Changing a process mode notifies scripts, so nothing is borrowed here.
    new.iter().for_each(Pin::stop);
    old.iter().for_each(Pin::resume);
    edit(|holds| holds.applying = false);
}

impl Holds {
    fn changes(&mut self, scope: Scope) -> Option<Changes> {
        if self.applying || (self.roots.is_empty() && self.pins.is_empty()) {
            return None;
        }
        let is_root = |id| self.roots.contains_key(&id);
        let mut survey = Survey::new(&is_root, &self.pins);
        match scope {
            Scope::Everything => {
                for root in self.roots.values().filter_map(|(root, _)| root.peek().cloned()) {
                    survey.add(root);
                }
            }
            Scope::Below(top) => survey.add(top.clone()),
        }
        let Survey { wanted, bodies, seen, .. } = survey;
        let seen = matches!(scope, Scope::Below(_)).then(|| BTreeSet::from_iter(seen));
        let looked_at: Vec<_> = match &seen {
            Some(seen) => seen.iter().copied().collect(),
            None => self.pins.keys().copied().collect(),
        };
        let spared = looked_at.iter().filter(|id| !wanted.contains_key(id));
        let old = spared.filter_map(|id| self.pins.remove(id)).collect();
        let is_in_place = |pin: &Pin| {
            self.pins.get(&pin.id()).is_some_and(|known| known.held == pin.held) && pin.is_on()
        };
        let new: Vec<_> = wanted.into_values().filter(|pin| !is_in_place(pin)).collect();
        self.pins.extend(new.iter().map(|pin| (pin.id(), pin.clone())));
        self.applying = true;
        Some(Changes { new, old, bodies, seen })
    }
}
