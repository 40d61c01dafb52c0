//! Choosing what sorts a group of planks in a y-sorted level, and giving them an underlay there.

use super::bridge::Bridge;
use super::plank::Plank;
use super::underlay::Underlay;
use crate::bridge::placed::Placed;
use crate::support::Weak;
use crate::support::convert::Spatial;
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use heft_core::DAffine3;
use heft_core::bridge::Bounds;
use std::rc::Rc;

pub struct Sorting {
    parent: Weak<Node>,
    bridge: Option<Rc<Bridge>>,
    /// What the planks cover in the parent's space, if they are seen from above.
    ground: Option<Bounds>,
    underlay: Option<Underlay>,
}

impl Sorting {
    pub fn new(parent: Weak<Node>, bridge: Option<Rc<Bridge>>) -> Self {
        Self { parent, bridge, ground: None, underlay: None }
    }

    pub fn reset(&mut self, ground: Option<Bounds>) {
        self.ground = ground;
        if let Some(_underlay) = self.underlay.take() {
            self.move_ropes(|bridge| bridge.get_canvas_item());
        }
    }

    /// The engine does not say when y-sort is turned on.
    pub fn is_outdated(&self) -> bool {
        self.sorter().map(|sorter| sorter.instance_id())
            != self.underlay.as_ref().map(Underlay::sorter)
    }

    pub fn sort(&mut self, planks: &[Rc<Plank>], to_world: DAffine3) {
        if self.is_outdated() {
            self.reset(self.ground);
            self.underlay = self.sorter().map(|sorter| match &self.bridge {
                Some(bridge) if sorter.instance_id() != self.parent.id() => {
                    Underlay::new(&sorter, vec![bridge.node.clone()])
                }
                _ => {
                    let underlay = Underlay::new(
                        &sorter,
                        planks.iter().map(|plank| plank.node.clone()).collect(),
                    );
                    self.move_ropes(|_| underlay.holder());
                    underlay
                }
            });
        }
        if let Some((underlay, ground)) = self.underlay.as_mut().zip(self.ground) {
            underlay.sort_by(
                ground
                    .corners()
                    .into_iter()
                    .map(|corner| Vector2::from_3d(to_world.transform_point3(corner))),
            );
        }
    }

    pub fn stay_under(&mut self, riders: &mut dyn Iterator<Item = &Placed>) {
        let Some(underlay) = &mut self.underlay else { return };
        for rider in
            riders.filter_map(|rider| rider.node().get()).filter(|rider| rider.is_inside_tree())
        {
            underlay.stay_under(&rider);
        }
    }

    /// The node that sorts the planks, or their bridge as a whole, among other things.
    fn sorter(&self) -> Option<Gd<CanvasItem>> {
        self.ground?;
        let parent = self.parent.get()?;
        let above = if self.bridge.is_some() { parent.get_parent() } else { None };
        let mut items =
            [Some(parent), above].into_iter().flatten().filter_map(|node| node.try_cast().ok());
        items.find(|item: &Gd<CanvasItem>| item.is_y_sort_enabled())
    }

    fn move_ropes(&self, parent: impl FnOnce(&Node2D) -> Rid) {
        if let Some(bridge) = &self.bridge
            && let Some(node) = bridge.node.peek()
        {
            RenderingServer::singleton()
                .canvas_item_set_parent(bridge.ropes.borrow_mut().root(node), parent(node));
        }
    }
}

impl Drop for Sorting {
    fn drop(&mut self) {
        self.reset(None);
    }
}
