//! Showing a preview in the editor's own 2D or 3D view.

use crate::figure;
use crate::support::Weak;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::tree::{self, Place};
use godot::classes::{CanvasItem, EditorInterface, RenderingServer};
use godot::prelude::*;
use heft_core::bridge::Bounds;
use heft_core::geometry::{magnify_about, turn_about};
use heft_core::shake::Pose;
use heft_core::view::Lens;
use heft_core::{DAffine2, DVec2};

/// A shake moves the picture by at most this share of the editor's view.
const MOST_SHAKE: f64 = 0.06;
/// These draw a tinted shape over the victim, in the editor alone.
const OVERLAYS: [&str; 2] = ["CollisionShape2D", "CollisionPolygon2D"];

/// The victim's collision shapes, which the renderer leaves out for as long as this lives.
pub struct HiddenShapes(Vec<Weak<CanvasItem>>);

impl HiddenShapes {
    pub fn new(victim: &Gd<Node>) -> Self {
        let mut shapes = Vec::new();
        tree::walk(victim.clone(), |node| {
            if OVERLAYS.iter().any(|&class| node.is_class(class)) {
                let shape = node.clone().cast::<CanvasItem>();
                RenderingServer::singleton().canvas_item_set_self_modulate(
                    shape.get_canvas_item(),
                    Color::TRANSPARENT_WHITE,
                );
                shapes.push(shape.into());
            }
            true
        });
        Self(shapes)
    }
}

impl Drop for HiddenShapes {
    fn drop(&mut self) {
        for shape in self.0.iter().filter_map(Weak::peek) {
            RenderingServer::singleton()
                .canvas_item_set_self_modulate(shape.get_canvas_item(), shape.get_self_modulate());
        }
    }
}

/// The editor pans and zooms with the viewport's global transform, so the shake goes on that.
pub fn shake_2d(pose: Pose) {
    let Some(view) = EditorInterface::singleton().get_editor_viewport_2d() else { return };
    let (size, at_rest) = (view.get_visible_rect().size.to_core(), view.get_final_transform());
    let offset = at_rest
        .to_core()
        .transform_vector2(-pose.offset)
        .clamp_length_max(size.min_element() * MOST_SHAKE);
    let shown = turn_about(size / 2.0, -pose.angles.x)
        * magnify_about(size / 2.0, pose.magnification())
        * DAffine2::from_translation(offset)
        * at_rest.to_core();
    let shown = if pose == Pose::default() { at_rest } else { shown.to_engine() };
    RenderingServer::singleton()
        .viewport_set_global_canvas_transform(view.get_viewport_rid(), shown);
}

pub fn lens_2d() -> Option<Lens> {
    let view = EditorInterface::singleton().get_editor_viewport_2d()?;
    Some(Lens::flat(view.get_final_transform().to_core(), view.get_visible_rect().size.to_core()))
}

/// The share of a path that the victim can be drawn along and stay in view.
pub fn share_in_view(
    victim: &Gd<Node>,
    lens: Lens,
    path: impl Iterator<Item = heft_core::DVec3> + Clone,
) -> f64 {
    let origin = || {
        Bounds::around(Place::of(victim).map_or_else(Default::default, |place| place.point), 0.0)
    };
    let bounds = figure::bounds(victim).unwrap_or_else(origin);
    let shows =
        |point| lens.project(point).is_some_and(|spot| spot == spot.clamp(DVec2::ZERO, lens.size));
    // A victim that is wholly in view stays so. Otherwise only its centre has to.
    let whole = bounds.corners();
    let watched = if whole.into_iter().all(shows) { whole } else { [bounds.centre; 8] };
    let fits = |share: &f64| {
        path.clone().all(|step| watched.iter().all(|&point| shows(point + step * *share)))
    };
    (0..40).map(|step| 0.85f64.powi(step)).find(fits).unwrap_or(1.0)
}
