//! Which rigid bodies are jointed together, and so have to stop with a held one.
//!
//! A trailer that ran on would be jerked to a halt by its hitch, and would then drag its truck back.

use super::stopped_body;
use crate::frame::{self, Census};
use crate::support::{Classed, Crossing, IdMap, Native, Weak, state};
use godot::classes::{Engine, Joint2D, Joint3D};
use godot::prelude::*;
use std::cell::{Cell, RefCell};

/// No body knows its joints, so all joints are read, at most once in a frame or a tick.
#[derive(Default)]
struct State {
    joints: Census,
    searched_at: Cell<Option<(u64, u64)>>,
    partners: RefCell<IdMap<Vec<Weak<Node>>>>,
}

/// `body`, and the rigid bodies that are joined to it or to one another.
pub fn assembly_of(body: &Gd<Node>) -> Vec<Weak<Node>> {
    let (state, now) =
        (state::<State>(), (frame::index(), Engine::singleton().get_physics_frames()));
    if state.searched_at.replace(Some(now)) != Some(now) {
        state.partners.replace(search(&state.joints));
    }
    let (mut found, mut pending) = (IdMap::new(), vec![Weak::new(body)]);
    while let Some(member) = pending.pop() {
        if found.insert(member.id(), member.clone()).is_none()
            && let Some(partners) = state.partners.borrow().get(&member.id())
        {
            let is_rigid =
                |other: &&Weak<Node>| other.peek().is_some_and(stopped_body::is_moved_by_physics);
            pending.extend(partners.iter().filter(is_rigid).cloned());
        }
    }
    found.into_values().collect()
}

fn is_joint(node: &Gd<Node>) -> bool {
    node.is::<Joint2D>() || node.is::<Joint3D>()
}

pub(super) fn crossed(node: &Gd<Node>, crossing: Crossing) {
    state::<State>().joints.note(node, crossing, is_joint);
}

fn search(joints: &Census) -> IdMap<Vec<Weak<Node>>> {
    let mut partners = IdMap::<Vec<_>>::new();
    for joint in joints.all(is_joint).iter().filter_map(Weak::get) {
        let end =
            |name: &str| joint.get_node_or_null(&joint.native(name).try_to::<NodePath>().ok()?);
        if let (Some(a), Some(b)) = (end("node_a"), end("node_b")) {
            partners.entry(a.instance_id()).or_default().push(Weak::new(&b));
            partners.entry(b.instance_id()).or_default().push(Weak::new(&a));
        }
    }
    partners
}
