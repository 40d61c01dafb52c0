// The pixels that a standard material or a sprite covers.
uniform sampler2D outline : hint_default_white, FILTER;
uniform vec4 uv_scale_and_offset;
uniform bool has_vertex_alpha;
uniform float opacity;
// Below this alpha a pixel is cut away, and the rest are solid. Negative for none.
uniform float cut;
uniform bool is_additive;
// A BaseMaterial3D.CullMode.
uniform int cull;
// A BaseMaterial3D.BillboardMode.
uniform int billboard;
uniform bool keeps_scale;
uniform bool fixed_size;
uniform float grow;
// A BaseMaterial3D's fov_override, or 0 for none, and its z_clip_scale.
uniform float own_fov;
uniform float depth_scale;

void vertex() {
	UV = UV * uv_scale_and_offset.xy + uv_scale_and_offset.zw;
	if (billboard != 0) {
		mat3 facing = mat3(INV_VIEW_MATRIX);
		if (billboard == 2) {
			vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), facing[2]));
			facing = mat3(right, vec3(0.0, 1.0, 0.0), cross(right, vec3(0.0, 1.0, 0.0)));
		}
		if (keeps_scale) {
			facing[0] *= length(MODEL_MATRIX[0].xyz);
			facing[1] *= length(MODEL_MATRIX[1].xyz);
			facing[2] *= length(MODEL_MATRIX[2].xyz);
		}
		MODELVIEW_MATRIX = VIEW_MATRIX
			* mat4(vec4(facing[0], 0.0), vec4(facing[1], 0.0), vec4(facing[2], 0.0), MODEL_MATRIX[3]);
	}
	if (fixed_size) {
		bool is_orthogonal = PROJECTION_MATRIX[3][3] != 0.0;
		float size = is_orthogonal ? abs(1.0 / PROJECTION_MATRIX[1][1]) : -MODELVIEW_MATRIX[3].z;
		MODELVIEW_MATRIX[0] *= size;
		MODELVIEW_MATRIX[1] *= size;
		MODELVIEW_MATRIX[2] *= size;
	}
	// An overlay is a hair nearer in depth only, or rounding lets the surface show through in specks.
	vec4 seen = MODELVIEW_MATRIX * vec4(VERTEX + NORMAL * grow, 1.0);
	vec4 nearer = PROJECTION_MATRIX * vec4(seen.xy, seen.z * NEARER, 1.0);
	POSITION = PROJECTION_MATRIX * seen;
	POSITION.z = mix(1.0, nearer.z / nearer.w, depth_scale) * POSITION.w;
	if (own_fov > 0.0) {
		POSITION.xy /= abs(PROJECTION_MATRIX[1][1]) * tan(radians(own_fov) / 2.0);
	}
}

float shape_at(vec2 uv, float vertex_alpha, bool is_front) {
	vec4 texel = texture(outline, uv);
	float shape = opacity * texel.a * (has_vertex_alpha ? vertex_alpha : 1.0);
	if (cut >= 0.0) {
		shape = step(cut, shape);
	}
	if (is_additive) {
		shape *= max(texel.r, max(texel.g, texel.b));
	}
	return cull == (is_front ? 1 : 0) ? 0.0 : shape;
}
