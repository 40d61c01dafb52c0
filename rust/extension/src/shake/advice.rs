//! Telling the developer why a shake will not look right.

use super::settings::{APPLY_VIEW, Settings};
use crate::binding::check::describe;
use crate::view::Camera;
use godot::prelude::*;
use std::cell::Cell;

const NO_CAMERA: &str =
    "There is no camera to shake. Make this node a child of one, or set Camera.";
const HIDDEN_ROLL: &str =
    "The camera's Ignore Rotation hides the roll. Turn it off, or set Max Roll Degrees to 0.";

/// The run-time warning is given once for a node.
#[derive(Default)]
pub struct Advice {
    warned_of_roll: Cell<bool>,
}

pub fn roll_warning(settings: &Settings, camera: &Camera) -> Option<&'static str> {
    let is_hidden = settings.apply_mode != APPLY_VIEW
        && settings.rolls_in_2d()
        && camera.as_2d().is_some_and(|camera| camera.is_ignoring_rotation());
    is_hidden.then_some(HIDDEN_ROLL)
}

pub fn configuration_warnings(settings: &Settings, camera: Option<&Camera>) -> Vec<&'static str> {
    let Some(camera) = camera else { return vec![NO_CAMERA] };
    roll_warning(settings, camera).into_iter().collect()
}

impl Advice {
    pub fn check_roll(&self, shaker: InstanceId, settings: &Settings, camera: &Camera) {
        if !self.warned_of_roll.get() && roll_warning(settings, camera).is_some() {
            self.warned_of_roll.set(true);
            godot_warn!(
                "{}: {} has ignore_rotation on, so the roll will not show. Set ignore_rotation to false, or max_roll_degrees to 0.",
                describe(shaker),
                describe(camera.id())
            );
        }
    }
}
