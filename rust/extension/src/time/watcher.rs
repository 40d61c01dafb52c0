//! Two hidden nodes under the root, for what the scene tree has no signal for: input before any
//! script gets it, and a pause as it begins or ends. One runs in a pause, and the other outside it.

use super::engine_clock;
use super::holds::{self, Route};
use crate::binding::class::unborrowed;
use crate::frame::{self, Feature};
use crate::support::{Weak, role, state, tree};
use godot::classes::InputEvent;
use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::cell::{Cell, RefCell};

pub const FEATURE: Feature =
    Feature { name: "watcher", begin: |_| add_watchers(), ..Feature::NONE };

#[derive(Default)]
struct State {
    watchers: RefCell<[Option<Weak<Node>>; 2]>,
    is_relaying: Cell<bool>,
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct HeftWatcher {
    base: Base<Node>,
}

#[godot_api]
impl INode for HeftWatcher {
    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        let Some(mut root) = this.get_viewport() else { return };
        let state = state::<State>();
        if state.is_relaying.get() {
            return;
        }
        let route = holds::route(&root, &event);
        if route == Route::Nowhere {
            root.set_input_as_handled();
        } else if route == Route::Afresh || engine_clock::is_lent() {
            // Input comes between frames. A handler that wrote the time scale there would stretch a
            // thaw's tick, and nothing runs after the last handler. So they are all run from here.
            state.is_relaying.set(true);
            engine_clock::as_in_a_frame(|| root.push_input_ex(&event).in_local_coords(true).done());
            state.is_relaying.set(false);
            root.set_input_as_handled();
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        let action: fn() = match what {
            NodeNotification::PAUSED => holds::follow_pause,
            NodeNotification::APPLICATION_FOCUS_OUT => || engine_clock::note_background(true),
            NodeNotification::APPLICATION_FOCUS_IN => || engine_clock::note_background(false),
            _ => return,
        };
        if role::in_game() {
            unborrowed(self, what, action);
        }
    }
}

fn add_watchers() {
    let state = state::<State>();
    for (at, mode) in [ProcessMode::PAUSABLE, ProcessMode::WHEN_PAUSED].into_iter().enumerate() {
        if state.watchers.borrow()[at].as_ref().is_some_and(Weak::is_alive) {
            continue;
        }
        let Some(root) = frame::tree().and_then(|tree| tree.get_root()) else { return };
        let mut watcher = HeftWatcher::new_alloc().upcast::<Node>();
        watcher.set_process_mode(mode);
        state.watchers.borrow_mut()[at] = Some(Weak::new(&watcher));
        tree::add_internal(&mut root.upcast(), &watcher);
    }
}
