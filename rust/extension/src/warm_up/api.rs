//! `Heft.warm_up`.

use super::Extras;
use crate::binding::argument::AnyValue;
use crate::binding::check::Call;
use crate::singleton::Heft;
use godot::prelude::*;

const EVERYTHING: Extras = Extras { sparks: None, inks: true };

#[godot_api(secondary)]
impl Heft {
    /// Compiles the shaders for flashes, dissolves and numbers now, so that the first hit does not stall. Call
    /// it behind a loading screen, once the level, its camera and its lights are in the tree, and keep that
    /// screen up for two more frames. A HeftPlayer does this for its own victim.
    ///
    /// With no `node` it covers everything in the tree. Pass an enemy that will be spawned later to
    /// cover its own shaders; it need not be in the tree, and may be freed straight after.
    #[func(gd_self)]
    fn warm_up(_heft: Gd<Self>, #[opt(default = AnyValue(Variant::nil()))] node: AnyValue) {
        if node.0.get_type() == VariantType::NIL {
            if Call::begin("Heft.warm_up", None).is_some() {
                super::warm_up(None, EVERYTHING);
            }
        } else if let Some((_, node)) = Call::begin_on("Heft.warm_up", "node", &node.0) {
            super::warm_up(Some(node), EVERYTHING);
        }
    }
}
