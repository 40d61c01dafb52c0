// What a Label3D draws with when it faces the camera at a fixed size, but with no fog. The label itself
// sets the uniforms.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_draw_never;

uniform sampler2D texture_albedo : source_color, filter_linear;
uniform ivec2 albedo_texture_size;
// Above 0 for a font that is a distance field.
uniform float msdf_pixel_range;
uniform float msdf_outline_size;

void vertex() {
	vec4 place = MODELVIEW_MATRIX[3];
	bool is_flat = PROJECTION_MATRIX[3][3] != 0.0;
	float size = is_flat ? abs(1.0 / PROJECTION_MATRIX[1][1]) : -place.z;
	MODELVIEW_MATRIX = mat4(vec4(size, 0.0, 0.0, 0.0), vec4(0.0, size, 0.0, 0.0), vec4(0.0, 0.0, size, 0.0), place);
	if (!OUTPUT_IS_SRGB) {
		COLOR.rgb = pow(COLOR.rgb, vec3(2.2));
	}
}

void fragment() {
	vec4 glyph = texture(texture_albedo, UV);
	if (msdf_pixel_range > 0.0) {
		vec3 field = OUTPUT_IS_SRGB ? glyph.rgb : pow(glyph.rgb, vec3(1.0 / 2.2));
		float inside = clamp(field.r, min(field.g, field.b), max(field.g, field.b)) - 0.5;
		float outline = clamp(msdf_outline_size / msdf_pixel_range, 0.0, 0.5 - 1.0 / msdf_pixel_range);
		float steepness = max(msdf_pixel_range / length(fwidth(UV) * vec2(albedo_texture_size)), 1.0);
		glyph = vec4(1.0, 1.0, 1.0, clamp((inside + outline) * steepness + 0.5, 0.0, 1.0));
	}
	ALBEDO = glyph.rgb * COLOR.rgb;
	ALPHA = glyph.a * COLOR.a;
}
