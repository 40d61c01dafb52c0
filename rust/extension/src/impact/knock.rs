//! Knockback, applied at the start of each physics tick.

use crate::support::Weak;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::tree::Space;
use crate::time::freezes;
use godot::classes::{CharacterBody2D, CharacterBody3D, RigidBody2D, RigidBody3D};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::impact::Knock;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// A node with this method moves itself.
const CUSTOM: &str = "_heft_knock";

struct Victim {
    node: Weak<Node>,
    space: Space,
    knock: Knock,
    /// The velocity that a rigid body got from this knock, or from the one it replaced.
    given: DVec3,
    launched: bool,
}

thread_local! {
    static VICTIMS: RefCell<BTreeMap<InstanceId, Victim>> = RefCell::default();
}

/// Says whether `node` is something that can be knocked back.
pub fn knock(node: &Gd<Node>, space: Space, displacement: DVec3, duration: f64) -> bool {
    let is_fixed =
        ["StaticBody2D", "StaticBody3D", "Control"].iter().any(|&class| node.is_class(class));
    if is_fixed && !node.has_method(CUSTOM) {
        return false;
    }
    VICTIMS.with_borrow_mut(|victims| {
        let given = victims.get(&node.instance_id()).map_or(DVec3::ZERO, |earlier| earlier.given);
        let victim = Victim {
            node: Weak::new(node),
            space,
            knock: Knock::new(displacement, duration),
            given,
            launched: false,
        };
        victims.insert(node.instance_id(), victim);
    });
    true
}

pub fn physics_tick(seconds: f64) {
    // Moving a body runs the game's code, which may knock or free any victim.
    for id in VICTIMS.with_borrow(|victims| victims.keys().copied().collect::<Vec<_>>()) {
        let Some(mut victim) = VICTIMS.with_borrow_mut(|victims| victims.remove(&id)) else {
            continue;
        };
        let Some(node) = victim.node.get().filter(|node| node.is_inside_tree()) else { continue };
        if seconds > 0.0 && node.can_process() && !freezes::is_stopped() {
            victim.advance(node, seconds);
        }
        if !victim.knock.is_over() {
            VICTIMS.with_borrow_mut(|victims| _ = victims.entry(id).or_insert(victim));
        }
    }
}

pub fn shut_down() {
    VICTIMS.take();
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
        first.then(|| {
            self.knock.velocity_change(
                velocity,
                std::mem::replace(&mut self.given, self.knock.velocity()),
            )
        })
    }
}
