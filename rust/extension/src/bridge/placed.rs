//! A node that has a place, in either space.

use crate::support::convert::{Spatial, in_3d};
use crate::support::tree::Space;
use crate::support::{Classed, Weak};
use godot::prelude::*;
use heft_core::DAffine3;

#[derive(Clone)]
pub enum Placed {
    TwoD(Weak<Node2D>),
    ThreeD(Weak<Node3D>),
}

impl Placed {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        node.as_a().map(Self::TwoD).or_else(|| node.as_a().map(Self::ThreeD))
    }

    pub fn id(&self) -> InstanceId {
        match self {
            Self::TwoD(node) => node.id(),
            Self::ThreeD(node) => node.id(),
        }
    }

    pub fn node(&self) -> Weak<Node> {
        match self {
            Self::TwoD(node) => node.as_node(),
            Self::ThreeD(node) => node.as_node(),
        }
    }

    pub fn space(&self) -> Space {
        match self {
            Self::TwoD(_) => Space::TwoD,
            Self::ThreeD(_) => Space::ThreeD,
        }
    }

    /// The global transform. `None` outside the tree.
    pub fn global(&self) -> Option<DAffine3> {
        match self {
            Self::TwoD(node) => node.global().map(in_3d),
            Self::ThreeD(node) => Some(in_tree(node)?.get_global_transform().to_3d()),
        }
    }

    /// A number that nodes share if they are drawn together. `None` outside the tree.
    pub fn world(&self) -> Option<u64> {
        Some(match self {
            Self::TwoD(node) if node.is_inside_tree() => node.canvas()?,
            Self::TwoD(_) => return None,
            Self::ThreeD(node) => in_tree(node)?.get_world_3d()?.get_scenario().to_u64(),
        })
    }

    /// The space, and the World2D or World3D that keeps it from being freed. `None` outside the tree.
    pub fn physics_space(&self) -> Option<(Rid, Gd<Resource>)> {
        match self {
            Self::TwoD(node) => {
                in_tree(node)?.get_world_2d().map(|world| (world.get_space(), world.upcast()))
            }
            Self::ThreeD(node) => {
                in_tree(node)?.get_world_3d().map(|world| (world.get_space(), world.upcast()))
            }
        }
    }

    /// Has the engine send it TRANSFORM_CHANGED when it next moves.
    pub fn ask_to_hear_of_moves(&self) {
        match self {
            Self::TwoD(node) => node.get().map(|mut node| node.set_notify_transform(true)),
            Self::ThreeD(node) => node.get().map(|mut node| node.set_notify_transform(true)),
        };
        // The engine does not notify until the transform has been read.
        self.global();
    }
}

fn in_tree<T: Inherits<Node>>(node: &Weak<T>) -> Option<&Gd<T>> {
    if node.is_inside_tree() { node.peek() } else { None }
}

/// What the simulation calls a node's span or foot.
pub fn key(id: InstanceId) -> u64 {
    id.to_i64() as u64
}

pub fn id_of(key: u64) -> InstanceId {
    InstanceId::from_i64(key as i64)
}
