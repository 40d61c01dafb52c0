//! Everything in which a Camera2D and a Camera3D differ.

use super::rig::Rig;
use crate::support::Weak;
use crate::support::convert::ToCore;
use crate::support::tree::{Place, Space};
use godot::builtin::Side;
use godot::classes::camera_2d::AnchorMode;
use godot::classes::{Camera2D, Camera3D, Viewport};
use godot::prelude::*;
use heft_core::shake::Room;
use heft_core::{DVec2, DVec3};

#[derive(Clone)]
pub enum Camera {
    TwoD(Weak<Camera2D>),
    ThreeD(Weak<Camera3D>),
}

/// A camera's exact orientation. Euler angles cannot bring back one that was set as a matrix.
#[derive(Clone, Copy)]
pub enum Orientation {
    TwoD(Transform2D, Vector2),
    ThreeD(Basis, Vector3),
}

impl Camera {
    pub fn from_node(node: Gd<Node>, space: Space) -> Option<Self> {
        match space {
            Space::TwoD => Some(Self::TwoD(Weak::new(&node.try_cast().ok()?))),
            Space::ThreeD => Some(Self::ThreeD(Weak::new(&node.try_cast().ok()?))),
        }
    }

    pub fn current(viewport: &Gd<Viewport>, space: Space) -> Option<Self> {
        match space {
            Space::TwoD => Some(Self::TwoD(Weak::new(&viewport.get_camera_2d()?))),
            Space::ThreeD => Some(Self::ThreeD(Weak::new(&viewport.get_camera_3d()?))),
        }
    }

    /// The camera that shows `node`. With one of each kind, the node's own kind wins.
    pub fn showing(node: &Gd<Node>) -> Option<Self> {
        let (viewport, own) = (node.get_viewport()?, Space::of(node).unwrap_or(Space::TwoD));
        [own, Space::TwoD, Space::ThreeD]
            .into_iter()
            .find_map(|space| Self::current(&viewport, space))
    }

    pub fn id(&self) -> InstanceId {
        match self {
            Self::TwoD(camera) => camera.id(),
            Self::ThreeD(camera) => camera.id(),
        }
    }

    pub fn space(&self) -> Space {
        if matches!(self, Self::TwoD(_)) { Space::TwoD } else { Space::ThreeD }
    }

    pub fn is_alive(&self) -> bool {
        self.id().lookup_validity()
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        match self {
            Self::TwoD(camera) => camera.get().map(Gd::upcast),
            Self::ThreeD(camera) => camera.get().map(Gd::upcast),
        }
    }

    pub fn as_2d(&self) -> Option<&Gd<Camera2D>> {
        if let Self::TwoD(camera) = self { camera.peek() } else { None }
    }

    pub fn viewport(&self) -> Option<Gd<Viewport>> {
        let custom = self.as_2d().and_then(|camera| camera.get_custom_viewport()?.try_cast().ok());
        let own = self.node()?.get_viewport()?;
        Some(custom.unwrap_or(own))
    }

    /// Where it listens from: its position, or the middle of the view if that is not the same.
    pub fn place(&self) -> Option<Place> {
        let mut place = Place::of(&self.node()?)?;
        let viewport = self.viewport()?;
        place.world = place.space.world_of(&viewport);
        if let Some(camera) =
            self.as_2d().filter(|camera| camera.get_anchor_mode() == AnchorMode::FIXED_TOP_LEFT)
        {
            place.point +=
                (viewport.get_visible_rect().size / camera.get_zoom() / 2.0).to_core().extend(0.0);
        }
        Some(place)
    }

    /// The properties that a shake adds to, in the order of a pose's channels.
    pub fn read(&self) -> Option<[f32; 5]> {
        Some(match self {
            Self::TwoD(camera) => {
                let offset = camera.offset()?;
                [offset.x, offset.y, camera.rotation()? as f32, 0.0, 0.0]
            }
            Self::ThreeD(camera) => {
                let angles = camera.angles()?;
                [camera.h_offset()? as f32, camera.v_offset()? as f32, angles.x, angles.y, angles.z]
            }
        })
    }

    /// Writes what differs. The offset goes last, because that makes the camera update its view.
    pub fn write(&self, old: [f32; 5], new: [f32; 5]) {
        let (moves, turns, [x, y, a, b, c]) = (old[..2] != new[..2], old[2..] != new[2..], new);
        match self {
            Self::TwoD(camera) => {
                if turns {
                    camera.set_rotation(a.into());
                }
                if moves {
                    camera.set_offset(Vector2::new(x, y));
                }
            }
            Self::ThreeD(camera) => {
                if turns {
                    camera.set_angles(Vector3::new(a, b, c));
                }
                if moves {
                    camera.set_h_offset(x.into());
                    camera.set_v_offset(y.into());
                }
            }
        }
    }

    pub fn orientation(&self) -> Option<Orientation> {
        match self {
            Self::TwoD(camera) => camera
                .peek()
                .map(|camera| Orientation::TwoD(camera.get_transform(), camera.get_scale())),
            Self::ThreeD(camera) => camera
                .peek()
                .map(|camera| Orientation::ThreeD(camera.get_basis(), camera.get_scale())),
        }
    }

    /// Goes back to `saved`, unless the camera is there already or the game has rescaled it.
    pub fn reorient(&self, saved: Orientation) {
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

    pub fn is_interpolated(&self) -> bool {
        self.node()
            .is_some_and(|node| node.is_inside_tree() && node.is_physics_interpolated_and_enabled())
    }

    /// How far the screen's axes are turned from those of `offset`, leaving out the shake's `roll`.
    pub fn screen_turn(&self, roll: f64) -> DVec2 {
        let turned =
            self.as_2d().filter(|camera| camera.is_inside_tree() && !camera.is_ignoring_rotation());
        turned.map_or(DVec2::X, |camera| {
            DVec2::from_angle(f64::from(camera.get_global_rotation()) - roll)
        })
    }

    /// The direction on screen, with +y down, of a direction in the world.
    pub fn to_screen(&self, direction: DVec3) -> DVec2 {
        match self {
            Self::TwoD(_) => (self.screen_turn(Rig::added_to(self).angles.x)
                * DVec2::new(1.0, -1.0))
            .rotate(direction.truncate()),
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
    pub fn room(&self, shaken_by: DVec2) -> Option<Room> {
        // `limit_enabled` is nil before Godot 4.5.
        let camera = self.as_2d().filter(|camera| {
            camera.is_current() && camera.get("limit_enabled") != false.to_variant()
        })?;
        let half_view =
            (self.viewport()?.get_visible_rect().size / camera.get_zoom()).abs().to_core() / 2.0;
        let centre = camera.get_screen_center_position().to_core() - shaken_by;
        let limit = |x, y| DVec2::new(camera.get_limit(x).into(), camera.get_limit(y).into());
        let (before, after) =
            (centre - limit(Side::LEFT, Side::TOP), limit(Side::RIGHT, Side::BOTTOM) - centre);
        (centre.is_finite() && half_view.is_finite()).then(|| Room {
            half_view,
            before: before - half_view,
            after: after - half_view,
        })
    }
}
