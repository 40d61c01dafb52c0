//! Where a damage number goes, in screen pixels.

use glam::DVec2;

pub const NUMBER_SECONDS: f64 = 0.8;

/// How far a number has risen. All rise at one steady speed, so those that start apart stay apart.
pub fn number_rise(age: f64, line_height: f64) -> f64 {
    2.0 * line_height * age / NUMBER_SECONDS
}

pub fn number_opacity(age: f64) -> f64 {
    ((1.0 - age / NUMBER_SECONDS) / 0.4).clamp(0.0, 1.0)
}

/// The rectangle that a number covers.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub centre: DVec2,
    pub size: DVec2,
}

impl Footprint {
    fn overlaps(&self, other: &Self) -> bool {
        let gap = (self.centre - other.centre).abs() * 2.0 - (self.size + other.size);
        gap.cmplt(DVec2::splat(-0.01)).all()
    }
}

/// The shift for a new number. It always clears its own victim's other numbers. For those of other
/// victims it goes up two lines at most: any farther, and in a horde nobody could tell whose it is.
/// `others` has the oldest first.
pub fn spot_by_victim(wanted: Footprint, own: &[Footprint], others: &[Footprint]) -> DVec2 {
    let near = free_spot(wanted, own);
    let moved = |shift: DVec2| Footprint { centre: wanted.centre + shift, ..wanted };
    let lines = [0.0, 1.0, 2.0].map(|lines| near - DVec2::Y * wanted.size.y * lines).into_iter();
    let clear_of_own =
        lines.filter(|&shift| !own.iter().any(|number| moved(shift).overlaps(number)));
    // With no free line, it covers the oldest, which are fading and have been read.
    let newest_covered =
        |&shift: &DVec2| others.iter().rposition(|number| moved(shift).overlaps(number));
    clear_of_own.min_by_key(newest_covered).unwrap_or(near)
}

/// The shift, upwards or sideways, that takes `wanted` clear of the numbers already showing.
fn free_spot(wanted: Footprint, taken: &[Footprint]) -> DVec2 {
    // Ever larger frames of cells around the wanted spot, open at the bottom.
    let cells = (0..16i32).flat_map(|ring| {
        let top =
            (0..=2 * ring).map(move |at| ((at + 1) / 2 * if at % 2 == 0 { -1 } else { 1 }, ring));
        top.chain((0..ring).rev().flat_map(move |row| [(ring, row), (-ring, row)]))
    });
    cells
        .map(|(column, row)| DVec2::new(column.into(), (-row).into()) * wanted.size)
        .find(|&shift| {
            let moved = Footprint { centre: wanted.centre + shift, ..wanted };
            !taken.iter().any(|other| moved.overlaps(other))
        })
        .unwrap_or(DVec2::ZERO)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, prelude::*};

    #[test]
    fn where_every_line_is_taken_new_numbers_cover_old_ones_and_not_each_other() {
        let line =
            |at: f64| Footprint { centre: DVec2::Y * -24.0 * at, size: DVec2::new(30.0, 24.0) };
        let taken = [line(2.0), line(1.0), line(0.0)];
        assert_eq!(spot_by_victim(line(0.0), &[], &taken).y, -48.0);
        assert_eq!(spot_by_victim(line(0.0), &[], &[&taken[..], &[line(2.0)]].concat()).y, -24.0);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_burst_never_overlaps(hits in vec((-20.0..20.0, 15.0..50.0), 64)) {
            let mut taken: Vec<Footprint> = Vec::new();
            for (x, width) in hits {
                let mut number = Footprint { centre: DVec2::new(x, 0.0), size: DVec2::new(width, 24.0) };
                number.centre += free_spot(number, &taken);
                prop_assert!(!taken.iter().any(|other| number.overlaps(other)));
                taken.push(number);
            }
        }

        #[test]
        fn in_a_horde_each_stays_over_its_victim(victims in vec((-60.0..60.0, -20.0..20.0), 64)) {
            let mut taken: Vec<Footprint> = Vec::new();
            for (x, y) in victims {
                let mut number = Footprint { centre: DVec2::new(x, y), size: DVec2::new(30.0, 24.0) };
                let shift = spot_by_victim(number, &[], &taken);
                prop_assert!(shift.x == 0.0 && (-48.0..=0.0).contains(&shift.y));
                number.centre += shift;
                taken.push(number);
            }
        }
    }
}
