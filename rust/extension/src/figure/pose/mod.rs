//! The one owner of the transform that a node is drawn with.

mod sway;
mod three_d;
mod two_d;
mod wobbles;

use super::State;
use super::lit::Areas;
use super::parts::Figures;
use crate::frame::Tick;
use crate::support::convert::{ToEngine, in_2d};
use crate::support::state::Borrowing;
use crate::support::tree::Space;
use crate::support::{Crossing, IdMap, Subject, Weak, state};
use crate::view;
use godot::classes::CanvasItem;
use godot::prelude::*;
use heft_core::figure::{Jitter, Precedence, Wobble};
use heft_core::{DAffine2, DAffine3, DVec3};
use std::ops::RangeInclusive;
pub use sway::{Sway, Swaying};
pub use three_d::shown_transform;
use wobbles::Wobbles;

pub const SQUASH_RANGE: RangeInclusive<f64> = -2.0..=0.9;
/// A squash that still has this share of a new amount is being held, and is no new motion.
const HELD_SHARE: f64 = 0.6;
/// The largest offsets of `Heft.shake_node`.
const SHAKE_PIXELS: f64 = 20.0;
const SHAKE_METRES: f64 = 0.2;

#[derive(Default)]
pub struct Poses {
    wobbles: IdMap<Wobbles>,
    /// Whole subtrees to move by a transform of the world, in this draw only.
    carried: Vec<(Weak<Node>, DAffine3)>,
    /// Gives each shake noise of its own.
    jitters_begun: i64,
    sways_begun: u64,
    items: two_d::Items,
    instances: three_d::Instances,
}

pub fn squash(node: &Gd<Node>, space: Space, amount: f64, duration: f64, precedence: Precedence) {
    if duration > 0.0 {
        edit(node, space, |wobbles| {
            // A squash that is asked for on every frame holds its shape.
            let goes_on = wobbles.squash.is_some_and(|old| old.spring() / amount > HELD_SHARE);
            Wobble::new(amount, duration).put_in(&mut wobbles.squash, precedence);
            wobbles.is_squash_new |=
                !goes_on && wobbles.squash.is_some_and(|squash| squash.is_new());
        });
    }
}

pub fn vibrate(
    node: &Gd<Node>,
    space: Space,
    amplitude: f64,
    duration: f64,
    precedence: Precedence,
) {
    if duration > 0.0 {
        let camera = view::camera_on(node);
        edit(node, space, |wobbles| {
            Wobble::new(amplitude, duration).put_in(&mut wobbles.vibration, precedence);
            wobbles.camera = camera;
        });
    }
}

/// `node` may be a CanvasLayer too.
pub fn shake(node: &Gd<Node>, space: Space, trauma: f64) {
    let seed = state::<State>().poses.with_borrow_mut(|poses| {
        poses.jitters_begun += 1;
        poses.jitters_begun
    });
    let scale = view::scale_2d(node, &view::cameras_for(node));
    let (camera, size) = (view::camera_on(node), space.pick(SHAKE_PIXELS * scale, SHAKE_METRES));
    edit(node, space, |wobbles| {
        wobbles
            .jitter
            .get_or_insert_with(|| (Box::new(Jitter::new(seed)), size))
            .0
            .add_trauma(trauma);
        wobbles.camera = camera;
    });
}

/// Draws a figure thrown up to `height` and down again, in `duration` seconds of game time.
pub fn hop(node: &Gd<Node>, space: Space, height: f64, duration: f64) {
    edit(node, space, |wobbles| {
        Wobble::new(height, duration).put_in(&mut wobbles.hop, Precedence::Strongest)
    });
}

/// Draws a figure pushed by `displacement` and coming back, in `duration` seconds of game time.
pub fn recoil(node: &Gd<Node>, space: Space, displacement: DVec3, duration: f64) {
    let (direction, distance) = displacement.normalize_and_length();
    edit(node, space, |wobbles| {
        if !wobbles.recoil.is_some_and(|(old, _)| old.outweighs(distance)) {
            wobbles.recoil = Some((Wobble::new(distance, duration), direction));
        }
    });
}

/// Moves `node` and everything below it by a transform of the world, in the next draw.
pub fn carry(node: &Gd<Node>, change: DAffine3) {
    if change.is_finite() {
        state::<State>().poses.borrow_mut().carried.push((Weak::new(node), change));
    }
}

/// Moves what `item` draws by a global transform, until [`unlean`]. `parent` is its parent's global
/// transform, if the caller has that already.
pub fn lean(item: &Weak<CanvasItem>, global: DAffine2, parent: Option<DAffine2>) {
    state::<State>().poses.borrow_mut().items.lean(item, global, parent);
}

pub fn unlean(item: InstanceId) {
    state::<State>().poses.borrow_mut().items.unlean(item);
}

pub(super) fn physics() {
    state::<State>().poses.borrow_mut().items.begin_tick();
}

pub(super) fn advance(tick: &Tick) {
    state::<State>().poses.borrow_mut().wobbles.retain(|_, wobbles| wobbles.advance(tick));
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
    let blank = || Wobbles::new(node, space);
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

    pub(super) fn hand_over(&mut self, from: InstanceId, to: &Gd<Node>) {
        if let Some(wobbles) = self.wobbles.remove(&from) {
            self.wobbles.insert(to.instance_id(), Wobbles { root: Subject::new(to), ..wobbles });
        }
    }

    pub(super) fn draw(&mut self, figures: &mut Figures, areas: &mut Areas) {
        self.items.undo();
        for wobbles in self.wobbles.values_mut() {
            if std::mem::take(&mut wobbles.is_squash_new)
                && let Some((root, squash)) = wobbles.root.in_tree().zip(wobbles.squash.as_mut())
            {
                squash.scale(areas.share_of_motion(root, &figures.of(root)));
            }
        }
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
            }
        }
        for (node, change) in self.carried.drain(..) {
            let Some(node) = node.get() else { continue };
            match_class! { node,
                item @ CanvasItem => self.items.carry(&Weak::new(&item), in_2d(change)),
                node @ Node3D => self.instances.carry(node.upcast(), change.to_engine()),
            }
        }
        self.items.draw();
        self.instances.draw();
    }
}
