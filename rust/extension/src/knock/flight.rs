//! What a launch needs from each kind of node.

use super::mover::{Kind, Mover};
use crate::support::convert::{Spatial, ToCore};
use godot::classes::ProjectSettings;
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::knock::{BodyState, Launch};

/// How far beyond its floor snap a 2D body is lifted, to see whether it falls.
const CLEAR_PIXELS: f64 = 3.0;

impl Mover {
    pub(super) fn up(&self) -> DVec3 {
        self.footing().map_or(self.space.pick(DVec3::NEG_Y, DVec3::Y), |footing| footing.up)
    }

    /// A launch for a character that has floors, or a node with `_heft_knock`. `None` for any other.
    pub(super) fn launch(&self, height: f64, duration: f64) -> Option<Launch> {
        let launch = Launch::new(height, duration);
        match &self.kind {
            _ if self.is_custom => Some(launch),
            _ if self.footing().is_none() => None,
            Kind::Character2D(body) => Some(
                launch.on_trial(f64::from(body.peek()?.get_floor_snap_length()) + CLEAR_PIXELS),
            ),
            _ => Some(launch),
        }
    }

    /// The speed that takes a body that physics moves to this height. `None` if it would not fall.
    pub(super) fn speed_to_reach(&self, height: f64) -> Option<f64> {
        let scale = match &self.kind {
            Kind::Rigid2D(body) => body.peek()?.get_gravity_scale(),
            Kind::Rigid3D(body) => body.peek()?.get_gravity_scale(),
            Kind::Bone(bone) => bone.peek()?.get_gravity_scale(),
            _ => return None,
        };
        let setting = self.space.pick("physics/2d/default_gravity", "physics/3d/default_gravity");
        let gravity =
            ProjectSettings::singleton().get_setting(setting).try_to_relaxed::<f64>().ok()?
                * f64::from(scale);
        (gravity > 0.0).then(|| (2.0 * gravity * height).sqrt())
    }

    pub(super) fn body_state(&self) -> Option<BodyState> {
        let (up, [position, _]) = (self.up(), self.position()?);
        Some(BodyState {
            height: position.dot(up),
            speed: self.own_velocity().dot(up),
            is_on_floor: self.is_on_floor(),
            moves_exactly: !self.is_custom,
        })
    }

    /// Gives a character this speed along its up.
    pub(super) fn set_upward_speed(&self, speed: f64) {
        let (up, velocity) = (self.up(), self.own_velocity());
        let velocity = velocity.reject_from_normalized(up) + up * speed;
        match &self.kind {
            _ if self.is_custom => {}
            Kind::Character2D(body) => {
                if let Some(mut body) = body.get() {
                    body.set_velocity(Vector2::from_3d(velocity));
                }
            }
            Kind::Character3D(body) => {
                if let Some(mut body) = body.get() {
                    body.set_velocity(Vector3::from_3d(velocity));
                }
            }
            _ => {}
        }
    }

    /// A character's `velocity`, without its platform's.
    pub(super) fn own_velocity(&self) -> DVec3 {
        let velocity = match &self.kind {
            Kind::Character2D(body) => body.velocity().map(Spatial::to_3d),
            Kind::Character3D(body) => body.peek().map(|body| body.get_velocity().to_core()),
            _ => None,
        };
        velocity.unwrap_or_default()
    }
}
