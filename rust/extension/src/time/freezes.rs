//! Which freezes are under way, and telling the game as they begin and end.

use super::hit_stop::{HitStop, Stop};
use super::{cosmetic, engine_clock};
use crate::comfort::Strength;
use crate::frame::{self, Feature, Tick};
use crate::support::{SharedFloat, state};
use godot::prelude::*;
use heft_core::time::{Freezes, HIT_STOP_SCALE, Source};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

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

/// The first of any overlapping freezes has begun, or the last has ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Started,
    Finished,
}

#[derive(Default)]
struct State {
    freezes: RefCell<Freezes<Rc<Stop>>>,
    listener: Cell<Option<fn(Change)>>,
    /// Whether the last change that was reported was a start.
    announced: Cell<bool>,
}

pub fn report_to(listener: fn(Change)) {
    state::<State>().listener.set(Some(listener));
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
    // A freeze of no length still begins and ends, for the code that waits on it.
    let (seconds, frame) = (duration * share_of_duration(), frame::unscaled());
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
    finish(|freezes| freezes.release(|stop| **stop == *owner));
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
    change(|freezes| freezes.release(|stop| **stop == *owner));
}

/// `None` if the node has no freeze.
pub fn remaining(owner: &Rc<Stop>) -> Option<f64> {
    state::<State>().freezes.borrow().remaining(owner)
}

fn begin(process_delta: Option<f64>) {
    // A `process_frame` handler that was connected before ours looks just like input, except that
    // the frame is running at full speed.
    let step = frame::unscaled().seconds;
    let speed = if step > 0.0 { process_delta.map(|delta| delta / step) } else { None };
    state::<State>().freezes.borrow_mut().begin_frame(speed);
}

fn end(tick: &Tick) {
    finish(|freezes| freezes.end_frame(tick.unscaled, BUDGET.get(), |owner| owner.counts(tick)));
}

fn clear(node: &Gd<Node>) {
    if let Ok(stop) = node.clone().try_cast::<HitStop>() {
        release(&HitStop::state(&stop));
    }
}

fn change<T>(edit: impl FnOnce(&mut Freezes<Rc<Stop>>) -> T) -> T {
    let freezes = &state::<State>().freezes;
    let result = edit(&mut freezes.borrow_mut());
    engine_clock::change(|scale| scale.set_freeze(freezes.borrow().lowest_scale()));
    result
}

fn finish(end: impl FnOnce(&mut Freezes<Rc<Stop>>) -> Vec<Rc<Stop>>) {
    for owner in change(end) {
        // An earlier handler may have renewed this owner's freeze.
        if remaining(&owner).is_none() && owner.announced.replace(false) {
            owner.node.emit("finished", &[]);
        }
    }
    announce();
}

/// Reports whichever change is due. Starts and finishes alternate, whatever the handlers do.
fn announce() {
    let state = state::<State>();
    let any = !state.freezes.borrow().is_empty();
    if state.announced.replace(any) != any
        && let Some(listener) = state.listener.get()
    {
        listener(if any { Change::Started } else { Change::Finished });
    }
}
