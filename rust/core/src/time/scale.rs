//! Arbitration between the game's own speed and the freezes and slow motion on top of it.

use super::signature::{self, SLOTS};

/// What stands in for a scale of 0, so that scripts may still divide by `delta`.
const STILL: f64 = 1e-10;

/// Remembers the game's speed while Heft holds the engine's time scale below it.
#[derive(Clone, Copy, Debug)]
pub struct TimeScale {
    game: f64,
    slow_motion: Option<f64>,
    freeze: Option<f64>,
    /// What the engine's scale was when it was last read or written. Any other value is the game's.
    on_engine: f64,
    /// The game's last few speeds. A signed scale names the one that it was written under.
    speeds: [f64; SLOTS],
    slot: usize,
    /// The last few scales of thaws, which have no bits to spare for a signature, each with the speed
    /// that it stands for.
    exposed: [Option<(f64, f64)>; 8],
}

impl TimeScale {
    /// At full speed, with no freeze.
    pub const FREE: Self = Self {
        game: 1.0,
        slow_motion: None,
        freeze: None,
        on_engine: 1.0,
        speeds: [1.0; SLOTS],
        slot: 0,
        exposed: [None; 8],
    };

    /// The game's own speed, given what the engine's scale reads now.
    pub fn game(&self, reading: f64) -> f64 {
        let speed = self.speed_behind(reading);
        if speed == STILL { 0.0 } else { speed }
    }

    /// Takes in whatever the game has written to the engine's scale.
    pub fn notice(&mut self, reading: f64) {
        self.game = self.speed_behind(reading);
        self.on_engine = reading;
    }

    pub fn note_written(&mut self, scale: f64) {
        self.on_engine = scale;
    }

    pub fn on_engine(&self) -> f64 {
        self.on_engine
    }

    /// Physics callbacks run while the engine has a thaw's scale, and one of them may save it.
    pub fn note_exposed(&mut self, scale: f64) {
        let entry = Some((scale, self.game));
        if !is_round(scale) && !self.exposed.contains(&entry) {
            self.exposed.rotate_right(1);
            self.exposed[0] = entry;
        }
    }

    /// A speed that the game sets through Heft. At 0 it is a standstill, and not a `delta` of 0.
    pub fn set_game(&mut self, speed: f64) {
        self.game = speed.max(STILL);
    }

    pub fn set_slow_motion(&mut self, factor: Option<f64>) {
        self.slow_motion = factor;
    }

    /// The lowest scale that any freeze asks for.
    pub fn set_freeze(&mut self, scale: Option<f64>) {
        self.freeze = scale;
    }

    pub fn is_frozen(&self) -> bool {
        self.freeze.is_some()
    }

    /// Whether Heft has the game slower than the game has itself.
    pub fn is_held(&self) -> bool {
        self.game == STILL || self.lowest() < self.game
    }

    /// Whether Heft has all but stopped the game.
    pub fn is_stopped(&self) -> bool {
        self.is_held() && is_standstill(self.lowest())
    }

    /// The speed that the game would have if its freezes ended now.
    pub fn unfrozen(&self) -> f64 {
        self.game * self.slow_motion.unwrap_or(1.0)
    }

    /// The game's speed with slow motion, as a share of its speed without. It is 1 in a stop.
    pub fn slow_motion_share(&self) -> f64 {
        if self.is_stopped() {
            return 1.0;
        }
        let without = self.game.min(self.freeze.unwrap_or(f64::INFINITY));
        if without > 0.0 { (self.lowest() / without).min(1.0) } else { 1.0 }
    }

    /// The scale for the engine, and so for scripts to read.
    pub fn resolve(&mut self) -> f64 {
        if !self.is_held() {
            return self.game;
        }
        if self.speeds[self.slot] != self.game {
            self.slot = (self.slot + 1) % SLOTS;
            self.speeds[self.slot] = self.game;
        }
        signature::sign(self.lowest(), self.slot)
    }

    fn lowest(&self) -> f64 {
        self.unfrozen().min(self.freeze.unwrap_or(f64::INFINITY)).max(STILL)
    }

    fn speed_behind(&self, reading: f64) -> f64 {
        if reading == self.on_engine || !reading.is_finite() {
            return self.game;
        }
        if let Some(slot) = signature::slot_of(reading) {
            return self.speeds[slot];
        }
        if let Some((_, speed)) = self.exposed.iter().flatten().find(|(scale, _)| *scale == reading)
        {
            return *speed;
        }
        // The game's `time_scale *= 0.5` was meant for its own speed.
        let factor = reading / self.on_engine;
        if signature::is_signed(self.on_engine) && is_round(factor) && !is_round(reading) {
            return self.game * (factor * 100.0).round() / 100.0;
        }
        reading
    }
}

/// Whether a person might have typed this scale.
pub(super) fn is_round(scale: f64) -> bool {
    ((scale * 100.0).round() / 100.0 - scale).abs() <= scale.abs() * 1e-15
}

/// Whether a time scale is a stop, and not slow motion. The physics solvers divide by their step,
/// and fling bodies when it is this short.
pub fn is_standstill(scale: f64) -> bool {
    scale <= 0.01 + 1e-9
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, option, prelude::*};

    /// What the engine has after Heft has looked at `engine` and asked for this freeze.
    fn sync(scale: &mut TimeScale, engine: f64, freeze: Option<f64>) -> f64 {
        scale.notice(engine);
        scale.set_freeze(freeze);
        let resolved = scale.resolve();
        scale.note_written(resolved);
        resolved
    }

    #[test]
    fn a_saved_scale_stands_for_the_speed_that_the_game_had_then() {
        let mut scale = TimeScale::FREE;
        let saved = sync(&mut scale, 0.5, Some(0.0));
        assert!(saved > 0.0 && saved < 1e-9);
        let in_menu = sync(&mut scale, 1.0, Some(0.0));
        assert_eq!(sync(&mut scale, in_menu, None), 1.0);
        assert_eq!(sync(&mut scale, saved, None), 0.5);
    }

    #[test]
    fn a_write_of_the_freezes_own_scale_is_the_games() {
        for asked in [0.0, 0.25] {
            let mut scale = TimeScale::FREE;
            sync(&mut scale, 1.0, Some(asked));
            assert_eq!(sync(&mut scale, asked, None), asked);
        }
    }

    #[test]
    fn a_product_of_a_stops_scale_is_one_of_the_games_speed() {
        let mut scale = TimeScale::FREE;
        let stopped = sync(&mut scale, 0.8, Some(0.001));
        assert_eq!(sync(&mut scale, stopped * 0.5, None), 0.4);
    }

    #[test]
    fn a_game_speed_of_zero_through_heft_is_a_stop_that_reads_as_zero() {
        let mut scale = TimeScale::FREE;
        scale.set_game(0.0);
        let engine = sync(&mut scale, 1.0, None);
        assert!(engine > 0.0 && scale.is_stopped() && !scale.is_frozen());
        assert_eq!(scale.game(engine), 0.0);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_latest_game_speed_comes_back(events in vec((option::of(0.05..3.0), option::of(0.0..1.0f64)), 1..40)) {
            let (mut scale, mut engine, mut game) = (TimeScale::FREE, 1.0, 1.0);
            for (game_write, freeze) in events {
                if let Some(value) = game_write {
                    (engine, game) = (value, value);
                }
                engine = sync(&mut scale, engine, freeze);
                prop_assert!((engine - freeze.map_or(game, |freeze| freeze.min(game))).abs() < 1e-9);
            }
            prop_assert_eq!(sync(&mut scale, engine, None), game);
        }
    }
}
