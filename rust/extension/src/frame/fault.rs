//! Lets the tests see what a panic does, and the reference read the help. Debug builds only.

use super::State;
use crate::support::state;
use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, internal)]
struct HeftTestFault;

#[godot_api]
impl HeftTestFault {
    #[func]
    fn panic() {
        panic!("on purpose");
    }

    /// Has every step of this feature panic, until another is named. Empty names none.
    #[func]
    fn break_feature(name: String) {
        state::<State>().broken_feature.replace(name);
    }

    /// Each class's F1 help, as XML.
    #[cfg(any(target_os = "linux", target_os = "macos", windows))]
    #[func]
    fn help() -> PackedStringArray {
        godot::docs::__gather_xml_docs().map(|xml| GString::from(&xml)).collect()
    }

    #[func]
    fn features() -> PackedStringArray {
        state::<State>().features.get().iter().map(|feature| feature.name.into()).collect()
    }
}

pub fn panic_if_broken(feature: &str) {
    let is_broken = *state::<State>().broken_feature.borrow() == feature;
    assert!(!is_broken, "on purpose");
}
