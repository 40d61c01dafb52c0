//! Knockback and launches, applied at the start of each physics tick.

mod api;
mod flight;
mod limbs;
mod mover;
mod victim;

pub use mover::Mover;
pub use victim::hop_seconds;

use self::victim::Victim;
use crate::figure::pose;
use crate::frame::{Feature, pace};
use crate::style;
use crate::support::tree::Space;
use crate::support::{Crossing, IdMap, state};
use crate::time::engine_clock;
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::knock::Knock;
use std::cell::RefCell;
use std::rc::Rc;

pub const FEATURE: Feature = Feature {
    name: "knock",
    physics,
    advance: |_| state::<State>().victims.borrow_mut().retain(|_, victim| victim.keeps_pushes()),
    crossed,
    clear,
    refresh,
    ..Feature::NONE
};

#[derive(Default)]
struct State {
    victims: RefCell<IdMap<Rc<Victim>>>,
}

/// A knock, and a launch to `height`. `art` is drawn hopping if the launch cannot be a real one.
pub fn throw(mover: Mover, art: &Gd<Node>, displacement: DVec3, mut height: f64, duration: f64) {
    let is_weightless = || mover.is_plain() && limbs::of(&mover.node, mover.space).is_empty();
    let has_authority = mover.has_authority();
    if height > 0.0 && (!has_authority || is_weightless()) {
        pose::hop(art, mover.space, std::mem::take(&mut height), hop_seconds(duration));
    }
    if !has_authority {
        return;
    }
    let mut knock = Knock::new(displacement, duration);
    if mover.space == Space::TwoD && style::is_pixel_art() {
        knock = knock.in_whole_units();
    }
    let (state, id) = (state::<State>(), mover.node.id());
    let mut victims = state.victims.borrow_mut();
    let old = victims.get(&id).filter(|old| !old.has_left.get());
    let outweighed = old.map(|old| old.knock.get()).filter(|old| old.outweighs(&knock));
    let victim = Victim::new(mover, art, outweighed.unwrap_or(knock));
    match old {
        Some(old) if old.launch_height() > height && outweighed.is_some() => return,
        Some(old) if old.launch_height() > height => {
            victim.launch.set(old.launch.get());
            victim.height.set(old.height.get());
        }
        Some(_) if outweighed.is_some() && height == 0.0 => return,
        _ => victim.height.set(height),
    }
    victims.insert(id, Rc::new(victim));
}

fn physics(seconds: f64) {
    let victims = &state::<State>().victims;
    // Moving a body runs the game's code, which may knock, clear or free any victim.
    let all: Vec<_> = victims.borrow().values().cloned().collect();
    let seconds = if all.is_empty() || engine_clock::is_stopped() { 0.0 } else { seconds };
    for mut victim in all {
        let id = victim.mover.node.id();
        // The map has let go of a victim that has been cleared or knocked again.
        if Rc::strong_count(&victim) == 1 {
            let Some(newer) = victims.borrow().get(&id).cloned() else { continue };
            victim = newer;
        }
        if !victim.step(seconds * pace::rate_of(id)) && Rc::strong_count(&victim) > 1 {
            victims.borrow_mut().remove(&id);
        }
    }
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    if let Some(victim) = state::<State>().victims.borrow().get(&node.instance_id_unchecked()) {
        victim.has_left.set(crossing == Crossing::Left);
    }
}

fn refresh() {
    state::<State>()
        .victims
        .borrow_mut()
        .retain(|_, victim| !victim.has_left.get() && victim.mover.has_authority());
}

fn clear(node: &Gd<Node>) {
    let cleared = node.instance_id();
    state::<State>()
        .victims
        .borrow_mut()
        .retain(|&id, victim| id != cleared && victim.mover.named != cleared);
}
