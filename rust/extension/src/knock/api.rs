//! `Heft.knock`.

use crate::binding::check::{Call, NON_NEGATIVE};
use crate::singleton::Heft;
use godot::prelude::*;

#[godot_api(secondary)]
impl Heft {
    /// Moves `body` by `displacement` (a global Vector2 or Vector3) over `duration` seconds of game
    /// time, so it starts when a stop or a hold ends. It ends if the game teleports the body.
    ///
    /// A CharacterBody stops at walls and at slopes that it could not walk up, whatever its
    /// controller does to `velocity`. A RigidBody gets
    /// an impulse. A node with a `_heft_knock(motion)` method is not moved: that method is called
    /// on each physics tick instead. A sprite, a hitbox or a bone moves the body that it belongs to,
    /// and a ragdoll is thrown whole. A knock that is under way is not cut short by a weaker one.
    ///
    /// A teleport is a move of more than 48 px or 1 m in a tick, beyond what the body's own velocity or its
    /// parent's motion explains.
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
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
        {
            let fix =
                "Use a CharacterBody, a RigidBody, or a node with a _heft_knock(motion) method";
            if let Some(mover) = super::Mover::of(&body, space)
                .or_else(|| call.refuse("body", "fixed in place", fix))
            {
                super::throw(mover, &body, displacement, 0.0, duration);
            }
        }
    }
}
