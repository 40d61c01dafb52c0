//! The one owner of `Engine.time_scale`.

use super::State;
use super::hit_stop::Stop;
use super::physics_guard;
use crate::binding::check::Call;
use crate::comfort::Strength;
use crate::frame::{self, Feature, Tick};
use crate::support::SharedFloat;
use crate::support::role;
use crate::support::state;
use crate::support::state::Borrowing;
use godot::classes::Engine;
use godot::prelude::*;
use heft_core::time::{Countdown, TimeScale};
use std::rc::Rc;

pub const FEATURE: Feature = Feature { begin, end, ..Feature::NONE };

/// The longest that a freeze with no node lasts, in seconds.
pub static MAX_DURATION: SharedFloat = SharedFloat::new(1.0);

/// Of all freezes together.
#[derive(Clone, Copy)]
pub enum Change {
    Started,
    Finished,
}

#[derive(Default)]
pub(super) struct Freezes {
    listener: Option<fn(Change)>,
    all: Vec<Freeze>,
    scale: TimeScale,
    /// Whether the last signal from `Heft` was `freeze_started`.
    announced: bool,
}

struct Freeze {
    owner: Option<Rc<Stop>>,
    countdown: Countdown,
    /// `None` when the player has turned freezes off, and only the signals are left.
    scale: Option<f64>,
}

pub fn report_to(listener: fn(Change)) {
    state::<State>().freezes.borrow_mut().listener = Some(listener);
}

pub fn freeze_for_nobody(duration: f64, scale: f64) {
    freeze(None, duration.min(MAX_DURATION.get()), scale);
}

pub fn freeze(owner: Option<&Rc<Stop>>, duration: f64, scale: f64) {
    if duration <= 0.0 {
        return;
    }
    let duration = duration * Strength::Freeze.get();
    let scale = (duration > 0.0).then_some(scale);
    change(|all| {
        // A node has one freeze. Ownerless ones stay apart unless they ask for the same scale.
        let same = all.iter().position(|freeze| match owner {
            Some(owner) => freeze.belongs_to(owner),
            None => freeze.owner.is_none() && freeze.scale == scale,
        });
        let at = same.unwrap_or_else(|| {
            all.push(Freeze { owner: owner.cloned(), countdown: Countdown::default(), scale });
            all.len() - 1
        });
        all[at].countdown.request(duration);
        all[at].scale = all[at].scale.into_iter().chain(scale).reduce(f64::min);
    });
    if let Some(owner) = owner.filter(|owner| !owner.announced.replace(true)) {
        owner.node.emit("started", &[]);
    }
    announce();
}

pub fn release(owner: &Stop) {
    finish(|freeze| freeze.belongs_to(owner));
}

pub fn release_all() {
    finish(|_| true);
}

pub fn step(owner: &Stop, seconds: f64) {
    finish(|freeze| freeze.belongs_to(owner) && freeze.countdown.step(seconds));
}

/// Ends a node's freeze without running any of the game's code. `Heft` reports it later that frame.
pub fn abandon(owner: &Stop) {
    owner.announced.set(false);
    change(|all| all.retain(|freeze| !freeze.belongs_to(owner)));
}

pub fn remaining(owner: &Stop) -> f64 {
    let remaining =
        |freeze: &Freeze| freeze.belongs_to(owner).then(|| freeze.countdown.remaining());
    state::<State>()
        .freezes
        .with_borrow(|freezes| freezes.all.iter().find_map(remaining).unwrap_or(0.0))
}

pub fn is_frozen() -> bool {
    role::on_main_thread()
        && state::<State>().freezes.with_borrow(|freezes| freezes.scale.written().is_some())
}

/// A full freeze, even if it began too late to stop this frame.
pub fn is_stopped() -> bool {
    state::<State>().freezes.with_borrow(|freezes| freezes.scale.written() == Some(0.0))
}

pub fn game_speed() -> f64 {
    state::<State>().freezes.with_borrow_mut(|freezes| {
        let speed = freezes.game_speed();
        freezes.write(speed);
        speed
    })
}

pub fn set_game_speed(speed: f64) {
    if Call::begin("Heft.set_time_scale", None).is_some() {
        state::<State>().freezes.with_borrow_mut(|freezes| freezes.write(speed));
        if speed == 0.0 {
            physics_guard::arm();
        }
    }
}

/// Starts counting the freezes that were asked for in time to set this frame's scale.
fn begin(process_delta: Option<f64>) {
    let step = frame::unscaled().seconds;
    state::<State>().freezes.with_borrow_mut(|freezes| {
        for freeze in &mut freezes.all {
            // A `process_frame` handler that was connected before ours looks just like input,
            // except that the frame is running at full speed.
            if process_delta
                .is_none_or(|delta| delta <= step * (freeze.scale.unwrap_or(1.0) + 0.25))
            {
                freeze.countdown.start();
            }
        }
    });
}

/// Counts the frame, and takes the time scale back if the game has written it.
fn end(tick: &Tick) {
    physics_guard::end_frame();
    finish(|freeze| {
        freeze.owner.as_ref().is_none_or(|owner| owner.counts(tick))
            && freeze.countdown.count(tick.unscaled)
    });
}

fn change<T>(edit: impl FnOnce(&mut Vec<Freeze>) -> T) -> T {
    state::<State>().freezes.with_borrow_mut(|freezes| {
        let result = edit(&mut freezes.all);
        let speed = freezes.game_speed();
        freezes.write(speed);
        result
    })
}

fn finish(is_over: impl FnMut(&mut Freeze) -> bool) {
    let ended: Vec<_> = change(|all| all.extract_if(.., is_over).collect());
    for owner in ended.into_iter().filter_map(|freeze| freeze.owner) {
        // An earlier handler may have renewed this one's freeze.
        let is_renewed = state::<State>()
            .freezes
            .with_borrow(|freezes| freezes.all.iter().any(|freeze| freeze.belongs_to(&owner)));
        if !is_renewed && owner.announced.replace(false) {
            owner.node.emit("finished", &[]);
        }
    }
    announce();
}

/// Emits whichever of `Heft`'s signals is due. They alternate, whatever their handlers do.
fn announce() {
    let due = state::<State>().freezes.with_borrow_mut(|freezes| {
        let any = !freezes.all.is_empty();
        (std::mem::replace(&mut freezes.announced, any) != any).then_some(any).zip(freezes.listener)
    });
    if let Some((started, listener)) = due {
        listener(if started { Change::Started } else { Change::Finished });
    }
}

impl Freeze {
    fn belongs_to(&self, stop: &Stop) -> bool {
        self.owner.as_deref().is_some_and(|owner| std::ptr::eq(owner, stop))
    }
}

impl Freezes {
    fn game_speed(&self) -> f64 {
        let mut engine = Engine::singleton();
        let reading = engine.get_time_scale();
        // While the editor's Game view suspends the game, the scale reads 0 whatever was written.
        if let Some(written) =
            self.scale.written().filter(|&written| written > 0.0 && reading == 0.0)
        {
            engine.set_time_scale(written);
            if engine.get_time_scale() == 0.0 {
                return self.scale.game(written);
            }
        }
        self.scale.game(reading)
    }

    fn write(&mut self, game_speed: f64) {
        let mut engine = Engine::singleton();
        let lowest = self.all.iter().filter_map(|freeze| freeze.scale).reduce(f64::min);
        let scale = self.scale.resolve(game_speed, lowest);
        if lowest.is_some() {
            physics_guard::arm();
        }
        if scale != engine.get_time_scale() && !scale.is_nan() {
            engine.set_time_scale(scale);
        }
    }
}
