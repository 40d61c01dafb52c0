//! A hit's sound, on a player that outlives the victim and frees itself.

mod hearing;
mod last_mix;
pub mod muffle;

use self::hearing::Hearing;
use self::last_mix::LastMix;
use crate::frame::pause::Origin;
use crate::frame::{self, Feature};
use crate::support::tree::{self, Place};
use crate::support::{Weak, role, state};
use crate::view::{self, Camera};
use godot::classes::notify::NodeNotification;
use godot::classes::{AudioStream, AudioStreamPlayer};
use godot::prelude::*;
use heft_core::sound::{AUDIBLE, Pitches};
use std::cell::{Cell, OnceCell, RefCell};

/// Sounds are started twice a frame, so that a hit from a tween's callback is heard in its own frame too.
pub const FEATURE: Feature = Feature {
    name: "sound",
    advance: |_| start_requested(),
    end: |_| end(),
    reset,
    ..Feature::NONE
};

/// A stream that never ends, and cannot be seen to loop, is cut off after this long.
const LONGEST_SECONDS: f64 = 30.0;
/// A sound that is this many times louder than another hides it.
const DROWNS: f64 = 3.0;

pub struct Sound {
    pub stream: Gd<AudioStream>,
    pub bus: StringName,
    pub volume_db: f64,
    pub pitch_variation: f64,
    pub voices: i64,
}

#[derive(Default)]
struct State {
    /// Players are made later in the frame: a node cannot be added while its parent is busy.
    requests: RefCell<Vec<Request>>,
    /// The oldest first.
    voices: RefCell<Vec<Voice>>,
    pitches: Cell<Pitches>,
    last_mix: OnceCell<LastMix>,
}

struct Request {
    sound: Sound,
    host: Weak<Node>,
    /// `None` to play the sound with no position.
    hearing: Option<Hearing>,
    loudness: f64,
    origin: Origin,
    /// The frame of its hit.
    frame: u64,
}

struct Voice {
    player: Weak<Node>,
    stream: InstanceId,
    loudness: f64,
    /// The frame of its hit.
    frame: u64,
    /// How far into the stream it was when last seen.
    position: f64,
    /// Only for a stream that is set to loop. On the web, its position does not show that it has looped.
    seconds_left: Option<f64>,
}

/// A stream starts once in a frame, for the most audible of its victims. `cameras` show this victim.
pub fn play(sound: Sound, victim: &Gd<Node>, place: Place, cameras: &[Camera]) {
    let Some(host) = victim.get_viewport() else { return };
    // A HUD has no place in the world, and the editor or a SubViewport hears nothing unless it is told to.
    let is_placed =
        role::in_game() && tree::layer_of(victim).is_none() && view::has_listener(place, &host);
    let hearing = is_placed.then(|| Hearing::of(place, cameras.first()));
    let share = hearing.map_or(1.0, |hearing| hearing.loudness);
    let loudness = share * godot::global::db_to_linear(sound.volume_db);
    let state = state::<State>();
    let mut requests = state.requests.borrow_mut();
    let is_rival = |request: &Request| request.sound.stream == sound.stream;
    if share < AUDIBLE
        || requests.iter().any(|request| is_rival(request) && request.loudness >= loudness)
    {
        return;
    }
    requests.retain(|request| !is_rival(request));
    let host = Weak::new(&host.upcast());
    requests.push(Request {
        sound,
        host,
        hearing,
        loudness,
        origin: Origin::now(),
        frame: frame::index(),
    });
}

/// The frame of the hit whose sound this player has, if it is one of Heft's.
fn frame_of(player: InstanceId) -> Option<u64> {
    state::<State>()
        .voices
        .borrow()
        .iter()
        .find(|voice| voice.player.id() == player)
        .map(|voice| voice.frame)
}

fn start_requested() {
    for request in state::<State>().requests.take() {
        request.start();
    }
}

fn end() {
    start_requested();
    state::<State>().voices.borrow_mut().retain_mut(Voice::goes_on);
}

fn reset() {
    let state = state::<State>();
    state.requests.take();
    for voice in &state.voices.take() {
        voice.cut();
    }
}

impl Request {
    fn start(self) {
        let (state, stream) = (state::<State>(), self.sound.stream.clone());
        let Some(mut host) = self.host.get().filter(|host| host.is_inside_tree()) else { return };
        if !self.make_room(stream.instance_id()) {
            return;
        }
        let mut pitches = state.pitches.get();
        let pitch = pitches.next(self.sound.pitch_variation);
        state.pitches.set(pitches);

        let mut player = self.hearing.map_or_else(
            || AudioStreamPlayer::new_alloc().upcast(),
            |hearing| hearing.new_player(),
        );
        player.set_name("HeftSound");
        player.set_process_mode(self.origin.process_mode());
        // The three kinds of player share these names, but no base class.
        player.set("stream", &stream.to_variant());
        player.set("bus", &self.sound.bus.to_variant());
        player.set("volume_db", &self.sound.volume_db.to_variant());
        player.set("pitch_scale", &pitch.to_variant());
        let weak = Weak::new(&player);
        tree::add_internal(&mut host, &player);
        let Some(mut player) = weak.get().filter(|player| player.is_inside_tree()) else { return };
        player.call("play", &[]);
        state.last_mix.get_or_init(|| LastMix);
        // A positional player would wait for the next physics tick. On the web, the engine leaks a
        // sound that has ended by then.
        if self.hearing.is_some_and(|hearing| frame::can_ask_physics(hearing.place.space)) {
            player.notify(NodeNotification::INTERNAL_PHYSICS_PROCESS);
        }
        // The game was paused between the hit and now.
        if !player.can_process() {
            player.set("stream_paused", &true.to_variant());
        }

        let loops = ["loop", "loop_mode"].into_iter().any(|name| stream.get(name).booleanize());
        let seconds = stream.get_length() / pitch;
        let seconds_left = (loops && seconds > 0.0).then_some(seconds);
        let (stream, loudness) = (stream.instance_id(), self.loudness);
        state.voices.borrow_mut().push(Voice {
            player: weak,
            stream,
            loudness,
            frame: self.frame,
            position: 0.0,
            seconds_left,
        });
    }

    /// Cuts off the oldest voices that are over the limit, but none that would drown this one. Says
    /// whether that has left room.
    fn make_room(&self, stream: InstanceId) -> bool {
        let state = state::<State>();
        let mut voices = state.voices.borrow_mut();
        let playing = voices.iter().filter(|voice| voice.stream == stream).count();
        let excess = (playing + 1).saturating_sub(self.sound.voices as usize);
        let may_go =
            |voice: &mut Voice| voice.stream == stream && voice.loudness <= self.loudness * DROWNS;
        voices.extract_if(.., may_go).take(excess).inspect(Voice::cut).count() == excess
    }
}

impl Voice {
    fn goes_on(&mut self) -> bool {
        let Some(mut player) = self.player.get().filter(|player| player.is_inside_tree()) else {
            return false;
        };
        if !player.can_process() {
            return true;
        }
        let position = player.call("get_playback_position", &[]).try_to().unwrap_or(0.0);
        // A stream that loops plays once through.
        let has_looped = position < std::mem::replace(&mut self.position, position)
            || self.seconds_left.is_some_and(|seconds| seconds <= 0.0);
        self.seconds_left = self.seconds_left.map(|seconds| seconds - frame::unscaled().seconds);
        let goes_on =
            player.get("playing").booleanize() && !has_looped && position < LONGEST_SECONDS;
        if !goes_on {
            self.cut();
        }
        goes_on
    }

    fn cut(&self) {
        if let Some(mut player) = self.player.get() {
            player.call("stop", &[]);
            player.queue_free();
        }
    }
}
