//! One viewport's view of a victim.

use super::Camera;
use crate::support::Weak;
use crate::support::tree::Space;
use godot::classes::Viewport;
use godot::prelude::*;

/// A screen names no camera, and so follows a cut from one to another.
#[derive(Clone)]
pub struct Screen {
    pub viewport: Weak<Viewport>,
    pub space: Space,
    /// The CanvasLayer that the victim is on.
    pub layer: Option<Camera>,
}

impl Screen {
    pub fn new(viewport: Gd<Viewport>, victim: &Gd<Node>, space: Space) -> Self {
        Self { viewport: viewport.into(), space, layer: Camera::of_layer(victim) }
    }

    pub fn is_there(&self) -> bool {
        self.viewport.is_inside_tree() && self.layer.as_ref().is_none_or(Camera::is_current)
    }

    /// `None` for a 3D view that has no camera.
    pub fn camera(&self) -> Option<Camera> {
        let viewport = self.viewport.get()?;
        let camera = self.layer.clone().or_else(|| Camera::current(&viewport, self.space));
        camera.or_else(|| {
            (self.space == Space::TwoD).then(|| Camera::Canvas(self.viewport.as_node()))
        })
    }
}
