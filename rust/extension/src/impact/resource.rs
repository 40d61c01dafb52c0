//! The `HeftImpact` resource.

use super::play::Hit;
use crate::binding::argument::AnyValue;
use crate::binding::check::{Any, Call, FINITE, FiniteColor, OneOf, POSITIVE, UNIT};
use crate::binding::class::{State, class};
use crate::figure::pose::SQUASH_RANGE;
use crate::support::Weak;
use crate::{number, rumble};
use godot::prelude::*;
use std::cell::RefCell;

pub const STOP_NONE: i64 = 0;
pub const STOP_FREEZE: i64 = 1;
pub const STOP_HOLD: i64 = 2;
pub const STOP_HIT_STOP: i64 = 3;

/// Only what a designer sets. What a hit needs while it plays lives elsewhere.
pub struct Recipe {
    settings: RefCell<Settings>,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub shake_enabled: bool,
    pub trauma: f64,
    pub kick: f64,
    pub kick_direction: Vector2,
    pub radius: f64,
    pub radius_3d: f64,
    pub stop_mode: i64,
    pub stop_duration: f64,
    pub finisher: bool,
    pub flash_enabled: bool,
    pub flash_color: Color,
    pub flash_duration: f64,
    pub squash_enabled: bool,
    pub squash_amount: f64,
    pub squash_duration: f64,
    pub knock_enabled: bool,
    pub knock_distance: f64,
    pub knock_distance_3d: f64,
    pub knock_duration: f64,
    pub knock_falloff: bool,
    pub number_enabled: bool,
    pub rumble_enabled: bool,
    pub rumble_strength: f64,
    pub rumble_duration: f64,
    pub rumble_device: i64,
}

impl State for Recipe {}

class! {
    /// A whole hit in one call: shake, hit-stop, flash, squash, knockback, number and rumble.
    ///
    /// Tune it in the inspector, or start from `addons/heft/presets/`. It holds no run-time state,
    /// so any number of enemies can share one. However many victims it is played on in one frame,
    /// it shakes and freezes once.
    #[class(tool, base = Resource)]
    HeftImpact(Resource, Recipe);

    properties {
        /// Whether it shakes and kicks the camera.
        #[export_group(name = "Shake")]
        #[export]
        shake_enabled: bool, Any => setting(shake_enabled);
        /// The trauma that it adds to the camera.
        #[export(range = (0.0, 1.0, 0.01))]
        trauma: f64, UNIT => setting(trauma);
        /// How hard it kicks the camera along the blow. 1 peaks at the shake's `max_offset`.
        #[export(range = (0.0, 2.0, 0.01, or_greater))]
        kick: f64, 0.0..=100.0 => setting(kick);
        /// The kick's direction on screen, with +y down, for a hit that has none of its own. Zero
        /// means no kick then.
        #[export]
        kick_direction: Vector2, FINITE => setting(kick_direction);
        /// In 2D, every listening camera within this distance shakes, less when farther away. At 0
        /// the victim's own camera shakes in full.
        #[export(range = (0.0, 2000.0, 1.0, or_greater, suffix = "px"))]
        radius: f64, POSITIVE => setting(radius);
        /// The same as `radius`, for a 3D victim.
        #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m"))]
        radius_3d: f64, POSITIVE => setting(radius_3d);

        /// What stops: nothing, the whole game, or only the victim. `STOP_HIT_STOP` is the one to
        /// use for the whole game: `STOP_FREEZE` gives scripts a `delta` of 0.
        #[export_group(name = "Stop")]
        #[export(enum = (None, Freeze, Hold, HitStop))]
        stop_mode: i64, OneOf(&["STOP_NONE", "STOP_FREEZE", "STOP_HOLD", "STOP_HIT_STOP"]) => setting(stop_mode);
        /// How long the stop lasts.
        #[export(range = (0.0, 0.5, 0.005, or_greater, suffix = "s"))]
        stop_duration: f64, POSITIVE => setting(stop_duration);
        /// With `STOP_HIT_STOP`, the stop plays whole even when the budget is spent.
        #[export]
        finisher: bool, Any => setting(finisher);

        /// Whether the victim flashes.
        #[export_group(name = "Flash", prefix = "flash_")]
        #[export]
        flash_enabled: bool, Any => setting(flash_enabled);
        /// The colour of the flash. Its alpha is the strength.
        #[export]
        flash_color: Color, FiniteColor => setting(flash_color);
        /// How long the flash lasts.
        #[export(range = (0.0, 0.5, 0.005, or_greater, suffix = "s"))]
        flash_duration: f64, POSITIVE => setting(flash_duration);

        /// Whether the victim is squashed.
        #[export_group(name = "Squash", prefix = "squash_")]
        #[export]
        squash_enabled: bool, Any => setting(squash_enabled);
        /// The share of its height that the victim loses. Negative stretches it.
        #[export(range = (-2.0, 0.9, 0.01))]
        squash_amount: f64, SQUASH_RANGE => setting(squash_amount);
        /// How long it takes to spring back.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        squash_duration: f64, POSITIVE => setting(squash_duration);

        /// Whether `play_from` knocks the victim away. Static bodies and Controls stay put.
        #[export_group(name = "Knock", prefix = "knock_")]
        #[export]
        knock_enabled: bool, Any => setting(knock_enabled);
        /// How far a 2D victim goes.
        #[export(range = (0.0, 400.0, 1.0, or_greater, suffix = "px"))]
        knock_distance: f64, POSITIVE => setting(knock_distance);
        /// How far a 3D victim goes.
        #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
        knock_distance_3d: f64, POSITIVE => setting(knock_distance_3d);
        /// How long the knockback takes, in game time.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        knock_duration: f64, POSITIVE => setting(knock_duration);
        /// With a radius, the knock is whole within a tenth of it, and falls to none at its edge.
        #[export]
        knock_falloff: bool, Any => setting(knock_falloff);

        /// Whether the text that is passed to `play` shows as a number.
        #[export_group(name = "Number", prefix = "number_")]
        #[export]
        number_enabled: bool, Any => setting(number_enabled);

        /// Whether a gamepad rumbles.
        #[export_group(name = "Rumble", prefix = "rumble_")]
        #[export]
        rumble_enabled: bool, Any => setting(rumble_enabled);
        /// How hard it rumbles.
        #[export(range = (0.0, 1.0, 0.01))]
        rumble_strength: f64, UNIT => setting(rumble_strength);
        /// How long it rumbles.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        rumble_duration: f64, POSITIVE => setting(rumble_duration);
        /// Which gamepad rumbles.
        #[export(range = (0.0, 15.0, 1.0))]
        rumble_device: i64, rumble::DEVICES => setting(rumble_device);
    }

    read_only {}

    /// Nothing stops.
    #[constant]
    const STOP_NONE: i64 = STOP_NONE;

    /// The whole game stops, as with `Heft.freeze`: exactly, and at scale 0. Scripts then run with
    /// a `delta` of 0, and whatever they divide by it becomes NaN or infinity.
    #[constant]
    const STOP_FREEZE: i64 = STOP_FREEZE;

    /// Only the victim stops, as with `Heft.hold`.
    #[constant]
    const STOP_HOLD: i64 = STOP_HOLD;

    /// The whole game stops, as with `Heft.hit_stop`: safely for scripts, and within the budget.
    #[constant]
    const STOP_HIT_STOP: i64 = STOP_HIT_STOP;
}

#[godot_api(secondary)]
impl HeftImpact {
    /// Plays the hit on `victim`, with no direction and so no knockback. `strength` scales the
    /// shake, stop, squash, knockback and rumble. `text` may be any value; empty shows no number.
    #[func(gd_self)]
    fn play(
        this: Gd<Self>,
        victim: Variant,
        #[opt(default = 1.0)] strength: f64,
        #[opt(default = AnyValue("".to_variant()))] text: AnyValue,
    ) {
        Self::hit(&this, "HeftImpact.play", &victim, None, strength, &text);
    }

    /// As `play`, for a hit that came from `from`, a global Vector2 or Vector3. The victim is
    /// knocked away from there, and the camera is kicked the same way.
    #[func(gd_self)]
    fn play_from(
        this: Gd<Self>,
        victim: Variant,
        from: Variant,
        #[opt(default = 1.0)] strength: f64,
        #[opt(default = AnyValue("".to_variant()))] text: AnyValue,
    ) {
        Self::hit(&this, "HeftImpact.play_from", &victim, Some(&from), strength, &text);
    }
}

impl HeftImpact {
    fn hit(
        this: &Gd<Self>,
        method: &'static str,
        victim: &Variant,
        from: Option<&Variant>,
        strength: f64,
        text: &AnyValue,
    ) -> Option<()> {
        let (call, victim) = Call::begin_on(method, "victim", victim)?;
        let strength = call.admit("strength", strength, 0.0..=100.0)?;
        let place = call.place("victim", &victim)?;
        let from = match from {
            Some(from) => Some(call.vector("from", from, place.space)?),
            None => None,
        };
        let settings = *Self::state(this).settings.borrow();
        let has_text = settings.number_enabled && !text.0.is_nil();
        // Turning an object into text runs its script, which may free the victim.
        let victim = Weak::new(&victim);
        let text = if has_text { number::admit(call, &text.0)? } else { GString::new() };
        Hit { impact: this.instance_id(), settings, place, from, strength }
            .play(&victim.get()?, text);
        Some(())
    }
}

#[godot_api]
impl IResource for HeftImpact {
    fn init(base: Base<Resource>) -> Self {
        let settings = Settings {
            shake_enabled: true,
            trauma: 0.45,
            kick: 0.3,
            kick_direction: Vector2::ZERO,
            radius: 0.0,
            radius_3d: 0.0,
            stop_mode: STOP_FREEZE,
            stop_duration: 0.05,
            finisher: false,
            flash_enabled: true,
            flash_color: Color::WHITE,
            flash_duration: 0.1,
            squash_enabled: true,
            squash_amount: 0.25,
            squash_duration: 0.2,
            knock_enabled: true,
            knock_distance: 32.0,
            knock_distance_3d: 0.5,
            knock_duration: 0.15,
            knock_falloff: false,
            number_enabled: true,
            rumble_enabled: true,
            rumble_strength: 0.4,
            rumble_duration: 0.1,
            rumble_device: 0,
        };
        Self::with_state(base, Recipe { settings: RefCell::new(settings) })
    }
}
