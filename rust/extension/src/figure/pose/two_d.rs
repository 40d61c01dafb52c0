//! Posing 2D figures. The renderer passes an item's transform on to its children.
//!
//! Under physics interpolation it keeps two transforms for each item and draws between them. Setting
//! the newer one would show only part of an effect, or none. So both are multiplied by the change
//! just before drawing, and by its inverse just after.

use super::Wobbles;
use crate::figure::parts::Figure;
use crate::frame;
use crate::support::convert::{ToCore, ToEngine, in_2d};
use crate::support::{Classed, IdMap, Native, Weak, direct, tree};
use crate::time::engine_clock;
use godot::classes::{
    CanvasItem, CanvasLayer, CharacterBody2D, Control, RenderingServer, RigidBody2D,
};
use godot::prelude::*;
use heft_core::geometry::turn_about;
use heft_core::{DAffine2, DVec2};

/// An item that moved farther than this in a tick was teleported, and so is not drawn in between.
const TELEPORT_PIXELS: f64 = 64.0;

#[derive(Default)]
pub struct Items {
    moved: IdMap<Moved>,
    has_undo: bool,
}

struct Moved {
    item: Weak<CanvasItem>,
    control: Option<Weak<Control>>,
    rid: Rid,
    /// A rider's lean, in the space of the item's parent. It stays until `unlean`.
    lean: Option<DAffine2>,
    /// In the item's own space, for this draw only.
    inner: Option<DAffine2>,
    /// In the space of the item's parent, for this draw only.
    outer: Option<DAffine2>,
    /// What takes the last draw's change off again, under interpolation.
    undo: Option<Transform2D>,
    /// Where the item was as the latest physics tick began.
    before_tick: Option<DVec2>,
}

impl Items {
    pub fn lean(&mut self, item: &Weak<CanvasItem>, global: DAffine2, parent: Option<DAffine2>) {
        let local = match parent {
            Some(parent) if item.is_top_level() == Some(false) => within(parent, global),
            _ => in_parent_space(item, global),
        };
        if let Some(local) = local
            && let Some(moved) = self.entry(item)
        {
            moved.lean = Some(local);
        }
    }

    pub fn unlean(&mut self, item: InstanceId) {
        if let Some(moved) = self.moved.get_mut(&item) {
            moved.lean = None;
        }
    }

    pub(super) fn add(&mut self, root: &Gd<Node>, wobbles: &Wobbles, figure: &Figure) {
        if !self.moved.contains_key(&root.instance_id_unchecked()) {
            if let Some(item) = root.as_a() {
                self.entry(&item);
            } else if let Some(layer) = root.as_a::<CanvasLayer>()
                && let Some(layer) = layer.peek()
            {
                return self.add_layer(layer, wobbles, figure);
            }
        }
        let Some(moved) = self.moved.get_mut(&root.instance_id_unchecked()) else { return };
        let pivot = moved.control.as_ref().and_then(Weak::peek).map_or(DVec2::ZERO, pivot);
        let scale = wobbles.scale();
        let mut inner = DAffine2::from_scale_angle_translation(scale, 0.0, pivot - scale * pivot);
        let needs_global =
            wobbles.is_shifted() || !figure.detached.is_empty() || !figure.bystanders.is_empty();
        if !needs_global {
            moved.inner = Some(inner);
            return;
        }
        let Some(parent) = moved.item.peek().map(tree::parent_space) else { return };
        let Some(local) = moved.local_transform() else { return };
        let global = parent * local;
        inner = turn_about(pivot, wobbles.roll(figure)) * inner;
        inner.translation += global.inverse().transform_vector2(wobbles.shift().truncate());
        if !wobbles.sways.is_empty() {
            let Some(place) = tree::Place::of(root) else { return };
            inner = global.inverse() * in_2d(wobbles.sway(figure, place.point)) * global * inner;
        }
        moved.inner = Some(inner);
        let change = global * inner * global.inverse();
        for item in &figure.detached {
            self.carry(item, change);
        }
        for item in &figure.bystanders {
            self.move_by(item, |outer| Some(outer * in_parent_space(item, change.inverse())?));
        }
    }

    /// Moves an item, and what inherits its transform, by a transform of its canvas.
    pub fn carry(&mut self, item: &Weak<CanvasItem>, change: DAffine2) {
        self.move_by(item, |outer| Some(in_parent_space(item, change)? * outer));
    }

    /// A layer shakes about the middle of the screen. Its items are moved one by one, which leaves
    /// out those in the group `heft_ignore`.
    fn add_layer(&mut self, layer: &Gd<CanvasLayer>, wobbles: &Wobbles, figure: &Figure) {
        let Some(viewport) = layer.get_viewport() else { return };
        let middle = viewport.get_visible_rect().size.to_core() / 2.0;
        let on_screen = DAffine2::from_translation(wobbles.shift().truncate())
            * turn_about(middle, wobbles.roll(figure));
        let to_screen = layer.get_final_transform().to_core();
        let is_outermost = |item: &Gd<CanvasItem>| {
            item.is_set_as_top_level()
                || item.get_parent().is_none_or(|above| !above.is::<CanvasItem>())
        };
        for part in figure.items.iter().filter(|part| part.node.peek().is_some_and(is_outermost)) {
            self.carry(&part.node, to_screen.inverse() * on_screen * to_screen);
        }
    }

    pub fn draw(&mut self) {
        if self.moved.is_empty() {
            return;
        }
        let is_interpolating = frame::is_interpolating();
        self.moved.retain(|_, moved| {
            let is_posed = moved.draw(is_interpolating);
            self.has_undo |= moved.undo.is_some();
            is_posed
        });
    }

    pub fn undo(&mut self) {
        if !std::mem::take(&mut self.has_undo) {
            return;
        }
        self.moved.values_mut().for_each(Moved::undo);
    }

    pub fn put_back(&mut self, item: InstanceId) {
        if let Some(mut moved) = self.moved.remove(&item) {
            moved.undo();
            moved.lean = None;
            moved.draw(false);
        }
    }

    pub fn begin_tick(&mut self) {
        self.undo();
        if self.moved.is_empty() || !frame::is_interpolating() {
            return;
        }
        for moved in self.moved.values_mut() {
            // Physics has moved a rigid body by now, so its step is worked out from its velocity.
            let is_known = moved.item.peek().is_some_and(|item| {
                item.is_physics_interpolated_and_enabled() && !item.is::<RigidBody2D>()
            });
            moved.before_tick = if is_known {
                moved.local_transform().map(|local| local.translation)
            } else {
                None
            };
        }
    }

    fn move_by(
        &mut self,
        item: &Weak<CanvasItem>,
        combine: impl FnOnce(DAffine2) -> Option<DAffine2>,
    ) {
        if let Some(moved) = self.entry(item) {
            moved.outer = combine(moved.outer.unwrap_or(DAffine2::IDENTITY));
        }
    }

    fn entry(&mut self, item: &Weak<CanvasItem>) -> Option<&mut Moved> {
        let rid = Rid::new(item.canvas_item()?);
        Some(self.moved.entry(item.id()).or_insert_with(|| Moved {
            item: item.clone(),
            control: item.as_a(),
            rid,
            lean: None,
            inner: None,
            outer: None,
            undo: None,
            before_tick: None,
        }))
    }
}

impl Moved {
    /// Says whether the item is still there and posed. An item that is no longer posed is put back.
    fn draw(&mut self, is_interpolating: bool) -> bool {
        let (inner, outer) = (self.inner.take(), self.outer.take());
        let is_posed = inner.is_some() || outer.is_some() || self.lean.is_some();
        let Some(local) = self.local_transform() else { return false };
        let around = outer.unwrap_or(DAffine2::IDENTITY) * self.lean.unwrap_or(DAffine2::IDENTITY);
        if is_posed
            && is_interpolating
            && let Some(item) = self.item.peek()
            && item.is_physics_interpolated()
        {
            let change = inner.map_or(around, |inner| {
                let shown =
                    DAffine2 { translation: self.shown_origin(item, local.translation), ..local };
                around * shown * inner * shown.inverse()
            });
            if change.is_finite() && change.inverse().is_finite() {
                RenderingServer::singleton()
                    .canvas_item_transform_physics_interpolation(self.rid, change.to_engine());
                self.undo = Some(change.inverse().to_engine());
            }
        } else {
            let drawn = around * local * inner.unwrap_or(DAffine2::IDENTITY);
            direct::renderer().set_item_transform(
                self.rid.to_u64(),
                if drawn.is_finite() { drawn } else { local }.to_engine(),
            );
        }
        is_posed
    }

    fn undo(&mut self) {
        if let Some(undo) = self.undo.take()
            && let Some(local) = self.local_transform()
        {
            let mut server = RenderingServer::singleton();
            server.canvas_item_transform_physics_interpolation(self.rid, undo);
            // This leaves no rounding behind, and is right even if the game has moved the item
            // since the draw, as it can with a render thread.
            server.canvas_item_set_transform(self.rid, local.to_engine());
        }
    }

    /// The transform that the item itself gives the renderer.
    fn local_transform(&self) -> Option<DAffine2> {
        let local = self.item.transform()?.to_core();
        Some(
            self.control
                .as_ref()
                .and_then(Weak::peek)
                .map_or(local, |control| as_drawn(control, local)),
        )
    }

    /// Where interpolation draws the item's origin. The renderer cannot be asked.
    fn shown_origin(&self, item: &Gd<CanvasItem>, origin: DVec2) -> DVec2 {
        let step = self.before_tick.map_or_else(|| last_step(item), |before| origin - before);
        let yet_to_go = 1.0 - engine_clock::tick_fraction();
        if step.length() < TELEPORT_PIXELS { origin - step * yet_to_go } else { origin }
    }
}

/// How far a body moved in the latest tick, in its parent's space.
fn last_step(item: &Gd<CanvasItem>) -> DVec2 {
    let step = match_class! { item.clone(),
        body @ CharacterBody2D => if body.can_process() { body.get_position_delta() } else { Vector2::ZERO },
        body @ RigidBody2D => body.get_linear_velocity() * body.get_physics_process_delta_time() as f32,
        _ => return DVec2::ZERO,
    };
    tree::parent_space(item).inverse().transform_vector2(step.to_core())
}

fn in_parent_space(item: &Weak<CanvasItem>, global: DAffine2) -> Option<DAffine2> {
    within(tree::parent_space(item.peek()?), global)
}

fn within(parent: DAffine2, global: DAffine2) -> Option<DAffine2> {
    Some(parent.inverse() * global * parent).filter(DAffine2::is_finite)
}

/// A Control's pivot, or else its centre.
fn pivot(control: &Gd<Control>) -> DVec2 {
    // `pivot_offset_ratio` came with Godot 4.6.
    let pivot = control.get_pivot_offset().to_core() + share_of_size(control, "pivot_offset_ratio");
    if pivot == DVec2::ZERO { control.get_size().to_core() / 2.0 } else { pivot }
}

/// A Control snaps itself to pixels, and from Godot 4.7 on may add a purely visual offset. Its
/// `get_transform` shows neither.
fn as_drawn(control: &Gd<Control>, mut local: DAffine2) -> DAffine2 {
    let is_square_on = (control.get_rotation() * 4.0).sin().abs() < 1e-5;
    if is_square_on
        && control
            .get_viewport()
            .is_some_and(|viewport| viewport.is_snap_controls_to_pixels_enabled())
    {
        local.translation = (local.translation + 0.5).floor();
    }
    let is_on = |property: &str| control.native(property).booleanize();
    if !is_on("offset_transform_enabled") || !is_on("offset_transform_visual_only") {
        return local;
    }
    let point = |property: &str| {
        vector(control, property) + share_of_size(control, &format!("{property}_ratio"))
    };
    let (pivot, position) = (point("offset_transform_pivot"), point("offset_transform_position"));
    let angle = control.native("offset_transform_rotation").try_to().unwrap_or(0.0);
    local
        * DAffine2::from_scale_angle_translation(
            vector(control, "offset_transform_scale"),
            angle,
            pivot + position,
        )
        * DAffine2::from_translation(-pivot)
}

/// Zero if this engine has no such property.
fn vector(control: &Gd<Control>, property: &str) -> DVec2 {
    control.native(property).try_to::<Vector2>().unwrap_or_default().to_core()
}

fn share_of_size(control: &Gd<Control>, property: &str) -> DVec2 {
    vector(control, property) * control.get_size().to_core()
}
