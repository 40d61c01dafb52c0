//! Keeping a 2D shake inside the camera's limits.

use super::Pose;
use glam::DVec2;

/// How far an unshaken view is from its limits, in world units.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub half_view: DVec2,
    /// To the left and above.
    pub before: DVec2,
    /// To the right and below.
    pub after: DVec2,
}

impl Room {
    /// As much of `pose` as shows nothing beyond the limits.
    pub fn fit(&self, mut pose: Pose) -> Pose {
        let (before, after) = (self.before.max(DVec2::ZERO), self.after.max(DVec2::ZERO));
        // Zooming out takes room on every side.
        pose.zoom = pose.zoom.max(
            (1.0 + (before.min(after) / self.half_view.max(DVec2::ONE)).min_element()).recip()
                - 1.0,
        );
        let half_view = self.half_view / pose.magnification().min(1.0);
        let [before, after] =
            [before, after].map(|room| (room - (half_view - self.half_view)).max(DVec2::ZERO));
        // Rolling swings the corners out: sideways by at most roll × half the height, and so on.
        let lever = DVec2::new(half_view.y, half_view.x).max(DVec2::ONE);
        let most_roll = (before.min(after) / lever).min_element();
        pose.angles.x = pose.angles.x.clamp(-most_roll, most_roll);
        let swing = lever * pose.angles.x.abs();
        pose.offset = pose.offset.max(swing - before).min(after - swing);
        pose
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_corner_leaves_the_limits(gaps: [u8; 4], x in -300.0..300.0, y in -300.0..300.0, roll in -1.0..1.0, zoom in -0.5..0.5) {
            let [left, top, right, bottom] = gaps.map(f64::from);
            let half_view = DVec2::new(320.0, 180.0);
            let room = Room { half_view, before: DVec2::new(left, top), after: DVec2::new(right, bottom) };
            let pose = room.fit(Pose { zoom, ..Pose::from_channels([x, y, roll, 0.0, 0.0]) });
            for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                let point = pose.offset + DVec2::from_angle(pose.angles.x).rotate(half_view / pose.magnification() * DVec2::from(corner));
                prop_assert!(point.cmple(half_view + room.after + 1e-9).all());
                prop_assert!(point.cmpge(-half_view - room.before - 1e-9).all());
            }
        }
    }
}
