//! Throwing a character up to a height, whatever its controller does meanwhile.
//!
//! Each step says where the character has to be, and not how far to move. So gravity, or a floor snap
//! that pulls it back, costs it no height.

/// A controller has this many ticks to show that it has gravity.
const TRIAL_TICKS: u8 = 4;
/// The least acceleration that counts as gravity, in pixels a second squared. Only a 2D body is tried.
const LEAST_GRAVITY: f64 = 50.0;
/// Enough upward speed for the engine not to snap a body to its floor.
const UNSTICK: f64 = 0.1;
/// A body that has not lost this share of the height, this long after the top, is brought down.
const FALLEN: f64 = 0.01;
const PATIENCE_SECONDS: f64 = 0.15;

/// The victim's height and speed, along its up direction.
#[derive(Clone, Copy, Debug)]
pub struct BodyState {
    pub height: f64,
    pub speed: f64,
    pub is_on_floor: bool,
    /// Whether the victim goes just where it is put. A node with `_heft_knock` may not.
    pub moves_exactly: bool,
}

/// What to do to the victim in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lift {
    pub by: f64,
    pub speed: Option<f64>,
    /// The victim has no gravity, so the launch is only to be drawn.
    pub hops: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Launch {
    height: f64,
    duration: f64,
    /// Where the victim was at the first step.
    floor: Option<f64>,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// A body that is seen from above stands "on a floor" whenever it touches a wall to its south. Only
    /// lifting it clear shows whether it falls.
    Trial {
        clearance: f64,
        ticks: u8,
        speed: f64,
        gain: f64,
    },
    Rising {
        progress: f64,
        last: f64,
    },
    Watching {
        seconds: f64,
        top: f64,
    },
    Sinking {
        progress: f64,
        from: f64,
    },
    Over,
}

impl Launch {
    pub fn new(height: f64, duration: f64) -> Self {
        Self { height, duration, floor: None, stage: Stage::Rising { progress: 0.0, last: 0.0 } }
    }

    /// Has the victim first lifted by `clearance`, to see whether it has gravity.
    pub fn on_trial(self, clearance: f64) -> Self {
        Self { stage: Stage::Trial { clearance, ticks: 0, speed: 0.0, gain: 0.0 }, ..self }
    }

    pub fn height(&self) -> f64 {
        self.height
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    pub fn advance(&mut self, seconds: f64, body: BodyState) -> Lift {
        let above = body.height - *self.floor.get_or_insert(body.height);
        let step = if self.duration > 0.0 { seconds / self.duration } else { 1.0 };
        let (stage, lift) = match self.stage {
            Stage::Trial { .. } => self.try_gravity(seconds, body, above),
            Stage::Rising { progress, last } => {
                let at = |progress: f64| self.height * (1.0 - (1.0 - progress.min(1.0)).powi(2));
                let (here, next) = (at(progress), at(progress + step));
                // The victim's own `move_and_slide` makes the step, at this speed.
                let by = if body.moves_exactly { here - above } else { next - last };
                let lift = Lift { by, speed: Some((next - here) / seconds), hops: false };
                match progress {
                    1.0.. => (Stage::Watching { seconds: 0.0, top: f64::NEG_INFINITY }, lift),
                    _ => (Stage::Rising { progress: progress + step, last: next }, lift),
                }
            }
            Stage::Watching { seconds: waited, top } => {
                let stage = if above < top - self.height * FALLEN {
                    Stage::Over
                } else if waited >= PATIENCE_SECONDS {
                    Stage::Sinking {
                        progress: 0.0,
                        from: if body.moves_exactly { above } else { self.height },
                    }
                } else {
                    Stage::Watching { seconds: waited + seconds, top: top.max(above) }
                };
                (stage, Lift::default())
            }
            Stage::Sinking { progress, from } => {
                let next = (progress + step).min(1.0);
                let lift = Lift { by: from * (progress.powi(2) - next.powi(2)), ..Lift::default() };
                (
                    if next < 1.0 { Stage::Sinking { progress: next, from } } else { Stage::Over },
                    lift,
                )
            }
            Stage::Over => (Stage::Over, Lift::default()),
        };
        self.stage = stage;
        lift
    }

    /// Gravity adds the same speed on every tick. Walking south adds none, or less and less.
    fn try_gravity(&self, seconds: f64, body: BodyState, above: f64) -> (Stage, Lift) {
        let Stage::Trial { mut clearance, ticks, speed, gain } = self.stage else {
            return (self.stage, Lift::default());
        };
        let is_first = ticks == 0;
        if is_first && !body.is_on_floor {
            clearance = 0.0;
        }
        let new_gain = if is_first { 0.0 } else { (speed - body.speed) / seconds };
        if new_gain > LEAST_GRAVITY && (new_gain - gain).abs() < new_gain / 10.0 {
            let rising = Self::new(self.height, self.duration).stage;
            return (rising, Lift::default());
        }
        if ticks == TRIAL_TICKS || (is_first && !body.is_on_floor && body.speed == 0.0) {
            let by = -above.clamp(0.0, clearance + UNSTICK);
            return (
                Stage::Over,
                Lift { by, speed: (body.speed == UNSTICK).then_some(0.0), hops: true },
            );
        }
        let unsticks = is_first && body.is_on_floor;
        let speed = if unsticks { UNSTICK } else { body.speed };
        let by = (clearance - above).clamp(0.0, clearance);
        (
            Stage::Trial { clearance, ticks: ticks + 1, speed, gain: new_gain },
            Lift { by, speed: unsticks.then_some(UNSTICK), hops: false },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// The greatest and the last height of a body that moves as Godot's template does, and whether it hopped.
    fn fly(gravity: f64, snap: f64, seconds: f64, mut launch: Launch) -> (f64, f64, bool) {
        let mut body =
            BodyState { height: 0.0, speed: 0.0, is_on_floor: true, moves_exactly: true };
        let (mut top, mut hops) = (0.0f64, false);
        for _ in 0..(4.0 / seconds) as usize {
            let lift = launch.advance(seconds, body);
            (body.height, body.speed) = (body.height + lift.by, lift.speed.unwrap_or(body.speed));
            hops |= lift.hops;
            body.speed -= if body.is_on_floor { 0.0 } else { gravity * seconds };
            body.height += body.speed * seconds;
            body.is_on_floor =
                body.speed <= 0.0 && body.height <= if body.is_on_floor { snap } else { 0.0 };
            if body.is_on_floor {
                (body.height, body.speed) = (0.0, 0.0);
            }
            top = top.max(body.height);
        }
        (top, body.height, hops)
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn it_reaches_its_height_and_comes_down(snap in 0.0..40.0, scale in 0.05..1.0, falls: bool) {
            let (gravity, seconds, launch) = (if falls { 980.0 } else { 0.0 }, scale / 60.0, Launch::new(150.0, 0.35));
            let (top, last, hops) = fly(gravity, snap, seconds, launch);
            prop_assert!((top - 150.0).abs() < 1.0 && last.abs() < 1e-6 && !hops);
            let (top, last, hops) = fly(gravity, snap, seconds, launch.on_trial(snap + 3.0));
            prop_assert!(hops != falls && last.abs() < 1e-6);
            prop_assert!(if falls { (top - 150.0).abs() < 1.0 } else { top < snap + 3.1 }, "{}", top);
        }
    }
}
