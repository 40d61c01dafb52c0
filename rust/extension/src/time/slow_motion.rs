//! Slow motion that belongs to no node. `freezes` puts it on the time scale.

use super::{cosmetic, freezes};
use crate::frame::{Feature, Tick, pause};
use crate::support::state;
use heft_core::time::{HIT_STOP_SCALE, SlowMotions};
use std::cell::RefCell;

pub const FEATURE: Feature = Feature {
    name: "slow_motion",
    begin: |_| state::<State>().0.borrow_mut().begin_frame(),
    end,
    rescue: release,
    refresh: || cosmetic::enforce(release),
    ..Feature::NONE
};

#[derive(Default)]
struct State(RefCell<SlowMotions>);

pub fn slow_motion(scale: f64, duration: f64, ease_out: f64) {
    let share = freezes::share_of_duration();
    // Never 0, so that scripts may divide by `delta`.
    change(|all| all.add(scale.max(HIT_STOP_SCALE), duration * share, ease_out * share));
}

pub fn release() {
    change(|all| *all = SlowMotions::default());
}

fn end(tick: &Tick) {
    if state::<State>().0.borrow().factor().is_some() {
        change(|all| {
            if !pause::is_paused() {
                all.end_frame(tick.unscaled)
            }
        });
    }
}

fn change(edit: impl FnOnce(&mut SlowMotions)) {
    let all = &state::<State>().0;
    edit(&mut all.borrow_mut());
    // A pause can last for ever, and its menu must not crawl.
    freezes::slow_down(all.borrow().factor().filter(|_| !pause::is_paused()));
}
