//! `Heft.clear`.

use super::Heft;
use crate::binding::check::Call;
use crate::frame;
use crate::support::{Weak, tree};
use godot::prelude::*;

#[godot_api(secondary)]
impl Heft {
    /// Ends every effect on `node` and its descendants at once, and puts them at rest: holds, knocks,
    /// flashes, squashes, camera shakes, HitStop nodes' freezes and bridges' motion. Call it when you
    /// pool, respawn, copy or save part of a scene.
    #[func(gd_self)]
    fn clear(_heft: Gd<Self>, node: Variant) {
        let Some((_, root)) = Call::begin_on("Heft.clear", "node", &node) else { return };
        let mut nodes = Vec::new();
        tree::walk(root, |node| {
            nodes.push(Weak::new(node));
            true
        });
        // Ending an effect can run the game's code, which may free any of them.
        frame::each(|feature| {
            nodes.iter().filter_map(Weak::get).for_each(|node| (feature.clear)(&node))
        });
    }
}
