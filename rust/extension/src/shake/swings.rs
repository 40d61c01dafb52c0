//! Keeping a shake within the limit on flashing. Only the picture is held back, so a camera's
//! properties have the shake that its settings describe.

use crate::comfort::flashing;
use crate::frame;
use crate::support::{IdMap, state};
use crate::view::{Camera, projection};
use heft_core::DVec2;
use heft_core::shake::{Pose, Sweep, SwingLimit};
use std::cell::RefCell;

/// How far a 3D offset moves the picture depends on what is in it. This is a near figure's distance.
const TYPICAL_DEPTH: f64 = 4.0;

/// Each camera's limit. It outlasts a shake, so that short shakes in a row count together.
#[derive(Default)]
struct Limits(RefCell<IdMap<SwingLimit>>);

/// How much of a camera's whole shake is not to be drawn in this frame.
pub fn excess(camera: &Camera, pose: Pose) -> Pose {
    let (Some(flashes_left), Some(viewport)) = (flashing::large_flashes_left(), camera.viewport())
    else {
        return Pose::default();
    };
    let (now, aspect) = (frame::now(), f64::from(viewport.get_visible_rect().size.aspect()));
    let state = state::<Limits>();
    let mut limits = state.0.borrow_mut();
    limits.retain(|_, limit| !limit.is_stale(now));
    let limit = limits.entry(camera.id()).or_default();
    limit.excess(now, flashes_left, pose, |swing| sweep(camera, swing, aspect))
}

fn sweep(camera: &Camera, pose: Pose, aspect: f64) -> Sweep {
    let Some(eye) = camera.as_3d() else {
        let shift = camera.shown().map_or(DVec2::ZERO, |shown| pose.offset / shown);
        return Sweep { shift, roll: pose.angles.x, aspect };
    };
    let turn = DVec2::new(-pose.angles.y, pose.angles.x);
    let seen =
        projection(eye).project_point3((pose.offset + turn * TYPICAL_DEPTH).extend(-TYPICAL_DEPTH));
    let middle = projection(eye).project_point3(DVec2::ZERO.extend(-TYPICAL_DEPTH));
    Sweep { shift: (seen - middle).truncate() / 2.0, roll: pose.angles.z, aspect }
}
