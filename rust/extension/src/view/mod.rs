//! The one rule for which cameras show a node. docs/views.md gives it in words.

mod camera;
mod filming;
mod screen;

pub use camera::{Camera, camera_followers, camera_group, projection};
pub use screen::Screen;

use crate::frame::{self, Feature};
use crate::style;
use crate::support::tree::{self, Place, Space};
use crate::support::{Classed, name, state};
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{CanvasItem, SubViewport, SubViewportContainer, Viewport, VisualInstance3D};
use godot::prelude::*;
use heft_core::view::{Role, Shown, roles};
use std::cell::{Cell, RefCell};

pub const FEATURE: Feature = Feature {
    name: "view",
    crossed: |node, crossing| {
        camera::crossed(node, crossing);
        filming::crossed(node, crossing);
    },
    ..Feature::NONE
};

/// The one camera that shows everything, while the editor plays a preview.
#[derive(Default)]
pub struct Preview {
    pub camera: RefCell<Option<Camera>>,
    /// What takes the place of any camera's [`Camera::fit`].
    pub fit: Cell<Option<f64>>,
}

/// A viewport with its current camera.
#[derive(Clone)]
struct View {
    viewport: Gd<Viewport>,
    camera: Camera,
    role: Role,
}

/// The cameras whose players should feel what happens to `node`, the nearest first.
pub fn cameras_for(node: &Gd<Node>) -> Vec<Camera> {
    let mut cameras = camera_nodes_for(node);
    if cameras.is_empty()
        && Space::of(node) != Some(Space::ThreeD)
        && let Some(host) = tree::host_for(node)
    {
        cameras.push(Camera::Canvas(host.into()));
    }
    cameras
}

/// What a preset's pixels are multiplied by for `node`, which `cameras` show.
pub fn scale_2d(node: &Gd<Node>, cameras: &[Camera]) -> f64 {
    Camera::of_layer(node)
        .as_ref()
        .or(cameras.first())
        .map_or_else(style::scale_2d, Camera::scale_2d)
}

fn camera_nodes_for(node: &Gd<Node>) -> Vec<Camera> {
    if let Some(camera) = state::<Preview>().camera.borrow().clone() {
        return vec![camera];
    }
    let Some(own_viewport) = node.get_viewport() else { return Vec::new() };
    let space = Space::of(node);
    if let Some(camera) = space.and_then(|space| Camera::from_node(node, space)) {
        let viewport =
            if camera.is_current() { camera.viewport() } else { assigned_viewport(node) };
        return any_camera(&viewport.unwrap_or(own_viewport), space).into_iter().collect();
    }
    let has_one_viewport =
        frame::tree().is_some_and(|tree| tree.get_node_count_in_group(&name(tree::VIEWPORTS)) == 1);
    if has_one_viewport || node.is::<Viewport>() {
        return any_camera(&own_viewport, space).into_iter().collect();
    }
    let viewports = filming::viewports();
    if viewports.iter().all(|viewport| *viewport == own_viewport) {
        return any_camera(&own_viewport, space).into_iter().collect();
    }
    let place = place_in_world(node);
    let mut views = place.map_or_else(Vec::new, |place| views_of(place, &viewports));
    if views.is_empty() {
        if let Some(camera) = any_camera(&own_viewport, space) {
            return vec![camera];
        }
        // The root of a game whose levels are in SubViewports, or a HUD over them.
        let below = |viewport: &&Gd<Viewport>| place.is_none() || node.is_ancestor_of(*viewport);
        let views = viewports
            .iter()
            .filter(below)
            .filter_map(|viewport| Some((viewport.clone(), any_camera(viewport, space)?)));
        let views = with_roles(views.collect());
        let carried = carried_by(node, &views);
        return if carried.is_empty() { players(views) } else { carried };
    }
    // What was put inside an inset is there for that inset.
    if views.iter().any(|view| view.viewport == own_viewport && view.role != Role::Player) {
        views.retain(|view| view.viewport == own_viewport);
    }
    if let [only] = &views[..] {
        return vec![only.camera.clone()];
    }
    let carried = carried_by(node, &views);
    match place {
        Some(place) if carried.is_empty() => showing(node, place, players(views)),
        _ => carried,
    }
}

/// The first of [`cameras_for`].
pub fn nearest_camera(node: &Gd<Node>) -> Option<Camera> {
    cameras_for(node).into_iter().next()
}

/// The nearest camera that draws `node` as part of its world, and not on a layer over it.
pub fn camera_on(node: &Gd<Node>) -> Option<Camera> {
    let place = place_in_world(node)?;
    cameras_for(node).into_iter().find(|camera| camera.distance_to(place).is_some())
}

/// The cameras through which players see `place`'s world.
pub fn player_cameras(place: Place) -> Vec<Camera> {
    players(views_of(place, &filming::viewports()))
}

/// As [`player_cameras`], or else the main window's canvas, if that shows `place`'s world with no camera.
pub fn everyone_near(place: Place) -> Vec<Camera> {
    let mut cameras = player_cameras(place);
    if cameras.is_empty()
        && let Some(root) =
            frame::tree().and_then(|tree| tree.get_root()).map(Gd::upcast::<Viewport>)
        && Space::TwoD.world_of(&root) == place.world
        && any_camera(&root, None).is_none()
    {
        cameras.push(Camera::Canvas(root.upcast::<Node>().into()));
    }
    cameras
}

/// Whether a positional sound at `place`, in `own_viewport`, can be heard at all.
pub fn has_listener(place: Place, own_viewport: &Gd<Viewport>) -> bool {
    let listens = |viewport: &Gd<Viewport>| match place.space {
        Space::TwoD => viewport.is_audio_listener_2d(),
        Space::ThreeD => viewport.is_audio_listener_3d() && viewport.get_camera_3d().is_some(),
    };
    let hears = |viewport: &Gd<Viewport>| {
        place.space.world_of(viewport) == place.world && listens(viewport)
    };
    hears(own_viewport) || filming::viewports().iter().any(hears)
}

/// Render layers that `camera` and every player sees in `place`'s world, and that other views, such
/// as a minimap, do not if that can be helped.
pub fn layers_for_players(place: Place, camera: &Camera) -> u32 {
    let is_wanted = |view: &View| view.role == Role::Player || view.camera.id() == camera.id();
    let (wanted, others): (Vec<_>, Vec<_>) =
        views_of(place, &filming::viewports()).into_iter().partition(is_wanted);
    let avoided = others.iter().fold(0, |layers, view| layers | view.camera.cull_mask());
    wanted.iter().fold(0, |layers, view| match view.camera.cull_mask() {
        mask if mask & !avoided == 0 => layers | mask,
        mask => layers | (mask & !avoided),
    })
}

/// With a camera of each kind, the one for `preferred` wins.
pub fn any_camera(viewport: &Gd<Viewport>, preferred: Option<Space>) -> Option<Camera> {
    let order = match preferred {
        Some(Space::ThreeD) => [Space::ThreeD, Space::TwoD],
        _ => [Space::TwoD, Space::ThreeD],
    };
    order.into_iter().find_map(|space| Camera::current(viewport, space))
}

/// The `custom_viewport` of a Camera2D that is not current, found without trusting that pointer.
fn assigned_viewport(camera: &Gd<Node>) -> Option<Gd<Viewport>> {
    let is_custom = |viewport: &Gd<Viewport>| {
        camera.is_in_group(&camera_group(viewport))
            && camera.get_viewport().as_ref() != Some(viewport)
    };
    tree::viewports(&frame::tree()?).into_iter().find(is_custom)
}

/// `None` for a node on a CanvasLayer, which only its own viewport draws.
pub fn place_in_world(node: &Gd<Node>) -> Option<Place> {
    if tree::layer_of(node).is_some() { None } else { Place::of(node) }
}

fn views_of(place: Place, viewports: &[Gd<Viewport>]) -> Vec<View> {
    let in_world =
        viewports.iter().filter(|viewport| place.space.world_of(viewport) == place.world);
    let views = in_world
        .filter_map(|viewport| Some((viewport.clone(), Camera::current(viewport, place.space)?)));
    with_roles(views.collect())
}

fn with_roles(views: Vec<(Gd<Viewport>, Camera)>) -> Vec<View> {
    let root = frame::tree().and_then(|tree| tree.get_root());
    let screen = root.map_or(0.0, |root| root.get_visible_rect().area());
    let shapes: Vec<_> =
        views.iter().map(|(viewport, _)| (shown(viewport), area_on_screen(viewport))).collect();
    let views = views.into_iter().zip(roles(&shapes, screen));
    views
        .filter(|(_, role)| *role != Role::Covered)
        .map(|((viewport, camera), role)| View { role, viewport, camera })
        .collect()
}

fn shown(viewport: &Gd<Viewport>) -> Shown {
    if !viewport.is::<SubViewport>() {
        if viewport.get_parent().is_none() { Shown::MainWindow } else { Shown::OtherWindow }
    } else if container(viewport).is_none() {
        Shown::Texture
    } else if viewport.has_transparent_background() {
        Shown::Layer
    } else {
        Shown::Panel
    }
}

fn container(viewport: &Viewport) -> Option<Gd<SubViewportContainer>> {
    viewport.get_parent()?.try_cast().ok()
}

fn area_on_screen(viewport: &Gd<Viewport>) -> f32 {
    let is_off = |inner: Gd<SubViewport>| inner.get_update_mode() == UpdateMode::DISABLED;
    if viewport.clone().try_cast().is_ok_and(is_off) {
        return 0.0;
    }
    let (size, container) = (viewport.get_visible_rect().size, container(viewport));
    let size = match container {
        Some(container) if !container.is_visible_in_tree() => Vector2::ZERO,
        Some(container) if container.is_stretch_enabled() => container.get_global_rect().size,
        Some(container) => size * container.get_global_transform().scale(),
        None => size,
    };
    (size.x * size.y).abs()
}

fn players(views: Vec<View>) -> Vec<Camera> {
    views.into_iter().filter(|view| view.role == Role::Player).map(|view| view.camera).collect()
}

/// The cameras that hang from the body that `node` is part of, or that it hangs from itself.
fn carried_by(node: &Gd<Node>, views: &[View]) -> Vec<Camera> {
    // A level may be one static body, with the players and everything else below it.
    let body = tree::lineage(node).find(tree::is_body).filter(|body| !tree::is_static_body(body));
    let carrier = body.unwrap_or_else(|| node.clone());
    let carried = |role: Role| {
        let is_carried =
            |camera: Gd<Node>| carrier.is_ancestor_of(&camera) || camera.is_ancestor_of(node);
        views
            .iter()
            .filter(|view| view.role == role && view.camera.node().is_some_and(is_carried))
            .map(|view| view.camera.clone())
            .collect::<Vec<_>>()
    };
    let of_players = carried(Role::Player);
    if of_players.is_empty() { carried(Role::Extra) } else { of_players }
}

/// The cameras that have `node` in their picture, or else the nearest.
fn showing(node: &Gd<Node>, place: Place, mut cameras: Vec<Camera>) -> Vec<Camera> {
    if cameras.len() < 2 {
        return cameras;
    }
    let distance = |camera: &Camera| camera.distance_to(place).unwrap_or(f64::INFINITY);
    cameras.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let layers = render_layers(node);
    let shows = |camera: &Camera| camera.cull_mask() & layers != 0 && camera.frames(place);
    if cameras.iter().any(shows) {
        cameras.retain(shows);
    } else {
        cameras.truncate(1);
    }
    cameras
}

/// The layers that `node` is drawn on, or all of them if it draws nothing.
fn render_layers(node: &Gd<Node>) -> u32 {
    if let Ok(item) = node.clone().try_cast::<CanvasItem>() {
        return item.get_visibility_layer();
    }
    let mut layers = 0;
    tree::walk(node.clone(), |part| {
        if let Ok(instance) = part.clone().try_cast::<VisualInstance3D>() {
            layers |= instance.get_layer_mask();
        }
        true
    });
    if layers == 0 { u32::MAX } else { layers }
}
