//! A Bridge3D's properties, and where they put its planks.

use crate::bridge::any_bridge::{ROPE_COLOR, TOO_SLACK, Tuning};
use crate::support::convert::ToCore;
use godot::classes::{Mesh, Texture2D};
use godot::prelude::*;
use heft_core::bridge::{RopeRule, Rule, hang};
use heft_core::{DAffine3, DVec3};

/// A tilt spreads farther than it does from above. A deck that twists sharply slows whoever walks
/// along its edge.
const TILT_SPREAD: f64 = 1.48;
/// Makes up for the time that the spreading takes.
const TILT_RESPONSE: f64 = 0.7;
/// The sideways value that weight 1 at the edge settles at, with that spread.
const TILT_PER_WEIGHT: f64 = 2.05;

#[derive(Clone)]
pub struct Settings {
    pub end_point: Vector3,
    pub tuning: Tuning,
    /// Only the rule's sideways half is used: the rope decides the sink.
    pub tilt: Rule,
    pub plank_count: i64,
    pub plank_width: f64,
    pub plank_thickness: f64,
    pub plank_texture: Option<Gd<Texture2D>>,
    pub plank_mesh: Option<Gd<Mesh>>,
    pub plank_scene: Option<Gd<PackedScene>>,
    pub ropes_visible: bool,
    pub rope_color: Color,
    pub rope_width: f64,
    pub rope_texture: Option<Gd<Texture2D>>,
    pub post_width: f64,
    pub post_texture: Option<Gd<Texture2D>>,
    pub rail_height: f64,
    pub solid_rails: bool,
}

/// One plank as the core has it. Its x axis points to the right of someone who faces the far end.
#[derive(Clone, Copy)]
pub struct Rest {
    pub pose: DAffine3,
    pub size: DVec3,
}

impl Settings {
    pub fn new() -> Self {
        let rope = RopeRule {
            depth: 0.25,
            roundness: 0.6,
            response_seconds: 0.2,
            bounce: 0.5,
            ..RopeRule::default()
        };
        Self {
            end_point: Vector3::new(0.0, 0.0, -8.0),
            tuning: Tuning::new(rope, 0.4),
            tilt: Rule {
                max_tilt_degrees: 15.0,
                tilt_spread: TILT_SPREAD,
                response: TILT_RESPONSE,
                ..Rule::default()
            },
            plank_count: 20,
            plank_width: 1.8,
            plank_thickness: 0.08,
            plank_texture: None,
            plank_mesh: None,
            plank_scene: None,
            ropes_visible: true,
            rope_color: ROPE_COLOR,
            rope_width: 0.05,
            rope_texture: None,
            post_width: 0.16,
            post_texture: None,
            rail_height: 1.0,
            solid_rails: true,
        }
    }

    /// How high the solid rails are, if it has any.
    pub fn rails(&self) -> Option<f64> {
        (self.solid_rails && self.rail_height > 0.0).then_some(self.rail_height)
    }

    pub fn rests(&self) -> Vec<Rest> {
        let (end, count) = (self.end_point.to_core(), self.plank_count as usize);
        let right = end.cross(DVec3::Y).normalize_or(DVec3::X);
        let rest = |index: usize| {
            let (centre, chord) = hang(end, DVec3::NEG_Y * self.tuning.rest_sag, index, count);
            let along = chord.normalize_or(DVec3::NEG_Z);
            Rest {
                pose: DAffine3::from_cols(right, along, along.cross(right), centre),
                size: DVec3::new(self.plank_width, chord.length().max(1e-3), self.plank_thickness),
            }
        };
        (0..count).map(rest).collect()
    }

    /// The tilt rule of one plank. The posts keep the ends level.
    pub fn tilt_of(&self, index: usize) -> Rule {
        let along = (index as f64 + 0.5) / self.plank_count as f64;
        let from_end = along.min(1.0 - along) * f64::from(self.end_point.length());
        let share = if self.tuning.anchored { (from_end / self.plank_width).min(1.0) } else { 1.0 };
        Rule {
            tilt_gain_degrees: self.tilt.tilt_gain_degrees * share / TILT_PER_WEIGHT,
            max_tilt_degrees: self.tilt.max_tilt_degrees * share,
            ..self.tilt
        }
    }

    pub fn warnings(&self) -> Vec<&'static str> {
        let (end, level) =
            (self.end_point, Vector2::new(self.end_point.x, self.end_point.z).length());
        let warnings = [
            (
                end == Vector3::ZERO,
                "The bridge has no length. Move End Point away from the origin.",
            ),
            (
                end.y.abs() > level,
                "A deck this steep cannot be walked on. Bring End Point nearer to the origin's height.",
            ),
            (self.tuning.is_too_slack(end.length().into()), TOO_SLACK),
        ];
        warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
    }
}
