//! The bodies that a bridge is walked on: convex shapes for its slabs and its rails.

use super::convex::{set_points_2d, set_points_3d};
use crate::support::tree::Space;
use crate::support::{Weak, tree};
use godot::classes::{
    AnimatableBody2D, AnimatableBody3D, ConvexPolygonShape2D, ConvexPolygonShape3D,
};
use godot::obj::NewGd;
use godot::prelude::*;
use heft_core::DVec3;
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

#[derive(Clone, Copy, Default, PartialEq)]
pub struct DeckStyle {
    pub layers: u32,
    /// If bodies can jump up through it: how many pixels into it one may be and still land.
    pub one_way_margin: Option<f32>,
    /// How high its rails are, if they are shapes. That is only where Heft may move no body.
    pub rails: Option<f64>,
}

trait DeckBody {
    fn node(&self) -> Weak<Node>;
    fn rid(&self) -> Option<Rid>;
    fn set_layers(&self, layers: u32);
    /// Takes a shape out of physics, and puts it back.
    fn renew_shape(&self, number: usize);
    /// `None` turns the shape off.
    fn set_shape(&mut self, number: usize, points: Option<Vec<DVec3>>, style: DeckStyle);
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
        for (number, points) in (index % SLABS_PER_BODY * SHAPES_PER_SLAB..)
            .zip([first, second].into_iter().chain(rails))
        {
            body.set_shape(number, points, style);
        }
    }

    /// False if the engine has no physics, or the bridge has been freed.
    fn add_body(&self, bridge: &Weak<Node>, number: usize) -> bool {
        if !super::convex::has_physics(self.space) {
            return false;
        }
        let Some(mut bridge) = bridge.get() else { return false };
        let body: Box<dyn DeckBody> = match self.space {
            Space::TwoD => Box::new(DeckBody2D::new()),
            Space::ThreeD => Box::new(DeckBody3D::new()),
        };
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

macro_rules! deck_body {
    ($d:tt) => { pastey::paste! {
        struct [<DeckBody $d>] {
            node: Weak<[<AnimatableBody $d>]>,
            /// Each shape, its owner, and whether that is enabled. No shape is ever removed, which would
            /// renumber the others under whatever is touching them.
            shapes: Vec<Option<(Gd<[<ConvexPolygonShape $d>]>, u32, bool)>>,
        }

        impl [<DeckBody $d>] {
            fn new() -> Self {
                // Animatable, so that a bridge under a moving parent carries its riders. Syncing to
                // physics would stop it following that parent.
                let mut body = [<AnimatableBody $d>]::new_alloc();
                body.set_sync_to_physics(false);
                body.set_collision_mask(0);
                Self { node: Weak::from(body), shapes: Vec::new() }
            }
        }

        impl DeckBody for [<DeckBody $d>] {
            fn node(&self) -> Weak<Node> {
                self.node.as_node()
            }

            fn rid(&self) -> Option<Rid> {
                Some(self.node.peek()?.get_rid())
            }

            fn set_layers(&self, layers: u32) {
                if let Some(mut body) = self.node.get() {
                    body.set_collision_layer(layers);
                }
            }

            fn renew_shape(&self, number: usize) {
                let Some(&Some((_, owner, is_enabled))) = self.shapes.get(number) else { return };
                if is_enabled && let Some(mut body) = self.node.get() {
                    body.shape_owner_set_disabled(owner, true);
                    body.shape_owner_set_disabled(owner, false);
                }
            }

            fn set_shape(&mut self, number: usize, points: Option<Vec<DVec3>>, style: DeckStyle) {
                self.shapes.resize(self.shapes.len().max(number + 1), None);
                let (known, Some(mut body)) = (&mut self.shapes[number], self.node.get()) else { return };
                if let Some(points) = &points {
                    let mut shape = known.as_ref().map_or_else(NewGd::new_gd, |(shape, ..)| shape.clone());
                    [<set_points_ $d:lower>](&mut shape, points);
                    let (_, owner, _) = known.get_or_insert_with(|| {
                        let owner = body.clone().create_shape_owner(&body);
                        body.shape_owner_add_shape(owner, &shape);
                        (shape, owner, true)
                    });
                    Self::style(&mut body, *owner, style);
                }
                let Some((_, owner, is_enabled)) = known else { return };
                if std::mem::replace(is_enabled, points.is_some()) != points.is_some() {
                    body.shape_owner_set_disabled(*owner, points.is_none());
                }
            }
        }
    }};
}

deck_body!("2D");
deck_body!("3D");

impl DeckBody2D {
    fn style(body: &mut AnimatableBody2D, owner: u32, style: DeckStyle) {
        let is_one_way = body.is_shape_owner_one_way_collision_enabled(owner);
        let margin = is_one_way.then(|| body.get_shape_owner_one_way_collision_margin(owner));
        if margin != style.one_way_margin {
            body.shape_owner_set_one_way_collision(owner, style.one_way_margin.is_some());
            body.shape_owner_set_one_way_collision_margin(
                owner,
                style.one_way_margin.unwrap_or(0.0),
            );
        }
    }
}

impl DeckBody3D {
    fn style(_: &mut AnimatableBody3D, _: u32, _: DeckStyle) {}
}
