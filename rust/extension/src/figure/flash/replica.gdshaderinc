// The main features of a standard material. It comes after shape.gdshaderinc.
render_mode cull_disabled;

uniform vec4 albedo : source_color;
uniform sampler2D albedo_map : source_color, hint_default_white, FILTER;
uniform bool has_vertex_color;
uniform bool is_unshaded;
// Each is its map's channels, weighted.
uniform vec4 metal;
uniform sampler2D metal_map : hint_default_white, FILTER;
uniform vec4 rough;
uniform sampler2D rough_map : hint_default_white, FILTER;
uniform float bumps;
uniform sampler2D bump_map : hint_normal, FILTER;
uniform vec4 glow : source_color;
uniform float glow_energy;
uniform sampler2D glow_map : source_color, hint_default_black, FILTER;

void fragment() {
	if (shape_at(UV, COLOR.a, FRONT_FACING) < 0.3) {
		discard;
	}
	vec3 paint = albedo.rgb * texture(albedo_map, UV).rgb * (has_vertex_color ? COLOR.rgb : vec3(1.0));
	ALBEDO = is_unshaded ? vec3(0.0) : paint;
	EMISSION = is_unshaded ? paint : (glow.rgb + texture(glow_map, UV).rgb) * glow_energy;
	SPECULAR = is_unshaded ? 0.0 : 0.5;
	METALLIC = dot(texture(metal_map, UV), metal);
	ROUGHNESS = dot(texture(rough_map, UV), rough);
	if (bumps != 0.0) {
		vec2 slope = (texture(bump_map, UV).xy * 2.0 - 1.0) * bumps;
		NORMAL = normalize(NORMAL + TANGENT * slope.x + BINORMAL * slope.y);
	}
}
