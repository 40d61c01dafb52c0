//! `Heft.clear`.

use super::Heft;
use crate::binding::check::Call;
use crate::frame;
use godot::prelude::*;

#[godot_api(secondary)]
impl Heft {
    /// Ends every effect on `node` and its descendants at once, and puts them at rest: holds, speeds,
    /// knocks, flashes, squashes, camera shakes, HitStop nodes' freezes and bridges' motion. Call it when you
    /// pool, respawn, copy or save part of a scene.
    ///
    /// It also ends HeftEffects, vibrations, and the HeftShakes and zooms that were played on those nodes,
    /// and clears a shake node's `sustain`. Planks lose their loads, and cuts and holes stay. It does not end
    /// a hold on a node above, a hit-stop, slow motion, a number, a sound, sparks or a rumble.
    #[func(gd_self)]
    fn clear(_heft: Gd<Self>, node: Variant) {
        if let Some((_, root)) = Call::begin_on("Heft.clear", "node", &node) {
            frame::each_below(root, |feature, node| (feature.clear)(node));
        }
    }
}
