//! Camera shake: trauma, the noise it scales, directed kicks, shakes with a character of their own,
//! and where a shake may go.

mod additive;
mod climb;
mod falloff;
mod foreign_write;
mod framing;
mod kick;
mod layered;
mod model;
mod pose;
mod recoil;
mod steady;
mod swings;
mod waveform;

pub use additive::{CameraValues, Displacement};
pub use climb::Climb;
pub use falloff::{reach, trauma_for_share};
pub use framing::Room;
pub use layered::{Character, Layer, Playback};
pub use model::{Shake, Tuning};
pub use pose::Pose;
pub use steady::{Jolt, Steadier};
pub use swings::{Sweep, SwingLimit};
pub use waveform::{NoiseTime, SmoothNoise};
