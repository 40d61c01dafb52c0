//! Arbitration between the game's own speed and the freezes on top of it.

/// Remembers the game's speed while freezes or slow motion hold the engine's time scale below it.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeScale {
    held: Option<Held>,
    slow_motion: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
struct Held {
    game: f64,
    written: f64,
    is_frozen: bool,
}

impl TimeScale {
    /// With no freeze.
    pub const FREE: Self = Self { held: None, slow_motion: None };

    /// The game's own speed, given what the engine reads now. A value that is not the one we wrote
    /// came from the game.
    pub fn game(&self, engine: f64) -> f64 {
        match self.held {
            Some(held) if engine == held.written || !engine.is_finite() => held.game,
            _ => engine,
        }
    }

    /// What we last wrote, while a freeze or slow motion holds the scale.
    pub fn written(&self) -> Option<f64> {
        self.held.map(|held| held.written)
    }

    pub fn is_frozen(&self) -> bool {
        self.held.is_some_and(|held| held.is_frozen)
    }

    /// Multiplies the game's speed from the next [`Self::resolve`] on.
    pub fn set_slow_motion(&mut self, factor: Option<f64>) {
        self.slow_motion = factor;
    }

    /// The scale to write for this game speed and the lowest scale that any freeze asks for.
    pub fn resolve(&mut self, game: f64, lowest_freeze: Option<f64>) -> f64 {
        let slowed = self.slow_motion.map(|factor| game * factor);
        let lowest = lowest_freeze.into_iter().chain(slowed).reduce(f64::min);
        let is_frozen = lowest_freeze.is_some();
        self.held = lowest.map(|lowest| Held { game, written: lowest.min(game), is_frozen });
        self.written().unwrap_or(game)
    }
}

/// Whether a physics tick is too short to solve. The solvers divide by the step: at 0 they make
/// NaN, and at a tiny step they fling bodies.
pub fn holds_physics(tick_seconds: f64, ticks_per_second: f64) -> bool {
    is_standstill(tick_seconds * ticks_per_second)
}

/// Whether a time scale is a stop, and not slow motion.
pub fn is_standstill(scale: f64) -> bool {
    scale <= 0.01 + 1e-9
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, option, prelude::*};

    #[test]
    fn physics_is_held_at_one_percent_and_below() {
        assert!(holds_physics(0.0, 60.0) && holds_physics(0.01 / 60.0, 60.0));
        assert!(!holds_physics(0.011 / 60.0, 60.0));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_latest_game_speed_comes_back(events in vec((option::of(0.05..3.0), option::of(0.0..1.0f64)), 1..40)) {
            let (mut scale, mut engine, mut game) = (TimeScale::default(), 1.0, 1.0);
            for (game_write, freeze) in events {
                if let Some(value) = game_write {
                    (engine, game) = (value, value);
                }
                engine = scale.resolve(scale.game(engine), freeze);
                prop_assert_eq!(engine, freeze.map_or(game, |freeze| freeze.min(game)));
            }
            prop_assert_eq!(scale.resolve(scale.game(engine), None), game);
        }
    }
}
