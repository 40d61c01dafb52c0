//! The kinds of node that a knock moves, and how it moves each.

use crate::support::Weak;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::tree::{self, Space};
use crate::time::cosmetic;
use godot::classes::{
    CharacterBody2D, CharacterBody3D, Control, ProjectSettings, RigidBody2D, RigidBody3D,
    character_body_2d, character_body_3d,
};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::knock::{Footing, Knock, slide};
use std::cell::Cell;

/// A node with this method moves itself.
const CUSTOM: &str = "_heft_knock";
/// Enough to follow a floor into a corner.
const MOST_SLIDES: usize = 3;
/// A body this near above a floor counts as standing on it.
const FLOOR_PIXELS: f32 = 8.0;

pub struct Mover {
    pub(super) node: Weak<Node>,
    pub(super) space: Space,
    /// The node that the game named, which may be a part of this one.
    pub(super) named: InstanceId,
    parent: Option<Kind>,
    /// Whether it has been seen to stand or fall. Games seen from above often leave a 2D body in
    /// the Grounded motion mode, and there it does neither.
    has_weight: Cell<bool>,
    is_custom: bool,
    kind: Kind,
}

enum Kind {
    Character2D(Weak<CharacterBody2D>),
    Character3D(Weak<CharacterBody3D>),
    Rigid2D(Weak<RigidBody2D>),
    Rigid3D(Weak<RigidBody3D>),
    Plain2D(Weak<Node2D>),
    Plain3D(Weak<Node3D>),
    /// Only with a method of its own.
    Control(Weak<Control>),
}

impl Kind {
    fn plain(node: Gd<Node>) -> Option<Self> {
        Some(match_class! { node,
            node @ Node2D => Self::Plain2D(Weak::new(&node)),
            node @ Node3D => Self::Plain3D(Weak::new(&node)),
            control @ Control => Self::Control(Weak::new(&control)),
            _ => return None,
        })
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
            Self::Plain3D(node) => return in_3d(node.peek()?),
        };
        Some(global?.translation.extend(0.0))
    }
}

/// Goes on along a floor or a slanting wall, and stops at one that is in the way.
macro_rules! walk {
    ($mover:expr, $body:expr, $motion:expr, $to_engine:expr, $to_core:expr) => {{
        let mut rest = $motion;
        for _ in 0..MOST_SLIDES {
            let Some(hit) =
                $body.get().and_then(|mut body| body.move_and_collide($to_engine(rest)))
            else {
                break;
            };
            rest = slide(
                $to_core(hit.get_remainder()),
                $to_core(hit.get_normal()),
                $motion,
                $mover.footing().filter(|_| $mover.has_weight.get()),
            );
        }
    }};
}

impl Mover {
    /// What moves when `node` is knocked: the body that it is part of, or else itself. `None` if
    /// that is something fixed.
    pub fn of(node: &Gd<Node>, space: Space) -> Option<Self> {
        let method = StringName::from(CUSTOM);
        let mut owners = tree::lineage(node)
            .enumerate()
            .take_while(|(height, above)| *height == 0 || Space::of(above) == Some(space));
        let body = owners
            .find(|(_, node)| tree::is_body(node) || node.has_method(&method))
            .map_or_else(|| node.clone(), |(_, body)| body);
        let kind = match_class! { body.clone(),
            body @ CharacterBody2D => Kind::Character2D(Weak::new(&body)),
            body @ CharacterBody3D => Kind::Character3D(Weak::new(&body)),
            body @ RigidBody2D => Kind::Rigid2D(Weak::new(&body)),
            body @ RigidBody3D => Kind::Rigid3D(Weak::new(&body)),
            _ => Kind::plain(body.clone())?,
        };
        let is_fixed = match kind {
            Kind::Plain2D(_) | Kind::Plain3D(_) => tree::is_static_body(&body),
            Kind::Control(_) => true,
            _ => false,
        };
        let is_custom = body.has_method(&method);
        (is_custom || !is_fixed).then(|| Self {
            node: Weak::new(&body),
            named: node.instance_id_unchecked(),
            parent: body.get_parent().and_then(Kind::plain),
            has_weight: Cell::new(space == Space::ThreeD),
            space,
            is_custom,
            kind,
        })
    }

    /// Whether this peer may move it.
    pub fn is_ours(&self) -> bool {
        self.node.peek().is_some_and(cosmetic::may_act_on)
    }

    /// `direction` without any part that goes into the floor that it stands on.
    pub fn along_the_floor(&self, direction: DVec3) -> DVec3 {
        let stands = match &self.kind {
            Kind::Character2D(body) => body.peek().is_some_and(|body| body.is_on_floor()),
            Kind::Character3D(body) => body.peek().is_some_and(|body| body.is_on_floor()),
            _ => false,
        };
        match self.footing() {
            Some(Footing { up, .. }) if stands => {
                (direction - up * direction.dot(up).min(0.0)).normalize_or_zero()
            }
            _ => direction,
        }
    }

    /// Which way is up, if something would bring it down again from there.
    pub fn up_against_gravity(&self) -> Option<DVec3> {
        let has_gravity =
            |setting: &str| ProjectSettings::singleton().get_setting(setting).booleanize();
        let falls = match &self.kind {
            _ if self.is_custom => true,
            Kind::Character2D(body) => {
                let (body, up) = (body.peek()?, self.footing()?.up);
                return (body.is_on_floor() || widen(body.get_velocity()).dot(up) != 0.0)
                    .then_some(up);
            }
            Kind::Character3D(_) => return Some(self.footing()?.up),
            Kind::Rigid2D(body) => {
                body.peek()?.get_gravity_scale() > 0.0 && has_gravity("physics/2d/default_gravity")
            }
            Kind::Rigid3D(body) => {
                body.peek()?.get_gravity_scale() > 0.0 && has_gravity("physics/3d/default_gravity")
            }
            _ => false,
        };
        falls.then_some(self.space.pick(DVec3::NEG_Y, DVec3::Y))
    }

    /// Where it is in the world, and from its parent. `None` outside the tree.
    pub(super) fn position(&self) -> Option<[DVec3; 2]> {
        let own = self.kind.position()?;
        Some([own, own - self.parent.as_ref().and_then(Kind::position).unwrap_or_default()])
    }

    /// How fast it is moving by itself, as far as the engine knows.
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
            _ => None,
        };
        velocity.unwrap_or_default()
    }

    /// Moves it by one step of `knock`, which is as it was before that step.
    pub(super) fn push(&self, motion: DVec3, knock: &Knock) -> Option<()> {
        if self.is_custom {
            // The engine reports a method with the wrong arguments; `call` would panic.
            Callable::from_object_method(&self.node.get()?, CUSTOM)
                .callv(&varray![&self.space.pack(motion)]);
            return Some(());
        }
        let launch = || (!knock.has_begun()).then(|| knock.velocity_change(self.velocity()));
        match &self.kind {
            Kind::Character2D(body) => {
                self.has_weight.set(self.has_weight.get() || stands_or_falls(body.get()?, knock));
                walk!(self, body, motion, narrow, widen)
            }
            Kind::Character3D(body) => {
                walk!(self, body, motion, DVec3::to_engine, Vector3::to_core)
            }
            Kind::Rigid2D(body) => {
                let impulse = narrow(launch()?) * body.peek()?.get_mass();
                body.get()?.apply_central_impulse_ex().impulse(impulse).done();
            }
            Kind::Rigid3D(body) => {
                let impulse = launch()?.to_engine() * body.peek()?.get_mass();
                body.get()?.apply_central_impulse(impulse);
            }
            Kind::Plain2D(node) => node.get()?.global_translate(narrow(motion)),
            Kind::Plain3D(node) => node.get()?.global_translate(motion.to_engine()),
            Kind::Control(_) => {}
        }
        Some(())
    }

    /// `None` for anything that has no floor, such as a character seen from above.
    fn footing(&self) -> Option<Footing> {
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

fn stands_or_falls(mut body: Gd<CharacterBody2D>, knock: &Knock) -> bool {
    let up = body.get_up_direction();
    if body.is_on_floor() || body.get_velocity().dot(up) != 0.0 {
        return true;
    }
    // Asking physics costs as much as the move itself, so it is done once, and only for a body that
    // has floors.
    if knock.has_begun() || body.get_motion_mode() != character_body_2d::MotionMode::GROUNDED {
        return false;
    }
    let below = body.move_and_collide_ex(-up * FLOOR_PIXELS).test_only(true).done();
    below.is_some_and(|hit| hit.get_normal().angle_to(up).abs() <= body.get_floor_max_angle())
}

fn widen(vector: Vector2) -> DVec3 {
    vector.to_core().extend(0.0)
}

fn narrow(vector: DVec3) -> Vector2 {
    vector.truncate().to_engine()
}
