//! Camera shake: trauma, the noise it scales, directed kicks, and where a shake may go.

mod additive;
mod falloff;
mod framing;
mod kick;
mod model;
mod pose;
mod waveform;

pub use additive::{CameraValues, Displacement};
pub use falloff::{reach, trauma_for_share};
pub use framing::Room;
pub use model::{Shake, Tuning};
pub use pose::Pose;
pub use waveform::{NoiseTime, SmoothNoise};
