//! The one writer of each camera, which adds up the shakers on it.
//!
//! A shake that is meant for the camera's properties stays there only while it can do so without
//! harm. Once something else drives them, it is drawn on the view for the rest of that shake.

use super::properties::Orientation;
use super::spring_arm::Arm;
use super::{Shakes, copy, drawn, swings, tweens};
use crate::support::{role, state};
use crate::view::Camera;
use heft_core::shake::{CameraValues, Displacement, Pose};
use heft_core::{DVec2, DVec3};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// How often one write is done over because a script answered it by changing the shake. A script
/// that answers every write must not hang the game.
const MOST_REWRITES: usize = 4;

pub struct Rig {
    pub camera: Camera,
    pub is_watched: Cell<bool>,
    arm: Option<Arm>,
    inner: RefCell<Inner>,
    writing: Cell<Writing>,
    /// What the limit on flashing takes off the picture in this frame.
    excess: Cell<Pose>,
}

/// Where a shake goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Properties,
    View,
}

/// What a [`Part`] comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// A shaker, by its address.
    Shaker(usize),
    Playing(u64),
}

/// What one source adds to a camera.
#[derive(Clone, Copy)]
pub struct Part {
    pub source: Source,
    pub layer: Layer,
    pub pose: Pose,
    pub whole_pixels: bool,
    pub stay_in_limits: bool,
    /// Whether the pose bounces off the limits, and enlarges a view that fills them.
    pub makes_room: bool,
}

#[derive(Clone, Copy)]
enum Writing {
    No,
    Yes,
    /// The parts have changed since the write began.
    Outdated,
}

#[derive(Default)]
struct Inner {
    parts: Vec<Part>,
    /// The shake on the camera's properties, if any, and how the camera was turned before it.
    added: Option<(Displacement, Option<Orientation>)>,
    /// The values without the shake, as last written to the camera's metadata.
    noted_rest: Option<CameraValues>,
}

impl Rig {
    pub fn find(camera: &Camera) -> Option<Rc<Self>> {
        if !role::on_main_thread() {
            return None;
        }
        state::<Shakes>().rigs.borrow().get(&camera.id())?.upgrade()
    }

    pub fn of(camera: Camera) -> Rc<Self> {
        Self::find(&camera).unwrap_or_else(|| {
            let (arm, writing) = (Arm::of(&camera), Cell::new(Writing::No));
            let (inner, is_watched, excess) = Default::default();
            let rig = Rc::new(Self { camera, is_watched, arm, inner, writing, excess });
            state::<Shakes>().rigs.borrow_mut().insert(rig.camera.id(), Rc::downgrade(&rig));
            rig
        })
    }

    /// Adds or updates a part, and says whether the camera is still there.
    pub fn put(self: &Rc<Self>, part: Part) -> bool {
        let mut inner = self.inner.borrow_mut();
        match inner.parts.iter_mut().find(|known| known.source == part.source) {
            Some(known) => *known = part,
            None => {
                inner.parts.push(part);
                drawn::watch(self);
            }
        }
        drop(inner);
        if part.layer == Layer::Properties {
            self.write();
        }
        self.camera.is_alive()
    }

    /// Takes in a write that came after the shake's own, such as a Tween's.
    pub fn catch_up(&self) {
        let written = self.inner.borrow().added.as_ref().map(|(added, _)| added.written());
        if written.is_some_and(|written| self.camera.read() != Some(written)) {
            self.write();
        }
    }

    pub fn remove(&self, source: Source) {
        let removed =
            self.inner.borrow_mut().parts.extract_if(.., |part| part.source == source).next();
        if removed.is_some_and(|part| part.layer == Layer::Properties)
            && self.inner.borrow().added.is_some()
        {
            self.write();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.inner.borrow().parts.is_empty()
    }

    /// Works out how much of this frame's shake would flash too often.
    pub fn limit_swings(&self) {
        if !self.camera.is_current() {
            return self.excess.set(Pose::default());
        }
        let whole = self.total(Layer::View).unwrap_or_default() + seen(self.added(), &self.camera);
        let mut excess = swings::excess(&self.camera, whole);
        if self.inner.borrow().parts.iter().all(|part| part.whole_pixels) {
            excess = Pose { offset: excess.offset.round(), ..Pose::default() };
        }
        self.excess.set(excess);
    }

    /// What is added to the picture as it is drawn.
    pub fn on_view(&self) -> Pose {
        self.total(Layer::View).unwrap_or_default() + self.excess.get() * -1.0
    }

    /// The sum of the parts that are shown on one layer.
    fn total(&self, layer: Layer) -> Option<Pose> {
        let inner = self.inner.borrow();
        let has_yielded = inner.added.as_ref().is_some_and(|(added, _)| added.has_yielded());
        let shown = inner.parts.iter().map(|&part| match part.layer {
            Layer::Properties if has_yielded => {
                Part { layer: Layer::View, pose: seen(part.pose, &self.camera), ..part }
            }
            _ => part,
        });
        let sum = shown.filter(|part| part.layer == layer).reduce(|sum, part| Part {
            pose: sum.pose + part.pose,
            whole_pixels: sum.whole_pixels && part.whole_pixels,
            stay_in_limits: sum.stay_in_limits || part.stay_in_limits,
            makes_room: sum.makes_room || part.makes_room,
            ..sum
        })?;
        // What is drawn comes on top of what is on the properties.
        let replaced = || if layer == Layer::View { DVec2::ZERO } else { self.added().offset };
        Some(sum.fitted(&self.camera, self.arm.as_ref(), replaced))
    }

    pub fn is_on_properties(&self) -> bool {
        self.inner.borrow().added.as_ref().is_some_and(|(added, _)| !added.has_yielded())
    }

    /// Whether anything is shown on the view alone.
    pub fn has_view_parts(&self) -> bool {
        !self.is_on_properties()
            || self.excess.get() != Pose::default()
            || self.inner.borrow().parts.iter().any(|part| part.layer == Layer::View)
    }

    /// How much of a camera's offset and rotation is shake.
    pub fn added_to(camera: &Camera) -> Pose {
        Self::find(camera).map(|rig| rig.added()).unwrap_or_default()
    }

    pub fn added(&self) -> Pose {
        self.inner.borrow().added.as_ref().map(|(added, _)| added.pose()).unwrap_or_default()
    }

    /// Whether a shake is on a camera's properties.
    pub fn displaces(camera: &Camera) -> bool {
        Self::find(camera).is_some_and(|rig| rig.inner.borrow().added.is_some())
    }

    /// Moving a camera can notify a script, which may stop or change the shake in the middle of
    /// the write. That write is finished first, and then done again.
    pub(super) fn write(&self) {
        if !matches!(self.writing.replace(Writing::Outdated), Writing::No) {
            return;
        }
        for _ in 0..MOST_REWRITES {
            self.writing.set(Writing::Yes);
            self.write_once();
            if matches!(self.writing.get(), Writing::Yes) {
                break;
            }
        }
        self.writing.set(Writing::No);
    }

    fn write_once(&self) {
        let Some(current) = self.camera.read() else { return };
        let total = if tweens::are_stepping() { None } else { self.total(Layer::Properties) };
        let mut inner = self.inner.borrow_mut();
        let is_over = inner.parts.iter().all(|part| part.layer != Layer::Properties);
        let (added, _) = inner.added.get_or_insert_with(|| {
            let added = Displacement::new(current, self.camera.euler_order(), self.camera.lags());
            (added, self.camera.orientation())
        });
        let wanted = added.update(current, total.unwrap_or_default());
        let rest = (!is_over && !added.has_yielded()).then(|| added.rest());
        let is_new_rest = std::mem::replace(&mut inner.noted_rest, rest) != rest;
        let finished = if is_over { inner.added.take() } else { None };
        drop(inner);
        if is_new_rest {
            copy::note_rest(&self.camera, rest);
        }
        self.camera.write(current, wanted);
        if let Some((added, Some(orientation))) = finished
            && !added.was_turned()
        {
            self.camera.reorient(orientation);
        }
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if role::on_main_thread() {
            state::<Shakes>().rigs.borrow_mut().remove(&self.camera.id());
        }
    }
}

/// What shows of a pose on a camera's properties. A roll that the camera ignores does not.
fn seen(pose: Pose, camera: &Camera) -> Pose {
    let hides_roll = || camera.as_2d().is_some_and(|camera| camera.is_ignoring_rotation());
    if pose.angles != DVec3::ZERO && hides_roll() {
        Pose { angles: DVec3::ZERO, ..pose }
    } else {
        pose
    }
}

impl Part {
    /// The pose, within the camera's limits or clear of its walls. `replaced` is the offset that is
    /// on the camera already, and that this pose takes the place of.
    pub fn fitted(&self, camera: &Camera, arm: Option<&Arm>, replaced: impl Fn() -> DVec2) -> Pose {
        if let Some(arm) = arm {
            return Pose { offset: arm.fit(camera, self.pose.offset, replaced()), ..self.pose };
        }
        let room = if self.stay_in_limits { camera.room(replaced()) } else { None };
        let Some(room) = room else { return self.pose };
        let pose = match (self.makes_room, self.whole_pixels) {
            (true, false) => room.fit_or_enlarge(room.bounce(self.pose)),
            (true, true) => room.fit(room.bounce(self.pose)),
            (false, _) => room.fit(self.pose),
        };
        if self.whole_pixels { Pose { offset: pose.offset.trunc(), ..pose } } else { pose }
    }
}
