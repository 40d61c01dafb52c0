//! The nodes behind one foot: reading them for the simulation, and leaning their art.

use crate::bridge::physics::{BodyNode, Wheel};
use crate::bridge::placed::{Placed, key};
use crate::bridge::rider::Rider;
use crate::bridge::row::own_seconds;
use crate::bridge::stance::Stance;
use crate::frame::Tick;
use crate::frame::pause::Owner;
use crate::support::Weak;
use godot::prelude::*;
use heft_core::bridge::{Body, Foot, LeanRule, Motion, Simulation, Surface, Underfoot};
use heft_core::{DAffine3, DVec2};
use std::rc::Rc;

/// A rider, a body with one, or a body with none.
pub struct Walker {
    pub foot: Foot,
    /// What the signals name: the body if there is one.
    pub subject: Placed,
    pub rider: Option<Rc<Rider>>,
    pub body: Option<Rc<dyn BodyNode>>,
    /// For a body with no rider: an entry for each of its shapes near each group.
    pub sighted_by: Vec<InstanceId>,
    /// Sinks a body's art on a deck that stays where it rests.
    stance: Stance,
    /// Its share of the weight of its body, and of all that is jointed to that.
    pub share: f64,
    pub whole_weight: f64,
    pub wheels: Vec<(Wheel, Foot)>,
}

impl Walker {
    /// `placed` is the rider if there is one, or else the body.
    pub fn new(placed: Placed, rider: Option<Rc<Rider>>, body: Option<Rc<dyn BodyNode>>) -> Self {
        let model = body.as_ref().map(|node| Body::new(key(node.placed().id()), node.is_rigid()));
        Self {
            foot: Foot::new(key(placed.id()), model),
            subject: body.as_ref().map_or(placed, |body| body.placed()),
            rider,
            body,
            sighted_by: Vec::new(),
            stance: Stance::default(),
            share: 1.0,
            whole_weight: 1.0,
            wheels: Vec::new(),
        }
    }

    /// A body that no sensor sees has gone away, or been disabled.
    pub fn is_followed(&self) -> bool {
        self.rider.is_some() || !self.sighted_by.is_empty()
    }

    pub fn begin_tick(&mut self, simulation: &Simulation, seconds: f64) {
        if self.foot.is_tracked()
            && let Some((node, body)) = self.body.as_ref().zip(self.foot.body.as_mut())
            && node.read(body)
        {
            // A frame may hold several ticks, so the latest frame's reading will not do.
            self.foot.rider = self.rider.as_ref().and_then(|rider| rider.place());
        }
        simulation.begin_tick(&mut self.foot, seconds);
    }

    /// Reads what rarely changes, and is slow to read.
    pub fn read_shapes(&mut self) {
        let Some((node, body)) = self.body.as_ref().zip(self.foot.body.as_mut()) else { return };
        body.hull = node.hull();
        let mut old = std::mem::take(&mut self.wheels).into_iter().map(|(_, foot)| foot);
        for wheel in Wheel::all_of(&self.subject.node()) {
            let mut foot = old
                .next()
                .unwrap_or_else(|| Foot::new(self.foot.id, Some(Body::new(wheel.key(), true))));
            foot.is_wheel = true;
            self.wheels.push((wheel, foot));
        }
    }

    pub fn read(&mut self, simulation: &Simulation) {
        let foot = &mut self.foot;
        (foot.world, foot.weight) = (self.subject.world(), self.whole_weight * self.share);
        if let Some(rider) = &self.rider {
            let settings = rider.settings.borrow();
            (foot.weight, foot.is_grounded) = (settings.weight * self.share, settings.grounded);
            foot.rider = rider.place();
            if foot.rider.is_none() {
                foot.world = None;
            }
        }
        if let Some((node, body)) = self.body.as_ref().zip(foot.body.as_mut())
            && foot.rider.is_none_or(|place| simulation.is_near_any(place))
            && !node.read(body)
        {
            foot.world = None;
        }
        self.read_wheels();
    }

    /// An upright vehicle's weight is on its wheels. Asking whether each touches would make it bounce, because
    /// a deck can sink faster than a wheel drops.
    fn read_wheels(&mut self) {
        let (Some(chassis), count) = (self.foot.body.as_ref(), self.wheels.len()) else { return };
        let up = chassis.pose.y_axis.normalize_or_zero();
        let is_on_wheels = count > 0 && up.dot(chassis.up) > 0.5;
        for (wheel, foot) in &mut self.wheels {
            let (Some(body), Some(bottom)) = (&mut foot.body, wheel.bottom(up)) else { continue };
            (body.up, body.velocity, body.layers, body.mask) =
                (chassis.up, chassis.velocity, chassis.layers, chassis.mask);
            body.pose = DAffine3::from_translation(bottom);
            (foot.world, foot.rider) = (
                if is_on_wheels { self.foot.world } else { None },
                self.foot.rider.and(Some(bottom)),
            );
            (foot.weight, foot.is_grounded) =
                (self.foot.weight / count as f64, self.foot.is_grounded);
        }
        if is_on_wheels {
            self.foot.weight = 0.0;
        }
    }

    /// `on_plank` is the step of the plank underfoot.
    pub fn lean(&self, tick: &Tick, on_plank: Option<f64>) {
        let underfoot = self.foot.underfoot().copied();
        self.sink_art(tick, on_plank);
        let Some(rider) = &self.rider else { return };
        let settings = *rider.settings.borrow();
        if settings.auto_process && (underfoot.is_some() || !rider.stance.is_upright()) {
            let off_plank = || own_seconds(tick, &rider.node, settings.ignore_time_scale);
            rider.advance(on_plank.unwrap_or_else(off_plank), self.foot.passage(), underfoot);
        }
    }

    pub fn stand_upright(&self) {
        self.stance.reset();
        if let Some(rider) = &self.rider {
            rider.stance.reset();
        }
    }

    pub fn is_upright(&self) -> bool {
        self.stance.is_upright()
            && self.rider.as_ref().is_none_or(|rider| rider.stance.is_upright())
    }

    /// On a deck that is solid where it rests, a body whose art no rider leans is drawn sunk to the
    /// planks.
    fn sink_art(&self, tick: &Tick, on_plank: Option<f64>) {
        let (Placed::TwoD(subject), Some(_)) = (&self.subject, &self.body) else { return };
        let is_leaned = || self.rider.as_ref().is_some_and(|rider| !rider.items().is_empty());
        let underfoot = self.foot.underfoot().copied().filter(|underfoot| {
            underfoot.surface.is_deck && underfoot.carried == 0.0 && !is_leaned()
        });
        if underfoot.is_none() && self.stance.is_upright() {
            return;
        }
        let Some(node) = subject.get().filter(|node| node.is_inside_tree()) else {
            return self.stance.reset();
        };
        let waits = || tick.waits(Owner::Node(&node.clone().upcast()));
        let seconds = on_plank.unwrap_or_else(|| if waits() { 0.0 } else { tick.scaled_seconds });
        let level = underfoot.map(|Underfoot { surface, .. }| Surface {
            motion: Motion { sink: surface.motion.sink, ..Motion::REST },
            ..surface
        });
        if self.stance.advance(seconds, &[level], underfoot, &LeanRule::default()) {
            self.stance.lean_items(Rc::new([Weak::from(node.upcast())]), DVec2::ZERO, None);
        }
    }
}

impl Drop for Walker {
    fn drop(&mut self) {
        self.stance.reset();
    }
}
