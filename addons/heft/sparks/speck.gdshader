// An unlit box in its particle's colour. A BoxMesh and a StandardMaterial3D would do the same, but an
// export template that was built without 3D has neither, and could then load no preset with sparks.
shader_type spatial;
render_mode unshaded;

uniform vec3 size = vec3(1.0);

void vertex() {
	VERTEX *= size;
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
}
