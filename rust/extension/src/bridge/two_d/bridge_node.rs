//! Bridge2D, as the game sees it.

use super::bridge::Bridge;
use super::plank_node::BridgePlank;
use super::settings;
use crate::binding::check::{Any, Call, CountUpTo, FINITE, FiniteColor, Mask, OneOf};
use crate::binding::class::{class, stepping, unborrowed};
use crate::binding::help;
use crate::bridge::any_bridge::AnyBridge;
use crate::bridge::breaking::bridge_methods;
use crate::support::Weak;
use crate::support::convert::Spatial;
use godot::classes::Texture2D;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;

class! {
    /// A whole bridge, seen from above or from the side, that ripples under its riders.
    ///
    /// It builds planks from its origin to `end_point`, or adopts BridgePlank children that you
    /// place by hand. In side view it is a solid deck for any platformer controller.
    #[class(tool, base = Node2D)]
    Bridge2D(Node2D, Bridge);

    properties {
        /// `VIEW_TOP_DOWN` or `VIEW_SIDE`. Choosing side view turns an untouched `end_point` to
        /// (384, 0), and choosing the other view turns it back.
        #[export(enum = (TopDown, Side))]
        view: i64, OneOf(&["VIEW_TOP_DOWN", "VIEW_SIDE"]) => setting(view, Bridge::change_view);
        /// The far end, relative to this node. In side view, the line to it is the top of the deck.
        #[export(range = (-1024.0, 1024.0, 0.1, or_greater, or_less, hide_slider, suffix = "px"))]
        end_point: Vector2, FINITE => calls(|bridge| bridge.settings.borrow().end_point, Bridge::set_end_point);
        /// Whether the ends are tied down, so that the planks near them move less.
        #[export]
        anchored: bool, Any => setting(tuning.anchored, Bridge::relink);
        /// The `rider_mask` of the planks that it builds.
        #[export(flags_2d_physics)]
        rider_mask: i64, Mask => setting(tuning.rider_mask, Bridge::rearrange);
        /// How hard the wind sways it. 1 is a stiff breeze. A bridge in the wind never settles.
        #[export(range = (0.0, 4.0, 0.05))]
        wind: f64, 0.0..=4.0 => setting(tuning.wind);

        /// How many planks to build, at most 100,000.
        #[export_group(name = "Planks", prefix = "plank_")]
        #[export(range = (1.0, 128.0, 1.0, or_greater))]
        plank_count: i64, CountUpTo(100_000) => setting(plank_count, Bridge::rebuild);
        /// How wide the bridge is from above.
        #[export(range = (1.0, 256.0, 1.0, or_greater, suffix = "px"))]
        plank_width: f64, 0.01..=1e6 => setting(plank_width, Bridge::rearrange);
        /// A picture of one plank, which is stretched to fit. Empty means plain wood.
        #[export]
        plank_texture: Option<Gd<Texture2D>>, Any => setting(plank_texture, Bridge::rebuild);
        /// One plank's art, centred on its origin, in place of a texture. If its root is a
        /// BridgePlank, that is the plank, with its own tuning and script. It may not hold this bridge.
        #[export]
        plank_scene: Option<Gd<PackedScene>>, Any => calls(
            |bridge| bridge.settings.borrow().plank_scene.clone(),
            Bridge::set_plank_scene
        );

        /// Whether to draw ropes and posts.
        #[export_group(name = "Ropes")]
        #[export]
        ropes_visible: bool, Any => setting(ropes_visible, Bridge::redraw);
        /// The colour of the ropes. It tints `rope_texture`, so make it white to see that as it is.
        #[export]
        rope_color: Color, FiniteColor => setting(rope_color);
        /// How thick the ropes are.
        #[export(range = (0.0, 16.0, 0.5, or_greater, suffix = "px"))]
        rope_width: f64, 0.0..=1e4 => setting(rope_width, Bridge::redraw);
        /// A picture of a piece of rope that runs from left to right. It is scaled to `rope_width`,
        /// and repeats.
        #[export]
        rope_texture: Option<Gd<Texture2D>>, Any => setting(rope_texture, Bridge::redraw);
        /// How thick the posts are. 0 hides them.
        #[export(range = (0.0, 32.0, 0.5, or_greater, suffix = "px"))]
        post_width: f64, 0.0..=1e4 => setting(post_width, Bridge::redraw);
        /// A picture of one upright post, which is stretched to fit.
        #[export]
        post_texture: Option<Gd<Texture2D>>, Any => setting(post_texture, Bridge::redraw);

        /// Makes the deck solid where it is drawn, so that bodies really sink. Turn it on, unless your
        /// game needs a floor that stays straight.
        #[export_group(name = "Side View", prefix = "side_")]
        #[export]
        side_collider_follows: bool, Any => setting(side_collider_follows, Bridge::relink);
        /// How far the middle hangs down with nothing on it. About 5% of the length looks like rope.
        #[export(range = (0.0, 64.0, 0.5, or_greater, suffix = "px"))]
        side_rest_sag: f64, 0.0..=1e6 => setting(tuning.rest_sag, Bridge::rearrange);
        /// How far weight 1 sinks the middle of the deck.
        #[export(range = (0.0, 64.0, 0.5, or_greater, suffix = "px"))]
        side_depth: f64, 0.0..=1e4 => setting(tuning.rope.depth, Bridge::relink);
        /// How much of its sag a plank passes to the next. Near 1 the rope hangs in a straight V.
        #[export(range = (0.0, 0.99, 0.01))]
        side_spread: f64, 0.0..=0.99 => setting(tuning.rope.spread, Bridge::relink);
        /// The shape of the dip under a rider, from a point at 0 to a curve at 1.
        #[export(range = (0.0, 1.0, 0.01))]
        side_roundness: f64, 0.0..=1.0 => setting(tuning.rope.roundness, Bridge::relink);
        /// About how long the deck takes to reach its full sag.
        #[export(range = (0.02, 1.0, 0.01, or_greater, suffix = "s"))]
        side_response_time: f64, 0.02..=10.0 => setting(tuning.rope.response_seconds, Bridge::relink);
        /// How springy the deck is. At 0 it does not overshoot.
        #[export(range = (0.0, 0.95, 0.01))]
        side_bounce: f64, 0.0..=0.95 => setting(tuning.rope.bounce, Bridge::relink);
        /// How thick the planks are.
        #[export(range = (1.0, 32.0, 1.0, or_greater, suffix = "px"))]
        side_thickness: f64, 0.01..=1e6 => setting(side_thickness, Bridge::rearrange);
        /// How high the hand rail is at the posts.
        #[export(range = (0.0, 128.0, 1.0, or_greater, suffix = "px"))]
        side_rail_height: f64, 0.0..=1e6 => setting(side_rail_height, Bridge::redraw);
        /// Whether bodies can jump up through the deck.
        #[export]
        side_one_way: bool, Any => setting(side_one_way, Bridge::relink);
        /// The physics layers that the deck is on.
        #[export(flags_2d_physics)]
        side_collision_layer: i64, Mask => setting(tuning.collision_layer, Bridge::relink);

        /// A plank that is stepped on trembles for this long, still solid, and then falls. At 0 it
        /// never does.
        #[export_group(name = "Breaking")]
        #[export(range = (0.0, 2.0, 0.05, or_greater, suffix = "s"))]
        crumble_delay: f64, 0.0..=1e6 => setting(tuning.crumble_delay);
        /// A plank that bears more than this snaps. The jolt of a landing does not count. At 0 there
        /// is no limit.
        #[export(range = (0.0, 8.0, 0.05, or_greater))]
        max_weight: f64, 0.0..=1e6 => setting(tuning.max_weight);

        /// When false, only `step` advances the bridge's planks.
        #[export_group(name = "Timing")]
        #[export]
        auto_process: bool, Any => setting(tuning.auto_process, Bridge::relink);
        /// Go on moving through a freeze, and through a pause unless `process_mode` says otherwise.
        #[export]
        ignore_time_scale: bool, Any => setting(tuning.ignore_time_scale, Bridge::relink);
    }

    read_only {}

    /// A plank has left its rest pose while all the others were in theirs.
    #[signal]
    fn started();

    /// Every plank is back at rest, or a cut bridge has stopped swinging.
    #[signal]
    fn settled();

    /// A foot has come onto the planks. `body` is the physics body, or the BridgeRider if it has none.
    #[signal]
    fn rider_entered(body: Gd<Node2D>);

    /// A rider has walked off, jumped, or left the tree. `body` is `null` if it has been freed.
    #[signal]
    fn rider_exited(body: Gd<Node2D>);

    /// A rider has come down on the planks, at `speed` pixels a second. From above, that is when a
    /// BridgeRider's `grounded` turns true, and the speed is 0.
    #[signal]
    fn rider_landed(body: Gd<Node2D>, speed: f64);

    /// A foot has arrived on a plank.
    #[signal]
    fn plank_stepped_on(index: i64, body: Gd<Node2D>);

    /// A plank has begun to tremble, and is going to fall.
    #[signal]
    fn plank_trembled(index: i64);

    /// A plank has fallen, for any reason.
    #[signal]
    fn plank_broke(index: i64);

    /// A plank has had `weight` on it, which is more than `max_weight`. `plank_broke` follows.
    #[signal]
    fn plank_overloaded(index: i64, weight: f64);

    /// The collapse that `crumble_from` began is over.
    #[signal]
    fn crumbled();

    /// Riders walk along the bridge on screen, and tip it by standing left or right of centre.
    #[constant]
    const VIEW_TOP_DOWN: i64 = settings::VIEW_TOP_DOWN;

    /// A rope bridge with a solid deck, for a platformer.
    #[constant]
    const VIEW_SIDE: i64 = settings::VIEW_SIDE;
}

stepping! {
    Bridge2D,
    /// Advances all of the bridge's planks together by exactly `delta` seconds.
}

#[godot_api(secondary)]
impl Bridge2D {
    /// The planks, in order from the origin. While the bridge is entering or leaving the tree, a
    /// change that replaces them waits until that is over.
    #[func(gd_self)]
    fn get_planks(this: Gd<Self>) -> Array<Gd<BridgePlank>> {
        Self::state(&this)
            .planks()
            .iter()
            .filter_map(|plank| plank.node.get())
            .map(Gd::cast)
            .collect()
    }
}

bridge_methods!(Bridge2D, Vector2);

#[godot_api]
impl INode2D for Bridge2D {
    fn init(base: Base<Node2D>) -> Self {
        let bridge = Bridge::new(Weak::new(&base.to_init_gd()));
        Self::with_state(base, bridge)
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        let bridge = self.state.clone();
        unborrowed(self, what, || bridge.notify(what));
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        help::packed(self.state.configuration_warnings())
    }
}
