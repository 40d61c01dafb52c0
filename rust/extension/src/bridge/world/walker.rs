//! Following one foot over the planks.

use super::body::Body;
use super::group::Group;
use super::{Event, Groups, Signal};
use crate::bridge::rider::{Passage, Rider, Stance};
use crate::support::Weak;
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::bridge::{Board, Footing, LeanRule, Load, Network, Part, Regions, Surface};
use std::rc::Rc;

/// A foot that moves faster than this, in pixels a second, was teleported.
const TOP_SPEED: f64 = 2400.0;
/// A foot moves to the next plank only once that takes this much of it, so that standing on a seam
/// does not step on both by turns.
const NEW_PLANK_SHARE: f64 = 0.55;

/// A body that moves at 30 ticks a second stands still for this many frames at 240 fps.
const STEPS_TO_SLEEP: u8 = 8;

/// A BridgeRider, a body with one, or a body with none.
pub struct Walker {
    /// What the signals name: the body if there is one.
    pub subject: Weak<Node2D>,
    pub rider: Option<Rc<Rider>>,
    pub body: Option<Body>,
    /// For a body with no rider: an entry for each of its shapes near each group.
    pub sighted_by: Vec<InstanceId>,
    /// Sinks such a body's art on a side-view deck.
    stance: Stance,
    track: Option<Track>,
    /// What was under it at each sub-step, so that its art follows alike at every frame rate.
    surfaces: Vec<Option<Surface>>,
    loaded: Option<Footing>,
    /// The plank that it last stepped on.
    plank: Option<InstanceId>,
    /// The Bridge2D that has been told that it is on.
    pub aboard: Option<Weak<Node2D>>,
    pub was_grounded: bool,
    pub last_foot: DVec2,
    pub still_steps: u8,
}

/// A foot's way through this step, in one group's space.
struct Track {
    group: InstanceId,
    from: DVec2,
    to: DVec2,
    /// Where it was before the latest physics tick.
    before_tick: Option<DVec2>,
    /// The layers that it loads, or `None` if it is off the ground.
    layers: Option<u32>,
    footing: Option<Footing>,
}

impl Walker {
    pub fn new(subject: Weak<Node2D>, rider: Option<Rc<Rider>>, body: Option<Body>) -> Self {
        let stance = Stance::default();
        Self {
            subject,
            rider,
            body,
            sighted_by: Vec::new(),
            stance,
            track: None,
            surfaces: Vec::new(),
            loaded: None,
            plank: None,
            aboard: None,
            was_grounded: true,
            last_foot: DVec2::NAN,
            still_steps: 0,
        }
    }

    pub fn weight(&self) -> f64 {
        self.rider.as_ref().map_or(1.0, |rider| rider.settings.borrow().weight)
    }

    /// A body that no sensor sees has gone away, or been disabled.
    pub fn is_followed(&self) -> bool {
        self.rider.is_some() || !self.sighted_by.is_empty()
    }

    pub fn is_grounded(&self) -> bool {
        self.rider.as_ref().is_none_or(|rider| rider.settings.borrow().grounded)
    }

    /// The group and the footing that it ends the step on.
    pub fn standing<'a>(&self, groups: &'a Groups) -> Option<(&'a Group, Footing)> {
        let track = self.track.as_ref()?;
        Some((groups.get(&track.group)?, track.footing?))
    }

    /// Boards have been renumbered.
    pub fn lose_place(&mut self, group: InstanceId) {
        if let Some(track) = self.track.as_mut().filter(|track| track.group == group) {
            track.footing = None;
        }
    }

    pub fn stop_tracking(&mut self) {
        (self.track, self.plank) = (None, None);
        self.surfaces.clear();
    }

    pub fn physics_tick(&mut self, groups: &Groups) {
        let Some(body) = &mut self.body else { return };
        let Some(group) = self.track.as_ref().and_then(|track| groups.get(&track.group)) else {
            return body.forget_flight();
        };
        body.physics_tick();
        if let (foot, Some(track)) = (self.foot_in(group), &mut self.track) {
            track.before_tick = foot;
        }
    }

    /// Finds where the foot is now. A body is taken `tick_fraction` of the way through its last
    /// tick, so that its load moves smoothly, and alike at every frame rate.
    pub fn sample(
        &mut self,
        groups: &Groups,
        regions: &Regions<InstanceId>,
        seconds: f64,
        tick_fraction: f64,
    ) {
        let old = self.track.take();
        self.loaded = None;
        self.surfaces.clear();
        let Some((near, canvas)) =
            self.rough_foot().zip(self.subject.peek().map(|node| node.get_canvas()))
        else {
            return;
        };
        let has_moved = std::mem::replace(&mut self.last_foot, near) != near;
        self.still_steps = if has_moved { 0 } else { self.still_steps.saturating_add(1) };
        let mut best: Option<Track> = None;
        for id in regions.at(near) {
            let Some(group) = groups
                .get(&id)
                .filter(|group| group.presence.is_some_and(|(own, _)| own == canvas))
            else {
                continue;
            };
            let Some(track) = self.track_in(
                id,
                group,
                old.as_ref().filter(|old| old.group == id),
                seconds,
                tick_fraction,
            ) else {
                continue;
            };
            let rank = |track: &Track| {
                (track.footing.is_some(), old.as_ref().is_some_and(|old| old.group == track.group))
            };
            best = best.filter(|best| rank(best) >= rank(&track)).or(Some(track));
        }
        self.track = best;
    }

    /// Adds its load at a point from 0 to 1 through the step.
    pub fn load(
        &mut self,
        groups: &Groups,
        network: &Network,
        through: f64,
        loads: &mut Vec<Load>,
        events: &mut Vec<Event>,
    ) {
        let on = self.track.as_ref().and_then(|track| {
            let group = groups.get(&track.group)?;
            let moved =
                || footing(group, track.from.lerp(track.to, through), track.footing, track.layers?);
            Some((
                group,
                if track.from == track.to || through == 1.0 { track.footing } else { moved() }?,
            ))
        });
        // The planks have had their answer to the last sub-step's load by now.
        if let Some(group) = self.track.as_ref().and_then(|track| groups.get(&track.group)) {
            let before = std::mem::replace(&mut self.loaded, on.map(|(_, footing)| footing));
            self.surfaces.push(before.map(|footing| surface(group, network, footing)));
        }
        let Some((group, footing)) = on else {
            self.plank = None;
            return;
        };
        let rope = group
            .bridge
            .as_ref()
            .filter(|_| group.is_side_view())
            .map(|bridge| bridge.settings.borrow().rope);
        let weight =
            self.weight() * rope.map_or(1.0, |rope| rope.sharing_boost(footing.main.share));
        loads.extend(footing.parts().map(|part| load_on(group, part, weight)));

        let id = |part: Part| group.planks[part.board].node.id();
        let is_still_on_old =
            footing.main.share < NEW_PLANK_SHARE && footing.shared.map(id) == self.plank;
        if !is_still_on_old && self.plank.replace(id(footing.main)) != self.plank {
            events.push(Event::new(
                &group.planks[footing.main.board].node,
                Signal::SteppedOn(self.subject.clone()),
            ));
        }
    }

    /// What it stood on through the last step.
    pub fn passage(&self, groups: &Groups, network: &Network) -> Passage<'_> {
        let standing = self.standing(groups);
        Passage {
            earlier: self.surfaces.get(1..).unwrap_or_default(),
            now: standing.map(|(group, footing)| surface(group, network, footing)),
            axes: standing.map(|(group, footing)| group.board_in_world(footing.main.board)),
        }
    }

    /// A deck is solid where it rests, so a body whose art no rider leans is drawn sunk to the planks.
    pub fn sink_art(&self, seconds: f64, passage: Passage) {
        let now = passage
            .now
            .filter(|surface| surface.is_deck)
            .map(|surface| Surface { tilt_degrees: 0.0, ..surface });
        let art = || {
            (
                DVec2::ZERO,
                self.subject
                    .get()
                    .filter(|node| node.is_inside_tree())
                    .map(|node| Weak::new(&node.upcast()))
                    .into_iter()
                    .collect(),
            )
        };
        self.stance.advance(
            seconds,
            Passage { earlier: &[], now, ..passage },
            &LeanRule::default(),
            art,
        );
    }

    pub fn stand_upright(&self) {
        self.stance.reset();
        if let Some(rider) = &self.rider {
            rider.stance.reset();
        }
    }

    /// Where it stands, if it is a rider that has stood there, upright and on nothing, for a while.
    pub fn resting_place(&self) -> Option<DVec2> {
        let is_idle =
            self.still_steps >= STEPS_TO_SLEEP && self.aboard.is_none() && self.is_upright();
        (is_idle && self.rider.as_ref()?.stance.lean().is_at_rest()).then_some(self.last_foot)
    }

    pub fn is_upright(&self) -> bool {
        self.stance.lean().is_at_rest()
    }

    fn track_in(
        &self,
        id: InstanceId,
        group: &Group,
        old: Option<&Track>,
        seconds: f64,
        tick_fraction: f64,
    ) -> Option<Track> {
        let now = self.foot_in(group)?;
        let before_tick = old
            .and_then(|old| old.before_tick)
            .filter(|before| before.distance(now) < TOP_SPEED / 30.0);
        let to = before_tick.map_or(now, |before| {
            before.lerp(now, if group.automatic { tick_fraction } else { 1.0 })
        });
        let from = old
            .map(|old| old.to)
            .filter(|from| from.distance(to) < TOP_SPEED * seconds)
            .unwrap_or(to);
        let in_the_air = self
            .body
            .as_ref()
            .zip(deck_down(group))
            .is_some_and(|(body, down)| body.is_in_the_air(down));
        let layers = if self.rider.is_some() { None } else { self.body.as_ref().map(Body::layers) };
        let layers = (self.is_grounded() && !in_the_air).then_some(layers.unwrap_or(ANY_LAYER));
        let footing =
            layers.and_then(|layers| footing(group, to, old.and_then(|old| old.footing), layers));
        Some(Track { group: id, from, to, before_tick, layers, footing })
    }

    fn rough_foot(&self) -> Option<DVec2> {
        match &self.rider {
            Some(rider) => rider.node.is_inside_tree().then(|| rider.global().translation),
            None => self.body.as_ref()?.foot(None),
        }
    }

    /// On a deck it is the collision shape that touches, wherever the rider was placed.
    fn foot_in(&self, group: &Group) -> Option<DVec2> {
        let on_deck =
            self.body.as_ref().zip(deck_down(group)).map(|(body, down)| body.foot(Some(down)));
        Some(group.from_world.transform_point2(on_deck.unwrap_or_else(|| self.rough_foot())?))
    }
}

impl Drop for Walker {
    fn drop(&mut self) {
        self.stance.reset();
    }
}

/// Stands for a rider, which loads a plank whatever the plank's mask.
const ANY_LAYER: u32 = u32::MAX;

/// The unit vector into a side-view deck.
pub fn deck_down(group: &Group) -> Option<DVec2> {
    let axes = group.is_side_view().then(|| group.board_in_world(0))?;
    let normal = axes.x_axis.perp().try_normalize()?;
    Some(normal * normal.dot(axes.y_axis).signum())
}

pub fn load_on(group: &Group, part: Part, weight: f64) -> Load {
    let board = &group.span.boards()[part.board];
    Load {
        plank: board.plank,
        weight: weight * part.share,
        off_center: 2.0 * part.dx / board.size.x,
    }
}

fn footing(group: &Group, foot: DVec2, likely: Option<Footing>, layers: u32) -> Option<Footing> {
    let accepts = |board: &Board| layers == ANY_LAYER || board.layers & layers != 0;
    group.span.footing(foot, likely.map(|footing| footing.main.board), accepts)
}

fn surface(group: &Group, network: &Network, footing: Footing) -> Surface {
    let mut surface = Surface { is_deck: group.is_side_view(), ..Surface::default() };
    for part in footing.parts() {
        let motion = network.motion(group.span.boards()[part.board].plank);
        surface.sink +=
            part.share * (motion.sink + part.dx * motion.tilt_degrees.to_radians().sin());
        surface.tilt_degrees += part.share * motion.tilt_degrees;
    }
    surface
}
