//! The `Heft` singleton's properties and signals. It is a front: no feature needs it in order to
//! work. Time and comfort, which its properties call, have their methods in this folder. Every other
//! feature adds its own in its `api.rs`.

mod clear;
mod comfort;
mod time;

use crate::binding::check::{Any, NON_NEGATIVE, UNIT};
use crate::binding::class::{State, class};
use crate::comfort::{self as player, Strength};
use crate::style::numbers;
use crate::time::freezes::{self, Change};
use crate::time::{cosmetic, engine_clock};
use godot::classes::LabelSettings;
use godot::prelude::*;
use std::sync::atomic::Ordering::Relaxed;

/// The features keep everything that the properties show.
pub struct Shared;

impl State for Shared {}

class! {
    /// Hit-stops, shakes and hit effects, from anywhere, with no node to set up.
    ///
    /// `Heft` is an engine singleton, like `Input`. It owns the time scale while any freeze lasts,
    /// and holds the player's comfort settings. Call it from the main thread.
    #[class(singleton, base = Object)]
    Heft(Object, Shared);

    properties {
        /// The game's own speed, whatever is frozen or slowed on top of it. 0 stops the game as a
        /// freeze does.
        time_scale: f64, NON_NEGATIVE => calls(|_| engine_clock::game_speed(), |_, speed| engine_clock::set_game_speed(speed));
        /// The longest that one call of `hit_stop` or `freeze` lasts, in seconds.
        max_freeze_duration: f64, NON_NEGATIVE => calls(|_| freezes::MAX_DURATION.get(), |_, seconds| freezes::MAX_DURATION.set(seconds));
        /// From 0 to 1. The share of real time that `hit_stop` may take when hits keep coming. At 1
        /// every stop plays, and at 0 only finishers do.
        hit_stop_budget: f64, UNIT => calls(|_| freezes::BUDGET.get(), |_, share| freezes::BUDGET.set(share));
        /// From 0 to 1. Scales every shake, kick, zoom punch, vibration, shockwave and aberration, at once.
        shake_strength: f64, UNIT => calls(|_| Strength::Shake.get(), |_, value| Strength::Shake.set(value));
        /// From 0 to 1. Scales the duration of every freeze and slow motion. At 0 the signals still fire.
        freeze_strength: f64, UNIT => calls(|_| Strength::Freeze.get(), |_, value| Strength::Freeze.set(value));
        /// From 0 to 1. How far a flash, a screen flash, a vignette or an impact frame goes towards its colour.
        flash_strength: f64, UNIT => calls(|_| Strength::Flash.get(), |_, value| Strength::Flash.set(value));
        /// From 0 to 1. Scales every rumble.
        rumble_strength: f64, UNIT => calls(|_| Strength::Rumble.get(), |_, value| Strength::Rumble.set(value));
        /// From 0 to 1. How solid numbers are. At 0 none show.
        number_strength: f64, UNIT => calls(|_| Strength::Number.get(), |_, value| Strength::Number.set(value));
        /// The most flashes a second on one figure, or on any sizeable part of the screen. Extra ones are
        /// dropped, and wide swings of a camera shake count too. 0 means no limit.
        max_flash_rate: f64, NON_NEGATIVE => calls(|_| player::max_flash_rate(), |_, rate| player::set_max_flash_rate(rate));
        /// The font, size, colour and outline of the numbers that `number` shows from now on.
        /// Assign `null` to get the default back.
        number_style: Option<Gd<LabelSettings>>, Any => calls(|_| numbers::style(), |_, style| numbers::set_style(style));
        /// Numbers on one victim that come within this many seconds of each other, in the same
        /// style, show as one running total. At 0 only those of one frame do.
        number_sum_time: f64, NON_NEGATIVE => calls(|_| numbers::SUM_SECONDS.get(), |_, seconds| numbers::SUM_SECONDS.set(seconds));
        /// How far a number rises, in its own heights.
        number_rise: f64, -100.0..=100.0 => calls(|_| numbers::RISE.get(), |_, lines| numbers::RISE.set(lines));
        /// How long a number shows, in seconds.
        number_life: f64, 0.05..=60.0 => calls(|_| numbers::LIFE.get(), |_, seconds| numbers::LIFE.set(seconds));
        /// The most that a number drifts sideways as it rises, in its own heights.
        number_scatter: f64, 0.0..=100.0 => calls(|_| numbers::SCATTER.get(), |_, lines| numbers::SCATTER.set(lines));
        /// Whether walls hide the 3D numbers that are shown from now on.
        ///
        /// Such a number stands in the world, just in front of its victim, where exposure and tone mapping
        /// affect it.
        number_depth_test: bool, Any => calls(|_| numbers::HIDES.load(Relaxed), |_, hide| numbers::HIDES.store(hide, Relaxed));
        /// While it is on, nothing changes the time scale, holds a node or moves a body, and an
        /// impact's stop shows as vibration. Until you set it, it is on while the game is online,
        /// and then holds and knocks still act on the nodes that this peer has authority over.
        cosmetic_only: bool, Any => calls(|_| cosmetic::is_on(), |_, on| cosmetic::choose(on));
    }

    read_only {}

    /// The first of any overlapping freezes has begun, on `Heft` or on a `HitStop`.
    #[signal]
    fn freeze_started();

    /// The last freeze has ended, and the game's speed is back.
    #[signal]
    fn freeze_finished();

    /// A HeftImpact has been played on `victim`, which is null if a handler has freed it meanwhile.
    /// `details` has `at`, `direction` (zero for none), `strength`, `text` and `attacker`.
    #[signal]
    fn impact_played(impact: Gd<Resource>, victim: Option<Gd<Node>>, details: VarDictionary);
}

#[godot_api]
impl IObject for Heft {
    fn init(base: Base<Object>) -> Self {
        Self::with_state(base, Shared)
    }
}

/// Has the singleton's signals follow the features.
pub fn boot() {
    freezes::report_to(|change| {
        let signal = match change {
            Change::Started => "freeze_started",
            Change::Finished => "freeze_finished",
        };
        Heft::singleton().emit_signal(signal, &[]);
    });
}
