//! Noticing the bodies that come near a group of planks.
//!
//! Overlap arrives two ticks late and covers many planks at once, so it only finds candidates.
//! Their feet decide the rest. The area has no node and no layer, so the game never meets it.

use crate::bridge::inbox::{self, Sighting};
use crate::support::convert::Spatial;
use crate::support::tree::Space;
use godot::classes::{PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;
use heft_core::bridge::Bounds;
use heft_core::{DAffine3, DVec3};

pub struct Sensor {
    space: Space,
    area: Rid,
    shape: Rid,
    covered: Option<(Bounds, u32, Rid)>,
    /// The area outlives its bridge by a frame, and Jolt crashes if it outlives its world.
    world: Option<Gd<Resource>>,
}

/// Runs the same calls on whichever server is for this space.
macro_rules! on_server {
    ($space:expr, |$server:ident| $calls:expr) => {
        match $space {
            Space::TwoD => {
                let mut $server = PhysicsServer2D::singleton();
                $calls
            }
            Space::ThreeD => {
                let mut $server = PhysicsServer3D::singleton();
                $calls
            }
        }
    };
}

impl Sensor {
    pub fn new(group: InstanceId, space: Space) -> Option<Self> {
        let shape = match space {
            _ if !super::convex::has_physics(space) => return None,
            Space::TwoD => PhysicsServer2D::singleton().rectangle_shape_create(),
            Space::ThreeD => PhysicsServer3D::singleton().box_shape_create(),
        };
        let report = move |arguments: &[&Variant]| {
            if let [status, _, body, ..] = arguments
                && let Some(body) = body.try_to().ok().and_then(InstanceId::try_from_i64)
            {
                let arrived = status.try_to::<i64>().is_ok_and(|status| status == 0);
                inbox::sighting(Sighting { group, body, space, arrived });
            }
        };
        let area = on_server!(space, |server| {
            let area = server.area_create();
            server.shape_set_data(shape, &space.pack(DVec3::ONE));
            server.area_add_shape(area, shape);
            server.area_set_collision_layer(area, 0);
            // Otherwise the area would not see a frozen rigid body.
            server.area_set_monitorable(area, true);
            server.area_set_monitor_callback(area, &Callable::from_fn("Heft", report));
            area
        });
        Some(Self { space, area, shape, covered: None, world: None })
    }

    /// Covers `bounds`, which are relative to `to_world`.
    pub fn cover(
        &mut self,
        bounds: Bounds,
        to_world: DAffine3,
        mask: u32,
        (physics_space, world): (Rid, Gd<Resource>),
    ) {
        let placed = to_world * DAffine3::from_translation(bounds.centre);
        let as_engine = Transform3D::from_3d(placed);
        let is_sound = as_engine.is_finite() && as_engine.basis.determinant() != 0.0;
        if !is_sound || !Vector3::from_3d(bounds.half).is_finite() {
            return;
        }
        let wanted = Some((bounds, mask, physics_space));
        let has_changed = std::mem::replace(&mut self.covered, wanted) != wanted;
        on_server!(self.space, |server| {
            server.area_set_transform(self.area, Spatial::from_3d(placed));
            if has_changed {
                server.shape_set_data(self.shape, &self.space.pack(bounds.half));
                server.area_set_collision_mask(self.area, mask);
                if server.area_get_space(self.area) != physics_space {
                    server.area_set_space(self.area, physics_space);
                }
            }
        });
        self.world = Some(world);
    }
}

impl Drop for Sensor {
    fn drop(&mut self) {
        on_server!(self.space, |server| {
            server.free_rid(self.area);
            server.free_rid(self.shape);
        });
    }
}
