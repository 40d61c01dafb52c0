//! Every plank's motion. Only planks that are moving cost anything.

mod loads;
mod motion;
#[cfg(test)]
mod tests;

use super::rope::Rope;
use super::rule::{Rule, Tally};
use smallvec::SmallVec;

/// A number that is reused after [`Network::remove`].
pub type PlankId = usize;

/// Number 0 is never a plank. It stays at rest, and stands in for a missing neighbour.
const GROUND: PlankId = 0;

/// What is above or below a plank.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Link {
    #[default]
    Free,
    /// A neighbour that never moves.
    Anchor,
    Plank(PlankId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Load {
    pub plank: PlankId,
    pub weight: f64,
    pub off_center: f64,
}

/// A load that stays on a plank until it is set again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StandingLoad {
    pub weight: f64,
    pub off_center: f64,
}

#[derive(Debug)]
pub struct Network {
    planks: Vec<PlankState>,
    // The sub-steps read only `values` and `drives`, so they are kept apart from the planks.
    /// Sink and side.
    values: Vec<[f64; 2]>,
    /// Weight and moment. On a rope, the first is the sag to spring towards, in weights.
    drives: Vec<[f64; 2]>,
    /// Kept apart from the planks, because each plank reads its neighbours' flags.
    is_awake: Vec<bool>,
    vacant: Vec<PlankId>,
    awake: Vec<PlankId>,
    loads: loads::Loads,
    scratch: motion::Scratch,
}

#[derive(Debug, Default)]
struct PlankState {
    rule: Rule,
    /// Boxed, so that planks which have none fit the cache.
    rope: Option<Box<Rope>>,
    links: [Link; 2],
    /// The planks that link to this one. Links can be one-sided, so these may not be its own.
    followers: SmallVec<[PlankId; 2]>,
    standing: StandingLoad,
    passing: Tally,
    sag: Tally,
    /// How fast a plank on a rope is sinking.
    speed: f64,
    listed: bool,
}

impl Link {
    fn plank(self) -> PlankId {
        if let Self::Plank(plank) = self { plank } else { GROUND }
    }
}

impl Default for Network {
    fn default() -> Self {
        Self {
            planks: vec![PlankState::default()],
            values: vec![[0.0; 2]],
            drives: vec![[0.0; 2]],
            is_awake: vec![false],
            vacant: Vec::new(),
            awake: Vec::new(),
            loads: loads::Loads::default(),
            scratch: motion::Scratch::default(),
        }
    }
}

impl Network {
    pub fn add(&mut self) -> PlankId {
        self.vacant.pop().unwrap_or_else(|| {
            self.planks.push(PlankState::default());
            self.values.push([0.0; 2]);
            self.drives.push([0.0; 2]);
            self.is_awake.push(false);
            self.planks.len() - 1
        })
    }

    pub fn remove(&mut self, plank: PlankId) {
        self.link(plank, [Link::Free; 2]);
        for follower in self.planks[plank].followers.clone() {
            let cut = |link| if link == Link::Plank(plank) { Link::Free } else { link };
            self.link(follower, self.planks[follower].links.map(cut));
        }
        self.loads.forget(plank);
        self.planks[plank] =
            PlankState { listed: self.planks[plank].listed, ..PlankState::default() };
        (self.values[plank], self.drives[plank]) = ([0.0; 2], [0.0; 2]);
        self.is_awake[plank] = false;
        self.vacant.push(plank);
    }

    pub fn configure(&mut self, plank: PlankId, rule: Rule, rope: Option<Rope>) {
        let state = &mut self.planks[plank];
        if (state.rule, state.rope.as_deref()) == (rule, rope.as_ref()) {
            return;
        }
        if state.rope.is_some() != rope.is_some() {
            (self.values[plank][1], self.drives[plank], state.speed) = (0.0, [0.0; 2], 0.0);
        }
        (state.rule, state.rope) = (rule, rope.map(Box::new));
        self.reload(plank);
        self.disturb(plank);
    }

    /// Sets the plank above and the plank below. A link from a plank to itself counts as none.
    pub fn link(&mut self, plank: PlankId, links: [Link; 2]) {
        let links = links.map(|link| if link == Link::Plank(plank) { Link::Free } else { link });
        let old = std::mem::replace(&mut self.planks[plank].links, links);
        if old == links {
            return;
        }
        for neighbour in old.map(Link::plank) {
            self.planks[neighbour].followers.retain(|follower| *follower != plank);
        }
        for neighbour in links.map(Link::plank).into_iter().filter(|&id| id != GROUND) {
            self.planks[neighbour].followers.push(plank);
        }
        self.loads.ropes_changed |= self.planks[plank].rope.is_some();
        self.disturb(plank);
    }

    pub fn rope(&self, plank: PlankId) -> Option<&Rope> {
        self.planks[plank].rope.as_deref()
    }

    /// Whether stepping would change nothing, unless a passing load arrives.
    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty() && self.loads.is_idle()
    }

    /// Wakes a plank whose rule or links changed, unless it and its neighbours are all at rest.
    fn disturb(&mut self, plank: PlankId) {
        let [up, down] = self.planks[plank].links.map(Link::plank);
        if [plank, up, down].iter().any(|&id| self.values[id] != [0.0; 2])
            || self.drives[plank] != [0.0; 2]
        {
            self.wake(plank);
        }
    }

    fn wake(&mut self, plank: PlankId) {
        let was_awake = std::mem::replace(&mut self.is_awake[plank], true);
        if !was_awake && !std::mem::replace(&mut self.planks[plank].listed, true) {
            self.awake.push(plank);
        }
    }

    /// Wakes the planks up to `depth` links away.
    fn wake_followers(&mut self, plank: PlankId, depth: u8) {
        for at in 0..self.planks[plank].followers.len() {
            let follower = self.planks[plank].followers[at];
            self.wake(follower);
            if depth > 1 {
                self.wake_followers(follower, depth - 1);
            }
        }
    }
}
