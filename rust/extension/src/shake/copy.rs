//! Putting a camera back at rest if it was copied, or saved, in the middle of a shake.

use super::rig::Rig;
use crate::binding::check::{Call, FINITE};
use crate::support::tree::Space;
use crate::support::{Crossing, role};
use crate::view::Camera;
use godot::prelude::*;
use heft_core::shake::CameraValues;

/// Metadata on a camera with a shake on its properties, which a copy takes along. It is a saved
/// format: an array of the offset and the angles without the shake.
const REST: &str = "_heft_rest";

/// `None` once the camera is at rest.
pub fn note_rest(camera: &Camera, rest: Option<CameraValues>) {
    let Some(mut node) = camera.node() else { return };
    match rest {
        Some(CameraValues { offset, angles }) => {
            let both =
                varray![Vector2::from_array(offset.into()), Vector3::from_array(angles.into())];
            node.set_meta(REST, &both.to_variant());
        }
        None => node.remove_meta(REST),
    }
}

pub fn crossed(node: &Gd<Node>, crossing: Crossing) {
    if crossing == Crossing::Entered && role::in_game() && node.has_meta(REST) {
        put_back(node);
    }
}

fn put_back(node: &Gd<Node>) -> Option<()> {
    let camera =
        Camera::from_node(node, Space::of(node)?).filter(|camera| !Rig::displaces(camera))?;
    let both = node.get_meta(REST).try_to::<VarArray>().ok()?;
    let (offset, angles) =
        (both.get(0)?.try_to::<Vector2>().ok()?, both.get(1)?.try_to::<Vector3>().ok()?);
    note_rest(&camera, None);
    let call = Call::assignment(camera.id());
    let name = format!("metadata/{REST}");
    let (offset, angles) = (call.admit(&name, offset, FINITE)?, call.admit(&name, angles, FINITE)?);
    camera.write(
        camera.read()?,
        CameraValues { offset: offset.to_array().into(), angles: angles.to_array().into() },
    );
    Some(())
}
