//! A slab as convex shapes for physics. Lengths are in metres, and apply only in 3D.
//!
//! A plain box for each plank would do for Jolt. In Godot Physics a character with a flat bottom
//! catches on such boxes, and loses the floor on them. Each constant below says what it cures.

use super::slab::{Beyond, Slab};
use glam::DVec3;

/// An upright end counts as a wall if a body grazes it, even one that is flush with the next slab.
/// So each end slopes on under its neighbour, for this share of its length and this steeply.
const TUCK: f64 = 0.8;
const TUCK_SLOPE: f64 = 0.25;
/// Under a long plank, a tuck that stayed within its thickness would be nearly level with the top.
const LONGEST_TUCK: f64 = 0.32;
/// On a steep deck the tuck slopes less, or it would be a wall itself.
const STEEPEST_SINE: f64 = 0.7;
const LEAST_TUCK_SLOPE: f64 = 0.06;
/// The bank's own face is such a wall. So the deck ends a little above it, and ramps down into it.
const LIP_HEIGHT: f64 = 0.005;
/// The ramp's points, by distance and slope. It comes to a point in the middle, so that its first
/// face is a triangle, and it ends steeply, to go under a bank that slopes away.
const LIP_RAMP: [(f64, f64); 2] = [(0.03, 0.2), (0.2, 0.68)];
const LIP_SIDE: (f64, f64) = (0.01, 0.8);
const RAIL_THICKNESS: f64 = 0.1;

impl Slab {
    /// The slab's one shape, seen from the side. A fast body passes through a narrow one-way shape,
    /// because the engine takes it to have come from the side. So that kind is tucked under too.
    pub fn profile(&self, is_one_way: bool) -> Vec<DVec3> {
        let tucked = (0..2).filter(|&end| is_one_way && self.beyond[end] == Beyond::Plank);
        let mut points: Vec<_> = (0..2).flat_map(|end| self.bevel(end, 0)).collect();
        points.dedup();
        points.extend((0..2).map(|end| self.top[end][0] + self.depth));
        points.extend(tucked.map(|end| {
            let onwards = self.onwards(end, 0);
            self.top[end][0] + onwards + self.depth.clamp_length_max(onwards.length() * TUCK_SLOPE)
        }));
        points
    }

    /// Two shapes, each with one triangle of the top. A top that twists is two faces of nearly the
    /// same slope, and if one shape has both, contacts are looked for on the wrong one. Each is tucked
    /// under the other.
    pub fn halves(&self) -> [Vec<DVec3>; 2] {
        let corners = [0, 1].map(|end| [0, 1].map(|side| self.corner(end, side)));
        let diagonal = [&corners[0][1], &corners[1][0]];
        [0, 1].map(|end| {
            let (start, other) = (diagonal[0][0], corners[1 - end][1 - end][0]);
            let across = (other - start).reject_from(diagonal[1][0] - start);
            let mut points = [&corners[end][end][..], diagonal[0], diagonal[1]].concat();
            points.push(other - across + self.tucked(across));
            if self.beyond[end] == Beyond::Bank {
                let middle = self.top[end][0].midpoint(self.top[end][1]);
                points.extend(LIP_RAMP.map(|ramp| middle + self.ramped(end, 0, ramp)));
            }
            points
        })
    }

    /// A wall outside one `side`, 0 or 1, that reaches `height` above the top.
    pub fn rail(&self, side: usize, height: f64) -> Vec<DVec3> {
        let feet = (0..2).flat_map(|end| {
            let edge = self.top[end];
            let outwards = (edge[side] - edge[1 - side]).with_y(0.0).normalize_or_zero();
            let tuck = if self.beyond[end] == Beyond::Bank { 0.0 } else { 1.0 };
            [edge[side], edge[side] + outwards * RAIL_THICKNESS + self.onwards(end, side) * tuck]
        });
        feet.flat_map(|foot| [height, -self.depth.length()].map(|up| foot + DVec3::Y * up))
            .collect()
    }

    /// The points at one corner in 3D, the one on the top first.
    fn corner(&self, end: usize, side: usize) -> [DVec3; 3] {
        let corner = self.top[end][side];
        let [top, beyond] = match self.beyond[end] {
            Beyond::Plank => [corner, corner + self.tucked(self.onwards(end, side))],
            Beyond::Bank => [(0.0, 0.0), LIP_SIDE].map(|at| corner + self.ramped(end, side, at)),
            Beyond::Hole => self.bevel(end, side),
        };
        [top, beyond, corner + self.depth]
    }

    /// From an edge to the end of its tuck, which goes the way of `onwards`.
    fn tucked(&self, onwards: DVec3) -> DVec3 {
        let onwards = onwards.clamp_length_max(LONGEST_TUCK);
        let descent = -onwards.normalize_or_zero().dot(self.up);
        let slope = (STEEPEST_SINE - descent).clamp(LEAST_TUCK_SLOPE, TUCK_SLOPE);
        onwards + self.depth.normalize_or_zero() * onwards.length() * slope
    }

    /// From the deck's end to a point of its lip.
    fn ramped(&self, end: usize, side: usize, (distance, slope): (f64, f64)) -> DVec3 {
        let level = self.onwards(end, side).reject_from_normalized(self.up).normalize_or_zero();
        level * distance + self.up * (LIP_HEIGHT - distance * slope)
    }

    fn onwards(&self, end: usize, side: usize) -> DVec3 {
        (self.top[end][side] - self.top[1 - end][side]) * TUCK
    }
}
