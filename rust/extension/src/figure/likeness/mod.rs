//! A copy of a figure as it is drawn, and nothing more: no script, collision, group or signal.
//!
//! It can be taken while the figure leaves the tree. It is put up under the viewport, where the game's
//! own nodes neither count it nor hear of it, and the renderer is told to draw it in the original's place.

mod part;
mod place;

use self::part::Skin;
use self::place::Placement;
use super::State;
use crate::support::tree::{self, Space};
use crate::support::{IdMap, Weak, state};
use godot::prelude::*;

/// A figure of more nodes than this is a level, and has no likeness.
const MOST_NODES: usize = 512;

pub struct Likeness {
    /// Stands for the nodes above the figure.
    holder: Weak<Node>,
    root: Weak<Node>,
    /// The copy of each node, by the id of its original.
    copies: IdMap<Weak<Node>>,
    skins: Vec<Skin>,
    placement: Placement,
}

impl Likeness {
    /// `None` if the figure is hidden, draws nothing or has too many nodes.
    pub fn of(original: &Gd<Node>) -> Option<Self> {
        let space = Space::of(original)?;
        let figure = state::<State>().figures.borrow_mut().uncached(original);
        let members: Vec<_> = figure.members().collect();
        if members.len() > MOST_NODES {
            return None;
        }
        let mut needed = IdMap::new();
        for part in members.iter().filter(|node| part::is_drawn(node)) {
            for node in tree::lineage(part) {
                let is_root = node == *original;
                if needed.insert(node.instance_id(), node).is_some() || is_root {
                    break;
                }
            }
        }
        if needed.is_empty() {
            return None;
        }
        let placement = Placement::of(original, space)?;
        let (mut copies, mut skins) = (IdMap::new(), Vec::new());
        let root = copy_branch(original, &needed, &mut copies, &mut skins);
        let mut holder = placement.new_holder(space);
        holder.add_child(&root);
        Some(Self { holder: holder.into(), root: root.into(), copies, skins, placement })
    }

    /// Returns the copy of the figure's root. Adding it to the tree runs the game's code.
    pub fn add_to_tree(&self) -> Option<Gd<Node>> {
        self.placement.add_to_tree(&self.holder, &self.root)?;
        self.skins.iter().for_each(Skin::attach);
        // The engine would tell the renderer where the 3D copies are only in the next frame.
        for copy in self.copies.values().filter_map(Weak::get) {
            if let Ok(mut copy) = copy.try_cast::<Node3D>()
                && copy.is_inside_tree()
            {
                copy.force_update_transform();
            }
        }
        self.root.get()
    }

    /// Each original, with its copy.
    pub fn pairs(&self) -> impl Iterator<Item = (InstanceId, Gd<Node>)> {
        self.copies.iter().filter_map(|(&original, copy)| Some((original, copy.get()?)))
    }

    /// Keeps the likeness in place, though the item that it is drawn under has moved. Call in every draw.
    pub fn keep_still(&self) {
        self.placement.keep_still(&self.root);
    }

    /// Draws the likeness where the original was among its siblings. The engine numbers them afresh at
    /// any time, so call in every draw.
    pub fn keep_in_order(&self) {
        self.placement.keep_in_order(&self.root);
    }
}

fn copy_branch(
    original: &Gd<Node>,
    needed: &IdMap<Gd<Node>>,
    copies: &mut IdMap<Weak<Node>>,
    skins: &mut Vec<Skin>,
) -> Gd<Node> {
    let mut copy = part::copy(original);
    skins.extend(Skin::of(original, &copy));
    copies.insert(original.instance_id(), Weak::new(&copy));
    // A Control makes its own internal children.
    for child in original
        .get_children()
        .iter_shared()
        .filter(|child| needed.contains_key(&child.instance_id()))
    {
        copy.add_child(&copy_branch(&child, needed, copies, skins));
    }
    copy
}

impl Drop for Likeness {
    fn drop(&mut self) {
        let Some(mut holder) = self.holder.get() else { return };
        if holder.is_inside_tree() {
            // Late in a frame, `queue_free` takes effect only after the draw, so hide the copy too.
            if let Some(mut root) = self.root.get() {
                root.set("visible", &false.to_variant());
            }
            holder.queue_free();
        } else if holder.get_parent().is_none() {
            holder.free();
        }
    }
}
