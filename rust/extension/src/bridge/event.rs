//! A signal that waits until the world has let go of everything.

use godot::prelude::*;

pub struct Event {
    emitter: InstanceId,
    signal: Signal,
}

/// A signal's subject is the body, or the rider if it has none.
pub enum Signal {
    Started,
    Settled,
    SteppedOn(InstanceId),
    PlankSteppedOn { index: usize, subject: InstanceId },
    RiderEntered(InstanceId),
    RiderExited(InstanceId),
    RiderLanded { subject: InstanceId, speed: f64 },
    PlankTrembled(usize),
    PlankBroke(usize),
    PlankOverloaded { index: usize, weight: f64 },
    Crumbled,
}

impl Event {
    pub fn new(emitter: InstanceId, signal: Signal) -> Self {
        Self { emitter, signal }
    }

    pub fn started_or_settled(emitter: InstanceId, is_displaced: bool) -> Self {
        Self::new(emitter, if is_displaced { Signal::Started } else { Signal::Settled })
    }

    pub fn emit(self) {
        if let Some((name, arguments)) = self.signal.name_and_arguments()
            && let Some(mut emitter) = find(self.emitter)
        {
            emitter.emit_signal(name, &arguments);
        }
    }
}

impl Signal {
    /// `None` if the subject is gone. Only an exit is still worth telling then, so that a game's
    /// count of riders stays right. Telling it sooner, from `tree_exiting`, would let a handler
    /// crash the engine by changing the tree in the middle of a removal.
    fn name_and_arguments(self) -> Option<(&'static str, Vec<Variant>)> {
        let node = |id| Some(find(id)?.to_variant());
        let number = |index: usize| (index as i64).to_variant();
        Some(match self {
            Self::Started => ("started", Vec::new()),
            Self::Settled => ("settled", Vec::new()),
            Self::SteppedOn(subject) => ("stepped_on", vec![node(subject)?]),
            Self::PlankSteppedOn { index, subject } => {
                ("plank_stepped_on", vec![number(index), node(subject)?])
            }
            Self::RiderEntered(subject) => ("rider_entered", vec![node(subject)?]),
            Self::RiderExited(subject) => ("rider_exited", vec![find(subject).to_variant()]),
            Self::RiderLanded { subject, speed } => {
                ("rider_landed", vec![node(subject)?, speed.to_variant()])
            }
            Self::PlankTrembled(index) => ("plank_trembled", vec![number(index)]),
            Self::PlankBroke(index) => ("plank_broke", vec![number(index)]),
            Self::PlankOverloaded { index, weight } => {
                ("plank_overloaded", vec![number(index), weight.to_variant()])
            }
            Self::Crumbled => ("crumbled", Vec::new()),
        })
    }
}

fn find(id: InstanceId) -> Option<Gd<Object>> {
    Gd::try_from_instance_id(id).ok()
}
