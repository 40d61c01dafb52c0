//! A deck that is solid where it is drawn. It moves on physics ticks, as the bodies on it do.

use super::slab::{Beyond, WIDEST_STRIDE};
use super::{Motion, Slab, Span};
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::ops::Range;

/// A slab is left where it is until it is this many pixels out. Each move wakes the bodies on it,
/// and their own trembling moves it, so without this they would never sleep.
const DEAD_ZONE: f64 = 0.02;
/// The dead zone where no body is near. Reshaping a slab is by far the dearest part of a bridge in 3D.
const FAR_DEAD_ZONE: f64 = 3.0;
/// How fast, in pixels a second, a plank that was held down catches up.
const RELEASE_SPEED: f64 = 240.0;

#[derive(Debug, Default)]
pub struct SolidDeck {
    /// Where each plank was before the latest step, and where it is.
    before: Vec<Motion>,
    now: Vec<Motion>,
    /// The slabs as physics has them.
    slabs: Vec<Option<Slab>>,
    /// The planks that have yet to be drawn where they are.
    unshown: BTreeSet<usize>,
    /// The planks whose slabs may have to move.
    touched: BTreeSet<usize>,
    /// The planks that a body under a ceiling is keeping down, with where they would be.
    held: BTreeMap<usize, Motion>,
    /// The planks that a body may touch in the coming tick.
    watched: Vec<Range<usize>>,
    /// The slabs that have been left out of place, because no body was near.
    neglected: BTreeSet<usize>,
}

impl SolidDeck {
    /// Takes up a new layout, with these motions.
    pub fn reset(&mut self, motions: Vec<Motion>) {
        self.slabs.resize(motions.len(), None);
        self.touched = (0..motions.len()).collect();
        self.neglected.clear();
        if motions.len() != self.now.len() {
            (self.before, self.now) = (motions.clone(), motions);
            self.unshown.clear();
            self.held.clear();
        } else {
            for (index, motion) in motions.into_iter().enumerate() {
                self.aim(index, motion);
            }
        }
    }

    pub fn motions(&self) -> &[Motion] {
        &self.now
    }

    /// The slabs of these planks, as physics has them.
    pub fn slabs(&self, planks: Range<usize>) -> &[Option<Slab>] {
        self.slabs.get(planks).unwrap_or_default()
    }

    pub fn is_still(&self) -> bool {
        self.unshown.is_empty() && self.touched.is_empty() && self.held.is_empty()
    }

    /// Takes note of a change at a hole, whose two edges are shaped to suit each other.
    pub fn touch_hole(&mut self, index: usize) {
        self.touch(index, WIDEST_STRIDE + 1);
    }

    pub fn begin_step(&mut self) {
        for &index in &self.unshown {
            self.before[index] = self.now[index];
        }
    }

    /// Moves a plank, unless it is being held down.
    pub fn aim(&mut self, index: usize, motion: Motion) {
        match self.held.get_mut(&index) {
            Some(wanted) => *wanted = motion,
            None => self.set(index, motion),
        }
    }

    /// Lets the planks that were held down rise for this long.
    pub fn end_step(&mut self, span: &Span, seconds: f64) {
        for (index, wanted) in take(&mut self.held) {
            self.approach(span, index, wanted, span.layout.units.of(RELEASE_SPEED) * seconds);
        }
    }

    /// Takes back as much of the latest step as lifted any of these planks by more than `room`.
    pub fn hold_down(&mut self, span: &Span, planks: Range<usize>, room: f64) {
        for index in planks.start.saturating_sub(1)..self.now.len().min(planks.end + 1) {
            let wanted = self.held.remove(&index).unwrap_or(self.now[index]);
            self.approach(span, index, wanted, room);
        }
    }

    /// Takes note of which planks bodies are near.
    pub fn watch(&mut self, watched: Vec<Range<usize>>) {
        for planks in &watched {
            self.touched.extend(self.neglected.range(planks.clone()));
        }
        self.watched = watched;
    }

    /// The slabs that have to move, each as physics has it and as it should be.
    pub fn changes(&self, span: &Span, planks: Range<usize>) -> Vec<(usize, [Option<Slab>; 2])> {
        let change = |&index: &usize| {
            let (old, new) = (self.slabs[index], Slab::of(span, index, Some(&self.now)));
            let dead_zone = span.layout.units.of(if self.may_neglect(index) {
                FAR_DEAD_ZONE
            } else {
                DEAD_ZONE
            });
            let is_near_enough = |(old, new): (Slab, Slab)| {
                Slab { top: new.top, bevels: new.bevels, is_displaced: true, ..old } == new
                    && new.shifts_from(&old).iter().all(|shift| shift.length() < dead_zone)
            };
            (old != new && !old.zip(new).is_some_and(is_near_enough)).then_some((index, [old, new]))
        };
        self.touched.range(planks).filter_map(change).collect()
    }

    /// Takes note that physics is being given the slabs that it returns.
    pub fn commit(&mut self, span: &Span) -> Vec<(usize, Option<Slab>)> {
        let changes = self.changes(span, 0..self.now.len());
        for index in take(&mut self.touched) {
            if self.may_neglect(index) {
                self.neglected.insert(index);
            } else {
                self.neglected.remove(&index);
            }
        }
        let note = |(index, [_, new]): (usize, [Option<Slab>; 2])| {
            self.slabs[index] = new;
            (index, new)
        };
        changes.into_iter().map(note).collect()
    }

    /// A slab whose plank has stopped is always put right, for the game's own rays.
    fn may_neglect(&self, index: usize) -> bool {
        self.now[index].moving && !self.watched.iter().any(|planks| planks.contains(&index))
    }

    /// Where a plank is drawn, `fraction` of the way through the latest step.
    pub fn shown(&self, index: usize, fraction: f64) -> Motion {
        let (before, now) = (self.before[index], self.now[index]);
        if before == now { now } else { Motion { moving: true, ..before.lerp(now, fraction) } }
    }

    /// The planks that have to be drawn again.
    pub fn take_unshown(&mut self) -> Vec<usize> {
        let all = self.unshown.iter().copied().collect();
        self.unshown.retain(|&index| self.before[index] != self.now[index]);
        all
    }

    fn set(&mut self, index: usize, motion: Motion) {
        if std::mem::replace(&mut self.now[index], motion) != motion {
            self.unshown.insert(index);
            let is_at_hole = |slab: Slab| slab.is_broken || slab.beyond.contains(&Beyond::Hole);
            if self.slabs[index].is_some_and(is_at_hole) {
                self.touch_hole(index);
            } else {
                // Its neighbours share its edges.
                self.touch(index, 1);
            }
        }
    }

    fn touch(&mut self, index: usize, reach: usize) {
        self.touched.extend(index.saturating_sub(reach)..self.now.len().min(index + reach + 1));
    }

    /// Goes from where the plank was towards `wanted`, until some part of it has risen by `room`.
    fn approach(&mut self, span: &Span, index: usize, wanted: Motion, room: f64) {
        let (before, half) = (self.before[index], span.planks()[index].size / 2.0);
        let step = wanted.plus(before, -1.0);
        let turning = step.tilt_degrees.abs() * half.x + step.slope_degrees.abs() * half.y;
        let rise = turning.to_radians() - step.sink;
        if rise > room {
            self.held.insert(index, wanted);
            self.set(index, before.lerp(wanted, room / rise));
        } else {
            self.set(index, wanted);
        }
    }
}
