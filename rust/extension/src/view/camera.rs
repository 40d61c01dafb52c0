//! A Camera2D, a Camera3D or a bare canvas, and the viewport that it draws.
//!
//! The engine keeps bare pointers to a viewport's current Camera2D and to that camera's custom
//! viewport, and both can outlive their object. Nothing here reads one that may have.

use crate::support::convert::{ToCore, ToEngine};
use crate::support::tree::{self, Place, Space};
use crate::support::{Classed, Crossing, Weak, direct, role, state};
use crate::{frame, style};
use godot::classes::camera_2d::AnchorMode;
use godot::classes::{Camera2D, Camera3D, CanvasLayer, Viewport, Window};
use godot::prelude::*;
use heft_core::view::{Lens, fit};
use heft_core::{DAffine2, DMat4, DVec2};
use std::cell::RefCell;

#[derive(Clone)]
pub enum Camera {
    TwoD(Weak<Camera2D>),
    ThreeD(Weak<Camera3D>),
    /// In a 2D game with no camera: the Viewport or CanvasLayer whose canvas is shown as it is.
    Canvas(Weak<Node>),
}

#[derive(Default)]
struct State {
    /// The last Camera2D that [`Camera::current`] found. Searching a viewport's group costs more than the
    /// rest of a hit, and mostly finds the same camera.
    last_found: RefCell<Option<Camera>>,
}

pub fn crossed(node: &Gd<Node>, _crossing: Crossing) {
    state::<State>()
        .last_found
        .borrow_mut()
        .take_if(|camera| camera.id() == node.instance_id_unchecked());
}

/// The engine's private group for a viewport's 2D cameras and parallax layers. Tests pin the name.
pub fn camera_group(viewport: &Viewport) -> StringName {
    StringName::from(&format!("__cameras_{}", viewport.get_viewport_rid().to_u64()))
}

/// The members of [`camera_group`].
pub fn camera_followers(viewport: &Viewport) -> Array<Gd<Node>> {
    frame::tree().map(|tree| tree.get_nodes_in_group(&camera_group(viewport))).unwrap_or_default()
}

pub fn projection(eye: &Camera3D) -> DMat4 {
    DMat4::from_cols_array_2d(
        &eye.get_camera_projection().cols.map(|column| column.to_array().map(f64::from)),
    )
}

/// How many times larger a viewport would be for a player. A headless game's window is 64 px square,
/// but a server or a test has to knock as far as the game does.
fn times_on_a_screen(viewport: &Weak<Viewport>) -> Option<DVec2> {
    if !role::is_headless() || viewport.above()?.is_some() {
        return None;
    }
    let size = viewport.as_a::<Window>()?.content_scale_size()?;
    Some((size.to_vector2() / viewport.visible_rect()?.size).to_core())
}

impl Camera {
    pub fn from_node(node: &Gd<Node>, space: Space) -> Option<Self> {
        match space {
            Space::TwoD => node.as_a().map(Self::TwoD),
            Space::ThreeD => node.as_a().map(Self::ThreeD),
        }
    }

    /// The canvas of the CanvasLayer that `node` is on, if it is on one.
    pub fn of_layer(node: &Gd<Node>) -> Option<Self> {
        Some(Self::Canvas(tree::layer_of(node)?.upcast::<Node>().into()))
    }

    pub fn current(viewport: &Gd<Viewport>, space: Space) -> Option<Self> {
        if space == Space::ThreeD {
            // Unlike a Camera2D, a Camera3D always tells its viewport when it goes.
            return Some(Self::ThreeD(Weak::new(&viewport.get_camera_3d()?)));
        }
        let is_shown = |camera: &Self| {
            camera.is_current()
                && camera
                    .weak_viewport()
                    .is_some_and(|shown| shown.id() == viewport.instance_id_unchecked())
        };
        let last_found = &state::<State>().last_found;
        let last = last_found.borrow().as_ref().filter(|camera| is_shown(camera)).cloned();
        last.or_else(|| {
            let followers = camera_followers(viewport);
            let found = followers
                .iter_shared()
                .filter_map(|node| Self::from_node(&node, space))
                .find(is_shown)?;
            // Look the node up once here, so that the copies of `found` need not.
            found.as_2d();
            last_found.replace(Some(found.clone()));
            Some(found)
        })
    }

    pub fn id(&self) -> InstanceId {
        match self {
            Self::TwoD(camera) => camera.id(),
            Self::ThreeD(camera) => camera.id(),
            Self::Canvas(host) => host.id(),
        }
    }

    pub fn space(&self) -> Space {
        if matches!(self, Self::ThreeD(_)) { Space::ThreeD } else { Space::TwoD }
    }

    pub fn is_alive(&self) -> bool {
        direct::exists(self.id())
    }

    pub fn is_current(&self) -> bool {
        match self {
            Self::TwoD(camera) => camera.current() == Some(true),
            Self::ThreeD(camera) => {
                camera.peek().is_some_and(|camera| camera.is_inside_tree() && camera.is_current())
            }
            Self::Canvas(host) => host.is_inside_tree(),
        }
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        match self {
            Self::TwoD(camera) => camera.get().map(Gd::upcast),
            Self::ThreeD(camera) => camera.get().map(Gd::upcast),
            Self::Canvas(host) => host.get(),
        }
    }

    pub fn as_2d(&self) -> Option<&Gd<Camera2D>> {
        if let Self::TwoD(camera) = self { camera.peek() } else { None }
    }

    pub fn as_3d(&self) -> Option<&Gd<Camera3D>> {
        if let Self::ThreeD(camera) = self { camera.peek() } else { None }
    }

    pub fn as_layer(&self) -> Option<Gd<CanvasLayer>> {
        if let Self::Canvas(host) = self { host.as_a()?.get() } else { None }
    }

    /// From the world to the screen, in 2D.
    pub fn canvas(&self) -> Option<DAffine2> {
        let canvas = match self.as_layer() {
            Some(layer) => layer.get_final_transform(),
            None => self.weak_viewport()?.canvas_transform()?,
        };
        Some(canvas.to_core())
    }

    /// Where the camera draws each point, before any shake that is only drawn.
    pub fn lens(&self) -> Option<Lens> {
        let size = self.weak_viewport()?.visible_rect()?.size.to_core();
        Some(match self.as_3d() {
            Some(eye) => {
                Lens::deep(projection(eye) * eye.get_camera_transform().to_core().inverse(), size)
            }
            None => Lens::flat(self.canvas()?, size),
        })
    }

    /// How much of a 2D world the camera shows.
    pub fn shown(&self) -> Option<DVec2> {
        let zoom = match self {
            Self::TwoD(camera) => camera.zoom()?.to_core(),
            Self::Canvas(_) => {
                self.canvas().map(|to| DVec2::new(to.x_axis.length(), to.y_axis.length()))?
            }
            Self::ThreeD(_) => return None,
        };
        Some((self.weak_viewport()?.visible_rect()?.size.to_core() / zoom).abs())
    }

    /// The factor that fits a preset's pixels to the camera's view, if the project has not chosen a scale.
    pub fn fit(&self) -> f64 {
        let shown = || {
            Some(self.shown()? * times_on_a_screen(&self.weak_viewport()?).unwrap_or(DVec2::ONE))
        };
        state::<super::Preview>().fit.get().unwrap_or_else(|| shown().map_or(1.0, fit))
    }

    /// What a preset's pixels are multiplied by in the camera's view.
    pub fn scale_2d(&self) -> f64 {
        style::chosen_scale_2d().unwrap_or_else(|| self.fit())
    }

    /// The viewport that the camera is current in, or else the one that it is under.
    pub fn viewport(&self) -> Option<Gd<Viewport>> {
        self.weak_viewport()?.get()
    }

    fn weak_viewport(&self) -> Option<Weak<Viewport>> {
        match self {
            // A camera is not current if its custom viewport has been freed.
            Self::TwoD(camera) => {
                let custom =
                    if camera.current()? { camera.custom_viewport().flatten() } else { None };
                match custom {
                    Some(custom) => camera.viewport()?.and(custom.as_a()),
                    None => camera.viewport()?,
                }
            }
            Self::ThreeD(camera) => camera.viewport()?,
            Self::Canvas(host) => host.viewport()?,
        }
    }

    /// `None` if `place` is in another world.
    pub fn distance_to(&self, place: Place) -> Option<f64> {
        let here = self.place()?;
        (here.world == place.world).then(|| here.point.distance(place.point))
    }

    /// Where the camera listens from: its position, or the middle of the view if that is not the same.
    fn place(&self) -> Option<Place> {
        let viewport = self.viewport()?;
        if let Self::Canvas(_) = self {
            let middle = viewport.get_visible_rect().size.to_core() / 2.0;
            let point = self.canvas()?.inverse().transform_point2(middle).extend(0.0);
            return Some(Place {
                space: Space::TwoD,
                world: Space::TwoD.world_of(&viewport),
                point,
            });
        }
        let mut place = Place::of(&self.node()?)?;
        place.world = place.space.world_of(&viewport);
        if let Some(camera) = self.as_2d()
            && camera.get_anchor_mode() == AnchorMode::FIXED_TOP_LEFT
        {
            place.point +=
                (viewport.get_visible_rect().size / camera.get_zoom() / 2.0).to_core().extend(0.0);
        }
        Some(place)
    }

    /// Whether a place in the camera's world is inside its picture.
    pub fn frames(&self, place: Place) -> bool {
        match self.as_3d() {
            Some(camera) => camera.is_position_in_frustum(place.point.to_engine()),
            None => self.viewport().is_some_and(|viewport| {
                let on_screen =
                    viewport.get_canvas_transform() * place.point.truncate().to_engine();
                viewport.get_visible_rect().contains_point(on_screen)
            }),
        }
    }

    /// The render layers that the camera draws.
    pub fn cull_mask(&self) -> u32 {
        match self.as_3d() {
            Some(camera) => camera.get_cull_mask(),
            None => self.viewport().map_or(0, |viewport| viewport.get_canvas_cull_mask()),
        }
    }

    /// The direction in the world that is to the right on screen. 2D leaves `z` at 0.
    pub fn right(&self) -> Option<Vector3> {
        let viewport = self.viewport()?;
        match self.as_3d() {
            Some(camera) => camera.get_global_basis().col_a().try_normalized(),
            None => {
                let right = viewport.get_canvas_transform().to_core().inverse().x_axis;
                Some(right.try_normalize()?.extend(0.0).to_engine())
            }
        }
    }
}
