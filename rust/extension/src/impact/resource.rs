//! The `HeftImpact` resource.

use super::options::Options;
use super::play::Hit;
use super::settings::{STOP_FREEZE, STOP_HIT_STOP, STOP_HOLD, STOP_NONE, Settings};
use crate::binding::argument::AnyValue;
use crate::binding::check::{
    Any, Call, CountUpTo, FINITE, FiniteColor, OneOf, POSITIVE, STRENGTH, UNIT,
};
use crate::binding::class::{State, class};
use crate::figure::pose::SQUASH_RANGE;
use crate::shake::character::HeftShake;
use crate::shake::{KICK_DEGREES, ZOOM_RANGE};
use crate::support::tree::{Place, Space};
use crate::{rumble, view};
use godot::classes::{AudioStream, LabelSettings};
use godot::prelude::*;
use std::cell::RefCell;

/// Only what a designer sets. What a hit needs while it plays lives elsewhere.
pub struct Recipe {
    settings: RefCell<Settings>,
}

impl State for Recipe {}

class! {
    /// A whole hit in one call: shake, hit-stop, flash, squash, knockback, number and rumble,
    /// and if you like sound, sparks and slow motion.
    ///
    /// Tune it in the inspector, or start from `addons/heft/presets/`. It holds no run-time state,
    /// so any number of enemies can share one. However many victims it is played on in one frame,
    /// it shakes and freezes once.
    #[class(tool, base = Resource)]
    HeftImpact(Resource, Recipe);

    properties {
        /// Whether it shakes, kicks and zooms the camera.
        #[export_group(name = "Shake")]
        #[export]
        shake_enabled: bool, Any => setting(shake_enabled);
        /// The trauma that it adds to the camera.
        #[export(range = (0.0, 1.0, 0.01))]
        trauma: f64, UNIT => setting(trauma);
        /// Below 1, repeated hits climb gradually to this trauma and no further. Set it for any gun
        /// or blade that hits many times a second. At 1, each hit simply adds its `trauma`.
        #[export(range = (0.0, 1.0, 0.01))]
        max_trauma: f64, UNIT => setting(max_trauma);
        /// A shake with its own character, played once on top of the trauma.
        #[export]
        shake: Option<Gd<HeftShake>>, Any => setting(shake);
        /// How hard it kicks the camera along the blow. 1 peaks at the shake's `max_offset`.
        #[export(range = (0.0, 2.0, 0.01, or_greater))]
        kick: f64, STRENGTH => setting(kick);
        /// The kick's direction on screen, with +y down, for a hit that has none of its own. Zero
        /// means no kick then.
        #[export]
        kick_direction: Vector2, FINITE => setting(kick_direction);
        /// How far it turns the view, as a gun's recoil: pitch (+x is up), yaw and roll. 2D takes
        /// only the roll.
        #[export(range = (-10.0, 10.0, 0.05, or_greater, or_less, suffix = "°"))]
        kick_angles: Vector3, KICK_DEGREES => setting(kick_angles);
        /// How much the picture grows for a moment, as a share of its size.
        #[export(range = (-0.5, 0.5, 0.005, or_greater))]
        zoom_amount: f64, ZOOM_RANGE => setting(zoom_amount);
        /// How long the picture takes to shrink back.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        zoom_duration: f64, POSITIVE => setting(zoom_duration);
        /// In 2D, every listening camera within this distance shakes, less when farther away. At 0
        /// the victim's own camera shakes in full.
        #[export(range = (0.0, 2000.0, 1.0, or_greater, suffix = "px"))]
        radius: f64, POSITIVE => setting(radius);
        /// The same as `radius`, for a 3D victim.
        #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m"))]
        radius_3d: f64, POSITIVE => setting(radius_3d);

        /// What stops: nothing, the whole game, or only the victim.
        #[export_group(name = "Stop")]
        #[export(enum = (None, Freeze, Hold, HitStop))]
        stop_mode: i64, OneOf(&["STOP_NONE", "STOP_FREEZE", "STOP_HOLD", "STOP_HIT_STOP"]) => setting(stop_mode);
        /// How long the stop lasts.
        #[export(range = (0.0, 0.5, 0.005, or_greater, suffix = "s"))]
        stop_duration: f64, POSITIVE => setting(stop_duration);
        /// With `STOP_HIT_STOP`, the stop plays whole even when the budget is spent.
        #[export]
        finisher: bool, Any => setting(finisher);

        /// How far a 2D victim trembles from side to side during the stop.
        #[export(range = (0.0, 16.0, 0.1, or_greater, suffix = "px"))]
        vibration: f64, POSITIVE => setting(vibration);
        /// The same as `vibration`, for a 3D victim.
        #[export(range = (0.0, 0.3, 0.005, or_greater, suffix = "m"))]
        vibration_3d: f64, POSITIVE => setting(vibration_3d);

        /// What the game's speed is multiplied by after the stop. At 1 there is no slow motion.
        #[export_group(name = "Slow Motion", prefix = "slow_motion_")]
        #[export(range = (0.0, 1.0, 0.01))]
        slow_motion_scale: f64, UNIT => setting(slow_motion_scale);
        /// How long the game stays slow, in unscaled time.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
        slow_motion_duration: f64, POSITIVE => setting(slow_motion_duration);
        /// How long it then takes to come back to speed.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
        slow_motion_ease_out: f64, POSITIVE => setting(slow_motion_ease_out);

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

        /// How high a 2D victim is thrown, with or without a direction. One that gravity would
        /// not bring down again is only drawn hopping.
        #[export_group(name = "Launch", prefix = "launch_")]
        #[export(range = (0.0, 400.0, 1.0, or_greater, suffix = "px"))]
        launch_height: f64, POSITIVE => setting(launch_height);
        /// The same as `launch_height`, for a 3D victim.
        #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
        launch_height_3d: f64, POSITIVE => setting(launch_height_3d);

        /// Whether the text that is passed to `play` shows as a number.
        #[export_group(name = "Number", prefix = "number_")]
        #[export]
        number_enabled: bool, Any => setting(number_enabled);
        /// The number's font, size, colour and outline. Empty means `Heft.number_style`.
        #[export]
        number_style: Option<Gd<LabelSettings>>, Any => setting(number_style);

        /// A sound that plays at the point of contact, once in a frame.
        #[export_group(name = "Sound")]
        #[export]
        sound: Option<Gd<AudioStream>>, Any => setting(sound.stream);
        /// The audio bus that it plays on. With no such bus, it plays on Master.
        #[export]
        sound_bus: StringName, Any => setting(sound.bus);
        /// Its volume.
        #[export(range = (-40.0, 12.0, 0.1, or_less, suffix = "dB"))]
        sound_volume_db: f64, -80.0..=24.0 => setting(sound.volume_db);
        /// How far its pitch strays from hit to hit. At 0.1 that is about a tenth, up or down.
        #[export(range = (0.0, 1.0, 0.01))]
        sound_pitch_variation: f64, UNIT => setting(sound.pitch_variation);
        /// The most copies of the sound that play at once. The oldest makes way.
        #[export(range = (1.0, 32.0, 1.0))]
        sound_voices: i64, CountUpTo(64) => setting(sound.voices);

        /// A scene, such as sparks, that appears at the point of contact and faces along the blow:
        /// +x in 2D, -z in 3D. Its particles and animations play through the stop.
        #[export_group(name = "Scene")]
        #[export]
        scene: Option<Gd<PackedScene>>, Any => setting(scene);
        /// How long the scene stays. At 0 it stays until its particles, animations and sounds are over.
        #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "s"))]
        scene_lifetime: f64, POSITIVE => setting(scene_lifetime);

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

        /// Whether its pixels shrink to fit a small view, or follow `heft/style/scale_2d`, as in the presets.
        #[export_group(name = "Pixel Art")]
        #[export]
        use_scale_2d: bool, Any => setting(use_scale_2d);
    }

    read_only {}

    /// Nothing stops.
    #[constant]
    const STOP_NONE: i64 = STOP_NONE;

    /// The whole game stops, as with `Heft.freeze`: exactly, and outside the budget.
    #[constant]
    const STOP_FREEZE: i64 = STOP_FREEZE;

    /// Only the victim stops, and the attacker if there is one, as with `Heft.hold`.
    #[constant]
    const STOP_HOLD: i64 = STOP_HOLD;

    /// The whole game stops, as with `Heft.hit_stop`: within the budget.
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
        Self::hit(&this, "HeftImpact.play", &victim, |call, _| {
            Options::plain(call, strength, text.0)
        });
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
        Self::hit(&this, "HeftImpact.play_from", &victim, |call, space| {
            let options = Options::plain(call, strength, text.0)?;
            Some(Options { from: Some(call.vector("from", &from, space)?), ..options })
        });
    }

    /// As `play`, with any of these options:
    ///
    /// - `from`: the global point that the hit came from. Or else `direction`: the way that it goes.
    /// - `at`: the point of contact, for the sound, the scene and the number.
    /// - `strength` and `text`: as for `play`.
    /// - `style`: a LabelSettings for the number.
    /// - `attacker`: a node that `STOP_HOLD` holds too. With no `from` or `direction`, the hit comes from it.
    /// - `camera`: the one camera that shakes, or a node that it shows.
    /// - `device`: the gamepad that rumbles.
    /// - `art`: the part that flashes, squashes and vibrates, if not the whole victim.
    #[func(gd_self)]
    fn play_with(this: Gd<Self>, victim: Variant, options: AnyDictionary) {
        Self::hit(&this, "HeftImpact.play_with", &victim, |call, space| {
            Options::read(call, &options, space)
        });
    }
}

impl HeftImpact {
    fn hit(
        this: &Gd<Self>,
        method: &'static str,
        victim: &Variant,
        options: impl FnOnce(Call, Space) -> Option<Options>,
    ) -> Option<()> {
        let (call, victim) = Call::begin_on(method, "victim", victim)?;
        let place = call.place("victim", &victim)?;
        Self::hit_on(this, &victim, place, options(call, place.space)?).play(call, &victim)
    }

    /// One playing of the impact in a game.
    pub fn hit_on(this: &Gd<Self>, victim: &Gd<Node>, place: Place, options: Options) -> Hit {
        let cameras = view::cameras_for(victim);
        let scale = if place.space == Space::TwoD { view::scale_2d(victim, &cameras) } else { 1.0 };
        Hit { cameras, ..Self::hit_at(this, place, options, scale) }
    }

    pub fn scene_for(this: &Gd<Self>, _space: Option<Space>) -> Option<Gd<PackedScene>> {
        Self::state(this).settings.borrow().scene.clone()
    }

    /// One playing of the impact as it is now.
    pub fn hit_at(this: &Gd<Self>, place: Place, options: Options, scale: f64) -> Hit {
        let settings = Self::state(this).settings.borrow().clone();
        Hit { impact: this.clone().upcast(), settings, place, options, cameras: Vec::new(), scale }
    }
}

#[godot_api]
impl IResource for HeftImpact {
    fn init(base: Base<Resource>) -> Self {
        Self::with_state(base, Recipe { settings: RefCell::default() })
    }
}
