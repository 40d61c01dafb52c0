//! A Bridge2D's ropes and posts. They are drawn in stretches, so that a rider on a very long
//! bridge redraws only the ropes near it.

use super::art::DARK_WOOD;
use super::plank::Plank;
use super::structure::{Bridge, Settings};
use crate::support::convert::ToEngine;
use godot::classes::RenderingServer;
use godot::prelude::*;
use heft_core::DVec2;
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

const PLANKS_PER_STRETCH: usize = 32;
const ROPE_WIDTH: f32 = 2.0;
const POST_WIDTH: f32 = 6.0;

#[derive(Default)]
pub struct Ropes {
    stretches: Vec<Rid>,
    touched: BTreeSet<usize>,
    all_touched: bool,
}

/// What the ropes are tied to.
pub struct Rigging<'a> {
    pub bridge: &'a Bridge,
    pub planks: &'a [Rc<Plank>],
    pub settings: &'a Settings,
    pub anchors: [DVec2; 2],
}

impl Ropes {
    pub fn touch(&mut self, plank: usize) {
        if !self.stretches.is_empty() {
            // The rope that leaves a plank belongs to the next one.
            self.touched.extend(plank / PLANKS_PER_STRETCH..=(plank + 1) / PLANKS_PER_STRETCH);
        }
    }

    pub fn touch_all(&mut self) {
        self.all_touched = true;
    }

    pub fn draw<'a>(
        &mut self,
        node: &Gd<Node2D>,
        planks: usize,
        rigging: impl FnOnce() -> Rigging<'a>,
    ) {
        let (mut server, count) =
            (RenderingServer::singleton(), planks.div_ceil(PLANKS_PER_STRETCH));
        self.stretches
            .drain(count.min(self.stretches.len())..)
            .for_each(|item| server.free_rid(item));
        self.stretches.resize_with(count, || {
            let item = server.canvas_item_create();
            server.canvas_item_set_parent(item, node.get_canvas_item());
            item
        });
        if std::mem::take(&mut self.all_touched) {
            self.touched.extend(0..count);
        }
        let (touched, rigging) = (std::mem::take(&mut self.touched), rigging());
        for stretch in touched.into_iter().filter(|&stretch| stretch < count) {
            let start = stretch * PLANKS_PER_STRETCH;
            rigging.draw(self.stretches[stretch], start..planks.min(start + PLANKS_PER_STRETCH));
        }
    }
}

impl Drop for Ropes {
    fn drop(&mut self) {
        self.stretches.drain(..).for_each(|item| RenderingServer::singleton().free_rid(item));
    }
}

impl Rigging<'_> {
    fn draw(&self, item: Rid, planks: Range<usize>) {
        let (is_side, last) = (self.settings.is_side_view(), self.planks.len() - 1);
        let (mut ropes, mut hangers, mut posts) = (Vec::new(), Vec::new(), Vec::new());
        let mut tie =
            |from: [Vector2; 2], to: [Vector2; 2]| ropes.extend([from[0], to[0], from[1], to[1]]);
        let mut before = planks.start.checked_sub(1).map(|index| self.knots(index));
        for index in planks {
            let knots = self.knots(index);
            if let Some(before) =
                before.filter(|_| !self.bridge.is_cut_after(&self.planks[index - 1]))
            {
                tie(before, knots);
            }
            for (end, _) in [0, last]
                .into_iter()
                .enumerate()
                .filter(|&(_, at)| at == index && self.settings.anchored)
            {
                let anchor = self.anchor_knots(end, index);
                if end == 0 || !self.bridge.is_cut_after(&self.planks[index]) {
                    tie(anchor, knots);
                }
                let overhang = Vector2::DOWN * POST_WIDTH * 0.7;
                match is_side {
                    true => {
                        let overhang = (anchor[0] - anchor[1]).normalized_or_zero() * overhang.y;
                        posts.extend([anchor[1] - overhang, anchor[0] + overhang]);
                    }
                    false => posts.extend(
                        anchor
                            .into_iter()
                            .flat_map(|knot| [knot - overhang * 2.0, knot + overhang]),
                    ),
                }
            }
            if is_side && !self.bridge.has_collapsed() {
                hangers.extend(knots);
            }
            before = Some(knots);
        }
        let mut server = RenderingServer::singleton();
        server.canvas_item_clear(item);
        // Behind the planks from the side; from above, over them but under the bridge's own children.
        server.canvas_item_set_draw_index(
            item,
            if is_side { -1 } else { self.bridge.built.borrow().len().max(last + 1) as i32 - 1 },
        );
        let rope = self.settings.rope_color;
        for (points, color, width) in [
            (hangers, rope.darkened(0.25), ROPE_WIDTH * 0.6),
            (ropes, rope, ROPE_WIDTH),
            (posts, DARK_WOOD, POST_WIDTH),
        ] {
            if !points.is_empty() && points.iter().all(|point| point.is_finite()) {
                let (points, colors) =
                    (PackedVector2Array::from(points), PackedColorArray::from([color]));
                server.canvas_item_add_multiline_ex(item, &points, &colors).width(width).done();
            }
        }
    }

    /// Where the two ropes meet a plank: its left and right ends from above; from the side, its
    /// middle and the hand rail over it.
    fn knots(&self, index: usize) -> [Vector2; 2] {
        let plank = &self.planks[index];
        let pose = plank.node.peek().map_or(Transform2D::IDENTITY, |node| node.get_transform());
        if !self.settings.is_side_view() {
            return self.across(plank).map(|knot| pose * knot);
        }
        let middle = pose
            * Vector2::new(
                0.0,
                if plank.made.get().hangs { plank.settings.borrow().size.y / 2.0 } else { 0.0 },
            );
        let from_middle = 2.0 * (index as f32 + 0.5) / self.planks.len() as f32 - 1.0;
        // The rail droops between its posts, and falls slack against a cut bridge.
        let rail = if self.bridge.has_collapsed() {
            pose.b * 0.2
        } else {
            plank.rest().b * (0.7 + 0.3 * from_middle * from_middle)
        };
        [middle, middle - rail * self.settings.side_rail_height as f32]
    }

    fn anchor_knots(&self, end: usize, index: usize) -> [Vector2; 2] {
        let plank = &self.planks[index];
        let tied = Transform2D { origin: self.anchors[end].to_engine(), ..plank.rest() };
        let half = plank.settings.borrow().size.y / 2.0;
        let low = if plank.made.get().hangs { half } else { 0.0 };
        let upright = [
            Vector2::new(0.0, low),
            Vector2::new(0.0, low - self.settings.side_rail_height as f32),
        ];
        if self.settings.is_side_view() { upright } else { self.across(plank) }
            .map(|knot| tied * knot)
    }

    fn across(&self, plank: &Plank) -> [Vector2; 2] {
        let reach = plank.settings.borrow().size.x * 0.43;
        [Vector2::new(-reach, 0.0), Vector2::new(reach, 0.0)]
    }
}
