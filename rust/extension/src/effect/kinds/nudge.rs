//! `HeftNudge`: the figure recoils along the blow and returns.

use super::Recipe;
use crate::effect::{Cue, Hit, Overlap, Part};
use crate::figure;
use crate::figure::pose::{Sway, Swaying};
use heft_core::DVec3;
use heft_core::spring::out_and_back;

struct Nudge {
    farthest: DVec3,
    swaying: Swaying,
}

pub(super) fn make(recipe: &Recipe, hit: &Hit) -> Option<Cue> {
    let farthest = hit.push() * recipe.distance("distance", hit)? * hit.options.strength;
    recipe.on_victim(Nudge { farthest, swaying: Swaying::new(hit.place.space) })
}

impl Part for Nudge {
    fn start(&mut self, hit: &Hit) {
        self.farthest *= figure::share_of_motion(hit.art());
    }

    fn update(&mut self, hit: &Hit, progress: f64) {
        self.swaying.set(
            hit.art(),
            Sway { shift: self.farthest * out_and_back(progress), ..Sway::default() },
        );
    }

    fn finish(&mut self, hit: &Hit) {
        self.swaying.end(hit.art());
    }

    fn overlap(&self) -> Option<Overlap> {
        Some(Overlap::Strongest("nudge"))
    }

    fn outlives_victim(&self) -> bool {
        true
    }
}
