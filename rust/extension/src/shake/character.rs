//! The `HeftShake` resource, and its layers.

use super::{ZOOM_RANGE, settings};
use crate::binding::argument::ArrayOf;
use crate::binding::check::{Any, FINITE, NON_NEGATIVE};
use crate::binding::resource::resource;
use crate::style;
use crate::support::convert::ToCore;
use crate::support::tree::Space;
use godot::prelude::*;
use heft_core::shake::{Character, Layer, Pose};

/// Whether a HeftShake goes on until it is stopped.
#[derive(Clone, Copy)]
pub enum Looping {
    AsSet,
    Never,
    Always,
}

resource! {
    /// A shake with a character of its own: a hand-held camera, an earthquake, an engine, a bump.
    ///
    /// Play it with `Heft.play_shake`, or give it to a HeftImpact or an emitter. Start from
    /// `addons/heft/presets/shakes/`. It shakes only what is drawn, and any number of them add up.
    ///
    /// It follows `whole_pixels`, `ignore_zoom` and `stay_in_limits` on the camera's shake node.
    HeftShake(ShakeSettings);

    properties {
        /// How long it takes to reach full strength.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
        attack: f64 = 0.0, NON_NEGATIVE;
        /// How long it lasts, attack included. It dies away over the rest of that time.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
        duration: f64 = 0.5, NON_NEGATIVE;
        /// Whether `Heft.play_shake` keeps it at full strength until it is faded or stopped.
        #[export]
        looping: bool = false, Any;
        /// The motions that it adds up. A slow, wide layer under a fast, small one looks natural.
        #[export]
        layers: ArrayOf<HeftShakeLayer> = ArrayOf(Array::new()), Any;
        /// Whether its 2D offsets shrink to fit a small view, or follow `heft/style/scale_2d`, as in the presets.
        #[export]
        use_scale_2d: bool = false, Any;
    }
}

resource! {
    /// One motion of a HeftShake: how fast it wanders, and the most that it moves each way.
    HeftShakeLayer(LayerSettings);

    properties {
        /// How fast it wanders, in noise units a second.
        #[export(range = (0.0, 60.0, 0.05, or_greater, suffix = "Hz"))]
        frequency: f64 = 10.0, 0.0..=1000.0;
        /// The largest offset of a 2D view.
        #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "px"))]
        offset: Vector2 = Vector2::splat(8.0 * style::scale_2d() as f32), FINITE;
        /// The largest offset of a 3D view, across and up the screen.
        #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
        offset_3d: Vector2 = Vector2::ZERO, FINITE;
        /// The largest pitch, yaw and roll. A 2D view takes only the roll, which is z.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "°"))]
        angles: Vector3 = Vector3::new(0.5, 0.5, 0.0), -360.0..=360.0;
        /// The most that the picture grows or shrinks, as a share of its size.
        #[export(range = (0.0, 0.5, 0.001))]
        zoom: f64 = 0.0, ZOOM_RANGE;
    }
}

impl HeftShake {
    /// The shake as it is now, for a view in `space`.
    pub fn character(this: &Gd<Self>, space: Space, looping: Looping, scale_2d: f64) -> Character {
        let shake = Self::settings(this);
        let scale = if shake.use_scale_2d { scale_2d } else { 1.0 };
        let layer = |layer: Gd<HeftShakeLayer>| {
            let layer = HeftShakeLayer::settings(&layer);
            let offset = space.pick(layer.offset.to_core() * scale, layer.offset_3d.to_core());
            let amplitude =
                Pose { offset, angles: settings::angles(layer.angles, space), zoom: layer.zoom };
            Layer { frequency: layer.frequency, amplitude }
        };
        let loops = match looping {
            Looping::AsSet => shake.looping,
            Looping::Never => false,
            Looping::Always => true,
        };
        Character {
            attack: shake.attack,
            duration: (!loops).then_some(shake.duration),
            layers: shake.layers.0.iter_shared().flatten().map(layer).collect(),
        }
    }
}
