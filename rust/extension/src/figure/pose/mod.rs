//! The one owner of the transform that a node is drawn with.

mod three_d;
mod two_d;

use super::State;
use super::parts::Figures;
use crate::comfort::Strength;
use crate::frame::Tick;
use crate::frame::pause::Owner;
use crate::support::tree::Space;
use crate::support::{Crossing, IdMap, Subject, Weak, state};
use crate::view::{self, Camera};
use godot::classes::CanvasItem;
use godot::prelude::*;
use heft_core::DAffine2;
use heft_core::figure::Wobble;
use std::ops::RangeInclusive;

pub const SQUASH_RANGE: RangeInclusive<f64> = -2.0..=0.9;

#[derive(Default)]
pub struct Poses {
    wobbles: IdMap<Wobbles>,
    items: two_d::Items,
    instances: three_d::Instances,
}

/// The effects on one figure.
struct Wobbles {
    root: Subject,
    space: Space,
    squash: Option<Wobble>,
    vibration: Option<Wobble>,
    /// The camera to which the vibration is side to side.
    camera: Option<Camera>,
}

pub fn squash(node: &Gd<Node>, space: Space, amount: f64, duration: f64) {
    if duration > 0.0 {
        edit(node, space, |wobbles| wobbles.squash = Some(Wobble::new(amount, duration)));
    }
}

pub fn vibrate(node: &Gd<Node>, space: Space, amplitude: f64, duration: f64) {
    if duration > 0.0 {
        let camera = view::camera_on(node);
        edit(node, space, |wobbles| {
            (wobbles.vibration, wobbles.camera) = (Some(Wobble::new(amplitude, duration)), camera)
        });
    }
}

/// Moves what `item` draws by a global transform, until [`unlean`].
pub fn lean(item: &Weak<CanvasItem>, global: DAffine2) {
    state::<State>().poses.borrow_mut().items.lean(item, global);
}

pub fn unlean(item: InstanceId) {
    state::<State>().poses.borrow_mut().items.unlean(item);
}

pub(super) fn physics() {
    state::<State>().poses.borrow_mut().items.begin_tick();
}

pub(super) fn advance(tick: &Tick) {
    state::<State>().poses.borrow_mut().wobbles.retain(|_, wobbles| {
        let Some(root) = wobbles.root.peek() else { return false };
        if !tick.waits(Owner::Node(root)) {
            for wobble in [&mut wobbles.squash, &mut wobbles.vibration] {
                wobble.take_if(|wobble| !wobble.advance(tick.unscaled.seconds));
            }
        }
        wobbles.squash.is_some() || wobbles.vibration.is_some()
    });
}

pub(super) fn drawn() {
    state::<State>().poses.borrow_mut().items.undo();
}

pub(super) fn clear(node: &Gd<Node>) {
    state::<State>().poses.borrow_mut().wobbles.remove(&node.instance_id_unchecked());
}

fn edit(node: &Gd<Node>, space: Space, change: impl FnOnce(&mut Wobbles)) {
    let state = state::<State>();
    state.figures.borrow_mut().forget(node.instance_id_unchecked());
    let blank =
        || Wobbles { root: Subject::new(node), space, squash: None, vibration: None, camera: None };
    change(
        state.poses.borrow_mut().wobbles.entry(node.instance_id_unchecked()).or_insert_with(blank),
    );
}

impl Poses {
    pub(super) fn note(&mut self, node: InstanceId, crossing: Crossing) {
        if let Some(wobbles) = self.wobbles.get_mut(&node) {
            wobbles.root.note(crossing);
        }
        if crossing == Crossing::Left {
            self.items.put_back(node);
            self.instances.forget(node);
        }
    }

    pub(super) fn draw(&mut self, figures: &mut Figures) {
        self.items.undo();
        let with_figure = |wobbles| {
            let root = Wobbles::root(wobbles)?;
            Some((wobbles, root, figures.of(root)))
        };
        let mut posed: Vec<_> = self.wobbles.values().filter_map(with_figure).collect();
        // An effect on a whole figure goes on top of one on its part, which has fewer nodes.
        posed.sort_by_key(|(_, _, figure)| figure.size());
        for (wobbles, root, figure) in posed {
            match wobbles.space {
                Space::TwoD => self.items.add(root, wobbles, &figure),
                Space::ThreeD => self.instances.add(root, wobbles, &figure),
            };
        }
        self.items.draw();
        self.instances.draw();
    }
}

impl Wobbles {
    fn root(&self) -> Option<&Gd<Node>> {
        self.root.in_tree()
    }

    /// The share of its height that the figure has lost.
    fn flattening(&self) -> f64 {
        self.squash.map_or(0.0, |squash| squash.spring())
    }

    /// How far the vibration has moved it, in the world.
    fn tremble(&self) -> Vector3 {
        let Some(vibration) = self.vibration else { return Vector3::ZERO };
        let right = self.camera.as_ref().and_then(Camera::right).unwrap_or(Vector3::RIGHT);
        right * (vibration.tremble() * Strength::Shake.get()) as f32
    }
}
