//! What a bridge needs to know about a physics body.

use crate::support::Weak;
use crate::support::convert::ToCore;
use godot::classes::{
    CapsuleShape2D, CharacterBody2D, CircleShape2D, ConvexPolygonShape2D, PhysicsBody2D,
    RigidBody2D, Shape2D,
};
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::bridge::Hull;

/// Shapes rarely change and are slow to read, so they are read again only this often.
const TICKS_BETWEEN_READS: u8 = 10;

pub struct Body {
    pub node: Weak<PhysicsBody2D>,
    character: Option<Weak<CharacterBody2D>>,
    rigid: Option<Weak<RigidBody2D>>,
    hull: Hull,
    hull_age: u8,
    knows_floors: bool,
    /// Its velocity on the last few ticks in the air, since landing zeroes it at once.
    flight: [DVec2; 3],
}

impl Body {
    /// For a CharacterBody2D or a RigidBody2D.
    pub fn new(node: Gd<Node>) -> Option<Self> {
        let character = node.clone().try_cast().ok().as_ref().map(Weak::new);
        let rigid = node.clone().try_cast().ok().as_ref().map(Weak::new);
        let node = node.try_cast().ok().filter(|_| character.is_some() || rigid.is_some())?;
        Some(Self {
            node: Weak::new(&node),
            character,
            rigid,
            hull: read_hull(&node),
            hull_age: 0,
            knows_floors: false,
            flight: [DVec2::ZERO; 3],
        })
    }

    pub fn physics_tick(&mut self) {
        self.knows_floors |= self.is_on_floor();
        self.flight.rotate_left(1);
        self.flight[2] = if self.is_on_floor() { DVec2::ZERO } else { self.velocity() };
        self.hull_age = (self.hull_age + 1) % TICKS_BETWEEN_READS;
        if let Some(node) = self.node.peek().filter(|_| self.hull_age == 0) {
            self.hull = read_hull(node);
        }
    }

    /// The bottom centre of its shapes, towards `down` or else its own idea of down.
    pub fn foot(&self, down: Option<DVec2>) -> Option<DVec2> {
        let own = || Some(-self.character.as_ref()?.peek()?.get_up_direction().to_core());
        let down = down.or_else(own).and_then(DVec2::try_normalize).unwrap_or(DVec2::Y);
        Some(self.hull.foot(self.node.global()?, down))
    }

    pub fn layers(&self) -> u32 {
        self.node.peek().map_or(0, |node| node.get_collision_layer())
    }

    pub fn forget_flight(&mut self) {
        self.flight = [DVec2::ZERO; 3];
    }

    /// Passing through a one-way deck, or just leaving one. Rigid bodies and controllers that do
    /// not use `move_and_slide` never know of a floor, and are judged by their speed.
    pub fn is_in_the_air(&self, down: DVec2) -> bool {
        !self.is_on_floor() && (self.knows_floors || self.velocity().dot(down) < -120.0)
    }

    pub fn fall_speed(&self, down: DVec2) -> f64 {
        let now = if self.is_on_floor() { DVec2::ZERO } else { self.velocity() };
        self.flight
            .iter()
            .chain([&now])
            .map(|velocity| velocity.dot(down))
            .filter(|speed| speed.is_finite())
            .fold(0.0, f64::max)
    }

    fn is_on_floor(&self) -> bool {
        self.character.as_ref().and_then(Weak::peek).is_some_and(|body| body.is_on_floor())
    }

    fn velocity(&self) -> DVec2 {
        let walking = self.character.as_ref().and_then(Weak::peek).map(|body| body.get_velocity());
        walking
            .or_else(|| Some(self.rigid.as_ref()?.peek()?.get_linear_velocity()))
            .unwrap_or_default()
            .to_core()
    }
}

fn read_hull(body: &Gd<PhysicsBody2D>) -> Hull {
    let mut discs = Vec::new();
    for &owner in body.clone().get_shape_owners().as_slice() {
        let owner = owner as u32;
        let transform = body.shape_owner_get_transform(owner).to_core();
        let count = if body.is_shape_owner_disabled(owner) {
            0
        } else {
            body.shape_owner_get_shape_count(owner)
        };
        for shape in (0..count).filter_map(|index| body.shape_owner_get_shape(owner, index)) {
            let (points, radius) = outline(shape);
            let radius = f64::from(radius) * transform.y_axis.length();
            discs.extend(
                points
                    .into_iter()
                    .map(|point| (transform.transform_point2(point.to_core()), radius)),
            );
        }
    }
    Hull(discs)
}

/// Points, and how far the shape reaches around each.
fn outline(shape: Gd<Shape2D>) -> (Vec<Vector2>, f32) {
    match_class! { shape,
        circle @ CircleShape2D => (vec![Vector2::ZERO], circle.get_radius()),
        capsule @ CapsuleShape2D => {
            let end = Vector2::DOWN * (capsule.get_height() / 2.0 - capsule.get_radius());
            (vec![-end, end], capsule.get_radius())
        },
        polygon @ ConvexPolygonShape2D => (polygon.get_points().to_vec(), 0.0),
        other => {
            let (low, high) = (other.get_rect().position, other.get_rect().end());
            (vec![low, high, Vector2::new(low.x, high.y), Vector2::new(high.x, low.y)], 0.0)
        }
    }
}
