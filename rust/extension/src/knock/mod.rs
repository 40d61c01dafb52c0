//! Knockback, applied at the start of each physics tick.

mod api;
mod mover;

use crate::frame::Feature;
use crate::frame::pause::{self, Owner};
use crate::style;
use crate::support::tree::Space;
use crate::support::{Crossing, state};
use crate::time::{engine_clock, holds};
use godot::classes::Engine;
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::knock::Knock;
pub use mover::Mover;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub const FEATURE: Feature =
    Feature { name: "knock", physics, crossed, clear, refresh, ..Feature::NONE };

/// A victim that moves this much farther in a tick than its own velocity explains was teleported.
const TELEPORT_PIXELS: f64 = 48.0;
const TELEPORT_METRES: f64 = 1.0;

#[derive(Default)]
struct State {
    victims: RefCell<BTreeMap<InstanceId, Victim>>,
}

struct Victim {
    has_left: bool,
    mover: Rc<Mover>,
    knock: Knock,
    /// Where it was when the knock last saw it.
    seen_at: Option<[DVec3; 2]>,
    /// How far the knock has moved it since.
    pushed_by: f64,
}

enum Step {
    /// With the knock as it was before this motion.
    Move {
        mover: Rc<Mover>,
        before: Knock,
        motion: DVec3,
    },
    Wait,
    End,
}

pub fn knock(mover: Mover, displacement: DVec3, duration: f64) {
    if !mover.is_ours() {
        return;
    }
    let knock = Knock::new(displacement, duration);
    let is_pixel_art = mover.space == Space::TwoD && style::is_pixel_art();
    let victim = Victim {
        has_left: false,
        pushed_by: 0.0,
        seen_at: mover.position(),
        mover: Rc::new(mover),
        knock: if is_pixel_art { knock.in_whole_units() } else { knock },
    };
    state::<State>().victims.borrow_mut().insert(victim.mover.node.id(), victim);
}

fn physics(seconds: f64) {
    let victims = &state::<State>().victims;
    // Moving a body runs the game's code, which may knock, clear or free any victim.
    let ids: Vec<_> = victims.borrow().keys().copied().collect();
    let seconds = if ids.is_empty() || engine_clock::is_stopped() { 0.0 } else { seconds };
    for id in ids {
        let step = victims.borrow_mut().get_mut(&id).map(|victim| victim.step(seconds));
        match step {
            Some(Step::Move { mover, before, motion }) => _ = mover.push(motion, &before),
            Some(Step::End) => _ = victims.borrow_mut().remove(&id),
            Some(Step::Wait) | None => {}
        }
    }
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    if let Some(victim) =
        state::<State>().victims.borrow_mut().get_mut(&node.instance_id_unchecked())
    {
        victim.has_left = crossing == Crossing::Left;
    }
}

fn refresh() {
    state::<State>()
        .victims
        .borrow_mut()
        .retain(|_, victim| !victim.has_left && victim.mover.is_ours());
}

fn clear(node: &Gd<Node>) {
    let cleared = node.instance_id();
    state::<State>()
        .victims
        .borrow_mut()
        .retain(|&id, victim| id != cleared && victim.mover.named != cleared);
}

impl Victim {
    fn step(&mut self, seconds: f64) -> Step {
        if self.has_left || self.knock.is_over() {
            return Step::End;
        }
        let Some(position) =
            self.mover.position().filter(|&position| !self.was_teleported_to(position))
        else {
            return Step::End;
        };
        (self.seen_at, self.pushed_by) = (Some(position), 0.0);
        if self.mover.node.can_process() != Some(true) {
            // An enemy that the game has put away must not slide when it is brought back.
            let will_go_on = |node| holds::covers(node) || pause::waits(Owner::Node(node));
            return if self.mover.node.peek().is_some_and(will_go_on) {
                Step::Wait
            } else {
                Step::End
            };
        }
        if seconds == 0.0 {
            return Step::Wait;
        }
        let (before, motion) = (self.knock, self.knock.advance(seconds));
        self.pushed_by = motion.length();
        Step::Move { mover: self.mover.clone(), before, motion }
    }

    fn was_teleported_to(&self, position: [DVec3; 2]) -> bool {
        let limit = self.mover.space.pick(TELEPORT_PIXELS, TELEPORT_METRES);
        // One that rides a fast parent moves far in the world, but not from that parent.
        let moved = |[world, local]: [DVec3; 2]| {
            world.distance(position[0]).min(local.distance(position[1]))
        };
        let excess = self.seen_at.map_or(0.0, moved) - self.pushed_by - limit;
        let tick = || {
            let engine = Engine::singleton();
            engine.get_time_scale().max(1.0) / f64::from(engine.get_physics_ticks_per_second())
        };
        excess > 0.0 && excess > self.mover.velocity().length() * tick()
    }
}
