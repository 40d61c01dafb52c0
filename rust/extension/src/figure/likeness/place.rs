//! Where a likeness stands: in its original's place, even if the nodes above that have gone too.

use crate::frame::pause;
use crate::support::Weak;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::tree::{self, Space};
use godot::classes::canvas_item::{TextureFilter, TextureRepeat};
use godot::classes::node::{PhysicsInterpolationMode, ProcessMode};
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use std::cell::Cell;

pub struct Placement {
    host: Weak<Node>,
    original: Weak<Node>,
    /// In 2D, the original and the items above it that it inherits from, upwards.
    steps: Vec<Step>,
    /// The likeness's draw index among the children of the item that it is drawn under.
    index: Cell<Option<i32>>,
    runs_in_a_pause: bool,
}

/// An item as it was.
struct Step {
    item: Weak<CanvasItem>,
    transform: Transform2D,
    modulate: Color,
    z_index: i32,
    is_z_relative: bool,
    index: i32,
}

impl Placement {
    /// `None` if `original` is hidden.
    pub fn of(original: &Gd<Node>, space: Space) -> Option<Self> {
        let is_hidden = |node: Gd<Node>| {
            match_class! { node,
                item @ CanvasItem => !item.is_visible(),
                node @ Node3D => !node.is_visible(),
                _ => false,
            }
        };
        if tree::lineage(original).take_while(|node| Space::of(node) == Some(space)).any(is_hidden)
        {
            return None;
        }
        let above = |item: &Gd<CanvasItem>| {
            if item.is_set_as_top_level() { None } else { item.get_parent()?.try_cast().ok() }
        };
        let step = |item: Gd<CanvasItem>| Step {
            transform: item.get_transform(),
            modulate: item.get_modulate(),
            z_index: item.get_z_index(),
            is_z_relative: item.is_z_relative(),
            index: item.get_index_ex().include_internal(true).done(),
            item: item.into(),
        };
        let is_host = |node: &Gd<Node>| {
            node.is_class("Viewport") || (space == Space::TwoD && node.is_class("CanvasLayer"))
        };
        Some(Self {
            host: tree::lineage(original).find(is_host)?.into(),
            original: Weak::new(original),
            steps: std::iter::successors(original.clone().try_cast().ok(), above)
                .map(step)
                .collect(),
            index: Cell::new(None),
            runs_in_a_pause: pause::runs_in_a_pause(original),
        })
    }

    pub fn new_holder(&self, space: Space) -> Gd<Node> {
        let mut holder =
            if space == Space::TwoD { self.new_2d_holder() } else { self.new_3d_holder() };
        holder.set_name("HeftLikeness");
        holder.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        holder.set_process_mode(if self.runs_in_a_pause {
            ProcessMode::ALWAYS
        } else {
            ProcessMode::PAUSABLE
        });
        holder
    }

    fn new_2d_holder(&self) -> Gd<Node> {
        let mut holder = Node2D::new_alloc();
        let above = || self.steps.iter().skip(1).filter_map(|step| step.item.peek());
        let filter = above()
            .map(|item| item.get_texture_filter())
            .find(|&filter| filter != TextureFilter::PARENT_NODE);
        let repeat = above()
            .map(|item| item.get_texture_repeat())
            .find(|&repeat| repeat != TextureRepeat::PARENT_NODE);
        holder.set_texture_filter(filter.unwrap_or(TextureFilter::PARENT_NODE));
        holder.set_texture_repeat(repeat.unwrap_or(TextureRepeat::PARENT_NODE));
        holder.upcast()
    }

    fn new_3d_holder(&self) -> Gd<Node> {
        let mut holder = Node3D::new_alloc();
        let parent = self.original.parent().and_then(|parent| parent.try_cast::<Node3D>().ok());
        if let Some(parent) = parent.filter(|parent| parent.is_inside_tree()) {
            holder.set_transform(parent.get_global_transform());
        }
        holder.upcast()
    }

    /// Returns the holder, once that is in the tree.
    pub fn add_to_tree(&self, holder: &Weak<Node>, root: &Weak<Node>) -> Option<Gd<Node>> {
        let mut host = self.host.get().filter(|host| host.is_inside_tree())?;
        // The likeness is drawn under the nearest ancestor that is still in the tree. `middle` takes on
        // the transform, modulate and z index of the ancestors that have gone.
        let gone = self.steps.iter().skip(1).take_while(|step| !step.item.is_inside_tree()).count();
        let anchor = self.steps.get(gone + 1).map(|step| &step.item);
        if let Ok(mut holder) = holder.get()?.try_cast::<Node2D>() {
            let between = self.steps[1..=gone].iter().rev();
            let (mut transform, mut modulate, mut depth) = (Transform2D::IDENTITY, Color::WHITE, 0);
            for step in between {
                (transform, modulate) = (transform * step.transform, modulate * step.modulate);
                depth = step.z_index + if step.is_z_relative { depth } else { 0 };
            }
            holder.set_transform(
                anchor.and_then(Weak::global).map_or(Transform2D::IDENTITY, ToEngine::to_engine),
            );
            let mut middle = Node2D::new_alloc();
            middle.set_transform(transform);
            middle.set_modulate(modulate);
            middle.set_z_index(
                depth.clamp(RenderingServer::CANVAS_ITEM_Z_MIN, RenderingServer::CANVAS_ITEM_Z_MAX),
            );
            middle.set_z_as_relative(self.steps[1..=gone].iter().all(|step| step.is_z_relative));
            // A y-sorted anchor then sorts the root as it would a child of its own.
            middle.set_y_sort_enabled(gone == 0);
            let root = root.get()?;
            holder.remove_child(&root);
            middle.add_child(&root);
            holder.add_child(&middle);
        }
        tree::add_internal(&mut host, &holder.get()?);
        if let Some((anchor, middle)) = anchor.and_then(Weak::peek).zip(middle_of(root)) {
            RenderingServer::singleton().canvas_item_set_parent(middle, anchor.get_canvas_item());
            self.index.set(Some(self.steps[gone].index));
        }
        holder.get()
    }

    /// For a likeness whose original is still in the tree.
    pub fn keep_still(&self, root: &Weak<Node>) {
        if let Some(anchor) = self.steps.get(1).and_then(|step| step.item.global())
            && let Some(middle) =
                root.parent().and_then(|middle| middle.try_cast::<CanvasItem>().ok())
        {
            let still = anchor.inverse() * middle.get_global_transform().to_core();
            if still.is_finite() {
                RenderingServer::singleton()
                    .canvas_item_set_transform(middle.get_canvas_item(), still.to_engine());
            }
        }
    }

    pub fn keep_in_order(&self, root: &Weak<Node>) {
        if let Some((index, middle)) = self.index.get().zip(middle_of(root)) {
            // The original's own index is still in use, or has gone to its next sibling.
            RenderingServer::singleton().canvas_item_set_draw_index(middle, index - 1);
        }
    }
}

/// The item between the holder and the root. It stands for the nodes above the root that have gone.
fn middle_of(root: &Weak<Node>) -> Option<Rid> {
    Some(root.parent()?.try_cast::<CanvasItem>().ok()?.get_canvas_item())
}
