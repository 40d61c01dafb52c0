//! Keeping planks that are seen from above under their riders, in a y-sorted level.
//!
//! Godot sorts an item by its origin, so a bridge would cover whoever is north of that. In the
//! renderer alone, the planks are put under an item whose origin is north of them all, and under a
//! second one that takes that offset off again. No node or property changes.

use super::item::Item;
use crate::support::{Weak, tree};
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;

pub struct Underlay {
    /// The y-sorted node, and those of its children that have been moved.
    sorter: Weak<CanvasItem>,
    members: Vec<Weak<Node2D>>,
    inner: Item,
    outer: Item,
    y: f32,
}

impl Underlay {
    pub fn new(sorter: &Gd<CanvasItem>, members: Vec<Weak<Node2D>>) -> Self {
        let (mut server, outer) =
            (RenderingServer::singleton(), Item::new(sorter.get_canvas_item(), 0));
        let inner = Item::new(outer.0, 0);
        for item in [outer.0, inner.0] {
            server.canvas_item_set_use_parent_material(item, true);
            server.canvas_item_set_interpolated(item, false);
        }
        let underlay = Self { sorter: Weak::new(sorter), members, inner, outer, y: f32::INFINITY };
        underlay.move_members_to(underlay.inner.0);
        underlay
    }

    pub fn sorter(&self) -> InstanceId {
        self.sorter.id()
    }

    /// The parent for a canvas item that has no node. The caller takes that item out again.
    pub fn holder(&self) -> Rid {
        self.inner.0
    }

    /// Sorts it by the northernmost of these global points.
    pub fn sort_by(&mut self, points: impl Iterator<Item = Vector2>) {
        self.y = f32::INFINITY;
        for point in points {
            self.stay_north_of(point);
        }
    }

    /// A character is sorted by its origin, which may be north of the planks that its feet are on.
    pub fn stay_under(&mut self, rider: &Gd<Node>) {
        let is_sorted = |node: &Gd<Node>| {
            let parent = node.get_parent().and_then(|parent| parent.try_cast::<CanvasItem>().ok());
            parent.is_some_and(|parent| parent.is_y_sort_enabled())
        };
        if let Some(Ok(node)) = tree::lineage(rider).find(is_sorted).map(Gd::try_cast::<Node2D>) {
            self.stay_north_of(node.get_global_position());
        }
    }

    fn stay_north_of(&mut self, point: Vector2) {
        let Some(to_sorter) = self.sorter.global().map(|global| global.inverse()) else { return };
        // A whole number, so that snapping to pixels cannot keep the two offsets from cancelling.
        let y = to_sorter.transform_point2([point.x.into(), point.y.into()].into()).y.floor()
            as f32
            - 1.0;
        if y.is_finite() && y < self.y {
            self.y = y;
            for (item, y) in [(self.outer.0, y), (self.inner.0, -y)] {
                let offset = Transform2D::IDENTITY.translated(Vector2::DOWN * y);
                RenderingServer::singleton().canvas_item_set_transform(item, offset);
            }
        }
    }

    /// The engine has already seen to the members that have left, or become top-level.
    fn move_members_to(&self, parent: Rid) {
        let is_there = |member: &&Weak<Node2D>| {
            member.is_inside_tree()
                && member.parent().is_some_and(|parent| parent.instance_id() == self.sorter.id())
        };
        for member in self.members.iter().filter(is_there).filter_map(Weak::peek) {
            if !member.is_set_as_top_level() {
                RenderingServer::singleton()
                    .canvas_item_set_parent(member.get_canvas_item(), parent);
            }
        }
    }
}

impl Drop for Underlay {
    fn drop(&mut self) {
        if let Some(sorter) = self.sorter.peek() {
            self.move_members_to(sorter.get_canvas_item());
        }
    }
}
