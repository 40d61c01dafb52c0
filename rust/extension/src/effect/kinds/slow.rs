//! `HeftSlow`: the victim runs slower for a while.

use super::Recipe;
use crate::binding::check::UNIT;
use crate::effect::{Cue, Hit, Part};
use crate::speed::asked;
use crate::support::role;

struct Slow {
    speed: f64,
}

pub(super) fn make(recipe: &Recipe, hit: &Hit) -> Option<Cue> {
    recipe.on_victim(Slow { speed: recipe.read::<f64>("speed", UNIT)?.powf(hit.options.strength) })
}

impl Slow {
    /// A playing part stays at one address.
    fn key(&self) -> u64 {
        std::ptr::from_ref(self).addr() as u64
    }
}

impl Part for Slow {
    fn start(&mut self, hit: &Hit) {
        if role::in_game()
            && let Some(victim) = hit.victim.get()
        {
            asked::change(&victim, |speed| speed.add_slow(self.key(), self.speed));
        }
    }

    fn finish(&mut self, hit: &Hit) {
        if role::in_game() {
            asked::change_if_any(hit.victim.id(), |speed| speed.remove_slow(self.key()));
        }
    }
}
