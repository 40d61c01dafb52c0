//! Turning loads into what drives each plank.

use super::{GROUND, Load, Network, PlankId, Tally};
use std::collections::BTreeSet;
use std::mem::take;

/// Sag below this many pixels is left out, which keeps a load's cost local.
const FAINT_SAG: f64 = 2e-3;

#[derive(Debug, Default)]
pub(super) struct Loads {
    passing: Vec<Load>,
    on_ropes: BTreeSet<PlankId>,
    sagging: Vec<PlankId>,
    pub ropes_changed: bool,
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
    pub fn set_standing_load(&mut self, load: Load) {
        self.cells[load.plank].standing = (load.weight, load.off_center);
        self.reload(load.plank);
    }

    /// Replaces the loads of all riders and pushes.
    pub fn set_passing_loads(&mut self, loads: &[Load]) {
        if self.loads.passing != loads {
            let mut old = take(&mut self.loads.passing);
            for load in &old {
                self.cells[load.plank].passing = Tally::default();
            }
            for load in loads {
                self.cells[load.plank].passing.add(load.weight, load.off_center);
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
        if self.cells[plank].rope.is_none() {
            self.drive(plank, tally.limited(self.cells[plank].rule.crowd_limit));
            return;
        }
        self.loads.ropes_changed = true;
        if tally.weight == 0.0 {
            self.loads.on_ropes.remove(&plank);
        } else {
            self.loads.on_ropes.insert(plank);
        }
    }

    fn tally(&self, plank: PlankId) -> Tally {
        let cell = &self.cells[plank];
        let mut tally = cell.passing;
        tally.add(cell.standing.0, cell.standing.1);
        tally
    }

    fn drive(&mut self, plank: PlankId, drive: [f64; 2]) {
        if std::mem::replace(&mut self.drives[plank], drive) != drive {
            let was_awake = self.cells[plank].awake;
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
            self.cells[plank].sag = Tally::default();
        }
        for plank in self.loads.on_ropes.clone() {
            self.sag_around(plank);
        }
        for plank in old.into_iter().chain(self.loads.sagging.clone()) {
            let cell = &self.cells[plank];
            if cell.rope.is_some() {
                self.drive(plank, cell.sag.limited(cell.rule.crowd_limit));
            }
        }
    }

    fn sag_around(&mut self, loaded: PlankId) {
        let Some(rope) = self.cells[loaded].rope else { return };
        let weight = self.tally(loaded).weight;
        self.sag(loaded, weight * rope.slack[0] * rope.slack[1]);
        for side in 0..2 {
            let mut share = weight * rope.slack[1 - side];
            let mut plank = self.cells[loaded].links[side].slot();
            while let Some(next) = self.cells[plank].rope.filter(|_| plank != GROUND) {
                share *= rope.rule.spread;
                if (share * rope.rule.depth).abs() < FAINT_SAG {
                    break;
                }
                self.sag(plank, share * next.slack[side]);
                plank = self.cells[plank].links[side].slot();
            }
        }
    }

    fn sag(&mut self, plank: PlankId, weight: f64) {
        if self.cells[plank].sag == Tally::default() {
            self.loads.sagging.push(plank);
        }
        self.cells[plank].sag.add(weight, 0.0);
    }
}
