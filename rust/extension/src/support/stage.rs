//! A small viewport that nobody sees. Drawing something on it makes the renderer compile its shaders.
//!
//! A renderer compiles a shader anew for each kind of target, lighting and shape, so the stage
//! copies the real view's settings and stands in its world.

use super::tree::Space;
use godot::classes::rendering_server::{ViewportMsaa, ViewportUpdateMode};
use godot::classes::{BoxMesh, Camera3D, Material, Mesh, RenderingServer, Viewport};
use godot::prelude::*;
use std::collections::HashSet;

/// Any smaller, and effects such as ambient occlusion and glow run out of mipmaps, with errors.
const SIZE: i32 = 256;
/// A render layer beyond the 20 that a game's cameras draw.
const LAYER: u32 = 1 << 28;

pub struct Stage {
    /// Whether to draw more than a plain flash.
    pub wants_every_ink: bool,
    /// `None` for both 2D and 3D.
    space: Option<Space>,
    canvas: Rid,
    scenario: Rid,
    /// Just in front of the stage's camera.
    spot: Transform3D,
    seen: HashSet<[Rid; 2]>,
    rids: Vec<Rid>,
    resources: Vec<Gd<Resource>>,
    nodes: Vec<Gd<Node>>,
}

impl Stage {
    pub fn new(
        real: &Gd<Viewport>,
        real_camera: Option<&Gd<Camera3D>>,
        space: Option<Space>,
    ) -> Self {
        // An engine that was built without 3D has no such world.
        let world = real.find_world_3d();
        let space = if world.is_some() { space } else { Some(Space::TwoD) };
        let scenario = world.as_ref().map_or(Rid::Invalid, |world| world.get_scenario());
        let mut server = RenderingServer::singleton();
        let (viewport, canvas) = (server.viewport_create(), server.canvas_create());
        let mut rids = vec![viewport, canvas];
        server.viewport_set_size(viewport, SIZE, SIZE);
        server.viewport_set_update_mode(viewport, ViewportUpdateMode::ALWAYS);
        server.viewport_set_transparent_background(viewport, real.has_transparent_background());
        server.viewport_attach_canvas(viewport, canvas);
        if real.is_using_hdr_2d() {
            server.viewport_set_use_hdr_2d(viewport, true);
        }
        if real.get_msaa_2d().ord() != 0 {
            server.viewport_set_msaa_2d(viewport, ViewportMsaa::from_ord(real.get_msaa_2d().ord()));
        }
        let eye = real_camera.map_or(Transform3D::IDENTITY, |camera| camera.get_camera_transform());
        if space != Some(Space::TwoD) {
            let camera = server.camera_create();
            rids.push(camera);
            server.viewport_set_msaa_3d(viewport, ViewportMsaa::from_ord(real.get_msaa_3d().ord()));
            if real.is_using_taa() {
                server.viewport_set_use_taa(viewport, true);
            }
            server.viewport_set_scenario(viewport, scenario);
            server.viewport_attach_camera(viewport, camera);
            server.camera_set_transform(camera, eye);
            server.camera_set_perspective(camera, 60.0, 0.05, 0.5);
            server.camera_set_cull_mask(camera, u32::MAX);
            if let Some(environment) = real_camera.and_then(|camera| camera.get_environment()) {
                server.camera_set_environment(camera, environment.get_rid());
            }
        }
        server.viewport_set_active(viewport, true);
        Self {
            wants_every_ink: false,
            space,
            canvas,
            scenario,
            spot: eye.translated_local(Vector3::FORWARD * 0.25).scaled_local(Vector3::splat(0.01)),
            seen: HashSet::new(),
            rids,
            resources: world.into_iter().map(Gd::upcast).collect(),
            nodes: Vec::new(),
        }
    }

    pub fn wants_2d(&self) -> bool {
        self.space != Some(Space::ThreeD)
    }

    pub fn wants_3d(&self) -> bool {
        self.space != Some(Space::TwoD)
    }

    /// Whether this pair of things has not been asked about before.
    pub fn is_new(&mut self, pair: [Rid; 2]) -> bool {
        self.seen.insert(pair)
    }

    /// A canvas item to draw on.
    pub fn item(&mut self, material: Option<&Gd<Material>>) -> Rid {
        let mut server = RenderingServer::singleton();
        let item = server.canvas_item_create();
        server.canvas_item_set_parent(item, self.canvas);
        if let Some(material) = material {
            server.canvas_item_set_material(item, material.get_rid());
            self.keep(material.clone());
        }
        self.rids.push(item);
        item
    }

    /// Draws each kind of 2D shape.
    pub fn draw_shapes(&mut self, material: &Gd<Material>) {
        let (item, mut server) = (self.item(Some(material)), RenderingServer::singleton());
        let square = Rect2::new(Vector2::ZERO, Vector2::splat(SIZE as f32));
        let corners = PackedVector2Array::from([
            Vector2::ZERO,
            Vector2::new(square.size.x, 0.0),
            square.size,
        ]);
        let colors = PackedColorArray::from([Color::WHITE; 3]);
        server.canvas_item_add_rect(item, square, Color::WHITE);
        server.canvas_item_add_nine_patch(
            item,
            square,
            Rect2::default(),
            Rid::Invalid,
            Vector2::ONE,
            Vector2::ONE,
        );
        server.canvas_item_add_polygon(item, &corners, &colors);
        server.canvas_item_add_primitive(item, &corners, &colors, &corners, Rid::Invalid);
    }

    /// An instance of a mesh, or else of a box.
    pub fn draw_mesh(&mut self, mesh: Option<Gd<Mesh>>) -> Rid {
        let mesh = mesh.unwrap_or_else(|| BoxMesh::new_gd().upcast());
        self.keep(mesh.clone());
        self.instance(mesh.get_rid())
    }

    /// An instance of anything that a VisualInstance3D has as its base.
    pub fn instance(&mut self, base: Rid) -> Rid {
        let mut server = RenderingServer::singleton();
        let instance = server.instance_create2(base, self.scenario);
        server.instance_set_layer_mask(instance, LAYER);
        server.instance_set_transform(instance, self.spot);
        server.instance_set_custom_aabb(instance, Aabb::new(-Vector3::ONE, Vector3::ONE * 2.0));
        self.rids.push(instance);
        instance
    }

    /// Frees something of the renderer's with the stage.
    pub fn own(&mut self, rid: Rid) -> Rid {
        self.rids.push(rid);
        rid
    }

    /// Keeps a resource alive for as long as the stage.
    pub fn keep(&mut self, resource: Gd<impl Inherits<Resource>>) {
        self.resources.push(resource.upcast());
    }

    /// Frees a node with the stage.
    pub fn adopt(&mut self, node: Gd<impl Inherits<Node>>) {
        self.nodes.push(node.upcast());
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        for &rid in self.rids.iter().rev() {
            RenderingServer::singleton().free_rid(rid);
        }
        for node in self.nodes.drain(..) {
            node.free();
        }
    }
}
