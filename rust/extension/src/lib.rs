//! Heft's Godot classes. Each folder is a feature that reads the scene, calls `heft_core` and
//! writes the scene; `schedule` decides when. docs/architecture.md has the rules that keep this safe.
//!
//! The `///` comments on classes and their members are the editor's F1 help.

mod binding;
mod bridge;
mod comfort;
mod figure;
mod frame;
mod impact;
mod knock;
mod number;
mod rumble;
mod schedule;
mod shake;
mod singleton;
mod style;
mod support;
mod time;
mod view;
mod warm_up;

use godot::init::InitStage;
use godot::prelude::*;

struct HeftExtension;

#[gdextension(entry_symbol = heft_init)]
unsafe impl ExtensionLibrary for HeftExtension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Servers => binding::help::silence_export_warning(),
            InitStage::Scene => {
                support::settings::register();
                support::role::claim();
                style::boot();
                singleton::boot();
                frame::boot(schedule::FEATURES);
            }
            _ => {}
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            support::state::drop_all();
            support::role::resign();
        }
    }
}
