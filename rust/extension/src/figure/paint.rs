//! Drawing one part of a figure in a flat colour, without touching its material.

use super::look::Look;
use crate::support::Weak;
use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::{
    CanvasItem, GeometryInstance3D, Material, RenderingServer, Shader, ShaderMaterial,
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
const SOLID: &str = "
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;
uniform vec4 flash : source_color;
uniform sampler2D outline : hint_default_white, filter_nearest;
uniform int billboard;
uniform bool fixed_size;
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
    if (fixed_size) {
        bool flat_lens = PROJECTION_MATRIX[3][3] != 0.0;
        float grow = flat_lens ? abs(1.0 / PROJECTION_MATRIX[1][1]) : -MODELVIEW_MATRIX[3].z;
        MODELVIEW_MATRIX[0] *= grow;
        MODELVIEW_MATRIX[1] *= grow;
        MODELVIEW_MATRIX[2] *= grow;
    }
    // A hair nearer in depth only, or rounding lets the surface show through in specks.
    vec4 seen = MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
    vec4 nearer = PROJECTION_MATRIX * vec4(seen.xy, seen.z * 0.999, 1.0);
    POSITION = PROJECTION_MATRIX * seen;
    POSITION.z = nearer.z / nearer.w * POSITION.w;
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
    /// For a part that shows through walls.
    SolidInFront,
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
                Kind::Solid => format!("shader_type spatial;{SOLID}"),
                Kind::SolidInFront => {
                    format!("shader_type spatial;\nrender_mode depth_test_disabled;{SOLID}")
                }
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
        let look = match &self.part {
            Part::Flat(_) => None,
            Part::Solid(instance) => Some(instance.get().map(Look::of).unwrap_or_default()),
        };
        let kind = match &look {
            None if color.a < 1.0 => Kind::FlatLit,
            None => Kind::Flat,
            Some(look) if look.no_depth_test => Kind::SolidInFront,
            Some(_) => Kind::Solid,
        };
        if self.kind.replace(kind) != Some(kind) {
            self.material.set_shader(shaders.get(kind));
        }
        let (mut color, mut replaces) = (color, false);
        if let Some(look) = look {
            self.material.set_shader_parameter("outline", &look.outline.to_variant());
            self.material.set_shader_parameter("billboard", &look.billboard.to_variant());
            self.material.set_shader_parameter("fixed_size", &look.fixed_size.to_variant());
            self.material
                .set_render_priority((look.priority + 1).min(Material::RENDER_PRIORITY_MAX));
            replaces = look.moves_vertices && color.a == 1.0;
            color.a *= 1.0 - look.transparency;
        }
        self.material.set_shader_parameter("flash", &color.to_variant());
        self.send(Some(self.material.get_rid()), replaces);
    }

    pub fn remove(self) {
        self.send(None, false);
    }

    /// Gives the renderer our material, or else whatever the node has now. In 3D ours goes over
    /// the node's own, unless it `replaces` it.
    fn send(&self, ours: Option<Rid>, replaces: bool) {
        let mut server = RenderingServer::singleton();
        let pick = |ours: Option<Rid>, own: Option<Gd<Material>>| {
            ours.or(own.map(|own| own.get_rid())).unwrap_or(Rid::Invalid)
        };
        match &self.part {
            Part::Flat(item) => {
                let Some(item) = item.peek() else { return };
                let rid = item.get_canvas_item();
                server.canvas_item_set_material(rid, pick(ours, item.get_material()));
                server.canvas_item_set_use_parent_material(
                    rid,
                    ours.is_none() && item.get_use_parent_material(),
                );
            }
            Part::Solid(instance) => {
                let Some(instance) = instance.peek() else { return };
                let (rid, instead, over) = (
                    instance.get_instance(),
                    ours.filter(|_| replaces),
                    ours.filter(|_| !replaces),
                );
                server.instance_geometry_set_material_override(
                    rid,
                    pick(instead, instance.get_material_override()),
                );
                server.instance_geometry_set_material_overlay(
                    rid,
                    pick(over, instance.get_material_overlay()),
                );
            }
        }
    }
}
