//! A signal that waits until the world has let go of everything.

use godot::prelude::*;

pub struct Event {
    emitter: InstanceId,
    signal: Signal,
}

/// Those with a subject name the body, or the rider if it has none.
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

    /// The subject may be gone by now. Only an exit is still worth telling then, so that a game's
    /// count of riders stays right. Telling it sooner, from `tree_exiting`, would let a handler
    /// crash the engine by changing the tree in the middle of a removal.
    pub fn emit(self) -> Option<()> {
        let find = |id| Gd::<Object>::try_from_instance_id(id).ok();
        let node = |id| Some(find(id)?.to_variant());
        let number = |index: usize| (index as i64).to_variant();
        let (name, arguments) = match self.signal {
            Signal::Started => ("started", Vec::new()),
            Signal::Settled => ("settled", Vec::new()),
            Signal::SteppedOn(subject) => ("stepped_on", vec![node(subject)?]),
            Signal::PlankSteppedOn { index, subject } => {
                ("plank_stepped_on", vec![number(index), node(subject)?])
            }
            Signal::RiderEntered(subject) => ("rider_entered", vec![node(subject)?]),
            Signal::RiderExited(subject) => ("rider_exited", vec![find(subject).to_variant()]),
            Signal::RiderLanded { subject, speed } => {
                ("rider_landed", vec![node(subject)?, speed.to_variant()])
            }
            Signal::PlankTrembled(index) => ("plank_trembled", vec![number(index)]),
            Signal::PlankBroke(index) => ("plank_broke", vec![number(index)]),
            Signal::PlankOverloaded { index, weight } => {
                ("plank_overloaded", vec![number(index), weight.to_variant()])
            }
            Signal::Crumbled => ("crumbled", Vec::new()),
        };
        find(self.emitter)?.emit_signal(name, &arguments);
        Some(())
    }
}
