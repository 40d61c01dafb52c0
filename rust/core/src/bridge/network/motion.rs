//! Moving the awake planks, and putting them back to sleep. The helpers are always inlined, because
//! passing their results through memory stalls the loop.

use super::{Link, Load, Network, PlankId, PlankState};
use crate::bridge::rope::Rope;
use crate::bridge::{Motion, Rule};
use crate::spring::{SpringStep, blend};
use std::mem::take;

/// An unloaded plank this close to rest (pixels, or units of side) goes there exactly.
const REST: f64 = 3e-4;
/// A plank this close to its target stops. Small enough that, even at the largest spread, an
/// unloaded plank gets to `REST` first.
const SLEEP_DISTANCE: f64 = 1e-7;

/// Waking spreads by one plank after every step, and this often within a long one.
const SUB_STEPS_PER_WAKING: u32 = 4;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    steps: Vec<PlankStep>,
    next: Vec<[f64; 2]>,
    loads: Vec<Load>,
    /// Planks that changed in this step, and whether that brought them to rest.
    changed: Vec<(PlankId, bool)>,
    /// The last answer from `blend`, and this step's from `SpringStep::new`. Nearly all planks ask
    /// the same.
    blend: ([f64; 2], f64),
    springs: Vec<([f64; 3], SpringStep)>,
}

/// All that a sub-step needs to know about one plank.
#[derive(Clone, Copy, Debug)]
struct PlankStep {
    plank: PlankId,
    /// The plank's value when the step began.
    start: [f64; 2],
    neighbours: [PlankId; 2],
    from_neighbours: [f64; 2],
    from_drive: [f64; 2],
    /// The share of the way to its target that it covers in a sub-step.
    blend: f64,
    /// On a rope, which of the step's springs moves its sink instead.
    spring: Option<u32>,
}

impl Network {
    /// Advances the planks together: every sub-step reads one snapshot, so order does not matter.
    ///
    /// `seconds_for` gives each plank's step, 0 to leave it be. `loads_at` lists the passing loads
    /// for the sub-step that ends a given share through the step. `moved` hears of every plank that was stepped.
    pub fn advance(
        &mut self,
        sub_steps: u32,
        seconds_for: impl Fn(PlankId) -> f64,
        mut loads_at: impl FnMut(f64, &Self, &mut Vec<Load>),
        mut moved: impl FnMut(PlankId, Motion),
    ) {
        let (mut steps, mut next) = (take(&mut self.scratch.steps), take(&mut self.scratch.next));
        let mut loads = take(&mut self.scratch.loads);
        let mut seen = 0;
        for sub_step in 0..sub_steps {
            loads.clear();
            loads_at(f64::from(sub_step + 1) / f64::from(sub_steps), self, &mut loads);
            self.set_passing_loads(&loads);
            if sub_step % SUB_STEPS_PER_WAKING == 0 {
                for step in &steps {
                    self.pass_on(step.plank);
                }
            }
            while let Some(&plank) = self.awake.get(seen) {
                seen += 1;
                let seconds = if self.is_awake[plank] { seconds_for(plank) } else { 0.0 };
                if seconds > 0.0 {
                    steps.push(self.step_for(plank, seconds / f64::from(sub_steps)));
                }
            }
            next.extend(steps.iter().map(|step| self.next_value(step)));
            for (step, value) in steps.iter().zip(next.drain(..)) {
                self.values[step.plank] = value;
            }
        }
        self.conclude(&steps);
        for step in &steps {
            moved(step.plank, self.motion(step.plank));
        }
        for asleep in self.awake.extract_if(.., |plank| !self.is_awake[*plank]) {
            self.planks[asleep].listed = false;
        }
        // By number, which is the order in memory of the planks and of their nodes.
        self.awake.sort_unstable();
        steps.clear();
        (self.scratch.steps, self.scratch.next, self.scratch.loads) = (steps, next, loads);
    }

    /// Advances one plank against its neighbours as they are now.
    pub fn advance_alone(&mut self, plank: PlankId, seconds: f64) -> Motion {
        let step = self.step_for(plank, seconds);
        self.values[plank] = self.next_value(&step);
        self.conclude(&[step]);
        self.motion(plank)
    }

    #[inline(always)]
    fn step_for(&mut self, plank: PlankId, seconds: f64) -> PlankStep {
        let (state, scratch) = (&self.planks[plank], &mut self.scratch);
        let spring = state.rope.as_ref().map(|rope| {
            let key = [rope.rule.response_seconds, rope.rule.bounce, seconds.min(1e6)];
            if scratch.springs.last().is_none_or(|(last, _)| *last != key) {
                scratch.springs.push((key, SpringStep::new(key[0], key[1], key[2])));
            }
            scratch.springs.len() as u32 - 1
        });
        let key = [state.rule.response, seconds];
        if scratch.blend.0 != key {
            scratch.blend = (key, blend(key[0], key[1]));
        }
        PlankStep { blend: scratch.blend.1, spring, ..self.standstill(plank) }
    }

    /// A step that takes no time.
    #[inline(always)]
    fn standstill(&self, plank: PlankId) -> PlankStep {
        let PlankState { rule, rope, links, .. } = &self.planks[plank];
        let share =
            [1.0, 1.0 / 2.0, 1.0 / 3.0][links.iter().filter(|&&link| link != Link::Free).count()];
        let (sink_spread, sink_per_weight) = match rope {
            Some(rope) => (0.0, rope.rule.depth),
            None => (rule.sink_spread * share, rule.sink_per_weight * share),
        };
        PlankStep {
            plank,
            start: self.values[plank],
            neighbours: links.map(Link::plank),
            from_neighbours: [sink_spread, rule.tilt_spread * share],
            from_drive: [sink_per_weight, share],
            blend: 0.0,
            spring: None,
        }
    }

    #[inline(always)]
    fn target(&self, step: &PlankStep) -> [f64; 2] {
        let (up, down) = (self.values[step.neighbours[0]], self.values[step.neighbours[1]]);
        let drive = self.drives[step.plank];
        let part = |at: usize| {
            (up[at] + down[at]) * step.from_neighbours[at] + drive[at] * step.from_drive[at]
        };
        [part(0), part(1)]
    }

    #[inline(always)]
    fn next_value(&mut self, step: &PlankStep) -> [f64; 2] {
        let ([sink, side], target) = (self.values[step.plank], self.target(step));
        let side = side + (target[1] - side) * step.blend;
        let Some(spring) = step.spring else {
            return [sink + (target[0] - sink) * step.blend, side];
        };
        let speed = &mut self.planks[step.plank].speed;
        let (sink, next_speed) =
            self.scratch.springs[spring as usize].1.apply(sink, *speed, target[0]);
        *speed = next_speed;
        [sink, side]
    }

    /// Decides who rests, sleeps or wakes the neighbours.
    fn conclude(&mut self, steps: &[PlankStep]) {
        let mut changed = take(&mut self.scratch.changed);
        for step in steps {
            let (plank, target) = (step.plank, self.target(step));
            let (value, speed) = (self.values[plank], self.planks[plank].speed.abs());
            let rests =
                self.drives[plank] == [0.0; 2] && size(value).max(size(target)).max(speed) < REST;
            let is_far_from =
                |other: [f64; 2]| size([other[0] - value[0], other[1] - value[1]]) > SLEEP_DISTANCE;
            let moving = !rests
                && (is_far_from(target) || is_far_from(step.start) || speed > SLEEP_DISTANCE);
            self.is_awake[plank] &= moving;
            if moving || (rests && value != [0.0; 2]) {
                changed.push((plank, rests));
            }
        }
        for (plank, rests) in changed.drain(..) {
            if rests {
                (self.values[plank], self.planks[plank].speed) = ([0.0; 2], 0.0);
            } else {
                self.wake(plank);
            }
            self.pass_on(plank);
        }
        self.scratch.changed = changed;
        self.scratch.springs.clear();
    }

    /// Wakes the followers, but not one at rest that would only be put back: it and the plank
    /// beside it would keep each other awake for ever.
    #[inline(always)]
    fn pass_on(&mut self, plank: PlankId) {
        for at in 0..self.planks[plank].followers.len() {
            let follower = self.planks[plank].followers[at];
            if !self.is_awake[follower] {
                self.wake_if_it_would_move(follower);
            }
        }
    }

    #[cold]
    fn wake_if_it_would_move(&mut self, plank: PlankId) {
        if self.values[plank] != [0.0; 2] || size(self.target(&self.standstill(plank))) >= REST {
            self.wake(plank);
        }
    }

    #[inline(always)]
    pub fn motion(&self, plank: PlankId) -> Motion {
        let (state, [sink, side]) = (&self.planks[plank], self.values[plank]);
        let Rule { tilt_gain_degrees: gain, max_tilt_degrees: most, .. } = state.rule;
        let tilt_degrees = (side * gain).max(-most).min(most);
        // A plank at rest lies flat, even beside one that has not quite stopped.
        let (sink, slope_degrees) = match &state.rope {
            Some(rope) if sink != 0.0 => self.hang(plank, rope),
            _ => (sink, 0.0),
        };
        Motion { sink, tilt_degrees, slope_degrees, moving: self.is_awake[plank], ..Motion::REST }
    }

    /// A plank's sink on its rope, and its slope in degrees.
    fn hang(&self, plank: PlankId, rope: &Rope) -> (f64, f64) {
        let sink = rope.limit(self.values[plank][0]);
        let [before, after] = self.planks[plank].links.map(|link| match link {
            Link::Plank(other) => {
                let theirs = self.values[other][0];
                self.rope(other).map_or(theirs, |rope| rope.limit(theirs))
            }
            // The anchor is half a plank away and does not sink.
            Link::Anchor => -sink,
            Link::Free => sink,
        });
        (sink, ((after - before) / (2.0 * rope.pitch)).atan().to_degrees())
    }
}

fn size([a, b]: [f64; 2]) -> f64 {
    a.abs().max(b.abs())
}
