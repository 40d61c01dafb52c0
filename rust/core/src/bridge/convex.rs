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
/// The bank's own face is such a wall. So the deck ends a little above it, and ramps down into it.
const LIP_HEIGHT: f64 = 0.005;
/// The ramp's length and slope in the middle, and at the sides. They differ so that it is one face.
const LIP_RAMPS: [(f64, f64); 2] = [(0.2, 0.2), (0.03, 0.5)];
const RAIL_THICKNESS: f64 = 0.1;
/// How far a slab may move under its rails before they have to follow: across, and any other way.
const RAIL_PLAY: [f64; 2] = [0.001, 0.08];

impl Slab {
    /// Its one shape from the side. A fast body passes through a one-way shape that is narrow,
    /// because the engine takes it to have come from the side. So that kind is tucked under too.
    pub fn profile(&self, is_one_way: bool) -> Vec<DVec3> {
        let tucked = (0..2).filter(|&end| is_one_way && self.beyond[end] == Beyond::Plank);
        self.corners().into_iter().step_by(2).chain(tucked.map(|end| self.tuck(end, 0))).collect()
    }

    /// Two shapes, each with one triangle of the top. A top that twists is two faces of nearly the
    /// same slope, and if one shape has both, contacts are looked for on the wrong one.
    pub fn halves(&self) -> [Vec<DVec3>; 2] {
        let (mut top, mut below) = (self.top, self.corners()[4..].to_vec());
        for (end, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (corner, onwards) = (self.top[end][side], self.onwards(end, side));
            match self.beyond[end] {
                Beyond::Plank => below.push(self.tuck(end, side)),
                Beyond::Bank => {
                    top[end][side] += DVec3::Y * LIP_HEIGHT;
                    let level = onwards.with_y(0.0).normalize_or_zero();
                    let starts = [self.top[end][0].midpoint(self.top[end][1]), corner];
                    let ramps = starts.into_iter().zip(LIP_RAMPS).skip(side);
                    below.extend(ramps.map(|(start, (length, slope))| {
                        start + level * length + DVec3::Y * (LIP_HEIGHT - length * slope)
                    }));
                }
                Beyond::Hole => {}
            }
        }
        [top[0][0], top[1][1]].map(|own| [&[own, top[0][1], top[1][0]], &below[..]].concat())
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

    pub fn fits_rails_of(&self, other: &Self) -> bool {
        let across = (self.top[0][1] - self.top[0][0]).with_y(0.0).normalize_or_zero();
        let is_small =
            |shift: &DVec3| shift.dot(across).abs() < RAIL_PLAY[0] && shift.length() < RAIL_PLAY[1];
        self.beyond == other.beyond && self.shifts_from(other).iter().all(is_small)
    }

    fn tuck(&self, end: usize, side: usize) -> DVec3 {
        let onwards = self.onwards(end, side);
        self.top[end][side] + onwards + self.depth.clamp_length_max(onwards.length() * TUCK_SLOPE)
    }

    fn onwards(&self, end: usize, side: usize) -> DVec3 {
        (self.top[end][side] - self.top[1 - end][side]) * TUCK
    }
}
