//! How much of each effect the player wants.

mod api;
mod saved;

use crate::support::check::{Call, Limit, POSITIVE, UNIT};
use crate::support::settings::{self, Setting};
use crate::{frame, shake};
use godot::classes::DisplayServer;
use godot::prelude::*;
use std::cell::Cell;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq)]
pub enum Strength {
    Shake,
    Freeze,
    Flash,
    Rumble,
}

thread_local! {
    // Read on first use: the display server does not exist when the library loads.
    static STRENGTHS: Cell<Option<[f64; 4]>> = const { Cell::new(None) };
    static MAX_FLASH_RATE: Cell<Option<f64>> = const { Cell::new(None) };
}

impl Strength {
    const ALL: [Self; 4] = [Self::Shake, Self::Freeze, Self::Flash, Self::Rumble];

    pub fn get(self) -> f64 {
        strengths()[self as usize]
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
        checked(&self.setting(), UNIT, 1.0)
    }
}

pub fn max_flash_rate() -> f64 {
    let rate =
        MAX_FLASH_RATE.get().unwrap_or_else(|| checked(&settings::MAX_FLASH_RATE, POSITIVE, 3.0));
    MAX_FLASH_RATE.set(Some(rate));
    rate
}

pub fn set_max_flash_rate(rate: f64) {
    if Call::begin("Heft.set_max_flash_rate", None).is_some() {
        MAX_FLASH_RATE.set(Some(rate));
    }
}

fn strengths() -> [f64; 4] {
    STRENGTHS.get().unwrap_or_else(|| {
        let all = if frame::in_game() { saved::load() } else { [1.0; 4] };
        STRENGTHS.set(Some(all));
        all
    })
}

fn set_strengths(all: [f64; 4]) {
    STRENGTHS.set(Some(all));
    shake::refresh();
}

fn checked(setting: &Setting<f64>, limit: RangeInclusive<f64>, fallback: f64) -> f64 {
    limit.admit(setting.get()).unwrap_or_else(|(value, fix)| {
        godot_error!(
            "The project setting {} is {value}, so {fallback} is used. {fix}.",
            setting.name()
        );
        fallback
    })
}

/// Godot can tell from 4.5 on. It answers 1, 0, or -1 for unknown.
fn system_reduces_motion() -> bool {
    const METHOD: &str = "accessibility_should_reduce_animation";
    let mut display = DisplayServer::singleton();
    display.has_method(METHOD)
        && display.call(METHOD, &[]).try_to::<i64>().is_ok_and(|answer| answer == 1)
}
