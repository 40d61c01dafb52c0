//! Keeping a 3D shake on this side of the wall that a SpringArm3D rests against.

use crate::frame;
use crate::support::Weak;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::tree::{self, Space};
use crate::view::Camera;
use godot::classes::{Camera3D, PhysicsRayQueryParameters3D, SpringArm3D};
use godot::prelude::*;
use heft_core::DVec2;

/// The gap to keep from a wall, in metres, so that the picture's corners can swing as the view turns.
const CLEARANCE: f32 = 0.01;

/// How far back along the arm the rays start, in metres.
const RUN_UP: f32 = 0.05;

pub struct Arm(Weak<SpringArm3D>);

impl Arm {
    /// The arm that a camera hangs from.
    pub fn of(camera: &Camera) -> Option<Self> {
        let arm = tree::lineage(&camera.as_3d()?.clone().upcast())
            .find_map(|node| node.try_cast().ok())?;
        Some(Self(Weak::new(&arm)))
    }

    /// As much of `offset` as shows nothing from inside a wall, were `shaken_by` taken off first.
    pub fn fit(&self, camera: &Camera, offset: DVec2, shaken_by: DVec2) -> DVec2 {
        let (Some(arm), Some(camera)) = (self.0.get(), camera.as_3d()) else { return offset };
        if offset == DVec2::ZERO || !camera.is_inside_tree() {
            return offset;
        }
        offset * f64::from(share_that_fits(arm, camera, offset, shaken_by).unwrap_or(1.0))
    }
}

fn share_that_fits(
    arm: Gd<SpringArm3D>,
    camera: &Gd<Camera3D>,
    offset: DVec2,
    shaken_by: DVec2,
) -> Option<f32> {
    if !frame::can_ask_physics(Space::ThreeD) {
        let is_pushed_in = arm.get_hit_length() < arm.get_length();
        return is_pushed_in.then_some(0.0);
    }
    let mut space = camera.get_world_3d()?.get_direct_space_state()?;
    let eye = camera.get_camera_transform().translated_local(-shaken_by.extend(0.0).to_engine());
    let shift = eye.basis * offset.extend(0.0).to_engine();
    let lens = camera.get_camera_projection();
    let half = Vector2::new(1.0 / lens.cols[0].x, 1.0 / lens.cols[1].y)
        * if lens.is_orthogonal() { 1.0 } else { camera.get_near() };
    let corner = |x: f32, y: f32| eye * Vector3::new(x * half.x, y * half.y, -camera.get_near());
    let mut ray = PhysicsRayQueryParameters3D::new_gd();
    ray.set_collision_mask(arm.get_collision_mask());
    // The eye may rest exactly on the wall, where a ray from it would meet nothing.
    ray.set_from(eye.origin.move_toward(arm.get_global_position(), RUN_UP));
    let mut share = 1.0f32;
    for point in
        [eye.origin, corner(-1.0, -1.0), corner(-1.0, 1.0), corner(1.0, -1.0), corner(1.0, 1.0)]
    {
        ray.set_to(point + shift + shift.to_core().normalize_or_zero().to_engine() * CLEARANCE);
        let hit = space.intersect_ray(&ray);
        let vector = |key: &str| hit.get(key)?.try_to::<Vector3>().ok();
        if let Some((wall, normal)) = vector("position").zip(vector("normal"))
            && shift.dot(normal) < 0.0
        {
            let room = ((point - wall).dot(normal) - CLEARANCE).max(0.0);
            share = share.min(room / -shift.dot(normal));
        }
    }
    Some(share)
}
