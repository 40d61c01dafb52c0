//! How fast time passes for each node that has a speed of its own, or is below one. `speed/` keeps this up.

use crate::support::state;
use crate::support::state::QuickMap;
use godot::obj::InstanceId;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Shared by the nodes of one subtree.
pub struct Pace {
    pub root: InstanceId,
    /// The subtree's seconds for each of the scene tree's.
    pub rate: Cell<f64>,
}

#[derive(Default)]
struct Paces(RefCell<QuickMap<InstanceId, Rc<Pace>>>);

/// What to multiply the tree's delta by, for this node.
pub fn rate_of(node: InstanceId) -> f64 {
    state::<Paces>().0.borrow().get(&node).map_or(1.0, |pace| pace.rate.get())
}

/// The root of the subtree whose pace a node has.
pub fn root_of(node: InstanceId) -> Option<InstanceId> {
    state::<Paces>().0.borrow().get(&node).map(|pace| pace.root)
}

/// Every node that has a pace.
pub fn nodes() -> Vec<InstanceId> {
    state::<Paces>().0.borrow().keys().copied().collect()
}

/// Says whether the node had a pace before.
pub fn assign(node: InstanceId, pace: Option<Rc<Pace>>) -> bool {
    let paces = state::<Paces>();
    let mut paces = paces.0.borrow_mut();
    match pace {
        Some(pace) => paces.insert(node, pace).is_some(),
        None => paces.remove(&node).is_some(),
    }
}
