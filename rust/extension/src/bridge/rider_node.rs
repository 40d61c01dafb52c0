//! BridgeRider, as the game sees it.

use super::rider::Rider;
use crate::binding::check::{Any, Call, FINITE};
use crate::binding::class::{class, stepping, unborrowed};
use crate::binding::help;
use crate::support::Weak;
use godot::classes::CanvasItem;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;

class! {
    /// Loads the plank under it, and leans a character's art with that plank.
    ///
    /// Place it at the feet. The art turns about them and sinks as one piece. Only what is drawn
    /// moves: the body, its collision shape and the art's own properties stay as they are.
    #[class(tool, base = Node2D)]
    BridgeRider(Node2D, Rider);

    properties {
        /// How heavy it is. A body with no rider weighs 1.
        #[export(range = (0.0, 8.0, 0.05, or_greater))]
        weight: f64, 0.0..=1e4 => setting(weight);
        /// Set it to false while jumping or flying, to take the weight off.
        #[export]
        grounded: bool, Any => setting(grounded);
        /// The art to lean. Empty means this node's own children.
        #[export]
        visual: Option<Gd<CanvasItem>>, Any => calls(
            |rider| rider.visual(),
            |rider, visual: Option<Gd<CanvasItem>>| _ = rider.visual.replace(visual.as_ref().map(Weak::new))
        );

        /// The share of the way to the plank's surface that the art moves in 1/60 s.
        #[export_group(name = "Response")]
        #[export(range = (0.01, 1.0, 0.01))]
        response: f64, 0.001..=1.0 => setting(rule.response);
        /// The share of its target that it forgets in 1/60 s, once off the planks.
        #[export(range = (0.01, 1.0, 0.01))]
        release: f64, 0.001..=1.0 => setting(rule.release);
        /// The most that the art turns in 1/60 s.
        #[export(range = (0.1, 45.0, 0.1, suffix = "°"))]
        max_turn_degrees: f64, 0.01..=180.0 => setting(rule.max_turn_degrees);

        /// When false, only `step` advances the lean. The weight still counts.
        #[export_group(name = "Timing")]
        #[export]
        auto_process: bool, Any => setting(auto_process);
        /// Whether the lean goes on through a freeze once off the planks. On a plank, the rider
        /// follows the plank's clock.
        #[export]
        ignore_time_scale: bool, Any => setting(ignore_time_scale);
    }

    read_only {
        /// How far the art has sunk, in the plank's pixels. Read-only.
        sink: f64 => |rider| rider.stance.lean().sink;
        /// How far the art has turned clockwise. Read-only.
        tilt_degrees: f64 => |rider| rider.stance.lean().tilt_degrees;
    }
}

stepping! {
    BridgeRider,
    /// Advances the lean by exactly `delta` seconds.
}

#[godot_api(secondary)]
impl BridgeRider {
    /// Where `point` is drawn once leaned, both in this node's local space. Use it for custom
    /// drawing, or to start a shot from a leaning gun.
    #[func]
    fn transform_point(&self, point: Vector2) -> Vector2 {
        let call = Call::assignment(self.state.node.id());
        call.admit("point", point, FINITE)
            .map_or(Vector2::ZERO, |point| self.state.transform_point(point))
    }
}

#[godot_api]
impl INode2D for BridgeRider {
    fn init(base: Base<Node2D>) -> Self {
        let rider = Rider::new(Weak::new(&base.to_init_gd()));
        Self::with_state(base, rider)
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::TRANSFORM_CHANGED {
            return self.state.report_move();
        }
        let rider = self.state.clone();
        unborrowed(self, what, || rider.notify(what));
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        help::packed(self.state.configuration_warnings())
    }
}
