//! Casting rays at the scenery.

use crate::support::convert::Spatial;
use crate::support::tree::{self, Space};
use godot::classes::{
    PhysicsRayQueryParameters2D, PhysicsRayQueryParameters3D, PhysicsServer2D, PhysicsServer3D,
};
use godot::prelude::*;
use heft_core::DVec3;

/// A ray gives up after passing through this many bodies that move.
const MOST_IN_THE_WAY: usize = 8;

/// Where a ray meets scenery, and that scenery's layers. Bodies that the ray passes through are
/// added to `ignored`. Only in a physics tick.
pub fn scenery_between(
    space: Space,
    physics_space: Rid,
    [from, to]: [DVec3; 2],
    ignored: &mut Array<Rid>,
) -> Option<(DVec3, u32)> {
    macro_rules! cast {
        ($d:tt) => { pastey::paste! {{
            let mut ray = [<PhysicsRayQueryParameters $d>]::create(Spatial::from_3d(from), Spatial::from_3d(to))?;
            ray.set_exclude(&*ignored);
            [<PhysicsServer $d>]::singleton().space_get_direct_state(physics_space)?.intersect_ray(&ray)
        }}};
    }
    for _ in 0..MOST_IN_THE_WAY {
        let hit = if space == Space::TwoD { cast!("2D") } else { cast!("3D") };
        let rid: Rid = hit.get("rid")?.try_to().ok()?;
        let collider = hit.get("collider")?.try_to::<Gd<Object>>().ok();
        if collider
            .is_none_or(|collider| !tree::is_body(&collider) || tree::is_static_body(&collider))
        {
            let layers = match space {
                Space::TwoD => PhysicsServer2D::singleton().body_get_collision_layer(rid),
                Space::ThreeD => PhysicsServer3D::singleton().body_get_collision_layer(rid),
            };
            return Some((space.unpack(&hit.get("position")?)?, layers));
        }
        ignored.push(rid);
    }
    None
}
