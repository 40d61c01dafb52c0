//! Overlapping freezes: which are one, which scale wins, and when each ends.

use super::budget::{Budget, Spending};
use super::{Countdown, Frame};

/// Too slow to see, yet not 0, so that scripts may divide by `delta`.
pub const HIT_STOP_SCALE: f64 = 0.001;

/// A frame counts as having run at a freeze's scale if it ran no more than this much faster. Live
/// deltas are uneven, so the two cannot be compared exactly.
const SCALE_TOLERANCE: f64 = 0.25;

/// Who asked for a freeze.
#[derive(Clone, Debug, PartialEq)]
pub enum Source<Owner> {
    /// An owner has one freeze, which a second request extends.
    Owner(Owner),
    /// Exact, and merged only with others at the same scale.
    Nobody,
    /// Within the budget.
    HitStop,
    /// Paid for from the budget, but never refused.
    Finisher,
}

#[derive(Debug)]
pub struct Freezes<Owner> {
    all: Vec<Freeze<Owner>>,
    budget: Budget,
}

#[derive(Debug)]
struct Freeze<Owner> {
    source: Source<Owner>,
    countdown: Countdown,
    /// `None` for a freeze of no length. That still begins and ends, for the code that waits on it.
    scale: Option<f64>,
}

impl<Owner> Default for Freezes<Owner> {
    fn default() -> Self {
        Self { all: Vec::new(), budget: Budget::default() }
    }
}

impl<Owner: PartialEq> Freezes<Owner> {
    /// Starts or extends a freeze, whatever the budget.
    pub fn request(&mut self, source: Source<Owner>, seconds: f64, scale: f64) {
        let scale = (seconds > 0.0).then_some(scale);
        let is_owned = matches!(source, Source::Owner(_));
        let same =
            |freeze: &Freeze<Owner>| freeze.source == source && (is_owned || freeze.scale == scale);
        let at = self.all.iter().position(same).unwrap_or(self.all.len());
        if at == self.all.len() {
            self.all.push(Freeze { source, countdown: Countdown::default(), scale });
        }
        let freeze = &mut self.all[at];
        freeze.countdown.request(seconds);
        freeze.scale = freeze.scale.into_iter().chain(scale).reduce(f64::min);
    }

    /// Starts or extends a hit-stop if stops can afford it within `share` of real time.
    pub fn request_hit_stop(&mut self, seconds: f64, scale: f64, share: f64, frame: Frame) {
        let remaining = self
            .budgeted()
            .map(|freeze| freeze.countdown.remaining_after(frame))
            .fold(0.0, f64::max);
        let plays = self.budget.admit(seconds, remaining, share, frame.typical_seconds);
        self.request(Source::HitStop, if plays { seconds } else { 0.0 }, scale);
    }

    /// Starts counting the freezes that were asked for in time to set this frame's scale. `speed`
    /// is the scale that the frame is running at, if that is in doubt.
    pub fn begin_frame(&mut self, speed: Option<f64>) {
        for freeze in &mut self.all {
            if speed.is_none_or(|speed| speed <= freeze.scale.unwrap_or(1.0) + SCALE_TOLERANCE) {
                freeze.countdown.start();
            }
        }
    }

    /// Counts a frame, except for owners that are waiting, and returns the owners whose time is up.
    pub fn end_frame(
        &mut self,
        frame: Frame,
        share: f64,
        counts: impl Fn(&Owner) -> bool,
    ) -> Vec<Owner> {
        let is_running = |source| {
            self.all.iter().any(|freeze| freeze.source == source && freeze.countdown.is_running())
        };
        let spending = if is_running(Source::HitStop) {
            Spending::Stop
        } else if is_running(Source::Finisher) {
            Spending::Finisher
        } else {
            Spending::Nothing
        };
        self.budget.pass(frame.seconds, share, spending);
        let ended = self
            .remove(|freeze| freeze.owner().is_none_or(&counts) && freeze.countdown.count(frame));
        if self.budgeted().next().is_none() {
            self.budget.rest();
        }
        ended
    }

    /// Counts exactly `seconds` off an owner's freeze, and returns the owner if its time is up.
    pub fn step(&mut self, owner: &Owner, seconds: f64) -> Vec<Owner> {
        self.remove(|freeze| freeze.owner() == Some(owner) && freeze.countdown.step(seconds))
    }

    /// Ends the freezes of the chosen owners, and returns those.
    pub fn release(&mut self, is_chosen: impl Fn(&Owner) -> bool) -> Vec<Owner> {
        self.remove(|freeze| freeze.owner().is_some_and(&is_chosen))
    }

    pub fn release_all(&mut self) -> Vec<Owner> {
        self.remove(|_| true)
    }

    /// `None` if the owner has no freeze.
    pub fn remaining(&self, owner: &Owner) -> Option<f64> {
        let freeze = self.all.iter().find(|freeze| freeze.owner() == Some(owner))?;
        Some(freeze.countdown.remaining())
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The scale that wins, if any freeze asks for one.
    pub fn lowest_scale(&self) -> Option<f64> {
        self.all.iter().filter_map(|freeze| freeze.scale).reduce(f64::min)
    }

    fn budgeted(&self) -> impl Iterator<Item = &Freeze<Owner>> {
        self.all.iter().filter(|freeze| matches!(freeze.source, Source::HitStop | Source::Finisher))
    }

    fn remove(&mut self, is_over: impl FnMut(&mut Freeze<Owner>) -> bool) -> Vec<Owner> {
        let owner = |freeze: Freeze<Owner>| match freeze.source {
            Source::Owner(owner) => Some(owner),
            _ => None,
        };
        self.all.extract_if(.., is_over).filter_map(owner).collect()
    }
}

impl<Owner> Freeze<Owner> {
    fn owner(&self) -> Option<&Owner> {
        if let Source::Owner(owner) = &self.source { Some(owner) } else { None }
    }
}

#[cfg(test)]
mod tests;
