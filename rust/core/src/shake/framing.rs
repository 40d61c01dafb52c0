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
    /// A pose that bounces off the limits, so that a view at the edge of a level shakes as much as any.
    pub fn bounce(&self, mut pose: Pose) -> Pose {
        let within = pose.offset.clamp(-self.before.max(DVec2::ZERO), self.after.max(DVec2::ZERO));
        let has_room = (self.before + self.after).cmpge(pose.offset.abs());
        pose.offset = DVec2::select(has_room, 2.0 * within - pose.offset, pose.offset);
        pose
    }

    /// As [`Self::fit`], but a view with no room either way is enlarged to make some.
    pub fn fit_or_enlarge(&self, mut pose: Pose) -> Pose {
        let room = self.before.max(DVec2::ZERO) + self.after.max(DVec2::ZERO);
        let missing = (pose.offset.abs() - room).max(DVec2::ZERO).min(self.half_view / 2.0);
        if missing == DVec2::ZERO {
            return self.fit(pose);
        }
        let shrink = 1.0 - (missing / self.half_view.max(DVec2::ONE)).max_element();
        pose.zoom = pose.zoom.max(shrink.recip() - 1.0);
        let (half_view, gained) = (self.half_view * shrink, self.half_view * (1.0 - shrink));
        let [before, after] = [self.before, self.after].map(|room| room.max(DVec2::ZERO) + gained);
        Pose {
            zoom: pose.zoom,
            ..Self { half_view, before, after }.fit(Pose { zoom: 0.0, ..pose })
        }
    }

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
        fn no_corner_leaves_the_limits(gaps: [u8; 4], x in -300.0..300.0, y in -300.0..300.0, roll in -1.0..1.0, zoom in -0.5..0.5, enlarges: bool) {
            let [left, top, right, bottom] = gaps.map(f64::from);
            let half_view = DVec2::new(320.0, 180.0);
            let room = Room { half_view, before: DVec2::new(left, top), after: DVec2::new(right, bottom) };
            let wanted = Pose { zoom, ..Pose::from_channels([x, y, roll, 0.0, 0.0]) };
            let pose = if enlarges { room.fit_or_enlarge(wanted) } else { room.fit(wanted) };
            for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                let point = pose.offset + DVec2::from_angle(pose.angles.x).rotate(half_view / pose.magnification() * DVec2::from(corner));
                prop_assert!(point.cmple(half_view + room.after + 1e-9).all());
                prop_assert!(point.cmpge(-half_view - room.before - 1e-9).all());
            }
        }
    }
}
