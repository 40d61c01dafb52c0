//! The bodies that a bridge is walked on: convex shapes for its slabs and its rails.

use super::deck_body::{DeckBody, DeckStyle, deck_body};
use crate::support::tree::Space;
use crate::support::{Weak, tree};
use godot::prelude::*;
use heft_core::bridge::Slab;
use std::cell::{Cell, RefCell};

/// Changing one shape costs physics as much as all the shapes of its body.
const SLABS_PER_BODY: usize = 4;
/// A slab is at most two halves and two rails.
const SHAPES_PER_SLAB: usize = 4;

pub struct Deck {
    name: &'static str,
    space: Space,
    style: Cell<DeckStyle>,
    slabs: RefCell<Vec<Option<Slab>>>,
    bodies: RefCell<Vec<Box<dyn DeckBody>>>,
}

impl Deck {
    pub fn new(name: &'static str, space: Space) -> Self {
        Self {
            name,
            space,
            style: Cell::default(),
            slabs: RefCell::default(),
            bodies: RefCell::default(),
        }
    }

    /// Makes it `count` slabs long. Not from a physics callback. It may add nodes, and so run the
    /// game's code.
    pub fn prepare(&self, bridge: &Weak<Node>, count: usize, style: DeckStyle) {
        let known = self.slabs.borrow().len();
        for index in count..known {
            self.set(index, None);
        }
        self.slabs.borrow_mut().resize(count, None);
        let is_restyled = self.style.replace(style) != style;
        for number in 0..count.div_ceil(SLABS_PER_BODY) {
            let is_new = self.bodies.borrow().get(number).is_none_or(|body| body.rid().is_none());
            if is_new && !self.add_body(bridge, number) {
                return;
            }
            if is_new || is_restyled {
                let first = number * SLABS_PER_BODY;
                for index in first..count.min(first + SLABS_PER_BODY) {
                    self.apply(index);
                }
            }
        }
        for body in self.bodies.borrow().iter() {
            body.set_layers(style.layers);
        }
    }

    /// Not from a physics callback.
    pub fn set(&self, index: usize, slab: Option<Slab>) {
        let mut slabs = self.slabs.borrow_mut();
        if slabs.len() <= index {
            slabs.resize(index + 1, None);
        }
        if std::mem::replace(&mut slabs[index], slab) != slab {
            drop(slabs);
            self.apply(index);
        }
    }

    /// Godot Physics goes on using a contact for one step after the shape has changed. That would
    /// throw a rigid body back up to where a falling slab was.
    pub fn forget_contacts(&self, index: usize) {
        if let Some(body) = self.bodies.borrow().get(index / SLABS_PER_BODY) {
            let first = index % SLABS_PER_BODY * SHAPES_PER_SLAB;
            for number in first..first + SHAPES_PER_SLAB {
                body.renew_shape(number);
            }
        }
    }

    pub fn rids(&self) -> Vec<Rid> {
        self.bodies.borrow().iter().filter_map(|body| body.rid()).collect()
    }

    fn apply(&self, index: usize) {
        let (mut bodies, style) = (self.bodies.borrow_mut(), self.style.get());
        let Some(body) = bodies.get_mut(index / SLABS_PER_BODY) else { return };
        let slab = self.slabs.borrow().get(index).copied().flatten();
        let whole = slab.filter(|slab| !slab.is_broken);
        let [first, second] = match self.space {
            Space::TwoD => [whole.map(|slab| slab.profile(style.one_way_margin.is_some())), None],
            Space::ThreeD => whole.map_or([None, None], |slab| slab.halves().map(Some)),
        };
        let rails = [0, 1].map(|side| Some(slab?.rail(side, style.rails?)));
        // A slab at rest is always built exactly.
        let may_move = slab.is_some_and(|slab| slab.is_displaced) && body.can_turn_shapes();
        for (number, points) in (index % SLABS_PER_BODY * SHAPES_PER_SLAB..)
            .zip([first, second].into_iter().chain(rails))
        {
            body.set_shape(number, points, style, may_move);
        }
    }

    /// False if the engine has no physics, or the bridge has been freed.
    fn add_body(&self, bridge: &Weak<Node>, number: usize) -> bool {
        if !super::convex::has_physics(self.space) {
            return false;
        }
        let Some(mut bridge) = bridge.get() else { return false };
        let body = deck_body(self.space);
        let Some(mut node) = body.node().get() else { return false };
        node.set_name(&if number == 0 {
            self.name.into()
        } else {
            format!("{}{}", self.name, number + 1)
        });
        match &mut *self.bodies.borrow_mut() {
            bodies if number < bodies.len() => bodies[number] = body,
            bodies => bodies.push(body),
        }
        tree::add_internal(&mut bridge, &node);
        true
    }
}
