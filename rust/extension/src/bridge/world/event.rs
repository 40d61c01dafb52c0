//! A signal that waits until the world has let go of everything.

use crate::support::Weak;
use godot::prelude::*;

pub struct Event {
    emitter: Weak<Node2D>,
    signal: Signal,
}

/// Those with a subject name the body, or the rider if it has none.
pub enum Signal {
    Started,
    Settled,
    SteppedOn(Weak<Node2D>),
    RiderEntered(Weak<Node2D>),
    RiderExited(Weak<Node2D>),
    RiderLanded { subject: Weak<Node2D>, speed: f64 },
}

impl Event {
    pub fn new(emitter: &Weak<Node2D>, signal: Signal) -> Self {
        Self { emitter: emitter.clone(), signal }
    }

    /// The subject may be gone by now. Only an exit is still worth telling then, so that a game's
    /// count of riders stays right. Telling it sooner, from `tree_exiting`, would let a handler
    /// crash the engine by changing the tree in the middle of a removal.
    pub fn emit(self) -> Option<()> {
        let (name, arguments) = match self.signal {
            Signal::Started => ("started", Vec::new()),
            Signal::Settled => ("settled", Vec::new()),
            Signal::SteppedOn(subject) => ("stepped_on", vec![subject.get()?.to_variant()]),
            Signal::RiderEntered(subject) => ("rider_entered", vec![subject.get()?.to_variant()]),
            Signal::RiderExited(subject) => ("rider_exited", vec![subject.get().to_variant()]),
            Signal::RiderLanded { subject, speed } => {
                ("rider_landed", vec![subject.get()?.to_variant(), speed.to_variant()])
            }
        };
        self.emitter.emit(name, &arguments);
        Some(())
    }
}
