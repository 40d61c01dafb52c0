//! Compiling the shaders of a hit's scene ahead of time.

use crate::support::stage::Stage;
use crate::support::{Classed, Native, tree};
use godot::classes::rendering_server::ParticlesMode;
use godot::classes::{CanvasItem, GeometryInstance3D, Material, Mesh, RenderingServer};
use godot::prelude::*;

/// The instance that is made here never enters the tree.
pub fn rehearse(scene: &Gd<PackedScene>, stage: &mut Stage) {
    let Some(root) = scene.can_instantiate().then(|| scene.instantiate()).flatten() else { return };
    tree::walk(root.clone(), |node| {
        rehearse_part(node, stage);
        true
    });
    stage.adopt(root);
}

fn rehearse_part(node: &Gd<Node>, stage: &mut Stage) {
    let mut server = RenderingServer::singleton();
    let material = |name| node.native(name).try_to::<Gd<Material>>().ok();
    let particles = material("process_material").map(|process| {
        let particles = stage.own(server.particles_create());
        server.particles_set_process_material(particles, process.get_rid());
        server.particles_set_amount(particles, 1);
        server.particles_set_emitting(particles, true);
        particles
    });
    if node.is::<CanvasItem>() {
        let item = stage.item(material("material").as_ref());
        if let Some(particles) = particles {
            server.particles_set_mode(particles, ParticlesMode::MODE_2D);
            server.canvas_item_add_particles(item, particles, Rid::Invalid);
        } else if let Some(material) = material("material") {
            stage.draw_shapes(&material);
        }
    } else if let Ok(geometry) = node.clone().try_cast::<GeometryInstance3D>()
        && stage.wants_3d()
    {
        if let Some((particles, mesh)) =
            particles.zip(node.native("draw_pass_1").try_to::<Gd<Mesh>>().ok())
        {
            server.particles_set_draw_passes(particles, 1);
            server.particles_set_draw_pass_mesh(particles, 0, mesh.get_rid());
        }
        let instance = stage.instance(particles.unwrap_or(geometry.get_base()));
        if let Some(material) = geometry.get_material_override() {
            server.instance_geometry_set_material_override(instance, material.get_rid());
        }
    }
}
