//! The `HeftEffect` resource.

use super::script::Scripted;
use super::{Cue, Given, Hit, Part, kinds};
use crate::binding::argument::AnyValue;
use crate::binding::check::{Any, POSITIVE};
use crate::binding::resource::resource;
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
    HeftEffect(Timing);

    properties {
        /// Whether it plays.
        #[export]
        enabled: bool = true, Any;
        /// How long after the hit it starts, in unscaled seconds.
        #[export(range = (0.0, 2.0, 0.005, or_greater, suffix = "s"))]
        delay: f64 = 0.0, POSITIVE;
        /// How long it lasts, in unscaled seconds.
        #[export(range = (0.0, 2.0, 0.005, or_greater, suffix = "s"))]
        duration: f64 = 0.3, POSITIVE;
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
}

impl HeftEffect {
    /// What it does in a hit: that of Heft's effect that it is or extends, and its script's. `None` is a refusal.
    pub fn admit(this: &Gd<Self>, hit: &Hit) -> Option<Vec<Cue>> {
        let timing = Self::settings(this);
        if !timing.enabled || hit.options.strength == 0.0 {
            return Some(Vec::new());
        }
        let scripted = Scripted::of(this).map(|part| Box::new(part) as Box<dyn Part>);
        let parts = kinds::admit(this, hit)?.into_iter().chain(scripted);
        Some(
            parts
                .map(|part| Cue { delay: timing.delay, duration: Some(timing.duration), part })
                .collect(),
        )
    }

    fn alone(this: &Gd<Self>, method: &'static str, victim: &Variant, given: Given) {
        super::begin(method, victim, given, |_, hit| {
            if let Some(cues) = Self::admit(this, &hit) {
                super::play(&hit, cues, 0.0);
            }
        });
    }
}
