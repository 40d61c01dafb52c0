//! The planks under one parent. They are indexed in that parent's space, so moving the parent
//! costs the same however many there are.

use super::inbox;
use super::sensor::{MARGIN, Sensor};
use crate::bridge::bridge_node::Bridge2D;
use crate::bridge::plank::Plank;
use crate::bridge::structure::Bridge;
use crate::support::role;
use crate::support::{Weak, tree};
use godot::prelude::*;
use heft_core::DAffine2;
use heft_core::bridge::{Bounds, Regions, Span};
use std::rc::Rc;

pub struct Group {
    id: InstanceId,
    pub bridge: Option<Rc<Bridge>>,
    /// In the order of the span's boards.
    pub planks: Vec<Rc<Plank>>,
    pub span: Span,
    /// Every plank's `rider_mask` together.
    pub mask: u32,
    /// Whether any of its planks advances by itself.
    pub automatic: bool,
    pub to_world: DAffine2,
    pub from_world: DAffine2,
    /// The canvas that it is in, and the global region in which to follow feet.
    pub presence: Option<(Rid, Bounds)>,
    /// How many of the planks are away from rest.
    pub displaced: usize,
    pub sensor: Option<Sensor>,
    /// The plank that reports when the parent moves.
    scout: Option<Weak<Node2D>>,
    order_watch: (Weak<Node>, Callable),
}

impl Group {
    pub fn new(node: &Gd<Node>, sensor: Option<Sensor>) -> Self {
        let id = node.instance_id();
        let watch = role::callable_for_any_thread(move || inbox::reordered(id));
        node.clone().connect("child_order_changed", &watch);
        Self {
            id,
            bridge: node.clone().try_cast().ok().as_ref().map(Bridge2D::state),
            planks: Vec::new(),
            span: Span::default(),
            mask: 0,
            automatic: false,
            to_world: DAffine2::IDENTITY,
            from_world: DAffine2::IDENTITY,
            presence: None,
            displaced: 0,
            sensor,
            scout: None,
            order_watch: (Weak::new(node), watch),
        }
    }

    pub fn is_side_view(&self) -> bool {
        self.span.boards().first().is_some_and(|board| board.deck_y.is_some())
    }

    pub fn is_in_order(&self) -> bool {
        let index = |plank: &Rc<Plank>| {
            plank.node.peek().map(|node| node.get_index_ex().include_internal(true).done())
        };
        self.planks.iter().map(index).is_sorted()
    }

    /// Catches up with where the parent is, and says whether the sensor has to follow.
    pub fn locate(&mut self, regions: &mut Regions<InstanceId>) -> bool {
        if self.planks.is_empty() {
            self.scout = None;
        }
        let first = self
            .planks
            .first()
            .and_then(|plank| plank.node.get())
            .filter(|node| node.is_inside_tree());
        let to_world = first
            .as_ref()
            .map_or(DAffine2::IDENTITY, |node| tree::parent_space(&node.clone().upcast()));
        let presence =
            first.as_ref().map(|node| (node.get_canvas(), self.reach().transformed(to_world)));
        if let Some(mut node) =
            first.filter(|node| self.scout.as_ref().map(Weak::id) != Some(node.instance_id()))
        {
            // One that has moved to another group may be the scout there.
            let is_ours = |old: &Weak<Node2D>| {
                old.parent().is_some_and(|parent| parent.instance_id() == self.id)
            };
            if let Some(mut old) =
                self.scout.replace(Weak::new(&node)).filter(is_ours).and_then(|old| old.get())
            {
                old.set_notify_transform(false);
            }
            node.set_notify_transform(true);
            node.get_global_transform();
        }
        if (presence, to_world) == (self.presence, self.to_world) {
            return false;
        }
        self.leave(regions);
        (self.presence, self.to_world, self.from_world) = (presence, to_world, to_world.inverse());
        if let Some((_, bounds)) = presence {
            regions.insert(bounds, self.id);
        }
        true
    }

    pub fn leave(&mut self, regions: &mut Regions<InstanceId>) {
        if let Some((_, bounds)) = self.presence.take() {
            regions.remove(bounds, self.id);
        }
    }

    /// Not from a physics callback. Says whether it has a sensor.
    pub fn place_sensor(&mut self) -> bool {
        let scout = self
            .scout
            .as_ref()
            .and_then(Weak::get)
            .filter(|node| self.presence.is_some() && node.is_inside_tree());
        let reach = self.reach();
        match scout.and_then(|node| node.get_world_2d()) {
            Some(world) => self.sensor.get_or_insert_with(|| Sensor::new(self.id)).cover(
                reach,
                self.to_world,
                self.mask,
                world.get_space(),
            ),
            None => self.sensor = None,
        }
        self.sensor.is_some()
    }

    /// A board's axes and origin in the world, at rest.
    pub fn board_in_world(&self, board: usize) -> DAffine2 {
        self.to_world * self.span.boards()[board].rest
    }

    fn reach(&self) -> Bounds {
        let bounds = self.span.bounds();
        Bounds { half: bounds.half + MARGIN, ..bounds }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(mut node) = self.order_watch.0.get() {
            node.disconnect("child_order_changed", &self.order_watch.1);
        }
    }
}
