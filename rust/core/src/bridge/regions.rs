//! Finding what lies under a point without looking at everything.

use glam::{DAffine2, DVec2};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub centre: DVec2,
    pub half: DVec2,
}

impl Bounds {
    pub fn transformed(self, by: DAffine2) -> Self {
        let half = by.x_axis.abs() * self.half.x + by.y_axis.abs() * self.half.y;
        Self { centre: by.transform_point2(self.centre), half }
    }

    pub fn union(self, other: Self) -> Self {
        let low = (self.centre - self.half).min(other.centre - other.half);
        let high = (self.centre + self.half).max(other.centre + other.half);
        Self { centre: low.midpoint(high), half: (high - low) / 2.0 }
    }

    fn is_finite(self) -> bool {
        self.centre.is_finite() && self.half.is_finite()
    }

    fn entry<T>(self, key: T) -> Entry<T> {
        let corners = ((self.centre - self.half).into(), (self.centre + self.half).into());
        GeomWithData::new(Rectangle::from_corners(corners.0, corners.1), key)
    }
}

type Entry<T> = GeomWithData<Rectangle<[f64; 2]>, T>;

/// Rectangles with a key each. The game may put a node at NaN; such a rectangle is nowhere.
#[derive(Debug)]
pub struct Regions<T>(RTree<Entry<T>>);

impl<T> Default for Regions<T> {
    fn default() -> Self {
        Self(RTree::new())
    }
}

impl<T> FromIterator<(Bounds, T)> for Regions<T> {
    fn from_iter<I: IntoIterator<Item = (Bounds, T)>>(regions: I) -> Self {
        let finite = regions.into_iter().filter(|(bounds, _)| bounds.is_finite());
        Self(RTree::bulk_load(finite.map(|(bounds, key)| bounds.entry(key)).collect()))
    }
}

impl<T: Copy + PartialEq> Regions<T> {
    pub fn insert(&mut self, bounds: Bounds, key: T) {
        if bounds.is_finite() {
            self.0.insert(bounds.entry(key));
        }
    }

    pub fn remove(&mut self, bounds: Bounds, key: T) {
        self.0.remove(&bounds.entry(key));
    }

    pub fn at(&self, point: DVec2) -> impl Iterator<Item = T> {
        self.0.locate_all_at_point(&point.into()).map(|entry| entry.data)
    }
}
