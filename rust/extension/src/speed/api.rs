//! `Heft.set_speed` and `Heft.get_speed`.

use super::{asked, zone};
use crate::binding::check::{Call, NON_NEGATIVE, describe};
use crate::singleton::Heft;
use godot::prelude::*;
use heft_core::speed::RANGE;

#[godot_api(secondary)]
impl Heft {
    /// Runs `node` and everything below it at `speed` times the game's own: scripts, bodies, animations,
    /// particles, Timers and bound Tweens. The range is 0.05 to 4, and 0 holds it as `hold` does.
    /// Speeds multiply down the tree.
    ///
    /// It lasts until it is set again. With a `duration` above 0 it lasts that many seconds of game time,
    /// and then the speed from before comes back.
    ///
    /// Slow motion passes by a node in the group `heft_full_speed`. Stops do not.
    #[func(gd_self)]
    fn set_speed(_heft: Gd<Self>, node: Variant, speed: f64, #[opt(default = 0.0)] duration: f64) {
        let Some((call, node)) = Call::begin_on("Heft.set_speed", "node", &node) else { return };
        if let Some(fix) = zone::obstacle(&node) {
            call.refuse::<()>("node", describe(node.instance_id()), fix);
        } else if speed < 0.0 {
            call.refuse::<()>("speed", speed, "Use a number from 0 to 4");
        } else if let Some(speed) = call.admit("speed", speed, 0.0..=*RANGE.end())
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
        {
            asked::set(&node, speed, (duration > 0.0).then_some(duration));
        }
    }

    /// The speed that `node` runs at: its own, times those of the nodes above it. 1 is normal.
    #[func]
    fn get_speed(&self, node: Variant) -> f64 {
        Call::begin_on("Heft.get_speed", "node", &node)
            .map_or(1.0, |(_, node)| asked::speed_of(&node))
    }
}
