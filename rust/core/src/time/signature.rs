//! Marking a time scale as Heft's, in its lowest bits.
//!
//! The engine has one number for the game and for Heft. The mark tells a game that writes 0.25 from
//! a slow motion of 0.25, and a game that puts back a scale that it saved in a stop from one that
//! wants to crawl. It changes the scale by less than one part in 10⁹.

/// How many of the game's speeds a signature can tell apart.
pub const SLOTS: usize = 16;
const BITS: u32 = 22;

pub fn sign(scale: f64, slot: usize) -> f64 {
    let body = scale.to_bits() >> BITS;
    f64::from_bits((body << BITS) | (checksum(body) ^ slot as u64))
}

pub fn is_signed(scale: f64) -> bool {
    slot_of(scale).is_some()
}

/// `None` for a scale that Heft did not write.
pub fn slot_of(scale: f64) -> Option<usize> {
    let bits = scale.to_bits();
    let slot = ((bits % (1 << BITS)) ^ checksum(bits >> BITS)) as usize;
    (slot < SLOTS).then_some(slot)
}

/// The checksum covers the exponent too, so that half of a signed scale is not signed. Its top two
/// bits are 01, which those of a round number such as 0.25 never are.
fn checksum(body: u64) -> u64 {
    (1 << (BITS - 2)) | (body.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (66 - BITS))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn no_number_that_a_person_would_type_is_signed() {
        assert!((0..=10_000).all(|thousandths| slot_of(f64::from(thousandths) / 1e3).is_none()));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_signed_scale_is_all_but_the_same_and_names_its_slot(scale in 1e-10..1.0, slot in 0..SLOTS) {
            let signed = sign(scale, slot);
            prop_assert!((signed / scale - 1.0).abs() < 1e-9);
            prop_assert_eq!((slot_of(signed), slot_of(signed / 2.0)), (Some(slot), None));
        }
    }
}
