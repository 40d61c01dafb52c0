//! A plank that trembles, and one that has come loose.

use crate::bridge::Units;
use glam::{DAffine3, DMat3, DVec3};

const GRAVITY_PIXELS: f64 = 980.0;
const FALL_SECONDS: f64 = 2.0;
/// Seen from above, a plank has less far to go before it is out of sight.
const SHRINK_SECONDS: f64 = 0.6;
/// A plank fades over this last share of its fall.
const FADING_SHARE: f64 = 0.4;
const TREMBLE_PIXELS: f64 = 1.2;
const TREMBLE_RADIANS: f64 = 0.05;

/// How loose planks move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fall {
    /// The way that things fall, in the span's space. `None` from above, where they only shrink.
    pub down: Option<DVec3>,
    /// Whether planks can also turn out of the plane of the screen.
    pub is_3d: bool,
    /// In pixel art, planks do not turn.
    pub stays_level: bool,
    pub units: Units,
}

/// Where a plank is drawn that the simulation is not moving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loose {
    pub pose: DAffine3,
    /// 0 once it is out of sight.
    pub opacity: f64,
    pub moving: bool,
}

impl Fall {
    /// Plank `index`, `seconds` after it came loose at `start`.
    pub(super) fn dropped(&self, start: DAffine3, index: usize, seconds: f64) -> Loose {
        let duration = if self.down.is_some() { FALL_SECONDS } else { SHRINK_SECONDS };
        let (seconds, progress) = (seconds.min(duration), (seconds / duration).min(1.0));
        // Each plank has a spin of its own, the same on every run.
        let spin = (index as f64 * 2.4 + 0.7).sin() * 2.5 * seconds;
        let mut pose = self.turned(start, spin, (index as f64 * 1.3).cos() * 1.5 * seconds);
        match self.down {
            Some(down) => {
                pose.translation += down * self.units.of(GRAVITY_PIXELS) * seconds * seconds / 2.0
            }
            None => pose.matrix3 *= 1.0 - 0.7 * progress * progress,
        }
        Loose { pose, opacity: ((1.0 - progress) / FADING_SHARE).min(1.0), moving: progress < 1.0 }
    }

    pub(super) fn trembling(&self, tied: DAffine3, index: usize, seconds: f64) -> Loose {
        let wave = |pace: f64| (pace * seconds + index as f64 * 2.4).sin();
        let mut pose =
            self.turned(tied, TREMBLE_RADIANS * wave(83.0), TREMBLE_RADIANS / 3.0 * wave(59.0));
        let way = if self.down.is_some() { tied.z_axis } else { tied.x_axis };
        pose.translation += way.normalize_or_zero() * self.units.of(TREMBLE_PIXELS) * wave(71.0);
        Loose { pose, opacity: 1.0, moving: true }
    }

    fn turned(&self, pose: DAffine3, angle: f64, sideways: f64) -> DAffine3 {
        let about = |axis: DVec3, angle| {
            axis.try_normalize().map_or(DMat3::IDENTITY, |axis| DMat3::from_axis_angle(axis, angle))
        };
        let turn = match self {
            Self { stays_level: true, .. } => DMat3::IDENTITY,
            Self { is_3d: true, .. } => about(pose.x_axis, angle) * about(pose.y_axis, sideways),
            _ => about(DVec3::Z, angle),
        };
        DAffine3 { matrix3: turn * pose.matrix3, ..pose }
    }
}
