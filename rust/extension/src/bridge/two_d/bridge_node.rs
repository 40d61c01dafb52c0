//! Bridge2D, as the game sees it.

use super::bridge::Bridge;
use super::plank_node::BridgePlank;
use super::settings;
use crate::binding::check::{Any, CountUpTo, FINITE, FiniteColor, Mask, OneOf};
use crate::binding::class::unborrowed;
use crate::binding::help;
use crate::bridge::class::bridge_class;
use crate::bridge::navigation;
use crate::support::Weak;
use crate::support::tree::Space;
use godot::classes::Texture2D;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;

bridge_class! {
    /// A whole bridge, seen from above or from the side, that ripples under its riders.
    ///
    /// It builds planks from its origin to `end_point`, or adopts BridgePlank children that you
    /// place by hand. In side view it is a solid deck for any platformer controller.
    ///
    /// Built planks are not saved with the scene. Changing the view, count, texture or scene builds new ones,
    /// and undoes all damage. Nothing moves in the editor. With the pixel-art setting, ropes and posts keep
    /// to whole pixels.
    #[class(tool, base = Node2D)]
    Bridge2D(Node2D, Vector2, Transform2D);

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
        /// Only bodies on these layers load the planks that it builds. A BridgeRider does on any layer.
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

        /// Makes the deck solid where it is drawn, so that bodies really sink. Turn it off if your game
        /// needs a floor that stays where it is.
        ///
        /// Heft then never moves a body, which suits a game that replays or sends its physics. Only what is
        /// drawn sinks, so hitboxes are above the art by the sag: `BridgeRider.transform_point` gives the
        /// drawn place.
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
        /// The physics layers that the deck is on. Left at layer 1, it takes those of its banks.
        #[export(flags_2d_physics)]
        side_collision_layer: i64, Mask => setting(tuning.collision_layer, Bridge::relink);

        /// From above, the navigation layers whose agents may cross it.
        #[export_group(name = "Navigation")]
        #[export(flags_2d_navigation)]
        navigation_layers: i64, Mask => setting(tuning.navigation_layers, Bridge::relink);
    }

    /// Riders walk along the bridge on screen, and tip it by standing left or right of centre.
    #[constant]
    const VIEW_TOP_DOWN: i64 = settings::VIEW_TOP_DOWN;

    /// A rope bridge with a solid deck, for a platformer.
    #[constant]
    const VIEW_SIDE: i64 = settings::VIEW_SIDE;
}

#[godot_api(secondary)]
impl Bridge2D {
    /// The planks, in order from the origin. While the bridge is entering or leaving the tree, a
    /// change that replaces them waits until that is over.
    ///
    /// Godot also locks a node's children while it removes, pauses or disables one of them, or takes one that
    /// you added after the planks out of the tree. If that child's callback asks for new planks then, the
    /// engine logs an error and they come later in the frame.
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

#[godot_api]
impl INode2D for Bridge2D {
    fn init(base: Base<Node2D>) -> Self {
        navigation::keep_out_of_bakes(Space::TwoD, |node| {
            Some(Self::state(&node.try_cast().ok()?))
        });
        let bridge =
            Bridge::new(Weak::new(&base.to_init_gd()), |node| Self::state(&node.cast()).refresh());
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
