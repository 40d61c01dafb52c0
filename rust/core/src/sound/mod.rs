//! How a hit's sound varies, and how well it is heard.

mod dullness;

pub use dullness::{Dullness, muffle_fade};

use crate::scatter::Scatter;
use glam::DVec3;

/// A sound below this share of its volume cannot be heard in a game.
pub const AUDIBLE: f64 = 0.01;
/// The engine's default 2D player fades out over this many widths of its default view.
pub const REACH_IN_VIEWS: f64 = 2000.0 / 1152.0;
/// The engine's default 3D player is at full volume within this distance.
const UNIT_METRES: f64 = 10.0;
/// What is on screen never sounds farther away than this.
const FARTHEST_METRES: f64 = 40.0;

/// The share of its volume that a 2D sound has at a distance.
pub fn loudness_2d(distance: f64, reach: f64) -> f64 {
    (1.0 - distance / reach).max(0.0)
}

pub fn loudness_3d(distance: f64) -> f64 {
    (UNIT_METRES / distance).min(1.0)
}

/// Where a point would be, in a camera's space, for the engine's default lens to draw it as this
/// camera does. `half_height` is half of what this camera shows at the point's depth.
pub fn as_through_default_lens(point: DVec3, half_height: f64) -> DVec3 {
    let depth = half_height / 37.5f64.to_radians().tan();
    point.with_z(-depth).clamp_length_max(FARTHEST_METRES)
}

/// A run of pitches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pitches(Scatter);

impl Pitches {
    /// A pitch scale from 1 ÷ (1 + variation) to 1 + variation.
    pub fn next(&mut self, variation: f64) -> f64 {
        (1.0 + variation).powf(self.0.step())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pitches_fill_their_range_and_neighbours_differ() {
        let mut pitches = Pitches::default();
        let all: Vec<_> = (0..100).map(|_| pitches.next(0.25)).collect();
        assert!(all.iter().all(|pitch| (0.8..=1.25).contains(pitch)));
        assert!(all.iter().any(|&pitch| pitch < 0.82) && all.iter().any(|&pitch| pitch > 1.23));
        assert!(all.windows(2).all(|pair| (pair[0] - pair[1]).abs() > 0.1));
        assert_eq!(pitches.next(0.0), 1.0);
    }
}
