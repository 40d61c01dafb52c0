//! One hit on one victim.

use super::Options;
use crate::support::Weak;
use crate::support::tree::{Place, Space};
use crate::view::{self, Camera};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::shake::reach;

#[derive(Clone)]
pub struct Hit {
    pub victim: Weak<Node>,
    /// Where the victim was.
    pub place: Place,
    pub options: Options,
    /// The way that the blow goes.
    pub direction: Option<DVec3>,
    /// The cameras that show the victim, the nearest first.
    pub cameras: Vec<Camera>,
    /// What a preset's pixels are multiplied by.
    pub scale: f64,
    pub blast: Option<Blast>,
}

/// The reach of an impact that has a radius.
#[derive(Clone, Copy)]
pub struct Blast {
    pub centre: Place,
    pub radius: f64,
}

impl Blast {
    pub fn share_at(&self, distance: f64) -> f64 {
        1.0 - reach(distance, 0.0, self.radius).unwrap_or(1.0)
    }
}

impl Hit {
    pub fn new(victim: &Gd<Node>, place: Place, options: Options) -> Self {
        let cameras = view::cameras_for(victim);
        let scale = if place.space == Space::TwoD { view::scale_2d(victim, &cameras) } else { 1.0 };
        Self {
            victim: Weak::new(victim),
            place,
            direction: options.direction_at(place),
            options,
            cameras,
            scale,
            blast: None,
        }
    }

    /// The figure that effects are drawn on.
    pub fn art(&self) -> Option<&Gd<Node>> {
        self.options.art.as_ref().unwrap_or(&self.victim).peek()
    }

    pub fn contact(&self) -> Place {
        Place { point: self.options.at.unwrap_or(self.place.point), ..self.place }
    }

    /// The one of two distances that is for the victim's space, at the presets' scale.
    pub fn distance(&self, pixels: f64, metres: f64) -> f64 {
        self.place.space.pick(pixels * self.scale, metres)
    }

    /// The cameras whose players feel the hit, each with their share of a blast.
    pub fn audience(&self) -> Vec<(Camera, f64)> {
        let cameras = match (self.options.camera.as_ref().and_then(Weak::peek), self.blast) {
            (Some(chosen), _) => view::cameras_for(chosen),
            (None, Some(blast)) => view::everyone_near(blast.centre),
            (None, None) => self.cameras.clone(),
        };
        let share =
            |camera: &Camera| Some(self.blast?.share_at(camera.distance_to(self.blast?.centre)?));
        let with_share = |camera| {
            let share = share(&camera).unwrap_or(1.0);
            (camera, share)
        };
        cameras.into_iter().map(with_share).collect()
    }

    /// How much of the hit the nearest player feels, whether or not their camera listens for shakes.
    pub fn felt(&self) -> f64 {
        let Some(blast) = self.blast else { return 1.0 };
        let cameras = view::player_cameras(blast.centre);
        let distances = cameras.iter().filter_map(|camera| camera.distance_to(blast.centre));
        // A game with no camera is all on one screen.
        distances.reduce(f64::min).map_or(1.0, |distance| blast.share_at(distance))
    }

    pub fn up(&self) -> DVec3 {
        self.place.space.pick(DVec3::NEG_Y, DVec3::Y)
    }

    /// For an effect that needs a direction. With none, a blow goes away from the camera, or up in 2D.
    pub fn push(&self) -> DVec3 {
        let from_camera = || {
            let camera = self.cameras.first()?.as_3d().filter(|camera| camera.is_inside_tree())?;
            let away = self.place.point - Place::of(&camera.clone().upcast())?.point;
            away.reject_from(self.up()).try_normalize()
        };
        self.direction
            .or_else(from_camera)
            .unwrap_or(self.place.space.pick(self.up(), DVec3::NEG_Z))
    }
}
