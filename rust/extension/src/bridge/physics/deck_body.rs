//! One of a deck's bodies, with its convex shapes, in either space.

use super::convex::{set_points_2d, set_points_3d};
use crate::support::Weak;
use crate::support::convert::Spatial;
use crate::support::tree::Space;
use godot::classes::{
    AnimatableBody2D, AnimatableBody3D, ConvexPolygonShape2D, ConvexPolygonShape3D,
};
use godot::obj::NewGd;
use godot::prelude::*;
use heft_core::bridge::{is_evenly_scaled, refit};
use heft_core::{DAffine3, DVec3};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct DeckStyle {
    pub layers: u32,
    /// If bodies can jump up through it: how many pixels into it one may be and still land.
    pub one_way_margin: Option<f32>,
    /// How high its rails are, if they are shapes. That is only where Heft may move no body.
    pub rails: Option<f64>,
}

pub trait DeckBody {
    fn node(&self) -> Weak<Node>;
    fn rid(&self) -> Option<Rid>;
    fn set_layers(&self, layers: u32);
    /// Takes a shape out of physics, and puts it back.
    fn renew_shape(&self, number: usize);
    /// Never in 2D, where a shape is cheap to build, and its one way would turn with it.
    fn can_turn_shapes(&self) -> bool;
    /// `None` turns the shape off. One that `may_move` is built again only if its form has changed.
    fn set_shape(
        &mut self,
        number: usize,
        points: Option<Vec<DVec3>>,
        style: DeckStyle,
        may_move: bool,
    );
}

struct Piece<Shape: GodotClass> {
    shape: Gd<Shape>,
    owner: u32,
    is_enabled: bool,
    /// The points that the shape was last given, and how it has been moved since.
    built: Vec<DVec3>,
    motion: DAffine3,
}

pub fn deck_body(space: Space) -> Box<dyn DeckBody> {
    match space {
        Space::TwoD => Box::new(DeckBody2D::new()),
        Space::ThreeD => Box::new(DeckBody3D::new()),
    }
}

macro_rules! deck_body {
    ($space:ident, $d:tt) => { pastey::paste! {
        struct [<DeckBody $d>] {
            node: Weak<[<AnimatableBody $d>]>,
            /// No shape is ever removed, which would renumber the others under whatever is touching them.
            pieces: Vec<Option<Piece<[<ConvexPolygonShape $d>]>>>,
        }

        impl [<DeckBody $d>] {
            fn new() -> Self {
                // Animatable, so that a bridge under a moving parent carries its riders. Syncing to
                // physics would stop it following that parent.
                let mut body = [<AnimatableBody $d>]::new_alloc();
                body.set_sync_to_physics(false);
                body.set_collision_mask(0);
                Self { node: Weak::from(body), pieces: Vec::new() }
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
                let Some(Some(piece)) = self.pieces.get(number) else { return };
                if piece.is_enabled && let Some(mut body) = self.node.get() {
                    body.shape_owner_set_disabled(piece.owner, true);
                    body.shape_owner_set_disabled(piece.owner, false);
                }
            }

            fn can_turn_shapes(&self) -> bool {
                Space::$space == Space::ThreeD && self.node.peek().is_some_and(|body| {
                    body.is_inside_tree() && is_evenly_scaled(body.get_global_transform().to_3d().matrix3)
                })
            }

            fn set_shape(&mut self, number: usize, points: Option<Vec<DVec3>>, style: DeckStyle, may_move: bool) {
                self.pieces.resize_with(self.pieces.len().max(number + 1), || None);
                let (known, is_enabled) = (&mut self.pieces[number], points.is_some());
                if known.is_none() && !is_enabled {
                    return;
                }
                let Some(mut body) = self.node.get() else { return };
                if let Some(points) = points {
                    let piece = known.get_or_insert_with(|| {
                        let mut shape = [<ConvexPolygonShape $d>]::new_gd();
                        [<set_points_ $d:lower>](&mut shape, &points);
                        let owner = body.clone().create_shape_owner(&body);
                        body.shape_owner_add_shape(owner, &shape);
                        Piece { shape, owner, is_enabled, built: points.clone(), motion: DAffine3::IDENTITY }
                    });
                    let motion = if may_move { refit(&piece.built, &points) } else { None };
                    if motion.is_none() && piece.built != points {
                        [<set_points_ $d:lower>](&mut piece.shape, &points);
                        piece.built = points;
                    }
                    let motion = motion.unwrap_or_default();
                    if std::mem::replace(&mut piece.motion, motion) != motion {
                        body.shape_owner_set_transform(piece.owner, Spatial::from_3d(motion));
                    }
                    Self::style(&mut body, piece.owner, style);
                }
                if let Some(piece) = known && std::mem::replace(&mut piece.is_enabled, is_enabled) != is_enabled {
                    body.shape_owner_set_disabled(piece.owner, !is_enabled);
                }
            }
        }
    }};
}

deck_body!(TwoD, "2D");
deck_body!(ThreeD, "3D");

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
