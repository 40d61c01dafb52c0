//! The views that show a victim's numbers.

use crate::shake::drawn;
use crate::style::numbers;
use crate::support::tree::{Place, Space};
use crate::support::{Weak, state};
use crate::view::{self, Camera};
use godot::classes::Viewport;
use godot::prelude::*;
use heft_core::view::{Lens, fit};
use std::sync::atomic::Ordering::Relaxed;

/// One canvas of one viewport.
#[derive(Clone)]
pub struct Screen {
    pub viewport: Weak<Viewport>,
    space: Space,
    /// The CanvasLayer that the victim is on.
    layer: Option<Camera>,
    /// If walls hide its numbers, the render layers to draw them on.
    pub depth_layers: Option<u32>,
}

/// A screen for each player who may see `victim`.
pub fn showing(victim: &Gd<Node>, place: Place) -> Vec<Screen> {
    let layer = Camera::of_layer(victim);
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
        viewport: viewport.into(),
        space: place.space,
        layer: layer.clone(),
        depth_layers,
    };
    viewports.into_iter().map(screen).collect()
}

fn preview_fit() -> Option<f64> {
    state::<view::Preview>().fit.get()
}

impl Screen {
    pub fn key(&self) -> (InstanceId, Option<InstanceId>, bool) {
        (self.viewport.id(), self.layer.as_ref().map(Camera::id), self.space == Space::TwoD)
    }

    pub fn space(&self) -> Space {
        self.space
    }

    pub fn is_there(&self) -> bool {
        self.viewport.is_inside_tree() && self.layer.as_ref().is_none_or(Camera::is_current)
    }

    /// The canvas layer to draw on: over the victim, and under any HUD.
    pub fn order(&self) -> i32 {
        let layer = self.layer.as_ref().and_then(Camera::as_layer);
        layer.map_or(self.space.pick(0, -1), |layer| layer.get_layer())
    }

    /// `None` for a 3D view that has no camera.
    pub fn camera(&self) -> Option<Camera> {
        let viewport = self.viewport.get()?;
        let camera = self.layer.clone().or_else(|| Camera::current(&viewport, self.space));
        camera.or_else(|| {
            (self.space == Space::TwoD).then(|| Camera::Canvas(self.viewport.as_node()))
        })
    }

    pub fn lens(&self) -> Option<Lens> {
        drawn::lens(&self.camera()?)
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
