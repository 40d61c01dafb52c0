//! The one writer of each gamepad's motors, and of a phone's.

mod api;

use crate::binding::check::Limit;
use crate::comfort::Strength;
use crate::frame::pause::{self, Origin, Owner};
use crate::frame::{self, Feature, Tick};
use crate::support::state;
use crate::support::state::Borrowing;
use godot::classes::{DisplayServer, Input, Os};
use godot::prelude::*;
use heft_core::rumble::RumbleMix;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub const DEVICES: RangeInclusive<i64> = 0..=15;
/// What Godot 4.7 and later give as the `device` of a keyboard's and a mouse's events.
const KEYBOARD_AND_MOUSE: [i64; 2] = [16, 32];
/// The device of the mouse events that the engine makes from touches.
pub const TOUCH_AS_MOUSE: i64 = -1;
/// Stands for the phone's own motor among the gamepads.
const HANDHELD: i64 = -2;
/// In case the game hangs, the motors are told to stop by themselves this long after we would.
const MARGIN_SECONDS: f64 = 0.1;

pub const FEATURE: Feature = Feature { name: "rumble", advance, ..Feature::NONE };

#[derive(Default)]
struct State {
    pads: RefCell<BTreeMap<i32, Pad>>,
}

#[derive(Default)]
struct Pad {
    mix: RumbleMix,
    sent_strength: f64,
    sent_until: f64,
    origin: Origin,
}

/// A gamepad, or the device of any other input event, which a game may pass on without looking.
pub struct AnyDevice;

impl Limit<i64> for AnyDevice {
    fn admit(&self, device: i64) -> Result<i64, (String, String)> {
        if KEYBOARD_AND_MOUSE.contains(&device) { Ok(device) } else { DEVICES.admit(device) }
    }
}

pub fn rumble(strength: f64, duration: f64, device: i64) {
    let device =
        if matches!(device, 0 | TOUCH_AS_MOUSE) && is_handheld() { HANDHELD } else { device };
    if strength == 0.0 || duration == 0.0 || !(DEVICES.contains(&device) || device == HANDHELD) {
        return;
    }
    state::<State>().pads.with_borrow_mut(|pads| {
        let pad = pads.entry(device as i32).or_default();
        if pause::waits(Owner::Nobody(&mut pad.origin)) {
            pad.mix = RumbleMix::default();
        }
        pad.origin = Origin::now();
        pad.mix.add(strength, duration);
        pad.send(device as i32);
    });
}

/// Whether the player holds a phone or a tablet, and no gamepad. Safari cannot vibrate, and says so each time.
fn is_handheld() -> bool {
    let can_vibrate = cfg!(any(target_os = "android", target_os = "ios"))
        || (cfg!(target_family = "wasm")
            && !["web_ios", "web_macos"]
                .into_iter()
                .any(|system| Os::singleton().has_feature(system))
            && DisplayServer::singleton().is_touchscreen_available());
    can_vibrate && Input::singleton().get_connected_joypads().is_empty()
}

/// A `strength` of 0 stops the motors.
fn run_motors(device: i32, strength: f32, seconds: f64) {
    let mut input = Input::singleton();
    match (i64::from(device) == HANDHELD, strength == 0.0) {
        // There is no call that stops a phone, but a new vibration takes the place of the last.
        (true, true) => input.vibrate_handheld_ex().duration_ms(1).amplitude(0.01).done(),
        (true, false) => input
            .vibrate_handheld_ex()
            .duration_ms((seconds * 1000.0) as i32)
            .amplitude(strength)
            .done(),
        (false, true) => input.stop_joy_vibration(device),
        (false, false) => {
            input.start_joy_vibration_ex(device, strength, strength).duration(seconds as f32).done()
        }
    }
}

fn advance(tick: &Tick) {
    state::<State>().pads.with_borrow_mut(|pads| {
        pads.retain(|&device, pad| {
            // A motor cannot wait, so a pause ends its rumble.
            if tick.waits(Owner::Nobody(&mut pad.origin)) {
                pad.mix = RumbleMix::default();
            }
            // Sent before it is counted, so that even the shortest rumble lasts a frame.
            let is_rumbling = pad.send(device);
            pad.mix.advance(tick.unscaled.seconds);
            is_rumbling
        });
    });
}

impl Drop for State {
    fn drop(&mut self) {
        for &device in self.pads.get_mut().keys() {
            run_motors(device, 0.0, 0.0);
        }
    }
}

impl Pad {
    /// Says whether there is any rumble left.
    fn send(&mut self, device: i32) -> bool {
        let (strength, seconds) = self.mix.output();
        let (strength, until) = (strength * Strength::Rumble.get(), frame::now() + seconds);
        if strength != self.sent_strength || (strength > 0.0 && until > self.sent_until) {
            (self.sent_strength, self.sent_until) = (strength, until + MARGIN_SECONDS / 2.0);
            run_motors(device, strength as f32, seconds + MARGIN_SECONDS);
        }
        seconds > 0.0
    }
}
