//! The one list of what runs in a frame. In each phase the features run in this order.

use crate::frame::Feature;

pub const FEATURES: &[Feature] = &[
    crate::style::FEATURE,
    crate::time::watcher::FEATURE,
    crate::time::cosmetic::FEATURE,
    crate::time::short_ticks::FEATURE,
    // Before holds, which end with the frame whose presses it records.
    crate::time::presses::FEATURE,
    crate::time::holds::FEATURE,
    crate::time::slow_motion::FEATURE,
    crate::time::freezes::FEATURE,
    crate::view::FEATURE,
    // Before figures, which draw the nodes that it keeps steady.
    crate::shake::FEATURE,
    // Before figures, whose effects it hands to a stand-in and whose poses it sets.
    crate::effect::FEATURE,
    // Before figures: where the limit on flashing leaves room for one, the whole screen's goes first.
    crate::screen::FEATURE,
    // Before figures, which draw its riders' lean.
    crate::bridge::FEATURE,
    crate::figure::FEATURE,
    crate::knock::FEATURE,
    // After holds, bridges and knocks, which have to see bodies at their own velocities.
    crate::speed::FEATURE,
    crate::number::FEATURE,
    crate::rumble::FEATURE,
    crate::sound::FEATURE,
    // After sounds, so that it meets the players of this frame's hits.
    crate::sound::muffle::FEATURE,
    crate::sparks::FEATURE,
    crate::impact::ending::FEATURE,
    crate::warm_up::FEATURE,
    // Last, so that none of the game's code runs between its `end` and the next frame.
    crate::time::engine_clock::FEATURE,
];

/// What runs in the editor while a preview plays: nothing that writes a node or the time scale.
#[cfg(not(target_family = "wasm"))]
pub const PREVIEW: &[Feature] = &[
    crate::style::FEATURE,
    crate::view::FEATURE,
    crate::shake::FEATURE,
    crate::effect::FEATURE,
    crate::screen::FEATURE,
    // Before figures, which draw its knock.
    crate::editor::preview::FEATURE,
    crate::figure::FEATURE,
    crate::number::FEATURE,
    crate::sound::FEATURE,
    crate::sparks::FEATURE,
];
