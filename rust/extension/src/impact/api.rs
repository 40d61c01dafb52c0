//! `Heft.knock`, `number` and `rumble`.

use super::{knock, number, rumble};
use crate::singleton::Heft;
use crate::support::check::{Call, POSITIVE, UNIT};
use godot::prelude::*;

#[godot_api(secondary)]
impl Heft {
    /// Moves `body` by `displacement` (a global Vector2 or Vector3) over `duration` seconds of game
    /// time, so it starts when a freeze or a hold ends.
    ///
    /// A CharacterBody stops at walls, whatever its controller does to `velocity`. A RigidBody gets
    /// an impulse. A node with a `_heft_knock(motion)` method is not moved: that method is called
    /// on each physics tick instead. A sprite or a hurtbox moves the body that it belongs to.
    #[func(gd_self)]
    fn knock(
        _heft: Gd<Self>,
        body: Variant,
        displacement: Variant,
        #[opt(default = 0.15)] duration: f64,
    ) {
        if let Some((call, body)) = Call::begin_on("Heft.knock", "body", &body)
            && let Some(space) = call.space("body", &body)
            && let Some(displacement) = call.vector("displacement", &displacement, space)
            && let Some(duration) = call.admit("duration", duration, POSITIVE)
        {
            let fix =
                "Use a CharacterBody, a RigidBody, or a node with a _heft_knock(motion) method";
            if let Some(mover) =
                knock::mover(&body).or_else(|| call.refuse("body", "fixed in place", fix))
            {
                knock::knock(&mover, space, displacement, duration);
            }
        }
    }

    /// Shows `str(text)` above `node`, rising and fading, in `number_style`. It outlives the node.
    /// At most 64 show at once; beyond that the oldest makes way.
    #[func(gd_self)]
    fn number(_heft: Gd<Self>, node: Variant, text: Variant) {
        if let Some((call, node)) = Call::begin_on("Heft.number", "node", &node)
            && let Some(place) = call.place("node", &node)
        {
            number::show(&node, place, text.stringify());
        }
    }

    /// Rumbles gamepad `device` at `strength` (0 to 1) for `duration` seconds of unscaled time. Of
    /// overlapping rumbles the strongest plays. It stops on a pause and on exit.
    #[func(gd_self)]
    fn rumble(_heft: Gd<Self>, strength: f64, duration: f64, #[opt(default = 0)] device: i64) {
        if let Some(call) = Call::begin("Heft.rumble", None)
            && let Some(strength) = call.admit("strength", strength, UNIT)
            && let Some(duration) = call.admit("duration", duration, POSITIVE)
            && let Some(device) = call.admit("device", device, rumble::DEVICES)
        {
            rumble::rumble(strength, duration, device);
        }
    }
}
