//! The foot of a body, from its collision shapes.

use glam::{DAffine2, DVec2};

/// Discs whose convex hull is the body's: a corner is a disc of radius 0, a capsule two discs.
#[derive(Clone, Debug, Default)]
pub struct Hull(pub Vec<(DVec2, f64)>);

impl Hull {
    /// The bottom centre of the hull when placed at `transform`, with `down` a unit vector.
    pub fn foot(&self, transform: DAffine2, down: DVec2) -> DVec2 {
        let extent = |direction: DVec2| {
            let local = transform.matrix2.transpose() * direction;
            let reaches =
                self.0.iter().map(|&(centre, radius)| centre.dot(local) + radius * local.length());
            reaches.reduce(f64::max).unwrap_or(0.0)
        };
        let across = down.perp();
        transform.translation
            + down * extent(down)
            + across * (extent(across) - extent(-across)) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_rolling_ball_keeps_its_foot_below_it(turn in -4.0..4.0) {
            let placed = DAffine2::from_scale_angle_translation(DVec2::splat(2.0), turn, DVec2::new(5.0, 0.0));
            let foot = Hull(vec![(DVec2::ZERO, 10.0)]).foot(placed, DVec2::Y);
            prop_assert!(foot.abs_diff_eq(DVec2::new(5.0, 20.0), 1e-9));
        }
    }
}
