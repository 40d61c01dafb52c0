//! BridgePlank, as the game sees it.

use super::plank::{Plank, Side};
use crate::binding::check::{Any, Call, Mask};
use crate::binding::class::{class, stepping, unborrowed};
use crate::binding::help;
use crate::bridge::world;
use crate::support::Weak;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use heft_core::bridge::{MAX_SPREAD, StandingLoad};
use std::rc::Rc;

class! {
    /// One plank of a bridge. It sinks and tilts under its riders, and its neighbours follow.
    ///
    /// Its children are its art. Put several under one parent and they link up by themselves, with
    /// no manager. It moves relative to where it was placed, and returns there exactly.
    ///
    /// To animate planks, move their parent: a tween or a `reparent()` of a displaced plank starts from its
    /// displaced pose. In a side-view bridge, a freed plank leaves a hole.
    ///
    /// Seen from above, a plank with n neighbours follows these rules. An anchor counts as a neighbour that
    /// never moves.
    ///
    /// - sink target = (`sink_spread` × neighbours' sink + `sink_per_weight` × weight) / (n + 1)
    /// - side target = (`tilt_spread` × neighbours' side + weight × off_center) / (n + 1)
    /// - tilt = side × `tilt_gain_degrees`, within `max_tilt_degrees`
    ///
    /// Weight 1 at the edge, in the middle of a long bridge, sinks its plank and the next three by 1.118,
    /// 0.427, 0.163 and 0.062 px, and tilts them by 9.285°, 6.377°, 4.379° and 3.008°. A foot between two
    /// planks shares its weight, across a gap of up to one plank.
    #[class(tool, base = Node2D)]
    BridgePlank(Node2D, Plank);

    properties {
        /// The area that can be stood on, centred on the plank, in pixels.
        #[export(range = (1.0, 256.0, 0.1, or_greater, hide_slider, suffix = "px"))]
        size: Vector2, 0.01..=1e6 => setting(size, Plank::redraw);
        /// The plank above. Empty means the BridgePlank sibling before this one.
        #[export]
        link_up: Option<Gd<BridgePlank>>, Any => calls(|plank| linked(plank, Side::Up), |plank, other| link(plank, Side::Up, other));
        /// The plank below. Empty means the BridgePlank sibling after this one.
        #[export]
        link_down: Option<Gd<BridgePlank>>, Any => calls(|plank| linked(plank, Side::Down), |plank, other| link(plank, Side::Down, other));
        /// Only bodies on these layers load the plank. A BridgeRider does on any layer.
        #[export(flags_2d_physics)]
        rider_mask: i64, Mask => setting(rider_mask);

        /// How hard weight 1 pulls the plank down. It shares that with its neighbours.
        #[export_group(name = "Sink")]
        #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "px"))]
        sink_per_weight: f64, 0.0..=1e4 => setting(rule.sink_per_weight);
        /// How strongly it follows its neighbours' sink. At most 1.49, beyond which it would diverge.
        #[export(range = (0.0, 1.49, 0.01))]
        sink_spread: f64, 0.0..=MAX_SPREAD => setting(rule.sink_spread);

        /// The tilt for one unit of sideways load.
        #[export_group(name = "Tilt")]
        #[export(range = (0.0, 45.0, 0.1, or_greater, suffix = "°"))]
        tilt_gain_degrees: f64, 0.0..=360.0 => setting(rule.tilt_gain_degrees);
        /// The most that it tilts either way.
        #[export(range = (0.0, 90.0, 0.1, suffix = "°"))]
        max_tilt_degrees: f64, 0.0..=90.0 => setting(rule.max_tilt_degrees);
        /// How strongly it follows its neighbours' tilt. At most 1.49, beyond which it would diverge.
        #[export(range = (0.0, 1.49, 0.01))]
        tilt_spread: f64, 0.0..=MAX_SPREAD => setting(rule.tilt_spread);

        /// The share of the way to its target that it moves in 1/60 s.
        #[export_group(name = "Response")]
        #[export(range = (0.01, 1.0, 0.01))]
        response: f64, 0.001..=1.0 => setting(rule.response);
        /// The weight that a crowd approaches but never passes. Up to half of it, weights add up
        /// exactly.
        #[export(range = (1.0, 32.0, 0.5, or_greater))]
        crowd_limit: f64, 0.01..=1e6 => setting(rule.crowd_limit);

        /// When false, only `step` advances the plank.
        #[export_group(name = "Timing")]
        #[export]
        auto_process: bool, Any => setting(auto_process);
        /// Go on moving through a freeze, and through a pause unless `process_mode` says otherwise.
        #[export]
        ignore_time_scale: bool, Any => setting(ignore_time_scale);

        /// Internal. It lets a copy that is made mid-ripple start from where the plank was placed.
        copy_state: PackedFloat32Array, Any => calls(
            |plank| plank.pose.copy_state(),
            |plank, numbers| plank.pose.set_copy_state(&numbers)
        );
    }

    read_only {
        /// How far it has sunk along its own y axis, in pixels. Read-only.
        sink: f64 => |plank| plank.motion.get().sink;
        /// How far it has tilted clockwise. Read-only.
        tilt_degrees: f64 => |plank| plank.motion.get().turn_degrees();
    }

    /// It has left its rest pose.
    #[signal]
    fn started();

    /// It is back in its rest pose.
    #[signal]
    fn settled();

    /// A foot has arrived. `body` is the physics body, or the BridgeRider if it has none.
    #[signal]
    fn stepped_on(body: Gd<Node2D>);
}

/// The planks among a node's children, in order.
pub fn planks_below(parent: &Gd<Node>) -> Vec<Rc<Plank>> {
    let children = parent.get_children_ex().include_internal(true).done();
    children
        .iter_shared()
        .filter_map(|child| Some(BridgePlank::state(&child.try_cast().ok()?)))
        .collect()
}

fn linked(plank: &Plank, side: Side) -> Option<Gd<BridgePlank>> {
    Some(plank.link(side)?.node.get()?.cast())
}

fn link(plank: &Plank, side: Side, other: Option<Gd<BridgePlank>>) {
    let state: fn(Gd<Node2D>) -> _ = |node| BridgePlank::state(&node.cast());
    plank.set_link(side, other.map(|other| (other.upcast::<Node2D>().into(), state)));
}

impl Plank {
    fn step(&self, seconds: f64) {
        world::step_plank(self.group(), || self.id.get(), seconds);
    }
}

stepping! {
    BridgePlank,
    /// Advances this plank alone by exactly `delta` seconds, against its neighbours as they are now.
}

#[godot_api(secondary)]
impl BridgePlank {
    /// Sets a load that stays until it is set again, on top of any riders. `off_center` runs from
    /// -1 at the left edge to 1 at the right. Weight 0 takes the load off.
    #[func(gd_self)]
    fn set_load(this: Gd<Self>, weight: f64, #[opt(default = 0.0)] off_center: f64) {
        if let Some(call) = Call::begin("set_load", this.instance_id())
            && let Some(weight) = call.admit("weight", weight, 0.0..=1e4)
            && let Some(off_center) = call.admit("off_center", off_center, -1.0..=1.0)
        {
            Self::state(&this).set_load(StandingLoad { weight, off_center });
        }
    }
}

#[godot_api]
impl INode2D for BridgePlank {
    fn init(base: Base<Node2D>) -> Self {
        let plank = Plank::new(Weak::new(&base.to_init_gd()));
        Self::with_state(base, plank)
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        if !self.state.notify_quickly(what) {
            let plank = self.state.clone();
            unborrowed(self, what, || plank.notify(what));
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "copy_state" {
            property.usage = PropertyUsageFlags::STORAGE | PropertyUsageFlags::INTERNAL;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        help::packed(self.state.configuration_warnings())
    }
}
