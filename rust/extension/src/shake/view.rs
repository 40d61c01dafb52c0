//! APPLY_VIEW: shaking what the renderer draws, where no script can see or overwrite it.

use super::Shakes;
use super::camera::Camera;
use super::rig::Rig;
use crate::frame;
use crate::support::Weak;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::state;
use crate::support::state::Borrowing;
use godot::classes::camera_2d::AnchorMode;
use godot::classes::{Camera3D, RenderingServer, Viewport};
use godot::prelude::*;
use heft_core::DAffine2;
use heft_core::shake::Pose;
use std::rc::Rc;

/// What the renderer takes a view from.
pub enum Target {
    /// With the camera's anchor as a share of the screen.
    Canvas(Weak<Viewport>, f64),
    Eye(Weak<Camera3D>),
}

pub fn watch(rig: &Rc<Rig>) {
    state::<Shakes>().drawn_rigs.with_borrow_mut(|watched| {
        if !watched.iter().any(|own| Rc::ptr_eq(own, rig)) {
            watched.push(rig.clone());
        }
    });
}

pub fn draw() {
    let mut now = Vec::new();
    state::<Shakes>().drawn_rigs.with_borrow_mut(|watched| {
        watched.retain(|rig| {
            let pose = rig.total(true);
            now.extend(pose.and_then(|pose| Some((Target::of(&rig.camera)?, pose))));
            pose.is_some()
        });
    });
    for target in state::<Shakes>().shaken.take() {
        if now.iter().all(|(other, _)| other.id() != target.id()) {
            target.show(None);
        }
    }
    for (target, pose) in &now {
        target.show(Some(*pose));
    }
    state::<Shakes>().shaken.replace(now.into_iter().map(|(target, _)| target).collect());
}

impl Target {
    fn of(camera: &Camera) -> Option<Self> {
        if let Camera::ThreeD(eye) = camera {
            return eye.is_inside_tree().then(|| Self::Eye(eye.clone()));
        }
        let anchor = camera.as_2d().filter(|camera| camera.is_current())?.get_anchor_mode();
        Some(Self::Canvas(
            Weak::new(&camera.viewport()?),
            if anchor == AnchorMode::DRAG_CENTER { 0.5 } else { 0.0 },
        ))
    }

    fn id(&self) -> InstanceId {
        match self {
            Self::Canvas(viewport, _) => viewport.id(),
            Self::Eye(camera) => camera.id(),
        }
    }

    fn show(&self, pose: Option<Pose>) {
        match self {
            Self::Canvas(viewport, anchor) => {
                if let Some(viewport) = viewport.get().filter(|viewport| viewport.is_inside_tree())
                {
                    show_canvas(&viewport, *anchor, pose.unwrap_or_default());
                }
            }
            Self::Eye(camera) => {
                if let Some(camera) = camera.peek().filter(|camera| camera.is_inside_tree()) {
                    let shake = pose.map_or(Transform3D::IDENTITY, |pose| {
                        Transform3D::new(
                            Basis::from_euler(EulerOrder::YXZ, pose.angles.to_engine()),
                            pose.offset.extend(0.0).to_engine(),
                        )
                    });
                    RenderingServer::singleton().camera_set_transform(
                        camera.get_camera_rid(),
                        camera.get_camera_transform() * shake,
                    );
                }
            }
        }
    }
}

fn show_canvas(viewport: &Gd<Viewport>, anchor: f64, pose: Pose) {
    let (Some(world), Some(mut tree)) = (viewport.find_world_2d(), frame::tree()) else { return };
    let (rid, size) = (viewport.get_viewport_rid(), viewport.get_visible_rect().size.to_core());
    let moved =
        viewport.get_canvas_transform().to_core() * DAffine2::from_translation(-pose.offset);
    let roll = DAffine2::from_angle_translation(-pose.angles.x, size / 2.0)
        * DAffine2::from_translation(-size / 2.0);
    let shown = if pose == Pose::default() {
        viewport.get_canvas_transform()
    } else {
        (roll * moved).to_engine()
    };
    RenderingServer::singleton().viewport_set_canvas_transform(rid, world.get_canvas(), shown);

    // Parallax layers follow only this message, which Camera2D sends to this group. Both names
    // are private to the engine; a rendered test pins them.
    let corner = moved.inverse().transform_point2(size / 2.0) - size / 2.0;
    let message = vslice![moved.to_engine(), (size * anchor).to_engine(), corner.to_engine()];
    tree.call_group(&format!("__cameras_{}", rid.to_u64()), "_camera_moved", message);
}
