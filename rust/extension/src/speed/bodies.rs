//! Rigid bodies, which are scaled on the server for each physics step, and put back before any script
//! can see it. A mass of `1 / rate²` times its own gives every force the right effect.

use crate::frame::{self, pace};
use crate::support::convert::{ToCore, ToEngine};
use crate::support::tree::Space;
use crate::support::{Classed, IdMap, Native, Weak, name, role, state};
use crate::time::holds;
use godot::classes::physics_server_3d::{BodyMode, BodyParameter, BodyState};
use godot::classes::{Engine, VehicleBody3D};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::speed::{Dilation, Medium, Motion};
use std::cell::{Cell, RefCell};

/// Far below the speeds at which a body sleeps. A body that is left alone while it creeps holds back
/// what it is jointed to.
const STILL_PIXELS: f64 = 0.2;
const STILL_METRES: f64 = 0.005;
/// A step that is shorter than this is a stop's.
const SHORTEST_SECONDS: f64 = 1e-6;

#[derive(Default)]
struct Bodies {
    all: RefCell<IdMap<Body>>,
    /// Whether the server has yet to call back after the last step.
    awaits_callback: Cell<bool>,
}

struct Body {
    node: Weak<Node>,
    handle: Handle,
    dilation: Dilation,
    /// What accelerations were multiplied by in the last step, and so the gravity that the server reports.
    factor: f64,
    /// What the server had before the step.
    given: Option<Given>,
    /// Whether impulses still meet the mass that the body had for the step.
    is_mass_stale: bool,
    /// A vehicle's motion before its wheels have acted.
    coasting: Option<Motion>,
}

struct Given {
    mass: f64,
    gravity_scale: f64,
    can_sleep: Variant,
}

/// A body on either server. The two have the same names and numbers for all that is used here.
struct Handle {
    server: Gd<Object>,
    rid: Variant,
    space: Space,
}

pub fn follow(node: &Gd<Node>, is_in_a_zone: bool) {
    let (bodies, id) = (state::<Bodies>(), node.instance_id_unchecked());
    if !is_in_a_zone {
        if let Some(mut body) = bodies.all.borrow_mut().remove(&id) {
            body.leave_step();
            body.handle.call("body_set_force_integration_callback", vslice![Callable::invalid()]);
        }
    } else if holds::may_be_rigid(node)
        && let Some(handle) = Handle::of(node)
    {
        // The server calls this just before it hands the node its state, and runs `_integrate_forces`.
        let callback = Callable::from_fn("Heft", |_| {
            if role::in_game() && state::<Bodies>().awaits_callback.take() {
                // A body that a hold has stopped meanwhile gets its velocities back only as the tick begins.
                leave_step_if(|body| body.handle.is_rigid());
            }
        });
        handle.call("body_set_force_integration_callback", vslice![callback]);
        let body = Body {
            node: Weak::new(node),
            handle,
            dilation: Dilation::default(),
            factor: 1.0,
            given: None,
            is_mass_stale: false,
            coasting: None,
        };
        bodies.all.borrow_mut().insert(id, body);
    }
}

pub fn begin_tick() {
    state::<Bodies>().all.borrow_mut().values_mut().for_each(Body::rescale_impulses);
}

pub fn enter_step(seconds: f64) {
    let bodies = state::<Bodies>();
    if seconds < SHORTEST_SECONDS || bodies.all.borrow().is_empty() {
        return;
    }
    leave_step();
    bodies.awaits_callback.set(true);
    let usual_seconds =
        seconds.max(f64::from(Engine::singleton().get_physics_ticks_per_second()).recip());
    for body in bodies.all.borrow_mut().values_mut() {
        body.enter_step(Medium { seconds, usual_seconds, ..Medium::default() });
    }
}

pub fn leave_step() {
    leave_step_if(|_| true);
}

fn leave_step_if(is_ready: fn(&Body) -> bool) {
    for body in state::<Bodies>().all.borrow_mut().values_mut() {
        if body.given.is_some() && is_ready(body) {
            body.leave_step();
        }
    }
}

impl Body {
    fn enter_step(&mut self, step: Medium) {
        let (handle, rate) = (&self.handle, pace::rate_of(self.node.id()));
        let Some(node) = self.node.peek().filter(|node| node.can_process()) else { return };
        let last_factor = std::mem::replace(&mut self.factor, 1.0);
        if rate == 1.0 || !handle.is_rigid() {
            return;
        }
        let motion = handle.motion();
        // Jolt has a new body down as asleep until its first step.
        let is_asleep =
            || motion.linear == DVec3::ZERO && handle.state(BodyState::SLEEPING).booleanize();
        if self.dilation.is_at_rest(
            motion,
            handle.space.pick(STILL_PIXELS, STILL_METRES),
            rate * step.seconds,
        ) || is_asleep()
        {
            return;
        }
        let mut medium = handle.medium(step).unwrap_or(step);
        medium.gravity /= last_factor;
        self.factor = rate * rate;
        let given = Given {
            mass: handle.parameter(BodyParameter::MASS).try_to().unwrap_or(1.0),
            gravity_scale: handle.parameter(BodyParameter::GRAVITY_SCALE).try_to().unwrap_or(1.0),
            can_sleep: handle.state(BodyState::CAN_SLEEP),
        };
        handle.set_motion(self.dilation.enter(motion, rate, &medium));
        handle.scale_accelerations(node, &given, self.factor);
        // Slowed down, the top of an arc would pass for rest.
        handle.set_state(BodyState::CAN_SLEEP, false.to_variant());
        self.given = Some(given);
    }

    fn leave_step(&mut self) {
        let (Some(given), Some(node), handle) = (self.given.take(), self.node.peek(), &self.handle)
        else {
            return;
        };
        let motion = self.dilation.leave(handle.motion());
        handle.set_motion(motion);
        // Godot Physics works out the inertia only in the next step, too late for an impulse.
        let inertia = unpack_angular(&handle.parameter(BodyParameter::INERTIA)) * self.factor;
        handle.set_parameter(BodyParameter::INERTIA, handle.pack_angular(inertia));
        handle.scale_accelerations(node, &given, 1.0);
        handle.set_state(BodyState::CAN_SLEEP, given.can_sleep);
        self.is_mass_stale = !holds::is_jolt(node);
        self.coasting = node.is::<VehicleBody3D>().then_some(motion);
        if !frame::in_physics_callback() {
            self.renew_mass();
        }
    }

    /// Godot Physics takes in a mass at once only with a mode, which cannot be set in a physics callback.
    fn renew_mass(&mut self) {
        if std::mem::take(&mut self.is_mass_stale) {
            self.handle.call("body_set_mode", &[self.handle.call("body_get_mode", &[])]);
        }
    }

    /// Gives the right size to the impulses of this tick's physics callbacks.
    fn rescale_impulses(&mut self) {
        let (Some(node), handle) = (self.node.peek(), &self.handle) else { return };
        let boost = if self.is_mass_stale { self.factor.recip() } else { 1.0 };
        if let Some(before) = self.coasting.take() {
            // A vehicle's wheels have pushed it for the whole of the space's step.
            let (after, rate) = (handle.motion(), self.factor.sqrt());
            handle.set_motion(Motion {
                linear: before.linear.lerp(after.linear, rate * boost),
                angular: before.angular.lerp(after.angular, rate),
            });
        } else if self.is_mass_stale
            && let Some(shown) = handle.space.unpack(&node.native("linear_velocity"))
        {
            // A node hears of a new velocity at once, and of an impulse only after the next step.
            let after = handle.motion();
            handle.set_motion(Motion { linear: shown.lerp(after.linear, boost), ..after });
        }
        self.renew_mass();
    }
}

impl Handle {
    fn of(node: &Gd<Node>) -> Option<Self> {
        let space = Space::of(node)?;
        let server =
            Engine::singleton().get_singleton(space.pick("PhysicsServer2D", "PhysicsServer3D"))?;
        Some(Self { server, rid: node.clone().call("get_rid", &[]), space })
    }

    fn call(&self, method: &'static str, arguments: &[Variant]) -> Variant {
        let arguments: Vec<_> = std::iter::once(&self.rid).chain(arguments).cloned().collect();
        self.server.clone().call(&name(method), &arguments)
    }

    fn state(&self, state: BodyState) -> Variant {
        self.call("body_get_state", vslice![state])
    }

    fn set_state(&self, state: BodyState, value: Variant) {
        self.call("body_set_state", vslice![state, value]);
    }

    fn parameter(&self, parameter: BodyParameter) -> Variant {
        self.call("body_get_param", vslice![parameter])
    }

    fn set_parameter(&self, parameter: BodyParameter, value: Variant) {
        self.call("body_set_param", vslice![parameter, value]);
    }

    fn is_rigid(&self) -> bool {
        self.call("body_get_mode", &[])
            .try_to()
            .is_ok_and(|mode: i32| mode >= BodyMode::RIGID.ord())
    }

    fn motion(&self) -> Motion {
        let linear = self.space.unpack(&self.state(BodyState::LINEAR_VELOCITY)).unwrap_or_default();
        Motion { linear, angular: unpack_angular(&self.state(BodyState::ANGULAR_VELOCITY)) }
    }

    fn set_motion(&self, motion: Motion) {
        self.set_state(BodyState::LINEAR_VELOCITY, self.space.pack(motion.linear));
        self.set_state(BodyState::ANGULAR_VELOCITY, self.pack_angular(motion.angular));
    }

    /// Multiplies every acceleration by `factor`. An inertia of 0 is worked out from the mass.
    fn scale_accelerations(&self, node: &Gd<Node>, given: &Given, factor: f64) {
        self.set_parameter(BodyParameter::MASS, (given.mass / factor).to_variant());
        self.set_parameter(
            BodyParameter::INERTIA,
            self.pack_angular(unpack_angular(&node.native("inertia")) / factor),
        );
        self.set_parameter(
            BodyParameter::GRAVITY_SCALE,
            (given.gravity_scale * factor).to_variant(),
        );
    }

    /// `step`, with what the body meets in it. `None` if the body is in no space.
    fn medium(&self, step: Medium) -> Option<Medium> {
        let direct = self.call("body_get_direct_state", &[]).try_to::<Gd<Object>>().ok()?;
        if self.call("body_is_omitting_force_integration", &[]).booleanize() {
            return Some(step);
        }
        Some(Medium {
            gravity: self.space.unpack(&direct.native("total_gravity"))?,
            linear_damp: direct.native("total_linear_damp").try_to().ok()?,
            angular_damp: direct.native("total_angular_damp").try_to().ok()?,
            ..step
        })
    }

    fn pack_angular(&self, angular: DVec3) -> Variant {
        self.space.pick(angular.z.to_variant(), angular.to_engine().to_variant())
    }
}

/// An angular velocity or an inertia, which is a single number in 2D.
fn unpack_angular(value: &Variant) -> DVec3 {
    value
        .try_to::<Vector3>()
        .map_or_else(|_| DVec3::Z * value.try_to().unwrap_or(0.0), ToCore::to_core)
}
