//! Adding, moving and changing groups of planks.

use super::{Clock, Move, Place, Simulation, SpanId};
use crate::bridge::network::{Load, Network, StandingLoad};
use crate::bridge::rope::Rope;
use crate::bridge::solid::SolidDeck;
use crate::bridge::wind::Wind;
use crate::bridge::{Bounds, DeckRule, Layout, Link, Motion, Plank, PlankId, Regions, Slab, Span};
use glam::{DAffine3, DVec3};
use std::collections::{BTreeMap, BTreeSet};

/// Room, in pixels, for a body at 3,000 px/s to be noticed before it lands.
pub(super) const MARGIN: f64 = 160.0;
/// No load makes a solid deck steeper than this. Beyond it a body slows by half, and the lip of a
/// second bridge that begins where this one ends would stick out of it.
const STEEPEST: f64 = 0.6;
/// A solid deck may get this much steeper under a load, however steep it is at rest.
const LEAST_SLOPE: f64 = 0.12;
/// The deepest sag to expect, in sags under weight 1. It only says how far from a plank to look for
/// feet, so it is generous: pushes and wind add to the sag.
const DEEPEST_IN_WEIGHTS: f64 = 12.0;

/// Where a span is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// Feet meet only the spans of their own world.
    pub world: u64,
    pub to_world: DAffine3,
}

#[derive(Debug)]
pub(super) struct SpanState {
    pub span: Span,
    /// Tells one layout from the next, whose planks may have other numbers.
    pub layout_number: u64,
    pub world: Option<u64>,
    pub to_world: DAffine3,
    pub from_world: DAffine3,
    /// The unit vector into a deck, in the world.
    pub down: DVec3,
    /// How far beyond the planks it looks for feet.
    pub margin: f64,
    region: Option<Bounds>,
    pub solid: Option<SolidDeck>,
    pub wind: Wind,
    pub max_weight: Option<f64>,
    /// By plank index.
    pub standing_loads: BTreeMap<usize, StandingLoad>,
}

impl Simulation {
    /// A plank that is in no span yet.
    pub fn add_plank(&mut self) -> PlankId {
        let plank = self.network.add();
        self.places.resize(self.places.len().max(plank + 1), None);
        plank
    }

    /// Returns the span that it was in, which has to be laid out again or removed before the next step.
    pub fn remove_plank(&mut self, plank: PlankId) -> Option<SpanId> {
        self.network.remove(plank);
        self.pushes.retain(|push| push.load.plank != plank);
        Some(self.places[plank].take()?.span)
    }

    /// Adds a span, or replaces its planks. They keep their motion, and lose their standing loads.
    pub fn lay_out(&mut self, id: SpanId, layout: Layout) {
        let follows = layout.deck.is_some_and(|deck| deck.follows) && !layout.planks.is_empty();
        let clock = if follows { Clock::Ticks } else { Clock::Frames };
        let room = match layout.deck {
            Some(deck) if follows => Some(slope_to_spare(&layout.planks, deck.upright())),
            _ => None,
        };
        for (index, plank) in layout.planks.iter().enumerate() {
            let rope = layout.deck.map(|DeckRule { rope, anchored, .. }| {
                let pitch = Span::pitch(&layout.planks, index).y;
                let rope =
                    Rope::new(rope, index, layout.planks.len(), pitch, anchored, layout.units);
                room.map_or(rope, |slope| rope.no_steeper_than(slope))
            });
            self.places[plank.id] = Some(Place { span: id, index, clock });
            self.network.configure(plank.id, plank.rule, rope);
            self.network.link(plank.id, plank.links);
            self.network.set_standing_load(Load { plank: plank.id, weight: 0.0, off_center: 0.0 });
        }
        let span = self.span_of_layout(id, layout, follows);
        self.layouts_made += 1;
        let state = self.spans.entry(id).or_insert_with(SpanState::new);
        state.margin = state.margin.max(span.layout.units.of(MARGIN));
        (state.span, state.layout_number) = (span, self.layouts_made);
        state.standing_loads.clear();
        let motions: Vec<_> = (0..state.span.planks().len())
            .map(|index| state.motion(&self.network, index))
            .collect();
        let displaced = motions.iter().enumerate().filter(|(_, motion)| motion.is_displaced());
        self.moves.retain(|change| change.span != id);
        self.moves.extend(displaced.map(|(index, &motion)| Move { span: id, index, motion }));
        if follows {
            state.solid.get_or_insert_default().reset(motions);
            self.following.insert(id);
            self.unsettled.insert(id);
        } else {
            state.solid = None;
            self.following.remove(&id);
            self.unsettled.remove(&id);
        }
        state.settle_in(id, &mut self.regions);
    }

    /// The caller removes the span's planks, with [`Self::remove_plank`].
    pub fn remove_span(&mut self, id: SpanId) {
        self.locate(id, None);
        self.spans.remove(&id);
        for set in [&mut self.following, &mut self.unsettled, &mut self.windy, &mut self.unweighed]
        {
            set.remove(&id);
        }
    }

    /// Puts a span somewhere, or nowhere, and says whether that is a change.
    pub fn locate(&mut self, id: SpanId, site: Option<Site>) -> bool {
        let Some(state) = self.spans.get_mut(&id) else { return false };
        let new = site.map_or((None, DAffine3::IDENTITY), |site| (Some(site.world), site.to_world));
        if new == (state.world, state.to_world) {
            return false;
        }
        (state.world, state.to_world) = new;
        state.settle_in(id, &mut self.regions);
        true
    }

    /// Where a span looks for feet, in its own space, and what takes that to its world.
    pub fn reach(&self, id: SpanId) -> Option<(Bounds, DAffine3)> {
        let state = self.spans.get(&id).filter(|state| state.region.is_some())?;
        Some((state.span.bounds().grown(state.margin), state.to_world))
    }

    /// Whether any span would look at a foot there.
    pub fn is_near_any(&self, point: DVec3) -> bool {
        self.regions.touching(Bounds::around(point, 0.0)).next().is_some()
    }

    /// `max_weight` is what one plank bears.
    pub fn tune(&mut self, id: SpanId, wind: f64, max_weight: Option<f64>) {
        let Some(state) = self.spans.get_mut(&id) else { return };
        (state.wind.strength, state.max_weight) = (wind, max_weight);
        if !state.wind.is_calm() {
            self.windy.insert(id);
        }
        if max_weight.is_some() {
            self.unweighed.insert(id);
        }
    }

    pub fn set_broken(&mut self, id: SpanId, broken: &BTreeSet<usize>) {
        let Some(state) = self.spans.get_mut(&id) else { return };
        let count = state.span.planks().len();
        let changed: Vec<_> = broken.symmetric_difference(&state.span.broken).copied().collect();
        for index in changed.into_iter().filter(|&index| index < count) {
            if !state.span.broken.remove(&index) {
                state.span.broken.insert(index);
            }
            self.network.set_standing_load(state.standing_load(index));
            if let Some(solid) = &mut state.solid {
                solid.touch_hole(index);
                self.unsettled.insert(id);
            }
        }
    }

    /// Says which whole planks are not solid yet.
    pub fn set_withheld(&mut self, id: SpanId, withheld: &BTreeSet<usize>) {
        let Some(state) = self.spans.get_mut(&id) else { return };
        let before = std::mem::replace(&mut state.span.withheld, withheld.clone());
        if let Some(solid) = &mut state.solid {
            for &index in before.symmetric_difference(withheld) {
                solid.touch_hole(index);
            }
            self.unsettled.insert(id);
        }
    }

    /// The corners, in the world, of the room just above a deck's plank and just below it. A body
    /// that is in both is too far through for physics to push it out.
    pub fn room_around(&self, id: SpanId, index: usize) -> Option<[[DVec3; 8]; 2]> {
        let state = self.spans.get(&id).filter(|state| {
            state.span.is_deck()
                && index < state.span.planks().len()
                && state.from_world.is_finite()
        })?;
        let slab = Slab::of(&state.span, index, state.solid.as_ref().map(SolidDeck::motions))?;
        Some([-slab.depth, slab.depth].map(|shift| {
            slab.corners().map(|corner| state.to_world.transform_point3(corner + shift))
        }))
    }

    /// Sets the load that stays on a plank until it is set again.
    pub fn set_standing_load(&mut self, plank: PlankId, load: StandingLoad) {
        let Some(Place { span: id, index, .. }) = self.places[plank] else { return };
        let Some(state) = self.spans.get_mut(&id) else { return };
        if load.weight == 0.0 {
            state.standing_loads.remove(&index);
        } else {
            state.standing_loads.insert(index, load);
        }
        self.network.set_standing_load(Load { plank, ..state.standing_load(index) });
        if state.max_weight.is_some() {
            self.unweighed.insert(id);
        }
    }

    /// The shape of a deck that does not follow its planks.
    pub fn resting_deck(&self, id: SpanId) -> Vec<Slab> {
        let state = self.spans.get(&id).filter(|state| state.span.is_deck());
        state.map_or_else(Vec::new, |state| Slab::straight_runs(&state.span))
    }

    fn span_of_layout(&self, id: SpanId, layout: Layout, follows: bool) -> Span {
        let neighbour = |index: usize, link: Link| {
            let Link::Plank(other) = link else { return None };
            let at = self.places[other].filter(|place| place.span == id)?.index;
            (at != index && at < layout.planks.len()).then_some(at)
        };
        let neighbours = layout.planks.iter().enumerate();
        let neighbours = neighbours
            .map(|(index, plank)| plank.links.map(|link| neighbour(index, link)))
            .collect();
        let travel = |plank: &Plank| match self.network.rope(plank.id) {
            Some(rope) if follows => {
                let deepest = rope.deepest().min(DEEPEST_IN_WEIGHTS * rope.rule.depth);
                deepest + plank.size.x.max(plank.size.y)
            }
            _ => 0.0,
        };
        Span::new(layout, neighbours, travel)
    }
}

impl SpanState {
    fn new() -> Self {
        Self {
            span: Span::default(),
            layout_number: 0,
            world: None,
            to_world: DAffine3::IDENTITY,
            from_world: DAffine3::IDENTITY,
            down: DVec3::Y,
            margin: 0.0,
            region: None,
            solid: None,
            wind: Wind::default(),
            max_weight: None,
            standing_loads: BTreeMap::new(),
        }
    }

    pub fn clock(&self) -> Clock {
        if self.solid.is_some() { Clock::Ticks } else { Clock::Frames }
    }

    /// A plank's motion under its loads and the wind.
    pub fn motion(&self, network: &Network, index: usize) -> Motion {
        let motion = network.motion(self.span.planks()[index].id);
        if self.wind.is_calm() {
            return motion;
        }
        motion.plus(self.wind.sway(&self.span, index, self.to_world.translation), 1.0)
    }

    /// Whether a body with this mask can stand on it.
    pub fn is_solid_to(&self, mask: u32) -> bool {
        self.span.layout.deck.is_some_and(|deck| deck.layers & mask != 0)
    }

    /// Catches up with a change of its place, its planks or its margin.
    pub fn settle_in(&mut self, id: SpanId, regions: &mut Regions) {
        self.from_world = self.to_world.inverse();
        // The deck's normal, which a skew or an uneven scale turns another way than a vector.
        self.down = (self.from_world.matrix3.transpose() * self.span.down()).normalize_or(DVec3::Y);
        let is_somewhere = self.world.is_some() && !self.span.planks().is_empty();
        let region = self.span.bounds().grown(self.margin).transformed(self.to_world);
        let old = std::mem::replace(&mut self.region, is_somewhere.then_some(region));
        if old != self.region {
            if let Some(old) = old {
                regions.remove(old, id);
            }
            if let Some(new) = self.region {
                regions.insert(new, id);
            }
        }
    }

    /// A broken plank has dropped its load, and a plank with no width cannot tip.
    fn standing_load(&self, index: usize) -> Load {
        let plank = &self.span.planks()[index];
        let StandingLoad { weight, off_center } = match self.standing_loads.get(&index) {
            Some(&load) if !self.span.broken.contains(&index) => load,
            _ => StandingLoad::default(),
        };
        Load {
            plank: plank.id,
            weight,
            off_center: if plank.size.x > 0.0 { off_center } else { 0.0 },
        }
    }
}

/// How much steeper than at rest a deck may get.
fn slope_to_spare(planks: &[Plank], upright: DVec3) -> f64 {
    let slope = |pair: &[Plank]| {
        let step = pair[1].rest.translation - pair[0].rest.translation;
        step.dot(upright).abs() / step.reject_from(upright).length()
    };
    // A plank sinks at right angles to itself, so it is the angles that add up.
    let at_rest = planks.windows(2).map(slope).fold(0.0, f64::max);
    (STEEPEST.atan() - at_rest.atan()).tan().max(LEAST_SLOPE)
}
