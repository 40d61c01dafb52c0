//! What an overlay has to copy from a standard material or a sprite, to cover the same pixels.

use super::shaders::{Depth, Filter, Pass, Shaders};
use godot::classes::base_material_3d::{
    BlendMode, CullMode, Flags, TextureFilter, TextureParam, Transparency,
};
use godot::classes::sprite_base_3d::{AlphaCutMode, DrawFlags};
use godot::classes::{
    AnimatedSprite3D, BaseMaterial3D, Material, ShaderMaterial, Sprite3D, SpriteBase3D, Texture2D,
};
use godot::prelude::*;

/// Most fields are uniforms of shape.gdshaderinc, which says what they mean.
#[derive(Clone, PartialEq)]
pub struct Look {
    outline: Option<Gd<Texture2D>>,
    filter: Filter,
    uv_scale_and_offset: Vector4,
    has_vertex_alpha: bool,
    opacity: f32,
    cut: Option<f32>,
    is_additive: bool,
    cull: CullMode,
    billboard: i32,
    keeps_scale: bool,
    fixed_size: bool,
    grow: f32,
    own_fov: f32,
    depth_scale: f32,
    depth: Depth,
    priority: i32,
}

impl Look {
    /// A surface with no material.
    pub const SOLID: Self = Self {
        outline: None,
        filter: Filter::Linear,
        uv_scale_and_offset: Vector4::new(1.0, 1.0, 0.0, 0.0),
        has_vertex_alpha: false,
        opacity: 1.0,
        cut: None,
        is_additive: false,
        cull: CullMode::BACK,
        billboard: 0,
        keeps_scale: true,
        fixed_size: false,
        grow: 0.0,
        own_fov: 0.0,
        depth_scale: 1.0,
        depth: Depth::Tested,
        priority: 0,
    };

    /// A surface whose shape cannot be known.
    pub const WHOLE_MESH: Self = Self { cull: CullMode::DISABLED, outline: None, ..Self::SOLID };

    pub fn of_sprite(sprite: &Gd<SpriteBase3D>) -> Self {
        let has_alpha = sprite.get_draw_flag(DrawFlags::TRANSPARENT);
        let is_cut = has_alpha && sprite.get_alpha_cut_mode() == AlphaCutMode::DISCARD;
        Self {
            outline: if has_alpha { texture_of(sprite) } else { None },
            filter: filter(sprite.get_texture_filter()),
            // A sprite's modulate is in its vertices.
            has_vertex_alpha: has_alpha,
            cut: is_cut.then(|| sprite.get_alpha_scissor_threshold()),
            cull: if sprite.get_draw_flag(DrawFlags::DOUBLE_SIDED) {
                CullMode::DISABLED
            } else {
                CullMode::BACK
            },
            billboard: sprite.get_billboard_mode().ord(),
            fixed_size: sprite.get_draw_flag(DrawFlags::FIXED_SIZE),
            depth: depth(sprite.get_draw_flag(DrawFlags::DISABLE_DEPTH_TEST)),
            priority: sprite.get_render_priority(),
            ..Self::SOLID
        }
    }

    pub fn of_material(material: &Gd<BaseMaterial3D>) -> Self {
        let (transparency, blend) = (material.get_transparency(), material.get_blend_mode());
        let (scale, offset) = (material.get_uv1_scale(), material.get_uv1_offset());
        let solid = Self {
            filter: filter(material.get_texture_filter()),
            uv_scale_and_offset: Vector4::new(scale.x, scale.y, offset.x, offset.y),
            cull: material.get_cull_mode(),
            billboard: material.get_billboard_mode().ord(),
            keeps_scale: material.get_billboard_mode().ord() == 0
                || material.get_flag(Flags::BILLBOARD_KEEP_SCALE),
            fixed_size: material.get_flag(Flags::FIXED_SIZE),
            grow: if material.is_grow_enabled() { material.get_grow() } else { 0.0 },
            own_fov: option(material, "use_fov_override", "fov_override").unwrap_or(0.0),
            depth_scale: option(material, "use_z_clip_scale", "z_clip_scale").unwrap_or(1.0),
            depth: depth(material.get_flag(Flags::DISABLE_DEPTH_TEST)),
            priority: material.get_render_priority(),
            ..Self::SOLID
        };
        if blend == BlendMode::MUL || blend == BlendMode::SUB {
            // A shadow has no colour of its own to change.
            return Self { opacity: 0.0, ..solid };
        }
        let (is_additive, albedo) = (blend == BlendMode::ADD, material.get_albedo());
        if transparency == Transparency::DISABLED && !is_additive {
            return solid;
        }
        let glow = if is_additive { albedo.r.max(albedo.g).max(albedo.b).min(1.0) } else { 1.0 };
        Self {
            outline: material.get_texture(TextureParam::ALBEDO),
            has_vertex_alpha: material.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR),
            opacity: albedo.a * glow,
            cut: (transparency == Transparency::ALPHA_SCISSOR)
                .then(|| material.get_alpha_scissor_threshold()),
            is_additive,
            ..solid
        }
    }

    pub fn put_on(&self, overlay: &mut Gd<ShaderMaterial>, shaders: &mut Shaders) {
        overlay.set_shader(shaders.pass(Pass::Overlay, self.depth, self.filter));
        overlay.set_render_priority((self.priority + 1).min(Material::RENDER_PRIORITY_MAX));
        self.shape(overlay);
    }

    pub fn put_on_replica(&self, replica: &mut Gd<ShaderMaterial>, shaders: &mut Shaders) {
        let shader = shaders.pass(Pass::Replica, self.depth, self.filter);
        if replica.get_shader().as_ref() != Some(shader) {
            replica.set_shader(shader);
        }
        self.shape(replica);
    }

    fn shape(&self, material: &mut Gd<ShaderMaterial>) {
        let uniforms = [
            ("outline", self.outline.to_variant()),
            ("uv_scale_and_offset", self.uv_scale_and_offset.to_variant()),
            ("has_vertex_alpha", self.has_vertex_alpha.to_variant()),
            ("opacity", self.opacity.to_variant()),
            ("cut", self.cut.unwrap_or(-1.0).to_variant()),
            ("is_additive", self.is_additive.to_variant()),
            ("cull", self.cull.ord().to_variant()),
            ("billboard", self.billboard.to_variant()),
            ("keeps_scale", self.keeps_scale.to_variant()),
            ("fixed_size", self.fixed_size.to_variant()),
            ("grow", self.grow.to_variant()),
            ("own_fov", self.own_fov.to_variant()),
            ("depth_scale", self.depth_scale.to_variant()),
        ];
        for (name, value) in uniforms {
            material.set_shader_parameter(name, &value);
        }
    }
}

/// Reads a property by name, because the options for first-person weapons came with Godot 4.5.
fn option(material: &Gd<BaseMaterial3D>, switch: &str, value: &str) -> Option<f32> {
    if material.get(switch).booleanize() { material.get(value).try_to().ok() } else { None }
}

fn depth(ignores_depth: bool) -> Depth {
    if ignores_depth { Depth::InFront } else { Depth::Tested }
}

fn filter(filter: TextureFilter) -> Filter {
    match filter {
        TextureFilter::NEAREST
        | TextureFilter::NEAREST_WITH_MIPMAPS
        | TextureFilter::NEAREST_WITH_MIPMAPS_ANISOTROPIC => Filter::Nearest,
        _ => Filter::Linear,
    }
}

pub fn texture_of(sprite: &Gd<SpriteBase3D>) -> Option<Gd<Texture2D>> {
    match_class! { sprite.clone(),
        still @ Sprite3D => still.get_texture(),
        animated @ AnimatedSprite3D => {
            let animation = animated.get_animation();
            let frames = animated.get_sprite_frames().filter(|frames| frames.has_animation(&animation));
            frames.and_then(|frames| frames.get_frame_texture(&animation, animated.get_frame()))
        },
        _ => None,
    }
}
