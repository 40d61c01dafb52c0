//! Tweens that are bound to a node in a zone. The engine steps them after its walk over the nodes.
//!
//! A Tween can be given a node and a speed scale, but asked for neither. So those are read from it, and
//! the scale is set to the game's own times the node's rate.

use crate::frame::{self, pace};
use crate::support::field::{Field, Plain};
use crate::support::{IdMap, state};
use godot::classes::Tween;
use godot::prelude::*;
use std::cell::{OnceCell, RefCell};

/// A method that Tweens have from Godot 4.4 on.
const IGNORE_TIME_SCALE: &str = "set_ignore_time_scale";

#[derive(Default)]
struct Tweens {
    fields: OnceCell<Option<Fields>>,
    scaled: RefCell<IdMap<Scaled>>,
}

#[derive(Clone, Copy)]
struct Fields {
    node: Field<u64>,
    speed: Field<f32>,
    ignores_time_scale: Option<Field<u8>>,
}

#[derive(Clone, Copy)]
struct Scaled {
    given: f32,
    written: f32,
}

pub fn follow(has_zones: bool) {
    let state = state::<Tweens>();
    if !has_zones && state.scaled.borrow().is_empty() {
        return;
    }
    let Some(mut tree) = frame::tree() else { return };
    let known = state.scaled.take();
    for mut tween in tree.get_processed_tweens().iter_shared() {
        let Some(fields) = *state.fields.get_or_init(|| Fields::find(&mut tree)) else { return };
        let Some((rate, speed)) = fields.read(&tween) else { continue };
        let ours = known.get(&tween.instance_id()).filter(|scaled| scaled.written == speed);
        let given = ours.map_or(speed, |scaled| scaled.given);
        let mut written = given;
        if rate != 1.0 && given != 0.0 {
            // One bit off, so that the game's own write of the same round number can be told from it.
            written = (given * rate as f32).next_up();
            state.scaled.borrow_mut().insert(tween.instance_id(), Scaled { given, written });
        }
        if written != speed {
            tween.set_speed_scale(written);
        }
    }
}

impl Fields {
    fn find(tree: &mut Gd<SceneTree>) -> Option<Self> {
        let (mut tween, root) = (tree.create_tween()?, tree.get_root()?);
        let id = tween.instance_id();
        let node =
            set_by(id, &[root.instance_id().to_i64() as u64], |_| _ = tween.bind_node(&root));
        let speed = set_by(id, &[1.25, 7.5], |speed| _ = tween.set_speed_scale(speed));
        let ignores_time_scale = if tween.has_method(IGNORE_TIME_SCALE) {
            set_by(id, &[1, 0], |is_on| _ = tween.call(IGNORE_TIME_SCALE, vslice![is_on == 1]))
        } else {
            None
        };
        tween.kill();
        if node.is_none() || speed.is_none() {
            godot_error!(
                "Heft.set_speed: Heft cannot read this version of Godot's Tweens, so they keep their speed. Update Heft."
            );
        }
        Some(Self { node: node?, speed: speed?, ignores_time_scale })
    }

    /// The rate of a Tween's node, and the Tween's speed scale.
    fn read(self, tween: &Gd<Tween>) -> Option<(f64, f32)> {
        let id = tween.instance_id();
        // SAFETY: `id` is a Tween's.
        unsafe {
            let is_unscaled =
                self.ignores_time_scale.is_some_and(|field| field.read(id) == Some(1));
            let node = InstanceId::try_from_i64(self.node.read(id)? as i64)?;
            Some((if is_unscaled { 1.0 } else { pace::rate_of(node) }, self.speed.read(id)?))
        }
    }
}

/// The field of a Tween that takes each of `values` as it is `set`.
fn set_by<T: Plain>(tween: InstanceId, values: &[T], mut set: impl FnMut(T)) -> Option<Field<T>> {
    Field::find(|field| {
        values.iter().all(|&value| {
            set(value);
            // SAFETY: `tween` is a Tween's ID.
            unsafe { field.read(tween) == Some(value) }
        })
    })
}
