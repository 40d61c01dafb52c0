//! The points of a frame at which a feature can act.

use super::Tick;

/// A feature's steps. Write the ones that it needs, and take the rest from [`Self::NONE`].
pub struct Feature {
    /// Before the first script of a frame runs. It is given the frame's scaled step if no physics
    /// tick ran first.
    pub begin: fn(Option<f64>),
    /// After a tick's physics callbacks and before its `_physics_process` calls, with its step.
    pub physics: fn(f64),
    /// After every `_process`, so that effects see where the game has put things.
    pub advance: fn(&Tick),
    /// After tweens: the last chance to set the time scale that the next frame will run at.
    pub end: fn(&Tick),
    /// Just before drawing, when nothing can move any more.
    pub draw: fn(),
    /// The player has changed a comfort setting.
    pub refresh: fn(),
}

impl Feature {
    pub const NONE: Self = Self {
        begin: |_| {},
        physics: |_| {},
        advance: |_| {},
        end: |_| {},
        draw: || {},
        refresh: || {},
    };
}
