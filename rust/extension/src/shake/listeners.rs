//! Finding the shaker for a camera, and the cameras near a place.

use super::Shakes;
use super::rig::Rig;
use super::settings::Settings;
use super::shaker::Shaker;
use crate::support::tree::Place;
use crate::support::{role, state};
use crate::view::{self, Camera};
use godot::prelude::*;
use heft_core::shake::trauma_for_share;
use heft_core::{DVec2, DVec3};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A camera, and the one shaker that answers for it.
#[derive(Clone)]
pub struct Listener {
    pub camera: Camera,
    pub shaker: Rc<Shaker>,
}

pub(super) fn add(node: InstanceId, shaker: &Rc<Shaker>) {
    state::<Shakes>().nodes.borrow_mut().insert(node, shaker.clone());
}

pub(super) fn remove(node: InstanceId) {
    state::<Shakes>().nodes.borrow_mut().remove(&node);
}

/// Every shaker on a camera, a stand-in included.
pub(super) fn shakers_on(camera: &Camera) -> Vec<Rc<Shaker>> {
    let nodes = from_nodes().into_iter().filter(|listener| listener.camera.id() == camera.id());
    let stand_in = state::<Shakes>().stand_ins.borrow().get(&camera.id()).cloned();
    nodes.map(|listener| listener.shaker).chain(stand_in).collect()
}

/// A listener for each camera that shows `node`.
pub fn showing(node: &Gd<Node>) -> Vec<Listener> {
    view::cameras_for(node).into_iter().map(Listener::of).collect()
}

/// The listening cameras in `place`'s world, each with its distance. Those are the cameras with a
/// listening shake node, and the players' cameras with no shake node at all.
pub fn around(place: Place) -> Vec<(Listener, f64)> {
    let mut by_camera = BTreeMap::<InstanceId, Option<Listener>>::new();
    for listener in from_nodes() {
        let slot = by_camera.entry(listener.camera.id()).or_default();
        if slot.is_none() && listener.shaker.settings.borrow().listening {
            *slot = Some(listener);
        }
    }
    for camera in view::everyone_near(place) {
        by_camera.entry(camera.id()).or_insert_with(|| Some(Listener::stand_in(camera)));
    }
    let distance = |listener: Listener| {
        let distance = listener.camera.distance_to(place)?;
        Some((listener, distance))
    };
    by_camera.into_values().flatten().filter_map(distance).collect()
}

fn from_nodes() -> Vec<Listener> {
    let listener =
        |shaker: &Rc<Shaker>| Some(Listener { camera: shaker.camera()?, shaker: shaker.clone() });
    state::<Shakes>().nodes.borrow().values().filter_map(listener).collect()
}

impl Listener {
    pub fn of(camera: Camera) -> Self {
        let from_node =
            from_nodes().into_iter().find(|listener| listener.camera.id() == camera.id());
        from_node.unwrap_or_else(|| Self::stand_in(camera))
    }

    /// The trauma at which this camera shows `share` of the amplitude that `trauma` would give.
    pub fn trauma_for(&self, trauma: f64, share: f64) -> f64 {
        trauma_for_share(trauma, share, self.shaker.settings.borrow().trauma_power)
    }

    /// The direction on this camera's screen, with +y down, of a direction in the world.
    pub fn to_screen(&self, direction: DVec3) -> DVec2 {
        self.camera.to_screen(direction, Rig::added_to(&self.camera).angles.x)
    }

    fn stand_in(camera: Camera) -> Self {
        let stand_ins = &state::<Shakes>().stand_ins;
        let known = stand_ins.borrow().get(&camera.id()).cloned();
        let shaker = known.unwrap_or_else(|| {
            let shaker = Rc::new(Shaker::stand_in(camera.clone()));
            stand_ins.borrow_mut().retain(|camera, _| camera.lookup_validity());
            stand_ins.borrow_mut().insert(camera.id(), shaker.clone());
            shaker
        });
        // The editor's preview has settings of its own.
        if role::in_game() {
            shaker.settings.replace(Settings::without_a_node(&camera));
        }
        Self { camera, shaker }
    }
}
