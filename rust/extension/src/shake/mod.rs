//! Camera shake.
//!
//! A `Shaker` turns trauma into a pose. A camera's `Rig` adds up its shakers' poses and puts the
//! sum on the camera's properties, or hands it to `drawn` to be drawn.

mod advice;
mod api;
mod copy;
mod drawn;
mod emitter;
mod emitter_nodes;
pub mod listeners;
mod nodes;
mod noise;
mod properties;
mod rig;
mod settings;
mod shaker;
mod spring_arm;

use crate::frame::{Feature, Tick};
use godot::obj::InstanceId;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

pub const FEATURE: Feature = Feature {
    name: "shake",
    advance,
    draw: drawn::draw,
    refresh: shaker::refresh,
    clear: nodes::clear,
    crossed: copy::crossed,
    ..Feature::NONE
};

#[derive(Default)]
struct Shakes {
    /// Every shaker that is shaking. One at rest is not in here, and costs nothing. One that
    /// leaves the tree leaves a gap, because the list may be being gone through.
    awake: RefCell<Vec<Option<Rc<shaker::Shaker>>>>,
    /// The shake nodes in the tree, oldest first.
    nodes: RefCell<BTreeMap<InstanceId, Rc<shaker::Shaker>>>,
    /// By camera. They are kept between shakes so that each hit finds different noise.
    stand_ins: RefCell<BTreeMap<InstanceId, Rc<shaker::Shaker>>>,
    /// By camera, for as long as a shaker is on it.
    rigs: RefCell<BTreeMap<InstanceId, Weak<rig::Rig>>>,
    /// The rigs that have something to do when the frame is drawn.
    drawn_rigs: RefCell<Vec<Rc<rig::Rig>>>,
    /// What the last draw shook, and so has to be put back.
    shaken: RefCell<Vec<drawn::Target>>,
    emitters: RefCell<Vec<Rc<emitter::Emitter>>>,
}

fn advance(tick: &Tick) {
    emitter::advance(tick);
    shaker::advance(tick);
}
