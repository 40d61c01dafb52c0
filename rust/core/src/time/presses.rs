//! Keeping the presses that a held node would miss, to tell it of each one afterwards.

use std::collections::HashMap;
use std::hash::Hash;

/// When a question is asked. As with the engine's own input, a press shows once to `_process` and
/// once to `_physics_process`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub frame: u64,
    pub tick: u64,
    pub in_physics: bool,
}

#[derive(Debug)]
pub struct Presses<Node, Action> {
    log: Vec<Press<Action>>,
    /// The hold of each node that is held, or was a moment ago.
    holds: HashMap<Node, HoldInterval>,
    /// Who has asked about a press: by node, action, and whether the node asks in physics.
    askers: HashMap<(Node, Action, bool), Asker>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Asker {
    last_asked: Option<Moment>,
    /// When the node was last told that the action was pressed.
    told: Option<Moment>,
}

#[derive(Debug)]
struct Press<Action> {
    action: Action,
    frame: u64,
    /// The press came before the first hold of its frame, so it may be the press that caused the hit.
    is_early: bool,
}

#[derive(Clone, Copy, Debug)]
struct HoldInterval {
    start: Moment,
    end: Option<Moment>,
}

impl<Node, Action> Default for Presses<Node, Action> {
    fn default() -> Self {
        Self { log: Vec::new(), holds: HashMap::new(), askers: HashMap::new() }
    }
}

impl Moment {
    fn count(self) -> u64 {
        if self.in_physics { self.tick } else { self.frame }
    }

    /// Whether a whole frame and a whole tick have passed since `then`.
    fn is_well_after(self, then: Self) -> bool {
        self.frame > then.frame + 1 && self.tick > then.tick + 1
    }
}

impl<Node: Copy + Eq + Hash, Action: Clone + Eq + Hash> Presses<Node, Action> {
    pub fn is_listening(&self) -> bool {
        !self.holds.is_empty()
    }

    /// Whether some node may be about to be told of a press that it missed.
    pub fn is_replaying(&self) -> bool {
        !self.log.is_empty() && self.holds.values().any(|hold| hold.end.is_some())
    }

    /// A hold that follows straight on from another carries on its interval.
    pub fn begin_hold(&mut self, node: Node, now: Moment) {
        self.holds.entry(node).or_insert(HoldInterval { start: now, end: None }).end = None;
    }

    pub fn end_hold(&mut self, node: Node, now: Moment) {
        if let Some(hold) = self.holds.get_mut(&node) {
            hold.end = Some(now);
        }
    }

    pub fn record(&mut self, action: Action, frame: u64, is_early: bool) {
        if !self.log.iter().any(|press| press.frame == frame && press.action == action) {
            self.log.push(Press { action, frame, is_early });
        }
    }

    /// Whether `action` counts as just pressed for a node. `lineage` is the node and those above it,
    /// and `is_live` is the engine's own answer.
    pub fn ask(
        &mut self,
        node: Node,
        lineage: impl Iterator<Item = Node>,
        action: &Action,
        is_live: bool,
        now: Moment,
    ) -> bool {
        let key = (node, action.clone(), now.in_physics);
        let Asker { last_asked, told } = self.askers.get(&key).copied().unwrap_or_default();
        // An early press is known to have been missed only if this node was asking right up to the
        // hold, and no other was told of it.
        let missed_early = |hold: &HoldInterval| {
            let start = Moment { in_physics: now.in_physics, ..hold.start };
            let was_told = |asker: &Asker| asker.told.is_some_and(|told| told.frame == start.frame);
            last_asked
                .is_some_and(|last| last.frame <= start.frame && last.count() + 1 >= start.count())
                && !self.askers.iter().any(|(other, asker)| other.1 == *action && was_told(asker))
        };
        let was_missed = |hold: &HoldInterval| {
            let Some(end) = hold.end else { return false };
            self.log.iter().any(|press| {
                press.action == *action
                    && (hold.start.frame..=end.frame).contains(&press.frame)
                    && told.is_none_or(|told| told.frame < press.frame)
                    && (!press.is_early || press.frame > hold.start.frame || missed_early(hold))
            })
        };
        let mut holds = lineage.filter_map(|node| self.holds.get(&node));
        let is_pressed = is_live
            || told.is_some_and(|told| told.count() == now.count())
            || (!self.log.is_empty() && holds.any(was_missed));
        self.askers.insert(
            key,
            Asker { last_asked: Some(now), told: if is_pressed { Some(now) } else { told } },
        );
        is_pressed
    }

    /// Forgets holds that ended a while ago, and the presses that only they needed.
    pub fn forget_old(&mut self, now: Moment) {
        self.holds.retain(|_, hold| hold.end.is_none_or(|end| !now.is_well_after(end)));
        let oldest = self.holds.values().map(|hold| hold.start.frame).min();
        self.log.retain(|press| oldest.is_some_and(|oldest| press.frame >= oldest));
    }

    pub fn forget_asker(&mut self, node: Node) {
        self.askers.retain(|(asker, ..), _| *asker != node);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIGHTER: u8 = 1;

    fn ask(presses: &mut Presses<u8, char>, is_live: bool, frame: u64) -> bool {
        presses.ask(FIGHTER, [FIGHTER].into_iter(), &'a', is_live, at(frame))
    }

    fn at(frame: u64) -> Moment {
        Moment { frame, tick: frame, in_physics: true }
    }

    /// Holds the fighter from frame 5 to frame 9, with a press in `frame`.
    fn hold(presses: &mut Presses<u8, char>, frame: u64, is_early: bool) {
        presses.begin_hold(FIGHTER, at(5));
        presses.record('a', frame, is_early);
        presses.end_hold(FIGHTER, at(9));
    }

    #[test]
    fn a_press_in_a_hold_shows_for_one_tick_after_it() {
        let mut presses = Presses::default();
        hold(&mut presses, 7, false);
        assert_eq!([10, 10, 11].map(|frame| ask(&mut presses, false, frame)), [true, true, false]);
    }

    #[test]
    fn a_press_that_nobody_asks_about_is_forgotten() {
        let mut presses = Presses::default();
        hold(&mut presses, 7, false);
        presses.forget_old(at(11));
        assert!(!presses.is_listening() && !ask(&mut presses, false, 12));
    }

    #[test]
    fn a_press_just_before_the_hold_is_kept_only_if_it_is_known_to_have_been_missed() {
        for (asks_in, wanted) in
            [(None, false), (Some(4), true), (Some(5), false), (Some(1), false)]
        {
            let mut presses = Presses::default();
            if let Some(frame) = asks_in {
                ask(&mut presses, frame == 5, frame);
            }
            hold(&mut presses, 5, true);
            assert_eq!(ask(&mut presses, false, 10), wanted, "{asks_in:?}");
        }
    }
}
