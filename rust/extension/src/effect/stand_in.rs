//! The figure of a victim that has gone, which stays for as long as its hit shows.

use crate::figure::{self, Likeness};
use crate::frame;
use crate::support::{Weak, role, state};
use godot::prelude::*;
use std::rc::Rc;

/// The most stand-ins at once. Further victims simply vanish.
const CAP: usize = 64;

/// Each stand-in holds a reference.
#[derive(Default)]
struct Count(Rc<()>);

pub struct StandIn {
    likeness: Likeness,
    scene: Option<InstanceId>,
    _counted: Rc<()>,
}

/// Copies a node as it leaves the tree. The copy goes when `scene` does.
pub fn take(node: &Gd<Node>, scene: Option<InstanceId>) -> Option<StandIn> {
    let count = &state::<Count>().0;
    if Rc::strong_count(count) > CAP || !role::in_game() {
        return None;
    }
    Some(StandIn { likeness: Likeness::of(node)?, scene, _counted: count.clone() })
}

impl StandIn {
    /// Adds the stand-in to the tree, with the flash and squash that the victim had. Returns its root.
    pub fn add_to_tree(&self) -> Option<Gd<Node>> {
        if self.has_lost_its_scene() {
            return None;
        }
        let root = self.likeness.add_to_tree()?;
        for (original, copy) in self.likeness.pairs() {
            figure::hand_over(original, &copy);
        }
        Some(root)
    }

    pub fn copy_of(&self, original: InstanceId) -> Option<Weak<Node>> {
        self.likeness.pairs().find(|(known, _)| *known == original).map(|(_, copy)| copy.into())
    }

    pub fn has_lost_its_scene(&self) -> bool {
        self.scene.is_some() && self.scene != frame::current_scene()
    }

    pub fn draw(&self) {
        self.likeness.keep_in_order();
    }
}
