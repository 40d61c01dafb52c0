//! The `HeftShakeHandle` that `Heft.play_shake` returns.

use super::playing::{self, Id};
use crate::binding::check::{Call, NON_NEGATIVE, STRENGTH};
use crate::binding::class::{State, class};
use crate::support::role;
use godot::prelude::*;

/// Which shake a handle controls. `None` for a shake that never began.
pub struct Handle(Option<Id>);

impl State for Handle {}

class! {
    /// One playing of a HeftShake, from `Heft.play_shake`.
    ///
    /// Keep it in order to change, fade or stop the shake. Dropping it leaves the shake playing.
    #[class(no_init, base = RefCounted)]
    HeftShakeHandle(RefCounted, Handle);

    properties {
        /// What the shake's amplitudes are multiplied by, from 0 to 100. It reads 0 after the end.
        strength: f64, STRENGTH => calls(
            |handle| handle.strength().unwrap_or(0.0),
            |handle, strength| handle.set_strength(strength)
        );
    }

    read_only {}
}

#[godot_api(secondary)]
impl HeftShakeHandle {
    /// Lets the shake die away over `duration` seconds of unscaled time.
    #[func(gd_self)]
    fn fade_out(this: Gd<Self>, #[opt(default = playing::FADE_SECONDS)] duration: f64) {
        if let Some(call) = Call::begin("fade_out", this.instance_id())
            && let Some(duration) = call.admit("duration", duration, NON_NEGATIVE)
            && let Some(id) = Self::state(&this).0
        {
            playing::fade_out(id, duration);
        }
    }

    /// Ends the shake at once.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) {
        Self::fade_out(this, 0.0);
    }

    /// Whether the shake has yet to end.
    #[func]
    fn is_playing(&self) -> bool {
        self.state.strength().is_some()
    }
}

impl HeftShakeHandle {
    pub fn new(id: Option<Id>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self::with_state(base, Handle(id)))
    }
}

impl Handle {
    fn strength(&self) -> Option<f64> {
        let id = self.0?;
        if role::on_main_thread() { playing::strength(id) } else { None }
    }

    fn set_strength(&self, strength: f64) {
        if let Some(id) = self.0 {
            playing::set_strength(id, strength);
        }
    }
}
