//! Unscaled time, as the engine's frames pass.

use super::State;
use crate::support::{Weak, state};
use godot::classes::node::ProcessMode;
use godot::classes::{Engine, Time};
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
    pub paused: bool,
}

impl Tick {
    /// The step for one of our nodes, or `None` if it should not advance.
    pub fn seconds_for(
        &self,
        node: &Weak<impl Inherits<Node>>,
        ignore_time_scale: bool,
    ) -> Option<f64> {
        let runs = node.can_process()?
            || (ignore_time_scale
                && node.peek()?.upcast_ref().get_process_mode() == ProcessMode::INHERIT);
        runs.then_some(if ignore_time_scale { self.unscaled.seconds } else { self.scaled_seconds })
    }

    /// Whether a pause stops an effect on this node. One in a pause menu plays on.
    pub fn pauses(&self, node: &Node) -> bool {
        self.paused && !(node.is_inside_tree() && node.can_process())
    }
}

/// The number of this frame. Input that is handled before a frame belongs to it.
pub fn index() -> u64 {
    Engine::singleton().get_process_frames()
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

fn read<T>(get: impl FnOnce(&Clock) -> T) -> T {
    let (index, microseconds) = (index(), || Time::singleton().get_ticks_usec());
    let state = state::<State>();
    let mut clock = state.clock.borrow_mut();
    let clock = clock.get_or_insert_with(|| {
        let fixed =
            fixed_step(std::env::args_os().map(|argument| argument.to_string_lossy().into_owned()));
        let frame = Frame::exact(fixed.unwrap_or(1.0 / 60.0));
        Clock { clock: FrameClock::new(fixed, microseconds()), index, frame, now: 0.0 }
    });
    if clock.index != index {
        (clock.index, clock.frame) = (index, clock.clock.tick(microseconds()));
        clock.now += clock.frame.seconds;
    }
    get(clock)
}
