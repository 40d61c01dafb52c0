//! `Heft`'s methods for stops, slow motion and holds.

use super::Heft;
use crate::binding::check::{Call, NON_NEGATIVE, UNIT, shown};
use crate::time::presses::{self, Edge};
use crate::time::{engine_clock, freezes, holds, slow_motion};
use godot::classes::InputMap;
use godot::prelude::*;

#[godot_api(secondary)]
impl Heft {
    /// Stops the game for `duration` seconds of unscaled time, to sell a hit. It keeps within
    /// `hit_stop_budget`. No physics tick runs meanwhile, so the game goes on as if it had not stopped.
    ///
    /// A lone hit or a short combo plays exactly. When hits keep coming, the smaller ones are
    /// dropped; `freeze_started` and `freeze_finished` still fire for those. A `finisher` always
    /// plays whole.
    #[func(gd_self)]
    fn hit_stop(_heft: Gd<Self>, duration: f64, #[opt(default = false)] finisher: bool) {
        if let Some(call) = Call::begin("Heft.hit_stop", None)
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
        {
            freezes::hit_stop(duration, finisher);
        }
    }

    /// Slows the game to `time_scale` for `duration` seconds of unscaled time, at most
    /// `max_freeze_duration`. The freeze belongs to no node, so it outlives the enemy that it
    /// killed. Where freezes overlap, the lowest scale wins. Unlike `hit_stop`, it has no budget.
    #[func(gd_self)]
    fn freeze(_heft: Gd<Self>, duration: f64, #[opt(default = 0.0)] time_scale: f64) {
        if let Some(call) = Call::begin("Heft.freeze", None)
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
            && let Some(scale) = call.admit("time_scale", time_scale, UNIT)
        {
            freezes::freeze_for_nobody(duration, scale);
        }
    }

    /// Multiplies the game's speed by `scale` for `duration` seconds of unscaled time, and then eases
    /// back over `ease_out` seconds. It waits in a pause, and ends when the scene changes. Where
    /// slow motions and freezes overlap, the slowest wins.
    #[func(gd_self)]
    fn slow_motion(
        _heft: Gd<Self>,
        scale: f64,
        duration: f64,
        #[opt(default = 0.3)] ease_out: f64,
    ) {
        if let Some(call) = Call::begin("Heft.slow_motion", None)
            && let Some(scale) = call.admit("scale", scale, UNIT)
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
            && let Some(ease_out) = call.admit("ease_out", ease_out, NON_NEGATIVE)
        {
            slow_motion::slow_motion(scale, duration, ease_out);
        }
    }

    /// Ends every freeze and slow motion now, the freezes of `HitStop` nodes too.
    #[func(gd_self)]
    fn release(_heft: Gd<Self>) {
        if Call::begin("Heft.release", None).is_some() {
            slow_motion::release();
            freezes::release_all();
        }
    }

    /// Whether any freeze or hit-stop is holding the time scale.
    #[func]
    fn is_frozen(&self) -> bool {
        engine_clock::is_frozen()
    }

    /// Stops `node` and its descendants for `duration` seconds of unscaled time while the world
    /// goes on. It stays solid, can still be hit, and comes back as it was. Overlapping holds
    /// extend, and a pause stops the count. Input events and impulses that come meanwhile reach
    /// it when the hold ends. Safe to call from a physics callback.
    ///
    /// Descendants with `PROCESS_MODE_ALWAYS` or `PROCESS_MODE_WHEN_PAUSED`, SceneTree timers and
    /// unbound tweens are not held.
    ///
    /// Nor are sound players and soft bodies. Rigid bodies that are joined to a held one stop too. A hold
    /// covers the rest of this frame, and then the duration. A node that leaves the tree is let go.
    ///
    /// Godot gives no chance to keep an impulse from a physics callback in a tick that follows another in one
    /// frame, but `call_deferred` gets it through. With Godot Physics, forces from outside add up on a held
    /// vehicle, or on a body with `_integrate_forces`.
    #[func(gd_self)]
    fn hold(_heft: Gd<Self>, node: Variant, duration: f64) {
        if let Some((call, node)) = Call::begin_on("Heft.hold", "node", &node)
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
        {
            holds::hold(&node, duration);
        }
    }

    /// Ends a hold on `node` now, but not one on a node above it.
    #[func(gd_self)]
    fn end_hold(_heft: Gd<Self>, node: Variant) {
        if let Some((_, node)) = Call::begin_on("Heft.end_hold", "node", &node) {
            holds::end(&node);
        }
    }

    /// As `Input.is_action_just_pressed`, and also true for one frame or tick just after a hold on
    /// `node`, or on a node above it, if `action` was pressed during that hold.
    #[func]
    fn is_action_just_pressed(&self, node: Variant, action: StringName) -> bool {
        has_just_had("Heft.is_action_just_pressed", &node, action, Edge::Pressed)
    }

    /// The same for `Input.is_action_just_released`.
    #[func]
    fn is_action_just_released(&self, node: Variant, action: StringName) -> bool {
        has_just_had("Heft.is_action_just_released", &node, action, Edge::Released)
    }
}

fn has_just_had(method: &'static str, node: &Variant, action: StringName, edge: Edge) -> bool {
    let Some((call, node)) = Call::begin_on(method, "node", node) else { return false };
    if !InputMap::singleton().has_action(&action) {
        let action = shown(&action.to_variant());
        call.refuse::<()>("action", action, "Use an action of the Input Map");
        return false;
    }
    presses::has_just_had(&node, action, edge)
}
