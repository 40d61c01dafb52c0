//! Effects that keep their own time, because they are not on their victim.
//!
//! An effect that plays once outlives its victim, and runs out in a pause, whose menu it would spoil.
//! It ends with the current scene. A sustained effect fades when its victim goes.

use super::{Tick, current_scene};
use crate::support::{Crossing, Subject};
use godot::prelude::*;
use heft_core::envelope::Envelope;

/// In unscaled seconds.
#[derive(Clone, Copy)]
pub enum Timing {
    Once {
        delay: f64,
        seconds: f64,
    },
    /// `effect` is the resource, which is sustained once for each victim.
    Sustained {
        effect: InstanceId,
        seconds: f64,
    },
}

pub struct Timed<T> {
    pub envelope: Envelope,
    pub value: T,
    victim: Subject,
    /// The victim, and the resource of a sustained effect.
    key: (InstanceId, Option<InstanceId>),
    scene: Option<InstanceId>,
}

pub struct TimedList<T>(pub Vec<Timed<T>>);

impl<T> Default for TimedList<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> TimedList<T> {
    /// Of the effects that play once and are `alike`, only the strongest `most` are kept.
    pub fn add(
        &mut self,
        victim: &Gd<Node>,
        (timing, strength): (Timing, f64),
        value: T,
        most: usize,
        alike: impl Fn(&T, &T) -> bool,
    ) {
        let (envelope, effect) = match timing {
            Timing::Once { delay, seconds } => (Envelope::once(strength, delay, seconds), None),
            Timing::Sustained { effect, seconds } => {
                (Envelope::sustained(strength, seconds), Some(effect))
            }
        };
        let key = (victim.instance_id(), effect);
        if let Some(known) = self.0.iter_mut().find(|known| known.key == key)
            && let Envelope::Sustained(sustained) = &mut known.envelope
        {
            (sustained.target, known.value) = (strength, value);
            return;
        }
        if strength <= 0.0 {
            return;
        }
        let rivals = self.0.iter().enumerate().filter_map(|(at, other)| {
            let Envelope::Once(once) = other.envelope else { return None };
            let left = once.strength * (1.0 - other.envelope.progress().unwrap_or(0.0));
            (effect.is_none() && alike(&other.value, &value)).then_some((at, left))
        });
        if rivals.clone().count() >= most
            && let Some((weakest, left)) = rivals.min_by(|a, b| a.1.total_cmp(&b.1))
        {
            if left >= strength {
                return;
            }
            self.0.remove(weakest);
        }
        let (victim, scene) = (Subject::new(victim), current_scene());
        self.0.push(Timed { envelope, value, victim, key, scene });
    }

    /// Has a sustained effect fade, unless it is added again.
    pub fn let_go(&mut self, victim: InstanceId, effect: InstanceId) {
        for timed in self.0.iter_mut().filter(|timed| timed.key == (victim, Some(effect))) {
            if let Envelope::Sustained(sustained) = &mut timed.envelope {
                sustained.target = 0.0;
            }
        }
    }

    pub fn advance(&mut self, tick: &Tick) {
        let scene = current_scene();
        self.0.retain_mut(|timed| {
            match &mut timed.envelope {
                Envelope::Once(_) if timed.scene.is_some() && timed.scene != scene => return false,
                Envelope::Sustained(sustained) if timed.victim.in_tree().is_none() => {
                    sustained.target = 0.0;
                }
                _ => {}
            }
            timed.envelope.advance(tick.unscaled)
        });
    }

    pub fn note(&mut self, node: InstanceId, crossing: Crossing) {
        for timed in self.0.iter_mut().filter(|timed| timed.key.0 == node) {
            timed.victim.note(crossing);
        }
    }

    pub fn clear(&mut self, victim: InstanceId) {
        self.0.retain(|timed| timed.key.0 != victim);
    }
}
