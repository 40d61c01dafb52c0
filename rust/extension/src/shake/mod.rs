//! Camera shake.
//!
//! A `Shaker` turns trauma into a pose. A camera's `Rig` adds up its shakers' poses and puts the
//! sum on the camera's properties, or hands it to `drawn` to be drawn. `playing` has the shakes that
//! are not trauma: a HeftShake, and a zoom punch.

mod advice;
mod api;
pub mod character;
mod copy;
pub mod drawn;
pub mod emitter;
pub mod emitter_nodes;
mod handle;
pub mod listeners;
pub mod nodes;
mod noise;
pub mod playing;
mod properties;
pub mod rig;
pub mod settings;
pub mod shaker;
mod spring_arm;
mod steady;
mod swings;
mod tweens;

use crate::frame::{Feature, Tick};
use godot::obj::InstanceId;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::{Rc, Weak};

pub const FEATURE: Feature = Feature {
    name: "shake",
    advance,
    end: |_| tweens::put_back(),
    draw: || {
        drawn::draw();
        steady::draw();
    },
    refresh: || {
        shaker::refresh();
        playing::refresh();
    },
    clear: |node| {
        nodes::clear(node);
        playing::clear(node);
    },
    crossed: |node, crossing| {
        copy::crossed(node, crossing);
        playing::crossed(node, crossing);
    },
    ..Feature::NONE
};

pub const KICK_DEGREES: RangeInclusive<f64> = -90.0..=90.0;
pub const ZOOM_RANGE: RangeInclusive<f64> = -0.5..=4.0;

#[derive(Default)]
struct Shakes {
    /// Every shaker that is shaking, so a shaker at rest costs nothing. A shaker that leaves the tree
    /// leaves a `None`, because a loop over the list may be under way.
    awake: RefCell<Vec<Option<Rc<shaker::Shaker>>>>,
    /// The shake nodes in the tree, oldest first.
    nodes: RefCell<BTreeMap<InstanceId, Rc<shaker::Shaker>>>,
    /// The shakers of cameras that have no shake node, by camera. They are kept between shakes so
    /// that each hit finds different noise.
    stand_ins: RefCell<BTreeMap<InstanceId, Rc<shaker::Shaker>>>,
    /// Each camera's rig, for as long as a shake is on that camera.
    rigs: RefCell<BTreeMap<InstanceId, Weak<rig::Rig>>>,
    /// The rigs with a shake on them, each with whether its view has a ParallaxBackground.
    drawn_rigs: RefCell<Vec<(Rc<rig::Rig>, bool)>>,
    /// What the last draw shook, and so has to be put back.
    shaken: RefCell<Vec<(drawn::Target, drawn::ViewShake)>>,
    emitters: RefCell<Vec<Rc<emitter::Emitter>>>,
}

fn advance(tick: &Tick) {
    emitter::advance(tick);
    shaker::advance(tick);
    playing::advance(tick);
    tweens::lift();
}
