//! A hit's sound, on a player that outlives the victim and frees itself.

use crate::frame::pause::Origin;
use crate::frame::{self, Feature};
use crate::support::tree::{self, Place, Space};
use crate::support::{Weak, role, state};
use crate::view;
use godot::classes::notify::NodeNotification;
use godot::classes::{AudioStream, AudioStreamPlayer, AudioStreamPlayer2D, AudioStreamPlayer3D};
use godot::prelude::*;
use heft_core::sound::Pitches;
use std::cell::{Cell, RefCell};

/// It runs twice a frame, so that a hit from a tween's callback is heard in its own frame too.
pub const FEATURE: Feature = Feature {
    name: "sound",
    advance: |_| start_requested(),
    end: |_| end(),
    reset,
    ..Feature::NONE
};

/// A stream that never ends, and cannot be seen to loop, is cut off after this long.
const LONGEST_SECONDS: f64 = 30.0;

#[derive(Clone, PartialEq)]
pub struct Sound {
    pub stream: Option<Gd<AudioStream>>,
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
}

struct Request {
    sound: Sound,
    host: Weak<Node>,
    /// `None` to play it with no position.
    place: Option<Place>,
    origin: Origin,
}

struct Voice {
    player: Weak<Node>,
    stream: InstanceId,
    /// How far into the stream it was when last seen.
    position: f64,
    /// Of a stream that is set to loop. On the web, its position does not show that it has.
    seconds_left: Option<f64>,
}

/// A stream starts once in a frame, however many victims there are.
pub fn play(sound: &Sound, victim: &Gd<Node>, place: Place) {
    let requests = &state::<State>().requests;
    let is_due = |request: &Request| request.sound.stream == sound.stream;
    if sound.stream.is_none() || requests.borrow().iter().any(is_due) {
        return;
    }
    let Some(host) = victim.get_viewport() else { return };
    // A HUD has no place in the world, and the editor or a SubViewport hears nothing unless it is told to.
    let place = (role::in_game() && tree::layer_of(victim).is_none() && view::has_listener(place))
        .then_some(place);
    let host = Weak::new(&host.upcast());
    requests.borrow_mut().push(Request {
        sound: sound.clone(),
        host,
        place,
        origin: Origin::now(),
    });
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
    state.voices.take().iter().for_each(Voice::cut);
}

impl Request {
    fn start(self) -> Option<()> {
        let (state, stream) = (state::<State>(), self.sound.stream.clone()?);
        let mut host = self.host.get().filter(|host| host.is_inside_tree())?;
        let mut pitches = state.pitches.get();
        let pitch = pitches.next(self.sound.pitch_variation);
        state.pitches.set(pitches);

        let mut player = self.new_player();
        player.set_name("HeftSound");
        player.set_process_mode(self.origin.process_mode());
        // The three kinds of player share these names, but no base class.
        player.set("stream", &stream.to_variant());
        player.set("bus", &self.sound.bus.to_variant());
        player.set("volume_db", &self.sound.volume_db.to_variant());
        player.set("pitch_scale", &pitch.to_variant());
        let weak = Weak::new(&player);
        tree::add_internal(&mut host, &player);
        let mut player = weak.get().filter(|player| player.is_inside_tree())?;
        player.call("play", &[]);
        // A positional player would wait for the next physics tick. On the web, the engine leaks a
        // sound that has ended by then.
        if self.place.is_some_and(|place| frame::can_ask_physics(place.space)) {
            player.notify(NodeNotification::INTERNAL_PHYSICS_PROCESS);
        }
        // The game was paused between the hit and now.
        if !player.can_process() {
            player.set("stream_paused", &true.to_variant());
        }

        let loops = ["loop", "loop_mode"].into_iter().any(|name| stream.get(name).booleanize());
        let seconds_left =
            Some(stream.get_length() / pitch).filter(|&seconds| loops && seconds > 0.0);
        let (mut voices, stream) = (state.voices.borrow_mut(), stream.instance_id());
        voices.push(Voice { player: weak, stream, position: 0.0, seconds_left });
        let excess = voices
            .iter()
            .filter(|voice| voice.stream == stream)
            .count()
            .saturating_sub(self.sound.voices as usize);
        voices
            .extract_if(.., |voice| voice.stream == stream)
            .take(excess)
            .for_each(|voice| voice.cut());
        Some(())
    }

    fn new_player(&self) -> Gd<Node> {
        let Some(place) = self.place else { return AudioStreamPlayer::new_alloc().upcast() };
        let mut player: Gd<Node> = match place.space {
            Space::TwoD => AudioStreamPlayer2D::new_alloc().upcast(),
            Space::ThreeD => AudioStreamPlayer3D::new_alloc().upcast(),
        };
        player.set("position", &place.space.pack(place.point));
        player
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
