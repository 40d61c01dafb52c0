//! The one writer of a plank's transform.

use super::placement::Placement;
use crate::style;
use crate::support::Weak;
use godot::classes::RenderingServer;
use godot::prelude::*;
use heft_core::bridge::Motion;
use std::cell::{Cell, RefCell};

/// What every frame of motion touches comes first, so that it shares few cache lines.
#[derive(Default)]
#[repr(C)]
pub struct Pose {
    /// While Heft writes the transform, and so would hear its own changes.
    pub is_driven: Cell<bool>,
    /// `None` at rest.
    placement: RefCell<Option<Placement>>,
    /// From the displaced plank that this one is a copy of.
    inherited: Cell<Option<Placement>>,
}

impl Pose {
    /// What a copy needs in order to find its rest pose. Empty while it is there.
    pub fn copy_state(&self) -> PackedFloat32Array {
        self.placement.borrow().or(self.inherited.get()).map(Placement::pack).unwrap_or_default()
    }

    /// The engine sets a copy's transform after this, so it waits for [`Self::take_up_copy_state`].
    pub fn set_copy_state(&self, numbers: &PackedFloat32Array) {
        if self.placement.borrow().is_none() {
            self.inherited.set(Placement::unpack(numbers));
        }
    }

    /// Makes an inherited placement this plank's own. True if there was one, and the plank was at rest.
    pub fn take_up_copy_state(&self) -> bool {
        self.inherited
            .take()
            .is_some_and(|inherited| self.placement.replace(Some(inherited)).is_none())
    }

    /// Where the plank was placed, in its parent's space.
    pub fn rest(&self, node: &Weak<Node2D>) -> Transform2D {
        let current = node.transform().unwrap_or(Transform2D::IDENTITY);
        self.placement.borrow().map_or(current, |mut placement| {
            placement.absorb(current);
            placement.rest
        })
    }

    /// Puts the plank at a pose worked out from its rest pose. Says whether the game had moved it.
    pub fn displace(
        &self,
        node: &Weak<Node2D>,
        moving: bool,
        from_rest: impl FnOnce(Transform2D) -> Transform2D,
    ) -> bool {
        let Some(current) = node.transform() else { return false };
        let mut slot = self.placement.borrow_mut();
        if slot.is_none() {
            *slot = node.peek().map(|node| Placement::new(node));
        }
        let Some(placement) = slot.as_mut() else { return false };
        let was_moved = placement.absorb(current);
        let pose = from_rest(placement.rest);
        placement.written = pose;
        // Moving the node can run the game's scripts.
        drop(slot);
        self.drive(node, true);
        if pose != current {
            node.set_transform(pose);
        }
        self.drive(node, moving);
        was_moved
    }

    /// Says whether the game had moved the plank.
    pub fn put_back(&self, node: &Weak<Node2D>) -> bool {
        let (Some(mut placement), Some(mut live)) = (self.placement.take(), node.get()) else {
            return false;
        };
        let was_moved = placement.absorb(live.get_transform());
        self.drive(node, true);
        placement.restore(&mut live);
        self.drive(node, false);
        was_moved
    }

    #[inline]
    fn drive(&self, node: &Weak<Node2D>, is_driven: bool) {
        if self.is_driven.replace(is_driven) != is_driven {
            switch_driver(node, is_driven);
        }
    }
}

#[cold]
fn switch_driver(node: &Weak<Node2D>, is_driven: bool) {
    let Some(mut node) = node.get() else { return };
    node.set_notify_local_transform(!is_driven);
    // The plank is moved every frame, so interpolating between ticks would only make it lag. Its
    // parent's motion is still interpolated.
    if node.is_inside_tree() && node.is_physics_interpolated_and_enabled() {
        RenderingServer::singleton()
            .canvas_item_set_interpolated(node.get_canvas_item(), !is_driven);
        node.reset_physics_interpolation();
    }
}

/// Fades a plank in the renderer alone, so that no script runs and no property changes.
pub fn fade(node: &Weak<Node2D>, opacity: f32) {
    let Some(node) = node.peek() else { return };
    let (mut server, item, tint) =
        (RenderingServer::singleton(), node.get_canvas_item(), node.get_modulate());
    server.canvas_item_set_modulate(item, tint.with_alpha(tint.a * opacity));
    // A game that goes on tinting a fallen plank must not bring it back.
    let layers = if opacity > 0.0 { node.get_visibility_layer() } else { 0 };
    server.canvas_item_set_visibility_layer(item, layers);
}

/// From a plank at rest to where it is drawn.
#[inline]
pub fn shift(motion: Motion) -> Transform2D {
    let (sink, degrees) = style::sink_and_tilt(motion.sink, motion.turn_degrees());
    let (sin, cos) = (degrees.to_radians() as f32).sin_cos();
    Transform2D::from_cols(
        Vector2::new(cos, sin),
        Vector2::new(-sin, cos),
        Vector2::new(0.0, sink as f32),
    )
}
