//! Moving planks and riders on by a step.

use super::state::World;
use crate::bridge::event::{Event, Signal};
use crate::bridge::physics;
use crate::bridge::placed::id_of;
use crate::bridge::row::Timing;
use crate::frame::{self, Tick};
use crate::time::engine_clock::tick_fraction;
use godot::prelude::*;
use heft_core::bridge::{self, Clock, Foot, FootId, PlankId, Simulation, SpanId, Step};
use std::mem::take;

impl World {
    pub(super) fn is_idle(&self) -> bool {
        self.simulation.is_asleep() && self.walkers.is_empty() && self.damaged.is_empty()
    }

    /// Runs before the game's `_physics_process`, so that a controller finds its deck in place.
    pub(super) fn tick(&mut self, tick: &Tick) {
        self.walkers.begin_tick(&self.simulation, tick.scaled_seconds);
        self.tick_seconds = tick.scaled_seconds;
        if self.simulation.has_spans_on(Clock::Ticks) {
            self.advance_damage(Clock::Ticks, tick);
            self.run_automatic(Clock::Ticks, tick);
            self.carry(tick.scaled_seconds);
        }
        for walker in self.walkers.all.values() {
            let seconds = tick.game_seconds(walker.subject.id()).max(tick.scaled_seconds);
            if let Some(reach) = self.simulation.downhill_reach(&walker.foot, seconds) {
                physics::lengthen_floor_snap(walker.subject.node(), reach);
            }
        }
    }

    /// After the tick's scripts, and before physics moves the rigid bodies.
    pub(super) fn keep_between_rails(&mut self) {
        for walker in self.walkers.all.values_mut() {
            if self.simulation.is_near_rails(&walker.foot)
                && let Some((node, body)) = walker.body.as_ref().zip(walker.foot.body.as_mut())
                && node.movable().is_some()
                && node.read(body)
                && let Some(rail) = self.simulation.rail(&mut walker.foot)
            {
                node.stop_at(rail, self.tick_seconds);
            }
        }
    }

    pub(super) fn advance(&mut self, tick: &Tick) {
        if !(self.simulation.is_asleep() && self.walkers.is_empty()) {
            self.run_automatic(Clock::Frames, tick);
            self.lean_walkers(tick);
            self.walkers.send_idle_riders_to_sleep(&self.simulation);
        }
        self.draw_planks();
        self.advance_damage(Clock::Frames, tick);
        self.update_bridges();
    }

    pub(super) fn step_group(&mut self, id: InstanceId, seconds: f64) {
        self.locate(id);
        self.count_down(id, seconds);
        self.run(Clock::ByHand, seconds, |timing| if timing.group == id { seconds } else { 0.0 });
        self.draw_planks();
        if self.damaged.contains(&id) {
            self.animate(id, seconds);
        }
        self.update_bridges();
    }

    pub(super) fn step_plank(&mut self, group: InstanceId, plank: PlankId, seconds: f64) {
        self.locate(group);
        self.with_feet(Clock::ByHand, |simulation, _, feet| {
            simulation.step_plank(feet, plank, seconds, tick_fraction());
        });
        self.draw_planks();
        self.update_bridges();
    }

    fn run_automatic(&mut self, clock: Clock, tick: &Tick) {
        let longest = tick.scaled_seconds.max(tick.unscaled.seconds);
        // A deck that moved would have to take the bodies on it along, paused or not.
        let is_paused = clock == Clock::Ticks && frame::pause::is_paused();
        let waiting =
            if is_paused { self.walkers.groups_near_stopped_bodies() } else { Vec::new() };
        self.run(clock, longest, |timing| {
            let runs = timing.is_automatic && !waiting.contains(&timing.group);
            if runs { timing.seconds(tick) } else { 0.0 }
        });
    }

    /// Steps the planks together. None of them is given more than `seconds`.
    fn run(&mut self, clock: Clock, seconds: f64, seconds_for: impl Fn(&Timing) -> f64) {
        self.with_feet(clock, |simulation, timings, feet| {
            let seconds_for = &|plank: PlankId| timings[plank].as_ref().map_or(0.0, &seconds_for);
            simulation
                .step(feet, &Step { clock, seconds, seconds_for, tick_fraction: tick_fraction() });
        });
    }

    /// Reads the feet from the game for `step`, and takes up what it did.
    fn with_feet(
        &mut self,
        clock: Clock,
        step: impl FnOnce(&mut Simulation, &[Option<Timing>], &mut [&mut Foot]),
    ) {
        self.walkers.read(&self.simulation, &mut self.events);
        let mut feet = self.walkers.feet();
        step(&mut self.simulation, &self.timings, &mut feet);
        if clock != Clock::Ticks {
            // A deck is drawn between two ticks only if the bodies on it are.
            let fraction_for = |span| {
                let is_automatic =
                    self.groups.get(&id_of(span)).is_some_and(|group| group.is_automatic);
                if is_automatic && frame::is_interpolating() { tick_fraction() } else { 1.0 }
            };
            self.simulation.show(&mut feet, &fraction_for);
        }
        self.handle_events();
    }

    pub(super) fn handle_events(&mut self) {
        for event in take(&mut self.simulation.events) {
            self.handle_event(event);
        }
    }

    fn handle_event(&mut self, event: bridge::Event) {
        use bridge::Event::{Entered, Exited, Landed, Outgrown, Overloaded, SteppedOn};
        match event {
            Entered { span, foot } => self.queue_signal(span, foot, Signal::RiderEntered),
            Exited { span, foot } => self.queue_signal(span, foot, Signal::RiderExited),
            Landed { span, foot, speed } => {
                self.queue_signal(span, foot, |subject| Signal::RiderLanded { subject, speed })
            }
            SteppedOn { span, index, foot } => self.step_on(id_of(span), index, foot),
            Overloaded { span, index, weight } => self.overload(id_of(span), index, weight),
            Outgrown { span } => self.look_around(id_of(span)),
        }
    }

    fn queue_signal(&mut self, span: SpanId, foot: FootId, signal: impl Fn(InstanceId) -> Signal) {
        if let Some(subject) = self.subject_of(foot) {
            self.events.push(Event::new(id_of(span), signal(subject)));
        }
    }

    fn step_on(&mut self, id: InstanceId, index: usize, foot: FootId) {
        let Some(subject) = self.subject_of(foot) else { return };
        let Some(group) = self.groups.get(&id) else { return };
        if let Some(plank) = group.row.plank_node(index) {
            self.events.push(Event::new(plank, Signal::SteppedOn(subject)));
        }
        if group.bridge.is_some() {
            self.events.push(Event::new(id, Signal::PlankSteppedOn { index, subject }));
            self.start_trembling(id, index);
        }
    }

    fn subject_of(&self, foot: FootId) -> Option<InstanceId> {
        Some(self.walkers.all.get(&id_of(foot))?.subject.id())
    }

    fn draw_planks(&mut self) {
        // Neighbours come together, so this looks a group up once for many planks.
        for moves in self.simulation.moves.chunk_by(|a, b| a.span == b.span) {
            let id = id_of(moves[0].span);
            if let Some(group) = self.groups.get_mut(&id) {
                group.row.show(moves, &mut self.events);
                self.to_redraw.insert(id);
            }
        }
        self.simulation.moves.clear();
    }

    fn lean_walkers(&mut self, tick: &Tick) {
        let mut riding = Vec::new();
        for walker in self.walkers.all.values() {
            let plank = walker.foot.underfoot().map(|underfoot| underfoot.plank);
            let timing = plank.and_then(|plank| self.timings[plank].as_ref());
            walker.lean(tick, timing.map(|timing| timing.seconds(tick)));
            if let Some(timing) = timing {
                riding.push((timing.group, &walker.subject));
            }
        }
        for riders in riding.chunk_by(|a, b| a.0 == b.0) {
            if let Some(group) = self.groups.get_mut(&riders[0].0) {
                group.row.stay_under(&mut riders.iter().map(|&(_, rider)| rider));
            }
        }
    }

    fn update_bridges(&mut self) {
        for id in take(&mut self.to_redraw) {
            let Some((group, bridge)) = self.groups.get(&id).zip(self.bridge(id)) else { continue };
            bridge.draw();
            let structure = bridge.structure();
            let is_displaced = group.row.is_displaced() || structure.damage.borrow().is_moving();
            if structure.is_displaced.replace(is_displaced) != is_displaced {
                self.events.push(Event::started_or_settled(id, is_displaced));
            }
        }
    }
}
