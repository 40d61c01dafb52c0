//! Dragging an emitter's radii in the 3D view.

use super::commit_drag;
use crate::shake::emitter_nodes::ShakeEmitter3D;
use godot::classes::{
    Camera3D, EditorInterface, EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin,
};
use godot::prelude::*;

/// Each handle's property, and the side of the node that it is on.
const RADII: [(&str, Vector3); 2] =
    [("inner_radius", Vector3::LEFT), ("outer_radius", Vector3::RIGHT)];
/// A handle keeps this many metres from the node's origin, which can then still be dragged.
const LEAST_RADIUS: f32 = 0.3;
const MATERIAL: &str = "handles";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorNode3DGizmoPlugin)]
pub struct HeftGizmos {
    base: Base<EditorNode3DGizmoPlugin>,
}

impl HeftGizmos {
    pub fn new() -> Gd<Self> {
        let mut gizmos = Self::new_gd();
        gizmos.create_handle_material(MATERIAL);
        gizmos
    }
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for HeftGizmos {
    fn get_gizmo_name(&self) -> GString {
        "ShakeEmitter3D".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| node.is_dynamic_class_of::<ShakeEmitter3D>())
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let Some((node, mut gizmo)) = node_of(&gizmo).zip(gizmo) else { return };
        gizmo.clear();
        if node.get_global_basis().determinant() == 0.0 {
            return;
        }
        // The radii ignore the node's scale.
        let spot = |(property, side): (&str, Vector3)| {
            let radius = node.get(property).try_to::<f32>().unwrap_or(0.0).max(LEAST_RADIUS);
            node.to_local(node.get_global_position() + axis(&node, side) * radius)
        };
        if let Some(material) = self.base_mut().get_material_ex(MATERIAL).gizmo(&gizmo).done() {
            gizmo.add_handles(&RADII.map(spot).into(), &material, &PackedInt32Array::new());
        }
    }

    fn get_handle_name(&self, _: Option<Gd<EditorNode3DGizmo>>, id: i32, _: bool) -> GString {
        GString::from(RADII[id as usize].0).capitalize()
    }

    fn get_handle_value(&self, gizmo: Option<Gd<EditorNode3DGizmo>>, id: i32, _: bool) -> Variant {
        node_of(&gizmo).map_or(Variant::nil(), |node| node.get(RADII[id as usize].0))
    }

    fn set_handle(
        &mut self,
        gizmo: Option<Gd<EditorNode3DGizmo>>,
        id: i32,
        _: bool,
        camera: Option<Gd<Camera3D>>,
        spot: Vector2,
    ) {
        let _suspended = self.base_mut();
        let (property, side) = RADII[id as usize];
        let Some((mut node, camera)) = node_of(&gizmo).zip(camera) else { return };
        // The point of the handle's axis that is nearest to the ray through the pointer.
        let (axis, ray) = (axis(&node, side), camera.project_ray_normal(spot));
        let across = axis - ray * axis.dot(ray);
        let radius = (camera.project_ray_origin(spot) - node.get_global_position()).dot(across)
            / across.length_squared();
        if radius.is_finite() {
            node.set(
                property,
                &godot::global::snappedf(radius.max(0.0).into(), snap()).to_variant(),
            );
        }
    }

    fn commit_handle(
        &mut self,
        gizmo: Option<Gd<EditorNode3DGizmo>>,
        id: i32,
        _: bool,
        old: Variant,
        cancel: bool,
    ) {
        let _suspended = self.base_mut();
        let (Some(mut node), (property, _)) = (node_of(&gizmo), RADII[id as usize]) else { return };
        if cancel { node.set(property, &old) } else { commit_drag(&node.upcast(), property, old) }
    }
}

fn node_of(gizmo: &Option<Gd<EditorNode3DGizmo>>) -> Option<Gd<Node3D>> {
    gizmo.as_ref()?.get_node_3d()
}

fn axis(node: &Node3D, side: Vector3) -> Vector3 {
    (node.get_global_basis() * side).try_normalized().unwrap_or(side)
}

/// The step of a drag, in metres. The editor's own snap can be read from Godot 4.6 on.
pub fn snap() -> f64 {
    const IS_ON: &str = "is_node_3d_snap_enabled";
    let mut editor = EditorInterface::singleton();
    if editor.has_method(IS_ON)
        && editor.call(IS_ON, &[]).booleanize()
        && let Ok(step) = editor.call("get_node_3d_translate_snap", &[]).try_to::<f64>()
        && step > 0.0
    {
        return step;
    }
    0.01
}
