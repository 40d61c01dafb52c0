//! The one rule for a pause: an effect waits, unless it belongs to something that runs in it.

use super::{Tick, tree};
use crate::support::{Weak, tree::lineage};
use godot::classes::node::ProcessMode;
use godot::prelude::*;

/// Metadata on a node that a hold has disabled: the process mode that the game gave it.
pub const GIVEN_MODE: &str = "_heft_process_mode";

/// What an effect belongs to.
pub enum Owner<'a> {
    /// It runs in a pause if the process mode that the game gave it says so, held or not.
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
        runs.then_some(if ignore_time_scale { self.unscaled.seconds } else { self.scaled_seconds })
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

fn runs_in_a_pause(node: &Gd<Node>) -> bool {
    let mode =
        lineage(node).map(|node| given_mode(&node)).find(|&mode| mode != ProcessMode::INHERIT);
    mode == Some(ProcessMode::ALWAYS) || mode == Some(ProcessMode::WHEN_PAUSED)
}

/// The process mode that the game gave a node, which a hold may have replaced.
pub fn given_mode(node: &Node) -> ProcessMode {
    let mode = node.get_process_mode();
    if mode == ProcessMode::DISABLED && node.has_meta(GIVEN_MODE) {
        return node.get_meta(GIVEN_MODE).try_to().unwrap_or(mode);
    }
    mode
}
