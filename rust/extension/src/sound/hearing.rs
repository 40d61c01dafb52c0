//! Placing a sound so that the same picture sounds the same under any camera.

use crate::support::convert::{ToCore, ToEngine};
use crate::support::tree::{Place, Space};
use crate::view::Camera;
use godot::classes::camera_3d::ProjectionType;
use godot::classes::{AudioStreamPlayer2D, AudioStreamPlayer3D, Viewport};
use godot::prelude::*;
use heft_core::sound::{REACH_IN_VIEWS, as_through_default_lens, loudness_2d, loudness_3d};

/// An AudioStreamPlayer2D's own `max_distance`.
const DEFAULT_REACH: f64 = 2000.0;
const SAME_SPOT_METRES: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct Hearing {
    pub place: Place,
    /// The share of the sound's volume that the nearest player hears.
    pub loudness: f64,
    /// In 2D, the distance at which the sound is silent.
    reach: f64,
}

impl Hearing {
    pub fn of(mut place: Place, camera: Option<&Camera>) -> Self {
        let reach = camera
            .and_then(Camera::shown)
            .map_or(DEFAULT_REACH, |shown| shown.max_element() * REACH_IN_VIEWS);
        let reach = if reach.is_normal() { reach } else { DEFAULT_REACH };
        // A game that has put its listener somewhere has chosen how things sound.
        let ears = camera.filter(|camera| {
            camera.viewport().is_some_and(|view| !has_listener_node(view, place.space))
        });
        if let Some(eye) = ears.and_then(Camera::as_3d)
            && eye.is_position_in_frustum(place.point.to_engine())
        {
            let pose = eye.get_camera_transform().to_core();
            let seen = pose.inverse().transform_point3(place.point);
            let depth =
                if eye.get_projection() == ProjectionType::ORTHOGONAL { 1.0 } else { -seen.z };
            let half_height = depth / f64::from(eye.get_camera_projection().cols[1].y.abs());
            let heard = as_through_default_lens(seen, half_height);
            if heard.distance(seen) > SAME_SPOT_METRES {
                place.point = pose.transform_point3(heard);
            }
        }
        let loudness = match ears.and_then(|camera| camera.distance_to(place)) {
            Some(distance) => place.space.pick(loudness_2d(distance, reach), loudness_3d(distance)),
            None => 1.0,
        };
        Self { place, loudness, reach }
    }

    pub fn new_player(&self) -> Gd<Node> {
        if self.place.space == Space::ThreeD {
            let mut player = AudioStreamPlayer3D::new_alloc();
            player.set_position(self.place.point.to_engine());
            return player.upcast();
        }
        let mut player = AudioStreamPlayer2D::new_alloc();
        player.set_position(self.place.point.truncate().to_engine());
        player.set_max_distance(self.reach as f32);
        player.upcast()
    }
}

/// Always false before Godot 4.4, which has no way to ask.
fn has_listener_node(mut viewport: Gd<Viewport>, space: Space) -> bool {
    let method = space.pick("get_audio_listener_2d", "get_audio_listener_3d");
    viewport.has_method(method) && viewport.call(method, &[]).booleanize()
}
