// A pass over a standard material or a sprite. It comes after shape.gdshaderinc.
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;

uniform vec4 heft_flash : source_color;
uniform bool is_rim;

void fragment() {
	// A billboard has no side that turns away.
	float rim = billboard == 0 ? smoothstep(0.15, 0.7, 1.0 - abs(dot(NORMAL, VIEW))) : 0.5;
	ALBEDO = heft_flash.rgb;
	ALPHA = heft_flash.a * shape_at(UV, COLOR.a, FRONT_FACING) * (is_rim ? rim : 1.0);
}
