//! Heft's models. Nothing here knows about Godot: a model takes a step in seconds and returns a
//! value, and the extension puts that value on the scene.
//!
//! Inputs are finite. The extension refuses NaN and infinity before they get this far.

#![forbid(unsafe_code)]

pub mod bridge;
pub mod editor;
pub mod envelope;
pub mod figure;
pub mod flash_log;
pub mod geometry;
pub mod knock;
pub mod number;
pub mod rumble;
pub mod scatter;
pub mod screen;
pub mod shake;
pub mod sound;
pub mod speed;
pub mod spring;
pub mod time;
pub mod view;

pub use glam::{DAffine2, DAffine3, DMat4, DQuat, DVec2, DVec3, EulerRot, Vec2, Vec3};

/// The same cases on every run, and no regression files.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(0x4845_4654),
        failure_persistence: None,
        ..Default::default()
    }
}
