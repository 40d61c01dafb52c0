//! Giving replica.gdshaderinc the paint of a standard material or a sprite.
//!
//! The engine does not hand out a standard material's code, and no pass over it can take pixels away.

use super::look;
use crate::support::Classed;
use godot::classes::base_material_3d::{Feature, Flags, ShadingMode, TextureChannel, TextureParam};
use godot::classes::sprite_base_3d::DrawFlags;
use godot::classes::{BaseMaterial3D, OrmMaterial3D, ShaderMaterial, SpriteBase3D};
use godot::prelude::*;

pub fn paint(replica: &mut Gd<ShaderMaterial>, source: &Gd<Object>) {
    let uniforms = match_class! { source.clone(),
        material @ BaseMaterial3D => of_material(&material),
        sprite @ SpriteBase3D => vec![
            ("albedo", Color::WHITE.to_variant()),
            ("albedo_map", look::texture_of(&sprite).to_variant()),
            ("has_vertex_color", true.to_variant()),
            ("is_unshaded", (!sprite.get_draw_flag(DrawFlags::SHADED)).to_variant()),
            ("rough", Vector4::splat(0.25).to_variant()),
        ],
        _ => Vec::new(),
    };
    for (name, value) in &uniforms {
        replica.set_shader_parameter(*name, value);
    }
}

fn of_material(material: &Gd<BaseMaterial3D>) -> Vec<(&'static str, Variant)> {
    let map = |kind| material.get_texture(kind).to_variant();
    let if_on =
        |feature, value: f32| if material.get_feature(feature) { value } else { 0.0 }.to_variant();
    let (metal, rough) = if material.is::<OrmMaterial3D>() {
        (
            (TextureParam::ORM, TextureChannel::BLUE, 1.0),
            (TextureParam::ORM, TextureChannel::GREEN, 1.0),
        )
    } else {
        (
            (
                TextureParam::METALLIC,
                material.get_metallic_texture_channel(),
                material.get_metallic(),
            ),
            (
                TextureParam::ROUGHNESS,
                material.get_roughness_texture_channel(),
                material.get_roughness(),
            ),
        )
    };
    let weights = |channel: TextureChannel, amount: f32| {
        let weight = |at| if channel.ord() % 4 == at { amount } else { 0.0 };
        Vector4::new(weight(0), weight(1), weight(2), weight(3)).to_variant()
    };
    vec![
        ("albedo", material.get_albedo().to_variant()),
        ("albedo_map", map(TextureParam::ALBEDO)),
        ("has_vertex_color", material.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR).to_variant()),
        ("is_unshaded", (material.get_shading_mode() == ShadingMode::UNSHADED).to_variant()),
        ("metal", weights(metal.1, metal.2)),
        ("metal_map", map(metal.0)),
        ("rough", weights(rough.1, rough.2)),
        ("rough_map", map(rough.0)),
        ("bumps", if_on(Feature::NORMAL_MAPPING, material.get_normal_scale())),
        ("bump_map", map(TextureParam::NORMAL)),
        ("glow", material.get_emission().to_variant()),
        ("glow_energy", if_on(Feature::EMISSION, material.get_emission_energy_multiplier())),
        ("glow_map", map(TextureParam::EMISSION)),
    ]
}
