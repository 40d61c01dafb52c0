//! Keeping a bridge out of the meshes that a game bakes. A baked deck would stay when its planks fall.

use super::server::{Owned, Server};
use crate::bridge::any_bridge::AnyBridge;
use crate::bridge::placed::Placed;
use crate::frame;
use crate::support::convert::Spatial;
use crate::support::tree::Space;
use crate::support::{Native, role, state};
use godot::prelude::*;
use heft_core::{DAffine3, DVec3};
use std::cell::RefCell;
use std::rc::Rc;

/// In metres: how far beside, under and over a plank nothing is baked.
const MARGIN: DVec3 = DVec3::new(0.3, 0.25, 0.6);

type BridgeOf = fn(Gd<Node>) -> Option<Rc<dyn AnyBridge>>;

#[derive(Default)]
struct Parsers(RefCell<[Option<Owned>; 2]>);

/// Keeps every bridge of this space out of bakes from now on, the editor's included.
pub fn keep_out_of_bakes(space: Space, bridge_of: BridgeOf) {
    if !role::on_main_thread() || state::<Parsers>().0.borrow()[space as usize].is_some() {
        return;
    }
    let Some(server) = Server::of(space) else { return };
    let parse = move |arguments: &[&Variant]| {
        if let [mesh, geometry, node] = arguments
            && let Some(bridge) = node.try_to().ok().and_then(bridge_of)
            && let Some((geometry, to_mesh)) = geometry.try_to().ok().zip(from_world(mesh, space))
        {
            carve(&*bridge, geometry, to_mesh);
        }
    };
    let parser = server.create("source_geometry_parser");
    server.call(
        "source_geometry_parser_set_callback",
        vslice![parser.1, Callable::from_fn("Heft", parse)],
    );
    state::<Parsers>().0.borrow_mut()[space as usize] = Some(parser);
}

/// A mesh is baked in the space of its region, which a parser is not told.
fn from_world(mesh: &Variant, space: Space) -> Option<DAffine3> {
    let (class, property) = space.pick(
        ("NavigationRegion2D", "navigation_polygon"),
        ("NavigationRegion3D", "navigation_mesh"),
    );
    let regions =
        frame::any_tree()?.get_root()?.find_children_ex("*").type_(class).owned(false).done();
    let region = regions.iter_shared().find(|region| region.native(property) == *mesh)?;
    Some(Placed::of(&region)?.global()?.inverse())
}

fn carve(bridge: &dyn AnyBridge, mut geometry: Gd<Object>, to_mesh: DAffine3) {
    let placed = &bridge.structure().placed;
    let Some(to_mesh) = placed.global().map(|global| to_mesh * global) else { return };
    if bridge.count() == 0 || bridge.navigation_layers() == 0 {
        return;
    }
    for (pose, size) in bridge.planks_at_rest() {
        let half = size / 2.0 + DVec3::X * placed.space().pick(0.0, MARGIN.x);
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| (to_mesh * pose).transform_point3(half * DVec3::new(x, y, 0.0)));
        if placed.space() == Space::TwoD {
            let outline = PackedVector2Array::from(corners.map(Vector2::from_3d));
            geometry.call("add_projected_obstruction", vslice![outline, true]);
        } else {
            let (low, high) = (
                corners[0].y.min(corners[2].y) - MARGIN.y,
                corners[0].y.max(corners[2].y) + MARGIN.z,
            );
            let outline = PackedVector3Array::from(corners.map(Vector3::from_3d));
            geometry.call("add_projected_obstruction", vslice![outline, low, high - low, false]);
        }
    }
}
