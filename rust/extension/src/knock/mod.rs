//! Knockback, applied at the start of each physics tick.

mod api;
mod mover;

use crate::frame::Feature;
use crate::frame::pause::{self, Owner};
use crate::support::tree::Space;
use crate::support::{Crossing, state};
use crate::time::{freezes, holds};
use godot::classes::Engine;
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::knock::Knock;
pub use mover::Mover;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub const FEATURE: Feature = Feature { name: "knock", physics, crossed, clear, ..Feature::NONE };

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
    seen_at: Option<DVec3>,
}

pub fn knock(mover: Mover, displacement: DVec3, duration: f64) {
    let victim = Victim {
        has_left: false,
        seen_at: mover.position(),
        mover: Rc::new(mover),
        knock: Knock::new(displacement, duration),
    };
    state::<State>().victims.borrow_mut().insert(victim.mover.node.id(), victim);
}

fn physics(seconds: f64) {
    let victims = &state::<State>().victims;
    victims.borrow_mut().retain(|_, victim| !victim.has_left && victim.goes_on());
    if victims.borrow().is_empty() || seconds == 0.0 || freezes::is_stopped() {
        return;
    }
    // Moving a body runs the game's code, which may knock, clear or free any victim.
    let ids: Vec<_> = victims.borrow().keys().copied().collect();
    for id in ids {
        let step = victims.borrow_mut().get_mut(&id).and_then(|victim| victim.advance(seconds));
        let Some((mover, before, motion)) = step else { continue };
        mover.push(motion, &before);
        if let Some(victim) = victims.borrow_mut().get_mut(&id) {
            victim.seen_at = mover.position();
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

fn clear(node: &Gd<Node>) {
    state::<State>().victims.borrow_mut().remove(&node.instance_id());
}

impl Victim {
    fn goes_on(&mut self) -> bool {
        let (Some(node), Some(position)) = (self.mover.node.peek(), self.mover.position()) else {
            return false;
        };
        // An enemy that the game has put away must not slide when it is brought back.
        let is_put_away = self.mover.node.can_process() == Some(false)
            && !holds::covers(node)
            && !pause::waits(Owner::Node(node));
        let jump = self.seen_at.replace(position).map_or(0.0, |before| before.distance(position));
        !self.knock.is_over() && !is_put_away && !self.is_teleport(jump)
    }

    fn is_teleport(&self, jump: f64) -> bool {
        let limit = if self.mover.space == Space::TwoD { TELEPORT_PIXELS } else { TELEPORT_METRES };
        let tick = || {
            let engine = Engine::singleton();
            engine.get_time_scale().max(1.0) / f64::from(engine.get_physics_ticks_per_second())
        };
        jump > limit && jump > limit + self.mover.velocity().length() * tick()
    }

    /// What to move, the knock as it was before this step, and the step's motion.
    fn advance(&mut self, seconds: f64) -> Option<(Rc<Mover>, Knock, DVec3)> {
        let runs = self.mover.node.is_inside_tree() && self.mover.node.can_process()?;
        runs.then(|| (self.mover.clone(), self.knock, self.knock.advance(seconds)))
    }
}
