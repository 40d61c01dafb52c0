//! `Heft.save_comfort`, `load_comfort` and `reset_comfort`.

use super::Heft;
use crate::binding::check::Call;
use crate::comfort;
use godot::global::Error;
use godot::prelude::*;

#[godot_api(secondary)]
impl Heft {
    /// Remembers the strengths in `user://heft_comfort.cfg`. They apply from the start of
    /// every later run.
    #[func(gd_self)]
    fn save_comfort(_heft: Gd<Self>) -> Error {
        if Call::begin("Heft.save_comfort", None).is_none() {
            return Error::ERR_UNAVAILABLE;
        }
        comfort::save()
    }

    /// Sets the strengths back to what was last saved, as a Cancel button would. Heft does
    /// this by itself when the game starts.
    #[func(gd_self)]
    fn load_comfort(_heft: Gd<Self>) {
        if Call::begin("Heft.load_comfort", None).is_some() {
            comfort::load();
        }
    }

    /// Sets the strengths to the project's defaults, without saving.
    #[func(gd_self)]
    fn reset_comfort(_heft: Gd<Self>) {
        if Call::begin("Heft.reset_comfort", None).is_some() {
            comfort::reset();
        }
    }
}
