//! Keeping a character with the moving platform that it stands on.
//!
//! `move_and_slide` first moves a body by its floor's velocity times its own delta, but the floor has moved
//! for the tree's. The body is moved by the difference beforehand. Afterwards would be too late: it would
//! have been pushed out of a rising floor, or have lost a falling one.

use super::tree_delta;
use crate::frame::pace;
use crate::support::convert::Spatial;
use crate::support::{Classed, IdMap, Weak, state};
use godot::classes::{CharacterBody2D, CharacterBody3D, Engine, PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;
use heft_core::DVec3;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Asking what is underfoot costs half of a `move_and_slide`. So on fixed ground that is done only this often.
const TICKS_BETWEEN_LOOKS: u64 = 12;

#[derive(Default)]
struct Platforms {
    characters: RefCell<IdMap<Rc<Character>>>,
    /// The characters whose floor is moving in this tick.
    rides: RefCell<Vec<Rc<Ride>>>,
}

struct Character {
    id: InstanceId,
    body: Box<dyn Body>,
    floor_may_move: Cell<bool>,
}

struct Ride {
    character: Rc<Character>,
    /// How far `move_and_slide` carries the body in each of its steps.
    carried: DVec3,
    steps: u32,
    /// What the body was moved by for this step, and to where.
    shift: Cell<Option<(DVec3, DVec3)>>,
}

/// A CharacterBody of either space.
trait Body {
    /// Whether the floor was moving in the body's last step. `None` unless the body is running and on a floor.
    fn was_floor_moving(&self) -> Option<bool>;
    /// `None` for a floor that cannot move the body.
    fn floor_velocity(&self) -> Option<DVec3>;
    /// Moves the body, and returns its new position.
    fn shift(&self, by: DVec3) -> Option<DVec3>;
    /// Where the body's latest `move_and_slide` began.
    fn slid_from(&self) -> Option<DVec3>;
}

pub fn follow(node: &Gd<Node>, is_in_a_zone: bool) {
    let (platforms, id) = (state::<Platforms>(), node.instance_id_unchecked());
    let body: Box<dyn Body> = match (node.as_a::<CharacterBody2D>(), node.as_a::<CharacterBody3D>())
    {
        (Some(body), _) => Box::new(body),
        (_, Some(body)) => Box::new(body),
        _ => return,
    };
    if is_in_a_zone {
        platforms
            .characters
            .borrow_mut()
            .insert(id, Rc::new(Character { id, body, floor_may_move: Cell::new(true) }));
    } else {
        platforms.characters.borrow_mut().remove(&id);
        platforms.rides.borrow_mut().retain(|ride| ride.character.id != id);
    }
}

/// `steps_of` gives how many steps a node takes in this tick.
pub fn begin_tick(steps_of: fn(InstanceId) -> u32) {
    let (platforms, seconds) = (state::<Platforms>(), tree_delta::seconds());
    let tick = Engine::singleton().get_physics_frames();
    let ride = |(turn, character): (u64, &Rc<Character>)| {
        let velocity = character.floor_velocity(turn % TICKS_BETWEEN_LOOKS == 0)?;
        let steps = steps_of(character.id);
        let carried = velocity * seconds * pace::rate_of(character.id) / f64::from(steps);
        Some((
            Rc::new(Ride { character: character.clone(), carried, steps, shift: Cell::default() }),
            velocity,
        ))
    };
    let rides: Vec<_> =
        (tick..).zip(platforms.characters.borrow().values()).filter_map(ride).collect();
    platforms.rides.replace(rides.iter().map(|(ride, _)| ride.clone()).collect());
    for (ride, velocity) in rides {
        ride.begin_step(velocity * seconds);
    }
}

/// The floor's whole motion went into the first step.
pub fn begin_further_step(number: u32) {
    end_step();
    let rides = state::<Platforms>().rides.borrow().clone();
    for ride in rides
        .iter()
        .filter(|ride| ride.steps >= number && ride.character.body.was_floor_moving().is_some())
    {
        ride.begin_step(DVec3::ZERO);
    }
}

/// Takes back the shift of a body whose script did not call `move_and_slide` after all.
pub fn end_step() {
    let rides = state::<Platforms>().rides.borrow().clone();
    for ride in rides {
        let body = &ride.character.body;
        if let Some((by, to)) = ride.shift.take()
            && body.slid_from().is_some_and(|from| from.distance(to) > by.length() / 2.0)
        {
            body.shift(-by);
        }
    }
}

impl Character {
    /// `None` unless the character stands on something that is moving.
    fn floor_velocity(&self, is_its_turn: bool) -> Option<DVec3> {
        let was_moving = self.body.was_floor_moving()?;
        if !(was_moving || is_its_turn || self.floor_may_move.get()) {
            return None;
        }
        let velocity = self.body.floor_velocity();
        self.floor_may_move.set(velocity.is_some());
        velocity.filter(|&velocity| velocity != DVec3::ZERO)
    }
}

impl Ride {
    fn begin_step(&self, wanted: DVec3) {
        let by = wanted - self.carried;
        self.shift.set(self.character.body.shift(by).map(|to| (by, to)));
    }
}

macro_rules! body {
    ($class:ident, $server:ident, $types:ident, $vector:ident, $reach:expr) => {
        impl Body for Weak<$class> {
            fn was_floor_moving(&self) -> Option<bool> {
                let body = self.peek()?;
                (body.is_on_floor() && self.can_process()?)
                    .then(|| body.get_platform_velocity() != $vector::ZERO)
            }

            fn floor_velocity(&self) -> Option<DVec3> {
                let (mut body, server) = (self.get()?, $server::singleton());
                if !server.body_get_space(body.get_rid()).is_valid() {
                    return None;
                }
                let down = body.get_up_direction() * -$reach;
                let hit = body
                    .move_and_collide_ex(down)
                    .test_only(true)
                    .recovery_as_collision(true)
                    .done()?;
                let (floor, velocity) = (hit.get_collider_rid(), hit.get_collider_velocity());
                let is_fixed = velocity == $vector::ZERO
                    && server.body_get_mode(floor) == godot::classes::$types::BodyMode::STATIC;
                let carries =
                    server.body_get_collision_layer(floor) & body.get_platform_floor_layers() != 0;
                (carries && !is_fixed).then(|| velocity.to_3d())
            }

            fn shift(&self, by: DVec3) -> Option<DVec3> {
                let mut body = self.get().filter(|body| body.is_inside_tree())?;
                let to = body.get_global_position() + $vector::from_3d(by);
                body.set_global_position(to);
                Some(to.to_3d())
            }

            fn slid_from(&self) -> Option<DVec3> {
                let body = self.peek().filter(|body| body.is_inside_tree())?;
                Some((body.get_global_position() - body.get_position_delta()).to_3d())
            }
        }
    };
}

// The reach is how far a fast platform falls in a tick.
body!(CharacterBody2D, PhysicsServer2D, physics_server_2d, Vector2, 16.0);
body!(CharacterBody3D, PhysicsServer3D, physics_server_3d, Vector3, 0.3);
