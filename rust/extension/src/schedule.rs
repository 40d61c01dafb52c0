//! The one list of what runs in a frame. In each phase the features run in this order.

use crate::frame::Feature;

pub const FEATURES: &[Feature] = &[
    crate::time::physics_guard::FEATURE,
    crate::time::holds::FEATURE,
    crate::time::freezes::FEATURE,
    crate::view::FEATURE,
    crate::shake::FEATURE,
    // Before figures, which draw its riders' lean.
    crate::bridge::FEATURE,
    crate::figure::FEATURE,
    crate::knock::FEATURE,
    crate::number::FEATURE,
    crate::rumble::FEATURE,
    crate::warm_up::FEATURE,
];
