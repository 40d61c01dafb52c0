//! BridgeRider and BridgeRider3D, as the game sees them.

use super::placed::Placed;
use super::rider::Rider;
use super::world;
use crate::binding::check::{Any, Call, FINITE};
use crate::binding::class::{class, stepping, unborrowed};
use crate::binding::help;
use crate::support::Weak;
use crate::support::convert::Spatial;
use godot::classes::CanvasItem;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;
use std::rc::Rc;

pub fn rider_of(node: Gd<Node>) -> Option<Rc<Rider>> {
    match_class! { node,
        rider @ BridgeRider => Some(BridgeRider::state(&rider)),
        rider @ BridgeRider3D => Some(BridgeRider3D::state(&rider)),
        _ => None,
    }
}

impl Rider {
    fn step(&self, seconds: f64) {
        let underfoot = world::look_under(self.node.id());
        self.advance(seconds, &[underfoot.map(|underfoot| underfoot.surface)], underfoot);
    }
}

/// Declares a rider class, with the properties and methods that both have.
macro_rules! rider_class {
    (
        $(#[$($help:tt)*])*
        $class:ident($base:ident, $interface:ident, $notification:ident, $space:ident);
        art: $art:ident, point: $vector:ident;
        read_only { $($readings:tt)* }
    ) => {
        class! {
            $(#[$($help)*])*
            #[class(tool, base = $base)]
            $class($base, Rider);

            properties {
                /// How heavy it is, in place of its body's mass. A character with no rider weighs 1.
                #[export(range = (0.0, 8.0, 0.05, or_greater))]
                weight: f64, 0.0..=1e4 => setting(weight);
                /// Set it to false while jumping or flying, to take the weight off.
                #[export]
                grounded: bool, Any => setting(grounded);
                /// The art to lean. Empty means this node's own children.
                #[export]
                visual: Option<Gd<$art>>, Any => calls(|rider| rider.visual(), |rider, visual| rider.set_visual(visual));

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

            read_only { $($readings)* }
        }

        stepping! {
            $class,
            /// Advances the lean by exactly `delta` seconds.
        }

        #[godot_api(secondary)]
        impl $class {
            /// Where `point` is drawn once leaned, both in this node's local space. Use it for custom
            /// drawing, or to start a shot from a leaning gun.
            #[func]
            fn transform_point(&self, point: $vector) -> $vector {
                let point = Call::assignment(self.state.node.id()).admit("point", point, FINITE);
                let leaned = point.map(|point| self.state.transform_point(point.to_3d()));
                $vector::from_3d(leaned.unwrap_or_default())
            }
        }

        #[godot_api]
        impl $interface for $class {
            fn init(base: Base<$base>) -> Self {
                let rider = Rider::new(Placed::$space(Weak::new(&base.to_init_gd())));
                Self::with_state(base, rider)
            }

            fn on_notification(&mut self, what: $notification) {
                if what == $notification::TRANSFORM_CHANGED {
                    return self.state.report_move();
                }
                let rider = self.state.clone();
                unborrowed(self, what, || rider.notify(what.into()));
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                help::packed(self.state.configuration_warnings())
            }
        }
    };
}

rider_class! {
    /// Loads the plank under it, and leans a character's art with that plank.
    ///
    /// Place it at the feet. The art turns about them and sinks as one piece. Only what is drawn
    /// moves: the body, its collision shape and the art's own properties stay as they are.
    ///
    /// Its body is the nearest character or rigid body above it, which counts once, on any layer. A rider
    /// turns its own transform notifications on, so that it costs nothing while it stands still far from any
    /// plank.
    BridgeRider(Node2D, INode2D, CanvasItemNotification, TwoD);
    art: CanvasItem, point: Vector2;
    read_only {
        /// How far the art has sunk, by itself or with its body, in the plank's pixels. Read-only.
        sink: f64 => |rider| rider.stance.sink();
        /// How far the art has turned clockwise. Read-only.
        tilt_degrees: f64 => |rider| rider.stance.motion().turn_degrees();
    }
}

rider_class! {
    /// Sets a character's weight on a Bridge3D, and leans its art with the planks.
    ///
    /// Place it at the feet, which the art turns about. Only what is drawn leans: the body, its
    /// collision shape and the art's own properties stay as they are.
    BridgeRider3D(Node3D, INode3D, Node3DNotification, ThreeD);
    art: Node3D, point: Vector3;
    read_only {
        /// How far the art has sunk, by itself or with its body, in metres. Read-only.
        sink: f64 => |rider| rider.stance.sink();
        /// How far the art leans to the right, as seen looking towards the bridge's end. Read-only.
        tilt_degrees: f64 => |rider| rider.stance.motion().tilt_degrees;
        /// How far the art leans towards the bridge's end. Read-only.
        slope_degrees: f64 => |rider| rider.stance.motion().slope_degrees;
    }
}
