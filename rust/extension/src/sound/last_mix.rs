//! Letting the mixer finish with Heft's sounds when the game quits.
//!
//! The engine frees a stopped sound only in its next mix. If it shuts down first it logs a leak, as it
//! would for most headless tests that play a preset.

use godot::classes::AudioServer;
use godot::prelude::*;
use std::time::Duration;

/// The slowest mixer is the headless one, at 93 ms. A movie's does not run between frames at all.
const LONGEST_WAIT_MILLISECONDS: u32 = 250;

/// Made when the first sound starts, and dropped after the scene tree has been freed.
pub struct LastMix;

impl Drop for LastMix {
    fn drop(&mut self) {
        // A web page must not block.
        if cfg!(target_family = "wasm") {
            return;
        }
        let server = AudioServer::singleton();
        let mut age = server.get_time_since_last_mix();
        for _ in 0..LONGEST_WAIT_MILLISECONDS {
            std::thread::sleep(Duration::from_millis(1));
            let before = std::mem::replace(&mut age, server.get_time_since_last_mix());
            if age < before {
                return;
            }
        }
    }
}
