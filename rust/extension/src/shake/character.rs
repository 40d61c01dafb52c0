//! The `HeftShake` resource, and its layers.

use super::{ZOOM_RANGE, settings};
use crate::binding::argument::ArrayOf;
use crate::binding::check::{Any, FINITE, POSITIVE};
use crate::binding::class::{State, class};
use crate::style;
use crate::support::convert::ToCore;
use crate::support::tree::Space;
use godot::prelude::*;
use heft_core::shake::{Character, Layer, Pose};
use std::cell::RefCell;

pub struct Recipe<T> {
    settings: RefCell<T>,
}

impl<T> State for Recipe<T> {}

pub struct ShakeSettings {
    attack: f64,
    duration: f64,
    looping: bool,
    layers: ArrayOf<HeftShakeLayer>,
    use_scale_2d: bool,
}

pub struct LayerSettings {
    frequency: f64,
    offset: Vector2,
    offset_3d: Vector2,
    angles: Vector3,
    zoom: f64,
}

type ShakeRecipe = Recipe<ShakeSettings>;
type LayerRecipe = Recipe<LayerSettings>;

/// Whether a playing goes on until it is stopped.
#[derive(Clone, Copy)]
pub enum Looping {
    AsSet,
    Never,
    Always,
}

class! {
    /// A shake with a character of its own: a hand-held camera, an earthquake, an engine, a bump.
    ///
    /// Play it with `Heft.play_shake`, or give it to a HeftImpact or an emitter. Start from
    /// `addons/heft/presets/shakes/`. It shakes only what is drawn, and any number of them add up.
    #[class(tool, base = Resource)]
    HeftShake(Resource, ShakeRecipe);

    properties {
        /// How long it takes to reach full strength.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
        attack: f64, POSITIVE => setting(attack);
        /// How long it lasts, attack included. It dies away over the rest of that time.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
        duration: f64, POSITIVE => setting(duration);
        /// Whether `Heft.play_shake` keeps it at full strength until it is faded or stopped.
        #[export]
        looping: bool, Any => setting(looping);
        /// The motions that it adds up. A slow, wide layer under a fast, small one looks natural.
        #[export]
        layers: ArrayOf<HeftShakeLayer>, Any => setting(layers);
        /// Whether its 2D offsets shrink to fit a small view, or follow `heft/style/scale_2d`, as in the presets.
        #[export]
        use_scale_2d: bool, Any => setting(use_scale_2d);
    }

    read_only {}
}

class! {
    /// One motion of a HeftShake: how fast it wanders, and the most that it moves each way.
    #[class(tool, base = Resource)]
    HeftShakeLayer(Resource, LayerRecipe);

    properties {
        /// How fast it wanders, in noise units a second.
        #[export(range = (0.0, 60.0, 0.05, or_greater, suffix = "Hz"))]
        frequency: f64, 0.0..=1000.0 => setting(frequency);
        /// The largest offset of a 2D view.
        #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "px"))]
        offset: Vector2, FINITE => setting(offset);
        /// The largest offset of a 3D view, across and up the screen.
        #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
        offset_3d: Vector2, FINITE => setting(offset_3d);
        /// The largest pitch, yaw and roll. A 2D view takes only the roll, which is z.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "°"))]
        angles: Vector3, -360.0..=360.0 => setting(angles);
        /// The most that the picture grows or shrinks, as a share of its size.
        #[export(range = (0.0, 0.5, 0.001))]
        zoom: f64, ZOOM_RANGE => setting(zoom);
    }

    read_only {}
}

impl HeftShake {
    /// The shake as it is now, for a view in `space`.
    pub fn character(this: &Gd<Self>, space: Space, looping: Looping, scale_2d: f64) -> Character {
        let recipe = Self::state(this);
        let shake = recipe.settings.borrow();
        let scale = if shake.use_scale_2d { scale_2d } else { 1.0 };
        let layer = |layer: Gd<HeftShakeLayer>| {
            let recipe = HeftShakeLayer::state(&layer);
            let own = recipe.settings.borrow();
            let offset = space.pick(own.offset.to_core() * scale, own.offset_3d.to_core());
            let amplitude =
                Pose { offset, angles: settings::angles(own.angles, space), zoom: own.zoom };
            Layer { frequency: own.frequency, amplitude }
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

#[godot_api]
impl IResource for HeftShake {
    fn init(base: Base<Resource>) -> Self {
        let settings = ShakeSettings {
            attack: 0.0,
            duration: 0.5,
            looping: false,
            layers: ArrayOf(Array::new()),
            use_scale_2d: false,
        };
        Self::with_state(base, Recipe { settings: RefCell::new(settings) })
    }
}

#[godot_api]
impl IResource for HeftShakeLayer {
    fn init(base: Base<Resource>) -> Self {
        let settings = LayerSettings {
            frequency: 10.0,
            offset: Vector2::splat(8.0 * style::scale_2d() as f32),
            offset_3d: Vector2::ZERO,
            angles: Vector3::new(0.5, 0.5, 0.0),
            zoom: 0.0,
        };
        Self::with_state(base, Recipe { settings: RefCell::new(settings) })
    }
}
