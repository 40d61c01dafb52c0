//! Finding the shaker for a camera, and the cameras near a place.

use super::Shakes;
use super::camera::Camera;
use super::settings::APPLY_VIEW;
use super::shaker::Shaker;
use crate::frame;
use crate::support::state;
use crate::support::state::Borrowing;
use crate::support::tree::Place;
use godot::classes::Viewport;
use godot::prelude::*;
use heft_core::shake::trauma_for_share;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A camera, and the one shaker that answers for it.
pub struct Listener {
    pub camera: Camera,
    pub shaker: Rc<Shaker>,
}

pub(super) fn add(node: InstanceId, shaker: &Rc<Shaker>) {
    state::<Shakes>().nodes.with_borrow_mut(|nodes| nodes.insert(node, shaker.clone()));
}

pub(super) fn remove(node: InstanceId) {
    state::<Shakes>().nodes.with_borrow_mut(|nodes| nodes.remove(&node));
}

/// Every shaker on a camera, a stand-in included.
pub(super) fn shakers_on(camera: &Camera) -> Vec<Rc<Shaker>> {
    let own = from_nodes().into_iter().filter(|listener| listener.camera.id() == camera.id());
    let stand_in = state::<Shakes>().stand_ins.with_borrow(|all| all.get(&camera.id()).cloned());
    own.map(|listener| listener.shaker).chain(stand_in).collect()
}

/// The listening cameras in `place`'s world, each with its distance. Those are the cameras with a
/// listening shake node, and the current cameras with no shake node at all.
pub fn around(place: Place) -> Vec<(Listener, f64)> {
    let mut by_camera = BTreeMap::<InstanceId, Option<Listener>>::new();
    for listener in from_nodes() {
        let slot = by_camera.entry(listener.camera.id()).or_default();
        if slot.is_none() && listener.shaker.settings.borrow().listening {
            *slot = Some(listener);
        }
    }
    // The engine keeps every viewport in this private group; the split-screen test pins it.
    let viewports =
        frame::tree().map(|tree| tree.get_nodes_in_group("_viewports")).unwrap_or_default();
    for viewport in viewports.iter_shared().filter_map(|node| node.try_cast::<Viewport>().ok()) {
        if let Some(camera) = Camera::current(&viewport, place.space) {
            by_camera.entry(camera.id()).or_insert_with(|| Some(Listener::stand_in(camera)));
        }
    }
    let distance = |listener: Listener| {
        let heard_at = listener.camera.place().filter(|other| other.world == place.world)?;
        Some((listener, heard_at.point.distance(place.point)))
    };
    by_camera.into_values().flatten().filter_map(distance).collect()
}

fn from_nodes() -> Vec<Listener> {
    let listener =
        |shaker: &Rc<Shaker>| Some(Listener { camera: shaker.camera()?, shaker: shaker.clone() });
    state::<Shakes>().nodes.with_borrow(|nodes| nodes.values().filter_map(listener).collect())
}

impl Listener {
    /// For the camera that shows `node`.
    pub fn showing(node: &Gd<Node>) -> Option<Self> {
        let camera = Camera::showing(node)?;
        let own = from_nodes().into_iter().find(|listener| listener.camera.id() == camera.id());
        Some(own.unwrap_or_else(|| Self::stand_in(camera)))
    }

    /// The trauma at which this camera shows `share` of the amplitude that `trauma` would give.
    pub fn trauma_for(&self, trauma: f64, share: f64) -> f64 {
        trauma_for_share(trauma, share, self.shaker.settings.borrow().trauma_power)
    }

    fn stand_in(camera: Camera) -> Self {
        let known = state::<Shakes>().stand_ins.with_borrow(|all| all.get(&camera.id()).cloned());
        let shaker = known.unwrap_or_else(|| {
            let shaker = Rc::new(Shaker::new(None, camera.space()));
            shaker.settings.borrow_mut().apply_mode = APPLY_VIEW;
            shaker.choose_camera(camera.node());
            state::<Shakes>().stand_ins.with_borrow_mut(|all| {
                all.retain(|camera, _| camera.lookup_validity());
                all.insert(camera.id(), shaker.clone());
            });
            shaker
        });
        Self { camera, shaker }
    }
}
