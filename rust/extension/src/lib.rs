//! Heft's Godot classes. Each folder is a feature that reads the scene, calls `heft_core` and
//! writes the scene; `frame` decides when. docs/architecture.md has the rules that keep this safe.
//!
//! The `///` comments on classes and their members are the editor's F1 help.

mod bridge;
mod comfort;
mod figure;
mod frame;
mod impact;
mod shake;
mod singleton;
mod support;
mod time;

use godot::init::InitStage;
use godot::prelude::*;

struct HeftExtension;

#[gdextension(entry_symbol = heft_init)]
unsafe impl ExtensionLibrary for HeftExtension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Servers => support::help::silence_export_warning(),
            InitStage::Scene => {
                support::settings::register();
                frame::boot();
            }
            _ => {}
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            frame::shut_down();
        }
    }
}
