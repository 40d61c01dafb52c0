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

/// Writes the camera's values without the shake to its metadata. `None` removes the metadata.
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

fn put_back(node: &Gd<Node>) {
    let Some(camera) = Space::of(node).and_then(|space| Camera::from_node(node, space)) else {
        return;
    };
    if Rig::displaces(&camera) {
        return;
    }
    let Some((offset, angles)) = noted_rest(node) else { return };
    note_rest(&camera, None);
    let call = Call::assignment(camera.id());
    let name = format!("metadata/{REST}");
    if let Some(offset) = call.admit(&name, offset, FINITE)
        && let Some(angles) = call.admit(&name, angles, FINITE)
        && let Some(current) = camera.read()
    {
        let rest =
            CameraValues { offset: offset.to_array().into(), angles: angles.to_array().into() };
        camera.write(current, rest);
    }
}

/// The offset and the angles in a camera's metadata. `None` if that holds anything else.
fn noted_rest(node: &Gd<Node>) -> Option<(Vector2, Vector3)> {
    let both = node.get_meta(REST).try_to::<VarArray>().ok()?;
    Some((both.get(0)?.try_to().ok()?, both.get(1)?.try_to().ok()?))
}
