//! Lets the test harness prove that it notices a panic. Debug builds only.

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
}
