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
}

pub fn slow_motion(scale: f64, duration: f64, ease_out: f64) {
    let share = freezes::share_of_duration();
    change(|all| all.add(scale.max(HIT_STOP_SCALE), duration * share, ease_out * share));
}

pub fn release() {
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
