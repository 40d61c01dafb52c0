//! The `HitStop` node.

use super::freezes;
use crate::binding::check::{Any, Call, NON_NEGATIVE, UNIT};
use crate::binding::class::{State, class, stepping};
use crate::frame::pause::Owner;
use crate::frame::{self, Tick};
use crate::support::{Weak, role};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use heft_core::time::Source;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// What is behind a `HitStop` node.
pub struct Stop {
    pub node: Weak<Node>,
    /// Between `started` and `finished`.
    pub announced: Cell<bool>,
    settings: RefCell<Settings>,
}

struct Settings {
    default_scale: f64,
    max_duration: f64,
    auto_process: bool,
    ignore_time_scale: bool,
}

impl State for Stop {}

impl PartialEq for Stop {
    fn eq(&self, other: &Self) -> bool {
        self.node.id() == other.node.id()
    }
}

impl Stop {
    /// Whether this frame counts towards the freeze. Only a pause can stop the count: waiting for
    /// a node that is disabled or outside the tree would strand the whole game.
    pub fn counts(&self, tick: &Tick) -> bool {
        let settings = self.settings.borrow();
        let owner = if settings.ignore_time_scale { Owner::Unscaled } else { Owner::Node };
        let waits =
            self.node.peek().is_some_and(|node| node.is_inside_tree() && tick.waits(owner(node)));
        settings.auto_process && !waits
    }

    fn step(self: &Rc<Self>, seconds: f64) {
        freezes::step(self, seconds);
    }
}

class! {
    /// Stops or slows the whole game for a moment, to sell a hit.
    ///
    /// The freeze ends early if this node leaves the tree. `Heft.hit_stop` makes one that does not.
    #[class(base = Node)]
    HitStop(Node, Stop);

    properties {
        /// The time scale of a freeze that does not give one. 0 is a full stop.
        #[export(range = (0.0, 1.0, 0.01))]
        default_scale: f64, UNIT => setting(default_scale);
        /// The longest that one call of `freeze` lasts, in seconds.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        max_duration: f64, NON_NEGATIVE => setting(max_duration);
        /// When false, only `step` brings a freeze nearer its end.
        #[export_group(name = "Timing")]
        #[export]
        auto_process: bool, Any => setting(auto_process);
        /// Keep counting while the tree is paused, unless `process_mode` says otherwise. A freeze
        /// is always counted in unscaled time.
        #[export]
        ignore_time_scale: bool, Any => setting(ignore_time_scale);
    }

    read_only {}

    /// A freeze has begun. Extending one does not emit this again.
    #[signal]
    fn started();

    /// The freeze has run out or been released. Not emitted when the node leaves the tree.
    #[signal]
    fn finished();
}

stepping! {
    HitStop,
    /// Counts exactly `delta` seconds off the freeze.
}

#[godot_api(secondary)]
impl HitStop {
    /// Slows the game to `time_scale` for `duration` seconds of unscaled time, at most
    /// `max_duration`. A negative scale means `default_scale`. A second freeze extends the first to
    /// the longer remainder, and keeps the lower scale.
    #[func(gd_self)]
    fn freeze(this: Gd<Self>, duration: f64, #[opt(default = -1.0)] time_scale: f64) {
        let stop = Self::state(&this);
        let Settings { default_scale, max_duration, .. } = *stop.settings.borrow();
        let time_scale =
            if time_scale < 0.0 && time_scale.is_finite() { default_scale } else { time_scale };
        if let Some(call) = Call::begin("freeze", this.instance_id())
            && let Some(duration) = call.admit("duration", duration, 0.0..=max_duration)
            && let Some(scale) = call.admit("time_scale", time_scale, UNIT)
        {
            freezes::request(Source::Owner(stop), duration, scale);
        }
    }

    /// Ends this node's freeze now.
    #[func(gd_self)]
    fn release(this: Gd<Self>) {
        if Call::begin("release", this.instance_id()).is_some() {
            freezes::release(&Self::state(&this));
        }
    }

    /// Whether this node is freezing the game.
    #[func]
    fn is_active(&self) -> bool {
        self.get_remaining() > 0.0
    }

    /// The unscaled seconds left of this node's freeze, or 0.
    #[func]
    fn get_remaining(&self) -> f64 {
        // With no freeze there is nothing to look up, on any thread or in the editor.
        let is_asked = self.state.announced.get()
            && Call::begin("get_remaining", self.state.node.id()).is_some();
        if is_asked { freezes::remaining(&self.state).unwrap_or(0.0) } else { 0.0 }
    }
}

#[godot_api]
impl INode for HitStop {
    fn init(base: Base<Node>) -> Self {
        let settings = Settings {
            default_scale: 0.0,
            max_duration: 0.4,
            auto_process: true,
            ignore_time_scale: true,
        };
        let stop = Stop {
            node: Weak::new(&base.to_init_gd()),
            announced: Cell::default(),
            settings: RefCell::new(settings),
        };
        Self::with_state(base, stop)
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => _ = frame::start(),
            NodeNotification::EXIT_TREE | NodeNotification::PREDELETE if role::in_game() => {
                freezes::abandon(&self.state)
            }
            _ => {}
        }
    }
}
