//! Where a group of planks lies at rest, and which of them a foot stands on.

use super::{Bounds, PlankId, Regions};
use glam::{DAffine2, DVec2};

/// How far from a plank's edge, or from a deck's surface, a foot still stands on it.
const TOLERANCE: f64 = 3.0;

/// One plank at rest, in its parent's space.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub plank: PlankId,
    pub rest: DAffine2,
    pub size: DVec2,
    /// The physics layers whose bodies load it.
    pub layers: u32,
    /// In side view, the local height of the walking surface.
    pub deck_y: Option<f64>,
    /// Its linked neighbours in the same span, as indices.
    pub neighbours: [Option<usize>; 2],
}

/// One plank's part in carrying a foot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub board: usize,
    pub share: f64,
    /// From the plank's centre to the foot, along the plank's own x axis.
    pub dx: f64,
}

/// The plank under a foot, and the neighbour that shares the weight, if one does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    pub main: Part,
    pub shared: Option<Part>,
}

impl Footing {
    pub fn parts(self) -> impl Iterator<Item = Part> {
        std::iter::once(self.main).chain(self.shared)
    }
}

#[derive(Debug, Default)]
pub struct Span {
    boards: Vec<Board>,
    inverses: Vec<DAffine2>,
    regions: Regions<usize>,
    bounds: Bounds,
}

impl Board {
    /// 0 when riders walk along x, 1 along y.
    fn axis(&self) -> usize {
        usize::from(self.deck_y.is_none())
    }

    /// The plank, the gaps that a foot can bridge on either side, and the tolerance.
    fn reach(&self) -> Bounds {
        let mut half = self.size / 2.0 + TOLERANCE;
        half[self.axis()] = self.size[self.axis()];
        let centre = DVec2::new(0.0, self.deck_y.map_or(0.0, |deck| deck + self.size.y / 2.0));
        Bounds { centre, half }
    }

    /// How far beyond this plank's ends `local` is; negative on it, `None` out of reach.
    fn overhang(&self, local: DVec2) -> Option<f64> {
        let reach = self.reach();
        let within = (local - reach.centre).abs().cmple(reach.half).all();
        within.then(|| local[self.axis()].abs() - self.size[self.axis()] / 2.0)
    }
}

impl Span {
    pub fn new(boards: Vec<Board>) -> Self {
        let reaches = || boards.iter().map(|board| board.reach().transformed(board.rest));
        Self {
            // A plank scaled to nothing has a NaN inverse, and no foot is ever on it.
            inverses: boards.iter().map(|board| board.rest.inverse()).collect(),
            regions: reaches().zip(0..).collect(),
            bounds: reaches()
                .filter(|reach| reach.centre.is_finite())
                .reduce(Bounds::union)
                .unwrap_or_default(),
            boards,
        }
    }

    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// What `foot` stands on, among the boards that pass `accepts`. `likely` is tried first.
    pub fn footing(
        &self,
        foot: DVec2,
        likely: Option<usize>,
        accepts: impl Fn(&Board) -> bool,
    ) -> Option<Footing> {
        let overhang = |index: usize| {
            let board = self.boards.get(index).filter(|board| accepts(board))?;
            Some((index, board.overhang(self.inverses[index].transform_point2(foot))?))
        };
        let (index, overhang) =
            likely.and_then(overhang).filter(|&(_, overhang)| overhang < 0.0).or_else(|| {
                self.regions.at(foot).filter_map(overhang).min_by(|a, b| a.1.total_cmp(&b.1))
            })?;
        let shared =
            self.neighbour_towards(index, foot).filter(|part| accepts(&self.boards[part.board]));
        // A body stands on the lip of a hole until its middle is well past it. At a deck's ends it is
        // on the bank by then.
        let board = &self.boards[index];
        let is_lip = board.deck_y.is_some() && !board.neighbours.contains(&None);
        if shared.is_none() && overhang > if is_lip { board.size.x / 2.0 } else { 1e-3 } {
            return None;
        }
        let main = self.part(index, foot, 1.0 - shared.map_or(0.0, |part| part.share));
        Some(Footing { main, shared: shared.filter(|part| part.share > 0.0) })
    }

    /// The part that the board nearest to `point` would play, however far away it is.
    pub fn nearest(&self, point: DVec2) -> Option<Part> {
        let distance = |index: usize| self.boards[index].rest.translation.distance_squared(point);
        let nearest =
            (0..self.boards.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
        Some(self.part(nearest, point, 1.0)).filter(|part| part.dx.is_finite())
    }

    /// The linked board on the foot's side, if the gap to it is no wider than a plank.
    fn neighbour_towards(&self, index: usize, foot: DVec2) -> Option<Part> {
        let (board, axis) = (&self.boards[index], self.boards[index].axis());
        let along = |point| self.inverses[index].transform_point2(point)[axis];
        board.neighbours.into_iter().flatten().find_map(|other| {
            let pitch = along(self.boards[other].rest.translation);
            let gap = pitch.abs() - (board.size[axis] + self.boards[other].size[axis]) / 2.0;
            let between = along(foot) / pitch;
            // From above, the middle half of a plank takes the whole weight. A deck shares all the
            // way, so that its sag travels smoothly.
            let share = if axis == 0 { between } else { 2.0 * between - 0.5 };
            let joined = gap <= board.size[axis] && between > 0.0 && between.is_finite();
            joined
                .then(|| self.part(other, foot, share.clamp(0.0, 1.0)))
                .filter(|part| part.dx.is_finite())
        })
    }

    fn part(&self, board: usize, foot: DVec2, share: f64) -> Part {
        let half_width = self.boards[board].size.x / 2.0;
        Part {
            board,
            share,
            dx: self.inverses[board].transform_point2(foot).x.clamp(-half_width, half_width),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn column(pitch: f64, frame: DAffine2) -> Span {
        let board = |index: usize| Board {
            plank: index + 1,
            rest: frame * DAffine2::from_translation(DVec2::Y * pitch * index as f64),
            size: DVec2::new(32.0, 8.0),
            layers: 1,
            deck_y: None,
            neighbours: [index.checked_sub(1), Some(index + 1).filter(|&next| next < 10)],
        };
        Span::new((0..10).map(board).collect())
    }

    #[test]
    fn a_foot_beyond_the_ends_or_over_a_wide_gap_is_off() {
        let on = |pitch, x, y| {
            column(pitch, DAffine2::IDENTITY).footing(DVec2::new(x, y), None, |_| true).is_some()
        };
        assert!(on(8.0, 16.0, -4.0) && on(30.0, 0.0, 33.0));
        assert!(!on(8.0, 0.0, -5.0) && !on(8.0, 20.0, 8.0) && !on(30.0, 0.0, 6.0));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn one_weight_is_shared_in_any_frame(pitch in 8.0..15.9, along in 0.0..9.0f64, x in -16.0..16.0, turn in -3.0..3.0) {
            let frame = DAffine2::from_scale_angle_translation(DVec2::new(2.0, -0.5), turn, DVec2::splat(300.0));
            let foot = frame.transform_point2(DVec2::new(x, along * pitch));
            let footing = column(pitch, frame).footing(foot, Some(3), |_| true).unwrap();
            prop_assert!((footing.parts().map(|part| part.share).sum::<f64>() - 1.0).abs() < 1e-9);
            prop_assert_eq!(footing.main.board, along.round() as usize);
            prop_assert!((footing.main.dx - x).abs() < 1e-6);
        }
    }
}
