//! `HeftImpact`'s methods.

use super::playing::Playing;
use super::resource::HeftImpact;
use crate::binding::argument::AnyValue;
use crate::binding::check::Call;
use crate::effect::{self, Given, Hit};
use godot::prelude::*;

#[godot_api(secondary)]
impl HeftImpact {
    /// Plays the hit on `victim`, with no direction and so no knockback. `strength` scales the
    /// shake, stop, squash, knockback and rumble. `text` may be any value; empty shows no number.
    #[func(gd_self)]
    fn play(
        this: Gd<Self>,
        victim: Variant,
        #[opt(default = 1.0)] strength: f64,
        #[opt(default = AnyValue("".to_variant()))] text: AnyValue,
    ) {
        let given = Given::Plain { from: None, strength, text: text.0 };
        effect::begin("HeftImpact.play", &victim, given, |call, hit| play(call, &this, hit));
    }

    /// As `play`, for a hit that came from `from`, a global Vector2 or Vector3. The victim is
    /// knocked away from there, and the camera is kicked the same way.
    #[func(gd_self)]
    fn play_from(
        this: Gd<Self>,
        victim: Variant,
        from: Variant,
        #[opt(default = 1.0)] strength: f64,
        #[opt(default = AnyValue("".to_variant()))] text: AnyValue,
    ) {
        let given = Given::Plain { from: Some(from), strength, text: text.0 };
        effect::begin("HeftImpact.play_from", &victim, given, |call, hit| play(call, &this, hit));
    }

    /// As `play`, with any of these options:
    ///
    /// - `from`: the global point that the hit came from. Or else `direction`: the way that it goes.
    /// - `at`: the point of contact, for the sound, the scene and the number.
    /// - `strength` and `text`: as for `play`.
    /// - `style`: a LabelSettings for the number.
    /// - `attacker`: a node that `STOP_HOLD` holds too. With no `from` or `direction`, the hit comes from it.
    /// - `camera`: the one camera that shakes, or a node that it shows.
    /// - `device`: the gamepad that rumbles.
    /// - `art`: the part that flashes, squashes and vibrates, if not the whole victim.
    ///
    /// A null value counts as left out. Any other key, or a node that has been freed, is an error, and
    /// nothing plays. `device` may be any input event's `device`.
    #[func(gd_self)]
    fn play_with(this: Gd<Self>, victim: Variant, options: AnyDictionary) {
        let given = Given::Options(options);
        effect::begin("HeftImpact.play_with", &victim, given, |call, hit| play(call, &this, hit));
    }
}

fn play(call: Call, impact: &Gd<HeftImpact>, hit: Hit) {
    Playing::new(impact, hit).play(call);
}
