//! Keeping the nodes of one group still on screen while their view shakes.

use super::Shakes;
use super::drawn::{self, ViewShake};
use super::rig::Rig;
use crate::figure::pose;
use crate::frame;
use crate::support::convert::{ToCore, ToEngine, in_3d};
use crate::support::tree::{self, Place};
use crate::support::{IdMap, Native, name, state};
use crate::view::{self, Camera};
use godot::classes::{Camera2D, Camera3D};
use godot::prelude::*;
use heft_core::geometry::turn_about;
use heft_core::shake::{Jolt, Steadier};
use heft_core::{DAffine2, DAffine3};
use std::cell::RefCell;

const GROUP: &str = "heft_steady";

#[derive(Default)]
struct State(RefCell<IdMap<Steadier>>);

pub fn draw() {
    let steadiers = &state::<State>().0;
    let mut known = steadiers.take();
    let Some(tree) = frame::tree() else { return };
    if state::<Shakes>().rigs.borrow().is_empty() {
        return;
    }
    for node in tree.get_nodes_in_group(&name(GROUP)).iter_shared() {
        // A steady node below another steady node is carried along with that one.
        let is_outermost = !tree::lineage(&node).skip(1).any(|above| above.is_in_group(GROUP));
        if is_outermost && let Some((jolt, place)) = jolt_for(&node).zip(Place::of(&node)) {
            let mut steadier = known.remove(&node.instance_id()).unwrap_or_default();
            pose::carry(&node, steadier.correction(jolt, place.point));
            steadiers.borrow_mut().insert(node.instance_id(), steadier);
        }
    }
}

fn jolt_for(node: &Gd<Node>) -> Option<Jolt> {
    // A gun in a viewport of its own is drawn by that viewport's camera, which may not be shaking.
    let camera = view::camera_on(node)?;
    let rig = Rig::find(&camera)?;
    let jolt = match &camera {
        Camera::TwoD(camera) => jolt_in_2d(camera.peek()?, &rig)?,
        Camera::ThreeD(camera) => jolt_in_3d(camera.peek()?, &rig),
        Camera::Canvas(_) => {
            let (viewport, canvas) = (camera.viewport()?, camera.canvas()?);
            let drawn = in_3d(
                drawn::shaken(canvas, &viewport, ViewShake::of(&rig).pose).inverse() * canvas,
            );
            Jolt { on_camera: DAffine3::IDENTITY, inherited: DAffine3::IDENTITY, drawn }
        }
    };
    let holder = camera.node()?;
    let inherits = tree::lineage(node)
        .take_while(|above| !above.native("top_level").booleanize())
        .any(|above| above.get_parent().as_ref() == Some(&holder));
    Some(if inherits { jolt } else { Jolt { inherited: DAffine3::IDENTITY, ..jolt } })
}

fn jolt_in_2d(camera: &Gd<Camera2D>, rig: &Rig) -> Option<Jolt> {
    let (viewport, shake, added) = (rig.camera.viewport()?, ViewShake::of(rig), rig.added());
    let canvas = viewport.get_canvas_transform().to_core();
    let anchor = viewport.get_visible_rect().size.to_core() * drawn::anchor(camera);
    let turn = turn_about(canvas.inverse().transform_point2(anchor), shake.camera_roll);
    Some(Jolt {
        on_camera: in_3d(turn * DAffine2::from_translation(added.offset)),
        inherited: in_3d(turn_about(camera.get_global_position().to_core(), added.angles.x)),
        drawn: in_3d(drawn::shaken(canvas, &viewport, shake.pose).inverse() * canvas),
    })
}

fn jolt_in_3d(camera: &Gd<Camera3D>, rig: &Rig) -> Jolt {
    let (eye, pose, added) = (camera.get_camera_transform(), ViewShake::of(rig).pose, rig.added());
    let offset = Vector3::new(camera.get_h_offset(), camera.get_v_offset(), 0.0);
    let turned_by = |angles| Basis::from_euler(camera.get_rotation_order(), angles);
    let back = turned_by(camera.get_rotation()).inverse()
        * turned_by(camera.get_rotation() - added.angles.to_engine());
    let body = eye.translated_local(-offset);
    let body_at_rest = body * Transform3D::new(back, Vector3::ZERO);
    let eye_at_rest = body_at_rest.translated_local(offset - added.offset.extend(0.0).to_engine());
    // A zoom is undone by drawing the node smaller across the screen, and no less deep.
    let shrink = (1.0 / pose.magnification()) as f32;
    let shown = drawn::shaken_eye(camera, pose).scaled_local(Vector3::new(shrink, shrink, 1.0));
    let change = |to: Transform3D, from: Transform3D| to.to_core() * from.to_core().inverse();
    Jolt {
        on_camera: change(eye, eye_at_rest),
        inherited: change(body, body_at_rest),
        drawn: change(shown, eye),
    }
}
