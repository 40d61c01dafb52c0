//! Which nodes are held, and for how long.

mod enabler;
mod flight;
mod pin;

use super::{State, cosmetic, presses};
use crate::frame::pause::Owner;
use crate::frame::{self, Feature, Tick};
use crate::support::state::Borrowing;
use crate::support::{Crossing, IdMap, Subject, state, tree};
use flight::{Flight, Waking};
use godot::classes::Engine;
use godot::classes::node::ProcessMode;
use godot::prelude::*;
use heft_core::time::Countdown;
use pin::{Pin, is_collider};
use std::collections::BTreeSet;

pub const FEATURE: Feature = Feature {
    name: "holds",
    begin,
    physics,
    end: end_frame,
    crossed,
    clear: end,
    rescue: release_all,
    refresh: || cosmetic::enforce(release_all),
    ..Feature::NONE
};

#[derive(Default)]
pub(super) struct Holds {
    roots: IdMap<(Subject, Countdown)>,
    /// Worked out afresh from `roots` each frame, so that overlapping holds, and nodes that are
    /// added, moved or freed meanwhile, need no bookkeeping.
    pins: IdMap<Pin>,
    /// Bodies that were let go in a physics callback, where they cannot change mode.
    released: Vec<Flight>,
    waking: IdMap<Waking>,
    /// Pins whose nodes are leaving the tree.
    leaving: BTreeSet<InstanceId>,
    applying: bool,
    grounding_queued: bool,
}

/// How much to look at again.
#[derive(Clone, Copy)]
enum Scope<'a> {
    Everything,
    /// One call changes one subtree, and must cost no more than that in a crowd.
    Below(&'a Gd<Node>),
}

/// What a node passes down to its children.
#[derive(Clone, Copy, Default)]
struct Inherited {
    is_held: bool,
    is_disabled_by_the_game: bool,
}

/// The nodes that should be pinned, each with the mode to go back to if it stops in its own right.
type Wanted = IdMap<(Gd<Node>, Option<ProcessMode>)>;

#[derive(Default)]
struct Changes {
    new: Vec<Pin>,
    old: Vec<Pin>,
}

pub fn hold(node: &Gd<Node>, duration: f64) {
    if duration <= 0.0 || cosmetic::is_on() {
        return;
    }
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
    // Otherwise it applies later in the same tick, before any `_physics_process`.
    if !in_callback {
        apply(Scope::Below(node));
        ground_before_the_step();
    }
}

pub fn end(node: &Gd<Node>) {
    if edit(|holds| holds.roots.remove(&node.instance_id())).is_some() {
        presses::hold_ended(node.instance_id());
        apply(Scope::Below(node));
    }
}

/// Whether `node` or anything above it is held.
pub fn covers(node: &Gd<Node>) -> bool {
    edit(|holds| tree::lineage(node).any(|node| holds.roots.contains_key(&node.instance_id())))
}

fn begin(_process_delta: Option<f64>) {
    edit(|holds| holds.roots.values_mut().for_each(|(_, countdown)| countdown.start()));
}

fn physics(seconds: f64) {
    edit(|holds| holds.waking.retain(|_, body| body.advance(seconds)));
    launch();
    apply(Scope::Everything);
    ground_before_the_step();
}

fn end_frame(tick: &Tick) {
    edit(|holds| {
        let over = holds.roots.extract_if(.., |_, (node, countdown)| {
            node.peek()
                .is_none_or(|node| !tick.waits(Owner::Node(node)) && countdown.count(tick.unscaled))
        });
        over.for_each(|(id, _)| presses::hold_ended(id));
    });
    apply(Scope::Everything);
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    let id = node.instance_id_unchecked();
    let is_pinned = edit(|holds| {
        if let Some((root, _)) = holds.roots.get_mut(&id) {
            root.note(crossing);
        }
        if let Some(mut body) = holds.waking.remove(&id) {
            body.advance(f64::INFINITY);
        }
        holds.leaving.remove(&id);
        holds.pins.contains_key(&id)
    });
    if crossing == Crossing::Left && is_pinned {
        if edit(|holds| holds.leaving.is_empty()) {
            frame::after_tree_change(release_leavers);
        }
        edit(|holds| holds.leaving.insert(id));
    } else if crossing == Crossing::Entered
        && !is_pinned
        && pin::is_marked(node)
        && !edit(|holds| holds.applying)
    {
        // A copy of a held node, from `duplicate` or a saved scene, is not held.
        pin::release_copy(node.clone());
    }
}

/// What has left the tree goes as it was. It is pinned again if it comes back in time.
fn release_leavers() {
    let (old, is_done) = edit(|holds| {
        // The engine also reports a change while a node is halfway out, when it must not be touched.
        let has_left = |id: &InstanceId| holds.pins.get(id).is_none_or(|pin| !pin.is_in_tree());
        let left: Vec<_> = holds.leaving.extract_if(.., has_left).collect();
        (left.iter().filter_map(|id| holds.pins.remove(id)).collect(), holds.leaving.is_empty())
    });
    if !is_done {
        frame::after_tree_change(release_leavers);
    }
    release(old);
}

fn release_all() {
    edit(|holds| {
        std::mem::take(&mut holds.roots).into_keys().for_each(presses::hold_ended);
        holds.applying = false;
    });
    apply(Scope::Everything);
}

fn edit<T>(change: impl FnOnce(&mut Holds) -> T) -> T {
    state::<State>().holds.with_borrow_mut(change)
}

/// A rigid body is stopped at the last moment, so that an impulse from the same hit still counts.
fn ground_before_the_step() {
    if Engine::singleton().is_in_physics_frame()
        && edit(|holds| {
            !holds.pins.is_empty() && !std::mem::replace(&mut holds.grounding_queued, true)
        })
    {
        frame::defer(|| {
            edit(|holds| {
                holds.grounding_queued = false;
                holds.pins.values_mut().for_each(Pin::ground);
            });
        });
    }
}

/// Pins the nodes that should be held and are not, and frees those that no longer should be.
fn apply(scope: Scope) {
    let Some(Changes { mut new, old }) = edit(|holds| holds.changes(scope)) else { return };
    // Changing a process mode notifies scripts, so nothing is borrowed from here on. Colliders
    // must be ready before anything above them is disabled, and stay so until it is enabled.
    new.iter_mut().for_each(Pin::keep_solid);
    new.iter().for_each(Pin::stop);
    release(old);
    edit(|holds| {
        holds.pins.extend(new.into_iter().map(|pin| (pin.id(), pin)));
        holds.applying = false;
    });
}

fn release(mut pins: Vec<Pin>) {
    pins.iter().for_each(Pin::resume);
    let released: Vec<_> = pins.iter_mut().filter_map(Pin::restore_body).collect();
    // A body outside the tree is in no space, so even a physics callback may change its mode.
    let (now, later): (Vec<_>, Vec<_>) =
        released.into_iter().partition(|flight| !flight.is_in_tree());
    now.into_iter().for_each(|flight| _ = flight.launch());
    edit(|holds| holds.released.extend(later));
    if !frame::in_physics_callback() {
        launch();
    }
}

fn launch() {
    let released = edit(|holds| std::mem::take(&mut holds.released));
    let waking: Vec<_> = released.into_iter().filter_map(Flight::launch).collect();
    edit(|holds| holds.waking.extend(waking.into_iter().map(|body| (body.id(), body))));
}

impl Holds {
    fn changes(&mut self, scope: Scope) -> Option<Changes> {
        if self.applying || (self.roots.is_empty() && self.pins.is_empty()) {
            return None;
        }
        let (mut wanted, mut changes) = (Wanted::new(), Changes::default());
        match scope {
            Scope::Everything => {
                for root in self.roots.values().filter_map(|(root, _)| root.peek().cloned()) {
                    self.survey(root, &mut wanted, |_| {});
                }
                changes.old.extend(
                    self.pins.extract_if(.., |id, _| !wanted.contains_key(id)).map(|(_, pin)| pin),
                );
            }
            Scope::Below(root) => {
                let mut spared = Vec::new();
                self.survey(root.clone(), &mut wanted, |id| spared.push(id));
                changes.old.extend(spared.iter().filter_map(|id| self.pins.remove(id)));
            }
        }
        let in_callback = frame::in_physics_callback();
        for (id, (node, mode)) in wanted {
            let is_in_place = |pin: &Pin| {
                pin.mode() == mode
                    && (mode.is_none() || node.get_process_mode() == ProcessMode::DISABLED)
            };
            if self.pins.get(&id).is_some_and(is_in_place) {
                continue;
            }
            match self.pins.remove(&id) {
                // The game has set its mode, or it has become or stopped being a root of its own.
                Some(mut pin) => {
                    changes.old.push(pin.exchange_mode(mode));
                    changes.new.push(pin);
                }
                None if in_callback => {}
                None => changes.new.push(Pin::new(&node, mode)),
            }
        }
        self.applying = true;
        Some(changes)
    }

    /// Sorts `root` and its descendants into those that need a pin and those that do not.
    fn survey(&self, root: Gd<Node>, wanted: &mut Wanted, mut spare: impl FnMut(InstanceId)) {
        let above: Vec<_> = tree::lineage(&root).skip(1).collect();
        let inherited = above
            .iter()
            .rev()
            .fold(Inherited::default(), |inherited, node| self.judge(node, inherited).0);
        let mut pending = vec![(root, inherited)];
        while let Some((node, inherited)) = pending.pop() {
            let (own, stops) = self.judge(&node, inherited);
            pending.extend(tree::children(&node).into_iter().map(|child| (child, own)));
            if stops.is_some() || (own.is_held && is_collider(&node)) {
                wanted.insert(node.instance_id(), (node, stops));
            } else {
                spare(node.instance_id());
            }
        }
    }

    /// What a node passes down, and its own mode if a hold has to replace that.
    fn judge(&self, node: &Gd<Node>, inherited: Inherited) -> (Inherited, Option<ProcessMode>) {
        let (mode, is_root) = (self.given_mode(node), self.roots.contains_key(&node.instance_id()));
        let inherits = mode == ProcessMode::INHERIT;
        let is_disabled_by_the_game = if inherits {
            inherited.is_disabled_by_the_game
        } else {
            mode == ProcessMode::DISABLED
        };
        let follows_parent = inherits || mode == ProcessMode::PAUSABLE;
        // Holding a node that the game has disabled would make it solid again.
        let is_held =
            !is_disabled_by_the_game && (is_root || (inherited.is_held && follows_parent));
        // Nodes that inherit their mode stop with the root.
        let stops = is_held && (is_root || !inherits);
        (Inherited { is_held, is_disabled_by_the_game }, stops.then_some(mode))
    }

    /// As [`frame::pause::given_mode`], which is slower.
    fn given_mode(&self, node: &Gd<Node>) -> ProcessMode {
        let mode = node.get_process_mode();
        let before_hold = || self.pins.get(&node.instance_id())?.mode();
        if mode == ProcessMode::DISABLED { before_hold().unwrap_or(mode) } else { mode }
    }
}
