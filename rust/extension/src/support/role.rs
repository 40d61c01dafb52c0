//! Where the code is running: in the editor, in a game, or on another thread.

use godot::classes::{DisplayServer, Engine};
use godot::prelude::*;
use std::cell::Cell;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    OtherThread,
    Editor,
    /// In the editor, while a preview plays.
    #[cfg(not(target_family = "wasm"))]
    Preview,
    Game,
}

thread_local! {
    static ROLE: Cell<Role> = const { Cell::new(Role::OtherThread) };
}

/// Makes this thread the main one.
pub fn claim() {
    ROLE.set(if in_editor() { Role::Editor } else { Role::Game });
}

/// From here on, nodes that are freed leave the features' states alone.
pub fn resign() {
    ROLE.set(Role::OtherThread);
}

pub fn on_main_thread() -> bool {
    ROLE.get() != Role::OtherThread
}

pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

pub fn is_headless() -> bool {
    static IS_HEADLESS: LazyLock<bool> =
        LazyLock::new(|| DisplayServer::singleton().get_name() == "headless");
    *IS_HEADLESS
}

/// On the main thread of a running game: the only place where a game's calls have any effect.
pub fn in_game() -> bool {
    ROLE.get() == Role::Game
}

#[cfg(not(target_family = "wasm"))]
pub fn set_previewing(is_on: bool) {
    ROLE.set(if is_on { Role::Preview } else { Role::Editor });
}

/// Whether the features' steps run: in a game, or for a preview.
pub fn follows_frames() -> bool {
    !matches!(ROLE.get(), Role::OtherThread | Role::Editor)
}

/// A callable that the engine may call on whichever thread a node is processed on.
pub fn callable_for_any_thread(action: impl Fn() + Send + Sync + 'static) -> Callable {
    #[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
    return Callable::from_fn("Heft", move |_| action());
    #[cfg(any(not(target_family = "wasm"), target_feature = "atomics"))]
    Callable::from_sync_fn("Heft", move |_| action())
}

/// Connects a Rust callable. In the editor godot-rust would note it for hot reloading, which Heft
/// does not do, and warn about it at exit.
pub fn connect(emitter: &mut Object, signal: &str, callable: &Callable) {
    if in_game() {
        emitter.connect(signal, callable);
    } else {
        emitter.call("connect", vslice![signal, *callable]);
    }
}
