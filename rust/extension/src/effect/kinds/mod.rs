//! Heft's own effects.
//!
//! An extension's class cannot extend another of its own, so each has a script in
//! `addons/heft/effects/` that declares its name and its properties, and nothing else.

mod afterimages;
mod dissolve;
mod flinch;
mod fling;
mod nudge;
mod property;

use super::{HeftEffect, Hit, Part};
use crate::binding::check::{Call, Limit};
use crate::support::{IdMap, state};
use godot::prelude::*;
use std::cell::RefCell;

/// `None` is a refusal.
type Make = fn(&Recipe, &Hit) -> Option<Box<dyn Part>>;

/// By the `class_name` of each script.
const KINDS: &[(&str, Make)] = &[
    ("HeftAfterimages", afterimages::make),
    ("HeftDissolve", dissolve::make),
    ("HeftFlinch", flinch::make),
    ("HeftFling", fling::make),
    ("HeftNudge", nudge::make),
    ("HeftProperty", property::make),
];

/// Which kind each script is or extends.
#[derive(Default)]
struct Known(RefCell<IdMap<Option<Make>>>);

/// An effect, for its kind to read the properties of.
struct Recipe<'a> {
    effect: &'a Gd<HeftEffect>,
    call: Call,
}

/// The inner `None` is for an effect that is none of these, and the outer one is a refusal.
pub fn admit(effect: &Gd<HeftEffect>, hit: &Hit) -> Option<Option<Box<dyn Part>>> {
    let Some(script) = effect.get_script() else { return Some(None) };
    let find = || {
        let mut names =
            std::iter::successors(Some(script.clone()), |script| script.get_base_script())
                .map(|script| script.get_global_name());
        names.find_map(|name| KINDS.iter().find(|(kind, _)| name == *kind)).map(|(_, make)| *make)
    };
    let make = *state::<Known>().0.borrow_mut().entry(script.instance_id()).or_insert_with(find);
    match make {
        Some(make) => {
            make(&Recipe { effect, call: Call::assignment(effect.instance_id()) }, hit).map(Some)
        }
        None => Some(None),
    }
}

impl Recipe<'_> {
    fn read<T: FromGodot>(&self, name: &str, limit: impl Limit<T>) -> Option<T> {
        self.call.admit(name, self.call.convert(name, &self.effect.get(name))?, limit)
    }

    /// `name` in 2D and `name_3d` in 3D, for this hit.
    fn distance(&self, name: &str, hit: &Hit) -> Option<f64> {
        let name = hit.place.space.pick(name.to_owned(), format!("{name}_3d"));
        let distance = self.read(&name, crate::binding::check::POSITIVE)?;
        Some(hit.distance(distance, distance))
    }
}
