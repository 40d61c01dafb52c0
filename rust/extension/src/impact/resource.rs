//! The `HeftImpact` resource: each property, with its default and its limit.

use crate::binding::argument::ArrayOf;
use crate::binding::check::{
    Any, CountUpTo, FINITE, FiniteColor, NON_NEGATIVE, OneOf, STRENGTH, UNIT,
};
use crate::binding::resource::resource;
use crate::effect::HeftEffect;
use crate::figure::pose::SQUASH_RANGE;
use crate::shake::character::HeftShake;
use crate::shake::{KICK_DEGREES, ZOOM_RANGE};
use crate::support::tree::Space;
use crate::{rumble, style};
use godot::classes::{AudioStream, LabelSettings};
use godot::prelude::*;

pub const STOP_NONE: i64 = 0;
pub const STOP_FREEZE: i64 = 1;
pub const STOP_HOLD: i64 = 2;
pub const STOP_HIT_STOP: i64 = 3;

resource! {
    /// A whole hit in one call: shake, hit-stop, flash, squash, knockback, number and rumble,
    /// and if you like sound, sparks and slow motion.
    ///
    /// Tune it in the inspector, or start from `addons/heft/presets/`. It holds no run-time state,
    /// so any number of enemies can share one. However many victims it is played on in one frame,
    /// it shakes and freezes once.
    HeftImpact(Settings);

    properties {
        /// Whether it shakes, kicks and zooms the camera.
        #[export_group(name = "Shake")]
        #[export]
        shake_enabled: bool = true, Any;
        /// The trauma that it adds to the camera.
        #[export(range = (0.0, 1.0, 0.01))]
        trauma: f64 = 0.45, UNIT;
        /// Below 1, repeated hits climb gradually to this trauma and no further. Set it for any gun
        /// or blade that hits many times a second. At 1, each hit simply adds its `trauma`.
        #[export(range = (0.0, 1.0, 0.01))]
        max_trauma: f64 = 1.0, UNIT;
        /// A shake with its own character, played once on top of the trauma.
        #[export]
        shake: Option<Gd<HeftShake>> = None, Any;
        /// How hard it kicks the camera along the blow. 1 peaks at the shake's `max_offset`.
        #[export(range = (0.0, 2.0, 0.01, or_greater))]
        kick: f64 = 0.3, STRENGTH;
        /// The kick's direction on screen, with +y down, for a hit that has none of its own. Zero
        /// means no kick then.
        #[export]
        kick_direction: Vector2 = Vector2::ZERO, FINITE;
        /// How far it turns the view, as a gun's recoil: pitch (+x is up), yaw and roll. 2D takes
        /// only the roll.
        #[export(range = (-10.0, 10.0, 0.05, or_greater, or_less, suffix = "°"))]
        kick_angles: Vector3 = Vector3::ZERO, KICK_DEGREES;
        /// How much the picture grows for a moment, as a share of its size.
        #[export(range = (-0.5, 0.5, 0.005, or_greater))]
        zoom_amount: f64 = 0.0, ZOOM_RANGE;
        /// How long the picture takes to shrink back.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        zoom_duration: f64 = 0.2, NON_NEGATIVE;
        /// In 2D, every listening camera within this distance shakes, less when farther away. At 0
        /// the victim's own camera shakes in full.
        ///
        /// A hit beyond the reach of every player's camera does not stop the game or rumble. A radius also
        /// pushes the bridges in it.
        #[export(range = (0.0, 2000.0, 1.0, or_greater, suffix = "px"))]
        radius: f64 = 0.0, NON_NEGATIVE;
        /// The same as `radius`, for a 3D victim.
        #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m"))]
        radius_3d: f64 = 0.0, NON_NEGATIVE;

        /// What stops: nothing, the whole game, or only the victim.
        #[export_group(name = "Stop")]
        #[export(enum = (None, Freeze, Hold, HitStop))]
        stop_mode: i64 = STOP_HIT_STOP, OneOf(&["STOP_NONE", "STOP_FREEZE", "STOP_HOLD", "STOP_HIT_STOP"]);
        /// How long the stop lasts.
        #[export(range = (0.0, 0.5, 0.005, or_greater, suffix = "s"))]
        stop_duration: f64 = 0.05, NON_NEGATIVE;
        /// With `STOP_HIT_STOP`, the stop plays whole even when the budget is spent.
        #[export]
        finisher: bool = false, Any;

        /// How far a 2D victim trembles from side to side during the stop.
        #[export(range = (0.0, 16.0, 0.1, or_greater, suffix = "px"))]
        vibration: f64 = 0.0, NON_NEGATIVE;
        /// The same as `vibration`, for a 3D victim.
        #[export(range = (0.0, 0.3, 0.005, or_greater, suffix = "m"))]
        vibration_3d: f64 = 0.0, NON_NEGATIVE;

        /// What the game's speed is multiplied by after the stop. At 1 there is no slow motion.
        ///
        /// Slow motion marks a hit as rare, so a hit has none within a second of the end of the last such
        /// hit's.
        #[export_group(name = "Slow Motion", prefix = "slow_motion_")]
        #[export(range = (0.0, 1.0, 0.01))]
        slow_motion_scale: f64 = 1.0, UNIT;
        /// How long the game stays slow, in unscaled time.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
        slow_motion_duration: f64 = 0.4, NON_NEGATIVE;
        /// How long it then takes to come back to speed.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
        slow_motion_ease_out: f64 = 0.3, NON_NEGATIVE;

        /// Whether the victim flashes.
        #[export_group(name = "Flash", prefix = "flash_")]
        #[export]
        flash_enabled: bool = true, Any;
        /// The colour of the flash. Its alpha is the strength.
        #[export]
        flash_color: Color = Color::WHITE, FiniteColor;
        /// How long the flash lasts.
        #[export(range = (0.0, 0.5, 0.005, or_greater, suffix = "s"))]
        flash_duration: f64 = 0.1, NON_NEGATIVE;
        /// In 3D, only the victim's outline takes the colour, and the rest keeps its shading.
        #[export]
        flash_rim: bool = false, Any;

        /// Whether the victim is squashed.
        #[export_group(name = "Squash", prefix = "squash_")]
        #[export]
        squash_enabled: bool = true, Any;
        /// The share of its height that the victim loses. Negative stretches it.
        #[export(range = (-2.0, 0.9, 0.01))]
        squash_amount: f64 = 0.25, SQUASH_RANGE;
        /// How long it takes to spring back.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        squash_duration: f64 = 0.2, NON_NEGATIVE;

        /// Whether `play_from` knocks the victim away. Static bodies and Controls stay put.
        #[export_group(name = "Knock", prefix = "knock_")]
        #[export]
        knock_enabled: bool = true, Any;
        /// How far a 2D victim goes.
        #[export(range = (0.0, 400.0, 1.0, or_greater, suffix = "px"))]
        knock_distance: f64 = 32.0 * style::scale_2d(), NON_NEGATIVE;
        /// How far a 3D victim goes.
        #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
        knock_distance_3d: f64 = 0.5, NON_NEGATIVE;
        /// How long the knockback takes, in game time.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        knock_duration: f64 = 0.15, NON_NEGATIVE;
        /// With a radius, the knock is whole within a tenth of it, and falls to none at its edge.
        #[export]
        knock_falloff: bool = false, Any;

        /// How high a 2D victim is thrown, with or without a direction. One that gravity would
        /// not bring down again is only drawn hopping.
        ///
        /// A 3D character that turns out to have no gravity is lowered again.
        #[export_group(name = "Launch", prefix = "launch_")]
        #[export(range = (0.0, 400.0, 1.0, or_greater, suffix = "px"))]
        launch_height: f64 = 0.0, NON_NEGATIVE;
        /// The same as `launch_height`, for a 3D victim.
        #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
        launch_height_3d: f64 = 0.0, NON_NEGATIVE;

        /// Whether the text that is passed to `play` shows as a number.
        #[export_group(name = "Number", prefix = "number_")]
        #[export]
        number_enabled: bool = true, Any;
        /// The number's font, size, colour and outline. Empty means `Heft.number_style`.
        #[export]
        number_style: Option<Gd<LabelSettings>> = None, Any;

        /// A sound that plays at the point of contact, once in a frame.
        ///
        /// The most audible hit of the frame plays it, once through even if it loops. It sounds the same for
        /// the same picture, at any zoom or field of view, unless the game has an audio listener node. On a
        /// HUD, or in a viewport with no audio listener, it has no position.
        #[export_group(name = "Sound")]
        #[export]
        sound: Option<Gd<AudioStream>> = None, Any;
        /// The audio bus that it plays on. With no such bus, it plays on Master.
        #[export]
        sound_bus: StringName = "Master".into(), Any;
        /// Its volume.
        #[export(range = (-40.0, 12.0, 0.1, or_less, suffix = "dB"))]
        sound_volume_db: f64 = 0.0, -80.0..=24.0;
        /// How far its pitch strays from hit to hit. At 0.1 that is about a tenth, up or down.
        #[export(range = (0.0, 1.0, 0.01))]
        sound_pitch_variation: f64 = 0.08, UNIT;
        /// The most copies of the sound that play at once. The oldest makes way.
        #[export(range = (1.0, 32.0, 1.0))]
        sound_voices: i64 = 4, CountUpTo(64);

        /// A scene, such as sparks, that appears at the point of contact and faces along the blow:
        /// +x in 2D, -z in 3D. Its particles and animations play through the stop.
        ///
        /// Its root has to be 2D or 3D as the victim is. Heft starts its particles as one-shots, and its
        /// animated sprites, apart from sub-emitters and those that its own animation starts. Its scripts and
        /// tweens do wait for the stop. The Compatibility renderer draws GPU particles a frame late.
        ///
        /// A root in the group `heft_fitted`, as in Heft's own sparks, fits the view in 2D, and appears in
        /// the middle of the figure unless the hit has an `at`.
        #[export_group(name = "Scene")]
        #[export]
        scene: Option<Gd<PackedScene>> = None, Any;
        /// For a 3D victim, this takes the place of `scene`, so that one impact can have both.
        #[export]
        scene_3d: Option<Gd<PackedScene>> = None, Any;
        /// How long the scene stays. At 0 it stays until its particles, animations and sounds are over.
        #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "s"))]
        scene_lifetime: f64 = 0.0, NON_NEGATIVE;

        /// Whether a gamepad rumbles.
        #[export_group(name = "Rumble", prefix = "rumble_")]
        #[export]
        rumble_enabled: bool = true, Any;
        /// How hard it rumbles.
        #[export(range = (0.0, 1.0, 0.01))]
        rumble_strength: f64 = 0.4, UNIT;
        /// How long it rumbles.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        rumble_duration: f64 = 0.1, NON_NEGATIVE;
        /// Which gamepad rumbles.
        #[export(range = (0.0, 15.0, 1.0))]
        rumble_device: i64 = 0, rumble::DEVICES;

        /// More effects to play with the rest: Heft's own, such as a HeftDissolve, or your scripts.
        #[export_group(name = "Effects")]
        #[export]
        effects: ArrayOf<HeftEffect> = ArrayOf(Array::new()), Any;

        /// Whether its pixels shrink to fit a small view, or follow `heft/style/scale_2d`, as in the presets.
        #[export_group(name = "Pixel Art")]
        #[export]
        use_scale_2d: bool = false, Any;
    }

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

impl Settings {
    pub fn scene_for(&self, space: Space) -> Option<&Gd<PackedScene>> {
        space.pick(None, self.scene_3d.as_ref()).or(self.scene.as_ref())
    }
}
