//! Asking how far a body could move, without moving it.

use crate::support::convert::Spatial;
use crate::support::tree::Space;
use godot::classes::{
    PhysicsServer2D, PhysicsServer3D, PhysicsTestMotionParameters2D, PhysicsTestMotionParameters3D,
    PhysicsTestMotionResult2D, PhysicsTestMotionResult3D,
};
use godot::obj::NewGd;
use godot::prelude::*;
use heft_core::{DAffine3, DVec3};

pub trait Probe {
    /// `None` if the way is clear.
    fn cast(&mut self, body: Rid, from: DAffine3, motion: DVec3) -> Option<Hit>;
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub travel: DVec3,
    pub collider: Rid,
}

/// A probe that passes through the `ignored` bodies.
pub fn probe(space: Space, ignored: &Array<Rid>) -> Box<dyn Probe> {
    match space {
        Space::TwoD => Box::new(Probe2D::new(ignored)),
        Space::ThreeD => Box::new(Probe3D::new(ignored)),
    }
}

macro_rules! probe {
    ($d:tt) => { pastey::paste! {
        struct [<Probe $d>] {
            query: Gd<[<PhysicsTestMotionParameters $d>]>,
            result: Gd<[<PhysicsTestMotionResult $d>]>,
        }

        impl [<Probe $d>] {
            fn new(ignored: &Array<Rid>) -> Self {
                let mut probe = Self { query: NewGd::new_gd(), result: NewGd::new_gd() };
                probe.query.set_exclude_bodies(ignored);
                // Some characters stand on a ray.
                probe.query.set_collide_separation_ray_enabled(true);
                probe
            }
        }

        impl Probe for [<Probe $d>] {
            fn cast(&mut self, body: Rid, from: DAffine3, motion: DVec3) -> Option<Hit> {
                self.query.set_from(Spatial::from_3d(from));
                self.query.set_motion(Spatial::from_3d(motion));
                let mut server = [<PhysicsServer $d>]::singleton();
                let has_hit = server.body_test_motion_ex(body, &self.query).result(&self.result).done();
                has_hit.then(|| Hit { travel: self.result.get_travel().to_3d(), collider: self.result.get_collider_rid() })
            }
        }
    }};
}

probe!("2D");
probe!("3D");
