//! A shaker's source of noise.

use super::settings::{Settings, WAVEFORM_CLASSIC};
use crate::support::trimmed;
use godot::classes::FastNoiseLite;
use godot::classes::fast_noise_lite::NoiseType;
use godot::prelude::*;
use heft_core::shake::{NoiseTime, SmoothNoise};

#[expect(clippy::large_enum_variant, reason = "the large one is read on every frame of a shake")]
pub enum Noise {
    Smooth(SmoothNoise),
    /// Whumpkit Lite's signal, which only the engine's own generator can match exactly.
    Classic(Gd<FastNoiseLite>),
}

impl Noise {
    pub fn new(settings: &Settings) -> Self {
        if settings.waveform != WAVEFORM_CLASSIC {
            return Self::Smooth(SmoothNoise::new(settings.noise_seed));
        }
        if !trimmed::has::<FastNoiseLite>() {
            godot_warn!(
                "WAVEFORM_CLASSIC needs the noise module, which this export template was built without, so WAVEFORM_SMOOTH is used. Build the template with module_noise_enabled=yes."
            );
            return Self::Smooth(SmoothNoise::new(settings.noise_seed));
        }
        let mut noise = FastNoiseLite::new_gd();
        noise.set_noise_type(NoiseType::SIMPLEX);
        noise.set_frequency(1.0);
        // GDScript truncates a seed in the same way.
        noise.set_seed(settings.noise_seed as i32);
        Self::Classic(noise)
    }

    pub fn value(&self, time: NoiseTime, frequency: f64, channel: usize) -> f64 {
        match self {
            Self::Smooth(noise) => noise.value(time, channel),
            Self::Classic(noise) => {
                let (x, y) = time.classic_point(frequency, channel);
                noise.get_noise_2d(x as f32, y as f32).into()
            }
        }
    }
}
