//! The points of a frame at which a feature can act.

use super::Tick;
use crate::support::Crossing;
use crate::support::stage::Stage;
use godot::prelude::*;

/// A feature's steps. Write the ones that it needs, and take the rest from [`Self::NONE`].
pub struct Feature {
    /// The feature's folder or file, which is how a test names it.
    pub name: &'static str,
    /// Before the first script of a frame runs. It is given the frame's scaled step if no physics
    /// tick ran first.
    pub begin: fn(Option<f64>),
    /// After a tick's physics callbacks and before its `_physics_process` calls, with its step.
    pub physics: fn(f64),
    /// Before every `_process`, with the scaled step.
    pub process: fn(f64),
    /// After every `_process`, so that effects see where the game has put things.
    pub advance: fn(&Tick),
    /// After tweens: the last chance to set the time scale that the next frame will run at.
    pub end: fn(&Tick),
    /// Just before drawing, when nothing can move any more.
    pub draw: fn(),
    /// Just after drawing.
    pub drawn: fn(),
    /// A node has entered the tree, or is leaving it. Let go of one that leaves.
    pub crossed: fn(&Gd<Node>, Crossing),
    /// End every effect on this one node at once.
    pub clear: fn(&Gd<Node>),
    /// The editor's preview is over. Remove whatever outlives its victim.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the web has no editor"))]
    pub reset: fn(),
    /// Draw on the stage whatever an effect on this node, or below it, would draw.
    pub rehearse: fn(&Gd<Node>, &mut Stage),
    /// One of this feature's steps has panicked. Undo whatever would leave the game stuck.
    pub rescue: fn(),
    /// The player has changed a comfort setting, or `Heft.cosmetic_only` has changed.
    pub refresh: fn(),
}

impl Feature {
    pub const NONE: Self = Self {
        name: "",
        begin: |_| {},
        physics: |_| {},
        process: |_| {},
        advance: |_| {},
        end: |_| {},
        draw: || {},
        drawn: || {},
        crossed: |_, _| {},
        clear: |_| {},
        reset: || {},
        rehearse: |_, _| {},
        rescue: || {},
        refresh: || {},
    };
}
