//! A shift and a turn that an effect sets on a figure from frame to frame.

use super::Wobbles;
use crate::figure::State;
use crate::support::state;
use crate::support::tree::Space;
use godot::prelude::*;
use heft_core::{DAffine3, DQuat, DVec3};

/// A shift and a turn, in world space.
#[derive(Clone, Copy, Default)]
pub struct Sway {
    pub shift: DVec3,
    /// An axis times an angle, about `pivot` from the figure's origin.
    pub turn: DVec3,
    pub pivot: DVec3,
}

/// One effect's handle on its sway. The sways of several effects add up.
pub struct Swaying {
    space: Space,
    key: u64,
}

impl Sway {
    /// The sway as a transform of the world, for a figure at `origin`.
    pub fn change(&self, origin: DVec3) -> DAffine3 {
        let (turn, pivot) = (DQuat::from_scaled_axis(self.turn), origin + self.pivot);
        DAffine3::from_rotation_translation(turn, self.shift + pivot - turn * pivot)
    }
}

impl Swaying {
    pub fn new(space: Space) -> Self {
        let state = state::<State>();
        let mut poses = state.poses.borrow_mut();
        poses.sways_begun += 1;
        Self { space, key: poses.sways_begun }
    }

    pub fn set(&self, node: Option<&Gd<Node>>, sway: Sway) {
        let Some(node) = node else { return };
        let state = state::<State>();
        let mut poses = state.poses.borrow_mut();
        let wobbles = poses
            .wobbles
            .entry(node.instance_id_unchecked())
            .or_insert_with(|| Wobbles::new(node, self.space));
        wobbles.sways.retain(|(key, _)| *key != self.key);
        wobbles.sways.push((self.key, sway));
    }

    pub fn end(&self, node: Option<&Gd<Node>>) {
        let state = state::<State>();
        let mut poses = state.poses.borrow_mut();
        if let Some(wobbles) =
            node.and_then(|node| poses.wobbles.get_mut(&node.instance_id_unchecked()))
        {
            wobbles.sways.retain(|(key, _)| *key != self.key);
        }
    }
}
