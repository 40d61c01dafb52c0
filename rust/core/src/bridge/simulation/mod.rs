//! Every plank and every foot, stepped together: feet go in, and motions and events come out.

mod blast;
mod carrying;
mod foot;
mod loading;
mod rails;
mod spans;
mod stacking;
mod stepping;
#[cfg(test)]
mod tests;
mod threshold;
mod tracking;

pub use blast::Blast;
pub use carrying::Passenger;
pub use foot::{Body, Foot, FootId, Underfoot, weight_of_mass};
pub use rails::Rail;
pub use spans::Site;

use super::network::Network;
use super::{Motion, PlankId, Regions};
use loading::Push;
use spans::SpanState;
use std::collections::{BTreeMap, BTreeSet};

/// Names a group of planks. The caller chooses it.
pub type SpanId = u64;

#[derive(Debug, Default)]
pub struct Simulation {
    network: Network,
    /// By `PlankId`. `None` if so far the plank is only the target of a link.
    places: Vec<Option<Place>>,
    spans: BTreeMap<SpanId, SpanState>,
    /// Where in its world each span looks for feet.
    regions: Regions,
    pushes: Vec<Push>,
    /// The spans whose decks follow their planks, and those of them that are moving.
    following: BTreeSet<SpanId>,
    unsettled: BTreeSet<SpanId>,
    windy: BTreeSet<SpanId>,
    /// The spans whose standing loads have yet to be compared with their limit.
    unweighed: BTreeSet<SpanId>,
    layouts_made: u64,
    /// What has happened since the caller last emptied these.
    pub moves: Vec<Move>,
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    span: SpanId,
    index: usize,
    clock: Clock,
}

/// A plank has to be drawn somewhere else.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub span: SpanId,
    pub index: usize,
    pub motion: Motion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    SteppedOn {
        span: SpanId,
        index: usize,
        foot: FootId,
    },
    Entered {
        span: SpanId,
        foot: FootId,
    },
    Exited {
        span: SpanId,
        foot: FootId,
    },
    Landed {
        span: SpanId,
        foot: FootId,
        speed: f64,
    },
    /// This event comes again at every step, until the plank breaks or the weight goes.
    Overloaded {
        span: SpanId,
        index: usize,
        weight: f64,
    },
    /// A stack has grown, and the span's reach with it.
    Outgrown {
        span: SpanId,
    },
}

/// What a step is for. A deck that follows its planks moves on ticks, and all else on frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clock {
    Frames,
    Ticks,
    /// The game is stepping something itself.
    ByHand,
}

#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub clock: Clock,
    /// No plank is given more than this.
    pub seconds: f64,
    /// Each plank's step, 0 to leave it be.
    pub seconds_for: &'a dyn Fn(PlankId) -> f64,
    /// How far the frame is from the latest physics tick to the next.
    pub tick_fraction: f64,
}

impl Clock {
    #[inline]
    fn drives(self, other: Self) -> bool {
        self == other || self == Self::ByHand
    }
}

impl Simulation {
    /// Whether stepping would change nothing, unless there are feet.
    pub fn is_asleep(&self) -> bool {
        self.network.is_asleep()
            && self.pushes.is_empty()
            && self.unsettled.is_empty()
            && self.windy.is_empty()
            && self.unweighed.is_empty()
    }

    /// Whether any span moves on this clock.
    pub fn has_spans_on(&self, clock: Clock) -> bool {
        match clock {
            Clock::Ticks => !self.following.is_empty(),
            _ => self.spans.len() > self.following.len(),
        }
    }

    pub fn clock_of(&self, span: SpanId) -> Clock {
        if self.following.contains(&span) { Clock::Ticks } else { Clock::Frames }
    }

    /// The planks of a span that these feet last stepped on, and are still on.
    pub fn planks_underfoot(&self, span: SpanId, feet: &[&mut Foot]) -> Vec<usize> {
        let places = feet.iter().filter_map(|foot| self.places[foot.plank?]);
        places.filter(|place| place.span == span).map(|place| place.index).collect()
    }

    pub fn span_of(&self, plank: PlankId) -> Option<SpanId> {
        Some(self.places[plank]?.span)
    }
}
