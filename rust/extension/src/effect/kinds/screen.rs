//! The effects on the whole picture: a flash, a vignette, a shockwave, aberration and an impact frame.

use super::Recipe;
use crate::binding::check::{FiniteColor, OneOf, UNIT};
use crate::effect::{Cue, Hit, Part};
use crate::frame::timed::Timing;
use crate::screen::{self, Shown};
use crate::view::{Camera, Screen};
use heft_core::screen::{Look, Rgba};

/// At an `amount` of 1, the picture is drawn out by this share of the way to the point of contact.
const MOST_FRINGES: f64 = 0.04;
const MOST_BLUR: f64 = 0.08;

/// In two tones, anything that moves is a strobe.
const LONGEST_TWO_TONE_SECONDS: f64 = 0.1;

struct OnScreen(Look, Timing);

pub(super) fn flash(recipe: &Recipe, _hit: &Hit) -> Option<Cue> {
    cue(recipe, Look::Wash(color(recipe, "color")?))
}

pub(super) fn vignette(recipe: &Recipe, _hit: &Hit) -> Option<Cue> {
    cue(recipe, Look::Vignette(color(recipe, "color")?, recipe.read("width", UNIT)?))
}

pub(super) fn shockwave(recipe: &Recipe, hit: &Hit) -> Option<Cue> {
    cue(
        recipe,
        Look::Ring { radius: recipe.distance("radius", hit)?, bend: recipe.read("amount", UNIT)? },
    )
}

pub(super) fn aberration(recipe: &Recipe, _hit: &Hit) -> Option<Cue> {
    let (blurs, amount) = (
        recipe.read("mode", OneOf(&["FRINGES", "BLUR"]))? == 1,
        recipe.read::<f64>("amount", UNIT)?,
    );
    cue(
        recipe,
        if blurs { Look::Blur(amount * MOST_BLUR) } else { Look::Fringes(amount * MOST_FRINGES) },
    )
}

pub(super) fn impact_frame(recipe: &Recipe, _hit: &Hit) -> Option<Cue> {
    let look =
        Look::TwoTone { dark: color(recipe, "dark_color")?, light: color(recipe, "light_color")? };
    let mut timing = recipe.timing;
    if let Timing::Once { seconds, .. } = &mut timing {
        *seconds = seconds.min(LONGEST_TWO_TONE_SECONDS);
    }
    Some(Cue::at_once(OnScreen(look, timing)))
}

fn cue(recipe: &Recipe, look: Look) -> Option<Cue> {
    Some(Cue::at_once(OnScreen(look, recipe.timing)))
}

fn color(recipe: &Recipe, name: &str) -> Option<Rgba> {
    recipe.read(name, FiniteColor).map(|color| [color.r, color.g, color.b, color.a])
}

impl Part for OnScreen {
    fn start(&mut self, hit: &Hit) {
        let (Self(look, timing), Some(victim)) = (&*self, hit.victim.peek()) else { return };
        if let Timing::Sustained { effect, .. } = *timing {
            screen::let_go(hit.victim.id(), effect);
        }
        let mut audience: Vec<_> =
            hit.audience().into_iter().map(|(camera, share)| (Some(camera), share)).collect();
        // A 3D level that is being set up has yet to get its camera.
        if audience.is_empty() && hit.blast.is_none() {
            audience.push((None, 1.0));
        }
        for (camera, share) in audience {
            // The editor's 2D view has a camera that is in no tree.
            if let Some(viewport) =
                camera.as_ref().and_then(Camera::viewport).or_else(|| victim.get_viewport())
            {
                let screen = Screen::new(viewport, victim, hit.place.space);
                let shown =
                    Shown::new(*look, screen, camera.as_ref(), hit.contact().point, hit.direction);
                screen::play(victim, *timing, hit.options.strength * share, shown);
            }
        }
    }
}
