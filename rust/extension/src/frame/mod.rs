//! The frame as the features see it: its clock, its phases, and the pause rule.
//!
//! No node processes by itself. That makes an idle node free, keeps an effect running when a
//! script extends the class, and lets an effect outlive the node or scene that started it.

mod census;
mod clock;
#[cfg(debug_assertions)]
mod fault;
mod feature;
mod hooks;
pub mod pace;
pub mod pause;
pub mod timed;

pub use census::Census;
pub use clock::{Tick, forecast, index, now, unscaled};
pub use feature::Feature;
pub use hooks::{
    after_tree_change, any_tree, before_physics_tweens, before_step, boot, can_ask_physics,
    current_scene, defer, each, each_below, has_other_main_loop, in_physics_callback,
    is_interpolating, physics_tick, start, tree,
};
#[cfg(not(target_family = "wasm"))]
pub use hooks::{begin_preview, end_preview};

use std::cell::{Cell, OnceCell, RefCell};

#[derive(Default)]
struct State {
    features: Cell<&'static [Feature]>,
    clock: RefCell<Option<clock::Clock>>,
    hooks: OnceCell<hooks::Hooks>,
    #[cfg(debug_assertions)]
    broken_feature: RefCell<String>,
}
