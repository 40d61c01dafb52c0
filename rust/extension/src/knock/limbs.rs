//! The loose parts of a ragdoll, which do not follow its root.

use super::Mover;
use crate::support::tree::{self, Space};
use crate::support::{Classed, Weak};
use godot::classes::{Joint2D, Joint3D, PhysicalBone2D, PhysicalBone3D, RigidBody2D, RigidBody3D};
use godot::prelude::*;

/// The bones below `root` that physics moves, or else the rigid bodies there if they are jointed.
pub fn of(root: &Weak<Node>, space: Space) -> Vec<Mover> {
    let (mut bones, mut bodies, mut has_joint) = (Vec::new(), Vec::new(), false);
    let mut pending = vec![root.as_node()];
    while let Some(node) = pending.pop() {
        pending.extend(tree::weak_children(&node));
        let (is_bone, is_body, is_joint) = match space {
            Space::TwoD => {
                (node.is::<PhysicalBone2D>(), node.is::<RigidBody2D>(), node.is::<Joint2D>())
            }
            Space::ThreeD => {
                (node.is::<PhysicalBone3D>(), node.is::<RigidBody3D>(), node.is::<Joint3D>())
            }
        };
        has_joint |= is_joint;
        if is_bone {
            let is_simulating =
                |mut bone: Gd<Node>| bone.call("is_simulating_physics", &[]).booleanize();
            if node.get().is_some_and(is_simulating) {
                bones.push(node);
            }
        } else if is_body {
            bodies.push(node);
        }
    }
    if has_joint && bodies.len() > 1 {
        bones.append(&mut bodies);
    }
    bones
        .into_iter()
        .filter(|limb| limb.id() != root.id())
        .filter_map(|limb| Mover::alone(limb, space))
        .collect()
}
