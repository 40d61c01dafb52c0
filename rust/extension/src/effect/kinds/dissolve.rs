//! `HeftDissolve`: the figure burns or fades away.

use super::Recipe;
use crate::binding::check::{FiniteColor, OneOf};
use crate::effect::{Cue, Hit, Overlap, Part};
use crate::figure;
use crate::figure::flash::{self, Fade, FadeMode};
use heft_core::screen::{Onset, Tone};

/// A burn eats this many holes across the figure.
const HOLES: f64 = 5.0;
/// For a figure whose size is not known.
const USUAL_PIXELS: f64 = 64.0;
const USUAL_METRES: f64 = 1.5;

struct Dissolve {
    mode: FadeMode,
    seconds: f64,
}

pub(super) fn make(recipe: &Recipe, hit: &Hit) -> Option<Cue> {
    let size = hit.art().and_then(figure::bounds).map(|bounds| 2.0 * bounds.half.max_element());
    let size =
        size.filter(|size| size.is_normal()).unwrap_or(hit.distance(USUAL_PIXELS, USUAL_METRES));
    let edge = recipe.read("edge_color", FiniteColor)?;
    let burns = recipe.read("mode", OneOf(&["BURN", "FADE"]))? == 0;
    let mode =
        if burns { FadeMode::Burn { edge, grain: (size / HOLES) as f32 } } else { FadeMode::Fade };
    recipe.on_victim(Dissolve { mode, seconds: recipe.seconds() })
}

impl Part for Dissolve {
    /// A burning edge counts as a flash. Vanishing does not: the game would remove the figure anyway.
    fn start(&mut self, hit: &Hit) {
        if let (FadeMode::Burn { edge, grain }, Some(art)) = (self.mode, hit.art())
            && !figure::may_change(
                art,
                false,
                Onset::fading(Tone::of([edge.r, edge.g, edge.b]), self.seconds),
            )
        {
            self.mode = FadeMode::Burn { edge: edge.with_alpha(0.0), grain };
        }
    }

    fn update(&mut self, hit: &Hit, progress: f64) {
        if let Some(art) = hit.art() {
            flash::fade(art, Some(Fade { mode: self.mode, amount: progress as f32 }));
        }
    }

    fn finish(&mut self, hit: &Hit) {
        if let Some(art) = hit.art() {
            flash::fade(art, None);
        }
    }

    fn overlap(&self) -> Option<Overlap> {
        Some(Overlap::First("dissolve"))
    }

    fn outlives_victim(&self) -> bool {
        true
    }
}
