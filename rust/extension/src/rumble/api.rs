//! `Heft.rumble`.

use crate::binding::check::{Call, NON_NEGATIVE, UNIT};
use crate::singleton::Heft;
use godot::prelude::*;

#[godot_api(secondary)]
impl Heft {
    /// Rumbles gamepad `device` at `strength` (0 to 1) for `duration` seconds of unscaled time. Of
    /// overlapping rumbles the strongest plays. It stops on a pause and on exit. The device of a
    /// keyboard or mouse event does nothing. On a phone with no gamepad, device 0 is the phone itself.
    ///
    /// A weaker, longer rumble goes on after a stronger one.
    #[func(gd_self)]
    fn rumble(_heft: Gd<Self>, strength: f64, duration: f64, #[opt(default = 0)] device: i64) {
        if let Some(call) = Call::begin("Heft.rumble", None)
            && let Some(strength) = call.admit("strength", strength, UNIT)
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
            && let Some(device) = call.admit("device", device, super::AnyDevice)
        {
            super::rumble(strength, duration, device);
        }
    }
}
