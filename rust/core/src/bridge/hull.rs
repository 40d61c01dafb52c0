//! The foot of a body, from its collision shapes.

use super::{Ball, is_evenly_scaled};
use glam::{DAffine3, DVec3};

/// Balls whose convex hull is the body's: a corner is a ball of radius 0, a capsule two balls.
#[derive(Clone, Debug, Default)]
pub struct Hull(pub Vec<(DVec3, f64)>);

/// An upright cylinder that stands for a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outline {
    /// The bottom centre.
    pub foot: DVec3,
    pub radius: f64,
    pub height: f64,
}

impl Hull {
    /// How far the hull reaches along a unit vector, when placed at `transform`.
    fn extent(&self, transform: DAffine3, direction: DVec3) -> f64 {
        let local = transform.matrix3.transpose() * direction;
        let reaches =
            self.0.iter().map(|&(centre, radius)| centre.dot(local) + radius * local.length());
        reaches.reduce(f64::max).unwrap_or(0.0)
    }

    pub fn half_width(&self, transform: DAffine3, across: DVec3) -> f64 {
        self.extent(transform, across).midpoint(self.extent(transform, -across))
    }

    /// The lower end of the hull when placed at `transform`, if that is a sphere or an upright capsule.
    pub fn round_foot(&self, transform: DAffine3, down: DVec3) -> Option<Ball> {
        let mut placed = self.0.iter().map(|&(centre, radius)| Ball {
            centre: transform.transform_point3(centre),
            radius: radius * transform.y_axis.length(),
        });
        let foot =
            placed.clone().max_by(|a, b| a.centre.dot(down).total_cmp(&b.centre.dot(down)))?;
        let is_over_foot = |ball: Ball| {
            let aside = (ball.centre - foot.centre).reject_from_normalized(down).length();
            ball.radius + aside < 1.001 * foot.radius
        };
        (is_evenly_scaled(transform.matrix3) && placed.all(is_over_foot)).then_some(foot)
    }

    /// The hull when placed at `transform`, with `down` a unit vector.
    pub fn outline(&self, transform: DAffine3, down: DVec3) -> Outline {
        let extent = |direction: DVec3| self.extent(transform, direction);
        // In 2D this keeps one of the two sideways directions in the plane.
        let side = down.cross(DVec3::Z).normalize_or(DVec3::X);
        let (mut foot, mut radius) = (transform.translation + down * extent(down), 0.0);
        for across in [side, down.cross(side)] {
            let (right, left) = (extent(across), extent(-across));
            foot += across * (right - left) / 2.0;
            radius = f64::max(radius, (right + left) / 2.0);
        }
        Outline { foot, radius, height: extent(down) + extent(-down) }
    }
}

impl Outline {
    pub fn point(foot: DVec3) -> Self {
        Self { foot, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::DQuat;
    use proptest::prelude::*;

    #[test]
    fn only_a_sphere_or_an_upright_capsule_has_a_round_foot() {
        let foot = |radius, transform| {
            let hull = Hull(vec![(DVec3::Y, radius), (DVec3::NEG_Y, radius)]);
            hull.round_foot(transform, DVec3::Y).map(|ball| (ball.centre, ball.radius))
        };
        assert_eq!(foot(0.5, DAffine3::from_scale(DVec3::splat(2.0))), Some((DVec3::Y * 2.0, 1.0)));
        assert_eq!(foot(0.0, DAffine3::IDENTITY), None);
        assert_eq!(foot(0.5, DAffine3::from_rotation_z(0.1)), None);
        assert_eq!(foot(0.5, DAffine3::from_scale(DVec3::new(2.0, 1.0, 1.0))), None);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_rolling_ball_keeps_its_foot_below_it(turn in -4.0..4.0) {
            let placed = DAffine3::from_scale_rotation_translation(DVec3::splat(2.0), DQuat::from_rotation_z(turn), DVec3::X * 5.0);
            let outline = Hull(vec![(DVec3::ZERO, 10.0)]).outline(placed, DVec3::Y);
            prop_assert!(outline.foot.abs_diff_eq(DVec3::new(5.0, 20.0, 0.0), 1e-9));
            prop_assert!((outline.radius - 20.0).abs() < 1e-9 && (outline.height - 40.0).abs() < 1e-9);
        }
    }
}
