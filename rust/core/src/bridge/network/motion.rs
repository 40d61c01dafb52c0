//! Moving the awake planks, and putting them back to sleep.

use super::{Cell, Link, Load, Motion, Network, PlankId};
use crate::spring::{SpringStep, blend};
use std::mem::take;

/// An unloaded plank this close to rest (pixels, or units of side) goes there exactly.
const REST: f64 = 3e-4;
/// A plank this close to its target stops. Small enough that, even at the largest spread, an
/// unloaded plank gets to `REST` first.
const DOZE: f64 = 1e-7;

/// Waking spreads by one plank after every step, and this often within a long one.
const SUB_STEPS_PER_WAKING: u32 = 4;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    movers: Vec<Mover>,
    next: Vec<[f64; 2]>,
    loads: Vec<Load>,
    /// Planks that changed in this step, and whether that brought them to rest.
    stirring: Vec<(PlankId, bool)>,
    /// The last answers from `blend` and `SpringStep::new`: nearly all planks ask the same.
    blend: ([f64; 2], f64),
    spring: ([f64; 3], SpringStep),
}

/// All that a sub-step needs to know about one plank.
#[derive(Clone, Copy, Debug)]
struct Mover {
    plank: PlankId,
    /// Its value when the step began.
    start: [f64; 2],
    neighbours: [PlankId; 2],
    from_neighbours: [f64; 2],
    from_drive: [f64; 2],
    law: Law,
}

#[derive(Clone, Copy, Debug)]
enum Law {
    Ease(f64),
    Spring(SpringStep),
}

impl Network {
    /// Advances the planks together: every sub-step reads one snapshot, so order does not matter.
    ///
    /// `seconds_for` gives each plank's step, 0 to leave it be. `loads_at` lists the passing loads
    /// for the sub-step that ends a given share through the step. `moves` gains every plank that was stepped.
    /// The callbacks are `dyn` so that this is compiled here, for speed, and not in the extension, for size.
    #[inline(never)]
    pub fn advance(
        &mut self,
        sub_steps: u32,
        seconds_for: &dyn Fn(PlankId) -> f64,
        loads_at: &mut dyn FnMut(f64, &Self, &mut Vec<Load>),
        moves: &mut Vec<(PlankId, Motion)>,
    ) {
        let (mut movers, mut next) = (take(&mut self.scratch.movers), take(&mut self.scratch.next));
        let mut loads = take(&mut self.scratch.loads);
        let mut seen = 0;
        for sub_step in 0..sub_steps {
            loads.clear();
            loads_at(f64::from(sub_step + 1) / f64::from(sub_steps), self, &mut loads);
            self.set_passing_loads(&loads);
            if sub_step % SUB_STEPS_PER_WAKING == 0 {
                movers.iter().for_each(|mover| self.pass_on(mover.plank));
            }
            while let Some(&plank) = self.awake.get(seen) {
                seen += 1;
                let seconds = if self.cells[plank].awake { seconds_for(plank) } else { 0.0 };
                if seconds > 0.0 {
                    movers.push(self.mover(plank, seconds / f64::from(sub_steps)));
                }
            }
            next.extend(movers.iter().map(|mover| self.next_value(mover)));
            for (mover, value) in movers.iter().zip(next.drain(..)) {
                self.values[mover.plank] = value;
            }
        }
        self.conclude(&movers);
        moves.extend(movers.iter().map(|mover| (mover.plank, self.motion(mover.plank))));
        let cells = &mut self.cells;
        self.awake.retain(|&plank| {
            cells[plank].listed = cells[plank].awake;
            cells[plank].listed
        });
        // In slot order, which is the order in memory of the planks and of their nodes.
        self.awake.sort_unstable();
        movers.clear();
        (self.scratch.movers, self.scratch.next, self.scratch.loads) = (movers, next, loads);
    }

    /// Advances one plank against its neighbours as they are now.
    pub fn advance_alone(&mut self, plank: PlankId, seconds: f64) -> Motion {
        let mover = self.mover(plank, seconds);
        self.values[plank] = self.next_value(&mover);
        self.conclude(&[mover]);
        self.motion(plank)
    }

    fn mover(&mut self, plank: PlankId, seconds: f64) -> Mover {
        let (cell, scratch) = (&self.cells[plank], &mut self.scratch);
        let law = if let Some(rope) = &cell.rope {
            let key = [rope.rule.response_seconds, rope.rule.bounce, seconds.min(1e6)];
            if scratch.spring.0 != key {
                scratch.spring = (key, SpringStep::new(key[0], key[1], key[2]));
            }
            Law::Spring(scratch.spring.1)
        } else {
            let key = [cell.rule.response, seconds];
            if scratch.blend.0 != key {
                scratch.blend = (key, blend(key[0], key[1]));
            }
            Law::Ease(scratch.blend.1)
        };
        self.mover_under(plank, law)
    }

    fn mover_under(&self, plank: PlankId, law: Law) -> Mover {
        let Cell { rule, rope, links, .. } = &self.cells[plank];
        let share =
            [1.0, 1.0 / 2.0, 1.0 / 3.0][links.iter().filter(|&&link| link != Link::Free).count()];
        let (from_neighbours, from_drive) = match rope {
            Some(rope) => ([0.0; 2], [rope.rule.depth, 0.0]),
            None => (
                [rule.sink_spread * share, rule.tilt_spread * share],
                [rule.sink_per_weight * share, share],
            ),
        };
        Mover {
            plank,
            start: self.values[plank],
            neighbours: links.map(Link::slot),
            from_neighbours,
            from_drive,
            law,
        }
    }

    #[inline]
    fn target(&self, mover: &Mover) -> [f64; 2] {
        let (up, down) = (self.values[mover.neighbours[0]], self.values[mover.neighbours[1]]);
        let drive = self.drives[mover.plank];
        let part = |at: usize| {
            (up[at] + down[at]) * mover.from_neighbours[at] + drive[at] * mover.from_drive[at]
        };
        [part(0), part(1)]
    }

    #[inline]
    fn next_value(&self, mover: &Mover) -> [f64; 2] {
        let ([sink, other], target) = (self.values[mover.plank], self.target(mover));
        match mover.law {
            Law::Ease(blend) => {
                [sink + (target[0] - sink) * blend, other + (target[1] - other) * blend]
            }
            Law::Spring(spring) => spring.apply(sink, other, target[0]).into(),
        }
    }

    /// Decides who rests, sleeps or wakes the neighbours.
    fn conclude(&mut self, movers: &[Mover]) {
        let mut stirring = take(&mut self.scratch.stirring);
        for mover in movers {
            let (plank, target) = (mover.plank, self.target(mover));
            let value = self.values[plank];
            let rests = self.drives[plank] == [0.0; 2] && size(value).max(size(target)) < REST;
            let is_far_from =
                |other: [f64; 2]| size([other[0] - value[0], other[1] - value[1]]) > DOZE;
            let moving = !rests && (is_far_from(target) || is_far_from(mover.start));
            self.cells[plank].awake = moving;
            if moving || (rests && value != [0.0; 2]) {
                stirring.push((plank, rests));
            }
        }
        for (plank, rests) in stirring.drain(..) {
            if rests {
                self.values[plank] = [0.0; 2];
            } else {
                self.wake(plank);
            }
            self.pass_on(plank);
        }
        self.scratch.stirring = stirring;
    }

    /// Wakes the followers, but not one at rest that would only be put back: it and the plank
    /// beside it would keep each other awake for ever.
    fn pass_on(&mut self, plank: PlankId) {
        for at in 0..self.cells[plank].followers.len() {
            let follower = self.cells[plank].followers[at];
            let would_move =
                || size(self.target(&self.mover_under(follower, Law::Ease(0.0)))) >= REST;
            if !self.cells[follower].awake && (self.values[follower] != [0.0; 2] || would_move()) {
                self.wake(follower);
            }
        }
    }

    pub fn motion(&self, plank: PlankId) -> Motion {
        let (cell, [sink, side]) = (&self.cells[plank], self.values[plank]);
        let tilt_degrees = match &cell.rope {
            // A plank at rest lies flat, even beside one that has not quite stopped.
            Some(_) if sink == 0.0 => 0.0,
            Some(rope) => {
                let [before, after] = cell.links.map(|link| match link {
                    Link::Plank(neighbour) => self.values[neighbour][0],
                    // The anchor is half a plank away and does not sink.
                    Link::Anchor => -sink,
                    Link::Free => sink,
                });
                ((after - before) / (2.0 * rope.pitch)).atan().to_degrees()
            }
            None => (side * cell.rule.tilt_gain_degrees)
                .clamp(-cell.rule.max_tilt_degrees, cell.rule.max_tilt_degrees),
        };
        Motion { sink, tilt_degrees, moving: cell.awake }
    }
}

fn size([a, b]: [f64; 2]) -> f64 {
    a.abs().max(b.abs())
}
