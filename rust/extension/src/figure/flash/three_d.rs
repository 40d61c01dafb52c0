//! Flashing one 3D instance.
//!
//! Standard materials and sprites get a pass drawn over them, so that one shader serves them all. A
//! custom shader is swapped for a copy that ends in the flash, since only it knows its own shape.

use super::Ink;
use super::look::Look;
use super::materials::{Materials, Tint};
use super::{Paint, rid_of};
use crate::figure::parts::Figure;
use crate::support::stage::Stage;
use crate::support::{Classed, Weak};
use godot::classes::{
    BaseMaterial3D, GeometryInstance3D, Material, Mesh, MeshInstance3D, MultiMeshInstance3D,
    RenderingServer, ShaderMaterial, SpriteBase3D,
};
use godot::prelude::*;
use heft_core::figure::Coverage;

pub struct Instance {
    /// Whether the renderer has been given materials for single surfaces.
    has_surfaces: bool,
}

/// The materials to draw an instance with.
struct MaterialSet {
    material_override: Option<Gd<Material>>,
    overlay: Option<Gd<Material>>,
    surfaces: Vec<Option<Gd<Material>>>,
}

impl Instance {
    /// Done in every draw, because the game may change a material or a sprite's frame at any time.
    pub fn paint(&mut self, node: &Gd<GeometryInstance3D>, ink: Ink, materials: &mut Materials) {
        let set = MaterialSet::flashing(node, ink, materials);
        if set.surfaces.is_empty() && self.has_surfaces {
            self.restore(&Weak::new(node));
        }
        self.has_surfaces = !set.surfaces.is_empty();
        set.put_on(node.get_instance());
    }
}

impl Paint for Instance {
    type Class = GeometryInstance3D;

    fn new(_node: &Weak<GeometryInstance3D>) -> Option<Self> {
        Some(Self { has_surfaces: false })
    }

    fn restore(&self, node: &Weak<GeometryInstance3D>) {
        let Some(node) = node.peek() else { return };
        let mut set = MaterialSet::own(node);
        if self.has_surfaces {
            let mesh = node.clone().try_cast::<MeshInstance3D>().ok();
            let count = mesh_of(node).map_or(0, |mesh| mesh.get_surface_count());
            set.surfaces = (0..count)
                .map(|surface| mesh.as_ref()?.get_surface_override_material(surface))
                .collect();
        }
        set.put_on(node.get_instance());
    }
}

pub fn rehearse(figure: &Figure, ink: Ink, materials: &mut Materials, stage: &mut Stage) {
    if !stage.wants_3d() {
        return;
    }
    let overlay = materials.overlay(None, &Look::SOLID, None, ink).upcast();
    let plain = (
        None,
        MaterialSet { material_override: None, overlay: Some(overlay), surfaces: Vec::new() },
    );
    let parts =
        figure.instances.iter().filter(|part| part.flashes).filter_map(|part| part.node.peek());
    for (mesh, set) in parts
        .map(|node| (mesh_of(node), MaterialSet::flashing(node, ink, materials)))
        .chain([plain])
    {
        let used: Vec<_> = [&set.material_override, &set.overlay]
            .into_iter()
            .chain(&set.surfaces)
            .flatten()
            .cloned()
            .collect();
        let mesh_rid = mesh.as_ref().map_or(Rid::Invalid, |mesh| mesh.get_rid());
        // `is_new` also records each material, so `any` would stop too soon.
        if used.iter().filter(|material| stage.is_new([mesh_rid, material.get_rid()])).count() > 0 {
            set.put_on(stage.draw_mesh(mesh));
            for material in used {
                stage.keep(material);
            }
        }
    }
}

impl MaterialSet {
    fn own(node: &GeometryInstance3D) -> Self {
        Self {
            material_override: node.get_material_override(),
            overlay: node.get_material_overlay(),
            surfaces: Vec::new(),
        }
    }

    fn flashing(node: &Gd<GeometryInstance3D>, ink: Ink, materials: &mut Materials) -> Self {
        let own = Self::own(node);
        if ink.fade.is_some() {
            return Self::fading(node, own, ink, materials);
        }
        let mut overlaid = |source: Option<InstanceId>, look: &Look| {
            // The game's own overlay, which is often an outline, follows ours.
            let overlay = Some(materials.overlay(source, look, own.overlay.as_ref(), ink).upcast());
            Self { material_override: own.material_override.clone(), overlay, surfaces: Vec::new() }
        };
        if own.material_override.is_none()
            && let Ok(sprite) = node.clone().try_cast::<SpriteBase3D>()
        {
            return overlaid(Some(node.instance_id()), &Look::of_sprite(&sprite));
        }
        let surfaces = own
            .material_override
            .clone()
            .map_or_else(|| surface_materials(node), |material| vec![Some(material)]);
        let Some(first) = surfaces.first() else { return own };
        if let Some(look) = look_of(first.as_ref())
            && surfaces[1..].iter().all(|other| look_of(other.as_ref()).as_ref() == Some(&look))
        {
            return overlaid(first.as_ref().map(Gd::instance_id), &look);
        }
        // The renderer ignores a MultiMesh's materials for single surfaces.
        let is_single = surfaces.iter().all(|other| other == first);
        let stand_ins = (is_single || !node.is::<MultiMeshInstance3D>()).then(|| {
            surfaces
                .iter()
                .map(|surface| stand_in(surface.as_ref(), ink, materials))
                .collect::<Option<Vec<_>>>()
        });
        match stand_ins.flatten() {
            Some(mut stand_ins) if is_single => Self { material_override: stand_ins.pop(), ..own },
            Some(stand_ins) => Self { surfaces: stand_ins.into_iter().map(Some).collect(), ..own },
            None => {
                // A custom shader may put the surface anywhere, so an overlay might not be on top.
                let whole = Some(
                    materials
                        .overlay(Some(node.instance_id()), &Look::WHOLE_MESH, None, ink)
                        .upcast(),
                );
                if ink.coverage() != Coverage::Full {
                    Self { overlay: whole, ..own }
                } else {
                    Self { material_override: whole, ..own }
                }
            }
        }
    }

    /// Leaves none of the game's materials on the instance, since they would not fade.
    fn fading(
        node: &Gd<GeometryInstance3D>,
        own: Self,
        ink: Ink,
        materials: &mut Materials,
    ) -> Self {
        let blank = materials.blank().upcast::<Material>();
        let mut fade = |source: Gd<Object>, look: Option<Look>| -> Gd<Material> {
            let id = Some(source.instance_id());
            if ink.ghost().is_some() {
                return materials.overlay(id, &look.unwrap_or(Look::SOLID), None, ink).upcast();
            }
            let custom = match &look {
                Some(look) => materials.replica(&source, look).upcast(),
                None => source.cast::<Material>(),
            };
            match materials.tint(Some(&custom), ink) {
                Tint::Material(material) => material.upcast(),
                Tint::Colourless | Tint::Unreadable => custom,
            }
        };
        let sprite = if own.material_override.is_none() {
            node.clone().try_cast::<SpriteBase3D>().ok()
        } else {
            None
        };
        let mut surfaces: Vec<_> = match sprite {
            Some(sprite) => {
                vec![Some(fade(sprite.clone().upcast(), Some(Look::of_sprite(&sprite))))]
            }
            None => {
                let surfaces = own
                    .material_override
                    .map_or_else(|| surface_materials(node), |material| vec![Some(material)]);
                let each =
                    surfaces.into_iter().map(|surface| surface.unwrap_or_else(|| blank.clone()));
                each.map(|surface| Some(fade(surface.clone().upcast(), look_of(Some(&surface)))))
                    .collect()
            }
        };
        // The renderer ignores a MultiMesh's materials for single surfaces.
        if surfaces.len() == 1 || node.is::<MultiMeshInstance3D>() {
            return Self {
                material_override: surfaces.pop().flatten(),
                overlay: None,
                surfaces: Vec::new(),
            };
        }
        Self { material_override: None, overlay: None, surfaces }
    }

    fn put_on(&self, instance: Rid) {
        let mut server = RenderingServer::singleton();
        server.instance_geometry_set_material_override(
            instance,
            rid_of(self.material_override.as_ref()),
        );
        server.instance_geometry_set_material_overlay(instance, rid_of(self.overlay.as_ref()));
        for (surface, material) in (0..).zip(&self.surfaces) {
            server.instance_set_surface_override_material(
                instance,
                surface,
                rid_of(material.as_ref()),
            );
        }
    }
}

/// `None` for a material with a shader of its own.
fn look_of(material: Option<&Gd<Material>>) -> Option<Look> {
    let Some(material) = material else { return Some(Look::SOLID) };
    match_class! { material.clone(),
        standard @ BaseMaterial3D => Some(Look::of_material(&standard)),
        _ => None,
    }
}

/// The flashing copy of a surface's material. `None` if no copy can flash.
fn stand_in(
    own: Option<&Gd<Material>>,
    ink: Ink,
    materials: &mut Materials,
) -> Option<Gd<Material>> {
    let Some(own) = own else {
        let blank = materials.blank();
        return Some(materials.with_overlay(&blank, ink).upcast());
    };
    match_class! { own.clone(),
        standard @ BaseMaterial3D => Some(materials.with_overlay(&standard, ink).upcast()),
        custom @ ShaderMaterial => {
            custom.get_shader()?;
            match materials.tint(Some(own), ink) {
                Tint::Material(material) => Some(material.upcast()),
                Tint::Colourless => Some(own.clone()),
                Tint::Unreadable => None,
            }
        },
        _ => None,
    }
}

fn mesh_of(node: &Gd<GeometryInstance3D>) -> Option<Gd<Mesh>> {
    match_class! { node.clone(),
        instance @ MeshInstance3D => instance.get_mesh(),
        many @ MultiMeshInstance3D => many.get_multimesh()?.get_mesh(),
        // By name, because an engine may be built without CSG.
        mut other => {
            let meshes = other.is_class("CSGShape3D").then(|| other.call("get_meshes", &[]))?;
            meshes.try_to::<VarArray>().ok()?.get(1)?.try_to().ok()
        }
    }
}

/// Each surface's material. A mesh that cannot be asked counts as one surface with no material.
fn surface_materials(node: &Gd<GeometryInstance3D>) -> Vec<Option<Gd<Material>>> {
    if let Ok(instance) = node.clone().try_cast::<MeshInstance3D>() {
        return (0..instance.get_surface_override_material_count())
            .map(|surface| instance.get_active_material(surface))
            .collect();
    }
    let Some(mesh) = mesh_of(node) else { return vec![None] };
    (0..mesh.get_surface_count()).map(|surface| mesh.surface_get_material(surface)).collect()
}
