//! Turning loads into what drives each plank.

use super::{GROUND, Load, Network, PlankId, StandingLoad, Tally};
use crate::bridge::rope::Rope;
use smallvec::{SmallVec, smallvec};
use std::collections::BTreeSet;
use std::mem::take;

#[derive(Debug, Default)]
pub(super) struct Loads {
    passing: Vec<Load>,
    on_ropes: BTreeSet<PlankId>,
    sagging: Vec<PlankId>,
    pub ropes_changed: bool,
}

/// A plank that bears a share of a weight on or near it.
struct Bearer {
    plank: PlankId,
    rope: Rope,
    share: f64,
}

impl Loads {
    pub fn forget(&mut self, plank: PlankId) {
        self.passing.retain(|load| load.plank != plank);
        self.ropes_changed |= self.on_ropes.remove(&plank);
    }

    pub fn is_idle(&self) -> bool {
        self.passing.is_empty() && !self.ropes_changed
    }
}

impl Network {
    /// Sets the load that stays on a plank until it is set again.
    pub fn set_standing_load(&mut self, Load { plank, weight, off_center }: Load) {
        self.planks[plank].standing = StandingLoad { weight, off_center };
        self.reload(plank);
    }

    /// Replaces the loads of all riders and pushes.
    pub fn set_passing_loads(&mut self, loads: &[Load]) {
        if self.loads.passing != loads {
            let mut old = take(&mut self.loads.passing);
            for load in &old {
                self.planks[load.plank].passing = Tally::default();
            }
            for load in loads {
                self.planks[load.plank].passing.add(load.weight, load.off_center);
            }
            for load in old.iter().chain(loads) {
                self.reload(load.plank);
            }
            old.clear();
            old.extend(loads);
            self.loads.passing = old;
        }
        if take(&mut self.loads.ropes_changed) {
            self.hang_ropes();
        }
    }

    pub(super) fn reload(&mut self, plank: PlankId) {
        let tally = self.tally(plank);
        let drive = tally.limited(self.planks[plank].rule.crowd_limit);
        if self.planks[plank].rope.is_none() {
            return self.drive(plank, drive);
        }
        self.drive(plank, [self.drives[plank][0], drive[1]]);
        self.loads.ropes_changed = true;
        if tally.weight == 0.0 {
            self.loads.on_ropes.remove(&plank);
        } else {
            self.loads.on_ropes.insert(plank);
        }
    }

    fn tally(&self, plank: PlankId) -> Tally {
        let state = &self.planks[plank];
        let mut tally = state.passing;
        tally.add(state.standing.weight, state.standing.off_center);
        tally
    }

    fn drive(&mut self, plank: PlankId, drive: [f64; 2]) {
        if std::mem::replace(&mut self.drives[plank], drive) != drive {
            let was_awake = self.is_awake[plank];
            self.wake(plank);
            if !was_awake {
                // Waking spreads one plank a frame. The head start keeps slow frames in step.
                self.wake_followers(plank, 2);
            }
        }
    }

    /// Works out the shape that every loaded rope would hang in.
    fn hang_ropes(&mut self) {
        let old = take(&mut self.loads.sagging);
        for &plank in &old {
            self.planks[plank].sag = Tally::default();
        }
        for plank in self.loads.on_ropes.clone() {
            self.sag_around(plank);
        }
        for plank in old.into_iter().chain(self.loads.sagging.clone()) {
            let state = &self.planks[plank];
            if state.rope.is_some() {
                let [sag, _] = state.sag.limited(state.rule.crowd_limit);
                self.drive(plank, [sag, self.drives[plank][1]]);
            }
        }
    }

    /// A round dip is the sum of the pointed ones that the weight would make if it were spread over
    /// the planks nearby, scaled to be as deep underfoot as one of them.
    fn sag_around(&mut self, loaded: PlankId) {
        let Some(rope) = self.rope(loaded).copied() else { return };
        let (bearers, middle) = self.bearers(loaded, rope);
        let sag_at = |at: usize| -> f64 {
            let from_one = |(from, bearer): (usize, &Bearer)| {
                let (first, last) = (&bearers[from.min(at)].rope, &bearers[from.max(at)].rope);
                let fading = rope.rule.spread.powi(from.abs_diff(at) as i32);
                bearer.share * first.slack[0] * last.slack[1] * fading
            };
            bearers.iter().enumerate().map(from_one).sum()
        };
        let weight = self.tally(loaded).weight * (rope.slack[0] * rope.slack[1] / sag_at(middle));
        for (at, bearer) in bearers.iter().enumerate() {
            self.sag(bearer.plank, weight * sag_at(at));
        }
        for (side, edge) in [0, bearers.len() - 1].into_iter().enumerate() {
            let mut share = weight * sag_at(edge) / bearers[edge].rope.slack[side];
            let mut plank = self.planks[bearers[edge].plank].links[side].plank();
            while plank != GROUND
                && let Some(&next) = self.rope(plank)
            {
                share *= rope.rule.spread;
                if (share * rope.rule.depth).abs() < rope.faintest {
                    break;
                }
                self.sag(plank, share * next.slack[side]);
                plank = self.planks[plank].links[side].plank();
            }
        }
    }

    /// The planks that a weight is spread over, in order, and which of them is the loaded one.
    fn bearers(&self, loaded: PlankId, rope: Rope) -> (SmallVec<[Bearer; 9]>, usize) {
        let mut bearers: SmallVec<_> = smallvec![Bearer { plank: loaded, rope, share: 1.0 }];
        let mut middle = 0;
        for side in 0..2 {
            let mut plank = loaded;
            for away in 1..=rope.rounding.ceil() as usize {
                plank = self.planks[plank].links[side].plank();
                let Some(&next) = self.rope(plank) else { break };
                let bearer = Bearer { plank, rope: next, share: Rope::share(rope.rounding, away) };
                bearers.insert(if side == 0 { 0 } else { bearers.len() }, bearer);
                middle += 1 - side;
            }
        }
        (bearers, middle)
    }

    fn sag(&mut self, plank: PlankId, weight: f64) {
        if self.planks[plank].sag == Tally::default() {
            self.loads.sagging.push(plank);
        }
        self.planks[plank].sag.add(weight, 0.0);
    }
}
