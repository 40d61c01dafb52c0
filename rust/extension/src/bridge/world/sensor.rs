//! Noticing the bodies that come near a group of planks.
//!
//! Overlap arrives two ticks late and covers many planks at once, so it only finds candidates.
//! Their feet decide the rest. The area has no node and no layer, so the game never meets it.

use super::inbox::{self, Sighting};
use crate::support::convert::ToEngine;
use godot::classes::PhysicsServer2D;
use godot::prelude::*;
use heft_core::DAffine2;
use heft_core::bridge::Bounds;

/// Room for a body at 3,000 px/s to be noticed before it lands.
pub const MARGIN: f64 = 160.0;

pub struct Sensor {
    area: Rid,
    shape: Rid,
    covered: Option<(Bounds, u32, Rid)>,
}

impl Sensor {
    pub fn new(group: InstanceId) -> Self {
        let mut server = PhysicsServer2D::singleton();
        let (area, shape) = (server.area_create(), server.rectangle_shape_create());
        server.shape_set_data(shape, &Vector2::ONE.to_variant());
        server.area_add_shape(area, shape);
        server.area_set_collision_layer(area, 0);
        // Otherwise it would not see a frozen RigidBody2D.
        server.area_set_monitorable(area, true);
        let report = move |arguments: &[&Variant]| {
            if let [status, _, body, ..] = arguments
                && let Some(body) = body.try_to().ok().and_then(InstanceId::try_from_i64)
            {
                inbox::sighting(Sighting {
                    group,
                    body,
                    arrived: status.try_to::<i64>().is_ok_and(|status| status == 0),
                });
            }
        };
        server.area_set_monitor_callback(area, &Callable::from_fn("BridgePlank", report));
        Self { area, shape, covered: None }
    }

    /// Covers `bounds`, which are relative to `to_world`.
    pub fn cover(&mut self, bounds: Bounds, to_world: DAffine2, mask: u32, space: Rid) {
        let mut server = PhysicsServer2D::singleton();
        let placed = (to_world * DAffine2::from_translation(bounds.centre)).to_engine();
        if !(placed.is_finite()
            && placed.determinant() != 0.0
            && bounds.half.to_engine().is_finite())
        {
            return;
        }
        server.area_set_transform(self.area, placed);
        if self.covered.replace((bounds, mask, space)) != Some((bounds, mask, space)) {
            server.shape_set_data(self.shape, &bounds.half.to_engine().to_variant());
            server.area_set_collision_mask(self.area, mask);
            if server.area_get_space(self.area) != space {
                server.area_set_space(self.area, space);
            }
        }
    }
}

impl Drop for Sensor {
    fn drop(&mut self) {
        let mut server = PhysicsServer2D::singleton();
        server.free_rid(self.area);
        server.free_rid(self.shape);
    }
}
