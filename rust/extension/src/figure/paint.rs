//! Drawing one part of a figure in a flat colour, without touching its material.

use crate::support::Weak;
use godot::classes::base_material_3d::{BillboardMode, TextureParam, Transparency};
use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::{
    AnimatedSprite3D, BaseMaterial3D, CanvasItem, GeometryInstance3D, Material, MeshInstance3D,
    RenderingServer, Shader, ShaderMaterial, Sprite3D, SpriteBase3D, Texture2D,
};
use godot::prelude::*;
use std::collections::HashMap;

/// These draw nothing of their own, are not part of a figure, or need their own material to draw.
const NOT_PAINTED: [&str; 7] = [
    "CanvasGroup",
    "GPUParticles2D",
    "CPUParticles2D",
    "GPUParticles3D",
    "CPUParticles3D",
    "Label3D",
    "Light2D",
];

/// `COLOR` already holds the texture and every modulate, so its alpha is the figure's outline.
const FLAT: &str = "
uniform vec4 flash : source_color;
void fragment() { COLOR.rgb = mix(COLOR.rgb, flash.rgb, flash.a); }";

/// An overlay pass. It has to turn as a billboard does, or it would not cover one.
const SOLID: &str = "shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;
uniform vec4 flash : source_color;
uniform sampler2D outline : hint_default_white, filter_nearest;
uniform int billboard;
void vertex() {
    if (billboard != 0) {
        mat3 facing = mat3(INV_VIEW_MATRIX);
        if (billboard == 2) {
            vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), facing[2]));
            facing = mat3(right, vec3(0.0, 1.0, 0.0), cross(right, vec3(0.0, 1.0, 0.0)));
        }
        MODELVIEW_MATRIX = VIEW_MATRIX * mat4(
            vec4(facing[0] * length(MODEL_MATRIX[0].xyz), 0.0), vec4(facing[1] * length(MODEL_MATRIX[1].xyz), 0.0),
            vec4(facing[2] * length(MODEL_MATRIX[2].xyz), 0.0), MODEL_MATRIX[3]);
    }
}
void fragment() {
    ALBEDO = flash.rgb;
    ALPHA = flash.a * texture(outline, UV).a;
}";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Flat,
    /// A partial flash still shows the figure, which has to stay lit as it was.
    FlatLit,
    Solid,
}

/// Compiled on first use, and then kept.
#[derive(Default)]
pub struct Shaders(HashMap<Kind, Gd<Shader>>);

pub struct Paint {
    part: Part,
    material: Gd<ShaderMaterial>,
    kind: Option<Kind>,
}

enum Part {
    Flat(Weak<CanvasItem>),
    Solid(Weak<GeometryInstance3D>),
}

impl Shaders {
    fn get(&mut self, kind: Kind) -> &Gd<Shader> {
        self.0.entry(kind).or_insert_with(|| {
            let mut shader = Shader::new_gd();
            shader.set_code(&match kind {
                Kind::Flat => format!("shader_type canvas_item;\nrender_mode unshaded;{FLAT}"),
                Kind::FlatLit => format!("shader_type canvas_item;{FLAT}"),
                Kind::Solid => SOLID.to_owned(),
            });
            shader
        })
    }
}

impl Paint {
    /// `None` for a node that a flash leaves alone.
    pub fn new(node: Gd<Node>) -> Option<Self> {
        let part = match_class! { node.clone(),
            item @ CanvasItem => (item.get_clip_children_mode() != ClipChildrenMode::ONLY).then(|| Part::Flat(Weak::new(&item)))?,
            instance @ GeometryInstance3D => Part::Solid(Weak::new(&instance)),
            _ => return None,
        };
        let is_painted = !NOT_PAINTED.iter().any(|&class| node.is_class(class));
        is_painted.then(|| Self { part, material: ShaderMaterial::new_gd(), kind: None })
    }

    pub fn apply(&mut self, color: Color, shaders: &mut Shaders) {
        let kind = match self.part {
            Part::Flat(_) if color.a < 1.0 => Kind::FlatLit,
            Part::Flat(_) => Kind::Flat,
            Part::Solid(_) => Kind::Solid,
        };
        if self.kind.replace(kind) != Some(kind) {
            self.material.set_shader(shaders.get(kind));
        }
        self.material.set_shader_parameter("flash", &color.to_variant());
        if let Part::Solid(instance) = &self.part
            && let Some(instance) = instance.get()
        {
            let (outline, billboard, priority) = cutout(instance);
            self.material.set_shader_parameter("outline", &outline.to_variant());
            self.material.set_shader_parameter("billboard", &billboard.ord().to_variant());
            self.material.set_render_priority((priority + 1).min(Material::RENDER_PRIORITY_MAX));
        }
        self.send(Some(self.material.get_rid()));
    }

    pub fn remove(self) {
        self.send(None);
    }

    /// Gives the renderer our material, or else whatever the node has now.
    fn send(&self, ours: Option<Rid>) {
        let mut server = RenderingServer::singleton();
        let or_own = |own: Option<Gd<Material>>| {
            ours.or(own.map(|own| own.get_rid())).unwrap_or(Rid::Invalid)
        };
        match &self.part {
            Part::Flat(item) => {
                if let Some(item) = item.peek() {
                    let rid = item.get_canvas_item();
                    server.canvas_item_set_material(rid, or_own(item.get_material()));
                    server.canvas_item_set_use_parent_material(
                        rid,
                        ours.is_none() && item.get_use_parent_material(),
                    );
                }
            }
            Part::Solid(instance) => {
                if let Some(instance) = instance.peek() {
                    server.instance_geometry_set_material_overlay(
                        instance.get_instance(),
                        or_own(instance.get_material_overlay()),
                    );
                }
            }
        }
    }
}

/// The texture whose alpha shapes an instance, how it turns to the camera, and its render priority.
fn cutout(instance: Gd<GeometryInstance3D>) -> (Option<Gd<Texture2D>>, BillboardMode, i32) {
    if let Ok(sprite) = instance.clone().try_cast::<SpriteBase3D>() {
        let texture = match_class! { sprite.clone(),
            still @ Sprite3D => still.get_texture(),
            animated @ AnimatedSprite3D => {
                let (animation, frames) = (animated.get_animation(), animated.get_sprite_frames());
                frames.filter(|frames| frames.has_animation(&animation)).and_then(|frames| frames.get_frame_texture(&animation, animated.get_frame()))
            },
            _ => None,
        };
        return (texture, sprite.get_billboard_mode(), sprite.get_render_priority());
    }
    // One overlay covers every surface, so only a mesh with a single one can be cut out.
    let mesh = instance
        .try_cast::<MeshInstance3D>()
        .ok()
        .filter(|mesh| mesh.get_surface_override_material_count() == 1);
    match mesh.and_then(|mesh| mesh.get_active_material(0)?.try_cast::<BaseMaterial3D>().ok()) {
        Some(material) => {
            let texture = material
                .get_texture(TextureParam::ALBEDO)
                .filter(|_| material.get_transparency() != Transparency::DISABLED);
            (texture, material.get_billboard_mode(), material.get_render_priority())
        }
        None => (None, BillboardMode::DISABLED, 0),
    }
}
