//! How much of the screen an effect on a node changes, for the limit on flashing.

use super::parts::Figure;
use super::{State, bounds};
use crate::comfort::flashing::{self, Change, Viewfinder};
use crate::support::tree::{self, Space};
use crate::support::{Classed, IdMap, Weak, name, state};
use godot::classes::{
    CanvasItem, CanvasModulate, CollisionShape2D, Control, DirectionalLight2D, DirectionalLight3D,
    Light3D, MultiMeshInstance2D, PointLight2D, TileMap, WorldEnvironment,
};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::bridge::Bounds;
use heft_core::screen::{Onset, Tone};
use heft_core::view::Rect;

/// A figure that is squashed or knocked lights more than its own box.
const MARGIN: f64 = 1.1;

/// The share that is left of a motion that the limit refuses. Every hit still shows.
pub const SOFTENED: f64 = 0.25;

enum Extent {
    Nothing,
    Within(Bounds),
    /// The change may cover all of the picture.
    Unknown,
}

/// A cache of where figures are on screen. Keep it for only one draw.
#[derive(Default)]
pub struct Areas {
    viewfinder: Viewfinder,
    by_root: IdMap<Vec<Rect>>,
}

/// Whether a change in how bright `node` looks may begin. If so, it has been counted. With
/// `is_shared`, other nodes that may be anywhere change with it.
pub fn may_change(node: &Gd<Node>, is_shared: bool, onset: Onset) -> bool {
    if !node.is_inside_tree() {
        return true;
    }
    let figure = state::<State>().figures.borrow_mut().of(node);
    let extent =
        if is_shared { Extent::Unknown } else { of_light(node).unwrap_or_else(|| of_art(&figure)) };
    flashing::admit(
        Change::Light,
        onset,
        &on_screen(node, &figure, extent, &mut Viewfinder::default()),
    )
}

/// Whether a figure may be drawn thrown this far and back, which takes it off its own place as a flash does.
pub fn may_leave(root: &Gd<Node>, way: DVec3, seconds: f64) -> bool {
    let figure = state::<State>().figures.borrow_mut().of(root);
    let extent = match of_art(&figure) {
        Extent::Within(bounds) => {
            Extent::Within(bounds.union(Bounds { centre: bounds.centre + way, ..bounds }))
        }
        other => other,
    };
    let onset = Onset { spare: 1, ..Onset::fading(Tone::MOTION, seconds) };
    flashing::admit(
        Change::Light,
        onset,
        &on_screen(root, &figure, extent, &mut Viewfinder::default()),
    )
}

/// The share of its size that a drawn motion of a figure gets, if it begins now.
pub fn share_of_motion(root: Option<&Gd<Node>>) -> f64 {
    let Some(root) = root.filter(|root| root.is_inside_tree()) else { return 1.0 };
    let figure = state::<State>().figures.borrow_mut().of(root);
    Areas::default().share_of_motion(root, &figure)
}

impl Areas {
    pub fn may_flash(&mut self, root: &Gd<Node>, figure: &Figure, onset: Onset) -> bool {
        flashing::admit(Change::Light, onset, self.of(root, figure))
    }

    pub fn share_of_motion(&mut self, root: &Gd<Node>, figure: &Figure) -> f64 {
        let is_free =
            flashing::admit(Change::Light, Onset::steady(Tone::MOTION, 0.0), self.of(root, figure));
        if is_free { 1.0 } else { SOFTENED }
    }

    fn of(&mut self, root: &Gd<Node>, figure: &Figure) -> &[Rect] {
        let find = || on_screen(root, figure, of_art(figure), &mut self.viewfinder);
        self.by_root.entry(root.instance_id_unchecked()).or_insert_with(find)
    }
}

fn on_screen(
    root: &Gd<Node>,
    figure: &Figure,
    extent: Extent,
    viewfinder: &mut Viewfinder,
) -> Vec<Rect> {
    // A layer or a plain Node is in no world, but its art is.
    let part = || {
        figure
            .items
            .first()
            .map(|part| part.node.as_node())
            .or(figure.instances.first().map(|part| part.node.as_node()))
    };
    let stand_in =
        if Space::of(root).is_none() { part().and_then(|part| part.get()) } else { None };
    let node = stand_in.as_ref().unwrap_or(root);
    match (extent, Space::of(node)) {
        (Extent::Nothing, _) => Vec::new(),
        (Extent::Within(bounds), Some(space)) => {
            viewfinder.areas(node, space, Some(Bounds { half: bounds.half * MARGIN, ..bounds }))
        }
        (_, Some(space)) => viewfinder.areas(node, space, None),
        (_, None) => Vec::from_iter(node.get_viewport().as_ref().map(flashing::area_of)),
    }
}

/// The engine does not tell how large a script's drawing is, so its collision shapes stand for it.
fn of_art(figure: &Figure) -> Extent {
    let known = bounds::of_figure(figure);
    let mut parts = figure.items.iter().filter(|part| part.flashes).map(|part| &part.node);
    if !parts.any(has_no_known_size) {
        return known.map_or(Extent::Nothing, Extent::Within);
    }
    let shapes = figure.members().flat_map(|member| tree::children(&member)).filter_map(|node| {
        let rect = node.as_a::<CollisionShape2D>()?.peek()?.get_shape()?.get_rect();
        bounds::in_world(rect, &node.as_a()?)
    });
    shapes.chain(known).reduce(Bounds::union).map_or(Extent::Unknown, Extent::Within)
}

fn has_no_known_size(item: &Weak<CanvasItem>) -> bool {
    let is_drawn_by_script = item.has_method(name("_draw")) == Some(true) && !item.is::<Control>();
    is_drawn_by_script || item.is::<MultiMeshInstance2D>() || item.is::<TileMap>()
}

/// `None` for a node that lights nothing but itself.
fn of_light(node: &Gd<Node>) -> Option<Extent> {
    let is_everywhere = node.is::<DirectionalLight2D>()
        || node.is::<DirectionalLight3D>()
        || node.is::<CanvasModulate>()
        || node.is::<WorldEnvironment>();
    if is_everywhere {
        return Some(Extent::Unknown);
    }
    if let Some(light) = node.as_a::<Light3D>() {
        return Some(Extent::Within(bounds::of_instance(light.peek()?)));
    }
    let light = node.as_a::<PointLight2D>()?.get()?;
    let size = light.get_texture()?.get_size() * light.get_texture_scale();
    bounds::in_world(Rect2::new(light.get_texture_offset() - size / 2.0, size), &node.as_a()?)
        .map(Extent::Within)
}
