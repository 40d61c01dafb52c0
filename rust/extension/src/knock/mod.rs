//! Knockback, applied at the start of each physics tick.

mod api;

use crate::frame::{self, Feature};
use crate::support::Weak;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::state;
use crate::support::state::Borrowing;
use crate::support::tree::{self, Space};
use crate::time::{freezes, holds};
use godot::classes::{CharacterBody2D, CharacterBody3D, RigidBody2D, RigidBody3D};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::knock::Knock;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// A node with this method moves itself.
const CUSTOM: &str = "_heft_knock";

pub const FEATURE: Feature = Feature { physics, ..Feature::NONE };

#[derive(Default)]
struct State {
    victims: RefCell<BTreeMap<InstanceId, Victim>>,
}

struct Victim {
    node: Weak<Node>,
    space: Space,
    knock: Knock,
    /// A rigid body has had its impulse.
    launched: bool,
}

/// What moves when `node` is knocked: the body that it is part of, or else itself. `None` if that
/// is something fixed.
pub fn mover(node: &Gd<Node>) -> Option<Gd<Node>> {
    let is_any =
        |node: &Gd<Node>, classes: &[&str]| classes.iter().any(|&class| node.is_class(class));
    let mut owners = tree::lineage(node).take_while(|above| Space::of(above) == Space::of(node));
    let body = owners
        .find(|node| node.has_method(CUSTOM) || is_any(node, &["PhysicsBody2D", "PhysicsBody3D"]));
    Some(body.unwrap_or_else(|| node.clone())).filter(|body| {
        body.has_method(CUSTOM) || !is_any(body, &["StaticBody2D", "StaticBody3D", "Control"])
    })
}

/// `direction` without any part that goes into the floor that `body` stands on.
pub fn along_the_floor(body: &Gd<Node>, direction: DVec3) -> DVec3 {
    let up = match_class! { body.clone(),
        body @ CharacterBody2D => body.is_on_floor().then(|| body.get_up_direction().to_core().extend(0.0)),
        body @ CharacterBody3D => body.is_on_floor().then(|| body.get_up_direction().to_core()),
        _ => None,
    };
    up.map_or(direction, |up| (direction - up * direction.dot(up).min(0.0)).normalize_or_zero())
}

/// `body` comes from [`mover`].
pub fn knock(body: &Gd<Node>, space: Space, displacement: DVec3, duration: f64) {
    let victim = Victim {
        node: Weak::new(body),
        space,
        knock: Knock::new(displacement, duration),
        launched: false,
    };
    state::<State>().victims.with_borrow_mut(|victims| victims.insert(body.instance_id(), victim));
}

fn physics(seconds: f64) {
    // Moving a body runs the game's code, which may knock or free any victim.
    for id in
        state::<State>().victims.with_borrow(|victims| victims.keys().copied().collect::<Vec<_>>())
    {
        let Some(mut victim) =
            state::<State>().victims.with_borrow_mut(|victims| victims.remove(&id))
        else {
            continue;
        };
        let Some(node) = victim.node.get().filter(|node| node.is_inside_tree()) else { continue };
        if !node.can_process() {
            // An enemy that the game has put away must not slide when it is brought back.
            if !holds::covers(&node) && !frame::tree().is_some_and(|tree| tree.is_paused()) {
                continue;
            }
        } else if seconds > 0.0 && !freezes::is_stopped() {
            victim.advance(node, seconds);
        }
        if !victim.knock.is_over() {
            state::<State>()
                .victims
                .with_borrow_mut(|victims| _ = victims.entry(id).or_insert(victim));
        }
    }
}

/// Goes on along a floor or a slanting wall, and stops at one that is in the way.
macro_rules! slide {
    ($body:expr, $motion:expr) => {{
        let mut motion = $motion;
        for _ in 0..3 {
            let Some(hit) = $body.move_and_collide(motion) else { break };
            let (rest, normal) = (hit.get_remainder(), hit.get_normal());
            motion = rest - normal * rest.dot(normal);
        }
    }};
}

impl Victim {
    fn advance(&mut self, node: Gd<Node>, seconds: f64) {
        let motion = self.knock.advance(seconds);
        if node.has_method(CUSTOM) {
            // The engine reports a method with the wrong arguments; `call` would panic.
            Callable::from_object_method(&node, CUSTOM).callv(&varray![&self.space.pack(motion)]);
            return;
        }
        let (flat, deep) = (motion.truncate().to_engine(), motion.to_engine());
        match_class! { node,
            mut body @ CharacterBody2D => slide!(body, flat),
            mut body @ CharacterBody3D => slide!(body, deep),
            mut body @ RigidBody2D => {
                if let Some(change) = self.launch(body.get_linear_velocity().to_core().extend(0.0)) {
                    let impulse = change.truncate().to_engine() * body.get_mass();
                    body.apply_central_impulse_ex().impulse(impulse).done();
                }
            },
            mut body @ RigidBody3D => {
                if let Some(change) = self.launch(body.get_linear_velocity().to_core()) {
                    let impulse = change.to_engine() * body.get_mass();
                    body.apply_central_impulse(impulse);
                }
            },
            mut other @ Node2D => other.global_translate(flat),
            mut other @ Node3D => other.global_translate(deep),
        }
    }

    /// The change of velocity, on a rigid body's first tick only.
    fn launch(&mut self, velocity: DVec3) -> Option<DVec3> {
        let first = !std::mem::replace(&mut self.launched, true);
        first.then(|| self.knock.velocity_change(velocity))
    }
}
