//! A Bridge2D's properties.

use crate::bridge::any_bridge::{ROPE_COLOR, TOO_SLACK, Tuning};
use crate::style;
use godot::classes::Texture2D;
use godot::prelude::*;
use heft_core::bridge::RopeRule;

pub const VIEW_TOP_DOWN: i64 = 0;
pub const VIEW_SIDE: i64 = 1;
pub const END_FROM_ABOVE: Vector2 = Vector2::new(0.0, 160.0);
pub const END_FROM_THE_SIDE: Vector2 = Vector2::new(384.0, 0.0);

#[derive(Clone)]
pub struct Settings {
    pub view: i64,
    pub end_point: Vector2,
    pub tuning: Tuning,
    pub plank_count: i64,
    pub plank_width: f64,
    pub plank_texture: Option<Gd<Texture2D>>,
    pub plank_scene: Option<Gd<PackedScene>>,
    pub ropes_visible: bool,
    pub rope_color: Color,
    pub rope_width: f64,
    pub rope_texture: Option<Gd<Texture2D>>,
    pub post_width: f64,
    pub post_texture: Option<Gd<Texture2D>>,
    pub side_collider_follows: bool,
    pub side_thickness: f64,
    pub side_rail_height: f64,
    pub side_one_way: bool,
}

impl Settings {
    pub fn new() -> Self {
        let (scale, rope) = (style::scale_2d(), RopeRule::default());
        Self {
            view: VIEW_TOP_DOWN,
            end_point: END_FROM_ABOVE * scale as f32,
            tuning: Tuning::new(RopeRule { depth: rope.depth * scale, ..rope }, 0.0),
            plank_count: 16,
            plank_width: 64.0 * scale,
            plank_texture: None,
            plank_scene: None,
            ropes_visible: true,
            rope_color: ROPE_COLOR,
            rope_width: 2.0 * scale,
            rope_texture: None,
            post_width: 6.0 * scale,
            post_texture: None,
            side_collider_follows: true,
            side_thickness: 8.0 * scale,
            side_rail_height: 32.0 * scale,
            side_one_way: false,
        }
    }

    pub fn is_side_view(&self) -> bool {
        self.view == VIEW_SIDE
    }

    /// `builds` is whether it makes its own planks.
    pub fn warnings(&self, builds: bool) -> Vec<&'static str> {
        let length = self.end_point.length();
        let steep = self.is_side_view() && self.end_point.y.abs() > self.end_point.x.abs();
        let is_slack = self.is_side_view() && self.tuning.is_too_slack(length.into());
        let warnings = [
            (length == 0.0, "The bridge has no length. Move End Point away from the origin."),
            (
                steep,
                "A side-view deck this steep cannot be walked on. Put End Point to the left or right, such as (384, 0).",
            ),
            (is_slack, TOO_SLACK),
        ];
        warnings
            .into_iter()
            .filter_map(|(applies, warning)| (builds && applies).then_some(warning))
            .collect()
    }
}
