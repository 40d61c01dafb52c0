//! The `HeftEffect` resource.

use super::script::Scripted;
use super::{Cue, Given, Hit, kinds};
use crate::binding::argument::AnyValue;
use crate::binding::check::{Any, NON_NEGATIVE};
use crate::binding::resource::resource;
use crate::frame::timed::Timing;
use godot::prelude::*;

resource! {
    /// One thing that a hit does. Add it to a HeftImpact's `effects`, or play it by itself.
    ///
    /// To write your own, extend it with any of these, where `hit` is a HeftHit:
    ///
    /// - `_start(hit)`, once the delay is over.
    /// - `_update(hit, progress)`, straight afterwards with 0, then on every frame, and last with 1.
    /// - `_finish(hit)`, exactly once for each start: at the end, or when the victim is freed, leaves
    ///   the tree or is cleared.
    ///
    /// Any number of hits may share it at once, so keep what one of them needs in `hit.state`. Make it a tool script to
    /// see it in the editor's preview.
    ///
    /// An effect does not play at a strength of 0. Only a game that quits misses a `_finish`.
    HeftEffect(Settings);

    properties {
        /// Whether it plays.
        #[export]
        enabled: bool = true, Any;
        /// How long after the hit it starts, in unscaled seconds.
        #[export(range = (0.0, 2.0, 0.005, or_greater, suffix = "s"))]
        delay: f64 = 0.0, NON_NEGATIVE;
        /// How long it lasts, in unscaled seconds.
        #[export(range = (0.0, 2.0, 0.005, or_greater, suffix = "s"))]
        duration: f64 = 0.3, NON_NEGATIVE;
    }
}

#[godot_api(secondary)]
impl HeftEffect {
    /// Plays it alone, as `HeftImpact.play` would.
    #[func(gd_self)]
    fn play(
        this: Gd<Self>,
        victim: Variant,
        #[opt(default = 1.0)] strength: f64,
        #[opt(default = AnyValue("".to_variant()))] text: AnyValue,
    ) {
        Self::alone(
            &this,
            "HeftEffect.play",
            &victim,
            Given::Plain { from: None, strength, text: text.0 },
        );
    }

    /// Plays it alone, for a hit that came from `from`, a global Vector2 or Vector3.
    #[func(gd_self)]
    fn play_from(
        this: Gd<Self>,
        victim: Variant,
        from: Variant,
        #[opt(default = 1.0)] strength: f64,
        #[opt(default = AnyValue("".to_variant()))] text: AnyValue,
    ) {
        Self::alone(
            &this,
            "HeftEffect.play_from",
            &victim,
            Given::Plain { from: Some(from), strength, text: text.0 },
        );
    }

    /// Plays it alone, with the options of `HeftImpact.play_with`.
    #[func(gd_self)]
    fn play_with(this: Gd<Self>, victim: Variant, options: AnyDictionary) {
        Self::alone(&this, "HeftEffect.play_with", &victim, Given::Options(options));
    }

    /// Keeps a HeftVignette or a HeftMuffle on at `strength`, as for low health, until this is called
    /// with 0 or the victim goes. It eases from 0 to 1, or back, in `duration`.
    ///
    /// Use the same resource for each call.
    #[func(gd_self)]
    fn sustain(this: Gd<Self>, victim: Variant, #[opt(default = 1.0)] strength: f64) {
        let given = Given::Plain { from: None, strength, text: Variant::nil() };
        super::begin("HeftEffect.sustain", &victim, given, |call, mut hit| {
            if !kinds::can_sustain(&this) {
                let fix = format!("Sustain a {}, or use play", kinds::SUSTAINABLE.join(" or a "));
                call.refuse::<()>("the effect", "one that only plays once", &fix);
                return;
            }
            let settings = Self::settings(&this);
            if !settings.enabled {
                hit.options.strength = 0.0;
            }
            let timing =
                Timing::Sustained { effect: this.instance_id(), seconds: settings.duration };
            if let Some(cues) = kinds::admit(&this, &hit, timing) {
                super::play(&hit, cues, 0.0);
            }
        });
    }
}

impl HeftEffect {
    /// The effect's cues for a hit: that of the built-in effect that it is or extends, and its script's.
    /// `None` is a refusal.
    pub fn admit(this: &Gd<Self>, hit: &Hit) -> Option<Vec<Cue>> {
        let settings = Self::settings(this);
        if !settings.enabled || hit.options.strength == 0.0 {
            return Some(Vec::new());
        }
        let timing = Timing::Once { delay: settings.delay, seconds: settings.duration };
        let scripted = Scripted::of(this).map(|part| Cue::timed(part, timing));
        Some(kinds::admit(this, hit, timing)?.into_iter().chain(scripted).collect())
    }

    fn alone(this: &Gd<Self>, method: &'static str, victim: &Variant, given: Given) {
        super::begin(method, victim, given, |_, hit| {
            if let Some(cues) = Self::admit(this, &hit) {
                super::play(&hit, cues, 0.0);
            }
        });
    }
}
