//! One node, and all below it, at a speed of their own.
//!
//! Scripts, `move_and_slide`, animations and timers all take their step from one number in the scene
//! tree. `switches` changes that number as the engine's walk over the nodes enters and leaves each
//! `Zone`, so nothing of the game's is disabled, replaced or written. The other files are for what does
//! not take its step from there.

mod agents;
mod api;
pub mod asked;
mod bodies;
mod haste;
mod particles;
mod platforms;
mod survey;
mod switches;
mod tree_delta;
mod tweens;
mod zone;

use crate::frame::{self, Feature};
use crate::support::Crossing;
use godot::prelude::*;
use tree_delta::Phase;

pub const FEATURE: Feature = Feature {
    name: "speed",
    begin: |_| asked::begin_frame(),
    physics,
    process: |seconds| _ = begin(Phase::Process, seconds),
    advance: |_| {
        tree_delta::restore();
        tweens::follow(survey::has_zones());
    },
    end: asked::count,
    draw: particles::speed_up,
    drawn: particles::put_back,
    crossed,
    clear: asked::clear,
    rescue,
    refresh: asked::refresh,
    ..Feature::NONE
};

/// Gets ready for the engine's walk over the nodes, and says whether any has a speed.
fn begin(phase: Phase, seconds: f64) -> bool {
    bodies::leave_step();
    let requests = asked::new_requests();
    if requests.is_none() && !survey::has_zones() && !switches::are_any() {
        return false;
    }
    tree_delta::begin(phase, seconds);
    if let Some(requests) = requests {
        survey::apply_requests(requests);
    }
    survey::take_in_changes();
    survey::check_priorities();
    switches::arrange(survey::zones);
    survey::has_zones()
}

fn physics(seconds: f64) {
    if !begin(Phase::Physics, seconds) {
        return;
    }
    bodies::begin_tick();
    agents::begin_tick();
    haste::plan(seconds);
    platforms::begin_tick(|node| survey::zone_of(node).map_or(1, |zone| zone.steps.get()));
    frame::before_physics_tweens(|| tweens::follow(true));
    frame::before_step(|| {
        tree_delta::restore();
        platforms::end_step();
        survey::take_in_changes();
        bodies::enter_step(tree_delta::seconds());
    });
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    let id = node.instance_id_unchecked();
    asked::note(id, crossing);
    if survey::has_zones() || switches::are_any() {
        if crossing == Crossing::Left {
            switches::left(id);
        }
        survey::note(node, crossing);
    }
}

fn rescue() {
    tree_delta::restore();
    asked::clear_all();
    bodies::leave_step();
    particles::put_back();
}
