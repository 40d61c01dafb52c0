//! `Heft.number`.

use crate::binding::argument::AnyValue;
use crate::binding::check::{Call, optional};
use crate::singleton::Heft;
use crate::support::Weak;
use godot::prelude::*;

#[godot_api(secondary)]
impl Heft {
    /// Shows `text` above the figure of `node`, rising and fading, in `style`: a LabelSettings, or null for
    /// `number_style`. It outlives the node. One node's numbers in one frame show as their
    /// total, and those of a crowd thin out. The text may be up to 256 characters long.
    ///
    /// A total is of ints and floats with the same style and sign. Later numbers step to the side or one line
    /// up. Where there is no room, they join that victim's last number or are left out. None outlives the
    /// current scene.
    ///
    /// A style with no font takes the theme's. A pixel font is drawn at the nearest whole multiple of its
    /// size.
    #[func(gd_self)]
    fn number(
        _heft: Gd<Self>,
        node: Variant,
        text: Variant,
        #[opt(default = AnyValue(Variant::nil()))] style: AnyValue,
    ) {
        if let Some((call, node)) = Call::begin_on("Heft.number", "node", &node)
            && let Some(style) = optional(&style.0, |style| call.resource("style", style))
            // Turning an object into text runs its script, which may free the node.
            && let (weak, Ok(content)) = (Weak::new(&node), super::admit(call, &text, style))
            && let Some(node) = weak.get()
            && let Some(place) = call.place("node", &node)
            && let Some(content) = content
        {
            super::show(&node, place, None, &content);
        }
    }
}
