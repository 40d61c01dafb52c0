//! The one owner of the transform that a node is drawn with.

use super::State;
use crate::comfort::Strength;
use crate::frame::Tick;
use crate::support::Weak;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::state;
use crate::support::state::Borrowing;
use crate::support::tree;
use godot::classes::{CanvasItem, Control, GeometryInstance3D, RenderingServer};
use godot::prelude::*;
use heft_core::figure::{Wobble, squash_scale};
use heft_core::{DAffine2, DVec2};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub const SQUASH_RANGE: RangeInclusive<f64> = -2.0..=0.9;

/// The effects on one node.
struct Layers {
    node: Weak<Node>,
    kind: Kind,
    squash: Option<Wobble>,
    vibration: Option<Wobble>,
    /// In the space of the node's parent.
    lean: Option<DAffine2>,
}

/// Worked out once, because a cast costs more than the rest of a draw.
enum Kind {
    Item(Weak<CanvasItem>, Option<Weak<Control>>),
    Solid(Weak<Node3D>),
    Unseen,
}

#[derive(Default)]
pub struct Poses {
    layers: BTreeMap<InstanceId, Layers>,
    /// The 3D instances that the last draw moved.
    moved: BTreeMap<InstanceId, Weak<GeometryInstance3D>>,
}

pub fn squash(node: &Gd<Node>, amount: f64, duration: f64) {
    if duration > 0.0 {
        edit(node, |layers| layers.squash = Some(Wobble::new(amount, duration)));
    }
}

pub fn vibrate(node: &Gd<Node>, amplitude: f64, duration: f64) {
    if duration > 0.0 {
        edit(node, |layers| layers.vibration = Some(Wobble::new(amplitude, duration)));
    }
}

/// Moves what `item` draws by a global transform, until [`unlean`].
pub fn lean(item: &Weak<CanvasItem>, global: DAffine2) {
    let Some(item) = item.peek() else { return };
    let parent = tree::parent_space(item);
    let local = Some(parent.inverse() * global * parent).filter(DAffine2::is_finite);
    edit(item, |layers| layers.lean = local);
}

pub fn unlean(item: InstanceId) {
    state::<State>()
        .poses
        .with_borrow_mut(|poses| poses.layers.get_mut(&item).map(|layers| layers.lean = None));
}

pub fn advance(tick: &Tick) {
    state::<State>().poses.with_borrow_mut(|poses| {
        for layers in poses.layers.values_mut() {
            if layers.node.peek().is_some_and(|node| !tick.pauses(node)) {
                for wobble in [&mut layers.squash, &mut layers.vibration] {
                    wobble.take_if(|wobble| !wobble.advance(tick.unscaled.seconds));
                }
            }
        }
    });
}

pub fn draw() {
    state::<State>().poses.with_borrow_mut(|poses| {
        let mut solids = Vec::new();
        poses.layers.retain(|_, layers| {
            match &layers.kind {
                Kind::Item(item, control) => _ = layers.draw_item(item, control.as_ref()),
                Kind::Solid(solid) => {
                    solids.extend(solid.get().and_then(|solid| {
                        layers.solid_change(&solid).map(|change| (solid, change))
                    }))
                }
                Kind::Unseen => {}
            }
            !layers.is_empty() && layers.node.is_alive()
        });
        poses.draw_solids(solids);
    });
}

fn edit(node: &Gd<impl Inherits<Node>>, change: impl FnOnce(&mut Layers)) {
    let blank = || Layers::new(node.clone().upcast());
    state::<State>().poses.with_borrow_mut(|poses| {
        change(poses.layers.entry(node.instance_id()).or_insert_with(blank))
    });
}

/// Where the renderer has been told that a node is.
fn shown_transform(node: &Gd<Node3D>) -> Transform3D {
    // Godot 4.4 and later, as is 3D interpolation itself.
    const INTERPOLATED: &str = "get_global_transform_interpolated";
    if node.is_physics_interpolated_and_enabled() && node.has_method(INTERPOLATED) {
        return node
            .clone()
            .call(INTERPOLATED, &[])
            .try_to()
            .unwrap_or_else(|_| node.get_global_transform());
    }
    node.get_global_transform()
}

impl Layers {
    fn new(node: Gd<Node>) -> Self {
        let control = node.clone().try_cast().ok().as_ref().map(Weak::new);
        let kind = match_class! { node.clone(),
            item @ CanvasItem => Kind::Item(Weak::new(&item), control),
            solid @ Node3D => Kind::Solid(Weak::new(&solid)),
            _ => Kind::Unseen,
        };
        Self { node: Weak::new(&node), kind, squash: None, vibration: None, lean: None }
    }

    fn is_empty(&self) -> bool {
        self.squash.is_none() && self.vibration.is_none() && self.lean.is_none()
    }

    fn tremble(&self) -> f64 {
        self.vibration.map_or(0.0, |vibration| vibration.tremble() * Strength::Shake.get())
    }

    /// `None` if it has been freed.
    fn draw_item(&self, item: &Weak<CanvasItem>, control: Option<&Weak<Control>>) -> Option<()> {
        let mut drawn = item.transform()?.to_core();
        if let Some(squash) = self.squash {
            let pivot = control.and_then(Weak::peek).map_or(DVec2::ZERO, |control| {
                match control.get_pivot_offset() {
                    Vector2::ZERO => control.get_size().to_core() / 2.0,
                    pivot => pivot.to_core(),
                }
            });
            let scale = DVec2::from(squash_scale(squash.spring(), 1));
            drawn *= DAffine2::from_scale_angle_translation(scale, 0.0, pivot - scale * pivot);
        }
        if let Some(lean) = self.lean {
            drawn = lean * drawn;
        }
        if self.vibration.is_some() && item.is_inside_tree() {
            drawn.translation += tree::parent_space(item.peek()?)
                .inverse()
                .transform_vector2(DVec2::X * self.tremble());
        }
        if drawn.is_finite() {
            RenderingServer::singleton()
                .canvas_item_set_transform(item.peek()?.get_canvas_item(), drawn.to_engine());
        }
        if self.is_empty() && control.is_some() {
            // A Control snaps its own transform to pixels when it draws.
            item.get()?.queue_redraw();
        }
        Some(())
    }

    /// The global transform to put on top of everything drawn below `node`.
    fn solid_change(&self, node: &Gd<Node3D>) -> Option<Transform3D> {
        let viewport = node.get_viewport().filter(|_| !self.is_empty())?;
        let placed = Some(shown_transform(node))
            .filter(|placed| placed.is_finite() && placed.basis.determinant() != 0.0)?;
        let (sideways, vertical) =
            squash_scale(self.squash.map_or(0.0, |squash| squash.spring()), 2);
        let squashed =
            placed.scaled_local(Vector3::new(sideways as f32, vertical as f32, sideways as f32));
        let right = viewport.get_camera_3d().map_or(Vector3::RIGHT, |camera| {
            camera.get_global_basis().col_a().normalized_or_zero()
        });
        Some((squashed * placed.affine_inverse()).translated(right * self.tremble() as f32))
    }
}

impl Poses {
    /// 3D instances do not inherit transforms in the renderer, so each is moved by itself.
    fn draw_solids(&mut self, mut changes: Vec<(Gd<Node3D>, Transform3D)>) {
        // Deepest first, so that a change to a whole figure goes on top of one to its part.
        changes.sort_by_cached_key(|(node, _)| {
            std::cmp::Reverse(tree::lineage(&node.clone().upcast()).count())
        });
        let mut drawn = BTreeMap::new();
        for (root, change) in changes {
            tree::walk_figure(root.upcast(), |node| {
                if let Ok(instance) = node.clone().try_cast::<GeometryInstance3D>() {
                    let start =
                        || (Weak::new(&instance), shown_transform(&instance.clone().upcast()));
                    let (_, transform) = drawn.entry(node.instance_id()).or_insert_with(start);
                    *transform = change * *transform;
                }
            });
        }
        let mut server = RenderingServer::singleton();
        for (id, instance) in std::mem::take(&mut self.moved) {
            if let Some(instance) = instance
                .get()
                .filter(|instance| !drawn.contains_key(&id) && instance.is_inside_tree())
            {
                server.instance_set_transform(
                    instance.get_instance(),
                    shown_transform(&instance.upcast()),
                );
            }
        }
        for (id, (instance, transform)) in drawn {
            instance.peek().inspect(|instance| {
                server.instance_set_transform(instance.get_instance(), transform)
            });
            self.moved.insert(id, instance);
        }
    }
}
