//! The properties of a Camera2D or a Camera3D that a shake reads and writes.

use crate::style;
use crate::support::Native;
use crate::support::convert::ToCore;
use crate::view::Camera;
use godot::builtin::Side;
use godot::classes::Camera2D;
use godot::prelude::*;
use heft_core::shake::{CameraValues, Room};
use heft_core::{DVec2, DVec3, EulerRot, Vec2, Vec3};

/// A Camera2D's limits until the game sets them.
const DEFAULT_LIMIT: f64 = 1e7;

/// A camera's exact orientation. Euler angles cannot bring back one that was set as a matrix.
#[derive(Clone, Copy)]
pub enum Orientation {
    TwoD(Transform2D, Vector2),
    ThreeD(Basis, Vector3),
}

impl Camera {
    /// `None` if the camera has been freed.
    pub(super) fn read(&self) -> Option<CameraValues> {
        Some(match self {
            Self::TwoD(camera) => CameraValues {
                offset: camera.offset()?.to_array().into(),
                angles: Vec3::new(camera.rotation()? as f32, 0.0, 0.0),
            },
            Self::ThreeD(camera) => CameraValues {
                offset: Vec2::new(camera.h_offset()? as f32, camera.v_offset()? as f32),
                angles: camera.angles()?.to_array().into(),
            },
            Self::Canvas(_) => return None,
        })
    }

    /// Writes what differs. The offset goes last, because that makes the camera update its view.
    pub(super) fn write(&self, old: CameraValues, new: CameraValues) {
        let (moves, turns) = (old.offset != new.offset, old.angles != new.angles);
        match self {
            Self::TwoD(camera) => {
                if turns {
                    camera.set_rotation(new.angles.x.into());
                }
                if moves {
                    camera.set_offset(Vector2::from_array(new.offset.into()));
                }
            }
            Self::ThreeD(camera) => {
                if turns {
                    camera.set_angles(Vector3::from_array(new.angles.into()));
                }
                if moves {
                    camera.set_h_offset(new.offset.x.into());
                    camera.set_v_offset(new.offset.y.into());
                }
            }
            Self::Canvas(_) => {}
        }
    }

    pub(super) fn orientation(&self) -> Option<Orientation> {
        match self {
            Self::TwoD(camera) => camera
                .peek()
                .map(|camera| Orientation::TwoD(camera.get_transform(), camera.get_scale())),
            Self::ThreeD(camera) => camera
                .peek()
                .map(|camera| Orientation::ThreeD(camera.get_basis(), camera.get_scale())),
            Self::Canvas(_) => None,
        }
    }

    /// Goes back to `saved`, unless the camera is there already or the game has rescaled it.
    pub(super) fn reorient(&self, saved: Orientation) {
        let Some(node) = self.node() else { return };
        match (self.orientation(), saved) {
            (Some(Orientation::TwoD(now, scale)), Orientation::TwoD(then, old_scale))
                if scale == old_scale && (now.a, now.b) != (then.a, then.b) =>
            {
                node.cast::<Node2D>().set_transform(Transform2D { origin: now.origin, ..then });
            }
            (Some(Orientation::ThreeD(now, scale)), Orientation::ThreeD(then, old_scale))
                if scale == old_scale && now != then =>
            {
                node.cast::<Node3D>().set_basis(then);
            }
            _ => {}
        }
    }

    /// Whether the picture would lag behind the camera's properties. Each write to a Camera2D also moves its
    /// smoothing on by a step.
    pub(super) fn lags(&self) -> bool {
        let is_smoothed = |camera: &Gd<Camera2D>| {
            camera.is_position_smoothing_enabled()
                || (camera.is_rotation_smoothing_enabled() && !camera.is_ignoring_rotation())
        };
        let is_interpolated =
            |node: Gd<Node>| node.is_inside_tree() && node.is_physics_interpolated_and_enabled();
        self.as_2d().is_some_and(is_smoothed) || self.node().is_some_and(is_interpolated)
    }

    /// `None` in 2D.
    pub(super) fn euler_order(&self) -> Option<EulerRot> {
        let Self::ThreeD(camera) = self else { return None };
        Some(match camera.peek()?.get_rotation_order() {
            EulerOrder::XYZ => EulerRot::XYZ,
            EulerOrder::XZY => EulerRot::XZY,
            EulerOrder::YXZ => EulerRot::YXZ,
            EulerOrder::YZX => EulerRot::YZX,
            EulerOrder::ZXY => EulerRot::ZXY,
            EulerOrder::ZYX => EulerRot::ZYX,
        })
    }

    /// How far the screen's axes are turned from those of `offset`, leaving out the shake's `roll`.
    pub(super) fn screen_turn(&self, roll: f64) -> DVec2 {
        let turned =
            self.as_2d().filter(|camera| camera.is_inside_tree() && !camera.is_ignoring_rotation());
        turned.map_or(DVec2::X, |camera| {
            DVec2::from_angle(f64::from(camera.get_global_rotation()) - roll)
        })
    }

    /// The direction on screen, with +y down, of a direction in the world.
    pub(super) fn to_screen(&self, direction: DVec3, roll: f64) -> DVec2 {
        match self {
            Self::TwoD(_) | Self::Canvas(_) => {
                (self.screen_turn(roll) * DVec2::new(1.0, -1.0)).rotate(direction.truncate())
            }
            Self::ThreeD(camera) => camera.peek().filter(|camera| camera.is_inside_tree()).map_or(
                DVec2::ZERO,
                |camera| {
                    let basis = camera.get_global_basis();
                    DVec2::new(
                        direction.dot(basis.col_a().to_core()),
                        -direction.dot(basis.col_b().to_core()),
                    )
                },
            ),
        }
    }

    /// The space between the view and the limits, were `shaken_by` taken off the offset.
    pub(super) fn room(&self, shaken_by: DVec2) -> Option<Room> {
        // A game with no camera has drawn nothing beyond its screen. Pixel art cannot be enlarged to
        // make room, and so has to show a sliver of that.
        if let Self::Canvas(_) = self {
            let room =
                Room { half_view: self.shown()? / 2.0, before: DVec2::ZERO, after: DVec2::ZERO };
            return (room.half_view.is_finite() && !style::is_pixel_art()).then_some(room);
        }
        let camera = self.as_2d().filter(|camera| camera.is_current())?;
        let limit = |x, y| DVec2::new(camera.get_limit(x).into(), camera.get_limit(y).into());
        let (least, most) = (limit(Side::LEFT, Side::TOP), limit(Side::RIGHT, Side::BOTTOM));
        let has_none = least == DVec2::splat(-DEFAULT_LIMIT) && most == DVec2::splat(DEFAULT_LIMIT);
        // `limit_enabled` is nil before Godot 4.5.
        if has_none || camera.native("limit_enabled") == false.to_variant() {
            return None;
        }
        let half_view = self.shown()? / 2.0;
        let centre = camera.get_screen_center_position().to_core() - shaken_by;
        let (before, after) = (centre - least, most - centre);
        (centre.is_finite() && half_view.is_finite()).then(|| Room {
            half_view,
            before: before - half_view,
            after: after - half_view,
        })
    }
}
