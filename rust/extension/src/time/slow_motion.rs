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
    /// Every slow motion ends when this stops being the current scene.
    scene: Cell<Option<InstanceId>>,
    /// The frame of the last hit, if that hit slowed the game.
    slowed_in_frame: Cell<Option<u64>>,
    /// Until this time, hits in other frames do not slow the game.
    cooldown_until: Cell<f64>,
}

/// Slow motion marks a hit as rare. So a hit within this long of the end of another's has none.
const RARE_SECONDS: f64 = 1.0;

/// As [`slow_motion`], unless such hits are coming all the time.
pub fn after_a_hit(scale: f64, duration: f64, ease_out: f64) {
    let (state, now) = (state::<State>(), frame::now());
    let until = state.cooldown_until.get();
    let plays = now >= until || state.slowed_in_frame.get() == Some(frame::index());
    state.cooldown_until.set(until.max(now + duration + ease_out + RARE_SECONDS));
    state.slowed_in_frame.set(plays.then(frame::index));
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
    let state = state::<State>();
    state.slowed_in_frame.take();
    state.cooldown_until.take();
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
