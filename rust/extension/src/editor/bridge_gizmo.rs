//! Clicking on a Bridge3D, and dragging its end.

use super::commit_drag;
use super::gizmo::snap;
use crate::bridge::{self, Bridge3D};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, Camera3D, EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin,
};
use godot::obj::IndexEnum;
use godot::prelude::*;

const PROPERTY: &str = "end_point";
const MATERIAL: &str = "handles";
/// A view that looks down less steeply than this is from the side.
const LEVEL: f32 = 0.15;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorNode3DGizmoPlugin)]
pub struct HeftBridgeGizmos {
    base: Base<EditorNode3DGizmoPlugin>,
}

impl HeftBridgeGizmos {
    pub fn new() -> Gd<Self> {
        let mut gizmos = Self::new_gd();
        gizmos.create_handle_material(MATERIAL);
        gizmos
    }
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for HeftBridgeGizmos {
    fn get_gizmo_name(&self) -> GString {
        "Bridge3D".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| node.is_dynamic_class_of::<Bridge3D>())
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let Some((node, mut gizmo)) = bridge_of(&gizmo).zip(gizmo) else { return };
        gizmo.clear();
        let (mut mesh, mut arrays) = (ArrayMesh::new_gd(), VarArray::new());
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        arrays.set(ArrayType::VERTEX.to_index(), &bridge::deck_triangles(&node).to_variant());
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        if let Some(triangles) = mesh.generate_triangle_mesh() {
            gizmo.add_collision_triangles(&triangles);
        }
        if let Some(material) = self.base_mut().get_material_ex(MATERIAL).gizmo(&gizmo).done() {
            gizmo.add_handles(
                &[node.get(PROPERTY).to()].into(),
                &material,
                &PackedInt32Array::new(),
            );
        }
    }

    fn get_handle_name(&self, _: Option<Gd<EditorNode3DGizmo>>, _: i32, _: bool) -> GString {
        GString::from(PROPERTY).capitalize()
    }

    fn get_handle_value(&self, gizmo: Option<Gd<EditorNode3DGizmo>>, _: i32, _: bool) -> Variant {
        bridge_of(&gizmo).map_or(Variant::nil(), |node| node.get(PROPERTY))
    }

    /// From above the end keeps its height. From the side it keeps its distance from the camera.
    fn set_handle(
        &mut self,
        gizmo: Option<Gd<EditorNode3DGizmo>>,
        _: i32,
        _: bool,
        camera: Option<Gd<Camera3D>>,
        spot: Vector2,
    ) {
        let _suspended = self.base_mut();
        let Some((mut node, camera)) = bridge_of(&gizmo).zip(camera) else { return };
        let (old, facing) = (node.get(PROPERTY).to::<Vector3>(), camera.get_global_basis().col_c());
        let normal = if facing.y.abs() > LEVEL { Vector3::UP } else { facing };
        let (from, ray) = (camera.project_ray_origin(spot), camera.project_ray_normal(spot));
        let distance = (node.to_global(old) - from).dot(normal) / ray.dot(normal);
        if distance.is_finite() && distance > 0.0 && node.get_global_basis().determinant() != 0.0 {
            let moved = node.to_local(from + ray * distance) - old;
            // An axis that the drag has not changed is not snapped either.
            let is_changed =
                Vector3::from_array(moved.to_array().map(|part| f32::from(part.abs() > 1e-3)));
            let end =
                old + ((old + moved).snapped(Vector3::splat(snap() as f32)) - old) * is_changed;
            node.set(PROPERTY, &end.to_variant());
        }
    }

    fn commit_handle(
        &mut self,
        gizmo: Option<Gd<EditorNode3DGizmo>>,
        _: i32,
        _: bool,
        old: Variant,
        cancel: bool,
    ) {
        let _suspended = self.base_mut();
        let Some(mut node) = bridge_of(&gizmo) else { return };
        if cancel { node.set(PROPERTY, &old) } else { commit_drag(&node.upcast(), PROPERTY, old) }
    }
}

fn bridge_of(gizmo: &Option<Gd<EditorNode3DGizmo>>) -> Option<Gd<Bridge3D>> {
    gizmo.as_ref()?.get_node_3d()?.try_cast().ok()
}
