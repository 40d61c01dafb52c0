//! The one setting of a character that a deck changes, for the scripts of one tick.
//!
//! `move_and_slide` follows a floor down only by `floor_snap_length`, which by default loses any slope of
//! more than one in five. Snapping the body afterwards would be too late: its script has read `is_on_floor` by then.

use crate::frame;
use crate::support::{Classed, Native, Weak, name, state};
use godot::classes::{CharacterBody2D, CharacterBody3D};
use godot::prelude::*;
use std::cell::RefCell;

const SNAP: &str = "floor_snap_length";
/// Metadata, and a saved format: a Vector2 of the length that the game gave it, and the one put in its place.
const LENGTHS: &str = "_heft_floor_snap";

#[derive(Default)]
struct Lengthened(RefCell<Vec<Weak<Node>>>);

/// A game that has turned snapping off keeps it off.
pub fn lengthen_floor_snap(character: Weak<Node>, length: f64) {
    let Some(mut node) = character.get() else { return };
    let (given, ours) = (node.native(SNAP).try_to().unwrap_or(0.0), length as f32);
    if given <= 0.0 || given >= ours {
        return;
    }
    node.set_native(SNAP, &ours.to_variant());
    node.set_meta(&name(LENGTHS), &Vector2::new(given, ours).to_variant());
    let lengthened = &state::<Lengthened>().0;
    if lengthened.borrow().is_empty() {
        frame::before_step(restore_controllers);
    }
    lengthened.borrow_mut().push(character);
}

pub fn restore_controllers() {
    for node in state::<Lengthened>().0.take().iter().filter_map(Weak::get) {
        restore_controller(&node);
    }
}

/// Puts back the snap length of a character, or of a copy of one that has entered the tree. A length
/// that the game has set meanwhile stays.
pub fn restore_controller(node: &Gd<Node>) {
    if (node.is::<CharacterBody2D>() || node.is::<CharacterBody3D>())
        && node.has_meta(&name(LENGTHS))
    {
        let lengths: Vector2 = node.get_meta(&name(LENGTHS)).try_to().unwrap_or_default();
        node.clone().remove_meta(&name(LENGTHS));
        if node.native(SNAP).try_to().is_ok_and(|now: f32| now == lengths.y) {
            node.set_native(SNAP, &lengths.x.to_variant());
        }
    }
}
