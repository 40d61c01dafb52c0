//! Every node of some kind that is in the tree. It costs nothing until the first time that anyone asks.

use crate::support::tree::walk;
use crate::support::{Crossing, IdMap, Weak};
use godot::prelude::*;
use std::cell::RefCell;

/// The feature that has a census calls [`Self::note`] in its `crossed` step, with the same `counts`
/// as for [`Self::all`].
#[derive(Default)]
pub struct Census(RefCell<Option<IdMap<Weak<Node>>>>);

type Counts = fn(&Gd<Node>) -> bool;

impl Census {
    pub fn all(&self, counts: Counts) -> Vec<Weak<Node>> {
        let search = || {
            let mut found = IdMap::new();
            if let Some(root) = super::tree().and_then(|tree| tree.get_root()) {
                walk(root.upcast(), |node| {
                    if counts(node) {
                        found.insert(node.instance_id(), Weak::new(node));
                    }
                    true
                });
            }
            found
        };
        self.0.borrow_mut().get_or_insert_with(search).values().cloned().collect()
    }

    pub fn note(&self, node: &Gd<Node>, crossing: Crossing, counts: Counts) {
        match (self.0.borrow_mut().as_mut(), crossing) {
            (Some(known), Crossing::Entered) if counts(node) => {
                _ = known.insert(node.instance_id(), Weak::new(node))
            }
            (Some(known), Crossing::Left) => _ = known.remove(&node.instance_id_unchecked()),
            _ => {}
        }
    }
}
