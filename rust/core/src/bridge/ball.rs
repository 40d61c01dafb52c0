//! How far a round foot is above a deck. A cast would say the same, at many times the cost.

use glam::DVec3;

/// The lower end of a capsule, or a whole sphere.
#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub centre: DVec3,
    pub radius: f64,
}

impl Ball {
    /// How far the ball can drop along the unit vector `down` before it meets one of these triangles.
    /// It is negative if they overlap, and `None` if the ball is not over them. In 2D, each is a line.
    pub fn gap_above(self, triangles: &[[DVec3; 3]], down: DVec3) -> Option<f64> {
        let mut gap = 0.0;
        // Newton's method. One step is exact on a face, and a few more on an edge.
        for _ in 0..8 {
            let centre = self.centre + down * gap;
            let ways = triangles.iter().map(|&triangle| nearest_point(triangle, centre) - centre);
            let way = ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
            let steepness = way.normalize_or_zero().dot(down);
            // No slope that can be walked is this steep.
            if steepness < 0.5 {
                return None;
            }
            let step = (way.length() - self.radius) / steepness;
            gap += step;
            if step.abs() < 1e-6 * self.radius {
                return Some(gap);
            }
        }
        None
    }
}

fn nearest_point([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let edges = [(a, b - a), (b, c - b), (c, a - c)];
    if let Some(normal) = (b - a).cross(c - a).try_normalize()
        && edges.iter().all(|&(start, edge)| edge.cross(point - start).dot(normal) >= 0.0)
    {
        return point - normal * (point - a).dot(normal);
    }
    let on_edges = edges.map(|(start, edge)| {
        let share = (point - start).dot(edge) / edge.length_squared().max(f64::MIN_POSITIVE);
        start + edge * share.clamp(0.0, 1.0)
    });
    let nearer = |one: DVec3, other: DVec3| {
        if one.distance_squared(point) < other.distance_squared(point) { one } else { other }
    };
    on_edges.into_iter().fold(a, nearer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Two slopes that meet at the origin, as triangles or as lines.
    fn fold(slope: f64, half_width: f64) -> [[DVec3; 3]; 2] {
        let seam = DVec3::Z * half_width;
        [-4.0, 4.0].map(|x| [-seam, seam, DVec3::new(x, 4.0 * slope, 0.0)])
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_ball_rests_on_the_faces_of_a_valley_and_the_edge_of_a_ridge(
            slope in 0.3..0.9, x in -0.05..0.05, height in 0.28..0.6, is_flat: bool,
        ) {
            let ball = Ball { centre: DVec3::new(x, height, 0.0), radius: 0.3 };
            let gap = |slope| ball.gap_above(&fold(slope, if is_flat { 0.0 } else { 2.0 }), DVec3::NEG_Y);
            let in_valley = height - slope * f64::abs(x) - 0.3 * f64::hypot(slope, 1.0);
            prop_assert!((gap(slope).unwrap() - in_valley).abs() < 1e-6);
            prop_assert!((gap(-slope).unwrap() - (height - f64::sqrt(0.09 - x * x))).abs() < 1e-6);
        }
    }

    #[test]
    fn a_ball_beside_or_below_the_deck_has_no_gap() {
        for centre in [DVec3::new(0.0, 0.1, 2.5), DVec3::NEG_Y] {
            assert_eq!(Ball { centre, radius: 0.3 }.gap_above(&fold(0.0, 2.0), DVec3::NEG_Y), None);
        }
    }
}
