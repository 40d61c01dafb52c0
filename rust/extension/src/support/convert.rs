//! Between the engine's 32-bit maths and the core's 64-bit maths.

use godot::prelude::*;
use heft_core::{DAffine2, DAffine3, DVec2, DVec3};
use std::convert::identity;

pub trait ToCore {
    type Core;
    fn to_core(self) -> Self::Core;
}

pub trait ToEngine {
    type Engine;
    fn to_engine(self) -> Self::Engine;
}

macro_rules! vectors {
    ($engine:ident, $core:ident, $($axis:ident),+) => {
        impl ToCore for $engine {
            type Core = $core;
            fn to_core(self) -> $core {
                $core::new($(self.$axis.into()),+)
            }
        }

        impl ToEngine for $core {
            type Engine = $engine;
            fn to_engine(self) -> $engine {
                $engine::new($(self.$axis as f32),+)
            }
        }
    };
}

vectors!(Vector2, DVec2, x, y);
vectors!(Vector3, DVec3, x, y, z);

impl ToCore for Transform2D {
    type Core = DAffine2;
    fn to_core(self) -> DAffine2 {
        DAffine2::from_cols(self.a.to_core(), self.b.to_core(), self.origin.to_core())
    }
}

impl ToEngine for DAffine2 {
    type Engine = Transform2D;
    fn to_engine(self) -> Transform2D {
        Transform2D::from_cols(
            self.x_axis.to_engine(),
            self.y_axis.to_engine(),
            self.translation.to_engine(),
        )
    }
}

impl ToCore for Transform3D {
    type Core = DAffine3;
    fn to_core(self) -> DAffine3 {
        let [x, y, z] = self.basis.to_cols().map(ToCore::to_core);
        DAffine3::from_cols(x, y, z, self.origin.to_core())
    }
}

impl ToEngine for DAffine3 {
    type Engine = Transform3D;
    fn to_engine(self) -> Transform3D {
        let [x, y, z] = [self.x_axis, self.y_axis, self.z_axis].map(ToEngine::to_engine);
        Transform3D::from_cols(x, y, z, self.translation.to_engine())
    }
}

/// A 2D transform as a 3D one that leaves `z` alone.
pub fn in_3d(transform: DAffine2) -> DAffine3 {
    let [x, y, origin] = [transform.x_axis, transform.y_axis, transform.translation]
        .map(|column| column.extend(0.0));
    DAffine3::from_cols(x, y, DVec3::Z, origin)
}

pub fn in_2d(transform: DAffine3) -> DAffine2 {
    DAffine2::from_cols(
        transform.x_axis.truncate(),
        transform.y_axis.truncate(),
        transform.translation.truncate(),
    )
}

/// An engine type of either space, for code that does its maths in three dimensions.
pub trait Spatial {
    type Core;
    fn to_3d(self) -> Self::Core;
    fn from_3d(value: Self::Core) -> Self;
}

macro_rules! spatial {
    ($($engine:ident, $core:ident, $widen:expr, $narrow:expr;)+) => {$(
        impl Spatial for $engine {
            type Core = $core;

            fn to_3d(self) -> $core {
                $widen(self.to_core())
            }

            fn from_3d(value: $core) -> Self {
                $narrow(value).to_engine()
            }
        }
    )+};
}

spatial! {
    Vector2, DVec3, |vector: DVec2| vector.extend(0.0), DVec3::truncate;
    Vector3, DVec3, identity, identity;
    Transform2D, DAffine3, in_3d, in_2d;
    Transform3D, DAffine3, identity, identity;
}
