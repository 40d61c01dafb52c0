//! Questions about nodes that 2D and 3D answer differently.

use super::convert::{ToCore, ToEngine};
use super::{Classed, Weak};
use godot::classes::node::InternalMode;
use godot::classes::{
    CanvasItem, CanvasLayer, Control, PhysicsBody2D, PhysicsBody3D, StaticBody2D, StaticBody3D,
    Viewport,
};
use godot::prelude::*;
use heft_core::{DAffine2, DVec3};

/// The engine keeps every viewport in this private group; the split-screen tests pin it.
pub const VIEWPORTS: &str = "_viewports";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    TwoD,
    ThreeD,
}

/// A point in one world. 2D leaves `z` at 0.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub space: Space,
    pub world: Option<InstanceId>,
    pub point: DVec3,
}

impl Space {
    pub fn of(node: &impl Classed) -> Option<Self> {
        if node.is::<CanvasItem>() {
            return Some(Self::TwoD);
        }
        node.is::<Node3D>().then_some(Self::ThreeD)
    }

    pub fn world_of(self, viewport: &Gd<Viewport>) -> Option<InstanceId> {
        match self {
            Self::TwoD => viewport.find_world_2d().map(|world| world.instance_id()),
            Self::ThreeD => viewport.find_world_3d().map(|world| world.instance_id()),
        }
    }

    /// The one of two values that is for this space.
    pub fn pick<T>(self, in_2d: T, in_3d: T) -> T {
        if self == Self::TwoD { in_2d } else { in_3d }
    }

    /// For an error message.
    pub fn node_classes(self) -> &'static str {
        self.pick("Node2D or Control", "Node3D")
    }

    /// A Vector2 in 2D, a Vector3 in 3D.
    pub fn pack(self, vector: DVec3) -> Variant {
        match self {
            Self::TwoD => vector.truncate().to_engine().to_variant(),
            Self::ThreeD => vector.to_engine().to_variant(),
        }
    }

    pub fn unpack(self, vector: &Variant) -> Option<DVec3> {
        match self {
            Self::TwoD => {
                vector.try_to_relaxed::<Vector2>().ok().map(|vector| vector.to_core().extend(0.0))
            }
            Self::ThreeD => vector.try_to_relaxed::<Vector3>().ok().map(ToCore::to_core),
        }
    }
}

impl Place {
    /// A node's origin, or a Control's centre. `None` outside the tree.
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        Self::within(Space::of(node)?, node)
    }

    /// As [`Self::of`], for a node whose space is known.
    pub fn within(space: Space, node: &Gd<Node>) -> Option<Self> {
        let viewport = node.get_viewport()?;
        let point = match space {
            Space::ThreeD => {
                node.clone().try_cast::<Node3D>().ok()?.get_global_position().to_core()
            }
            Space::TwoD => {
                let middle = || Some(node.as_a::<Control>()?.peek()?.get_size() / 2.0);
                let global = node.as_a::<CanvasItem>()?.global_transform()?;
                middle().map_or(global.origin, |middle| global * middle).to_core().extend(0.0)
            }
        };
        point.is_finite().then(|| Self { space, world: space.world_of(&viewport), point })
    }
}

/// The global transform that a canvas item's own transform is relative to.
pub fn parent_space(item: &Gd<CanvasItem>) -> DAffine2 {
    let parent = item.get_parent().and_then(|parent| parent.try_cast::<CanvasItem>().ok());
    match parent {
        Some(parent) if !item.is_set_as_top_level() => parent.get_global_transform().to_core(),
        _ => DAffine2::IDENTITY,
    }
}

/// The CanvasLayer that draws a 2D node, if it is on one.
pub fn layer_of(node: &Gd<Node>) -> Option<Gd<CanvasLayer>> {
    node.as_a::<CanvasItem>()?.canvas_layer()??.get()
}

/// Where to add something that is to stand beside `node` in its world, and to outlive it.
pub fn host_for(node: &Gd<Node>) -> Option<Gd<Node>> {
    layer_of(node).map(Gd::upcast).or_else(|| node.get_viewport().map(Gd::upcast))
}

pub fn viewports(tree: &Gd<SceneTree>) -> Vec<Gd<Viewport>> {
    let all = tree.get_nodes_in_group(VIEWPORTS);
    all.iter_shared().filter_map(|node| node.try_cast().ok()).collect()
}

/// Adds a child that the game's own walks over its nodes do not meet.
pub fn add_internal(parent: &mut Gd<Node>, child: &Gd<Node>) {
    parent.add_child_ex(child).internal(InternalMode::BACK).done();
}

/// A node, then its parent, and so on up.
pub fn lineage(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(Some(node.clone()), |node| node.get_parent())
}

pub fn is_body(node: &impl Classed) -> bool {
    node.is::<PhysicsBody2D>() || node.is::<PhysicsBody3D>()
}

pub fn is_static_body(node: &impl Classed) -> bool {
    node.is::<StaticBody2D>() || node.is::<StaticBody3D>()
}

pub fn children(node: &Gd<Node>) -> Vec<Gd<Node>> {
    // Most nodes have none, or few, and then an Array costs more than asking for each.
    let count = node.get_child_count_ex().include_internal(true).done();
    (0..count).filter_map(|at| node.get_child_ex(at).include_internal(true).done()).collect()
}

/// As [`children`], for a walk that makes only direct calls.
pub fn weak_children(node: &Weak<Node>) -> impl Iterator<Item = Weak<Node>> {
    (0..node.child_count(true).unwrap_or(0)).filter_map(|at| node.child(at, true)?)
}

/// Visits `root` and its descendants, but not those of a node for which `visit` says false.
pub fn walk(root: Gd<Node>, mut visit: impl FnMut(&Gd<Node>) -> bool) {
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        if visit(&node) {
            pending.extend(children(&node));
        }
    }
}
