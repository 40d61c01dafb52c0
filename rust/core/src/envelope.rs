//! How strong an effect is over time, whether it plays once or is sustained.

use crate::time::Frame;

/// Sums of frames must not miss the start or the end by rounding.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub enum Envelope {
    Once(Once),
    Sustained(Sustained),
}

#[derive(Clone, Copy, Debug)]
pub struct Once {
    pub strength: f64,
    pub seconds: f64,
    /// Negative while the effect is delayed.
    age: f64,
    /// The frame of the hit does not count.
    frames: u32,
    /// For how many more seconds `age` stands still.
    stall: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Sustained {
    pub target: f64,
    /// How long the level takes from 0 to 1, or back.
    pub seconds: f64,
    level: f64,
    /// The level that [`Self::follow`] has allowed the effect to move towards.
    allowed: f64,
    is_rising: bool,
}

impl Envelope {
    pub fn once(strength: f64, delay: f64, seconds: f64) -> Self {
        Self::Once(Once { strength, seconds, age: -delay, frames: 0, stall: 0.0 })
    }

    pub fn sustained(target: f64, seconds: f64) -> Self {
        Self::Sustained(Sustained { target, seconds, level: 0.0, allowed: 0.0, is_rising: false })
    }

    /// Says whether the effect goes on.
    pub fn advance(&mut self, frame: Frame) -> bool {
        match self {
            Self::Once(once) => once.advance(frame),
            Self::Sustained(sustained) => sustained.advance(frame.seconds),
        }
    }

    /// `None` while the effect is delayed. A sustained effect stays at 0.
    pub fn progress(&self) -> Option<f64> {
        match self {
            Self::Once(once) => (once.age > -ROUNDING).then(|| once.age.max(0.0) / once.seconds),
            Self::Sustained(_) => Some(0.0),
        }
    }

    /// `fade` gives what is left at a progress.
    pub fn strength(&self, fade: impl Fn(f64) -> f64) -> f64 {
        match self {
            Self::Once(once) => once.strength * self.progress().map_or(0.0, fade),
            Self::Sustained(sustained) => sustained.level,
        }
    }
}

impl Once {
    /// Keeps the effect from ageing for this long, and returns how long it then has left.
    pub fn stall(&mut self, seconds: f64) -> f64 {
        self.stall = self.stall.max(seconds);
        self.stall + self.seconds - self.age
    }

    fn advance(&mut self, frame: Frame) -> bool {
        // A hitch in the frame of the hit must not use up an effect of a few frames.
        let seconds = match self.frames {
            0 => 0.0,
            1 => frame.seconds.min(frame.typical_seconds),
            _ => frame.seconds,
        };
        let (was_delayed, stalled) = (self.age <= -ROUNDING, self.stall.min(seconds));
        self.frames = self.frames.saturating_add(1);
        self.stall -= stalled;
        self.age += seconds - stalled;
        // However long a frame is, a delayed effect is shown from its start.
        if was_delayed {
            self.age = self.age.min(0.0);
        }
        self.seconds > 0.0
            && (self.frames == 1 || was_delayed || self.age < self.seconds - ROUNDING)
    }
}

impl Sustained {
    /// Lets the level move towards the target. A turn from rising to falling, or back, is half of a
    /// flash, and so waits until `may_turn`.
    pub fn follow(&mut self, may_turn: impl FnOnce() -> bool) {
        let rises = self.target > self.level;
        if self.target == self.level {
            self.allowed = self.target;
        } else if rises == self.is_rising || may_turn() {
            (self.allowed, self.is_rising) = (self.target, rises);
        } else {
            self.allowed = self.level;
        }
    }

    fn advance(&mut self, seconds: f64) -> bool {
        let most = if self.seconds > 0.0 { seconds / self.seconds } else { f64::INFINITY };
        self.level = self.allowed.clamp(self.level - most, self.level + most);
        self.level > 0.0 || self.target > 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames_shown(mut envelope: Envelope, frame: Frame) -> usize {
        let shown = std::iter::from_fn(|| envelope.advance(frame).then(|| envelope.progress()));
        shown.flatten().count()
    }

    #[test]
    fn it_is_shown_for_its_time_and_at_least_once() {
        let frame = Frame::exact(1.0 / 60.0);
        let shown = [(0.0, 0.05), (0.1, 0.05), (0.0, 0.001), (0.005, 0.001), (0.0, 0.0)]
            .map(|(delay, seconds)| frames_shown(Envelope::once(1.0, delay, seconds), frame));
        assert_eq!(shown, [3, 3, 1, 1, 0]);
    }

    #[test]
    fn a_sustained_one_turns_only_when_it_may() {
        let Envelope::Sustained(mut sustained) = Envelope::sustained(1.0, 1.0) else { panic!() };
        let mut step = |target, may_turn| {
            sustained.target = target;
            sustained.follow(|| may_turn);
            sustained.advance(0.25);
            sustained.level
        };
        let levels = [(1.0, false), (1.0, true), (1.0, false), (0.0, false), (0.0, true)]
            .map(|(target, may_turn)| step(target, may_turn));
        assert_eq!(levels, [0.0, 0.25, 0.5, 0.5, 0.25]);
    }
}
