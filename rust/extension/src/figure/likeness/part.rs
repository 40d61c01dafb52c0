//! Copying one node of a figure, from the engine's own properties alone.

use crate::support::{Native, Weak, state, tree};
use godot::classes::control::{FocusMode, LayoutPreset, MouseFilter};
use godot::classes::{
    Bone2D, CanvasItem, ClassDb, Control, GeometryInstance3D, MeshInstance3D, RenderingServer,
    TileMapLayer, ViewportTexture,
};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// A node is copied as the first of these classes that fits. Any other node only holds its children.
const DRAWN: [&str; 20] = [
    "Sprite2D",
    "AnimatedSprite2D",
    "Polygon2D",
    "Line2D",
    "MeshInstance2D",
    "MultiMeshInstance2D",
    "TileMapLayer",
    "CanvasGroup",
    "Skeleton2D",
    "Bone2D",
    "TextureRect",
    "ColorRect",
    "NinePatchRect",
    "Panel",
    "Label",
    "TextureProgressBar",
    "MeshInstance3D",
    "MultiMeshInstance3D",
    "Sprite3D",
    "AnimatedSprite3D",
];
/// Prefixes of the properties with which a copy would act, or not stand where the original does.
const LEFT_OUT: [&str; 7] =
    ["autoplay", "skeleton", "skin", "visibility_parent", "layout_", "anchor", "focus_"];
const SWITCHED_OFF: [&str; 3] = ["collision_enabled", "navigation_enabled", "occlusion_enabled"];

/// How to copy a node, by the original's class.
#[derive(Default)]
struct Recipes(RefCell<HashMap<GString, Rc<Recipe>>>);

struct Recipe {
    class: StringName,
    is_drawn: bool,
    /// The properties to copy, each with the value that a new node has.
    properties: Vec<(StringName, Variant)>,
}

/// A skinned mesh's pose, as the renderer had it: after animation, IK and ragdoll alike.
pub struct Skin {
    mesh: Weak<MeshInstance3D>,
    bones: Rid,
}

pub fn is_drawn(node: &Gd<Node>) -> bool {
    // A ViewportTexture, often a health bar, is freed with its viewport.
    let shows_a_viewport = || node.native("texture").try_to::<Gd<ViewportTexture>>().is_ok();
    (Recipe::of(node).is_drawn && !shows_a_viewport()) || csg_mesh(node).is_some()
}

pub fn copy(original: &Gd<Node>) -> Gd<Node> {
    let (recipe, classes) = (Recipe::of(original), ClassDb::singleton());
    let mut copy = classes.instantiate(&recipe.class).to::<Gd<Node>>();
    copy.set_name(&GString::from(&original.get_name()));
    for (name, default) in &recipe.properties {
        let value = classes.class_get_property(original, name);
        if value != *default {
            _ = classes.class_set_property(&copy, name, &value);
        }
    }
    if let Some(mesh) = csg_mesh(original) {
        copy.set_native("mesh", &mesh);
    }
    match_class! { copy.clone(),
        mut bone @ Bone2D => bone.set_autocalculate_length_and_angle(false),
        control @ Control => copy_layout(&original.clone().cast(), control),
        geometry @ GeometryInstance3D => copy_geometry_overrides(&original.clone().cast(), geometry),
        tiles @ TileMapLayer => {
            for name in SWITCHED_OFF {
                tiles.set_native(name, &false.to_variant());
            }
        },
    }
    if let (Ok(original), Ok(mut copy)) =
        (original.clone().try_cast::<Node2D>(), copy.clone().try_cast::<Node2D>())
    {
        copy.set_transform(original.get_transform());
    }
    if let (Ok(original), Ok(copy)) =
        (original.clone().try_cast::<CanvasItem>(), copy.clone().try_cast())
    {
        copy_item_uniforms(&original, copy);
    }
    copy
}

/// Gives a Control's copy the rectangle and theme that the original has from the nodes above it.
fn copy_layout(original: &Gd<Control>, mut copy: Gd<Control>) {
    copy.set_mouse_filter(MouseFilter::IGNORE);
    copy.set_focus_mode(FocusMode::NONE);
    copy.set_layout_direction(godot::classes::control::LayoutDirection::LTR);
    let themed = tree::lineage(&original.clone().upcast())
        .find_map(|node| node.try_cast::<Control>().ok()?.get_theme());
    copy.set_theme(themed.as_ref());
    for property in original.get_property_list().iter_shared() {
        let name = property.at("name").stringify();
        if name.begins_with("theme_override_")
            && name.contains("/")
            && !original.get(&StringName::from(&name)).is_nil()
        {
            copy.set(&StringName::from(&name), &original.get(&StringName::from(&name)));
        }
    }
    copy.set_anchors_preset(LayoutPreset::TOP_LEFT);
    copy.set_position(original.get_position());
    copy.set_size(original.get_size());
}

/// What a mesh has for each of its surfaces, shapes and uniforms is not among its class's properties.
fn copy_geometry_overrides(original: &Gd<GeometryInstance3D>, mut copy: Gd<GeometryInstance3D>) {
    for uniform in RenderingServer::singleton()
        .instance_geometry_get_shader_parameter_list(original.get_instance())
        .iter_shared()
    {
        let name = StringName::from(&uniform.at("name").stringify());
        copy.set_instance_shader_parameter(&name, &original.get_instance_shader_parameter(&name));
    }
    let (Ok(original), Ok(mut copy)) =
        (original.clone().try_cast::<MeshInstance3D>(), copy.try_cast::<MeshInstance3D>())
    else {
        return;
    };
    copy.set_skeleton_path(&NodePath::default());
    for surface in 0..original.get_surface_override_material_count() {
        copy.set_surface_override_material(
            surface,
            original.get_surface_override_material(surface).as_ref(),
        );
    }
    for shape in 0..original.get_blend_shape_count() {
        copy.set_blend_shape_value(shape, original.get_blend_shape_value(shape));
    }
}

/// Instance uniforms on canvas items came with Godot 4.4.
fn copy_item_uniforms(original: &Gd<CanvasItem>, copy: Gd<CanvasItem>) {
    const LIST: &str = "canvas_item_get_instance_shader_parameter_list";
    let mut server = RenderingServer::singleton();
    if original.get_material().is_none() || !server.has_method(LIST) {
        return;
    }
    let (from, to) = (original.get_canvas_item(), copy.get_canvas_item());
    for uniform in server
        .call(LIST, vslice![from])
        .try_to::<Array<VarDictionary>>()
        .unwrap_or_default()
        .iter_shared()
    {
        let value = server
            .call("canvas_item_get_instance_shader_parameter", vslice![from, uniform.at("name")]);
        server.call(
            "canvas_item_set_instance_shader_parameter",
            vslice![to, uniform.at("name"), value],
        );
    }
}

/// Calls CSG by name, because an engine may be built without it.
fn csg_mesh(node: &Gd<Node>) -> Option<Variant> {
    let meshes = node.is_class("CSGShape3D").then(|| node.clone().call("get_meshes", &[]))?;
    meshes.try_to::<VarArray>().ok()?.get(1)
}

impl Recipe {
    fn of(node: &Gd<Node>) -> Rc<Self> {
        let recipes = state::<Recipes>();
        recipes
            .0
            .borrow_mut()
            .entry(node.get_class())
            .or_insert_with(|| Rc::new(Self::new(node)))
            .clone()
    }

    fn new(node: &Gd<Node>) -> Self {
        let classes = ClassDb::singleton();
        let drawn = DRAWN.into_iter().find(|&class| node.is_class(class));
        let holder = ["GeometryInstance3D", "Node3D", "Node2D", "Control"]
            .into_iter()
            .find(|&class| node.is_class(class));
        let source = drawn.or(holder).unwrap_or("Node");
        let class = StringName::from(if source == "GeometryInstance3D" {
            "MeshInstance3D"
        } else {
            source
        });
        let blank = classes.instantiate(&class).to::<Gd<Node>>();
        let stored = |class: &str| {
            let listed = classes.class_get_property_list(class);
            let is_stored = |entry: &VarDictionary| {
                entry.at("usage").to::<i64>() & PropertyUsageFlags::STORAGE.ord() as i64 != 0
            };
            listed
                .iter_shared()
                .filter(is_stored)
                .map(|entry| entry.at("name").stringify())
                .collect::<Vec<_>>()
        };
        let of_any_node = stored("Node");
        let is_kept = |name: &GString| {
            let is_polygons = source == "Polygon2D" && *name == "skeleton";
            !of_any_node.contains(name)
                && (is_polygons || !LEFT_OUT.iter().any(|&start| name.begins_with(start)))
        };
        let names: Vec<_> = stored(source).into_iter().filter(is_kept).collect();
        let properties = names
            .iter()
            .map(|name| (StringName::from(name), blank.native(&name.to_string())))
            .collect();
        blank.free();
        Self { class, is_drawn: drawn.is_some(), properties }
    }
}

impl Skin {
    pub fn of(original: &Gd<Node>, copy: &Gd<Node>) -> Option<Self> {
        let posed = original
            .clone()
            .try_cast::<MeshInstance3D>()
            .ok()?
            .get_skin_reference()?
            .get_skeleton();
        let mut server = RenderingServer::singleton();
        let count = server.skeleton_get_bone_count(posed);
        if count <= 0 {
            return None;
        }
        let bones = server.skeleton_create();
        server.skeleton_allocate_data(bones, count);
        for bone in 0..count {
            let matrix = server.skeleton_bone_get_transform(posed, bone);
            server.skeleton_bone_set_transform(bones, bone, matrix);
        }
        Some(Self { mesh: copy.clone().cast::<MeshInstance3D>().into(), bones })
    }

    /// A mesh drops its skeleton as it enters the tree, so call this afterwards.
    pub fn attach(&self) {
        self.attach_to(self.bones);
    }

    fn attach_to(&self, bones: Rid) {
        if let Some(mesh) = self.mesh.peek() {
            RenderingServer::singleton().instance_attach_skeleton(mesh.get_instance(), bones);
        }
    }
}

impl Drop for Skin {
    fn drop(&mut self) {
        self.attach_to(Rid::Invalid);
        RenderingServer::singleton().free_rid(self.bones);
    }
}
