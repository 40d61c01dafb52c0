//! Finding the bodies that stand on a deck's riders, and on those in turn.

use super::foot::Base;
use super::spans::MARGIN;
use super::{Body, Event, Foot, Simulation};
use crate::bridge::Outline;
use crate::bridge::span::TOLERANCE;
use glam::DVec3;
use std::collections::BTreeMap;

/// Bodies that overlap sideways by no more than this many pixels are side by side.
const BRUSHING: f64 = 1.0;

impl Simulation {
    /// A body counts as on a sunken deck anywhere up to its rest height, as one that is stepping off
    /// the bank has to. This takes that back from those that stand on another body down there.
    pub(super) fn raise(&self, feet: &mut [&mut Foot]) {
        let mut carried = BTreeMap::<_, Vec<_>>::new();
        for (at, foot) in feet.iter().enumerate() {
            if let Some(track) = foot.track.filter(|track| track.is_carried && !foot.is_wheel) {
                carried.entry(track.span).or_default().push(at);
            }
        }
        for (carried, &above) in
            carried.values().flat_map(|all| all.iter().map(move |at| (all, at)))
        {
            let Some(state) = feet[above].standing().map(|(span, _)| &self.spans[&span]) else {
                continue;
            };
            let pixel = state.span.layout.units.of(1.0);
            let is_under = |&below: &usize| stands_on(feet[above], feet[below], state.down, pixel);
            if carried.iter().any(is_under)
                && let Some(track) = &mut feet[above].track
            {
                (track.footing, track.is_raised) = (None, true);
            }
        }
    }

    pub(super) fn stack(&mut self, feet: &mut [&mut Foot]) {
        let (mut bearers, mut others) = (Vec::new(), Vec::new());
        for (at, foot) in feet.iter_mut().enumerate() {
            foot.burden = 0.0;
            let was_stacked = foot.base.take().is_some();
            match &foot.track {
                Some(track) if track.outline.is_none() || track.is_airborne => {}
                Some(track) if track.footing.is_some() => bearers.push(at),
                Some(_) => others.push((at, was_stacked)),
                None => {}
            }
        }
        // Each body that is found goes on the end of the list, and is asked in its turn.
        let mut asked = 0;
        while let Some(&below) = bearers.get(asked) {
            asked += 1;
            let base = match (feet[below].base, &feet[below].body) {
                (base, Some(Body { is_rigid, .. })) => Base {
                    at: base.map_or(below, |base| base.at),
                    is_through_rigid_bodies: *is_rigid
                        && base.is_none_or(|base| base.is_through_rigid_bodies),
                },
                (_, None) => continue,
            };
            let Some((span, footing)) = feet[base.at].standing() else { continue };
            let state = &self.spans[&span];
            let stands = |&mut (above, _): &mut (usize, bool)| {
                stands_on(feet[above], feet[below], state.down, state.span.layout.units.of(1.0))
            };
            for (above, was_stacked) in others.extract_if(.., stands).collect::<Vec<_>>() {
                let is_felt = self.spans[&span].feels(feet[above], footing.main.index);
                let weight = if is_felt { feet[above].weight } else { 0.0 };
                feet[base.at].burden += weight;
                feet[above].base = Some(base);
                bearers.push(above);
                if !was_stacked {
                    self.land(feet[above], span, footing, weight);
                }
                self.make_room(feet[above], feet[base.at]);
            }
        }
    }

    /// The members of a jointed assembly that stand on a deck bear those that they hold up over it.
    pub(super) fn bear_assemblies(&self, feet: &mut [&mut Foot]) {
        let mut assemblies = BTreeMap::<_, (Vec<usize>, f64)>::new();
        for (at, foot) in feet.iter().enumerate().filter(|(_, foot)| foot.base.is_none()) {
            let Some((assembly, track)) =
                foot.body.as_ref().and_then(|body| body.assembly).zip(foot.track)
            else {
                continue;
            };
            let (state, (bearers, borne)) =
                (&self.spans[&track.span], assemblies.entry((assembly, track.span)).or_default());
            let is_over_deck = |outline: Outline| {
                let point = state.from_world.transform_point3(outline.foot);
                state
                    .span
                    .plank_beside(point, state.margin)
                    .is_some_and(|(index, _)| state.feels(foot, index))
            };
            if track.footing.is_some() {
                bearers.push(at);
            } else if track.outline.is_some_and(is_over_deck) {
                *borne += foot.weight;
            }
        }
        for (bearers, borne) in assemblies.into_values() {
            for &at in &bearers {
                feet[at].burden += borne / bearers.len() as f64;
            }
        }
    }

    /// Widens a span's reach until it would notice the next body on top of this one.
    fn make_room(&mut self, top: &Foot, base: &Foot) {
        let Some((span, _)) = base.standing() else { return };
        let (Some(top), Some(base)) = (outline(top), outline(base)) else { return };
        let Some(state) = self.spans.get_mut(&span) else { return };
        let height = state.shrink((base.foot - top.foot).dot(state.down) + top.height);
        let margin = state.span.layout.units.of(MARGIN);
        if height + margin / 2.0 > state.margin {
            state.margin = height + margin;
            state.settle_in(span, &mut self.regions);
            self.events.push(Event::Outgrown { span });
        }
    }
}

fn outline(foot: &Foot) -> Option<Outline> {
    foot.track.as_ref()?.outline
}

fn stands_on(above: &Foot, below: &Foot, down: DVec3, pixel: f64) -> bool {
    let (Some(upper), Some(lower)) = (&above.body, &below.body) else { return false };
    let (Some(above), Some(below)) = (outline(above), outline(below)) else { return false };
    let between = above.foot - below.foot;
    // A tipped crate's top is a slope, so a foot may be well below its highest corner.
    let heights = below.height / 2.0..=below.height + TOLERANCE * pixel;
    let overlap = above.radius + below.radius - between.reject_from_normalized(down).length();
    let collides = upper.id != lower.id && upper.mask & lower.layers != 0;
    collides && heights.contains(&-between.dot(down)) && overlap > BRUSHING * pixel
}
