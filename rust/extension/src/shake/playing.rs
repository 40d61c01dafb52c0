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
/// With this many shakes that do not loop, the oldest makes way for a new shake.
const MOST_ONE_SHOTS: usize = 64;

/// Names one [`Playing`]. No ID is used twice.
pub type Id = u64;

#[derive(Default)]
struct State {
    all: RefCell<BTreeMap<Id, Playing>>,
    last_id: Cell<Id>,
}

/// One HeftShake or zoom punch that is under way.
struct Playing {
    id: Id,
    motion: Motion,
    strength: f64,
    cameras: Vec<ShakenCamera>,
    /// The shake pauses with this node, while the node is in the tree.
    source: Subject,
    source_id: InstanceId,
    /// Whether the shake moves to whichever cameras show its source.
    follows_source: bool,
    origin: Origin,
}

enum Motion {
    /// For a 2D view and for a 3D one.
    Layered(Box<[Playback; 2]>),
    Punch(Wobble),
}

/// A camera that shows a [`Playing`]. It has a copy of its shaker's settings, because a shake node that
/// leaves the tree may be freed on another thread.
struct ShakenCamera {
    rig: Rc<Rig>,
    settings: Settings,
    share: f64,
}

/// Plays a shake on the cameras that show `source`.
pub fn play(source: &Gd<Node>, shake: &Gd<HeftShake>, strength: f64) -> Id {
    let id = play_for(source, shake, Looping::AsSet, at_full_share(listeners::showing(source)));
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

/// A camera's new punch takes the place of its old punch, unless the old one has precedence.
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
    edit(id, |playing| playing.set_audience(audience));
}

pub fn fade_out(id: Id, seconds: f64) {
    edit(id, |playing| playing.fade_out(seconds));
    end_where(Playing::is_over);
}

/// What every HeftShake and zoom punch adds to a camera now.
pub fn total_on(camera: &Camera) -> Pose {
    state::<State>().all.with_borrow(|all| {
        all.values()
            .flat_map(|playing| playing.cameras.iter().map(move |shaken| (playing, shaken)))
            .filter(|(_, shaken)| shaken.rig.camera.id() == camera.id())
            .fold(Pose::default(), |sum, (playing, shaken)| sum + playing.part(shaken).pose)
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
        cameras: Vec::new(),
        source: Subject::new(source),
        source_id: source.instance_id(),
        follows_source: false,
        origin: Origin::now(),
    };
    playing.set_audience(audience);
    playing.show();
    let mut all = state.all.borrow_mut();
    if playing.cameras.is_empty() && !playing.loops() {
        return id;
    }
    if all.values().filter(|old| !old.loops()).count() >= MOST_ONE_SHOTS {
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

fn at_full_share(listeners: Vec<Listener>) -> Vec<(Listener, f64)> {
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
                Some(source) => self.set_audience(at_full_share(listeners::showing(&source))),
                None => self.fade_out(FADE_SECONDS),
            }
        }
        let goes_on = match &mut self.motion {
            Motion::Punch(wobble) => wobble.advance(tick.unscaled.seconds),
            Motion::Layered(both) => {
                for playback in both.iter_mut() {
                    playback.advance(tick.unscaled.seconds);
                }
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
        self.cameras.iter().any(|shaken| shaken.rig.camera.id() == camera)
    }

    fn fade_out(&mut self, seconds: f64) {
        if let Motion::Layered(both) = &mut self.motion {
            for playback in both.iter_mut() {
                playback.fade_out(seconds);
            }
        }
    }

    fn set_audience(&mut self, audience: Vec<(Listener, f64)>) {
        let shaken = |(listener, share): (Listener, f64)| {
            let settings = *listener.shaker.settings.borrow();
            ShakenCamera { rig: Rig::of(listener.camera), settings, share }
        };
        let old = std::mem::replace(&mut self.cameras, audience.into_iter().map(shaken).collect());
        for left in old.iter().filter(|shaken| !self.is_on(shaken.rig.camera.id())) {
            left.rig.remove(Source::Playing(self.id));
        }
    }

    fn part(&self, shaken: &ShakenCamera) -> Part {
        let camera = &shaken.rig.camera;
        let pose = match &self.motion {
            Motion::Layered(both) => camera.space().pick(&both[0], &both[1]).pose(),
            Motion::Punch(wobble) => Pose { zoom: wobble.fade(), ..Pose::default() },
        };
        shaken.settings.part(
            Source::Playing(self.id),
            Layer::View,
            pose * (self.strength * shaken.share),
            Some(camera),
        )
    }

    fn show(&self) {
        for shaken in &self.cameras {
            shaken.rig.put(self.part(shaken));
        }
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.set_audience(Vec::new());
    }
}
