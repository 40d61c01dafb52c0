//! The one writer of each camera, which adds up the shakers on it.

use super::Shakes;
use super::camera::{Camera, Orientation};
use super::view;
use crate::binding::check::describe;
use crate::support::role;
use crate::support::state;
use crate::support::state::Borrowing;
use godot::classes::Os;
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::shake::Additive;
use heft_core::shake::Pose;
use std::cell::RefCell;
use std::rc::Rc;

/// This many steps with a write by the game, none far from the last, is "frame after frame".
const REWRITES_TO_WARN: u8 = 6;
/// A camera that is driven from physics at 60 Hz is rewritten every fourth frame at 240 fps.
const QUIET_STEPS_TO_FORGIVE: u8 = 5;

/// Setting `global_position` makes the engine work the angles out again, this many radians off.
const ANGLE_NOISE: f32 = 4e-6;

pub struct Rig {
    pub camera: Camera,
    inner: RefCell<Inner>,
}

/// One shaker's share.
#[derive(Clone, Copy)]
pub struct Part {
    pub shaker: usize,
    pub in_view: bool,
    pub pose: Pose,
    pub whole_pixels: bool,
    pub stay_in_limits: bool,
}

#[derive(Default)]
struct Inner {
    parts: Vec<Part>,
    /// While any part is on the camera's properties.
    added: Option<Added>,
}

struct Added {
    channels: [Additive; 5],
    pose: Pose,
    /// `None` once the game has turned the camera.
    orientation: Option<Orientation>,
    rewrites: u8,
    quiet_steps: u8,
}

impl Rig {
    fn find(camera: &Camera) -> Option<Rc<Self>> {
        state::<Shakes>().rigs.with_borrow(|rigs| rigs.get(&camera.id())?.upgrade())
    }

    pub fn of(camera: Camera) -> Rc<Self> {
        Self::find(&camera).unwrap_or_else(|| {
            let rig = Rc::new(Self { camera, inner: RefCell::default() });
            state::<Shakes>()
                .rigs
                .with_borrow_mut(|rigs| rigs.insert(rig.camera.id(), Rc::downgrade(&rig)));
            rig
        })
    }

    /// Adds or updates a part. `None` if the camera has been freed; otherwise, whether something
    /// else keeps rewriting it.
    pub fn put(self: &Rc<Self>, part: Part) -> Option<bool> {
        let mut inner = self.inner.borrow_mut();
        match inner.parts.iter_mut().find(|own| own.shaker == part.shaker) {
            Some(own) => *own = part,
            None => {
                inner.parts.push(part);
                if part.in_view {
                    view::watch(self);
                }
            }
        }
        drop(inner);
        if part.in_view { self.camera.is_alive().then_some(false) } else { self.write() }
    }

    pub fn remove(&self, shaker: usize) {
        self.inner.borrow_mut().parts.retain(|part| part.shaker != shaker);
        if self.inner.borrow().added.is_some() {
            self.write();
        }
    }

    /// The sum of the parts that are drawn, or of those on the properties.
    pub fn total(&self, in_view: bool) -> Option<Pose> {
        let inner = self.inner.borrow();
        let sum = inner.parts.iter().copied().filter(|part| part.in_view == in_view).reduce(
            |sum, part| Part {
                pose: sum.pose + part.pose,
                whole_pixels: sum.whole_pixels && part.whole_pixels,
                stay_in_limits: sum.stay_in_limits || part.stay_in_limits,
                ..sum
            },
        )?;
        // What is drawn comes on top of what is on the properties.
        Some(sum.fitted(&self.camera, || if in_view { DVec2::ZERO } else { self.added().offset }))
    }

    /// How much of a camera's offset and rotation is shake.
    pub fn added_to(camera: &Camera) -> Pose {
        Self::find(camera).map(|rig| rig.added()).unwrap_or_default()
    }

    fn added(&self) -> Pose {
        self.inner.borrow().added.as_ref().map(|added| added.pose).unwrap_or_default()
    }

    fn write(&self) -> Option<bool> {
        let (current, total) = (self.camera.read()?, self.total(false));
        let mut inner = self.inner.borrow_mut();
        let added =
            inner.added.get_or_insert_with(|| Added::new(current, self.camera.orientation()));
        let wanted = added.update(current, total.unwrap_or_default());
        let is_contested = added.rewrites >= REWRITES_TO_WARN;
        let finished = inner.added.take_if(|_| total.is_none());
        // Moving a node can notify scripts.
        drop(inner);
        self.camera.write(current, wanted);
        if let Some(orientation) = finished.and_then(|added| added.orientation) {
            self.camera.reorient(orientation);
        }
        Some(is_contested)
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if role::on_main_thread() {
            state::<Shakes>().rigs.borrow_mut().remove(&self.camera.id());
        }
    }
}

impl Part {
    /// The pose, within the camera's limits if it has to be.
    pub fn fitted(&self, camera: &Camera, already_added: impl FnOnce() -> DVec2) -> Pose {
        let Some(room) = self.stay_in_limits.then(|| camera.room(already_added())).flatten() else {
            return self.pose;
        };
        let pose = room.fit(self.pose);
        if self.whole_pixels { Pose { offset: pose.offset.trunc(), ..pose } } else { pose }
    }
}

impl Added {
    fn new(current: [f32; 5], orientation: Option<Orientation>) -> Self {
        Self {
            channels: current.map(Additive::new),
            pose: Pose::default(),
            orientation,
            rewrites: 0,
            quiet_steps: 0,
        }
    }

    /// The values that show `pose` on top of whatever the game has done since the last write.
    fn update(&mut self, current: [f32; 5], pose: Pose) -> [f32; 5] {
        let (effects, mut contested) = (pose.channels(), false);
        self.pose = pose;
        let wanted = std::array::from_fn(|at| {
            let is_angle = at >= 2;
            if self.channels[at].absorb(current[at], if is_angle { ANGLE_NOISE } else { 0.0 }) {
                contested |= effects[at] != 0.0;
                self.orientation.take_if(|_| is_angle);
            }
            self.channels[at].with(effects[at])
        });
        (self.rewrites, self.quiet_steps) = match contested {
            true => (self.rewrites.saturating_add(1), 0),
            false if self.quiet_steps >= QUIET_STEPS_TO_FORGIVE => (0, 0),
            false => (self.rewrites, self.quiet_steps + 1),
        };
        wanted
    }
}

/// Says, in a debug build, that APPLY_VIEW would do better on this camera.
pub fn suggest_view(shaker: InstanceId, camera: &Camera, problem: &str) {
    if Os::singleton().is_debug_build() {
        let (shaker, camera) = (describe(shaker), describe(camera.id()));
        godot_warn!(
            "{shaker}: {camera} {problem}, so the shake may lag, weaken or drift. Set apply_mode to APPLY_VIEW."
        );
    }
}
