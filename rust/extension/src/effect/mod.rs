//! Effects: the open list of what a hit can do.
//!
//! A `Part` is something that starts, runs and finishes for one `Hit`. An impact's own parts, Heft's
//! effects and a game's scripts are all parts, and `runner` plays them alike.

mod hit;
mod kinds;
mod options;
mod resource;
mod runner;
mod script;
mod stand_in;

pub use hit::{Blast, Hit};
pub use options::{Given, Options};
pub use resource::HeftEffect;
pub use runner::FEATURE;

use crate::binding::check::Call;
use crate::frame::timed::Timing;
use crate::support::state;
use godot::prelude::*;
use std::cell::Cell;

/// How many hits may be begun from within one another.
const DEEPEST: u8 = 16;

#[derive(Default)]
struct Depth(Cell<u8>);

/// Every `start` is followed by exactly one `finish`. Any of them may run the game's code.
pub trait Part {
    fn start(&mut self, _hit: &Hit) {}
    /// In the frame of the start with 0, then once a frame, and last with 1.
    fn update(&mut self, _hit: &Hit, _progress: f64) {}
    fn finish(&mut self, _hit: &Hit) {}
    /// After the frame's scripts, while a node that is changed can still redraw itself.
    fn before_draw(&mut self, _hit: &Hit) {}
    /// Just before the figures are drawn, and just after.
    fn draw(&mut self, _hit: &Hit) {}
    fn drawn(&mut self, _hit: &Hit) {}
    /// Whether the part goes on with the victim's stand-in. Otherwise it ends with the victim.
    fn outlives_victim(&self) -> bool {
        false
    }
    /// With `None`, any number of these parts add up on one figure.
    fn overlap(&self) -> Option<Overlap> {
        None
    }
}

/// Which part plays, when parts of one name overlap on one figure.
#[derive(Clone, Copy, PartialEq)]
pub enum Overlap {
    First(&'static str),
    Strongest(&'static str),
}

/// A part, with when it plays in unscaled seconds.
pub struct Cue {
    delay: f64,
    /// `None` for a part that only starts.
    duration: Option<f64>,
    part: Box<dyn Part>,
}

impl Cue {
    pub fn at_once(part: impl Part + 'static) -> Self {
        Self { delay: 0.0, duration: None, part: Box::new(part) }
    }

    fn timed(part: impl Part + 'static, timing: Timing) -> Self {
        let (delay, seconds) = match timing {
            Timing::Once { delay, seconds } => (delay, seconds),
            Timing::Sustained { seconds, .. } => (0.0, seconds),
        };
        Self { delay, duration: Some(seconds), part: Box::new(part) }
    }
}

/// Checks a call of `play`, `play_from` or `play_with`, and hands its hit to `action`.
pub fn begin(method: &'static str, victim: &Variant, given: Given, action: impl FnOnce(Call, Hit)) {
    if let Some((call, victim)) = Call::begin_on(method, "victim", victim)
        && let Some(place) = call.place("victim", &victim)
        && let Some(options) = given.admit(call, place.space)
    {
        let hit = Hit::new(&victim, place, options);
        nested(call, || action(call, hit));
    }
}

/// Runs `action`, unless hits are beginning one another without end.
pub fn nested(call: Call, action: impl FnOnce()) {
    struct Level(u8);
    impl Drop for Level {
        fn drop(&mut self) {
            state::<Depth>().0.set(self.0);
        }
    }
    let level = Level(state::<Depth>().0.get());
    if level.0 == DEEPEST {
        let depth = format!("inside {DEEPEST} others, each begun by the last");
        call.refuse::<()>(
            "the hit",
            depth,
            "Have the handler or effect stop at its own hits, or use call_deferred",
        );
        return;
    }
    state::<Depth>().0.set(level.0 + 1);
    action();
}

/// Plays the cues in order. If the victim goes within `linger_seconds`, or while a part that outlives
/// it is playing, its figure stays for that long.
pub fn play(hit: &Hit, cues: Vec<Cue>, linger_seconds: f64) {
    if linger_seconds > 0.0 && hit.options.strength > 0.0 {
        runner::linger(hit, linger_seconds);
    }
    for cue in cues {
        runner::start(hit, cue);
    }
}
