//! Keeping physics ticks out of a stop.
//!
//! A time scale only shortens ticks. They still come at their rate, so whatever a game does by the
//! tick goes on through the stop. Instead the rate is lowered to 1 a second, the least that the
//! engine takes. The engine then saves up the stop's time, and only a tick can spend that. So the
//! thaw uses a low rate, at which one tick spends it all, and a time scale that is lower by as much,
//! at which that tick has its usual `delta`.

use super::scale::is_round;

/// The engine evens out ticks by the pattern of its last 12 frames. Until the stop has left that
/// record, it would drop a tick to keep to the pattern.
const SETTLING_FRAMES: u32 = 16;
/// Where frames and ticks keep step, a thaw ends with frames at least this far after a tick, and
/// before the next. Any nearer, and the clock's noise would give frames two ticks or none.
const PHASE: std::ops::Range<f64> = 0.25..0.8;
/// Where frames and ticks do not keep step, an interpolated picture goes at between these paces until
/// the saved time is spent.
const PACE: [f64; 2] = [0.8, 1.25];

/// Physics waits about this long at most for `_process` to catch up. The rest is paid at a later thaw.
const MOST_CATCH_UP_SECONDS: f64 = 0.045;

/// What the engine is to run the next frame at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub stage: Stage,
    pub ticks_per_second: u32,
    pub time_scale: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Stopped,
    /// `_process` runs at full speed, with no tick. The ticks of a thaw leave it short, and with no
    /// such frames a game's timers would fall further behind its physics with every stop.
    CatchingUp,
    Thawing,
    /// As usual, but with the engine's `physics_jitter_fix` still off.
    Settling {
        frames_left: u32,
    },
}

/// What is known of the next frame.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The game's own rate and limit.
    pub ticks_per_second: u32,
    pub most_ticks: u32,
    pub time_scale: f64,
    pub is_stopped: bool,
    /// A stop of over a second cannot do without a tick. This is the speed for that tick to be a
    /// real one at. With `None` it is as short as the stop makes it.
    pub forced_tick_speed: Option<f64>,
    /// How long the frame is expected to be, and how much longer it may well turn out.
    pub seconds: f64,
    pub margin_seconds: f64,
    /// The window is in the background, where the next frame may be any time away.
    pub may_stall: bool,
    pub is_interpolating: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TickBank {
    /// The stage of the last frame. `None` if that ran as the game has it.
    stage: Option<Stage>,
    /// The time that the engine has yet to spend on ticks, in seconds and as a share of a tick.
    saved_seconds: f64,
    fraction: f64,
    /// How many ticks `_process` is behind by, from earlier stops and from this one.
    owed: f64,
    owed_by_this_stop: f64,
    /// How long `_process` has had to catch up before this thaw.
    caught_up_seconds: f64,
}

impl TickBank {
    /// `None` if the frame is to run as the game has it.
    pub fn plan(&self, next: &Outlook) -> Option<Plan> {
        if next.is_stopped {
            return Some(self.stopped(next));
        }
        match self.stage? {
            Stage::Stopped | Stage::CatchingUp if self.can_catch_up(next) => Some(Plan {
                stage: Stage::CatchingUp,
                ticks_per_second: 1,
                time_scale: next.time_scale,
            }),
            Stage::Settling { frames_left } => Some(settling(next, frames_left.checked_sub(1)?)),
            _ => Some(self.thawing(next)),
        }
    }

    /// Takes in a frame that has run. `fraction` is the engine's interpolation fraction.
    pub fn record(&mut self, plan: Option<Plan>, game_rate: u32, seconds: f64, fraction: f64) {
        let stage = plan.map(|plan| plan.stage);
        let rate = f64::from(plan.map_or(game_rate, |plan| plan.ticks_per_second));
        if stage.is_some() {
            if stage == Some(Stage::Stopped) && self.stage != stage {
                self.owed += std::mem::take(&mut self.owed_by_this_stop);
            }
            // A change of rate moves physics on by this much, and gives `_process` nothing for it.
            self.owed_by_this_stop += self.saved_seconds * rate - self.fraction;
        }
        match stage {
            Some(Stage::Stopped) if fraction > self.saved_seconds => {
                self.owed_by_this_stop += fraction - self.saved_seconds
            }
            Some(Stage::CatchingUp) => self.owed -= seconds * (f64::from(game_rate) - rate),
            _ => {}
        }
        self.caught_up_seconds =
            if stage == Some(Stage::CatchingUp) { self.caught_up_seconds + seconds } else { 0.0 };
        (self.stage, self.saved_seconds, self.fraction) = (stage, fraction / rate, fraction);
    }

    fn stopped(&self, next: &Outlook) -> Plan {
        let may_tick = self.saved_seconds + next.seconds + next.margin_seconds >= 1.0;
        let time_scale = match next.forced_tick_speed {
            Some(speed) if may_tick => scale_for_usual_tick(1, next.ticks_per_second, speed),
            _ => next.time_scale,
        };
        Plan { stage: Stage::Stopped, ticks_per_second: 1, time_scale }
    }

    /// A tick that fell in a frame of catching up would be a second long, so the frame needs room to spare.
    fn can_catch_up(&self, next: &Outlook) -> bool {
        self.owed >= next.seconds * f64::from(next.ticks_per_second)
            && self.saved_seconds + next.seconds < 0.5
            && self.caught_up_seconds < MOST_CATCH_UP_SECONDS
            && !next.may_stall
    }

    fn thawing(&self, next: &Outlook) -> Plan {
        let Some(rate) = self.thawing_rate(next) else { return settling(next, SETTLING_FRAMES) };
        let scale_at = |rate| scale_for_usual_tick(rate, next.ticks_per_second, next.time_scale);
        let rate = rate.ceil().max(1.0) as u32;
        // A game that saves this scale and puts it back must not be taken to have typed it.
        let ticks_per_second = rate + u32::from(is_round(scale_at(rate)));
        let time_scale = scale_at(ticks_per_second);
        Plan { stage: Stage::Thawing, ticks_per_second, time_scale }
    }

    /// `None` once the game's own rate will do.
    fn thawing_rate(&self, next: &Outlook) -> Option<f64> {
        let (game_rate, most) = (f64::from(next.ticks_per_second), f64::from(next.most_ticks));
        let (usual, unspent) = (next.seconds * game_rate, self.saved_seconds + next.seconds);
        let whole = usual.round();
        if (1.0..=most).contains(&whole) && (usual - whole).abs() <= 0.1 && !next.is_interpolating {
            let is_spent = unspent * game_rate - whole <= PHASE.end;
            return (!is_spent).then(|| whole / (unspent - PHASE.start / game_rate));
        }
        let ticks = match self.stage {
            // What a tick leaves over has to be spent by a later one, so it is to leave little.
            Some(Stage::Thawing) => {
                let [slowest, fastest] = PACE.map(|pace| self.fraction + (usual * pace).min(most));
                if fastest < 1.0 { fastest } else { slowest.max(fastest.floor()) + 1e-6 }
            }
            _ => usual.clamp(1.0, most).floor() + 1e-6,
        };
        // Rounded up, a rate just short of the game's is the game's.
        (ticks / unspent <= game_rate - 1.0).then_some(ticks / unspent)
    }
}

fn settling(next: &Outlook, frames_left: u32) -> Plan {
    Plan {
        stage: Stage::Settling { frames_left },
        ticks_per_second: next.ticks_per_second,
        time_scale: next.time_scale,
    }
}

/// The scale at which a tick at `rate` is as long as one at the game's rate and speed. To the last
/// bit if it can be, or a countdown such as `left -= delta` could end a tick early or late.
fn scale_for_usual_tick(rate: u32, game_rate: u32, speed: f64) -> f64 {
    let (step, usual) = (f64::from(rate).recip(), f64::from(game_rate).recip() * speed);
    let near = usual / step;
    [near, near.next_up(), near.next_down()]
        .into_iter()
        .find(|scale| step * scale == usual)
        .unwrap_or(near)
}

#[cfg(test)]
mod tests;
