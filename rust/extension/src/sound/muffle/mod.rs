//! Muffling the game's sound.
//!
//! Each player is sent through a twin of its bus for a while, and the twin is turned down and filtered.
//! Effects on the game's own buses would be simpler. But adding one makes the engine rebuild the
//! others there, which cuts off a reverb and leaves a spectrum analyser dead for good. And the
//! volumes of those buses belong to the player's options menu.

mod players;
mod twins;

use self::players::Players;
use self::twins::Twins;
use crate::frame::timed::{Timed, TimedList, Timing};
use crate::frame::{self, Feature, Tick};
use crate::support::{Crossing, role, state};
use crate::time::{engine_clock, slow_motion};
use godot::classes::AudioServer;
use godot::prelude::*;
use heft_core::envelope::Envelope;
use heft_core::sound::{Dullness, muffle_fade};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

pub const FEATURE: Feature = Feature {
    name: "muffle",
    end,
    crossed,
    clear: |node| state::<State>().muffles.borrow_mut().clear(node.instance_id_unchecked()),
    rescue: || {
        state::<State>().muffles.take();
        apply();
    },
    ..Feature::NONE
};

/// More than this many muffles at once would sound no different.
const MOST: usize = 8;

#[derive(Clone)]
pub struct Muffle {
    pub duck_db: f64,
    pub cutoff_hz: f64,
    /// How far the pitch follows slow motion.
    pub slow_motion_pitch: f64,
    pub spared_buses: Vec<GString>,
}

#[derive(Default)]
struct State {
    /// Each with the frame of its hit, if it has one.
    muffles: RefCell<TimedList<(Muffle, Option<u64>)>>,
    players: Players,
    twins: RefCell<Twins>,
    /// Whether anything may have to be put back.
    is_applied: Cell<bool>,
    /// The game's `AudioServer.playback_speed_scale`, and what has been written in its place.
    speed: Cell<Option<(f32, f32)>>,
}

pub fn play(victim: &Gd<Node>, timing: Timing, strength: f64, muffle: Muffle) {
    // In the editor a muffle would change the open scene and the project's buses.
    if !role::in_game() {
        return;
    }
    let (state, frame) =
        (state::<State>(), matches!(timing, Timing::Once { .. }).then(frame::index));
    let mut muffles = state.muffles.borrow_mut();
    muffles.add(victim, (timing, strength.min(1.0)), (muffle, frame), MOST, |_, _| true);
}

fn end(tick: &Tick) {
    let state = state::<State>();
    let mut muffles = state.muffles.borrow_mut();
    if muffles.0.is_empty() && !state.is_applied.get() {
        return;
    }
    for timed in &mut muffles.0 {
        if let Envelope::Sustained(sustained) = &mut timed.envelope {
            sustained.follow(|| true);
        }
    }
    muffles.advance(tick);
    drop(muffles);
    apply();
}

/// Adding a bus emits a signal, so nothing is borrowed meanwhile.
fn apply() {
    let state = state::<State>();
    let level = |Timed { envelope, value, .. }: &Timed<_>| {
        (envelope.strength(muffle_fade), Clone::clone(value))
    };
    let muffles: Vec<(f64, (Muffle, Option<u64>))> =
        state.muffles.borrow().0.iter().map(level).collect();
    let on_bus = |bus: Option<&StringName>| {
        let reaches =
            |muffle: &Muffle| bus.is_none_or(|bus| !twins::feeds(bus, &muffle.spared_buses));
        let dullness = muffles.iter().filter(|(_, (muffle, _))| reaches(muffle)).map(
            |(level, (muffle, _))| {
                let pitch = slow_motion::factor().powf(muffle.slow_motion_pitch);
                Dullness::new(muffle.duck_db, muffle.cutoff_hz, pitch, *level)
            },
        );
        dullness.fold(Dullness::NONE, Dullness::most)
    };
    let speed = on_bus(None).pitch;
    state.set_speed(speed as f32);
    let is_clear = |player| {
        super::frame_of(player)
            .is_some_and(|frame| muffles.iter().any(|(_, (_, hit))| *hit == Some(frame)))
    };
    let (mut twins, mut by_bus) = (state.twins.take(), HashMap::new());
    for player in state.players.all() {
        let Some(bus) = player.own_bus() else { continue };
        let dullness = if is_clear(player.id()) {
            Dullness::NONE
        } else {
            *by_bus.entry(bus.clone()).or_insert_with(|| on_bus(Some(&bus)))
        };
        if player.plays_samples() {
            player.send(&bus, None);
            player.duck(dullness.duck_db as f32);
        } else {
            player.send(&bus, dullness.needs_a_bus().then(|| twins.of(&bus, dullness)).flatten());
            player.correct_pitch((dullness.pitch / speed) as f32);
            player.duck(0.0);
        }
        if engine_clock::is_stopped() {
            player.catch_up();
        }
    }
    twins.remove_unused();
    state.is_applied.set(!muffles.is_empty() || !twins.is_empty());
    state.twins.replace(twins);
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    let state = state::<State>();
    state.muffles.borrow_mut().note(node.instance_id_unchecked(), crossing);
    state.players.note(node, crossing);
}

impl State {
    /// The server's speed reaches every sound at once, and leaves alone the `pitch_scale` that games set.
    fn set_speed(&self, times: f32) {
        let mut server = AudioServer::singleton();
        let now = server.get_playback_speed_scale();
        let game_speed = match self.speed.get() {
            Some((game_speed, written)) if written == now => game_speed,
            _ => now,
        };
        server.set_playback_speed_scale(game_speed * times);
        self.speed.set((times != 1.0).then_some((game_speed, game_speed * times)));
    }
}
