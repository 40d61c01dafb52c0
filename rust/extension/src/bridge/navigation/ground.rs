//! One bridge's region, and the links at its ends.

use super::server::{Owned, Server};
use crate::support::state;
use crate::support::tree::Space;
use godot::classes::ClassDb;
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::bridge::{Route, Walkway};
use std::cell::{Cell, RefCell};

/// A bank's regions are within this many pixels of an end.
const NEAR_PIXELS: f64 = 200.0;

#[derive(Default)]
struct Maps {
    /// The servers that report their changes.
    watched: RefCell<Vec<(Server, Callable)>>,
    has_changed: Cell<bool>,
}

#[derive(Default)]
pub struct Ground {
    /// The walkway that the server has, with its map and its navigation layers.
    laid: Option<(Walkway, Rid, i64)>,
    /// The region, and then the links.
    parts: Vec<Owned>,
}

/// Whether any navigation map has changed since the last call.
pub fn has_a_map_changed() -> bool {
    state::<Maps>().has_changed.take()
}

impl Ground {
    /// `world` is the bridge's World2D or World3D. A game that has no navigation of its own gets none, and
    /// `route` is then not called.
    pub fn lay(
        &mut self,
        bridge: InstanceId,
        (space, world): (Space, Option<Gd<Resource>>),
        layers: i64,
        route: impl FnOnce() -> Option<Route>,
    ) {
        let Some(server) = Server::of(space) else { return };
        state::<Maps>().watch(&server);
        let plan = world.and_then(|world| {
            let map: Rid = world.get("navigation_map").try_to().ok()?;
            let (regions, route) = (regions_of_the_game(&server, map)?, route()?);
            let banks = regions_near(&server, regions, &route)?;
            Some((route.walkway(&|point| nearest(&server, &banks, point))?, map, layers))
        });
        if plan != self.laid {
            self.parts =
                plan.as_ref().and_then(|plan| make(&server, bridge, plan)).unwrap_or_default();
            self.laid = plan;
        }
    }
}

/// `None` if the map has no regions but those of bridges.
fn regions_of_the_game(server: &Server, map: Rid) -> Option<Vec<Rid>> {
    let is_bridge = |region: &Rid| {
        let owner = server
            .call("region_get_owner_id", vslice![*region])
            .try_to()
            .ok()
            .and_then(InstanceId::try_from_i64);
        let owner = owner.and_then(|id| Gd::<Object>::try_from_instance_id(id).ok());
        owner.is_some_and(|owner| owner.is_class(server.space.pick("Bridge2D", "Bridge3D")))
    };
    let all: Array<Rid> = server.call("map_get_regions", vslice![map]).try_to().ok()?;
    let regions: Vec<_> = all.iter_shared().filter(|region| !is_bridge(region)).collect();
    (!regions.is_empty()).then_some(regions)
}

fn regions_near(server: &Server, mut regions: Vec<Rid>, route: &Route) -> Option<Vec<Rid>> {
    let [start, end] =
        [route.planks.first()?, route.planks.last()?].map(|(pose, _)| pose.translation);
    let (middle, reach) =
        (start.midpoint(end), start.distance(end) / 2.0 + route.units.of(NEAR_PIXELS));
    // One region can be asked from Godot 4.4 on.
    let can_ask = server.object.has_method("region_get_closest_point");
    regions.retain(|&region| {
        can_ask
            && nearest(server, &[region], middle).is_some_and(|near| near.distance(middle) < reach)
    });
    Some(regions)
}

fn nearest(server: &Server, regions: &[Rid], point: DVec3) -> Option<DVec3> {
    // A region with no polygons answers with the origin, so a true answer must never be just that.
    let point = server.space.pack(point + 1e-4);
    let ask = |&region: &Rid| {
        server.space.unpack(&server.call("region_get_closest_point", vslice![region, point]))
    };
    let distance =
        |near: &DVec3| server.space.unpack(&point).unwrap_or_default().distance_squared(*near);
    regions
        .iter()
        .filter_map(ask)
        .filter(|near| *near != DVec3::ZERO)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn make(
    server: &Server,
    bridge: InstanceId,
    (walkway, map, layers): &(Walkway, Rid, i64),
) -> Option<Vec<Owned>> {
    let space = server.space;
    let mut mesh: Gd<Object> = ClassDb::singleton()
        .instantiate(space.pick("NavigationPolygon", "NavigationMesh"))
        .try_to()
        .ok()?;
    for property in space.pick(&["cell_size"][..], &["cell_size", "cell_height"]) {
        mesh.set(*property, &server.call(&format!("map_get_{property}"), vslice![*map]));
    }
    let corners = walkway.strips.iter().flatten().flatten().map(|&corner| space.pack(corner));
    mesh.call("set_vertices", vslice![corners.collect::<VarArray>()]);
    let mut first = 0;
    for strip in &walkway.strips {
        for at in (first..).step_by(2).take(strip.len() - 1) {
            mesh.call("add_polygon", vslice![PackedInt32Array::from([at, at + 2, at + 3, at + 1])]);
        }
        first += 2 * strip.len() as i32;
    }
    let part = |kind: &str, settings: &[(&str, Variant)]| {
        let owned = server.create(kind);
        let shared = [
            ("owner_id", bridge.to_variant()),
            ("navigation_layers", layers.to_variant()),
            ("map", map.to_variant()),
        ];
        for (name, value) in settings.iter().chain(&shared) {
            server.call(&format!("{kind}_set_{name}"), vslice![owned.1, *value]);
        }
        owned
    };
    // With edge connections, the map would join the region to whatever it passes near, such as
    // the ground just under it.
    let shape = (space.pick("navigation_polygon", "navigation_mesh"), mesh.to_variant());
    let region = part("region", &[shape, ("use_edge_connections", false.to_variant())]);
    let link = |&[from, to]: &[DVec3; 2]| {
        part("link", &[("start_position", space.pack(from)), ("end_position", space.pack(to))])
    };
    Some([region].into_iter().chain(walkway.links.iter().map(link)).collect())
}

impl Maps {
    fn watch(&self, server: &Server) {
        let mut watched = self.watched.borrow_mut();
        if watched.iter().all(|(known, _)| known.space != server.space) {
            let report = Callable::from_fn("Heft", |_| state::<Self>().has_changed.set(true));
            server.object.clone().connect("map_changed", &report);
            watched.push((server.clone(), report));
        }
    }
}

impl Drop for Maps {
    fn drop(&mut self) {
        for (mut server, report) in self.watched.take() {
            server.object.disconnect("map_changed", &report);
        }
    }
}
