//! The one place that says what Heft does when in a frame.
//!
//! No node processes by itself. That makes an idle node free, keeps an effect running when a
//! script extends the class, and lets an effect outlive the node or scene that started it.

mod clock;
mod hooks;

pub use clock::{Tick, index, now, unscaled};
pub use hooks::{boot, in_editor, in_game, in_physics_callback, on_main_thread, start, tree};

use crate::{bridge, figure, impact, shake, time};

/// Before the first script of a frame runs. `process_delta` is known if no physics tick ran first.
fn begin(process_delta: Option<f64>) {
    time::freezes::begin_frame(process_delta);
    time::holds::begin_frame();
}

/// After a tick's physics callbacks and before its `_physics_process` calls.
fn physics(seconds: f64) {
    time::physics_guard::tick(seconds);
    time::holds::physics_tick();
    bridge::world::physics_tick();
    impact::knock::physics_tick(seconds);
}

/// After every `_process`, so that effects see where the game has put things.
fn advance(tick: &Tick) {
    shake::advance(tick);
    bridge::world::advance(tick);
    figure::advance(tick);
    impact::number::advance(tick);
    impact::rumble::advance(tick);
}

/// After tweens: the last chance to set the time scale that the next frame will run at.
fn end(tick: &Tick) {
    time::holds::end_frame(tick);
    time::freezes::end_frame(tick);
    // Low-processor mode draws only if something was sent to the renderer by now.
    draw();
}

/// Just before drawing, when nothing can move any more.
fn draw() {
    shake::view::draw();
    figure::draw();
}

/// Lets go of every engine object while the engine is still there.
pub fn shut_down() {
    hooks::disconnect();
    impact::shut_down();
    figure::shut_down();
    bridge::world::shut_down();
    shake::shut_down();
    time::shut_down();
}
