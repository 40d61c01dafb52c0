//! Which figures are flashing.

use super::State;
use super::paint::{Paint, Shaders};
use crate::comfort::{self, Strength};
use crate::frame::{self, Tick};
use crate::support::state;
use crate::support::state::Borrowing;
use crate::support::{Weak, tree};
use godot::prelude::*;
use heft_core::figure::FlashLog;
use heft_core::time::Countdown;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Flashes {
    /// Oldest first. Where figures overlap, the newest flash wins.
    active: Vec<Flash>,
    logs: BTreeMap<InstanceId, FlashLog>,
    /// The parts that the last draw painted.
    painted: BTreeMap<InstanceId, Paint>,
    shaders: Shaders,
}

struct Flash {
    node: Weak<Node>,
    color: Color,
    countdown: Countdown,
}

pub fn flash(node: &Gd<Node>, color: Color, duration: f64) {
    if duration <= 0.0 || color.a <= 0.0 || Strength::Flash.get() == 0.0 {
        return;
    }
    state::<State>().flashes.with_borrow_mut(|flashes| {
        let id = node.instance_id();
        if flashes.logs.entry(id).or_default().admit(frame::now(), comfort::max_flash_rate()) {
            let mut countdown = Countdown::default();
            countdown.request(duration);
            flashes.active.retain(|flash| flash.node.id() != id);
            flashes.active.push(Flash { node: Weak::new(node), color, countdown });
        }
    });
}

pub fn advance(tick: &Tick) {
    state::<State>().flashes.with_borrow_mut(|flashes| {
        flashes.logs.retain(|_, log| log.forget(frame::now(), comfort::max_flash_rate()));
        flashes.active.retain_mut(|flash| {
            flash
                .node
                .peek()
                .is_some_and(|node| tick.pauses(node) || !flash.countdown.count(tick.unscaled))
        });
    });
}

pub fn draw() {
    state::<State>().flashes.with_borrow_mut(|flashes| {
        // Found afresh each time, so that parts which are added or moved away are right too.
        let mut wanted = BTreeMap::new();
        for flash in &flashes.active {
            let color =
                flash.color.with_alpha(flash.color.a.min(1.0) * Strength::Flash.get() as f32);
            if let Some(root) =
                flash.node.get().filter(|root| root.is_inside_tree() && color.a > 0.0)
            {
                tree::walk_figure(root, |part| {
                    _ = wanted.insert(part.instance_id(), (part.clone(), color))
                });
            }
        }
        for (_, paint) in flashes.painted.extract_if(.., |id, _| !wanted.contains_key(id)) {
            paint.remove();
        }
        for (id, (part, color)) in wanted {
            if let Some(mut paint) = flashes.painted.remove(&id).or_else(|| Paint::new(part)) {
                paint.apply(color, &mut flashes.shaders);
                flashes.painted.insert(id, paint);
            }
        }
    });
}
