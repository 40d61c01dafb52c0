//! What a simulation is told about a group of planks.
//!
//! In a plank's own space x runs across the bridge, y along it and z down into it, and the origin is
//! in the middle of the top. Seen from above a plank has no thickness, and from the side no width.

use super::{Link, PlankId, RopeRule, Rule, Units};
use glam::{DAffine3, DVec3};

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// In order along the bridge.
    pub planks: Vec<Plank>,
    /// `None` from above, where nothing is solid.
    pub deck: Option<DeckRule>,
    pub units: Units,
    /// Whether anyone listens for riders coming and going. Loose planks only feel their weight.
    pub is_bridge: bool,
    /// Whether any of its planks advances by itself.
    pub is_automatic: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Plank {
    pub id: PlankId,
    /// From its own space to its span's.
    pub rest: DAffine3,
    pub size: DVec3,
    /// The physics layers whose bodies load it.
    pub layers: u32,
    /// The plank before it and the one after it.
    pub links: [Link; 2],
    pub rule: Rule,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DeckRule {
    pub rope: RopeRule,
    pub anchored: bool,
    /// The physics layers that it is on.
    pub layers: u32,
    /// Whether it is solid where it is drawn, and not where it rests.
    pub follows: bool,
    /// Whether it hangs in a curve at rest.
    pub is_curved: bool,
    /// How high its solid rails are, if it has any.
    pub rails: Option<f64>,
    /// The unit vector along which things fall, in the span's space.
    pub fall: DVec3,
}

impl DeckRule {
    /// The vertical that is nearest to +y. A deck that is turned too far to be walked on is taken to
    /// have a gravity of its own, along that axis.
    pub fn upright(&self) -> DVec3 {
        let is_walkable = self.fall.y.abs() > std::f64::consts::FRAC_1_SQRT_2;
        if is_walkable { self.fall * self.fall.y.signum() } else { DVec3::Y }
    }
}

/// One of `count` planks that hang in a parabola from the origin to `end`, with the middle moved by
/// `sag`: its centre, and the way from its near edge to its far one.
pub fn hang(end: DVec3, sag: DVec3, index: usize, count: usize) -> (DVec3, DVec3) {
    let (index, count) = (index as f64, count as f64);
    let [near, far] =
        [index / count, (index + 1.0) / count].map(|along| 4.0 * along * (1.0 - along));
    (end * ((index + 0.5) / count) + sag * (near + far) / 2.0, end / count + sag * (far - near))
}

/// The link from plank `index` to its neighbour on `side`, 0 or 1, in a row with these `ids`.
pub fn row_link(ids: &[PlankId], index: usize, side: usize, anchored: bool) -> Link {
    match (index + 2 * side).checked_sub(1).and_then(|at| ids.get(at)) {
        Some(&id) => Link::Plank(id),
        None if anchored => Link::Anchor,
        None => Link::Free,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn hanging_planks_meet_edge_to_edge_from_end_to_end(pairs in 1..20usize, rise in -99.0..99.0f64, sag in -50.0..50.0f64) {
            let (end, mut edge) = (DVec3::new(384.0, rise, 0.0), DVec3::ZERO);
            for index in 0..2 * pairs {
                let (centre, length) = hang(end, DVec3::Y * sag, index, 2 * pairs);
                prop_assert!((centre - length / 2.0).abs_diff_eq(edge, 1e-9));
                edge += length;
                prop_assert!(index + 1 != pairs || (edge.y - rise / 2.0 - sag).abs() < 1e-9);
            }
            prop_assert!(edge.abs_diff_eq(end, 1e-9));
        }
    }
}
