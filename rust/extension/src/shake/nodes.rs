//! ScreenShake2D and ScreenShake3D, as the game sees them.

use super::shaker::Shaker;
use super::{KICK_DEGREES, listeners, settings};
use crate::binding::check::{Any, Call, FINITE, NON_NEGATIVE, OneOf, UNIT};
use crate::binding::class::{class, stepping, unborrowed};
use crate::binding::help;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::tree::Space;
use crate::support::{Weak, role};
use crate::view::Camera;
use godot::classes::notify::NodeNotification;
use godot::classes::{Camera2D, Camera3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use heft_core::shake::Pose;
use std::rc::Rc;

pub fn to_array(pose: Pose, space: Space) -> VarArray {
    match space {
        Space::TwoD => varray![pose.offset.to_engine(), pose.angles.x],
        Space::ThreeD => varray![pose.offset.to_engine(), pose.angles.to_engine()],
    }
}

/// Stops a shake node, or every shake on a camera.
pub fn clear(node: &Gd<Node>) {
    let shakers = match_class! { node.clone(),
        shake @ ScreenShake2D => vec![ScreenShake2D::state(&shake)],
        shake @ ScreenShake3D => vec![ScreenShake3D::state(&shake)],
        other => {
            let camera = Space::of(&other).and_then(|space| Camera::from_node(&other, space));
            camera.as_ref().map(listeners::shakers_on).unwrap_or_default()
        }
    };
    for shaker in &shakers {
        shaker.stop();
    }
}

/// The editor shows and saves only a camera that was chosen.
fn visible_camera(shaker: &Shaker) -> Option<Gd<Node>> {
    if role::in_editor() { shaker.chosen_camera() } else { shaker.camera() }?.node()
}

fn set_sustain(shaker: &Rc<Shaker>, level: f64) {
    shaker.change_and_wake(|shake| {
        // Nothing decays in the editor, where trauma that only sustain raised would stay and be saved.
        if role::in_editor() && shake.trauma() == shake.sustain() {
            shake.stop();
        }
        shake.set_sustain(level);
    });
}

macro_rules! screen_shake {
    ($(#[$($help:tt)*])* $class:ident, $camera:ident, $space:expr; $($own_properties:tt)*) => {
        class! {
            $(#[$($help)*])*
            #[class(tool, base = Node)]
            $class(Node, Shaker);

            properties {
                /// The camera to shake. Leave it empty to use the parent. In a running game this
                /// reads as the camera in use.
                #[export]
                camera: Option<Gd<$camera>>, Any => calls(
                    |shaker| visible_camera(shaker).map(Gd::cast),
                    |shaker, camera: Option<Gd<$camera>>| shaker.choose_camera(camera.map(Gd::upcast))
                );
                /// Whether the shake goes on the camera's properties or only on what is drawn.
                #[export(enum = (Camera, View))]
                apply_mode: i64, OneOf(&["APPLY_CAMERA", "APPLY_VIEW"]) => setting(apply_mode, Shaker::move_over);
                /// Whether `Heft.shake_at`, emitters and impacts with a radius reach this node.
                #[export]
                listening: bool, Any => setting(listening);

                /// How shaken the camera is, from 0 to 1. Any rise starts a shake.
                ///
                /// Leaving the tree takes the shake off the camera, and keeps the trauma.
                #[export_group(name = "Trauma")]
                #[export(range = (0.0, 1.0, 0.01))]
                trauma: f64, UNIT => calls(
                    |shaker| shaker.model().trauma(),
                    |shaker, trauma| shaker.change_and_wake(|shake| shake.set_trauma(trauma))
                );
                /// Raises `trauma` to this level and keeps it from decaying below: for engines,
                /// earthquakes or a hand-held camera.
                #[export(range = (0.0, 1.0, 0.01))]
                sustain: f64, UNIT => calls(|shaker| shaker.model().sustain(), set_sustain);
                /// The trauma lost each second.
                #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "/s"))]
                decay: f64, NON_NEGATIVE => setting(decay);
                /// The amplitude is trauma to this power. Higher makes small hits subtler.
                #[export(range = (0.1, 4.0, 0.1, or_greater))]
                trauma_power: f64, 0.1..=100.0 => setting(trauma_power);

                $($own_properties)*

                /// How fast the shake wanders, in noise units a second.
                #[export_group(name = "Noise")]
                #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "Hz"))]
                frequency: f64, 0.0..=1000.0 => setting(frequency);
                /// Any integer. The same seed always gives the same motion.
                #[export]
                noise_seed: i64, Any => setting(noise_seed, Shaker::renew_noise);
                /// The kind of noise: `WAVEFORM_SMOOTH` or `WAVEFORM_CLASSIC`.
                #[export(enum = (Smooth, Classic))]
                waveform: i64, OneOf(&["WAVEFORM_SMOOTH", "WAVEFORM_CLASSIC"]) => setting(waveform, Shaker::renew_noise);

                /// When false, only `step` advances the shake.
                #[export_group(name = "Timing")]
                #[export]
                auto_process: bool, Any => setting(auto_process);
                /// Run on unscaled time, so that the shake goes on through a freeze, and keep
                /// running while the tree is paused unless `process_mode` says otherwise.
                #[export]
                ignore_time_scale: bool, Any => setting(ignore_time_scale);
            }

            read_only {}

            /// A shake has begun from rest.
            #[signal]
            fn started();

            /// Trauma has reached 0, any kick is over, and the camera is back where the game has it.
            #[signal]
            fn settled();

            /// Noise that flows from frame to frame.
            #[constant]
            const WAVEFORM_SMOOTH: i64 = settings::WAVEFORM_SMOOTH;

            /// Whumpkit Lite's exact motion, which is nearly white noise at 60 fps.
            #[constant]
            const WAVEFORM_CLASSIC: i64 = settings::WAVEFORM_CLASSIC;

            /// Add the shake to the camera's offset and rotation, where scripts can see it. While
            /// something else drives or smooths those, shake what is drawn.
            #[constant]
            const APPLY_CAMERA: i64 = settings::APPLY_CAMERA;

            /// Shake what is drawn, and leave the camera's properties and the player's aim alone.
            #[constant]
            const APPLY_VIEW: i64 = settings::APPLY_VIEW;
        }

        stepping! {
            $class,
            /// Advances the noise by exactly `delta` seconds, moves the camera, then decays trauma.
        }

        #[godot_api(secondary)]
        impl $class {
            /// Adds to `trauma`, which stays from 0 to 1. Try 0.45 for a light hit and 0.9 for a
            /// heavy one.
            #[func(gd_self)]
            fn add_trauma(this: Gd<Self>, amount: f64) {
                if let Some(call) = Call::begin("add_trauma", this.instance_id())
                    && let Some(amount) = call.admit("amount", amount, FINITE)
                {
                    Self::state(&this).add_trauma(amount);
                }
            }

            /// Jolts the camera along `direction` (+y is down the screen) and springs it back.
            /// Strength 1 peaks at `max_offset`. It replaces any earlier kick.
            ///
            /// The peak comes on the very next step, at any frame rate, and the kick is over in 0.28 s.
            #[func(gd_self)]
            fn kick(this: Gd<Self>, direction: Vector2, #[opt(default = 1.0)] strength: f64) {
                if let Some(call) = Call::begin("kick", this.instance_id())
                    && let Some(direction) = call.admit("direction", direction, FINITE)
                    && let Some(strength) = call.admit("strength", strength, 0.0..=100.0)
                {
                    Self::state(&this).kick(direction.to_core(), strength);
                }
            }

            /// Clears trauma, sustain and any kick, and puts the camera back at once, with no signal.
            #[func(gd_self)]
            fn stop(this: Gd<Self>) {
                if Call::begin("stop", this.instance_id()).is_some() {
                    Self::state(&this).stop();
                }
            }

            /// The amplitude, from 0 to 1: `trauma` to the power of `trauma_power`.
            #[func]
            fn get_shake(&self) -> f64 {
                self.state.model().amplitude(&self.state.tuning())
            }

            /// The shake now, with kick and comfort: the offset as a Vector2, then the rotation in
            /// radians (a float in 2D; a Vector3 of pitch, yaw and roll in 3D). It changes nothing.
            #[func]
            fn sample(&self) -> VarArray {
                to_array(self.state.sample(), $space)
            }
        }

        #[godot_api]
        impl INode for $class {
            fn init(base: Base<Node>) -> Self {
                let node = Weak::new(&base.to_init_gd());
                Self::with_state(base, Shaker::new(Some(node), $space))
            }

            fn on_notification(&mut self, what: NodeNotification) {
                let shaker = self.state.clone();
                unborrowed(self, what, || shaker.notify(what));
            }

            fn on_validate_property(&self, property: &mut PropertyInfo) {
                // In a game `camera` reads as the parent, which must not be saved or duplicated.
                if property.property_name == "camera" && !role::in_editor() && self.state.chosen_camera().is_none() {
                    property.usage = PropertyUsageFlags::EDITOR;
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                help::packed(self.state.configuration_warnings())
            }
        }
    };
}

screen_shake! {
    /// Shakes a Camera2D.
    ///
    /// Make it a child of the camera and call `add_trauma` when something hits. The shake adds to
    /// the camera's `offset` and `rotation`, and leaves them exactly where the game has them.
    ScreenShake2D, Camera2D, Space::TwoD;

    /// The largest offset, in pixels.
    #[export_group(name = "Size")]
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    max_offset: Vector2, FINITE => setting(max_offset);
    /// The largest roll. With `APPLY_CAMERA` it shows only if the camera's `ignore_rotation` is off.
    #[export(range = (0.0, 45.0, 0.1, or_greater, suffix = "°"))]
    max_roll_degrees: f64, -360.0..=360.0 => setting(max_roll_degrees);
    /// Move in whole pixels and do not roll, for pixel art.
    #[export]
    whole_pixels: bool, Any => setting(whole_pixels);
    /// Keep the same size on screen at any zoom.
    #[export]
    ignore_zoom: bool, Any => setting(ignore_zoom);
    /// Never show anything beyond the camera's limits.
    #[export]
    stay_in_limits: bool, Any => setting(stay_in_limits);
}

screen_shake! {
    /// Shakes a Camera3D.
    ///
    /// Make it a child of the camera and call `add_trauma` when something hits. The shake adds to
    /// the camera's `h_offset`, `v_offset` and `rotation`, and leaves them exactly where the game
    /// has them.
    ScreenShake3D, Camera3D, Space::ThreeD;

    /// The largest offset across and up the screen, in metres.
    #[export_group(name = "Size")]
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "m"))]
    max_offset: Vector2, FINITE => setting(max_offset);
    /// The largest pitch, yaw and roll, in degrees.
    #[export(range = (0.0, 45.0, 0.1, or_greater, suffix = "°"))]
    max_angles: Vector3, -360.0..=360.0 => setting(max_angles);
}

#[godot_api(secondary)]
impl ScreenShake2D {
    /// The editor's warning that the camera's Ignore Rotation hides the roll. Empty if the roll
    /// shows, there is none, or there is no camera.
    #[func]
    fn get_roll_warning(&self) -> GString {
        self.state.roll_warning().unwrap_or_default().into()
    }
}

#[godot_api(secondary)]
impl ScreenShake3D {
    /// Turns the view by `degrees` of pitch (+x is up), yaw and roll, and springs it back exactly.
    /// Rapid kicks add up, to at most three times one of them. The aim turns too while the shake is on the camera's properties.
    ///
    /// The turn comes on the next step, and is over in 0.38 s.
    #[func(gd_self)]
    fn kick_angles(this: Gd<Self>, degrees: Vector3) {
        if let Some(call) = Call::begin("kick_angles", this.instance_id())
            && let Some(degrees) = call.admit("degrees", degrees, KICK_DEGREES)
        {
            Self::state(&this).kick_angles(degrees);
        }
    }
}
