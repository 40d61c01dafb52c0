//! What a shake does as the frame is drawn: APPLY_VIEW, which no script can see or overwrite, and
//! keeping parallax layers right in either mode.

use super::Shakes;
use super::rig::Rig;
use crate::frame;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::state::Borrowing;
use crate::support::{Classed, Weak, name, state};
use crate::view::{Camera, camera_followers, camera_group, projection};
use godot::classes::camera_2d::AnchorMode;
use godot::classes::camera_3d::ProjectionType;
use godot::classes::{
    Camera2D, Camera3D, CanvasLayer, ParallaxBackground, RenderingServer, Viewport,
};
use godot::prelude::*;
use heft_core::geometry::{magnify_about, turn_about};
use heft_core::shake::Pose;
use heft_core::view::Lens;
use heft_core::{DAffine2, DMat4, DVec3};
use std::rc::Rc;

/// What the renderer takes a view from.
pub enum Target {
    /// A viewport's canvas, with the camera's anchor as a share of the screen.
    Canvas(Weak<Viewport>, f64),
    Layer(Weak<CanvasLayer>),
    Eye(Weak<Camera3D>),
}

/// The shake to draw a [`Target`] with.
#[derive(Clone, Copy, Default)]
pub struct ViewShake {
    pub pose: Pose,
    /// How far a shake on the camera's properties has rolled the picture.
    pub camera_roll: f64,
}

/// Lists a rig for [`draw`], until the rig is empty.
pub fn watch(rig: &Rc<Rig>) {
    if !rig.is_watched.replace(true) {
        let has_parallax = has_parallax_background(&rig.camera);
        state::<Shakes>().drawn_rigs.borrow_mut().push((rig.clone(), has_parallax));
    }
}

pub fn draw() {
    let shakes = state::<Shakes>();
    let rigs = shakes.drawn_rigs.with_borrow_mut(|rigs| {
        rigs.retain(|(rig, _)| !(rig.is_empty() && rig.is_watched.take()));
        rigs.clone()
    });
    let mut now = Vec::new();
    for (rig, has_parallax) in rigs {
        rig.catch_up();
        rig.limit_swings();
        if (has_parallax || rig.has_view_parts())
            && let Some(target) = Target::of(&rig.camera)
        {
            now.push((target, ViewShake::of(&rig)));
        }
    }
    for (target, old) in shakes.shaken.take() {
        if old.pose.zoom != 0.0 {
            target.magnify(1.0);
        }
        if now.iter().all(|(other, _)| other.id() != target.id()) {
            target.show(ViewShake::default());
        }
    }
    for (target, shake) in &now {
        target.show(*shake);
    }
    shakes.shaken.replace(now);
}

/// A canvas transform with a pose on it.
pub fn shaken(canvas: DAffine2, viewport: &Viewport, pose: Pose) -> DAffine2 {
    let centre = viewport.get_visible_rect().size.to_core() / 2.0;
    let moved = canvas * DAffine2::from_translation(-pose.offset);
    turn_about(centre, -pose.angles.x) * magnify_about(centre, pose.magnification()) * moved
}

/// Where a camera draws each point in this frame, shake and all.
pub fn lens(camera: &Camera) -> Option<Lens> {
    let viewport = camera.viewport()?;
    let pose = Rig::find(camera).map(|rig| rig.on_view()).unwrap_or_default();
    let size = viewport.get_visible_rect().size.to_core();
    let Some(eye) = camera.as_3d() else {
        return Some(Lens::flat(shaken(camera.canvas()?, &viewport, pose), size));
    };
    let times = pose.magnification();
    let to_clip = DMat4::from_scale(DVec3::new(times, times, 1.0)) * projection(eye);
    Some(Lens::deep(to_clip * shaken_eye(eye, pose).to_core().inverse(), size))
}

/// Where a 3D view is drawn from, with a pose on it.
pub fn shaken_eye(camera: &Camera3D, pose: Pose) -> Transform3D {
    let turn = Basis::from_euler(EulerOrder::YXZ, pose.angles.to_engine());
    camera.get_camera_transform() * Transform3D::new(turn, pose.offset.extend(0.0).to_engine())
}

/// The point of a 2D view that its camera turns about, as a share of the screen.
pub fn anchor(camera: &Camera2D) -> f64 {
    if camera.get_anchor_mode() == AnchorMode::DRAG_CENTER { 0.5 } else { 0.0 }
}

impl ViewShake {
    pub fn of(rig: &Rig) -> Self {
        Self { pose: rig.on_view(), camera_roll: camera_roll(rig).unwrap_or(0.0) }
    }
}

fn has_parallax_background(camera: &Camera) -> bool {
    let is_background = |node: Gd<Node>| node.is::<ParallaxBackground>();
    camera.as_2d().is_some_and(|camera| camera.is_current())
        && camera
            .viewport()
            .is_some_and(|viewport| camera_followers(&viewport).iter_shared().any(is_background))
}

/// How far a shake on the camera's properties has rolled the picture. It is read from the canvas,
/// because smoothing and interpolation leave that behind the camera's own roll.
fn camera_roll(rig: &Rig) -> Option<f64> {
    let roll = rig.added().angles.x;
    if roll == 0.0 || rig.camera.as_2d()?.is_ignoring_rotation() {
        return None;
    }
    let shown = rig.camera.viewport()?.get_canvas_transform().to_core().inverse().x_axis;
    Some(rig.camera.screen_turn(roll).angle_to(shown))
}

impl Target {
    fn of(camera: &Camera) -> Option<Self> {
        if let Camera::ThreeD(eye) = camera {
            return eye.is_inside_tree().then(|| Self::Eye(eye.clone()));
        }
        if let Some(layer) = camera.as_layer() {
            return Some(Self::Layer(layer.into()));
        }
        if !camera.is_current() {
            return None;
        }
        let anchor = camera.as_2d().map_or(0.0, |camera| anchor(camera));
        Some(Self::Canvas(Weak::new(&camera.viewport()?), anchor))
    }

    fn id(&self) -> InstanceId {
        match self {
            Self::Canvas(viewport, _) => viewport.id(),
            Self::Layer(layer) => layer.id(),
            Self::Eye(camera) => camera.id(),
        }
    }

    fn show(&self, shake: ViewShake) {
        match self {
            Self::Canvas(viewport, anchor) => {
                if let Some(viewport) = viewport.get().filter(|viewport| viewport.is_inside_tree())
                {
                    show_canvas(&viewport, *anchor, shake);
                }
            }
            Self::Layer(layer) => {
                if let Some(layer) = layer.peek()
                    && let Some(viewport) = layer.get_viewport()
                {
                    let shown = shaken(layer.get_transform().to_core(), &viewport, shake.pose);
                    RenderingServer::singleton().viewport_set_canvas_transform(
                        viewport.get_viewport_rid(),
                        layer.get_canvas(),
                        shown.to_engine(),
                    );
                }
            }
            Self::Eye(camera) => {
                if let Some(camera) = camera.peek().filter(|camera| camera.is_inside_tree()) {
                    RenderingServer::singleton().camera_set_transform(
                        camera.get_camera_rid(),
                        shaken_eye(camera, shake.pose),
                    );
                }
                if shake.pose.zoom != 0.0 {
                    self.magnify(shake.pose.magnification());
                }
            }
        }
    }

    /// Gives the renderer a 3D camera's lens, as the game has it now, made this many times longer.
    fn magnify(&self, times: f64) {
        let Self::Eye(camera) = self else { return };
        let Some(camera) = camera.peek() else { return };
        let (mut server, rid) = (RenderingServer::singleton(), camera.get_camera_rid());
        let (near, far, size) =
            (camera.get_near(), camera.get_far(), camera.get_size() / times as f32);
        match camera.get_projection() {
            ProjectionType::ORTHOGONAL => server.camera_set_orthogonal(rid, size, near, far),
            ProjectionType::FRUSTUM => {
                server.camera_set_frustum(rid, size, camera.get_frustum_offset(), near, far)
            }
            _ => {
                let half_width = (f64::from(camera.get_fov()).to_radians() / 2.0).tan() / times;
                server.camera_set_perspective(
                    rid,
                    (2.0 * half_width.atan()).to_degrees() as f32,
                    near,
                    far,
                );
            }
        }
    }
}

fn show_canvas(viewport: &Gd<Viewport>, anchor: f64, ViewShake { pose, camera_roll }: ViewShake) {
    let (Some(world), Some(mut tree)) = (viewport.find_world_2d(), frame::tree()) else { return };
    let (rid, size) = (viewport.get_viewport_rid(), viewport.get_visible_rect().size.to_core());
    let moved =
        viewport.get_canvas_transform().to_core() * DAffine2::from_translation(-pose.offset);
    let shown = if pose == Pose::default() {
        viewport.get_canvas_transform()
    } else {
        shaken(viewport.get_canvas_transform().to_core(), viewport, pose).to_engine()
    };
    RenderingServer::singleton().viewport_set_canvas_transform(rid, world.get_canvas(), shown);

    // A ParallaxBackground scrolls by where the world's origin is on screen. Far from that origin,
    // the least roll would throw it a long way, so it is told of an upright view.
    let upright = magnify_about(size / 2.0, pose.magnification())
        * turn_about(size * anchor, camera_roll)
        * moved;
    // Parallax layers follow only this message, which Camera2D sends to this group. Both names
    // are private to the engine; a rendered test pins them.
    let corner = moved.inverse().transform_point2(size / 2.0) - size / 2.0;
    let message = vslice![upright.to_engine(), (size * anchor).to_engine(), corner.to_engine()];
    tree.call_group(&camera_group(viewport), &name("_camera_moved"), message);
}
