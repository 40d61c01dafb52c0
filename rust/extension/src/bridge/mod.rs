//! Bridges.
//!
//! The nodes, in `two_d` and `three_d`, hold settings and report changes to `inbox`. `world` is the only
//! code that moves them: it reads the inbox, gives the feet to the core's simulation, and hands each
//! `row` of planks its motions. It knows the nodes only through traits.

mod any_bridge;
mod builder;
mod class;
mod event;
mod gate;
mod inbox;
mod navigation;
mod physics;
mod placed;
mod plank_scene;
mod rider;
mod rider_nodes;
mod row;
mod stance;
mod three_d;
mod two_d;
mod world;

pub use world::blast;

use crate::frame::Feature;
use crate::support::Crossing;
use godot::prelude::*;
#[cfg(not(target_family = "wasm"))]
pub use {three_d::Bridge3D, three_d::deck_triangles, two_d::Bridge2D, two_d::has_plank_at};

pub const FEATURE: Feature = Feature {
    name: "bridge",
    physics: |_| world::physics_tick(),
    advance: world::advance,
    draw: world::draw,
    crossed,
    clear,
    refresh: world::follow_cosmetic,
    rescue: physics::restore_controllers,
    ..Feature::NONE
};

pub fn boot() {
    world::boot(
        |node| three_d::row_of(node).or_else(|| two_d::row_of(node)),
        rider_nodes::rider_of,
    );
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    match crossing {
        Crossing::Entered => physics::restore_controller(node),
        Crossing::Left => world::forget(node.instance_id_unchecked()),
    }
}

fn clear(node: &Gd<Node>) {
    two_d::clear(node);
    three_d::clear(node);
    world::stand_upright(node.instance_id_unchecked());
}
