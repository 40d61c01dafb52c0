//! What a damage number says, and where it goes, in screen pixels.

mod pixel_font;

pub use pixel_font::pixel_font_size;

use crate::view::Rect;
use glam::DVec2;

/// A number that has shown for this share of its life has been read.
const READ: f64 = 0.3;

/// A value as a player would write it: 30, 12.1, 0.25.
pub fn written(value: f64) -> String {
    let text = if value.abs() < 1.0 { format!("{value:.2}") } else { format!("{value:.1}") };
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        short => short.into(),
    }
}

pub fn opacity(progress: f64) -> f64 {
    ((1.0 - progress) / 0.4).clamp(0.0, 1.0)
}

/// The shift that keeps a number whole on a screen. Once its victim is off the screen, it follows.
pub fn keep_on_screen(number: Rect, victim: DVec2, screen: DVec2) -> DVec2 {
    let beyond = victim - victim.clamp(DVec2::ZERO, screen.max(DVec2::ZERO));
    let corner = number.min - beyond;
    corner.min(screen - number.size()).max(DVec2::ZERO) - corner
}

/// A number that is showing.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    pub rect: Rect,
    /// The share of its life that has passed.
    pub progress: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Free(DVec2),
    /// The new number would cover only numbers that have been read.
    Stale(DVec2),
    Crowded,
}

/// Where a new number can go: beside its place or one line up, and no farther, or in a horde nobody
/// could tell whose it is. `placed` gives what it would cover with a shift.
pub fn find_spot(size: DVec2, placed: impl Fn(DVec2) -> Rect, shown: &[Shown]) -> Spot {
    // Over a line, to be clear of a number that has only begun to rise.
    const UP: f64 = -1.25;
    const CELLS: [(f64, f64); 6] =
        [(0.0, 0.0), (0.0, UP), (1.0, 0.0), (-1.0, 0.0), (1.0, UP), (-1.0, UP)];
    // A short number has to step farther to be clear of a long one.
    let in_the_way = shown.iter().filter(|other| other.rect.overlaps(&placed(DVec2::ZERO)));
    let size = in_the_way.fold(size, |step, other| step.max(size.midpoint(other.rect.size())));
    let first_where = |may_cover: fn(&Shown) -> bool| {
        CELLS.into_iter().map(|cell| DVec2::from(cell) * size).find(|&shift| {
            let rect = placed(shift);
            shown.iter().all(|other| !other.rect.overlaps(&rect) || may_cover(other))
        })
    };
    if let Some(shift) = first_where(|_| false) {
        return Spot::Free(shift);
    }
    first_where(|other| other.progress >= READ).map_or(Spot::Crowded, Spot::Stale)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, prelude::*};

    #[test]
    fn a_float_is_written_as_a_player_would() {
        let values =
            [30.0, 12.100_000_000_000_001, 100.0 / 3.0, 0.25, 0.1 + 0.2, -0.001, 100.0, 0.0];
        assert_eq!(values.map(written), ["30", "12.1", "33.3", "0.25", "0.3", "0", "100", "0"]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn in_a_horde_none_overlap_and_each_stays_by_its_victim(victims in vec((-60.0..60.0, -20.0..20.0), 64)) {
            let (size, mut shown) = (DVec2::new(30.0, 24.0), Vec::<Shown>::new());
            for place in victims {
                let placed = |shift| Rect::around(DVec2::from(place) + shift, size);
                if let Spot::Free(shift) = find_spot(size, placed, &shown) {
                    prop_assert!(shift.abs().cmple(size * DVec2::new(1.0, 1.25) + 1e-9).all());
                    prop_assert!(!shown.iter().any(|other| other.rect.overlaps(&placed(shift))));
                    shown.push(Shown { rect: placed(shift), progress: 0.0 });
                }
            }
            prop_assert!(shown.len() > 5);
        }

        #[test]
        fn a_number_is_whole_while_its_victim_is_on_screen(x in 0.0..320.0, y in 0.0..240.0, rise in 0.0..300.0) {
            let (victim, screen) = (DVec2::new(x, y), DVec2::new(320.0, 240.0));
            let number = Rect::around(victim - DVec2::Y * rise, DVec2::new(60.0, 24.0));
            let shift = keep_on_screen(number, victim, screen);
            prop_assert!((number.min + shift).min_element() > -1e-9);
            prop_assert!((screen - number.max - shift).min_element() > -1e-9);
        }
    }
}
