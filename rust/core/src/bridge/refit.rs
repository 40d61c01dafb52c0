//! Moving a convex shape in 3D in place of building it again, which costs physics far more.

use glam::{DAffine3, DMat3, DVec3};

/// How far, in metres, a corner of the top may be out. That is always within the top's own plane.
const SLACK: f64 = 0.002;
/// A point below the top may be further out, by this share of its depth.
const SLACK_BY_DEPTH: f64 = 0.2;

/// The rigid motion that makes one of [`Slab::halves`](super::Slab::halves) fit where it is `wanted`
/// now. `None` if its form has changed too much since it was `built`.
pub fn refit(built: &[DVec3], wanted: &[DVec3]) -> Option<DAffine3> {
    let top = frame_of_top(wanted)?;
    let motion = top * frame_of_top(built)?.inverse();
    let fits = |(&built, &wanted): (&DVec3, &DVec3)| {
        let depth = (wanted - top.translation).dot(top.z_axis).abs();
        motion.transform_point3(built).distance(wanted) < SLACK + SLACK_BY_DEPTH * depth
    };
    (built.len() == wanted.len() && built.iter().zip(wanted).all(fits)).then_some(motion)
}

/// Whether a body with this basis can have turned shapes. Under an uneven scale they would be skewed.
pub fn is_evenly_scaled(basis: DMat3) -> bool {
    let square = basis.x_axis.length_squared();
    (basis.transpose() * basis).abs_diff_eq(DMat3::IDENTITY * square, 1e-5 * square)
}

fn frame_of_top(half: &[DVec3]) -> Option<DAffine3> {
    let &[corner, _, _, start, _, _, end, ..] = half else { return None };
    let along = (end - start).try_normalize()?;
    let normal = along.cross(corner - start).try_normalize()?;
    Some(DAffine3::from_cols(along, normal.cross(along), normal, (corner + start + end) / 3.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bridge::slab::{Beyond, Slab};
    use glam::{DQuat, DVec2};
    use proptest::prelude::*;

    /// A plank of 0.4 by 1.6 m, with its corners at these heights.
    fn slab(heights: [f64; 4]) -> Slab {
        let corner = |end: usize, side: usize| {
            DVec3::new(0.4 * end as f64, heights[2 * end + side], 1.6 * side as f64)
        };
        Slab {
            top: [0, 1].map(|end| [0, 1].map(|side| corner(end, side))),
            depth: DVec3::NEG_Y * 0.08,
            up: DVec3::Y,
            is_broken: false,
            is_displaced: true,
            beyond: [Beyond::Plank; 2],
            bevels: [DVec2::ZERO; 2],
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_moved_top_is_in_the_wanted_plane(sink in -1.0..1.0, uneven in prop::array::uniform4(-0.005..0.005)) {
            let wanted = slab(uneven.map(|height: f64| height + sink)).halves();
            for (built, wanted) in slab([0.0; 4]).halves().iter().zip(&wanted) {
                let (motion, top) = (refit(built, wanted).unwrap(), frame_of_top(wanted).unwrap());
                prop_assert!(is_evenly_scaled(motion.matrix3));
                for corner in [0, 3, 6].map(|at| motion.transform_point3(built[at])) {
                    prop_assert!((corner - top.translation).dot(top.z_axis).abs() < 1e-9);
                }
            }
        }
    }

    #[test]
    fn a_plank_that_has_been_stretched_is_built_again() {
        let [built, wanted] = [0.0, 0.1].map(|rise| slab([0.0, 0.0, rise, rise]).halves());
        assert_eq!(refit(&built[0], &wanted[0]), None);
    }

    #[test]
    fn a_turn_and_a_mirror_are_even_and_a_stretch_is_not() {
        let scaled = |x, y| {
            DMat3::from_quat(DQuat::from_rotation_y(1.0))
                * DMat3::from_diagonal(DVec3::new(x, y, y))
        };
        assert!(is_evenly_scaled(scaled(-3.0, 3.0)) && !is_evenly_scaled(scaled(1.1, 1.0)));
    }
}
