//! GPU particles, which the renderer steps. Each has its rate in its `speed_scale` only while the frame is
//! drawn, when no script runs.

use crate::frame::pace;
use crate::support::{Classed, IdMap, Native, Weak, state};
use godot::classes::{GpuParticles2D, GpuParticles3D};
use godot::prelude::*;
use std::cell::RefCell;

const SPEED: &str = "speed_scale";

#[derive(Default)]
struct Particles {
    all: RefCell<IdMap<Weak<Node>>>,
    /// The emitters that are scaled, each with the game's `speed_scale` and the one put in its place.
    changed: RefCell<Vec<(Weak<Node>, Variant, Variant)>>,
}

pub fn follow(node: &Gd<Node>, is_in_a_zone: bool) {
    let (particles, id) = (state::<Particles>(), node.instance_id_unchecked());
    if !is_in_a_zone {
        if particles.all.borrow_mut().remove(&id).is_some() {
            put_back();
        }
    } else if node.is::<GpuParticles2D>() || node.is::<GpuParticles3D>() {
        particles.all.borrow_mut().insert(id, Weak::new(node));
    }
}

pub fn speed_up() {
    put_back();
    let particles = state::<Particles>();
    for emitter in particles.all.borrow().values() {
        // Setting the speed of a paused emitter would set it going.
        if let Some(node) = emitter.peek().filter(|node| node.can_process()) {
            let given = node.native(SPEED);
            let scaled = (given.try_to().unwrap_or(1.0) * pace::rate_of(emitter.id())).to_variant();
            node.set_native(SPEED, &scaled);
            particles.changed.borrow_mut().push((emitter.clone(), given, scaled));
        }
    }
}

/// With a render thread the game runs first, and a value that it has set stays.
pub fn put_back() {
    for (emitter, given, scaled) in state::<Particles>().changed.take() {
        if let Some(node) = emitter.peek().filter(|node| node.native(SPEED) == scaled) {
            node.set_native(SPEED, &given);
        }
    }
}
