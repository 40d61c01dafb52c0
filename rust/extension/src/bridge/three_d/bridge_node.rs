//! Bridge3D, as the game sees it.

use super::bridge::Bridge;
use crate::binding::check::{Any, CountUpTo, FiniteColor, Mask};
use crate::binding::class::unborrowed;
use crate::binding::help;
use crate::bridge::class::bridge_class;
use crate::bridge::navigation;
use crate::support::Weak;
use crate::support::tree::Space;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Mesh, Texture2D};
use godot::prelude::*;

bridge_class! {
    /// A rope bridge that sags under its riders, and tips towards the side that they stand on.
    ///
    /// It hangs from its origin to `end_point`. Its deck is solid where it is drawn, and carries
    /// characters, rigid bodies, vehicles and ragdolls with no change to their scripts.
    ///
    /// Its default art is three draw calls at any length, and so is a `plank_mesh` of one surface. A
    /// `plank_scene` is a node for each plank.
    #[class(tool, base = Node3D)]
    Bridge3D(Node3D, Vector3, Transform3D);

    properties {
        /// The far end, relative to this node. The top of the deck runs from the origin to it.
        #[export(range = (-64.0, 64.0, 0.01, or_greater, or_less, hide_slider, suffix = "m"))]
        end_point: Vector3, -2e3..=2e3 => setting(end_point, Bridge::rearrange);
        /// Whether the ends are tied to posts, so that the planks near them move less.
        #[export]
        anchored: bool, Any => setting(tuning.anchored, Bridge::relink);
        /// Only bodies on these layers load the bridge. A BridgeRider3D does on any layer.
        #[export(flags_3d_physics)]
        rider_mask: i64, Mask => setting(tuning.rider_mask, Bridge::relink);
        /// How hard the wind sways it. 1 is a stiff breeze. A bridge in the wind never settles.
        #[export(range = (0.0, 4.0, 0.05))]
        wind: f64, 0.0..=4.0 => setting(tuning.wind);

        /// How many planks it has, at most 10,000. Changing it undoes all damage.
        #[export_group(name = "Planks", prefix = "plank_")]
        #[export(range = (1.0, 128.0, 1.0, or_greater))]
        plank_count: i64, CountUpTo(10_000) => setting(plank_count, Bridge::recount);
        /// How wide the bridge is.
        #[export(range = (0.1, 8.0, 0.01, or_greater, suffix = "m"))]
        plank_width: f64, 0.01..=100.0 => setting(plank_width, Bridge::rearrange);
        /// How thick the planks are.
        #[export(range = (0.01, 0.5, 0.01, or_greater, suffix = "m"))]
        plank_thickness: f64, 0.01..=1e4 => setting(plank_thickness, Bridge::rearrange);
        /// A picture for each face of a plank. Empty means plain wood.
        #[export]
        plank_texture: Option<Gd<Texture2D>>, Any => setting(plank_texture, Bridge::rebuild);
        /// One plank, in place of a box, with its long side along x. It is stretched to fit.
        #[export]
        plank_mesh: Option<Gd<Mesh>>, Any => setting(plank_mesh, Bridge::rebuild);
        /// One plank's art, in place of a mesh: centred on its origin, with its long side along x. It
        /// keeps its size, and needs no collider. It may not hold this bridge.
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
        #[export(range = (0.0, 0.3, 0.005, or_greater, suffix = "m"))]
        rope_width: f64, 0.0..=1e4 => setting(rope_width, Bridge::redraw);
        /// A picture that is wrapped round each length of rope, which runs from its top to its bottom.
        #[export]
        rope_texture: Option<Gd<Texture2D>>, Any => setting(rope_texture, Bridge::rebuild);
        /// How thick the posts are. 0 hides them.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
        post_width: f64, 0.0..=1e4 => setting(post_width, Bridge::redraw);
        /// A picture that is wrapped round each post.
        #[export]
        post_texture: Option<Gd<Texture2D>>, Any => setting(post_texture, Bridge::rebuild);
        /// How high the hand rails are at the posts.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
        rail_height: f64, 0.0..=1e4 => setting(rail_height, Bridge::relink);

        /// How far the middle hangs down with nothing on it. About 5% of the length looks like rope.
        #[export_group(name = "Sag")]
        #[export(range = (0.0, 4.0, 0.01, or_greater, suffix = "m"))]
        rest_sag: f64, 0.0..=100.0 => setting(tuning.rest_sag, Bridge::rearrange);
        /// How far weight 1 sinks the middle of the deck.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
        depth: f64, 0.0..=1e3 => setting(tuning.rope.depth, Bridge::relink);
        /// How much of its sag a plank passes to the next. Near 1 the rope hangs in a straight V.
        #[export(range = (0.0, 0.99, 0.01))]
        spread: f64, 0.0..=0.99 => setting(tuning.rope.spread, Bridge::relink);
        /// The shape of the dip under a rider, from a point at 0 to a curve at 1.
        #[export(range = (0.0, 1.0, 0.01))]
        roundness: f64, 0.0..=1.0 => setting(tuning.rope.roundness, Bridge::relink);
        /// About how long the deck takes to reach its full sag.
        #[export(range = (0.02, 1.0, 0.01, or_greater, suffix = "s"))]
        response_time: f64, 0.02..=10.0 => setting(tuning.rope.response_seconds, Bridge::relink);
        /// How springy the deck is. At 0 it does not overshoot.
        #[export(range = (0.0, 0.95, 0.01))]
        bounce: f64, 0.0..=0.95 => setting(tuning.rope.bounce, Bridge::relink);

        /// About how far weight 1 at the very edge tips the deck.
        #[export_group(name = "Tilt")]
        #[export(range = (0.0, 45.0, 0.1, or_greater, suffix = "°"))]
        tilt_gain_degrees: f64, 0.0..=360.0 => setting(tilt.tilt_gain_degrees, Bridge::relink);
        /// The most that it tips either way. At most 30, so that it stays a floor.
        #[export(range = (0.0, 30.0, 0.1, suffix = "°"))]
        max_tilt_degrees: f64, 0.0..=30.0 => setting(tilt.max_tilt_degrees, Bridge::relink);

        /// The physics layers that the deck is on. Left at layer 1, it takes those of its banks.
        #[export_group(name = "Collision")]
        #[export(flags_3d_physics)]
        collision_layer: i64, Mask => setting(tuning.collision_layer, Bridge::relink);
        /// Whether the sides keep bodies on, up to `rail_height`. They stop no ray or camera.
        ///
        /// A body that is against one is not `is_on_wall()`. In online play, where Heft moves no body, they
        /// are walls.
        #[export]
        solid_rails: bool, Any => setting(solid_rails, Bridge::relink);
        /// The navigation layers whose agents may cross it.
        #[export(flags_3d_navigation)]
        navigation_layers: i64, Mask => setting(tuning.navigation_layers, Bridge::relink);
    }
}

#[godot_api]
impl INode3D for Bridge3D {
    fn init(base: Base<Node3D>) -> Self {
        navigation::keep_out_of_bakes(Space::ThreeD, |node| {
            Some(Self::state(&node.try_cast().ok()?))
        });
        let bridge =
            Bridge::new(Weak::new(&base.to_init_gd()), |node| Self::state(&node.cast()).refresh());
        Self::with_state(base, bridge)
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        if !self.state.notify_quickly(what) {
            let bridge = self.state.clone();
            unborrowed(self, what, || bridge.notify(what));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        help::packed(self.state.settings.borrow().warnings())
    }
}
