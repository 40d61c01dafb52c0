//! The switch with which an online game keeps Heft out of its simulation.

use crate::binding::check::Call;
use crate::frame;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_ON: AtomicBool = AtomicBool::new(false);

/// While it is, nothing may change the time scale, hold a node or move a body.
pub fn is_on() -> bool {
    IS_ON.load(Ordering::Relaxed)
}

pub fn switch(on: bool) {
    if Call::begin("Heft.set_cosmetic_only", None).is_some() {
        IS_ON.store(on, Ordering::Relaxed);
        frame::each(|feature| (feature.refresh)());
    }
}

/// Runs `end` if the switch is on. For a feature's `refresh` step.
pub fn enforce(end: fn()) {
    if is_on() {
        end();
    }
}
