//! Keeping bodies between a deck's rails.
//!
//! A shape would stop shots and cameras too, whatever its layer, because those look at the layers that
//! bodies do. So the rails are no shape, and a body that has gone into one is put back.

use super::{Foot, Simulation};
use glam::DVec3;

/// A body that gets this many pixels beyond a rail in one tick was teleported.
const TELEPORT: f64 = 40.0;

/// The nearer rail, as a body meets it.
#[derive(Clone, Copy, Debug)]
pub struct Rail {
    /// The unit vector from the body towards it, along the deck's top.
    pub outwards: DVec3,
    /// How far the body may still go that way. It is negative if the body has gone too far.
    pub room: f64,
}

impl Simulation {
    pub fn is_near_rails(&self, foot: &Foot) -> bool {
        let state = foot.track.and_then(|track| self.spans.get(&track.span));
        state.is_some_and(|state| {
            state.solid.is_some() && state.span.layout.deck.is_some_and(|deck| deck.rails.is_some())
        })
    }

    /// Call after a tick's scripts have moved the body, and it has been read again.
    pub fn rail(&self, foot: &mut Foot) -> Option<Rail> {
        let (last, span) = (foot.between_rails.take(), foot.track?.span);
        let state = self.spans.get(&span).filter(|state| state.world == foot.world)?;
        let body = foot.body.as_ref().filter(|body| state.is_solid_to(body.mask))?;
        let (height, motions) = (state.span.layout.deck?.rails?, state.solid.as_ref()?.motions());
        let outline = body.outline(state.down);
        let point = state.from_world.transform_point3(outline.foot);
        let teleport = state.span.layout.units.of(TELEPORT);
        let (index, local) = state.span.plank_beside(point, height + teleport)?;
        let (plank, motion) = (&state.span.planks()[index], motions[index]);
        if !(-state.shrink(outline.height)..height).contains(&(motion.sink - local.z)) {
            return None;
        }
        let aside = local.x - motion.swing;
        let across = (state.to_world * plank.rest).x_axis;
        let limit = plank.size.x / 2.0
            - body.hull.half_width(body.pose, across.try_normalize()?) / across.length();
        let was = match last.filter(|&(known, _)| known == span) {
            Some((_, was)) => was * aside.signum(),
            None if foot.is_aboard_by_wheel || foot.standing().is_some() => aside.abs(),
            // A rigid body that is only flying past may be a shot.
            None if !body.is_rigid && aside.abs() <= limit => 0.0,
            None => return None,
        };
        // A body that came on partly over the edge is not shoved, but gets no farther out.
        let room = limit.max(was).max(0.0) - aside.abs();
        if room < -teleport {
            return None;
        }
        foot.between_rails = Some((span, aside + room.min(0.0) * aside.signum()));
        let tipped = if body.is_on_floor { motion.tilt_degrees.to_radians().tan() } else { 0.0 };
        let pose = state.to_world * plank.rest;
        let way = pose.transform_vector3(DVec3::new(1.0, 0.0, tipped));
        // Seen from above it must be straight across, or a body that leans on a sloping rail creeps along it.
        let heading = pose.y_axis.reject_from(state.down);
        let way = way - pose.y_axis * way.dot(heading) / pose.y_axis.dot(heading);
        Some(Rail { outwards: way.try_normalize()? * aside.signum(), room: room * way.length() })
    }
}
