//! The one owner of `Engine.time_scale`.

use super::hit_stop::{HitStop, Stop};
use super::{State, cosmetic, physics_guard};
use crate::binding::check::{self, Call, UNIT};
use crate::comfort::Strength;
use crate::frame::{self, Feature, Tick};
use crate::support::settings::LOWEST_FREEZE_SCALE;
use crate::support::{SharedFloat, role, state};
use godot::classes::Engine;
use godot::prelude::*;
use heft_core::time::{Freezes, HIT_STOP_SCALE, Source, TimeScale, is_standstill};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Mutex;

pub const FEATURE: Feature = Feature {
    name: "freezes",
    begin,
    end,
    clear,
    rescue: release_all,
    refresh: || cosmetic::enforce(release_all),
    ..Feature::NONE
};

/// The longest that a freeze with no node lasts, in seconds.
pub static MAX_DURATION: SharedFloat = SharedFloat::new(1.0);
/// The share of real time that hit-stops may take.
pub static BUDGET: SharedFloat = SharedFloat::new(0.2);
/// Locked while the engine's scale is written, so that another thread reads the two as a pair.
static SCALE: Mutex<TimeScale> = Mutex::new(TimeScale::FREE);

/// Of all freezes together.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Started,
    Finished,
}

#[derive(Default)]
pub(super) struct Ledger {
    freezes: RefCell<Freezes<Rc<Stop>>>,
    listener: Cell<Option<fn(Change)>>,
    /// Whether the last change that was reported was a start.
    announced: Cell<bool>,
}

pub fn report_to(listener: fn(Change)) {
    state::<State>().ledger.listener.set(Some(listener));
}

pub fn freeze_for_nobody(duration: f64, scale: f64) {
    request(Source::Nobody, duration.min(MAX_DURATION.get()), scale);
}

pub fn hit_stop(duration: f64, is_finisher: bool) {
    let source = if is_finisher { Source::Finisher } else { Source::HitStop };
    request(source, duration.min(MAX_DURATION.get()), HIT_STOP_SCALE);
}

pub fn request(source: Source<Rc<Stop>>, duration: f64, scale: f64) {
    if duration <= 0.0 {
        return;
    }
    // One of no length still begins and ends, for the code that waits on it.
    let (seconds, frame) = (duration * share_of_duration(), frame::unscaled());
    let scale = scale.max(check::setting(&LOWEST_FREEZE_SCALE, UNIT));
    change(|freezes| match source.clone() {
        Source::HitStop => freezes.request_hit_stop(seconds, scale, BUDGET.get(), frame),
        exact => freezes.request(exact, seconds, scale),
    });
    if let Source::Owner(owner) = source
        && !owner.announced.replace(true)
    {
        owner.node.emit("started", &[]);
    }
    announce();
}

/// How much of a stop's or a slow motion's length plays.
pub(super) fn share_of_duration() -> f64 {
    if cosmetic::is_on() { 0.0 } else { Strength::Freeze.get() }
}

pub fn release(owner: &Stop) {
    finish(|freezes| freezes.release(|own| **own == *owner));
}

pub fn release_all() {
    finish(Freezes::release_all);
}

pub fn step(owner: &Rc<Stop>, seconds: f64) {
    finish(|freezes| freezes.step(owner, seconds));
}

/// Ends a node's freeze without running any of the game's code. `Heft` reports it later that frame.
pub fn abandon(owner: &Stop) {
    owner.announced.set(false);
    change(|freezes| freezes.release(|own| **own == *owner));
}

/// `None` if the node has no freeze.
pub fn remaining(owner: &Rc<Stop>) -> Option<f64> {
    state::<State>().ledger.freezes.borrow().remaining(owner)
}

pub fn is_frozen() -> bool {
    scale().is_frozen()
}

/// Multiplies the game's speed, under any freeze. `None` ends that.
pub(super) fn slow_down(factor: Option<f64>) {
    let speed = read_game_speed();
    scale().set_slow_motion(factor);
    write(speed);
}

/// Whether a freeze has all but stopped the game, even if it began too late to stop this frame.
pub fn is_stopped() -> bool {
    scale().written().is_some_and(is_standstill)
}

pub fn game_speed() -> f64 {
    if role::in_game() {
        let speed = read_game_speed();
        write(speed);
        return speed;
    }
    let scale = scale();
    scale.game(Engine::singleton().get_time_scale())
}

pub fn set_game_speed(speed: f64) {
    if Call::begin("Heft.set_time_scale", None).is_some() {
        write(speed);
        if speed == 0.0 {
            physics_guard::arm();
        }
    }
}

fn begin(process_delta: Option<f64>) {
    // A `process_frame` handler that was connected before ours looks just like input, except that
    // the frame is running at full speed.
    let step = frame::unscaled().seconds;
    let speed = process_delta.filter(|_| step > 0.0).map(|delta| delta / step);
    state::<State>().ledger.freezes.borrow_mut().begin_frame(speed);
}

/// Counts the frame, and takes the time scale back if the game has written it.
fn end(tick: &Tick) {
    physics_guard::end_frame();
    finish(|freezes| freezes.end_frame(tick.unscaled, BUDGET.get(), |owner| owner.counts(tick)));
}

fn clear(node: &Gd<Node>) {
    if let Ok(stop) = node.clone().try_cast::<HitStop>() {
        release(&HitStop::state(&stop));
    }
}

fn scale() -> std::sync::MutexGuard<'static, TimeScale> {
    SCALE.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

fn change<T>(edit: impl FnOnce(&mut Freezes<Rc<Stop>>) -> T) -> T {
    let result = edit(&mut state::<State>().ledger.freezes.borrow_mut());
    write(read_game_speed());
    result
}

fn finish(end: impl FnOnce(&mut Freezes<Rc<Stop>>) -> Vec<Rc<Stop>>) {
    for owner in change(end) {
        // An earlier handler may have renewed this one's freeze.
        if remaining(&owner).is_none() && owner.announced.replace(false) {
            owner.node.emit("finished", &[]);
        }
    }
    announce();
}

/// Reports whichever change is due. They alternate, whatever the handlers do.
fn announce() {
    let ledger = &state::<State>().ledger;
    let any = !ledger.freezes.borrow().is_empty();
    if ledger.announced.replace(any) != any
        && let Some(listener) = ledger.listener.get()
    {
        listener(if any { Change::Started } else { Change::Finished });
    }
}

fn read_game_speed() -> f64 {
    let (mut engine, scale) = (Engine::singleton(), scale());
    let reading = engine.get_time_scale();
    // While the editor's Game view suspends the game, the scale reads 0 whatever was written.
    if let Some(written) = scale.written()
        && written > 0.0
        && reading == 0.0
    {
        engine.set_time_scale(written);
        if engine.get_time_scale() == 0.0 {
            return scale.game(written);
        }
    }
    scale.game(reading)
}

fn write(game_speed: f64) {
    let lowest = state::<State>().ledger.freezes.borrow().lowest_scale();
    let (mut engine, mut scale) = (Engine::singleton(), scale());
    let wanted = scale.resolve(game_speed, lowest);
    if scale.written().is_some() {
        physics_guard::arm();
    }
    if wanted != engine.get_time_scale() && !wanted.is_nan() {
        engine.set_time_scale(wanted);
    }
}
