//! HeftShakes and zoom punches while they play. They go on the drawn view, and never on a camera's
//! properties.

use super::character::{HeftShake, Looping};
use super::listeners::{self, Listener};
use super::rig::{Layer, Part, Rig, Source};
use super::settings::Settings;
use crate::frame::Tick;
use crate::frame::pause::{Origin, Owner};
use crate::style;
use crate::support::state::Borrowing;
use crate::support::tree::Space;
use crate::support::{Crossing, Subject, state};
use crate::view::Camera;
use godot::prelude::*;
use heft_core::figure::{Precedence, Wobble};
use heft_core::shake::{Playback, Pose};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

/// How long a loop takes to die away when whatever kept it going has gone.
pub const FADE_SECONDS: f64 = 0.3;
/// Beyond this many that end by themselves, the oldest makes way.
const CAP: usize = 64;

/// Names one playing. It is never used again.
pub type Id = u64;

#[derive(Default)]
struct State {
    all: RefCell<BTreeMap<Id, Playing>>,
    last_id: Cell<Id>,
}

struct Playing {
    id: Id,
    motion: Motion,
    strength: f64,
    seats: Vec<Seat>,
    /// The node whose pause it follows, while that is in the tree.
    source: Subject,
    source_id: InstanceId,
    /// Whether it moves to whichever cameras show its source.
    follows_source: bool,
    origin: Origin,
}

enum Motion {
    /// For a 2D view and for a 3D one.
    Layered(Box<[Playback; 2]>),
    Punch(Wobble),
}

/// A camera that shows a playing. It has a copy of its shaker's settings, because a shake node that
/// leaves the tree may be freed on another thread.
struct Seat {
    rig: Rc<Rig>,
    settings: Settings,
    share: f64,
}

/// Plays a shake on the cameras that show `source`.
pub fn play(source: &Gd<Node>, shake: &Gd<HeftShake>, strength: f64) -> Id {
    let id = play_for(source, shake, Looping::AsSet, whole(listeners::showing(source)));
    edit(id, |playing| (playing.strength, playing.follows_source) = (strength, playing.loops()));
    id
}

/// Plays a shake on these cameras, each at its share of the amplitude.
pub fn play_for(
    source: &Gd<Node>,
    shake: &Gd<HeftShake>,
    looping: Looping,
    audience: Vec<(Listener, f64)>,
) -> Id {
    let scale = audience.first().map_or_else(style::scale_2d, |(first, _)| first.camera.scale_2d());
    let playback = |id: Id, space| {
        Playback::new(HeftShake::character(shake, space, looping, scale), id as i64)
    };
    start(source, audience, |id| {
        Motion::Layered(Box::new([Space::TwoD, Space::ThreeD].map(|space| playback(id, space))))
    })
}

/// A camera's new punch takes the place of its old one, unless that has precedence.
pub fn punch(
    source: &Gd<Node>,
    listener: Listener,
    amount: f64,
    duration: f64,
    precedence: Precedence,
) {
    let camera = listener.camera.id();
    let is_stronger = |playing: &Playing| {
        precedence == Precedence::Strongest
            && matches!(playing.motion, Motion::Punch(old) if old.outweighs(amount))
            && playing.is_on(camera)
    };
    if amount != 0.0 && duration > 0.0 && !state::<State>().all.borrow().values().any(is_stronger) {
        end_where(|playing| matches!(playing.motion, Motion::Punch(_)) && playing.is_on(camera));
        start(source, vec![(listener, 1.0)], |_| Motion::Punch(Wobble::new(amount, duration)));
    }
}

pub fn strength(id: Id) -> Option<f64> {
    state::<State>().all.borrow().get(&id).map(|playing| playing.strength)
}

pub fn set_strength(id: Id, strength: f64) {
    edit(id, |playing| playing.strength = strength);
}

pub fn set_audience(id: Id, audience: Vec<(Listener, f64)>) {
    edit(id, |playing| playing.seat(audience));
}

pub fn fade_out(id: Id, seconds: f64) {
    edit(id, |playing| playing.fade_out(seconds));
    end_where(Playing::is_over);
}

/// What they all add to a camera now.
pub fn total_on(camera: &Camera) -> Pose {
    state::<State>().all.with_borrow(|all| {
        let seats =
            all.values().flat_map(|playing| playing.seats.iter().map(move |seat| (playing, seat)));
        let own = seats.filter(|(_, seat)| seat.rig.camera.id() == camera.id());
        own.fold(Pose::default(), |sum, (playing, seat)| sum + playing.part(seat).pose)
    })
}

pub(super) fn advance(tick: &Tick) {
    state::<State>().all.borrow_mut().retain(|_, playing| playing.advance(tick));
}

pub(super) fn refresh() {
    state::<State>().all.borrow().values().for_each(Playing::show);
}

pub(super) fn clear(node: &Gd<Node>) {
    let id = node.instance_id_unchecked();
    end_where(|playing| playing.source_id == id || playing.is_on(id));
}

pub(super) fn crossed(node: &Gd<Node>, crossing: Crossing) {
    let state = state::<State>();
    for playing in state.all.borrow_mut().values_mut() {
        if playing.source_id == node.instance_id_unchecked() {
            playing.source.note(crossing);
        }
    }
}

fn start(
    source: &Gd<Node>,
    audience: Vec<(Listener, f64)>,
    motion: impl FnOnce(Id) -> Motion,
) -> Id {
    let state = state::<State>();
    let id = state.last_id.get() + 1;
    state.last_id.set(id);
    let mut playing = Playing {
        id,
        motion: motion(id),
        strength: 1.0,
        seats: Vec::new(),
        source: Subject::new(source),
        source_id: source.instance_id(),
        follows_source: false,
        origin: Origin::now(),
    };
    playing.seat(audience);
    playing.show();
    let mut all = state.all.borrow_mut();
    if playing.seats.is_empty() && !playing.loops() {
        return id;
    }
    if all.values().filter(|old| !old.loops()).count() >= CAP {
        all.extract_if(.., |_, old| !old.loops()).next();
    }
    all.insert(id, playing);
    id
}

fn edit(id: Id, change: impl FnOnce(&mut Playing)) {
    if let Some(playing) = state::<State>().all.borrow_mut().get_mut(&id) {
        change(playing);
        playing.show();
    }
}

fn end_where(has_to_end: impl Fn(&Playing) -> bool) {
    state::<State>().all.borrow_mut().retain(|_, playing| !has_to_end(playing));
}

fn whole(listeners: Vec<Listener>) -> Vec<(Listener, f64)> {
    listeners.into_iter().map(|listener| (listener, 1.0)).collect()
}

impl Playing {
    /// Says whether there is anything left to show.
    fn advance(&mut self, tick: &Tick) -> bool {
        let source = self.source.in_tree().cloned();
        let owner = source.as_ref().map_or(Owner::Nobody(&mut self.origin), Owner::Node);
        if tick.waits(owner) {
            return true;
        }
        if self.follows_source {
            match source {
                Some(source) => self.seat(whole(listeners::showing(&source))),
                None => self.fade_out(FADE_SECONDS),
            }
        }
        let goes_on = match &mut self.motion {
            Motion::Punch(wobble) => wobble.advance(tick.unscaled.seconds),
            Motion::Layered(both) => {
                both.iter_mut().for_each(|playback| playback.advance(tick.unscaled.seconds));
                !self.is_over()
            }
        };
        self.show();
        goes_on
    }

    fn loops(&self) -> bool {
        matches!(&self.motion, Motion::Layered(both) if both[0].loops())
    }

    fn is_over(&self) -> bool {
        matches!(&self.motion, Motion::Layered(both) if both[0].is_over())
    }

    fn is_on(&self, camera: InstanceId) -> bool {
        self.seats.iter().any(|seat| seat.rig.camera.id() == camera)
    }

    fn fade_out(&mut self, seconds: f64) {
        if let Motion::Layered(both) = &mut self.motion {
            both.iter_mut().for_each(|playback| playback.fade_out(seconds));
        }
    }

    fn seat(&mut self, audience: Vec<(Listener, f64)>) {
        let seat = |(listener, share): (Listener, f64)| {
            let settings = *listener.shaker.settings.borrow();
            Seat { rig: Rig::of(listener.camera), settings, share }
        };
        let old = std::mem::replace(&mut self.seats, audience.into_iter().map(seat).collect());
        for left in old.iter().filter(|seat| !self.is_on(seat.rig.camera.id())) {
            left.rig.remove(Source::Playing(self.id));
        }
    }

    fn part(&self, seat: &Seat) -> Part {
        let camera = &seat.rig.camera;
        let pose = match &self.motion {
            Motion::Layered(both) => camera.space().pick(&both[0], &both[1]).pose(),
            Motion::Punch(wobble) => Pose { zoom: wobble.fade(), ..Pose::default() },
        };
        seat.settings.part(
            Source::Playing(self.id),
            Layer::View,
            pose * (self.strength * seat.share),
            Some(camera),
        )
    }

    fn show(&self) {
        for seat in &self.seats {
            seat.rig.put(self.part(seat));
        }
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.seat(Vec::new());
    }
}
