//! The one rule for a pause: an effect waits, unless it belongs to something that runs in it.

use super::{Tick, pace, tree};
use crate::support::{Weak, tree::lineage};
use godot::classes::node::ProcessMode;
use godot::prelude::*;

/// Metadata on a held node, and a saved format: a Vector2i of the process mode that the game gave
/// it, and the one that the hold put in its place.
pub const HELD_MODES: &str = "_heft_held_modes";

/// What an effect belongs to.
pub enum Owner<'a> {
    /// The effect runs in a pause if the process mode that the game gave this node says so, held or not.
    Node(&'a Gd<Node>),
    /// One of our nodes with `ignore_time_scale`, which also runs if its own mode is left alone.
    Unscaled(&'a Gd<Node>),
    /// An effect with no node belongs to the pause in which it began, if any.
    Nobody(&'a mut Origin),
}

/// When an effect with no node began.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    in_this_pause: bool,
}

impl Origin {
    pub fn now() -> Self {
        Self { in_this_pause: is_paused() }
    }

    /// The process mode for a node of ours that is part of the effect.
    pub fn process_mode(self) -> ProcessMode {
        if self.in_this_pause { ProcessMode::ALWAYS } else { ProcessMode::PAUSABLE }
    }
}

/// Whether a pause is keeping an effect from advancing now.
pub fn waits(owner: Owner) -> bool {
    owner.waits(is_paused())
}

impl Tick {
    /// As [`waits`], without asking the tree again.
    pub fn waits(&self, owner: Owner) -> bool {
        owner.waits(self.paused)
    }

    /// The step for one of our nodes, or `None` if it is paused, disabled or held.
    pub fn seconds_for(
        &self,
        node: &Weak<impl Inherits<Node>>,
        ignore_time_scale: bool,
    ) -> Option<f64> {
        let runs = node.can_process()?
            || (ignore_time_scale && has_no_mode_of_its_own(node.peek()?.upcast_ref()));
        runs.then(|| {
            if ignore_time_scale { self.unscaled.seconds } else { self.game_seconds(node.id()) }
        })
    }

    /// The scaled step, at a node's own speed.
    pub fn game_seconds(&self, node: InstanceId) -> f64 {
        self.scaled_seconds * pace::rate_of(node)
    }
}

impl Owner<'_> {
    fn waits(self, paused: bool) -> bool {
        match self {
            Self::Node(node) => paused && !runs_in_a_pause(node),
            Self::Unscaled(node) => {
                paused && !has_no_mode_of_its_own(node) && !runs_in_a_pause(node)
            }
            Self::Nobody(origin) => {
                origin.in_this_pause &= paused;
                paused && !origin.in_this_pause
            }
        }
    }
}

pub fn is_paused() -> bool {
    tree().is_some_and(|tree| tree.is_paused())
}

fn has_no_mode_of_its_own(node: &Node) -> bool {
    node.get_process_mode() == ProcessMode::INHERIT
}

pub fn runs_in_a_pause(node: &Gd<Node>) -> bool {
    let mode =
        lineage(node).map(|node| given_mode(&node)).find(|&mode| mode != ProcessMode::INHERIT);
    mode == Some(ProcessMode::ALWAYS) || mode == Some(ProcessMode::WHEN_PAUSED)
}

/// Whether a hold is what keeps `node` from processing.
pub fn is_held(node: &Gd<Node>) -> bool {
    node.is_inside_tree()
        && mode_owner(node)
            .is_some_and(|owner| held_modes(&owner).is_some() && !owner.can_process())
}

pub fn is_disabled(node: &Gd<Node>) -> bool {
    mode_owner(node).is_some_and(|owner| owner.get_process_mode() == ProcessMode::DISABLED)
}

/// The process mode that the game gave a node, which a hold may have replaced.
pub fn given_mode(node: &Node) -> ProcessMode {
    held_modes(node)
        .and_then(|modes| ProcessMode::try_from_ord(modes.x))
        .unwrap_or_else(|| node.get_process_mode())
}

/// `None` too if the game has written the node's mode since the hold did.
fn held_modes(node: &Node) -> Option<Vector2i> {
    let modes: Vector2i =
        node.has_meta(HELD_MODES).then(|| node.get_meta(HELD_MODES))?.try_to().ok()?;
    (modes.y == node.get_process_mode().ord()).then_some(modes)
}

fn mode_owner(node: &Gd<Node>) -> Option<Gd<Node>> {
    lineage(node).find(|node| !has_no_mode_of_its_own(node))
}
