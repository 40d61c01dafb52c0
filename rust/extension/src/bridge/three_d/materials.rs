//! The default look of planks, ropes and posts.

use crate::support::state;
use godot::classes::base_material_3d::TextureParam;
use godot::classes::{Material, Shader, ShaderMaterial, StandardMaterial3D, Texture2D};
use godot::prelude::*;

/// For a unit cube that each instance stretches. The grain is in metres, so it does not stretch too.
const WOOD: &str = "shader_type spatial;
uniform vec4 light : source_color = vec4(0.72, 0.5, 0.29, 1.0);
uniform vec4 dark : source_color = vec4(0.33, 0.19, 0.1, 1.0);
varying vec3 spot;
varying vec3 unit;
varying flat float seed;

void vertex() {
	seed = fract(float(INSTANCE_ID) * 0.618);
	unit = VERTEX;
	spot = VERTEX * vec3(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[1].xyz), length(MODEL_MATRIX[2].xyz));
}

void fragment() {
	float across = spot.z + spot.y + seed * 7.0;
	float rings = across * 70.0 + 2.2 * sin(spot.x * 2.3 + seed * 40.0) + 1.1 * sin(spot.x * 5.9 + across * 19.0);
	// Far away the rings are finer than a pixel, and would shimmer.
	float grain = smoothstep(0.3, 1.0, sin(rings)) * (1.0 - smoothstep(0.5, 2.0, fwidth(rings)));
	float worn = max(smoothstep(0.36, 0.5, abs(unit.z)), smoothstep(0.46, 0.5, abs(unit.x)));
	ALBEDO = mix(light.rgb, dark.rgb, 0.35 * seed + 0.3 * grain + 0.25 * worn);
	ROUGHNESS = 0.9;
	SPECULAR = 0.2;
}
";

struct Wood(Gd<ShaderMaterial>);

impl Default for Wood {
    fn default() -> Self {
        let (mut material, mut shader) = (ShaderMaterial::new_gd(), Shader::new_gd());
        shader.set_code(WOOD);
        material.set_shader(&shader);
        Self(material)
    }
}

pub fn wood() -> Gd<Material> {
    state::<Wood>().0.clone().upcast()
}

/// `repeats` undoes the way that a primitive mesh shares a texture out among its faces.
pub fn matte(texture: Option<&Gd<Texture2D>>, repeats: Vector2) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_specular(0.2);
    if let Some(texture) = texture {
        material.set_texture(TextureParam::ALBEDO, texture);
        material.set_uv1_scale(Vector3::new(repeats.x, repeats.y, 1.0));
    }
    material
}
