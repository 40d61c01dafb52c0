//! Working out which nodes the holds stop.
//!
//! The survey is done afresh each frame, so that overlapping holds, and nodes that are added, moved, freed
//! or disabled meanwhile, need no bookkeeping.

use super::bodies;
use super::pin::{self, Pin};
use crate::support::{Classed, IdMap, tree};
use godot::classes::node::ProcessMode;
use godot::classes::{AudioStreamPlayer, AudioStreamPlayer2D, AudioStreamPlayer3D};
use godot::prelude::*;

pub struct Survey<'a> {
    is_root: &'a dyn Fn(InstanceId) -> bool,
    pins: &'a IdMap<Pin>,
    held_mode: ProcessMode,
    /// The nodes whose own mode has to be replaced.
    pub wanted: IdMap<Pin>,
    pub bodies: IdMap<Gd<Node>>,
    pub seen: Vec<InstanceId>,
}

/// What a node passes down to its children.
#[derive(Clone, Copy, Default)]
struct Inherited {
    is_held: bool,
    is_disabled_by_the_game: bool,
}

impl<'a> Survey<'a> {
    pub fn new(is_root: &'a dyn Fn(InstanceId) -> bool, pins: &'a IdMap<Pin>) -> Self {
        let (wanted, bodies) = (IdMap::new(), IdMap::new());
        Self { is_root, pins, held_mode: pin::held_mode(), wanted, bodies, seen: Vec::new() }
    }

    /// Looks at `top` and its descendants.
    pub fn add(&mut self, top: Gd<Node>) {
        let above: Vec<_> = tree::lineage(&top).skip(1).collect();
        let inherited = above
            .iter()
            .rev()
            .fold(Inherited::default(), |inherited, node| self.judge(node, inherited).0);
        let mut pending = vec![(top, inherited)];
        while let Some((node, inherited)) = pending.pop() {
            let (id, (passed_down, stops)) = (node.instance_id(), self.judge(&node, inherited));
            pending.extend(tree::children(&node).into_iter().map(|child| (child, passed_down)));
            self.seen.push(id);
            if passed_down.is_held && bodies::may_be_rigid(&node) && node.is_inside_tree() {
                self.bodies.insert(id, node.clone());
            }
            let plays_on = passed_down.is_held && !(self.is_root)(id) && self.plays_on(&node);
            let pin = match (stops, plays_on) {
                (Some(given), false) => Pin::new(&node, given, self.held_mode),
                (None, true) => Pin::new(&node, ProcessMode::INHERIT, ProcessMode::PAUSABLE),
                _ => continue,
            };
            self.wanted.insert(id, pin);
        }
    }

    /// A fighter's own cry belongs to the hit, as it does in a hit-stop, and must not wait for the end.
    fn plays_on(&self, node: &Gd<Node>) -> bool {
        let is_player = node.is::<AudioStreamPlayer>()
            || node.is::<AudioStreamPlayer2D>()
            || node.is::<AudioStreamPlayer3D>();
        is_player && node.get_child_count() == 0 && self.held_mode != ProcessMode::PAUSABLE
    }

    /// What a node passes down, and its own mode if a hold has to replace that.
    fn judge(&self, node: &Gd<Node>, inherited: Inherited) -> (Inherited, Option<ProcessMode>) {
        let (id, mode) = (node.instance_id(), node.get_process_mode());
        let mode = self.pins.get(&id).filter(|pin| pin.held == mode).map_or(mode, |pin| pin.given);
        let (inherits, is_root) = (mode == ProcessMode::INHERIT, (self.is_root)(id));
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
}
