//! The kinds of node that a knock moves, and how it moves each.

use crate::support::convert::{ToCore, ToEngine};
use crate::support::tree::{self, Space};
use crate::support::{Classed, Weak, name};
use crate::time::cosmetic;
use godot::classes::{
    CharacterBody2D, CharacterBody3D, Control, PhysicalBone2D, PhysicalBone3D, RigidBody2D,
    RigidBody3D, Skeleton2D, Skeleton3D, character_body_2d, character_body_3d,
};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::knock::{Footing, slide};
use std::cell::Cell;

/// A node with this method moves itself.
const CUSTOM: &str = "_heft_knock";
/// Enough to follow a floor into a corner.
const MOST_SLIDES: usize = 3;
/// A body this near above a floor counts as standing on it.
const FLOOR_PIXELS: f32 = 8.0;
/// The default of a 2D `move_and_collide`.
const SAFE_MARGIN: f64 = 0.08;

pub struct Mover {
    pub(super) node: Weak<Node>,
    pub(super) space: Space,
    /// The node that the game named, which may be a part of this one.
    pub(super) named: InstanceId,
    parent: Option<Kind>,
    /// Whether the body has been seen to stand or fall. Games seen from above often leave a 2D body
    /// in the Grounded motion mode, and there it does neither.
    has_weight: Cell<bool>,
    pub(super) is_custom: bool,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Character2D(Weak<CharacterBody2D>),
    Character3D(Weak<CharacterBody3D>),
    Rigid2D(Weak<RigidBody2D>),
    Rigid3D(Weak<RigidBody3D>),
    Bone(Weak<PhysicalBone3D>),
    Plain2D(Weak<Node2D>),
    Plain3D(Weak<Node3D>),
    /// A Control is knocked only if it has `_heft_knock`.
    Control(Weak<Control>),
}

impl Kind {
    fn of(node: &Weak<Node>) -> Option<Self> {
        (node.as_a().map(Self::Character2D))
            .or_else(|| node.as_a().map(Self::Character3D))
            .or_else(|| node.as_a().map(Self::Rigid2D))
            .or_else(|| node.as_a().map(Self::Rigid3D))
            .or_else(|| node.as_a().map(Self::Bone))
            .or_else(|| Self::plain(node))
    }

    fn plain(node: &Weak<Node>) -> Option<Self> {
        (node.as_a().map(Self::Plain2D))
            .or_else(|| node.as_a().map(Self::Plain3D))
            .or_else(|| node.as_a().map(Self::Control))
    }

    /// `None` outside the tree.
    fn position(&self) -> Option<DVec3> {
        let in_3d =
            |node: &Node3D| node.is_inside_tree().then(|| node.get_global_position().to_core());
        let global = match self {
            Self::Character2D(body) => body.global(),
            Self::Rigid2D(body) => body.global(),
            Self::Plain2D(node) => node.global(),
            Self::Control(control) => control.global(),
            Self::Character3D(body) => return in_3d(body.peek()?),
            Self::Rigid3D(body) => return in_3d(body.peek()?),
            Self::Bone(bone) => return in_3d(bone.peek()?),
            Self::Plain3D(node) => return in_3d(node.peek()?),
        };
        Some(global?.translation.extend(0.0))
    }
}

/// Moves a character along a floor or a slanting wall, and stops at a wall that is in the way.
/// `move_and_collide` writes the whole transform, which changes a mirrored body's scale. So for such a
/// body the move is only tested, and `shift` makes it.
macro_rules! walk {
    ($mover:expr, $body:expr, $motion:expr, $is_upright:expr, $move:expr, $to_core:expr) => {{
        let mut rest = $motion;
        for _ in 0..MOST_SLIDES {
            let hit = if $is_upright {
                $move(rest, false)
            } else {
                let Some(body) = $body.peek() else { break };
                let has_size = body.get_global_transform().to_core().inverse().is_finite();
                let hit = if has_size { $move(rest, true) } else { None };
                shift(&$mover.node, hit.as_ref().map_or(rest, |hit| $to_core(hit.get_travel())));
                hit
            };
            let Some(hit) = hit else { break };
            let (remainder, normal) = ($to_core(hit.get_remainder()), $to_core(hit.get_normal()));
            let footing = $mover.footing();
            let footing = if $mover.has_weight.get() { footing } else { None };
            rest = slide(remainder, normal, $motion, footing);
        }
    }};
}

impl Mover {
    /// What moves when `node` is knocked: the body that it is part of, or else itself. `None` if
    /// that is something fixed.
    pub fn of(node: &Gd<Node>, space: Space) -> Option<Self> {
        let named = node.instance_id_unchecked();
        let lineage = |node| std::iter::successors(Some(node), |node: &Weak<Node>| node.above()?);
        let owners = lineage(Weak::by_id(node))
            .take_while(|above| above.id() == named || Space::of(above) == Some(space));
        // A static body or a bone is a hitbox, if something that can move owns it.
        let mut fallback = None;
        for owner in owners {
            let is_bone = || owner.is::<PhysicalBone3D>() || owner.is::<PhysicalBone2D>();
            if is_custom(&owner) {
                return Self::named(owner, named, space, true);
            } else if is_bone() {
                fallback =
                    fallback.or_else(|| lineage(owner.clone()).find(is_skeleton).or(Some(owner)));
            } else if tree::is_static_body(&owner) {
                fallback = fallback.or(Some(owner));
            } else if tree::is_body(&owner) {
                return Self::named(owner, named, space, false);
            }
        }
        Self::alone(fallback.unwrap_or_else(|| Weak::by_id(node)), space)
            .map(|mover| Self { named, ..mover })
    }

    /// `body` itself, whatever it is part of.
    pub(super) fn alone(body: Weak<Node>, space: Space) -> Option<Self> {
        let (named, is_custom) = (body.id(), is_custom(&body));
        Self::named(body, named, space, is_custom)
    }

    fn named(node: Weak<Node>, named: InstanceId, space: Space, is_custom: bool) -> Option<Self> {
        let kind = Kind::of(&node)?;
        let is_fixed = match kind {
            Kind::Plain2D(_) | Kind::Plain3D(_) => tree::is_static_body(&node),
            Kind::Control(_) => true,
            _ => false,
        };
        (is_custom || !is_fixed).then(|| Self {
            named,
            parent: node.above().flatten().as_ref().and_then(Kind::plain),
            node,
            has_weight: Cell::new(space == Space::ThreeD),
            space,
            is_custom,
            kind,
        })
    }

    /// Whether this peer may move the node.
    pub fn has_authority(&self) -> bool {
        self.node.peek().is_some_and(cosmetic::may_act_on)
    }

    /// `direction` without any part that goes into the floor that the body stands on.
    pub fn along_the_floor(&self, direction: DVec3) -> DVec3 {
        if self.is_on_floor()
            && let Some(Footing { up, .. }) = self.footing()
        {
            return (direction - up * direction.dot(up).min(0.0)).normalize_or_zero();
        }
        direction
    }

    pub(super) fn is_on_floor(&self) -> bool {
        match &self.kind {
            Kind::Character2D(body) => body.on_floor() == Some(true),
            Kind::Character3D(body) => body.peek().is_some_and(|body| body.is_on_floor()),
            _ => false,
        }
    }

    /// Whether physics moves the node, so that a knock is one impulse.
    pub(super) fn is_physics_driven(&self) -> bool {
        !self.is_custom && matches!(self.kind, Kind::Rigid2D(_) | Kind::Rigid3D(_) | Kind::Bone(_))
    }

    pub(super) fn is_plain(&self) -> bool {
        !self.is_custom && matches!(self.kind, Kind::Plain2D(_) | Kind::Plain3D(_))
    }

    /// The node's position in the world, and its offset from its parent. `None` outside the tree.
    pub(super) fn position(&self) -> Option<[DVec3; 2]> {
        let global = self.kind.position()?;
        Some([global, global - self.parent.as_ref().and_then(Kind::position).unwrap_or_default()])
    }

    /// As [`Self::position`], after a push that has moved it from `before`, and has not moved its parent.
    pub(super) fn position_since(&self, before: [DVec3; 2]) -> Option<[DVec3; 2]> {
        if self.is_custom {
            return self.position();
        }
        let global = self.kind.position()?;
        Some([global, global - (before[0] - before[1])])
    }

    /// How fast the node is moving by itself, as far as the engine knows.
    pub(super) fn velocity(&self) -> DVec3 {
        let velocity = match &self.kind {
            Kind::Character2D(body) => {
                body.peek().map(|body| widen(body.get_velocity() + body.get_platform_velocity()))
            }
            Kind::Character3D(body) => body
                .peek()
                .map(|body| (body.get_velocity() + body.get_platform_velocity()).to_core()),
            Kind::Rigid2D(body) => body.peek().map(|body| widen(body.get_linear_velocity())),
            Kind::Rigid3D(body) => body.peek().map(|body| body.get_linear_velocity().to_core()),
            Kind::Bone(bone) => bone.peek().map(|bone| bone.get_linear_velocity().to_core()),
            _ => None,
        };
        velocity.unwrap_or_default()
    }

    /// Changes the velocity of a body that physics moves.
    pub(super) fn speed_up(&self, change: DVec3) {
        match &self.kind {
            Kind::Rigid2D(body) => {
                if let Some(mut body) = body.get() {
                    let impulse = narrow(change) * body.get_mass();
                    body.apply_central_impulse_ex().impulse(impulse).done();
                }
            }
            Kind::Rigid3D(body) => {
                if let Some(mut body) = body.get() {
                    let impulse = change.to_engine() * body.get_mass();
                    body.apply_central_impulse(impulse);
                }
            }
            Kind::Bone(bone) => {
                if let Some(mut bone) = bone.get() {
                    let impulse = change.to_engine() * bone.get_mass();
                    bone.apply_central_impulse(impulse);
                }
            }
            _ => {}
        }
    }

    /// Moves a node that physics does not move by one step of a knock.
    pub(super) fn push(&self, motion: DVec3, is_first: bool) {
        match &self.kind {
            // The engine reports a method with the wrong arguments; `call` would panic.
            _ if self.is_custom => {
                let Some(node) = self.node.get() else { return };
                Callable::from_object_method(&node, CUSTOM)
                    .callv(&varray![&self.space.pack(motion)]);
            }
            Kind::Character2D(body) => {
                let has_weight =
                    self.has_weight.get() || stands_or_falls(body, is_first) == Some(true);
                self.has_weight.set(has_weight);
                let is_upright = body.scale().is_some_and(|scale| scale.x.min(scale.y) > 0.0);
                let slide =
                    |by, is_test| body.move_and_collide(narrow(by), is_test, SAFE_MARGIN, false)?;
                walk!(self, body, motion, is_upright, slide, widen)
            }
            Kind::Character3D(body) => {
                let is_upright =
                    body.peek().is_some_and(|body| body.get_scale().to_core().min_element() > 0.0);
                let slide = |by: DVec3, is_test| {
                    body.get()?.move_and_collide_ex(by.to_engine()).test_only(is_test).done()
                };
                walk!(self, body, motion, is_upright, slide, Vector3::to_core)
            }
            _ => shift(&self.node, motion),
        }
    }

    /// `None` for anything that has no floor, such as a character seen from above.
    pub(super) fn footing(&self) -> Option<Footing> {
        let (is_grounded, up, max_angle) = match &self.kind {
            Kind::Character2D(body) => {
                let body = body.peek()?;
                let is_grounded = body.get_motion_mode() == character_body_2d::MotionMode::GROUNDED;
                (is_grounded, widen(body.get_up_direction()), body.get_floor_max_angle())
            }
            Kind::Character3D(body) => {
                let body = body.peek()?;
                let is_grounded = body.get_motion_mode() == character_body_3d::MotionMode::GROUNDED;
                (is_grounded, body.get_up_direction().to_core(), body.get_floor_max_angle())
            }
            _ => return None,
        };
        is_grounded.then_some(Footing { up, max_angle: max_angle.into() })
    }
}

/// Moves a node in the world by writing only its position. Under a parent of no size it stays put.
fn shift(node: &Weak<Node>, motion: DVec3) {
    let Some(node) = node.get() else { return };
    match_class! { node,
        mut node @ Node2D => {
            let step = tree::parent_space(&node.clone().upcast()).inverse().transform_vector2(motion.truncate());
            let position = node.get_position() + step.to_engine();
            if position.is_finite() {
                node.set_position(position);
            }
        },
        mut node @ Node3D => {
            let parent = node.get_parent_node_3d().map_or(Transform3D::IDENTITY, |parent| parent.get_global_transform());
            let position = node.get_position() + parent.to_core().inverse().transform_vector3(motion).to_engine();
            if position.is_finite() {
                node.set_position(position);
            }
        },
    }
}

fn is_custom(node: &Weak<Node>) -> bool {
    node.has_method(name(CUSTOM)) == Some(true)
}

fn is_skeleton(node: &Weak<Node>) -> bool {
    node.is::<Skeleton2D>() || node.is::<Skeleton3D>()
}

fn stands_or_falls(body: &Weak<CharacterBody2D>, is_first: bool) -> Option<bool> {
    let velocity = body.velocity()?;
    if body.on_floor()? || (velocity != Vector2::ZERO && velocity.dot(body.up_direction()?) != 0.0)
    {
        return Some(true);
    }
    // Asking physics costs as much as the move itself, so it is done once, and only for a body that
    // has floors.
    if !is_first || body.motion_mode()? != character_body_2d::MotionMode::GROUNDED.ord().into() {
        return Some(false);
    }
    let up = body.up_direction()?;
    let below = body.move_and_collide(-up * FLOOR_PIXELS, true, SAFE_MARGIN, false)??;
    Some(below.get_normal().angle_to(up).abs() <= body.peek()?.get_floor_max_angle())
}

fn widen(vector: Vector2) -> DVec3 {
    vector.to_core().extend(0.0)
}

fn narrow(vector: DVec3) -> Vector2 {
    vector.truncate().to_engine()
}
