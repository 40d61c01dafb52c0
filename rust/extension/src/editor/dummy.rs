//! A small stage with a dummy, for a resource that has no scene to play in.

use super::ui_scale;
use crate::support::Weak;
use crate::support::tree::Space;
use crate::view::Camera;
use godot::classes::{
    BoxMesh, Camera2D, Camera3D, CapsuleMesh, DirectionalLight3D, Environment, MeshInstance3D,
    Polygon2D, PrimitiveMesh, StandardMaterial3D, SubViewport, SubViewportContainer, environment,
};
use godot::prelude::*;

/// In pixels, before the editor's scale.
const HEIGHT: f32 = 150.0;
const SKY: Color = Color::from_rgb(0.17, 0.16, 0.3);
const SCENERY: Color = Color::from_rgb(0.3, 0.3, 0.48);
const SKIN: Color = Color::from_rgb(0.44, 0.82, 0.55);

pub struct Dummy {
    pub frame: Weak<SubViewportContainer>,
    pub victim: Weak<Node>,
    pub camera: Camera,
}

impl Dummy {
    /// The dummy's `frame` has yet to be added to the tree.
    pub fn new(space: Space) -> Self {
        let (mut frame, mut view) = (SubViewportContainer::new_alloc(), SubViewport::new_alloc());
        frame.set_stretch(true);
        frame.set_custom_minimum_size(Vector2::DOWN * HEIGHT * ui_scale());
        view.set_use_own_world_3d(true);
        frame.add_child(&view);
        let (victim, camera) = space.pick(build_2d as fn(_) -> _, build_3d)(view.upcast());
        Self { frame: Weak::new(&frame), victim: Weak::new(&victim), camera }
    }
}

fn build_2d(mut view: Gd<Node>) -> (Gd<Node>, Camera) {
    let block = |parent: &mut Gd<Node>, color, [left, top, right, bottom]: [f32; 4]| {
        let mut block = Polygon2D::new_alloc();
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        block.set_polygon(&corners.map(|(x, y)| Vector2::new(x, y)).into());
        block.set_color(color);
        parent.add_child(&block);
    };
    block(&mut view, SKY, [-2000.0, -2000.0, 2000.0, 2000.0]);
    block(&mut view, SCENERY, [-2000.0, 0.0, 2000.0, 2000.0]);
    for post in (-8..8).map(|at| at as f32 * 110.0 + 60.0) {
        block(&mut view, SCENERY, [post, -110.0, post + 14.0, 0.0]);
    }
    let mut victim = Node2D::new_alloc().upcast();
    block(&mut victim, SKIN, [-24.0, -60.0, 24.0, 0.0]);
    for eye in [-16.0, 0.0] {
        block(&mut victim, SKY, [eye, -46.0, eye + 7.0, -34.0]);
    }
    view.add_child(&victim);
    let mut camera = Camera2D::new_alloc();
    camera.set_position(Vector2::new(90.0, -80.0));
    camera.set_zoom(Vector2::splat(0.65 * ui_scale()));
    view.add_child(&camera);
    (victim, Camera::TwoD(Weak::new(&camera)))
}

fn build_3d(mut view: Gd<Node>) -> (Gd<Node>, Camera) {
    let shape = |parent: &mut Gd<Node>, mut mesh: Gd<PrimitiveMesh>, color, position, scale| {
        let (mut instance, mut material) =
            (MeshInstance3D::new_alloc(), StandardMaterial3D::new_gd());
        material.set_albedo(color);
        mesh.set_material(&material);
        instance.set_mesh(&mesh);
        instance.set_transform(Transform3D::new(Basis::from_scale(scale), position));
        parent.add_child(&instance);
    };
    let cube = || BoxMesh::new_gd().upcast();
    shape(&mut view, cube(), SCENERY, Vector3::DOWN * 0.5, Vector3::new(40.0, 1.0, 10.0));
    for post in (-4..5).map(|at| Vector3::new(at as f32 * 2.5, 1.2, -4.0)) {
        shape(&mut view, cube(), SCENERY, post, Vector3::new(0.4, 2.4, 0.4));
    }
    let mut victim = Node3D::new_alloc().upcast();
    shape(
        &mut victim,
        CapsuleMesh::new_gd().upcast(),
        SKIN,
        Vector3::UP * 0.8,
        Vector3::splat(0.8),
    );
    view.add_child(&victim);
    let mut sun = DirectionalLight3D::new_alloc();
    sun.set_rotation(Vector3::new(-0.8, -0.5, 0.0));
    view.add_child(&sun);
    let (mut camera, mut environment) = (Camera3D::new_alloc(), Environment::new_gd());
    environment.set_background(environment::BgMode::COLOR);
    environment.set_bg_color(SKY);
    camera.set_environment(&environment);
    camera.set_position(Vector3::new(1.3, 1.5, 5.5));
    camera.set_fov(45.0);
    view.add_child(&camera);
    (victim, Camera::ThreeD(Weak::new(&camera)))
}
