//! `Heft`'s methods that shake and zoom the view.

use super::handle::HeftShakeHandle;
use super::nodes::to_array;
use super::{ZOOM_RANGE, listeners, playing};
use crate::binding::check::{Call, NON_NEGATIVE, STRENGTH, UNIT, describe};
use crate::singleton::Heft;
use crate::support::tree::Space;
use crate::view::{self, Camera};
use godot::prelude::*;
use heft_core::figure::Precedence;
use heft_core::shake::{Pose, reach};
use std::sync::Once;

#[godot_api(secondary)]
impl Heft {
    /// Adds `trauma` to the camera that shows `source`. In split screen, that is the camera that
    /// `source` is or carries, or else those that have it in view. It uses the camera's ScreenShake
    /// node. With none, it shakes the view with that node's defaults.
    ///
    /// Of several such nodes, it uses the oldest.
    #[func(gd_self)]
    fn shake(_heft: Gd<Self>, source: Variant, trauma: f64) {
        if let Some((call, source)) = Call::begin_on("Heft.shake", "source", &source)
            && let Some(trauma) = call.admit("trauma", trauma, -1.0..=1.0)
            && call.inside_tree("source", &source).is_some()
        {
            for listener in audience("shake", &source) {
                listener.shaker.add_trauma(trauma);
            }
        }
    }

    /// Shakes every listening camera in `source`'s world by its distance from `source`. The
    /// visible amplitude falls in a straight line, from that of `trauma` to none at `radius`
    /// (pixels in 2D, metres in 3D).
    ///
    /// A camera listens if it has a shake node with `listening` on, or if it is a player's and has no shake
    /// node.
    #[func(gd_self)]
    fn shake_at(_heft: Gd<Self>, source: Variant, trauma: f64, radius: f64) {
        if let Some((call, source)) = Call::begin_on("Heft.shake_at", "source", &source)
            && let Some(trauma) = call.admit("trauma", trauma, UNIT)
            && let Some(radius) = call.admit("radius", radius, NON_NEGATIVE)
            && let Some(place) = call.place("source", &source)
        {
            for (listener, distance) in listeners::around(place) {
                if let Some(reach) = reach(distance, 0.0, radius) {
                    listener.shaker.add_trauma(listener.trauma_for(trauma, 1.0 - reach));
                }
            }
        }
    }

    /// Plays a HeftShake on the cameras that show `source`, and returns a handle with which to fade
    /// or stop it. Any number add up. One that loops follows `source` from camera to camera, and
    /// fades out when `source` leaves the tree.
    #[func(gd_self)]
    fn play_shake(
        _heft: Gd<Self>,
        source: Variant,
        shake: Variant,
        #[opt(default = 1.0)] strength: f64,
    ) -> Gd<HeftShakeHandle> {
        let play = || {
            let (call, source) = Call::begin_on("Heft.play_shake", "source", &source)?;
            let shake = call.resource("shake", &shake)?;
            let strength = call.admit("strength", strength, STRENGTH)?;
            call.inside_tree("source", &source)?;
            Some(playing::play(&source, &shake, strength))
        };
        HeftShakeHandle::new(play())
    }

    /// Draws the picture of the cameras that show `source` at 1 + `amount` times its size, and eases
    /// it back over `duration` seconds of unscaled time. The cameras' properties are left alone.
    ///
    /// A negative amount zooms out, and a new punch replaces the last. It works with every 3D projection.
    #[func(gd_self)]
    fn punch_zoom(
        _heft: Gd<Self>,
        source: Variant,
        #[opt(default = 0.1)] amount: f64,
        #[opt(default = 0.2)] duration: f64,
    ) {
        if let Some((call, source)) = Call::begin_on("Heft.punch_zoom", "source", &source)
            && let Some(amount) = call.admit("amount", amount, ZOOM_RANGE)
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
            && call.inside_tree("source", &source).is_some()
        {
            for listener in audience("punch_zoom", &source) {
                playing::punch(&source, listener, amount, duration, Precedence::Latest);
            }
        }
    }

    /// The sum of all shake on the nearest camera that shows `source`, in the form of a
    /// ScreenShake node's `sample()`. It lets a headless test see a shake that has no node.
    #[func]
    fn sample_shake(&self, source: Variant) -> VarArray {
        let (pose, space) = sample("Heft.sample_shake", &source);
        to_array(pose, space)
    }

    /// How many times its size the picture of the nearest camera that shows `source` is drawn at.
    /// It is 1 at rest.
    #[func]
    fn sample_zoom(&self, source: Variant) -> f64 {
        sample("Heft.sample_zoom", &source).0.magnification()
    }
}

/// The listeners that show `source`. Warns, once in a run, if there are none.
fn audience(method: &str, source: &Gd<Node>) -> Vec<listeners::Listener> {
    static NO_CAMERA: Once = Once::new();
    let audience = listeners::showing(source);
    if audience.is_empty() {
        NO_CAMERA.call_once(|| {
            let source = describe(source.instance_id());
            godot_warn!(
                "Heft.{method}(): no camera shows {source}, so nothing shakes. Add a Camera3D."
            );
        });
    }
    audience
}

fn sample(method: &'static str, source: &Variant) -> (Pose, Space) {
    let source = Call::begin_on(method, "source", source).map(|(_, source)| source);
    let camera = source.as_ref().and_then(view::nearest_camera);
    let space = camera.as_ref().map(Camera::space).or_else(|| Space::of(source.as_ref()?));
    let played = camera.as_ref().map(playing::total_on).unwrap_or_default();
    let shakers = camera.iter().flat_map(listeners::shakers_on);
    (shakers.fold(played, |sum, shaker| sum + shaker.sample()), space.unwrap_or(Space::TwoD))
}
