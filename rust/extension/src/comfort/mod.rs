//! How much of each effect the player wants.

pub mod flashing;
mod saved;

use crate::binding::check::{self, Call, NON_NEGATIVE, UNIT};
use crate::frame;
use crate::support::settings::{self, Setting};
use crate::support::{SharedFloat, role};
use godot::classes::DisplayServer;
use godot::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Strength {
    Shake,
    Freeze,
    Flash,
    Rumble,
    Number,
}

type Strengths = [f64; Strength::ALL.len()];

// Read on first use: the display server does not exist when the library loads.
static STRENGTHS: [SharedFloat; Strength::ALL.len()] =
    [const { SharedFloat::empty() }; Strength::ALL.len()];
static MAX_FLASH_RATE: SharedFloat = SharedFloat::empty();

impl Strength {
    const ALL: [Self; 5] = [Self::Shake, Self::Freeze, Self::Flash, Self::Rumble, Self::Number];

    pub fn get(self) -> f64 {
        STRENGTHS[self as usize].known().unwrap_or_else(|| {
            store(if role::in_editor() { Self::ALL.map(|_| 1.0) } else { saved::load() });
            STRENGTHS[self as usize].get()
        })
    }

    pub fn set(self, value: f64) {
        if Call::begin("Heft.set", None).is_some() {
            let mut all = strengths();
            all[self as usize] = value;
            set_strengths(all);
        }
    }

    fn setting(self) -> Setting<f64> {
        match self {
            Self::Shake => settings::SHAKE_STRENGTH,
            Self::Freeze => settings::FREEZE_STRENGTH,
            Self::Flash => settings::FLASH_STRENGTH,
            Self::Rumble => settings::RUMBLE_STRENGTH,
            Self::Number => settings::NUMBER_STRENGTH,
        }
    }

    /// The property on `Heft`, which is also the key in the player's file.
    fn name(self) -> &'static str {
        self.setting().name().trim_start_matches("heft/comfort/")
    }

    /// What a player who has made no choice gets.
    fn default_value(self) -> f64 {
        if self == Self::Shake && settings::RESPECT_REDUCE_MOTION.get() && system_reduces_motion() {
            return 0.0;
        }
        check::setting(&self.setting(), UNIT)
    }
}

pub fn save() -> godot::global::Error {
    saved::save(strengths())
}

pub fn load() {
    set_strengths(saved::load());
}

pub fn reset() {
    set_strengths(Strength::ALL.map(Strength::default_value));
}

pub fn max_flash_rate() -> f64 {
    MAX_FLASH_RATE.known().unwrap_or_else(|| {
        MAX_FLASH_RATE.set(check::setting(&settings::MAX_FLASH_RATE, NON_NEGATIVE));
        MAX_FLASH_RATE.get()
    })
}

pub fn set_max_flash_rate(rate: f64) {
    if Call::begin("Heft.set_max_flash_rate", None).is_some() && rate != max_flash_rate() {
        MAX_FLASH_RATE.set(rate);
        flashing::count_afresh();
    }
}

fn strengths() -> Strengths {
    Strength::ALL.map(Strength::get)
}

fn set_strengths(all: Strengths) {
    store(all);
    frame::each(|feature| (feature.refresh)());
}

fn store(all: Strengths) {
    for (strength, value) in STRENGTHS.iter().zip(all) {
        strength.set(value);
    }
}

/// Godot can tell from 4.5 on. The method answers 1, 0, or -1 for unknown.
fn system_reduces_motion() -> bool {
    const METHOD: &str = "accessibility_should_reduce_animation";
    let mut display = DisplayServer::singleton();
    display.has_method(METHOD)
        && display.call(METHOD, &[]).try_to::<i64>().is_ok_and(|answer| answer == 1)
}
