//! `Heft.flash`, `squash`, `vibrate` and `shake_node`.

use super::{flash, pose};
use crate::binding::check::{Call, FiniteColor, NON_NEGATIVE};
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
    ///
    /// In 3D, tone mapping affects the colour. Some parts are special:
    ///
    /// - An additive one takes the colour as far as it glows, and a light-only one where it is lit.
    /// - Particles, a Label3D, a multiplied or subtracted part, and a 2D shader that only redraws the screen
    ///   stay as they are.
    /// - Under a CanvasGroup, the group's `self_modulate` tints the flash.
    /// - A tile with its own material is drawn once more on top, so its half-transparent pixels thicken. A
    ///   random animation start is not followed.
    /// - A standard 3D material follows its texture's alpha, but not triplanar mapping, distance or proximity
    ///   fade, or point size.
    ///
    /// A part gets a plain flash if its material is a class from another extension, if its shader uses the
    /// name `heft_flash`, or if it is a MultiMesh whose surfaces differ in shape or shader. In 2D that
    /// follows the texture's alpha. In 3D it fills the whole mesh, which casts no shadow meanwhile.
    #[func(gd_self)]
    fn flash(
        _heft: Gd<Self>,
        node: Variant,
        #[opt(default = Color::WHITE)] color: Color,
        #[opt(default = 0.1)] duration: f64,
    ) {
        if let Some((call, node)) = Call::begin_on("Heft.flash", "node", &node)
            && let Some(color) = call.admit("color", color, FiniteColor)
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
        {
            flash::flash(&node, flash::Ink::flash(color, false), duration, Precedence::Latest);
        }
    }

    /// Flattens how `node` is drawn by `amount`, keeping its volume, and springs it back. A
    /// negative amount stretches. It pivots on the node's origin, or on a Control's pivot or centre.
    ///
    /// It flattens along the node's own y axis, so put the origin at the feet. A billboard material needs
    /// `billboard_keep_scale`.
    #[func(gd_self)]
    fn squash(
        _heft: Gd<Self>,
        node: Variant,
        #[opt(default = 0.25)] amount: f64,
        #[opt(default = 0.2)] duration: f64,
    ) {
        if let Some((call, node)) = Call::begin_on("Heft.squash", "node", &node)
            && let Some(amount) = call.admit("amount", amount, pose::SQUASH_RANGE)
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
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
            && let Some(amplitude) = call.admit("amplitude", amplitude, NON_NEGATIVE)
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
            && let Some(space) = call.space("node", &node)
        {
            pose::vibrate(&node, space, amplitude, duration, Precedence::Latest);
        }
    }

    /// Adds `trauma` to one CanvasItem, CanvasLayer or 3D figure, which shakes in both axes and
    /// rolls until that has decayed. Only what is drawn moves, so it works inside a container.
    ///
    /// At trauma 1 it moves up to about 13 px or 0.13 m, and 4°.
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
