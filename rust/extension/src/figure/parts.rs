//! Which nodes make up a figure. They are listed once for a hit, and again only if the tree changes.

use crate::support::class::Class;
use crate::support::state::QuickMap;
use crate::support::tree::{self, Space};
use crate::support::{Classed, Crossing, IdMap, Weak, name};
use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::{
    Camera3D, CanvasItem, CanvasLayer, CollisionObject2D, CollisionObject3D, Control,
    GeometryInstance3D, TileMapLayer, Viewport,
};
use godot::prelude::*;
use std::collections::HashSet;
use std::rc::Rc;

/// Nodes in this group, such as a shadow or a health bar, are not part of the figure above them.
const IGNORE_GROUP: &str = "heft_ignore";

/// These classes draw nothing themselves, are not the figure's body, or need their own material to draw.
const NOT_FLASHED: [&str; 7] = [
    "CanvasGroup",
    "GPUParticles2D",
    "CPUParticles2D",
    "GPUParticles3D",
    "CPUParticles3D",
    "Label3D",
    "Light2D",
];

/// A node and what is drawn as part of it.
#[derive(Default)]
pub struct Figure {
    pub items: Vec<Part<CanvasItem>>,
    pub instances: Vec<Part<GeometryInstance3D>>,
    pub tile_layers: Vec<Weak<TileMapLayer>>,
    /// 2D art that does not inherit the root's transform.
    pub detached: Vec<Weak<CanvasItem>>,
    /// Items that are not part of the figure, but inherit a part's transform and perhaps its material.
    pub bystanders: Vec<Weak<CanvasItem>>,
    /// Whether a Control in the figure clips its contents, which the renderer can do only upright.
    pub clips: bool,
    /// The nodes that are part of the figure, whether or not they draw.
    members: Vec<InstanceId>,
    /// Every node that was looked at.
    nodes: Vec<InstanceId>,
}

pub struct Part<T: GodotClass> {
    pub node: Weak<T>,
    pub flashes: bool,
}

#[derive(Default)]
pub struct Figures {
    by_root: IdMap<Listed>,
    /// Nodes that have gone, or gained a child, since the last draw.
    changed: HashSet<InstanceId>,
    kinds: Kinds,
}

struct Listed {
    figure: Rc<Figure>,
    is_used: bool,
}

/// What a node's class says about it. Asking the engine costs more than the rest of a walk.
#[derive(Clone, Copy)]
struct Kind {
    space: Option<Space>,
    /// A player's HUD, its viewports and whatever hangs from its camera are below it in the tree,
    /// but are not part of its figure.
    is_apart: bool,
    is_collider: bool,
    /// A collision shape, which draws only for debugging.
    is_shape: bool,
    is_geometry: bool,
    is_tile_layer: bool,
    is_control: bool,
    flashes: bool,
}

#[derive(Default)]
struct Kinds(QuickMap<Class, Kind>);

impl Figures {
    /// `root` has to be in the tree, because changes outside it go unheard.
    pub fn of(&mut self, root: &Gd<Node>) -> Rc<Figure> {
        let list =
            || Listed { figure: Rc::new(Figure::list(root, &mut self.kinds)), is_used: true };
        let listed = self.by_root.entry(root.instance_id_unchecked()).or_insert_with(list);
        listed.is_used = true;
        listed.figure.clone()
    }

    /// Lists a figure as it is now, without the cache. `root` need not be in the tree.
    pub fn uncached(&mut self, root: &Gd<Node>) -> Figure {
        Figure::list(root, &mut self.kinds)
    }

    /// Adds one node to a list of parts, without what is below it.
    pub fn add_alone(&mut self, node: &Gd<Node>, figure: &mut Figure) {
        let node = Weak::by_id(node);
        if let Some(kind) = self.kinds.of(&node) {
            figure.add(&node, kind);
        }
    }

    /// Groups and `top_level` change unheard, so each new hit looks again.
    pub fn forget(&mut self, root: InstanceId) {
        self.by_root.remove(&root);
    }

    pub fn note(&mut self, node: &Gd<Node>, crossing: Crossing) {
        if !self.by_root.is_empty() {
            let changed =
                if crossing == Crossing::Left { Some(node.clone()) } else { node.get_parent() };
            self.changed.extend(changed.map(|node| node.instance_id_unchecked()));
        }
    }

    pub fn forget_changed(&mut self) {
        if !self.changed.is_empty() {
            self.by_root.retain(|_, listed| {
                !listed.figure.nodes.iter().any(|id| self.changed.contains(id))
            });
            self.changed.clear();
        }
    }

    pub fn forget_unused(&mut self) {
        self.by_root.retain(|_, listed| std::mem::take(&mut listed.is_used));
    }
}

/// Where a node stands in the walk.
#[derive(Clone, Copy)]
struct Branch {
    parent_space: Option<Space>,
    /// The node, or an ancestor below the root, does not move with the root.
    is_detached: bool,
}

impl Figure {
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The figure's nodes, each after its parent.
    pub fn members(&self) -> impl Iterator<Item = Gd<Node>> {
        self.members.iter().filter_map(|&id| Gd::try_from_instance_id(id).ok())
    }

    fn list(root: &Gd<Node>, kinds: &mut Kinds) -> Self {
        let (mut figure, root) = (Self::default(), Weak::by_id(root));
        let Some(root_kind) = kinds.of(&root) else { return figure };
        figure.nodes.push(root.id());
        figure.add(&root, root_kind);
        let top = Branch { parent_space: root_kind.space, is_detached: false };
        let mut pending: Vec<_> = tree::weak_children(&root).map(|child| (child, top)).collect();
        while let Some((node, branch)) = pending.pop() {
            figure.nodes.push(node.id());
            let Some(kind) = kinds.of(&node) else { continue };
            let is_in_root_space = kind.space.is_some() && kind.space == root_kind.space;
            let breaks_away =
                is_in_root_space && (branch.parent_space != kind.space || is_top_level(&node));
            let is_detached = branch.is_detached || breaks_away;
            let is_other_space =
                root_kind.space.is_some() && kind.space.is_some() && !is_in_root_space;
            // A body that moves by itself, such as a shot in flight, is a figure of its own.
            let is_own_figure = is_detached && kind.is_collider;
            let is_ignored = || node.in_group(name(IGNORE_GROUP)) == Some(true);
            if kind.is_apart || is_other_space || is_own_figure || is_ignored() {
                if !breaks_away && branch.parent_space == Some(Space::TwoD) {
                    figure.bystanders.extend(node.as_a());
                }
                continue;
            }
            if breaks_away {
                figure.detached.extend(node.as_a());
            }
            let branch = Branch { parent_space: kind.space, is_detached };
            pending.extend(tree::weak_children(&node).map(|child| (child, branch)));
            figure.add(&node, kind);
        }
        figure
    }

    fn add(&mut self, node: &Weak<Node>, kind: Kind) {
        self.members.push(node.id());
        if kind.is_tile_layer {
            self.tile_layers.extend(node.as_a());
        }
        let clips = |control: Weak<Control>| {
            control.peek().is_some_and(|control| control.is_clipping_contents())
        };
        self.clips |= kind.is_control && node.as_a().is_some_and(clips);
        if kind.is_geometry {
            self.instances.extend(node.as_a().map(|node| Part { node, flashes: kind.flashes }));
        } else if !kind.is_shape
            && let Some(item) = node.as_a::<CanvasItem>()
        {
            let flashes =
                kind.flashes && item.clip_children() != Some(ClipChildrenMode::ONLY.ord().into());
            self.items.push(Part { node: item, flashes });
        }
    }
}

impl Kinds {
    /// `None` if `node` has been freed.
    fn of(&mut self, node: &Weak<Node>) -> Option<Kind> {
        let is_class = |class: &str| node.peek().is_some_and(|node| node.is_class(class));
        Some(*self.0.entry(Class::of(node.id())?).or_insert_with(|| Kind {
            space: Space::of(node),
            is_apart: node.is::<Viewport>() || node.is::<CanvasLayer>() || node.is::<Camera3D>(),
            is_collider: node.is::<CollisionObject2D>() || node.is::<CollisionObject3D>(),
            is_shape: is_class("CollisionShape2D") || is_class("CollisionPolygon2D"),
            is_geometry: node.is::<GeometryInstance3D>(),
            is_tile_layer: node.is::<TileMapLayer>(),
            is_control: node.is::<Control>(),
            flashes: !NOT_FLASHED.into_iter().any(is_class),
        }))
    }
}

fn is_top_level(node: &Weak<Node>) -> bool {
    let in_3d = || Some(node.as_a::<Node3D>()?.peek()?.is_set_as_top_level());
    node.as_a::<CanvasItem>().map_or_else(in_3d, |item| item.is_top_level()) == Some(true)
}
