//! Noticing a victim whose script assigns its position, and so undoes every step of a knock.

use glam::DVec3;

/// Looks at the first two frames of a knock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overwrite {
    first: Option<(DVec3, DVec3)>,
    is_settled: bool,
}

impl Overwrite {
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// Takes in how far the victim went in a frame, and how far it was pushed in it. Says true once,
    /// if the pushes are being undone.
    pub fn note(&mut self, went: DVec3, pushed: DVec3) -> bool {
        if self.is_settled || pushed == DVec3::ZERO {
            return false;
        }
        let Some((first_went, first_pushed)) = self.first.replace((went, pushed)) else {
            return false;
        };
        self.is_settled = true;
        // A knock slows down, so the two pushes differ. A victim that keeps them shows that difference.
        let (change, slowing) = (went - first_went, pushed - first_pushed);
        let keeps_pushes = (change - slowing).length() <= slowing.length() / 4.0;
        let ignores_pushes = change.length() < slowing.length() / 4.0;
        let stays = went.length() < pushed.length() / 2.0
            && first_went.length() < first_pushed.length() / 2.0;
        !keeps_pushes && (ignores_pushes || stays)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_undone(own_step: DVec3, keeps: f64) -> bool {
        let mut overwrite = Overwrite::default();
        [5.0, 4.4].map(|push| overwrite.note(own_step + DVec3::X * push * keeps, DVec3::X * push))
            [1]
    }

    #[test]
    fn a_path_undoes_a_knock_and_a_walk_against_it_does_not() {
        for own_step in [DVec3::ZERO, DVec3::X * -4.7, DVec3::Y * 30.0] {
            assert_eq!([0.0, 1.0].map(|keeps| is_undone(own_step, keeps)), [true, false]);
        }
    }
}
