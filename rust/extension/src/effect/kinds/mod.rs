//! Heft's own effects.
//!
//! An extension's class cannot extend another of its own, so each has a script in
//! `addons/heft/effects/` that declares its name and its properties, and nothing else.

mod afterimages;
mod dissolve;
mod flinch;
mod fling;
mod muffle;
mod nudge;
mod property;
mod screen;
mod slow;

use super::{Cue, HeftEffect, Hit, Part};
use crate::binding::check::{Call, Limit};
use crate::frame::timed::Timing;
use crate::support::{IdMap, state};
use godot::prelude::*;
use std::cell::RefCell;

/// Makes an effect's cue for one hit. `None` is a refusal.
type Make = fn(&Recipe, &Hit) -> Option<Cue>;

/// Each kind of effect, by the `class_name` of its script.
const KINDS: &[(&str, Make)] = &[
    ("HeftAberration", screen::aberration),
    ("HeftAfterimages", afterimages::make),
    ("HeftDissolve", dissolve::make),
    ("HeftFlinch", flinch::make),
    ("HeftFling", fling::make),
    ("HeftImpactFrame", screen::impact_frame),
    ("HeftMuffle", muffle::make),
    ("HeftNudge", nudge::make),
    ("HeftProperty", property::make),
    ("HeftScreenFlash", screen::flash),
    ("HeftShockwave", screen::shockwave),
    ("HeftSlow", slow::make),
    ("HeftVignette", screen::vignette),
];
pub const SUSTAINABLE: [&str; 2] = ["HeftVignette", "HeftMuffle"];

/// Which kind each script is or extends.
#[derive(Default)]
struct KindCache(RefCell<IdMap<Option<(&'static str, Make)>>>);

/// An effect, for its kind to read the properties of.
struct Recipe<'a> {
    effect: &'a Gd<HeftEffect>,
    call: Call,
    timing: Timing,
}

/// The cue of one of Heft's own effects, or no cues for any other effect. `None` is a refusal.
pub fn admit(effect: &Gd<HeftEffect>, hit: &Hit, timing: Timing) -> Option<Vec<Cue>> {
    let Some((_, make)) = kind_of(effect) else { return Some(Vec::new()) };
    let recipe = Recipe { effect, call: Call::assignment(effect.instance_id()), timing };
    Some(vec![make(&recipe, hit)?])
}

pub fn can_sustain(effect: &Gd<HeftEffect>) -> bool {
    kind_of(effect).is_some_and(|(name, _)| SUSTAINABLE.contains(&name))
}

fn kind_of(effect: &Gd<HeftEffect>) -> Option<(&'static str, Make)> {
    let script = effect.get_script()?;
    let find = || {
        let mut names =
            std::iter::successors(Some(script.clone()), |script| script.get_base_script())
                .map(|script| script.get_global_name());
        names.find_map(|name| KINDS.iter().find(|(kind, _)| name == *kind)).copied()
    };
    *state::<KindCache>().0.borrow_mut().entry(script.instance_id()).or_insert_with(find)
}

impl Recipe<'_> {
    /// Has the runner play `part` on the victim, with the effect's delay and duration.
    fn on_victim(&self, part: impl Part + 'static) -> Option<Cue> {
        Some(Cue::timed(part, self.timing))
    }

    fn seconds(&self) -> f64 {
        let (Timing::Once { seconds, .. } | Timing::Sustained { seconds, .. }) = self.timing;
        seconds
    }

    fn read<T: FromGodot>(&self, name: &str, limit: impl Limit<T>) -> Option<T> {
        self.call.admit(name, self.call.convert(name, &self.effect.get(name))?, limit)
    }

    /// `name` in 2D and `name_3d` in 3D, for this hit.
    fn distance(&self, name: &str, hit: &Hit) -> Option<f64> {
        let name = hit.place.space.pick(name.to_owned(), format!("{name}_3d"));
        let distance = self.read(&name, crate::binding::check::NON_NEGATIVE)?;
        Some(hit.distance(distance, distance))
    }
}
