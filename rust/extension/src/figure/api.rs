//! `Heft.flash`, `squash`, `vibrate` and `shake_node`.

use super::{flash, pose};
use crate::binding::check::{Call, FiniteColor, POSITIVE};
use crate::singleton::Heft;
use crate::support::Classed;
use crate::support::tree::Space;
use godot::classes::CanvasLayer;
use godot::prelude::*;
use heft_core::figure::Precedence;

#[godot_api(secondary)]
impl Heft {
    /// Turns `node` and everything drawn below it to `color` for `duration` seconds, whatever
    /// their own colours. The colour's alpha is the strength. Materials are not changed.
    #[func(gd_self)]
    fn flash(
        _heft: Gd<Self>,
        node: Variant,
        #[opt(default = Color::WHITE)] color: Color,
        #[opt(default = 0.1)] duration: f64,
    ) {
        if let Some((call, node)) = Call::begin_on("Heft.flash", "node", &node)
            && let Some(color) = call.admit("color", color, FiniteColor)
            && let Some(duration) = call.admit("duration", duration, POSITIVE)
        {
            flash::flash(&node, flash::Ink::flash(color, false), duration, Precedence::Latest);
        }
    }

    /// Flattens how `node` is drawn by `amount`, keeping its volume, and springs it back. A
    /// negative amount stretches. It pivots on the node's origin, or on a Control's pivot or centre.
    #[func(gd_self)]
    fn squash(
        _heft: Gd<Self>,
        node: Variant,
        #[opt(default = 0.25)] amount: f64,
        #[opt(default = 0.2)] duration: f64,
    ) {
        if let Some((call, node)) = Call::begin_on("Heft.squash", "node", &node)
            && let Some(amount) = call.admit("amount", amount, pose::SQUASH_RANGE)
            && let Some(duration) = call.admit("duration", duration, POSITIVE)
            && let Some(space) = call.space("node", &node)
        {
            pose::squash(&node, space, amount, duration, Precedence::Latest);
        }
    }

    /// Trembles how `node` is drawn from side to side, by `amplitude` (pixels in 2D, metres in 3D)
    /// fading over `duration` seconds. It plays through a hold or a freeze.
    #[func(gd_self)]
    fn vibrate(_heft: Gd<Self>, node: Variant, amplitude: f64, duration: f64) {
        if let Some((call, node)) = Call::begin_on("Heft.vibrate", "node", &node)
            && let Some(amplitude) = call.admit("amplitude", amplitude, POSITIVE)
            && let Some(duration) = call.admit("duration", duration, POSITIVE)
            && let Some(space) = call.space("node", &node)
        {
            pose::vibrate(&node, space, amplitude, duration, Precedence::Latest);
        }
    }

    /// Adds `trauma` to one CanvasItem, CanvasLayer or 3D figure, which shakes in both axes and
    /// rolls until that has decayed. Only what is drawn moves, so it works inside a container.
    #[func(gd_self)]
    fn shake_node(_heft: Gd<Self>, node: Variant, trauma: f64) {
        if let Some((call, node)) = Call::begin_on("Heft.shake_node", "node", &node)
            && let Some(trauma) = call.admit("trauma", trauma, -1.0..=1.0)
            && let Some(space) =
                if node.is::<CanvasLayer>() { Some(Space::TwoD) } else { call.space("node", &node) }
        {
            pose::shake(&node, space, trauma);
        }
    }
}
