//! The views that show a victim's numbers.

use crate::style::numbers;
use crate::support::state;
use crate::support::tree::{Place, Space};
use crate::view::{self, Camera};
use godot::classes::Viewport;
use godot::prelude::*;
use heft_core::view::{Lens, fit};
use std::sync::atomic::Ordering::Relaxed;

/// One canvas of one viewport.
#[derive(Clone)]
pub struct Screen {
    pub view: view::Screen,
    /// If walls hide its numbers, the render layers to draw them on.
    pub depth_layers: Option<u32>,
}

/// A screen for each player who may see `victim`.
pub fn showing(victim: &Gd<Node>, place: Place) -> Vec<Screen> {
    let camera = view::camera_on(victim);
    let Some(nearest) =
        camera.as_ref().and_then(Camera::viewport).or_else(|| victim.get_viewport())
    else {
        return Vec::new();
    };
    let depth_layers = match &camera {
        Some(camera @ Camera::ThreeD(_)) if numbers::HIDES.load(Relaxed) => {
            Some(view::layers_for_players(place, camera))
        }
        _ => None,
    };
    let mut viewports = vec![nearest.clone()];
    if camera.is_some() && depth_layers.is_none() && preview_fit().is_none() {
        let players = view::player_cameras(place);
        viewports
            .extend(players.iter().filter_map(Camera::viewport).filter(|other| *other != nearest));
    }
    let screen = |viewport: Gd<Viewport>| Screen {
        view: view::Screen::new(viewport, victim, place.space),
        depth_layers,
    };
    viewports.into_iter().map(screen).collect()
}

fn preview_fit() -> Option<f64> {
    state::<view::Preview>().fit.get()
}

impl Screen {
    pub fn key(&self) -> (InstanceId, Option<InstanceId>, bool) {
        (
            self.view.viewport.id(),
            self.view.layer.as_ref().map(Camera::id),
            self.view.space == Space::TwoD,
        )
    }

    /// The canvas layer to draw on: over the victim, and under any HUD.
    pub fn order(&self) -> i32 {
        let layer = self.view.layer.as_ref().and_then(Camera::as_layer);
        layer.map_or(self.view.space.pick(0, -1), |layer| layer.get_layer())
    }

    /// The camera's lens without any drawn shake, under which lettering would blur and flicker.
    pub fn lens(&self) -> Option<Lens> {
        self.view.camera()?.lens()
    }

    /// What the default size of a number is multiplied by.
    pub fn fit(&self) -> f64 {
        preview_fit().unwrap_or_else(|| self.lens().map_or(1.0, |lens| fit(lens.size)))
    }

    /// The editor's own 2D view pans over its canvas, which so has no edges.
    pub fn has_edges(&self) -> bool {
        let preview = state::<view::Preview>();
        preview.camera.borrow().as_ref().is_none_or(Camera::is_current)
    }
}
