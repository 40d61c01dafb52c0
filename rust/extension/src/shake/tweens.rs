//! Keeping shakes off the cameras' properties while Tweens step.
//!
//! A Tween reads its start once and assigns from then on. With `as_relative` it would carry a shaken
//! start to its end, and nothing in its writes would show that.

use super::Shakes;
use crate::frame;
use crate::support::{role, state};
use godot::classes::tween::TweenPauseMode;
use godot::prelude::*;
use std::cell::Cell;

#[derive(Default)]
struct Lifted(Cell<bool>);

pub fn are_stepping() -> bool {
    role::in_game() && state::<Lifted>().0.get()
}

/// Takes the shakes off the cameras' properties, after every `_process`. A Tween that is made here,
/// and so steps last, puts them back.
pub fn lift() {
    let is_any_on =
        state::<Shakes>().drawn_rigs.borrow().iter().any(|(rig, _)| rig.is_on_properties());
    let Some(mut tree) = frame::tree() else { return };
    if !is_any_on || tree.get_processed_tweens().is_empty() {
        return;
    }
    let Some(mut last) = tree.create_tween() else { return };
    last.set_pause_mode(TweenPauseMode::PROCESS);
    last.tween_callback(&Callable::from_fn("Heft", |_| set_lifted(false)));
    set_lifted(true);
}

/// Puts the shakes back, in case the game has killed the Tween of [`lift`] with all the others.
pub fn put_back() {
    set_lifted(false);
}

fn set_lifted(is_lifted: bool) {
    if state::<Lifted>().0.replace(is_lifted) != is_lifted {
        let rigs = state::<Shakes>().drawn_rigs.borrow().clone();
        for (rig, _) in rigs.iter().filter(|(rig, _)| rig.is_on_properties()) {
            rig.write();
        }
    }
}
