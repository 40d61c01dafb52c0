//! A hit's scene, such as sparks. It outlives the victim, plays through a stop and is then freed.

mod pace;
mod rehearsal;

pub use rehearsal::rehearse;

use crate::binding::check::{Call, describe};
use crate::frame::pause::{Origin, Owner};
use crate::frame::{self, Feature, Tick};
use crate::support::convert::ToEngine;
use crate::support::tree::{self, Place, Space};
use crate::support::{Weak, state};
use crate::time::engine_clock;
use crate::{figure, style};
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{CanvasItem, Engine, RenderingServer};
use godot::prelude::*;
use heft_core::DVec3;
use pace::{Pace, Playable};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

pub const FEATURE: Feature = Feature {
    name: "sparks",
    process,
    advance: |_| start_requested(),
    end,
    reset,
    ..Feature::NONE
};

/// The most scenes at once. The oldest makes way.
const CAP: usize = 64;
const FITTED_GROUP: &str = "heft_fitted";
/// How long a scene stays at least, unless it frees itself. Its script may be drawing something.
const SHORTEST_SECONDS: f64 = 1.0;

#[derive(Default)]
struct State {
    /// Instances are added later in the frame: a node cannot be added while its parent is busy.
    requests: RefCell<Vec<Request>>,
    live: RefCell<VecDeque<Burst>>,
    pace: Cell<Pace>,
    /// Whether this frame began under a freeze.
    was_frozen: Cell<bool>,
}

/// An instance of a scene that has yet to enter the tree. It is freed if it never does.
pub struct Instance(Weak<Node>);

struct Request {
    instance: Instance,
    host: Weak<Node>,
    lifetime: f64,
    origin: Origin,
    scene: Option<InstanceId>,
}

struct Burst {
    root: Weak<Node>,
    playables: Vec<Playable>,
    seconds_left: f64,
    origin: Origin,
    /// The burst ends when this stops being the current scene.
    scene: Option<InstanceId>,
}

/// Makes an instance, which runs the scene's `_init`. The inner `None` is for a hit that has no
/// scene, or whose frame has enough of them. The outer one is a refusal.
pub fn admit(
    call: Call,
    scene: Option<&Gd<PackedScene>>,
    space: Space,
) -> Option<Option<Instance>> {
    let Some(scene) = scene else { return Some(None) };
    if state::<State>().requests.borrow().len() >= CAP {
        return Some(None);
    }
    let root = scene.can_instantiate().then(|| scene.instantiate()).flatten();
    let instance = root.as_ref().map(|root| Instance(Weak::new(root)));
    if root.as_ref().and_then(Space::of) != Some(space) {
        let fix = format!("Use a scene whose root is a {}, as the victim is", space.node_classes());
        return call.refuse("scene", describe(scene.instance_id()), &fix);
    }
    Some(instance)
}

/// Puts the instance at `place`, facing along `direction`. With a `lifetime` of 0, it stays for as
/// long as it has anything to play.
pub fn play(
    instance: Instance,
    victim: &Gd<Node>,
    place: Place,
    direction: Option<DVec3>,
    lifetime: f64,
) -> Option<()> {
    put(instance.0.get()?, victim, place, direction);
    let host = Weak::new(&tree::host_for(victim)?);
    let request =
        Request { instance, host, lifetime, origin: Origin::now(), scene: frame::current_scene() };
    state::<State>().requests.borrow_mut().push(request);
    Some(())
}

fn put(root: Gd<Node>, victim: &Gd<Node>, place: Place, direction: Option<DVec3>) {
    match_class! { root,
        mut root @ Node3D => {
            root.set_position(place.point.to_engine());
            if let Some(direction) = direction {
                let up = if direction.y.abs() > 0.99 { Vector3::BACK } else { Vector3::UP };
                root.set_quaternion(Basis::looking_at_ex(direction.to_engine()).up(up).done().get_quaternion());
            }
        },
        mut root @ CanvasItem => {
            let (point, is_pixel_art) = (place.point.truncate(), style::is_pixel_art());
            root.set("position", &if is_pixel_art { point.round() } else { point }.to_engine().to_variant());
            if let Some(angle) = direction.map(|direction| direction.truncate().to_angle()) {
                let quarters = std::f64::consts::FRAC_PI_2;
                root.set("rotation", &if is_pixel_art { (angle / quarters).round() * quarters } else { angle }.to_variant());
            }
            if root.is_z_relative() {
                let depth = root.get_z_index() + depth_of(victim);
                root.set_z_index(depth.clamp(RenderingServer::CANVAS_ITEM_Z_MIN, RenderingServer::CANVAS_ITEM_Z_MAX));
            }
        },
    }
}

/// The z index that a 2D node is drawn at.
fn depth_of(node: &Gd<Node>) -> i32 {
    let mut depth = 0;
    for item in tree::lineage(node).map_while(|node| node.try_cast::<CanvasItem>().ok()) {
        depth += item.get_z_index();
        if !item.is_z_relative() {
            break;
        }
    }
    depth
}

/// Sets this frame's pace before any of the scenes' nodes has processed.
fn process(given_seconds: f64) {
    let state = state::<State>();
    let unscaled = frame::unscaled().seconds;
    let wanted_seconds = if state.was_frozen.get() || engine_clock::is_frozen() {
        unscaled * engine_clock::game_speed()
    } else if engine_clock::is_thawing() {
        unscaled * Engine::singleton().get_time_scale()
    } else {
        given_seconds
    };
    // A freeze that began in this frame has not slowed this frame's step.
    let wanted_seconds =
        if given_seconds < wanted_seconds * 0.75 { wanted_seconds } else { given_seconds };
    let pace = Pace { given_seconds, wanted_seconds };
    state.pace.set(pace);
    // Taken out, because an animation may call the game's code.
    let mut live = state.live.take();
    for playable in live.iter_mut().flat_map(|burst| &mut burst.playables) {
        playable.keep_pace(pace);
    }
    state.live.replace(live);
}

fn start_requested() {
    for request in state::<State>().requests.take() {
        request.start();
    }
}

fn end(tick: &Tick) {
    start_requested();
    let state = state::<State>();
    state.was_frozen.set(engine_clock::is_frozen());
    if state.live.borrow().is_empty() {
        return;
    }
    let scene = frame::current_scene();
    state.live.borrow_mut().retain_mut(|burst| {
        if !tick.waits(Owner::Nobody(&mut burst.origin)) {
            burst.seconds_left -= state.pace.get().wanted_seconds;
        }
        burst.seconds_left > 0.0
            && burst.root.is_inside_tree()
            && (burst.scene.is_none() || burst.scene == scene)
    });
}

fn reset() {
    let state = state::<State>();
    state.requests.take();
    state.live.take();
}

/// How long an instance with these playables stays, for a `lifetime` as in [`play`].
pub fn seconds(playables: &[Playable], lifetime: f64) -> f64 {
    if lifetime > 0.0 {
        lifetime
    } else {
        playables.iter().filter_map(Playable::seconds).fold(SHORTEST_SECONDS, f64::max)
    }
}

/// The nodes of an instance that play something over time.
pub fn playables(root: Gd<Node>) -> Vec<Playable> {
    let mut playables = Vec::new();
    tree::walk(root, |node| {
        playables.extend(Playable::of(node));
        true
    });
    playables
}

impl Request {
    /// Returns the instance's root. `None` if the host has gone, or the scene has freed itself.
    fn add_to_tree(&self) -> Option<Gd<Node>> {
        let root = &self.instance.0;
        let mut host = self.host.get().filter(|host| host.is_inside_tree())?;
        root.get()?.set_process_mode(self.origin.process_mode());
        // The scene does not move, and its particles would wait for a physics tick.
        root.get()?.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        tree::add_internal(&mut host, &root.get()?);
        root.get()
    }

    fn start(self) {
        let (state, root) = (state::<State>(), self.instance.0.clone());
        let Some(mut playables) = self.add_to_tree().map(playables) else { return };
        let seconds_left = seconds(&playables, self.lifetime);
        let triggered: Vec<_> = playables.iter().filter_map(Playable::triggers).flatten().collect();
        for playable in &mut playables {
            playable.start(state.pace.get(), &triggered);
        }
        let mut live = state.live.borrow_mut();
        if live.len() == CAP {
            live.pop_front();
        }
        live.push_back(Burst {
            root,
            playables,
            seconds_left,
            origin: self.origin,
            scene: self.scene,
        });
    }
}

impl Instance {
    /// Returns where to put the instance. A root in the group `heft_fitted` takes the presets' scale
    /// in 2D, and goes in the middle of the figure unless the hit has a point of contact.
    pub fn fit(&self, victim: &Gd<Node>, mut contact: Place, is_exact: bool, scale: f64) -> Place {
        let Some(root) = self.0.get().filter(|root| root.is_in_group(FITTED_GROUP)) else {
            return contact;
        };
        if let Ok(mut root) = root.try_cast::<Node2D>() {
            root.apply_scale(Vector2::splat(scale as f32));
        }
        if !is_exact && let Some(bounds) = figure::bounds(victim) {
            contact.point = bounds.centre;
        }
        contact
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        if let Some(root) = self.0.get().filter(|root| root.get_parent().is_none()) {
            root.free();
        }
    }
}

impl Drop for Burst {
    fn drop(&mut self) {
        // A scene that the game has taken out of the tree is the game's.
        if let Some(mut root) = self.root.get().filter(|root| root.is_inside_tree()) {
            root.queue_free();
        }
    }
}
