//! Unscaled time, as the engine's frames pass.

use super::State;
use crate::support::{direct, state};
use godot::classes::Time;
use godot::prelude::*;
use heft_core::time::{Frame, FrameClock, fixed_step};

pub struct Clock {
    clock: FrameClock,
    index: u64,
    frame: Frame,
    now: f64,
}

/// This frame's steps.
pub struct Tick {
    pub unscaled: Frame,
    pub scaled_seconds: f64,
    pub(super) paused: bool,
}

/// The number of this frame. Input that is handled before a frame belongs to it.
pub fn index() -> u64 {
    direct::engine().process_frames().unwrap_or(0)
}

/// The same all frame. Dividing the delta by the time scale would not do: that fails at scale 0,
/// and on every frame in which the scale changes.
pub fn unscaled() -> Frame {
    read(|clock| clock.frame)
}

/// Unscaled seconds since the start, the same all frame.
pub fn now() -> f64 {
    read(|clock| clock.now)
}

/// The next frame's likely step, and how much longer it may well turn out.
pub fn forecast() -> (f64, f64) {
    let state = state::<State>();
    let clock = state.clock.borrow();
    let Some(Clock { clock, frame, .. }) = clock.as_ref() else { return (1.0 / 60.0, 0.0) };
    clock.forecast(*frame, Time::singleton().get_ticks_usec())
}

fn read<T>(get: impl FnOnce(&Clock) -> T) -> T {
    let (index, microseconds) = (index(), || Time::singleton().get_ticks_usec());
    let state = state::<State>();
    let mut clock = state.clock.borrow_mut();
    let clock = clock.get_or_insert_with(|| {
        let fixed = fixed_step(command_line());
        let frame = Frame::exact(fixed.unwrap_or(1.0 / 60.0));
        Clock { clock: FrameClock::new(fixed, microseconds()), index, frame, now: 0.0 }
    });
    if clock.index != index {
        (clock.index, clock.frame) = (index, clock.clock.tick(microseconds()));
        clock.now += clock.frame.seconds;
    }
    get(clock)
}

#[cfg(not(target_family = "wasm"))]
fn command_line() -> Vec<String> {
    std::env::args_os().map(|argument| argument.to_string_lossy().into_owned()).collect()
}

/// A library in a browser is given none, but Godot's own page has the engine's in a constant.
#[cfg(target_family = "wasm")]
fn command_line() -> Vec<String> {
    // A constant is no property of the window, so only `eval` can reach it.
    const SCRIPT: &str =
        "typeof GODOT_CONFIG === 'object' ? (GODOT_CONFIG.args ?? []).join('\\n') : ''";
    let bridge = godot::classes::Engine::singleton().get_singleton("JavaScriptBridge");
    let lines = bridge
        .and_then(|mut bridge| bridge.call("eval", vslice![SCRIPT, true]).try_to::<String>().ok());
    lines.unwrap_or_default().lines().map(str::to_owned).collect()
}
