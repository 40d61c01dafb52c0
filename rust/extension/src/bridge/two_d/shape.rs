//! Between a plank's node and the core's idea of a plank.

use super::plank::Plank;
use crate::support::convert::{Spatial, ToCore, ToEngine};
use godot::prelude::*;
use heft_core::{DAffine2, DAffine3, DVec3};

#[derive(Clone, Copy)]
pub struct Shape {
    /// Where the node was placed.
    pub rest: Transform2D,
    size: Vector2,
    /// From the side, how far down from the node's origin the top is.
    top: Option<f64>,
}

impl Shape {
    pub fn of(plank: &Plank, is_side_view: bool) -> Self {
        let size = plank.settings.borrow().size;
        let top = if plank.generated.get().hangs { 0.0 } else { f64::from(size.y) / -2.0 };
        Self { rest: plank.rest(), size, top: is_side_view.then_some(top) }
    }

    pub fn size(&self) -> DVec3 {
        let size = self.size.to_core();
        if self.top.is_some() { DVec3::new(0.0, size.x, size.y) } else { size.extend(0.0) }
    }

    /// The plank's pose when its node has this transform.
    pub fn pose(&self, transform: Transform2D) -> DAffine3 {
        let flat = transform.to_3d();
        self.top.map_or(flat, |top| {
            DAffine3::from_cols(
                DVec3::Z,
                flat.x_axis,
                flat.y_axis,
                flat.translation + flat.y_axis * top,
            )
        })
    }

    pub fn transform(&self, pose: DAffine3) -> Transform2D {
        let Some(top) = self.top else { return Transform2D::from_3d(pose) };
        let origin = pose.translation - pose.z_axis * top;
        DAffine2::from_cols(pose.y_axis.truncate(), pose.z_axis.truncate(), origin.truncate())
            .to_engine()
    }
}
