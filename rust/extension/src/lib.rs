//! Heft's Godot classes. Each folder is a feature that reads the scene, calls `heft_core` and
//! writes the scene; `schedule` decides when. docs/architecture.md has the rules that keep this safe.
//!
//! The `///` comments on classes and their members are the editor's F1 help.

mod binding;
mod bridge;
mod comfort;
#[cfg(not(target_family = "wasm"))]
mod editor;
mod effect;
mod figure;
mod frame;
mod impact;
mod knock;
mod number;
mod rumble;
mod schedule;
mod screen;
mod shake;
mod singleton;
mod sound;
mod sparks;
mod speed;
mod style;
mod support;
mod time;
mod view;
mod warm_up;

use godot::init::InitStage;
use godot::prelude::*;
use godot::sys;

struct HeftExtension;

/// The entry point that heft.gdextension names.
#[unsafe(no_mangle)]
unsafe extern "C" fn heft_init(
    engine: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    levels: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    // SAFETY: only the engine calls this.
    unsafe { support::entry::enter(heft_init_bindings, engine, library, levels) }
}

#[gdextension(entry_symbol = heft_init_bindings)]
unsafe impl ExtensionLibrary for HeftExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            support::settings::register();
            support::role::claim();
            style::read_settings();
            style::numbers::boot();
            singleton::boot();
            bridge::boot();
            frame::boot(schedule::FEATURES);
            #[cfg(not(target_family = "wasm"))]
            editor::preview::boot(schedule::PREVIEW);
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            support::state::drop_all();
            // A render thread must be done with what has just been freed before the engine takes its classes down.
            godot::classes::RenderingServer::singleton().force_sync();
            support::role::resign();
        }
    }
}
