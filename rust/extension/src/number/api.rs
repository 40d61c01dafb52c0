//! `Heft.number`.

use crate::binding::check::Call;
use crate::singleton::Heft;
use crate::support::Weak;
use godot::prelude::*;

#[godot_api(secondary)]
impl Heft {
    /// Shows `str(text)` above `node`, rising and fading, in `number_style`. It outlives the node.
    /// At most 64 show at once; beyond that the oldest makes way. The text may be
    /// up to 256 characters long.
    #[func(gd_self)]
    fn number(_heft: Gd<Self>, node: Variant, text: Variant) {
        if let Some((call, node)) = Call::begin_on("Heft.number", "node", &node)
            // Turning an object into text runs its script, which may free the node.
            && let (weak, Some(text)) = (Weak::new(&node), super::admit(call, &text))
            && let Some(node) = weak.get()
            && let Some(place) = call.place("node", &node)
        {
            super::show(&node, place, text);
        }
    }
}
