//! The one owner of `Engine.time_scale`, `physics_ticks_per_second` and `physics_jitter_fix`.
//!
//! The engine reads all three as a frame begins, and not again. So a stop's tick rate is on the
//! engine only between frames, and scripts read and write the game's own.

use crate::binding::check::Call;
use crate::frame::{self, Feature, Tick};
use crate::support::{role, state};
use godot::classes::Engine;
use godot::prelude::*;
use heft_core::time::{Outlook, Plan, Stage, TickBank, TimeScale, is_signed, is_standstill};
use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub const FEATURE: Feature = Feature {
    name: "engine_clock",
    begin: |_| begin(),
    physics: |_| state::<State>().is_picture_still.set(false),
    end,
    // Drawing may have stalled, and the game may have run since `end`.
    drawn: || {
        if !state::<State>().is_in_frame.get() {
            sync();
        }
    },
    rescue,
    ..Feature::NONE
};

/// Locked while the engine's scale is written, so that another thread reads the two as a pair.
static SCALE: Mutex<TimeScale> = Mutex::new(TimeScale::FREE);

#[derive(Default)]
struct State {
    bank: Cell<TickBank>,
    is_in_frame: Cell<bool>,
    /// What the engine has been given for the next frame.
    loan: Cell<Option<Loan>>,
    /// What this frame is running at.
    plan: Cell<Option<Plan>>,
    is_frame_stopped: Cell<bool>,
    /// Whether interpolation has been reset since the last tick.
    is_picture_still: Cell<bool>,
    is_in_background: Cell<bool>,
    /// Slow motion's share as of the last write between frames, which the engine has read.
    slow_motion_share: Cell<Option<f64>>,
}

/// A plan that is on the engine, and the game's own values that it has replaced.
#[derive(Clone, Copy)]
struct Loan {
    plan: Plan,
    game_rate: i32,
    game_jitter_fix: f64,
}

pub fn is_frozen() -> bool {
    scale().is_frozen()
}

/// Whether Heft has all but stopped the game, even if it began too late to stop this frame.
pub fn is_stopped() -> bool {
    scale().is_stopped()
}

/// Whether this frame's `_process` is short of time, because its tick is spending a stop's.
pub fn is_thawing() -> bool {
    state::<State>().plan.get().is_some_and(|plan| plan.stage == Stage::Thawing)
}

/// How much slow motion leaves of this frame's speed. 1 is all of it.
pub fn slow_motion_share() -> f64 {
    state::<State>().slow_motion_share.get().unwrap_or(1.0)
}

/// How far interpolation has drawn things from the last tick but one towards the last.
pub fn tick_fraction() -> f64 {
    if state::<State>().is_picture_still.get() {
        return 1.0;
    }
    Engine::singleton().get_physics_interpolation_fraction()
}

pub fn game_speed() -> f64 {
    if role::in_game() {
        sync();
    }
    let scale = scale();
    scale.game(Engine::singleton().get_time_scale())
}

pub fn set_game_speed(speed: f64) {
    if Call::begin("Heft.set_time_scale", None).is_some() {
        change(|scale| scale.set_game(speed));
    }
}

pub(super) fn change(edit: impl FnOnce(&mut TimeScale)) {
    write(edit);
    keep_picture_still(state::<State>().loan.get().map(|loan| loan.plan));
}

/// Whether this frame is running at the time scale of one of Heft's stops.
pub(super) fn is_frame_stopped() -> bool {
    state::<State>().is_frame_stopped.get()
}

/// Whether the engine has values now that the game should not see.
pub(super) fn is_lent() -> bool {
    state::<State>().loan.get().is_some()
}

/// Runs the game's code between two frames, with its own values on the engine meanwhile.
pub(super) fn as_in_a_frame(action: impl FnOnce()) {
    let is_in_frame = &state::<State>().is_in_frame;
    let was_in_frame = is_in_frame.replace(true);
    sync();
    action();
    is_in_frame.set(was_in_frame);
    sync();
}

pub(super) fn note_background(is_in_background: bool) {
    state::<State>().is_in_background.set(is_in_background);
    sync();
}

fn begin() {
    let (state, reading) = (state::<State>(), Engine::singleton().get_time_scale());
    let plan = state.loan.get().map(|loan| loan.plan);
    state.plan.set(plan);
    state.is_frame_stopped.set(is_signed(reading) && is_standstill(reading));
    if let Some(plan) = plan
        && plan.stage == Stage::Thawing
    {
        scale().note_exposed(plan.time_scale);
    }
    state.is_in_frame.set(true);
    sync();
    keep_picture_still(plan);
}

fn end(tick: &Tick) {
    let (state, engine) = (state::<State>(), Engine::singleton());
    let (mut bank, rate) = (state.bank.get(), engine.get_physics_ticks_per_second().unsigned_abs());
    let fraction = engine.get_physics_interpolation_fraction();
    bank.record(state.plan.get(), rate, tick.unscaled.seconds, fraction);
    state.bank.set(bank);
    if state.plan.get().is_some() || is_stopped() {
        // Deferred twice, to come after the deferred calls that the game has made by now, and theirs.
        frame::defer(|| frame::defer(leave_frame));
    } else {
        leave_frame();
    }
}

fn leave_frame() {
    state::<State>().is_in_frame.set(false);
    // This frame has yet to be drawn, and its cameras are placed already. So no reset until after that.
    write(|_| {});
}

/// With no frames to follow, only the time scale can be kept right.
fn rescue() {
    let state = state::<State>();
    state.is_in_frame.set(true);
    state.bank.take();
    sync();
}

fn write(edit: impl FnOnce(&mut TimeScale)) {
    let (state, mut scale) = (state::<State>(), scale());
    take_back(&state);
    notice(&mut scale);
    edit(&mut scale);
    let mut wanted = scale.resolve();
    if !state.is_in_frame.get() {
        state.slow_motion_share.set(Some(scale.slow_motion_share()));
        if let Some(plan) = state.bank.get().plan(&outlook(&state, &scale, wanted)) {
            lend(&state, plan);
            wanted = plan.time_scale;
        }
    }
    if wanted != scale.on_engine() {
        Engine::singleton().set_time_scale(wanted);
        scale.note_written(wanted);
    }
}

fn sync() {
    change(|_| {});
}

/// At a stop's tick rate, the engine would draw everything almost a whole tick back. Once reset, it
/// draws the tick of the hit.
fn keep_picture_still(plan: Option<Plan>) {
    if plan.is_some_and(|plan| plan.stage == Stage::Stopped)
        && frame::is_interpolating()
        && !state::<State>().is_picture_still.replace(true)
        && let Some(mut root) = frame::tree().and_then(|tree| tree.get_root())
    {
        root.reset_physics_interpolation();
    }
}

fn outlook(state: &State, scale: &TimeScale, time_scale: f64) -> Outlook {
    let (engine, (seconds, margin_seconds)) = (Engine::singleton(), frame::forecast());
    let is_playing = !is_standstill(scale.unfrozen());
    Outlook {
        ticks_per_second: engine.get_physics_ticks_per_second().unsigned_abs(),
        most_ticks: engine.get_max_physics_steps_per_frame().unsigned_abs(),
        time_scale,
        is_stopped: scale.is_stopped(),
        forced_tick_speed: is_playing.then(|| scale.unfrozen()),
        seconds,
        margin_seconds,
        may_stall: state.is_in_background.get(),
        is_interpolating: frame::is_interpolating(),
    }
}

fn lend(state: &State, plan: Plan) {
    let mut engine = Engine::singleton();
    let (game_rate, game_jitter_fix) =
        (engine.get_physics_ticks_per_second(), engine.get_physics_jitter_fix());
    state.loan.set(Some(Loan { plan, game_rate, game_jitter_fix }));
    engine.set_physics_ticks_per_second(plan.ticks_per_second.cast_signed());
    // The jitter fix is a share of a tick, by which the engine may bend a frame's length.
    engine.set_physics_jitter_fix(0.0);
}

/// Puts the game's tick rate and jitter fix back. A value that the game has written meanwhile stays.
fn take_back(state: &State) {
    let Some(loan) = state.loan.take() else { return };
    let mut engine = Engine::singleton();
    if engine.get_physics_ticks_per_second().unsigned_abs() == loan.plan.ticks_per_second {
        engine.set_physics_ticks_per_second(loan.game_rate);
    }
    if engine.get_physics_jitter_fix() == 0.0 {
        engine.set_physics_jitter_fix(loan.game_jitter_fix);
    }
}

fn notice(scale: &mut TimeScale) {
    let mut engine = Engine::singleton();
    let reading = engine.get_time_scale();
    // While the editor's Game view suspends the game, the scale reads 0 whatever was written.
    if reading == 0.0 && scale.on_engine() > 0.0 && scale.is_held() {
        engine.set_time_scale(scale.on_engine());
        if engine.get_time_scale() == 0.0 {
            return;
        }
        engine.set_time_scale(0.0);
    }
    scale.notice(reading);
}

fn scale() -> MutexGuard<'static, TimeScale> {
    SCALE.lock().unwrap_or_else(PoisonError::into_inner)
}
