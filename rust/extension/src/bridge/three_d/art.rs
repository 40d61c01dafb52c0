//! What a Bridge3D draws: one MultiMesh for its planks, one for its ropes and one for its posts.

use super::materials;
use super::settings::Settings;
use crate::bridge::any_bridge::DARK_WOOD;
use crate::support::Weak;
use crate::support::convert::{ToCore, ToEngine};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{
    BoxMesh, CylinderMesh, Mesh, MultiMesh, MultiMeshInstance3D, StandardMaterial3D,
};
use godot::prelude::*;
use heft_core::bridge::{Bounds, Line, Rigging};
use heft_core::{DAffine3, DVec3};
use std::ops::Range;

/// How far each side's ropes are from the middle, as a share of the width.
const SIDES: [f64; 2] = [-0.48, 0.48];
/// For each bay and side: the rope under the planks, the hand rail, and the hanger between them.
const ROPES_PER_BAY: usize = 3;
/// How much of its length along the bridge a plank fills.
const FILL: f64 = 0.88;
/// The widths of default planks, which repeat at a length that the eye does not pick out.
const WIDTHS: [f64; 7] = [1.0, 1.05, 1.01, 1.07, 0.99, 1.04, 1.02];

pub struct Art {
    /// How many planks it is for.
    pub count: usize,
    planks: Planks,
    ropes: Batch,
    posts: Batch,
    rope_material: Gd<StandardMaterial3D>,
}

enum Planks {
    /// The batch, and the transform that takes its mesh to a unit cube.
    Batched(Batch, DAffine3),
    Scenes(Vec<Weak<Node3D>>),
}

struct Batch {
    node: Weak<Node3D>,
    instances: Gd<MultiMesh>,
}

impl Art {
    /// Also returns the nodes to add to the bridge. It runs the scripts of `plank_scene`.
    pub fn new(settings: &Settings) -> (Self, Vec<Gd<Node>>) {
        let count = settings.plank_count as usize;
        let planks = match &settings.plank_scene {
            Some(scene) => {
                Planks::Scenes((0..count).map(|index| plank_from(scene, index)).collect())
            }
            None => {
                let mesh = settings.plank_mesh.clone().unwrap_or_else(|| cube(settings));
                let bounds = mesh.get_aabb();
                let size = bounds.size.to_core().max(DVec3::splat(1e-6));
                let to_cube = DAffine3::from_scale(size.recip())
                    * DAffine3::from_translation(-bounds.center().to_core());
                Planks::Batched(Batch::new("Planks", &mesh, count), to_cube)
            }
        };
        let rope_material =
            materials::matte(settings.rope_texture.as_ref(), Vector2::new(1.0, 2.0));
        let mut post_material =
            materials::matte(settings.post_texture.as_ref(), Vector2::new(1.0, 2.0));
        post_material.set_albedo(if settings.post_texture.is_some() {
            Color::WHITE
        } else {
            DARK_WOOD.lightened(0.08)
        });
        let art = Self {
            count,
            planks,
            ropes: Batch::new(
                "Ropes",
                &rod(6, &rope_material),
                (count + 1) * SIDES.len() * ROPES_PER_BAY,
            ),
            posts: Batch::new("Posts", &rod(10, &post_material), 2 * SIDES.len()),
            rope_material,
        };
        let scenes = if let Planks::Scenes(nodes) = &art.planks { &nodes[..] } else { &[] };
        let nodes = art.batches().map(|batch| &batch.node).chain(scenes);
        let nodes = nodes.filter_map(Weak::get).map(Gd::upcast).collect();
        (art, nodes)
    }

    pub fn tint_ropes(&self, color: Color) {
        if self.rope_material.get_albedo() != color {
            self.rope_material.clone().set_albedo(color);
        }
    }

    /// Saves the renderer from measuring every instance whenever one moves. `None` has it measure.
    pub fn stay_within(&self, bounds: Option<Bounds>) {
        let aabb = bounds.map(|Bounds { centre, half }| {
            Aabb::new((centre - half).to_engine(), (half * 2.0).to_engine())
        });
        for batch in self.batches() {
            batch.instances.clone().set_custom_aabb(aabb.unwrap_or_default());
        }
    }

    /// A plank shrinks away as `opacity` falls, because fading needs a transparent material.
    pub fn draw_plank(&self, index: usize, pose: DAffine3, size: DVec3, opacity: f64) {
        let placed = node_transform(pose, size);
        match &self.planks {
            Planks::Batched(batch, to_cube) => {
                let drawn =
                    DVec3::new(size.x * WIDTHS[index % WIDTHS.len()], size.z, size.y * FILL);
                batch.set(index, Some(placed * DAffine3::from_scale(drawn * opacity) * *to_cube));
            }
            Planks::Scenes(nodes) => {
                let Some(node) = nodes.get(index) else { return };
                if let Some(mut node) = node.get() {
                    node.set_transform(placed.to_engine());
                }
                // Moving the node may have run a script that freed it.
                if let Some(mut node) = node.get() {
                    node.set_visible(opacity > 0.0);
                }
            }
        }
    }

    pub fn draw_ropes(&self, bays: Range<usize>, rigging: &Rigging, width: f64) {
        for (side, across) in SIDES.into_iter().enumerate() {
            for (number, bay) in bays.clone().zip(rigging.bays(bays.clone(), across)) {
                let [low, high] = bay.ropes.map_or([None; 2], |ropes| ropes.map(Some));
                let first = (number * SIDES.len() + side) * ROPES_PER_BAY;
                for (at, (line, width)) in
                    (first..).zip([(low, width), (high, width), (bay.hanger, width * 0.6)])
                {
                    self.ropes.set(at, line.and_then(|line| along(line, width)));
                }
            }
        }
    }

    pub fn draw_posts(&self, rigging: &Rigging, settings: &Settings) {
        let overhang = DVec3::Y * settings.post_width;
        let places =
            SIDES.into_iter().flat_map(|across| [0, 1].map(|end| rigging.post(end, across)));
        for (at, post) in places.enumerate() {
            let post = post.map(|[foot, top]| [foot - 2.0 * overhang, top + overhang]);
            self.posts.set(at, post.and_then(|line| along(line, settings.post_width)));
        }
        for mut node in [&self.ropes, &self.posts].into_iter().filter_map(|batch| batch.node.get())
        {
            node.set_visible(settings.ropes_visible);
        }
    }

    fn batches(&self) -> impl Iterator<Item = &Batch> {
        let planks = if let Planks::Batched(batch, _) = &self.planks { Some(batch) } else { None };
        planks.into_iter().chain([&self.ropes, &self.posts])
    }
}

impl Batch {
    fn new(name: &str, mesh: &Gd<Mesh>, count: usize) -> Self {
        let (mut node, mut instances) = (MultiMeshInstance3D::new_alloc(), MultiMesh::new_gd());
        instances.set_transform_format(TransformFormat::TRANSFORM_3D);
        instances.set_mesh(mesh);
        instances.set_instance_count(count as i32);
        node.set_multimesh(&instances);
        Self { node: adopt(node.upcast(), name), instances }
    }

    /// `None` hides the instance.
    fn set(&self, index: usize, transform: Option<DAffine3>) {
        let shown = transform.map(ToEngine::to_engine).filter(Transform3D::is_finite);
        let hidden = || DAffine3::ZERO.to_engine();
        self.instances.clone().set_instance_transform(index as i32, shown.unwrap_or_else(hidden));
    }
}

/// The middle of a plank, with y up and -z towards the far end.
pub fn node_transform(pose: DAffine3, size: DVec3) -> DAffine3 {
    DAffine3::from_cols(
        pose.x_axis,
        -pose.z_axis,
        -pose.y_axis,
        pose.translation + pose.z_axis * size.z / 2.0,
    )
}

/// The scene goes under a node of ours, and so keeps its own transform.
fn plank_from(scene: &Gd<PackedScene>, index: usize) -> Weak<Node3D> {
    let mut plank = Node3D::new_alloc();
    if let Some(art) = scene.instantiate() {
        plank.add_child(&art);
    }
    adopt(plank, &format!("Plank{index}"))
}

fn adopt(mut node: Gd<Node3D>, name: &str) -> Weak<Node3D> {
    node.set_name(name);
    // The node is moved on every frame, so interpolating between ticks would only make it lag.
    node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    Weak::from(node)
}

fn cube(settings: &Settings) -> Gd<Mesh> {
    let mut mesh = BoxMesh::new_gd();
    match settings.plank_texture.as_ref() {
        None => mesh.set_material(&materials::wood()),
        texture => mesh.set_material(&materials::matte(texture, Vector2::new(3.0, 2.0))),
    }
    mesh.upcast()
}

/// An upright cylinder, 1 long and 1 thick.
fn rod(sides: i32, material: &Gd<StandardMaterial3D>) -> Gd<Mesh> {
    let mut mesh = CylinderMesh::new_gd();
    mesh.set_height(1.0);
    mesh.set_radial_segments(sides);
    mesh.set_rings(0);
    mesh.set_material(material);
    mesh.upcast()
}

/// What lays a [`rod`] along a line.
fn along([from, to]: Line, width: f64) -> Option<DAffine3> {
    let way = (to - from).try_normalize()?;
    let side = way.cross(DVec3::Y).normalize_or(DVec3::X);
    Some(DAffine3::from_cols(side * width, to - from, side.cross(way) * width, from.midpoint(to)))
}
