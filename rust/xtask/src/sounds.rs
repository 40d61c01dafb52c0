//! `cargo xtask sounds`: the hit sounds in addons/heft/sounds/, made from sine waves and noise.

use crate::paths;
use anyhow::Result;
use std::f64::consts::TAU;

const RATE: u32 = 22050;
const PEAK: f64 = 0.8;

/// One layer of a sound. Its pitch slides from the first to the second, and it dies away.
struct Voice {
    wave: Wave,
    hertz: [f64; 2],
    gain: f64,
    attack_seconds: f64,
    /// In this time it falls to about a third.
    decay_seconds: f64,
}

#[derive(Clone, Copy)]
enum Wave {
    Tone,
    /// Noise in a band around its pitch.
    Noise,
}

const fn voice(wave: Wave, hertz: [f64; 2], gain: f64, attack: f64, decay: f64) -> Voice {
    Voice { wave, hertz, gain, attack_seconds: attack, decay_seconds: decay }
}

/// Each with its length in seconds.
const SOUNDS: [(&str, f64, &[Voice]); 7] = {
    use Wave::{Noise, Tone};
    [
        (
            "jab",
            0.14,
            &[
                voice(Tone, [240.0, 90.0], 1.0, 0.001, 0.03),
                voice(Noise, [2200.0, 900.0], 0.7, 0.0005, 0.012),
            ],
        ),
        (
            "slash",
            0.26,
            &[
                voice(Noise, [3400.0, 1300.0], 1.0, 0.006, 0.05),
                voice(Tone, [180.0, 80.0], 0.5, 0.001, 0.035),
                voice(Tone, [2900.0, 2750.0], 0.12, 0.002, 0.07),
            ],
        ),
        (
            "thud",
            0.34,
            &[
                voice(Tone, [130.0, 42.0], 1.0, 0.001, 0.075),
                voice(Noise, [900.0, 220.0], 0.8, 0.0005, 0.03),
            ],
        ),
        (
            "kill",
            0.55,
            &[
                voice(Tone, [170.0, 34.0], 1.0, 0.001, 0.12),
                voice(Noise, [2600.0, 160.0], 0.9, 0.001, 0.1),
            ],
        ),
        ("whoosh", 0.3, &[voice(Noise, [500.0, 2600.0], 1.0, 0.09, 0.06)]),
        (
            "clang",
            0.6,
            &[
                voice(Noise, [3300.0, 2400.0], 0.8, 0.0005, 0.012),
                voice(Tone, [1180.0, 1172.0], 0.6, 0.0005, 0.16),
                voice(Tone, [1870.0, 1862.0], 0.5, 0.0005, 0.12),
                voice(Tone, [3170.0, 3160.0], 0.35, 0.0005, 0.08),
            ],
        ),
        (
            "boom",
            1.1,
            &[
                voice(Tone, [110.0, 26.0], 1.0, 0.002, 0.3),
                voice(Noise, [1800.0, 60.0], 1.0, 0.001, 0.26),
            ],
        ),
    ]
};

pub fn write_all() -> Result<()> {
    for (name, seconds, voices) in SOUNDS {
        let path = paths::root().join(format!("addons/heft/sounds/{name}.wav"));
        std::fs::write(path, wav(&mix(seconds, voices)))?;
    }
    Ok(())
}

fn mix(seconds: f64, voices: &[Voice]) -> Vec<i16> {
    let mut sum = vec![0.0; (seconds * f64::from(RATE)) as usize];
    for voice in voices {
        voice.add_to(&mut sum);
    }
    let loudest = sum.iter().fold(0.0, |most: f64, sample| most.max(sample.abs()));
    // The last fifth fades out, so that the sound ends with no click.
    let fade = |at: usize| (5.0 * (1.0 - (at + 1) as f64 / sum.len() as f64)).min(1.0);
    let level =
        |(at, sample): (usize, &f64)| sample / loudest * PEAK * fade(at) * f64::from(i16::MAX);
    sum.iter().enumerate().map(|sample| level(sample) as i16).collect()
}

impl Voice {
    fn add_to(&self, samples: &mut [f64]) {
        let (count, [first, last]) = (samples.len() as f64, self.hertz);
        let (mut phase, mut low, mut band, mut seed) = (0.0, 0.0, 0.0, 1u32);
        for (at, sample) in samples.iter_mut().enumerate() {
            let seconds = at as f64 / f64::from(RATE);
            let step =
                TAU * first * (last / first).powf((at as f64 / count).sqrt()) / f64::from(RATE);
            let value = match self.wave {
                Wave::Tone => {
                    phase += step;
                    f64::sin(phase)
                }
                Wave::Noise => {
                    seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    let white = f64::from(seed.cast_signed()) / f64::from(i32::MAX);
                    low += step * band;
                    band += step * (white - low - band);
                    band / step.sqrt()
                }
            };
            let decay = (-(seconds - self.attack_seconds).max(0.0) / self.decay_seconds).exp();
            *sample += value * self.gain * (seconds / self.attack_seconds).min(1.0) * decay;
        }
    }
}

/// One channel of 16 bits.
fn wav(samples: &[i16]) -> Vec<u8> {
    let length = 2 * samples.len() as u32;
    let format = [16, 0x0001_0001, RATE, 2 * RATE, 0x0010_0002].map(u32::to_le_bytes).concat();
    let data: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    [
        b"RIFF",
        &(36 + length).to_le_bytes()[..],
        b"WAVEfmt ",
        &format,
        b"data",
        &length.to_le_bytes(),
        &data,
    ]
    .concat()
}

#[test]
fn each_sound_starts_and_ends_in_silence_and_is_the_one_that_ships() {
    for (name, seconds, voices) in SOUNDS {
        let samples = mix(seconds, voices);
        assert_eq!([samples[0], samples[samples.len() - 1]], [0, 0]);
        let shipped =
            std::fs::read(paths::root().join(format!("addons/heft/sounds/{name}.wav"))).unwrap();
        let shipped = shipped[44..].chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]]));
        // A system's sine may differ in its last bit.
        assert!(
            shipped.len() == samples.len() && shipped.zip(samples).all(|(a, b)| a.abs_diff(b) <= 1),
            "{name}"
        );
    }
}
