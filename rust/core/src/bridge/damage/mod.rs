//! What has been done to one bridge: cuts, planks that tremble, and planks that have fallen.

mod collapse;
mod debris;
#[cfg(test)]
mod tests;

pub use collapse::{Collapse, Hanging};
pub use debris::{Fall, Loose};

use glam::DAffine3;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

/// Timers that are this near their end have ended, so that rounding never costs a whole frame.
const SLACK_SECONDS: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DamageEvent {
    Trembled(usize),
    Broke(usize),
    /// The last plank of a running collapse has fallen.
    Crumbled,
}

#[derive(Debug, Default)]
pub struct Damage {
    /// The planks after which the ropes are cut.
    cuts: BTreeSet<usize>,
    collapse: Option<Collapse>,
    is_swinging: bool,
    /// Where each plank of a collapsed deck hangs.
    hanging: BTreeMap<usize, DAffine3>,
    /// The planks that a running collapse has yet to reach, the soonest last.
    scheduled: Vec<ScheduledFall>,
    is_crumbling: bool,
    /// The planks that tremble, and the time at which each falls.
    trembling: BTreeMap<usize, f64>,
    broken: BTreeSet<usize>,
    /// The broken planks that are still in sight: where each came loose, once known, and how long ago.
    falling: BTreeMap<usize, (Option<DAffine3>, f64)>,
    /// The time for breaking, which may pass on physics ticks, and the time for drawing.
    now: f64,
    drawn_seconds: f64,
    events: Vec<DamageEvent>,
}

#[derive(Clone, Copy, Debug)]
struct ScheduledFall {
    index: usize,
    trembles_at: f64,
    falls_at: f64,
}

impl Damage {
    pub fn is_cut_after(&self, index: usize) -> bool {
        self.cuts.contains(&index)
    }

    pub fn cuts(&self) -> &BTreeSet<usize> {
        &self.cuts
    }

    pub fn has_collapsed(&self) -> bool {
        self.collapse.is_some()
    }

    pub fn broken(&self) -> &BTreeSet<usize> {
        &self.broken
    }

    /// Where a plank of a collapsed deck is tied.
    pub fn hanging(&self, index: usize) -> Option<DAffine3> {
        self.hanging.get(&index).copied()
    }

    /// Every plank that has been drawn by [`Self::animate`].
    pub fn loose_planks(&self) -> impl Iterator<Item = usize> {
        self.hanging.keys().chain(self.trembling.keys()).chain(&self.broken).copied()
    }

    /// The planks that are not there to be stood on.
    pub fn missing_planks(&self) -> impl Iterator<Item = usize> {
        self.hanging.keys().chain(&self.broken).copied()
    }

    pub fn is_moving(&self) -> bool {
        self.is_swinging || !self.trembling.is_empty() || !self.falling.is_empty()
    }

    /// Whether time passing would change nothing.
    pub fn is_idle(&self) -> bool {
        !self.is_moving() && !self.is_crumbling && self.events.is_empty()
    }

    /// Cuts the ropes after a plank. A deck gives its `collapse`, for a split after that many planks.
    /// A second cut in a deck drops the planks between the two.
    pub fn cut(&mut self, index: usize, collapse: impl FnOnce(usize) -> Option<Collapse>) {
        if !self.cuts.insert(index) {
            return;
        }
        let Some(Collapse { planks, split, .. }) = &self.collapse else {
            self.collapse = collapse(index + 1);
            self.is_swinging = self.collapse.is_some();
            return self.note_hanging();
        };
        let Some(at) = planks.iter().position(|plank| plank.index == Some(index)) else { return };
        let between = &planks[(at + 1).min(*split)..(at + 1).max(*split)];
        for index in between.iter().filter_map(|plank| plank.index).collect::<Vec<_>>() {
            // The rope that ran between them goes too.
            self.cuts.insert(index);
            self.snap(index);
        }
    }

    /// Breaks a plank now.
    pub fn snap(&mut self, index: usize) {
        if self.broken.insert(index) {
            self.trembling.remove(&index);
            self.falling.insert(index, (None, 0.0));
            self.events.push(DamageEvent::Broke(index));
        }
    }

    /// Breaks a plank after it has trembled for `seconds`, unless it is due to sooner.
    pub fn tremble(&mut self, index: usize, seconds: f64) {
        self.tremble_until(index, self.now + seconds);
    }

    /// Runs a collapse outwards from one of `count` planks.
    pub fn crumble(
        &mut self,
        from: usize,
        count: usize,
        planks_per_second: f64,
        tremble_seconds: f64,
    ) {
        let fall = |index: usize| {
            let trembles_at = self.now + index.abs_diff(from) as f64 / planks_per_second;
            ScheduledFall { index, trembles_at, falls_at: trembles_at + tremble_seconds }
        };
        let mut falls: Vec<_> = (0..count).map(fall).collect();
        for earlier in take(&mut self.scheduled) {
            if let Some(fall) = falls.get_mut(earlier.index) {
                fall.trembles_at = fall.trembles_at.min(earlier.trembles_at);
                fall.falls_at = fall.falls_at.min(earlier.falls_at);
            }
        }
        self.scheduled = falls;
        self.scheduled.sort_unstable_by(|a, b| {
            b.trembles_at.total_cmp(&a.trembles_at).then(b.index.cmp(&a.index))
        });
        self.is_crumbling = true;
    }

    /// Lets time pass for breaking, and returns what has happened since it was last asked.
    pub fn count_down(&mut self, seconds: f64) -> Vec<DamageEvent> {
        self.now += seconds;
        let now = self.now + SLACK_SECONDS;
        while let Some(fall) = self.scheduled.pop_if(|fall| fall.trembles_at <= now) {
            self.tremble_until(fall.index, fall.falls_at);
        }
        let due: Vec<_> = self.trembling.extract_if(.., |_, falls_at| *falls_at <= now).collect();
        for (index, _) in due {
            self.snap(index);
        }
        while self.scheduled.pop_if(|fall| self.broken.contains(&fall.index)).is_some() {}
        if self.scheduled.is_empty() && self.trembling.is_empty() && take(&mut self.is_crumbling) {
            self.events.push(DamageEvent::Crumbled);
        }
        take(&mut self.events)
    }

    /// Lets time pass for drawing, and returns the planks that have to be drawn. `tied` gives where
    /// the simulation has a plank.
    pub fn animate(
        &mut self,
        seconds: f64,
        fall: Fall,
        tied: &dyn Fn(usize) -> DAffine3,
    ) -> Vec<(usize, Loose)> {
        self.drawn_seconds += seconds;
        let mut drawn = Vec::new();
        if self.is_swinging
            && let Some(collapse) = &mut self.collapse
        {
            collapse.advance(seconds);
            self.is_swinging = !collapse.is_over();
            self.note_hanging();
            let whole = self.hanging.iter().filter(|(index, _)| !self.broken.contains(index));
            drawn.extend(whole.map(|(&index, &pose)| {
                (index, Loose { pose, opacity: 1.0, moving: self.is_swinging })
            }));
        }
        let tied = |index: usize| self.hanging.get(&index).copied().unwrap_or_else(|| tied(index));
        for &index in self.trembling.keys() {
            drawn.push((index, fall.trembling(tied(index), index, self.drawn_seconds)));
        }
        self.falling.retain(|&index, (start, age)| {
            *age += seconds;
            let loose = fall.dropped(*start.get_or_insert_with(|| tied(index)), index, *age);
            drawn.push((index, loose));
            loose.moving
        });
        drawn
    }

    /// Follows planks that the game has added, moved or taken away. `new_index` gives where each is now.
    pub fn renumber(&mut self, new_index: &dyn Fn(usize) -> Option<usize>) {
        fn rekey<T>(map: &mut BTreeMap<usize, T>, new_index: &dyn Fn(usize) -> Option<usize>) {
            for (index, value) in take(map) {
                if let Some(index) = new_index(index) {
                    map.insert(index, value);
                }
            }
        }
        rekey(&mut self.trembling, new_index);
        rekey(&mut self.falling, new_index);
        for set in [&mut self.cuts, &mut self.broken] {
            *set = take(set).into_iter().filter_map(new_index).collect();
        }
        self.scheduled
            .retain_mut(|fall| new_index(fall.index).map(|index| fall.index = index).is_some());
        if let Some(collapse) = &mut self.collapse {
            for plank in &mut collapse.planks {
                plank.index = plank.index.and_then(new_index);
            }
        }
        self.note_hanging();
    }

    fn tremble_until(&mut self, index: usize, falls_at: f64) {
        if self.broken.contains(&index) {
            return;
        }
        let known = self.trembling.entry(index).or_insert_with(|| {
            self.events.push(DamageEvent::Trembled(index));
            falls_at
        });
        *known = known.min(falls_at);
    }

    fn note_hanging(&mut self) {
        self.hanging.clear();
        let Some(collapse) = &self.collapse else { return };
        for (plank, pose) in collapse.planks.iter().zip(collapse.poses()) {
            if let Some(index) = plank.index {
                self.hanging.insert(index, pose);
            }
        }
    }
}
