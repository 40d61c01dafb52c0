//! Slow motion that belongs to no node.

use super::{cosmetic, engine_clock, freezes};
use crate::frame::{self, Feature, Tick, pause};
use crate::support::state;
use godot::obj::InstanceId;
use heft_core::time::{HIT_STOP_SCALE, SlowMotions};
use std::cell::{Cell, RefCell};

pub const FEATURE: Feature = Feature {
    name: "slow_motion",
    begin: |_| state::<State>().all.borrow_mut().begin_frame(),
    end,
    rescue: release,
    refresh: || cosmetic::enforce(release),
    ..Feature::NONE
};

#[derive(Default)]
struct State {
    all: RefCell<SlowMotions>,
    /// They end when this stops being the current scene.
    scene: Cell<Option<InstanceId>>,
    /// The frame of the last hit that slowed the game, and until when other hits do not.
    last_hit: Cell<(Option<u64>, f64)>,
}

/// Slow motion marks a hit as rare. So one that follows another within this long of its end has none.
const RARE_SECONDS: f64 = 1.0;

/// As [`slow_motion`], unless such hits are coming all the time.
pub fn after_a_hit(scale: f64, duration: f64, ease_out: f64) {
    let (state, now) = (state::<State>(), frame::now());
    let (last_frame, until) = state.last_hit.get();
    let plays = now >= until || last_frame == Some(frame::index());
    let until = until.max(now + duration + ease_out + RARE_SECONDS);
    state.last_hit.set((plays.then(frame::index), until));
    if plays {
        slow_motion(scale, duration, ease_out);
    }
}

pub fn slow_motion(scale: f64, duration: f64, ease_out: f64) {
    let share = freezes::share_of_duration();
    change(|all| all.add(scale.max(HIT_STOP_SCALE), duration * share, ease_out * share));
}

/// How much the game is slowed now. 1 is not at all.
pub fn factor() -> f64 {
    let factor = if pause::is_paused() { None } else { state::<State>().all.borrow().factor() };
    factor.unwrap_or(1.0)
}

pub fn release() {
    state::<State>().last_hit.take();
    change(|all| *all = SlowMotions::default());
}

fn end(tick: &Tick) {
    if state::<State>().all.borrow().factor().is_some() {
        change(|all| {
            if !pause::is_paused() {
                all.end_frame(tick.unscaled)
            }
        });
    }
}

fn change(edit: impl FnOnce(&mut SlowMotions)) {
    let (state, scene) = (state::<State>(), frame::current_scene());
    if state.scene.replace(scene) != scene {
        state.all.take();
    }
    edit(&mut state.all.borrow_mut());
    // A pause can last for ever, and its menu must not crawl.
    let factor = if pause::is_paused() { None } else { state.all.borrow().factor() };
    engine_clock::change(|scale| scale.set_slow_motion(factor));
}
