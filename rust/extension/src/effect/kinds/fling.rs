//! `HeftFling`: the figure tumbles away along the blow.

use super::Recipe;
use crate::effect::{Cue, Hit, Overlap, Part};
use crate::figure;
use crate::figure::pose::{Sway, Swaying};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::figure::fling;

struct Fling {
    along: DVec3,
    up: DVec3,
    /// The whole turn, about `middle` from the figure's origin.
    turn: DVec3,
    middle: DVec3,
    swaying: Swaying,
    seconds: f64,
    victim: InstanceId,
    /// The share of the fling that the limit on flashing allows. A stand-in cannot be flung again, and
    /// so gets all of it.
    share: f64,
}

pub(super) fn make(recipe: &Recipe, hit: &Hit) -> Option<Cue> {
    let (strength, push) = (hit.options.strength, hit.push());
    let radians = recipe.read("spin", -3600.0..=3600.0).map(f64::to_radians)?;
    recipe.on_victim(Fling {
        along: push * recipe.distance("distance", hit)? * strength,
        up: hit.up() * recipe.distance("height", hit)? * strength,
        turn: hit.up().cross(push).normalize_or(DVec3::Z) * radians,
        middle: hit.art().and_then(figure::middle_from_origin).unwrap_or_default(),
        swaying: Swaying::new(hit.place.space),
        victim: hit.victim.id(),
        seconds: recipe.seconds(),
        share: 1.0,
    })
}

impl Part for Fling {
    fn start(&mut self, hit: &Hit) {
        let may_leave = |art: &Gd<Node>| {
            !art.is_inside_tree() || figure::may_leave(art, self.along + self.up, self.seconds)
        };
        self.share = if hit.art().is_none_or(may_leave) { 1.0 } else { figure::SOFTENED };
    }

    fn update(&mut self, hit: &Hit, progress: f64) {
        let share = if hit.victim.id() == self.victim { self.share } else { 1.0 };
        let [gone, height] = <[f64; 2]>::from(fling(progress)).map(|part| part * share);
        let sway = Sway {
            shift: self.along * gone + self.up * height,
            turn: self.turn * gone,
            pivot: self.middle,
        };
        self.swaying.set(hit.art(), sway);
    }

    fn finish(&mut self, hit: &Hit) {
        self.swaying.end(hit.art());
    }

    fn overlap(&self) -> Option<Overlap> {
        Some(Overlap::First("fling"))
    }

    fn outlives_victim(&self) -> bool {
        true
    }
}
