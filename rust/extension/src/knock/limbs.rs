//! The loose parts of a ragdoll, which do not follow its root.

use super::Mover;
use crate::support::tree::{self, Space};
use godot::classes::{Joint2D, Joint3D, PhysicalBone2D, PhysicalBone3D, RigidBody2D, RigidBody3D};
use godot::prelude::*;

/// The bones below `root` that physics moves, or else the rigid bodies there if they are jointed.
pub fn of(root: &Gd<Node>, space: Space) -> Vec<Mover> {
    let (mut bones, mut bodies, mut has_joint) = (Vec::new(), Vec::new(), false);
    tree::walk(root.clone(), |node| {
        match space {
            Space::TwoD => match_class! { node.clone(),
                body @ RigidBody2D => match body.try_cast::<PhysicalBone2D>() {
                    Ok(bone) => bones.extend(bone.is_simulating_physics().then(|| node.clone())),
                    Err(_) => bodies.push(node.clone()),
                },
                _ @ Joint2D => has_joint = true,
            },
            Space::ThreeD => match_class! { node.clone(),
                mut bone @ PhysicalBone3D => bones.extend(bone.is_simulating_physics().then(|| node.clone())),
                _ @ RigidBody3D => bodies.push(node.clone()),
                _ @ Joint3D => has_joint = true,
            },
        }
        true
    });
    if has_joint && bodies.len() > 1 {
        bones.append(&mut bodies);
    }
    bones.iter().filter(|limb| *limb != root).filter_map(|limb| Mover::alone(limb, space)).collect()
}
