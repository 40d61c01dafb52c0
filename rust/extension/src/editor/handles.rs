//! Dragging a bridge's end and an emitter's radii in the 2D view.

use super::{commit_drag, icon, ui_scale};
use crate::bridge::Bridge2D;
use crate::shake::emitter_nodes::ShakeEmitter2D;
use crate::support::{Weak, state};
use godot::classes::{
    Button, Control, EditorInterface, InputEvent, InputEventMouseButton, InputEventMouseMotion,
};
use godot::global::MouseButton;
use godot::prelude::*;
use std::cell::RefCell;

// In pixels, before the editor's scale.
const GRAB_DISTANCE: f32 = 10.0;
/// A radius's handle keeps this far from the node's origin, which can then still be dragged.
const LEAST_RADIUS: f32 = 24.0;

#[derive(Default)]
struct State {
    node: RefCell<Option<Weak<Node2D>>>,
    /// The handle, and the value that its property had before the drag.
    dragged: RefCell<Option<(Handle, Variant)>>,
    /// Where the handles were when last asked.
    spots: RefCell<Vec<Vector2>>,
}

#[derive(Clone, Copy)]
enum Handle {
    End,
    /// The property, and the side of the node that its handle is on.
    Radius(&'static str, Vector2),
}

/// The editor's grid, or single pixels while grid snap is off.
struct Grid {
    step: Vector2,
    offset: Vector2,
}

pub fn has_any(object: &Gd<Object>) -> bool {
    !Handle::all_of(object).is_empty()
}

pub fn edit(object: Option<Gd<Object>>) {
    cancel_drag();
    state::<State>()
        .node
        .replace(object.and_then(|object| object.try_cast().ok()).as_ref().map(Weak::new));
}

/// Whether the handles need drawing again. Neither an edit in the inspector nor an undo is announced.
pub fn have_moved() -> bool {
    let now: Vec<_> = spots().into_iter().map(|(_, spot)| spot).collect();
    state::<State>().spots.replace(now.clone()) != now
}

pub fn draw(mut overlay: Gd<Control>) {
    let Some(icon) = icon("EditorHandle") else { return };
    for (_, spot) in spots() {
        overlay.draw_texture(&icon, (spot - icon.get_size() / 2.0).round());
    }
}

/// Says whether a handle has consumed the event.
pub fn gui_input(event: Gd<InputEvent>) -> bool {
    let state = state::<State>();
    let Some(mut node) = edited() else { return false };
    let dragged = state.dragged.borrow().clone();
    if event.is_action_pressed("ui_cancel") {
        return cancel_drag();
    }
    match_class! { event,
        motion @ InputEventMouseMotion => {
            let Some((handle, _)) = dragged else { return false };
            let Some(value) = handle.value_at(&node, motion.get_position()) else { return false };
            node.set(handle.property(), &value);
        },
        click @ InputEventMouseButton => match (click.get_button_index(), click.is_pressed()) {
            (MouseButton::LEFT, true) => {
                let is_near = |(_, spot): &(Handle, Vector2)| spot.distance_to(click.get_position()) <= GRAB_DISTANCE * ui_scale();
                let Some((handle, _)) = spots().into_iter().find(is_near) else { return false };
                state.dragged.replace(Some((handle, node.get(handle.property()))));
            }
            (MouseButton::LEFT, false) => {
                let Some((handle, old)) = state.dragged.take() else { return false };
                commit_drag(&node.upcast(), handle.property(), old);
            }
            (MouseButton::RIGHT, true) => return cancel_drag(),
            _ => return false,
        },
        _ => return false,
    }
    true
}

/// From the edited scene's world to the 2D view.
pub fn to_view() -> Option<Transform2D> {
    Some(EditorInterface::singleton().get_editor_viewport_2d()?.get_global_canvas_transform())
}

/// Says whether there was a drag to undo.
fn cancel_drag() -> bool {
    let Some((handle, old)) = state::<State>().dragged.take() else { return false };
    let Some(mut node) = edited() else { return false };
    node.set(handle.property(), &old);
    true
}

fn edited() -> Option<Gd<Node2D>> {
    state::<State>()
        .node
        .borrow()
        .as_ref()?
        .get()
        .filter(|node| node.is_inside_tree() && node.is_visible_in_tree())
}

fn spots() -> Vec<(Handle, Vector2)> {
    let Some(node) = edited() else { return Vec::new() };
    let spot = |&handle: &Handle| Some((handle, handle.spot(&node)?));
    Handle::all_of(&node.clone().upcast()).iter().filter_map(spot).collect()
}

impl Handle {
    fn all_of(object: &Gd<Object>) -> &'static [Self] {
        match_class! { object.clone(),
            _ @ Bridge2D => &[Self::End],
            _ @ ShakeEmitter2D => &[Self::Radius("inner_radius", Vector2::LEFT), Self::Radius("outer_radius", Vector2::RIGHT)],
            _ => &[],
        }
    }

    fn property(self) -> &'static str {
        if let Self::Radius(property, _) = self { property } else { "end_point" }
    }

    fn spot(self, node: &Gd<Node2D>) -> Option<Vector2> {
        let (value, to_view) =
            (node.get(self.property()), to_view()? * node.get_canvas_transform());
        Some(match self {
            Self::End => to_view * node.to_global(value.try_to().ok()?),
            Self::Radius(_, side) => {
                let radius = value.try_to::<f32>().ok()? * to_view.scale().x;
                to_view * node.get_global_position() + side * radius.max(LEAST_RADIUS * ui_scale())
            }
        })
    }

    fn value_at(self, node: &Gd<Node2D>, spot: Vector2) -> Option<Variant> {
        let (point, grid) =
            ((to_view()? * node.get_canvas_transform()).affine_inverse() * spot, Grid::now());
        Some(match self {
            Self::End if node.get_global_transform().determinant() == 0.0 => return None,
            Self::End => {
                node.to_local((point - grid.offset).snapped(grid.step) + grid.offset).to_variant()
            }
            Self::Radius(..) => Vector2::splat(point.distance_to(node.get_global_position()))
                .snapped(grid.step)
                .x
                .to_variant(),
        })
    }
}

impl Grid {
    const PIXELS: Self = Self { step: Vector2::ONE, offset: Vector2::ZERO };

    /// The editor offers no way to ask, so this reads its toolbar and what Configure Snap last saved.
    fn now() -> Self {
        let editor = EditorInterface::singleton();
        let buttons = editor
            .get_editor_main_screen()
            .map(|screen| screen.find_children_ex("*").type_("Button").owned(false).done());
        let is_snap = |button: Gd<Node>| {
            button.try_cast::<Button>().is_ok_and(|button| {
                button.is_pressed()
                    && button.get_button_icon() == icon("SnapGrid")
                    && button.is_visible_in_tree()
            })
        };
        let Some(settings) = editor.get_editor_settings() else { return Self::PIXELS };
        if !buttons.is_some_and(|buttons| buttons.iter_shared().any(is_snap)) {
            return Self::PIXELS;
        }
        let read = |key: &str, default: Vector2| {
            settings
                .get_project_metadata_ex("2d_editor", key)
                .default(&default.to_variant())
                .done()
                .try_to()
                .unwrap_or(default)
        };
        Self {
            step: read("grid_step", Vector2::splat(8.0)),
            offset: read("grid_offset", Vector2::ZERO),
        }
    }
}
