//! `Heft.shake`, `shake_at` and `sample_shake`.

use super::listeners;
use super::nodes::to_array;
use crate::binding::check::{Call, POSITIVE, UNIT, describe};
use crate::singleton::Heft;
use crate::support::tree::Space;
use crate::view::{self, Camera};
use godot::prelude::*;
use heft_core::shake::{Pose, reach};
use std::sync::Once;

#[godot_api(secondary)]
impl Heft {
    /// Adds `trauma` to the camera that shows `source`. In split screen, that is the camera that
    /// `source` is or carries, or else those that have it in view. It uses the camera's ScreenShake
    /// node. With none, it shakes the view with that node's defaults.
    #[func(gd_self)]
    fn shake(_heft: Gd<Self>, source: Variant, trauma: f64) {
        static NO_CAMERA: Once = Once::new();
        if let Some((call, source)) = Call::begin_on("Heft.shake", "source", &source)
            && let Some(trauma) = call.admit("trauma", trauma, -1.0..=1.0)
            && call.inside_tree("source", &source).is_some()
        {
            let audience = listeners::showing(&source);
            if audience.is_empty() {
                NO_CAMERA.call_once(|| {
                    let source = describe(source.instance_id());
                    godot_warn!("Heft.shake(): no camera shows {source}, so nothing shakes. Add a Camera2D or Camera3D.");
                });
            }
            for listener in audience {
                listener.shaker.add_trauma(trauma);
            }
        }
    }

    /// Shakes every listening camera in `source`'s world by its distance from `source`. The
    /// visible amplitude falls in a straight line, from that of `trauma` to none at `radius`
    /// (pixels in 2D, metres in 3D).
    #[func(gd_self)]
    fn shake_at(_heft: Gd<Self>, source: Variant, trauma: f64, radius: f64) {
        if let Some((call, source)) = Call::begin_on("Heft.shake_at", "source", &source)
            && let Some(trauma) = call.admit("trauma", trauma, UNIT)
            && let Some(radius) = call.admit("radius", radius, POSITIVE)
            && let Some(place) = call.place("source", &source)
        {
            for (listener, distance) in listeners::around(place) {
                if let Some(reach) = reach(distance, 0.0, radius) {
                    listener.shaker.add_trauma(listener.trauma_for(trauma, 1.0 - reach));
                }
            }
        }
    }

    /// The sum of all shake on the nearest camera that shows `source`, in the form of a
    /// ScreenShake node's `sample()`. It lets a headless test see a shake that has no node.
    #[func]
    fn sample_shake(&self, source: Variant) -> VarArray {
        let source =
            Call::begin_on("Heft.sample_shake", "source", &source).map(|(_, source)| source);
        let camera = source.as_ref().and_then(view::nearest_camera);
        let space = camera.as_ref().map(Camera::space).or_else(|| Space::of(source.as_ref()?));
        let shakers = camera.iter().flat_map(listeners::shakers_on);
        to_array(
            shakers.fold(Pose::default(), |sum, shaker| sum + shaker.sample()),
            space.unwrap_or(Space::TwoD),
        )
    }
}
