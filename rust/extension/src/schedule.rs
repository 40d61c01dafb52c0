//! The one list of what runs in a frame. In each phase the features run in this order.

use crate::frame::Feature;
use crate::{bridge, figure, knock, number, rumble, shake, time};

pub const FEATURES: &[Feature] = &[
    time::physics_guard::FEATURE,
    time::holds::FEATURE,
    time::freezes::FEATURE,
    shake::FEATURE,
    // Before figures, which draw its riders' lean.
    bridge::FEATURE,
    figure::FEATURE,
    knock::FEATURE,
    number::FEATURE,
    rumble::FEATURE,
];
