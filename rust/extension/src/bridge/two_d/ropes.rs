//! A Bridge2D's ropes and posts. The ropes are drawn in stretches, so that a rider on a very long
//! bridge redraws only those near it.

use super::item::Item;
use super::settings::Settings;
use super::strokes::{Picture, Stroke};
use crate::bridge::any_bridge::DARK_WOOD;
use crate::support::tree;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::rendering_server::{CanvasItemTextureFilter, CanvasItemTextureRepeat};
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::bridge::Rigging;
use std::collections::BTreeSet;
use std::mem::take;

const BAYS_PER_STRETCH: usize = 32;
/// From above, how far each rope is from the middle, as a share of the width.
const FROM_ABOVE: [f64; 2] = [-0.43, 0.43];
/// How far a post reaches past its ropes, in its own widths.
const OVERHANG: f64 = 0.7;

#[derive(Default)]
pub struct Ropes {
    // Children are dropped before their parents.
    stretches: Vec<Item>,
    items: Option<Items>,
    touched: BTreeSet<usize>,
    is_current: bool,
}

struct Items {
    /// The stretches' parent, which gives them their colour.
    tint: Item,
    posts: Item,
    root: Item,
}

impl Ropes {
    pub fn touch(&mut self, plank: usize) {
        if !self.stretches.is_empty() {
            // The rope that leaves a plank belongs to the next one.
            self.touched.extend(plank / BAYS_PER_STRETCH..=(plank + 1) / BAYS_PER_STRETCH);
        }
    }

    pub fn touch_all(&mut self) {
        self.is_current = false;
    }

    /// The item that everything is drawn under.
    pub fn root(&mut self, bridge: &Node2D) -> Rid {
        self.items(bridge).root.0
    }

    pub fn draw(&mut self, bridge: &Gd<Node2D>, settings: &Settings, rigging: &Rigging) {
        let tint = self.items(bridge).tint.0;
        RenderingServer::singleton().canvas_item_set_modulate(tint, settings.rope_color);
        if !std::mem::replace(&mut self.is_current, true) {
            self.start_again(bridge, settings, rigging);
        }
        for number in take(&mut self.touched) {
            if let Some(item) = self.stretches.get(number) {
                draw_stretch(item.0, number, settings, rigging);
            }
        }
    }

    fn items(&mut self, bridge: &Node2D) -> &Items {
        self.items.get_or_insert_with(|| {
            let root = Item::new(bridge.get_canvas_item(), 0);
            Items { tint: Item::new(root.0, 0), posts: Item::new(root.0, 1), root }
        })
    }

    fn start_again(&mut self, bridge: &Gd<Node2D>, settings: &Settings, rigging: &Rigging) {
        let Some(Items { tint, posts, root }) = &self.items else { return };
        let (mut server, is_shown) =
            (RenderingServer::singleton(), settings.ropes_visible && rigging.count > 0);
        let count = if is_shown { (rigging.count + 1).div_ceil(BAYS_PER_STRETCH) } else { 0 };
        self.stretches.resize_with(count, || Item::new(tint.0, 0));
        self.touched = (0..count).collect();
        // Behind the planks from the side; from above, over them but under the bridge's own children.
        let index = if settings.is_side_view() { -1 } else { rigging.count as i32 - 1 };
        server.canvas_item_set_draw_index(root.0, index);
        let filter = filter_of(bridge);
        for item in self.stretches.iter().chain([posts]) {
            server.canvas_item_set_default_texture_filter(item.0, filter);
        }
        if settings.rope_texture.is_some() {
            for item in &self.stretches {
                server.canvas_item_set_default_texture_repeat(
                    item.0,
                    CanvasItemTextureRepeat::ENABLED,
                );
            }
        }
        server.canvas_item_clear(posts.0);
        if is_shown {
            draw_posts(posts.0, settings, rigging);
        }
    }
}

fn sides(settings: &Settings) -> &'static [f64] {
    if settings.is_side_view() { &[0.0] } else { &FROM_ABOVE }
}

fn draw_stretch(item: Rid, number: usize, settings: &Settings, rigging: &Rigging) {
    let first = number * BAYS_PER_STRETCH;
    let numbers = first..(rigging.count + 1).min(first + BAYS_PER_STRETCH);
    let (mut ropes, mut hangers) = (Vec::new(), Vec::new());
    for bay in sides(settings).iter().flat_map(|&across| rigging.bays(numbers.clone(), across)) {
        // From above, the hand rail hides the rope under it.
        let shown = if settings.is_side_view() { 2 } else { 1 };
        ropes.extend(bay.ropes.into_iter().flatten().take(shown));
        hangers.extend(bay.hanger);
    }
    RenderingServer::singleton().canvas_item_clear(item);
    let picture = settings.rope_texture.as_ref().map_or(Picture::None, Picture::Repeated);
    let rope = Stroke { width: settings.rope_width, color: Color::WHITE, picture };
    Stroke { width: rope.width * 0.6, color: rope.color.darkened(0.25), picture }
        .draw(item, hangers);
    rope.draw(item, ropes);
}

fn draw_posts(item: Rid, settings: &Settings, rigging: &Rigging) {
    let overhang = settings.post_width * OVERHANG;
    let places =
        sides(settings).iter().flat_map(|&across| [0, 1].map(|end| rigging.post(end, across)));
    let posts = places.flatten().map(|[foot, top]| match (foot - top).try_normalize() {
        Some(down) => [top - down * overhang, foot + down * overhang],
        None if settings.is_side_view() => [foot; 2],
        None => [foot - DVec3::Y * 2.0 * overhang, foot + DVec3::Y * overhang],
    });
    let (picture, color) = match &settings.post_texture {
        Some(texture) => (Picture::Upright(texture), Color::WHITE),
        None => (Picture::None, DARK_WOOD),
    };
    Stroke { width: settings.post_width, color, picture }.draw(item, posts.collect());
}

/// Nodes inherit a filter, but the renderer's items do not.
fn filter_of(bridge: &Gd<Node2D>) -> CanvasItemTextureFilter {
    let items = tree::lineage(&bridge.clone().upcast())
        .map_while(|node| node.try_cast::<CanvasItem>().ok());
    let filter = items
        .map(|item| item.get_texture_filter())
        .find(|&filter| filter != TextureFilter::PARENT_NODE);
    CanvasItemTextureFilter::from_ord(filter.map_or(0, |filter| filter.ord()))
}
