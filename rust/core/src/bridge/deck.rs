//! The solid shape of a side-view bridge.

use super::Board;
use glam::DVec2;

/// Convex quads under the boards' surfaces, which must be in order along the bridge.
///
/// Boards in a straight line become one quad, and boards at an angle share their corners, so there
/// is no edge to catch on. A gap wider than half a plank stays a hole.
pub fn deck_quads(boards: &[Board]) -> Vec<[DVec2; 4]> {
    let mut strips: Vec<(DVec2, DVec2, DVec2)> = Vec::new();
    let heading = match boards {
        [first, .., last] => last.rest.translation - first.rest.translation,
        _ => DVec2::X,
    };
    for board in boards
        .iter()
        .filter(|board| board.rest.is_finite() && board.rest.matrix2.determinant() != 0.0)
    {
        let centre = board.rest.transform_point2(DVec2::new(0.0, board.deck_y.unwrap_or(0.0)));
        let half =
            board.rest.x_axis * (board.size.x / 2.0).copysign(board.rest.x_axis.dot(heading));
        let (mut from, to) = (centre - half, centre + half);
        if let Some((start, end, _)) =
            strips.last_mut().filter(|strip| strip.1.distance(from) <= half.length())
        {
            if (*end - *start).normalize().perp_dot(to - *start).abs() < 0.05 {
                *end = to;
                continue;
            }
            from = end.midpoint(from);
            *end = from;
        }
        strips.push((from, to, board.rest.y_axis * board.size.y));
    }
    strips.into_iter().map(|(from, to, down)| [from, to, to + down, from + down]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::DAffine2;

    fn quads(places: &[(f64, f64)]) -> Vec<[DVec2; 4]> {
        let board = |&place| Board {
            plank: 1,
            rest: DAffine2::from_translation(DVec2::from(place)),
            size: DVec2::new(24.0, 8.0),
            layers: 1,
            deck_y: Some(0.0),
            neighbours: [None; 2],
        };
        deck_quads(&places.iter().map(board).collect::<Vec<_>>())
    }

    #[test]
    fn a_straight_run_is_one_quad_and_a_missing_plank_is_a_hole() {
        let deck = quads(&[(12.0, 0.0), (36.0, 0.0), (84.0, 0.0)]);
        assert_eq!(
            deck.iter().map(|quad| (quad[0].x, quad[1].x)).collect::<Vec<_>>(),
            [(0.0, 48.0), (72.0, 96.0)]
        );
    }

    #[test]
    fn a_step_becomes_a_shared_corner() {
        let deck = quads(&[(12.0, 0.0), (36.0, 4.0)]);
        assert_eq!((deck[0][1], deck[1][0]), (DVec2::new(24.0, 2.0), DVec2::new(24.0, 2.0)));
    }
}
