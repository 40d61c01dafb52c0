//! Where a group of planks lies at rest, and which of them a foot stands on.

use super::{Bounds, Layout, Motion, Outline, Plank, Regions};
use glam::{DAffine3, DVec2, DVec3};
use std::collections::BTreeSet;

/// How many pixels from a plank's edge, or from a deck's surface, a foot still stands on it.
pub(super) const TOLERANCE: f64 = 3.0;

/// One plank's part in carrying a foot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub index: usize,
    pub share: f64,
    /// From the plank's centre to the foot, across and along it.
    pub offset: DVec2,
}

/// The plank under a foot, and the neighbour that shares the weight, if one does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    pub main: Part,
    pub shared: Option<Part>,
}

/// A foot that is looking for a plank, in the span's space.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub outline: Outline,
    /// The physics layers that a plank has to listen to, or `None` for any plank.
    pub layers: Option<u32>,
    /// The plank to try first.
    pub likely: Option<usize>,
    /// Where each plank is solid, if not at rest.
    pub motions: Option<&'a [Motion]>,
    /// How far above a plank the foot may float.
    pub hover: f64,
}

#[derive(Debug, Default)]
pub struct Span {
    pub(super) layout: Layout,
    /// The planks that have fallen out. The ropes still pass their motion on.
    pub(super) broken: BTreeSet<usize>,
    /// The planks that are back, but are not solid until a body is out of their way.
    pub(super) withheld: BTreeSet<usize>,
    /// Each plank's linked neighbours in this span.
    neighbours: Vec<[Option<usize>; 2]>,
    inverses: Vec<DAffine3>,
    regions: Regions,
    bounds: Bounds,
    down: DVec3,
}

impl Footing {
    pub fn parts(self) -> impl Iterator<Item = Part> {
        std::iter::once(self.main).chain(self.shared)
    }
}

impl Part {
    /// How far the plank's surface is down at the foot.
    pub fn sink(&self, motion: &Motion) -> f64 {
        let dip = |offset: f64, degrees: f64| {
            if degrees == 0.0 { 0.0 } else { offset * degrees.to_radians().sin() }
        };
        motion.sink
            + dip(self.offset.x, motion.tilt_degrees)
            + dip(self.offset.y, motion.slope_degrees)
    }
}

impl Span {
    /// `travel` gives how far each plank's solid surface can be from rest.
    pub fn new(
        layout: Layout,
        neighbours: Vec<[Option<usize>; 2]>,
        travel: impl Fn(&Plank) -> f64,
    ) -> Self {
        let tolerance = layout.units.of(TOLERANCE);
        // The plank, the gaps that a foot can bridge on either side, and the tolerance.
        let reach = |plank: &Plank| {
            let DVec3 { x: width, y: length, z: thickness } = plank.size;
            let height = thickness / 2.0 + tolerance + travel(plank);
            let half = DVec3::new(width / 2.0 + tolerance, length, height);
            Bounds { centre: DVec3::Z * thickness / 2.0, half }.transformed(plank.rest)
        };
        let reaches = || layout.planks.iter().map(reach);
        Self {
            // A plank scaled to nothing has a NaN inverse, and no foot is ever on it.
            inverses: layout.planks.iter().map(|plank| plank.rest.inverse()).collect(),
            regions: reaches().zip(0..).collect(),
            bounds: reaches()
                .filter(|reach| reach.is_finite())
                .reduce(Bounds::union)
                .unwrap_or_default(),
            down: mean_down(layout.planks.iter().map(|plank| plank.rest)),
            broken: BTreeSet::new(),
            withheld: BTreeSet::new(),
            neighbours,
            layout,
        }
    }

    pub fn planks(&self) -> &[Plank] {
        &self.layout.planks
    }

    pub fn is_deck(&self) -> bool {
        self.layout.deck.is_some()
    }

    pub fn is_hole(&self, index: usize) -> bool {
        self.broken.contains(&index) || self.withheld.contains(&index)
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The unit vector into the planks, on the whole.
    pub fn down(&self) -> DVec3 {
        self.down
    }

    /// The planks that may be solid within `distance` of `point`.
    pub fn near(&self, point: DVec3, distance: f64) -> impl Iterator<Item = usize> {
        self.regions.touching(Bounds::around(point, distance)).map(|index| index as usize)
    }

    /// Those of [`Self::near`] that are also within `distance` along the span.
    pub fn abreast(&self, point: DVec3, distance: f64) -> impl Iterator<Item = usize> {
        let reach = distance + self.layout.units.of(TOLERANCE);
        self.near(point, distance).filter(move |&index| {
            let plank = &self.planks()[index];
            plank.rest.inverse().transform_point3(point).y.abs() <= plank.size.y / 2.0 + reach
        })
    }

    pub fn footing(&self, search: Search) -> Option<Footing> {
        let foot = search.outline.foot;
        let accepts = |index: usize| {
            search.layers.is_none_or(|layers| self.planks()[index].layers & layers != 0)
        };
        let overhang = |index: usize| {
            if accepts(index) { Some((index, self.overhang(index, &search)?)) } else { None }
        };
        // A walker is nearly always on the plank that it was on, or on the next.
        let likely = search.likely.filter(|&index| index < self.planks().len());
        let beside = likely.into_iter().flat_map(|index| self.neighbours[index]).flatten();
        let mut underfoot = likely.into_iter().chain(beside).filter_map(overhang);
        let (index, overhang) = underfoot.find(|&(_, overhang)| overhang < 0.0).or_else(|| {
            let near = self.near(foot, search.outline.radius);
            near.filter_map(overhang).min_by(|a, b| a.1.total_cmp(&b.1))
        })?;
        if self.broken.contains(&index) {
            let main =
                self.part(self.lip(index, search.outline).filter(|&at| accepts(at))?, foot, 1.0);
            return Some(Footing { main, shared: None });
        }
        let is_whole = |part: &Part| accepts(part.index) && !self.broken.contains(&part.index);
        let shared = self.neighbour_towards(index, foot).filter(is_whole);
        // A body stands on the lip of a hole until its middle is well past it. At a deck's ends it is
        // on the bank by then.
        let is_lip = self.is_deck() && !self.neighbours[index].contains(&None);
        let most =
            if is_lip { self.planks()[index].size.y / 2.0 } else { self.layout.units.of(1e-3) };
        if shared.is_none() && overhang > most {
            return None;
        }
        let main = self.part(index, foot, 1.0 - shared.map_or(0.0, |part| part.share));
        Some(Footing { main, shared: shared.filter(|part| part.share > 0.0) })
    }

    /// The part that the plank nearest to `point` would play, however far away it is.
    pub fn nearest(&self, point: DVec3) -> Option<Part> {
        let distance = |index: usize| self.planks()[index].rest.translation.distance_squared(point);
        let nearest =
            (0..self.planks().len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
        Some(self.part(nearest, point, 1.0)).filter(|part| part.offset.is_finite())
    }

    /// The plank within `distance` that is level with `point` along the bridge, and the point in its space.
    pub fn plank_beside(&self, point: DVec3, distance: f64) -> Option<(usize, DVec3)> {
        let places = self
            .near(point, distance)
            .map(|index| (index, self.inverses[index].transform_point3(point)));
        let (index, local) = places.min_by(|a, b| a.1.y.abs().total_cmp(&b.1.y.abs()))?;
        let is_past_an_end = self.neighbours[index].contains(&None)
            && self.neighbour_towards(index, point).is_none();
        (local.y.abs() <= self.planks()[index].size.y * if is_past_an_end { 0.5 } else { 1.0 })
            .then_some((index, local))
    }

    /// From a plank's centre to the next one's, in its own space.
    pub fn pitch(planks: &[Plank], index: usize) -> DVec3 {
        let (before, after) = (index.saturating_sub(1), (index + 1).min(planks.len() - 1));
        let between = planks[after].rest.translation - planks[before].rest.translation;
        let pitch =
            planks[index].rest.inverse().transform_vector3(between) / (after - before) as f64;
        if pitch.y.is_normal() { pitch } else { DVec3::Y * planks[index].size.y }
    }

    /// How far beyond a plank's ends the foot is; negative on it, `None` out of reach.
    fn overhang(&self, index: usize, search: &Search) -> Option<f64> {
        let (plank, radius) = (&self.planks()[index], search.outline.radius);
        let local = self.inverses[index].transform_point3(search.outline.foot);
        let tolerance = self.layout.units.of(TOLERANCE);
        let (mut top, mut bottom) = (-tolerance - search.hover, plank.size.z + tolerance);
        let motion = search.motions.map_or(Motion::REST, |motions| motions[index]);
        if self.layout.deck.is_some_and(|deck| deck.follows || deck.is_curved) {
            // A flat-bottomed body stands on a slope by its edge, with its middle in the air. One that
            // is still on the bank by its heel stays at rest height while the deck sinks beneath it.
            let pitch = Self::pitch(self.planks(), index);
            let slope = (pitch.z / pitch.y).abs()
                + plank.rest.y_axis.normalize().dot(self.down).abs()
                + (motion.slope_degrees.abs() + motion.tilt_degrees.abs()).to_radians();
            let sink = self.part(index, search.outline.foot, 1.0).sink(&motion);
            top += sink.min(0.0) - slope * (radius + plank.size.y / 2.0);
            bottom += sink.max(0.0) + slope * plank.size.y / 2.0;
        }
        let is_within = (local.x - motion.swing).abs() <= plank.size.x / 2.0 + tolerance + radius
            && local.y.abs() <= plank.size.y
            && (top..=bottom).contains(&local.z);
        is_within.then(|| local.y.abs() - plank.size.y / 2.0)
    }

    /// The nearest whole plank that a body over a broken one still reaches.
    fn lip(&self, broken: usize, outline: Outline) -> Option<usize> {
        let gap = |index: usize| {
            let along = self.inverses[index].transform_point3(outline.foot).y;
            along.abs() - self.planks()[index].size.y / 2.0
        };
        let on_side = |side: usize| {
            let row = std::iter::successors(Some(broken), |&index| self.neighbours[index][side]);
            let mut within_reach =
                row.take(self.planks().len()).take_while(|&index| gap(index) < outline.radius);
            within_reach.find(|index| !self.broken.contains(index))
        };
        (0..2).filter_map(on_side).min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
    }

    /// The linked plank on the foot's side, if the gap to it is no wider than a plank.
    fn neighbour_towards(&self, index: usize, foot: DVec3) -> Option<Part> {
        let length = self.planks()[index].size.y;
        let along = |point| self.inverses[index].transform_point3(point).y;
        self.neighbours[index].into_iter().flatten().find_map(|other| {
            let pitch = along(self.planks()[other].rest.translation);
            let gap = pitch.abs() - (length + self.planks()[other].size.y) / 2.0;
            let between = along(foot) / pitch;
            // From above, the middle half of a plank takes the whole weight. A deck shares all the
            // way, so that its sag travels smoothly.
            let share = if self.is_deck() { between } else { 2.0 * between - 0.5 };
            let joined = gap <= length && between > 0.0 && between.is_finite();
            joined
                .then(|| self.part(other, foot, share.clamp(0.0, 1.0)))
                .filter(|part| part.offset.is_finite())
        })
    }

    fn part(&self, index: usize, foot: DVec3, share: f64) -> Part {
        let half = self.planks()[index].size.truncate() / 2.0;
        let offset = self.inverses[index].transform_point3(foot).truncate();
        // `clamp` on the vector would hide a NaN.
        let offset = DVec2::new(offset.x.clamp(-half.x, half.x), offset.y.clamp(-half.y, half.y));
        Part { index, share, offset }
    }
}

/// The unit vector into planks with these poses, on the whole.
pub fn mean_down(poses: impl Iterator<Item = DAffine3>) -> DVec3 {
    poses.map(|pose| pose.z_axis.normalize_or_zero()).sum::<DVec3>().normalize_or(DVec3::Y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bridge::{Link, Rule};
    use glam::DQuat;
    use proptest::prelude::*;

    fn column(pitch: f64, frame: DAffine3) -> Span {
        let plank = |index: usize| Plank {
            id: index + 1,
            rest: frame * DAffine3::from_translation(DVec3::Y * pitch * index as f64),
            size: DVec3::new(32.0, 8.0, 0.0),
            layers: 1,
            links: [Link::Free; 2],
            rule: Rule::default(),
        };
        let neighbours =
            |index: usize| [index.checked_sub(1), Some(index + 1).filter(|&next| next < 10)];
        let layout = Layout { planks: (0..10).map(plank).collect(), ..Layout::default() };
        Span::new(layout, (0..10).map(neighbours).collect(), |_| 0.0)
    }

    fn search(foot: DVec3, likely: Option<usize>) -> Search<'static> {
        Search { outline: Outline::point(foot), layers: None, likely, motions: None, hover: 0.0 }
    }

    #[test]
    fn a_foot_beyond_the_ends_or_over_a_wide_gap_is_off() {
        let on = |pitch, x, y| {
            column(pitch, DAffine3::IDENTITY).footing(search(DVec3::new(x, y, 0.0), None)).is_some()
        };
        assert!(on(8.0, 16.0, -4.0) && on(30.0, 0.0, 33.0));
        assert!(!on(8.0, 0.0, -5.0) && !on(8.0, 20.0, 8.0) && !on(30.0, 0.0, 6.0));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn one_weight_is_shared_in_any_frame(pitch in 8.0..15.9, along in 0.0..9.0f64, x in -16.0..16.0, turn in -3.0..3.0) {
            let frame = DAffine3::from_scale_rotation_translation(DVec3::new(2.0, -0.5, 1.0), DQuat::from_rotation_z(turn), DVec3::new(300.0, 300.0, 0.0));
            let foot = frame.transform_point3(DVec3::new(x, along * pitch, 0.0));
            let footing = column(pitch, frame).footing(search(foot, Some(3))).unwrap();
            prop_assert!((footing.parts().map(|part| part.share).sum::<f64>() - 1.0).abs() < 1e-9);
            prop_assert_eq!(footing.main.index, along.round() as usize);
            prop_assert!((footing.main.offset.x - x).abs() < 1e-6);
        }
    }
}
