//! `HeftFlinch`: a skeleton bends away from the blow and springs back. A figure with none leans.

mod skeleton;

use self::skeleton::Skeleton;
use super::Recipe;
use crate::effect::{Cue, Hit, Overlap, Part};
use crate::figure;
use crate::figure::pose::{Sway, Swaying};
use crate::support::tree::Place;
use godot::obj::InstanceId;
use heft_core::DVec3;
use heft_core::figure::{Bend, flinch};

/// A whole figure that leans as far as a spine bends looks felled.
const LEAN_SHARE: f64 = 0.5;
const MOST_RADIANS: f64 = 1.5;

struct Flinch {
    victim: InstanceId,
    radians: f64,
    current_radians: f64,
    bent: Option<(Skeleton, Bend)>,
    /// The axis of a lean, and its foot from the figure's origin.
    lean: (DVec3, DVec3),
    swaying: Swaying,
}

pub(super) fn make(recipe: &Recipe, hit: &Hit) -> Option<Cue> {
    let radians = (recipe.read("angle", 0.0..=90.0).map(f64::to_radians)? * hit.options.strength)
        .min(MOST_RADIANS);
    recipe.on_victim(Flinch {
        victim: hit.victim.id(),
        radians,
        current_radians: 0.0,
        bent: None,
        lean: Default::default(),
        swaying: Swaying::new(hit.place.space),
    })
}

impl Part for Flinch {
    fn start(&mut self, hit: &Hit) {
        let Some((art, place)) = hit.art().and_then(|art| Some((art, Place::of(art)?))) else {
            return;
        };
        self.radians *= figure::share_of_motion(Some(art));
        let (bounds, up) = (figure::bounds(art), hit.up());
        let middle = bounds.map_or(place.point, |bounds| bounds.centre);
        let from_contact =
            hit.options.at.and_then(|at| (middle - at).reject_from(up).try_normalize());
        let push = hit.direction.or(from_contact).unwrap_or(hit.push());
        let foot = middle - up * bounds.map_or(0.0, |bounds| bounds.half.y);
        self.lean = (up.cross(push).normalize_or(DVec3::Z), foot - place.point);
        self.bent = Skeleton::find(art).and_then(|skeleton| {
            let bend = Bend::new(&skeleton.parents, &skeleton.joints()?, up, hit.options.at, push)?;
            Some((skeleton, bend))
        });
    }

    fn update(&mut self, hit: &Hit, progress: f64) {
        self.current_radians = self.radians * flinch(progress);
        // A stand-in has no skeleton.
        if hit.victim.id() != self.victim {
            self.bent = None;
        }
        if self.bent.is_none() {
            let (axis, pivot) = self.lean;
            self.swaying.set(
                hit.art(),
                Sway { shift: DVec3::ZERO, turn: axis * self.current_radians * LEAN_SHARE, pivot },
            );
        }
    }

    fn draw(&mut self, _hit: &Hit) {
        if let Some((skeleton, bend)) = &mut self.bent {
            skeleton.bend(bend, self.current_radians);
        }
    }

    fn drawn(&mut self, _hit: &Hit) {
        skeleton::straighten_all();
    }

    fn finish(&mut self, hit: &Hit) {
        skeleton::straighten_all();
        self.swaying.end(hit.art());
    }

    fn overlap(&self) -> Option<Overlap> {
        Some(Overlap::Strongest("flinch"))
    }

    fn outlives_victim(&self) -> bool {
        true
    }
}
