//! `HeftMuffle`: the game's sound ducks and loses its highs.

use super::Recipe;
use crate::binding::check::{Any, UNIT};
use crate::effect::{Cue, Hit, Part};
use crate::frame::timed::Timing;
use crate::sound::muffle::{self, Muffle};
use godot::prelude::*;

struct Muffling(Muffle, Timing);

pub(super) fn make(recipe: &Recipe, _hit: &Hit) -> Option<Cue> {
    let muffle = Muffle {
        duck_db: recipe.read("duck_db", 0.0..=80.0)?,
        cutoff_hz: recipe.read("cutoff_hz", 20.0..=20_500.0)?,
        slow_motion_pitch: recipe.read("slow_motion_pitch", UNIT)?,
        spared_buses: recipe.read::<PackedStringArray>("spared_buses", Any)?.to_vec(),
    };
    Some(Cue::at_once(Muffling(muffle, recipe.timing)))
}

impl Part for Muffling {
    fn start(&mut self, hit: &Hit) {
        if let Some(victim) = hit.victim.peek() {
            muffle::play(victim, self.1, hit.options.strength * hit.felt(), self.0.clone());
        }
    }
}
