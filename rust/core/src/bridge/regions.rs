//! Finding what lies near a point without looking at everything.

use glam::{DAffine3, DVec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub centre: DVec3,
    pub half: DVec3,
}

impl Bounds {
    pub fn around(centre: DVec3, distance: f64) -> Self {
        Self { centre, half: DVec3::splat(distance) }
    }

    pub fn grown(self, distance: f64) -> Self {
        Self { half: self.half + distance, ..self }
    }

    pub fn transformed(self, by: DAffine3) -> Self {
        Self { centre: by.transform_point3(self.centre), half: by.matrix3.abs() * self.half }
    }

    pub fn union(self, other: Self) -> Self {
        let low = (self.centre - self.half).min(other.centre - other.half);
        let high = (self.centre + self.half).max(other.centre + other.half);
        Self { centre: low.midpoint(high), half: (high - low) / 2.0 }
    }

    pub fn corners(self) -> [DVec3; 8] {
        let side = |corner: usize, bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
        std::array::from_fn(|at| {
            self.centre + self.half * DVec3::new(side(at, 1), side(at, 2), side(at, 4))
        })
    }

    pub fn contains(self, point: DVec3) -> bool {
        (point - self.centre).abs().cmple(self.half).all()
    }

    pub fn is_finite(self) -> bool {
        self.centre.is_finite() && self.half.is_finite()
    }

    fn envelope(self) -> AABB<[f64; 3]> {
        AABB::from_corners((self.centre - self.half).into(), (self.centre + self.half).into())
    }

    fn entry(self, key: u64) -> Entry {
        GeomWithData::new(Rectangle::from_aabb(self.envelope()), key)
    }
}

type Entry = GeomWithData<Rectangle<[f64; 3]>, u64>;

/// Boxes with a key each. The game may put a node at NaN; such a box is nowhere.
#[derive(Debug, Default)]
pub struct Regions(RTree<Entry>);

impl FromIterator<(Bounds, u64)> for Regions {
    fn from_iter<I: IntoIterator<Item = (Bounds, u64)>>(regions: I) -> Self {
        let finite = regions.into_iter().filter(|(bounds, _)| bounds.is_finite());
        Self(RTree::bulk_load(finite.map(|(bounds, key)| bounds.entry(key)).collect()))
    }
}

impl Regions {
    pub fn insert(&mut self, bounds: Bounds, key: u64) {
        if bounds.is_finite() {
            self.0.insert(bounds.entry(key));
        }
    }

    pub fn remove(&mut self, bounds: Bounds, key: u64) {
        if bounds.is_finite() {
            self.0.remove(&bounds.entry(key));
        }
    }

    pub fn touching(&self, bounds: Bounds) -> impl Iterator<Item = u64> {
        let found =
            bounds.is_finite().then(|| self.0.locate_in_envelope_intersecting(&bounds.envelope()));
        found.into_iter().flatten().map(|entry| entry.data)
    }
}
