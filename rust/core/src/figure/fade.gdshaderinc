
uniform vec4 heft_fade;
uniform vec4 heft_edge : source_color;
varying vec3 heft_spot;

float heft_hash(vec3 cell) {
	cell = fract(cell * vec3(0.1873, 0.2417, 0.1531) + 0.37);
	cell += dot(cell, cell.zxy + 23.19);
	return fract((cell.x + cell.y) * cell.z);
}

float heft_noise(vec3 at) {
	vec3 cell = floor(at);
	vec3 share = smoothstep(0.0, 1.0, at - cell);
	float sum = 0.0;
	for (int corner = 0; corner < 8; corner++) {
		vec3 side = vec3(ivec3(corner, corner >> 1, corner >> 2) & ivec3(1));
		vec3 weight = mix(1.0 - share, share, side);
		sum += heft_hash(cell + side) * weight.x * weight.y * weight.z;
	}
	return sum;
}

vec3 heft_scaled(mat4 model, vec3 vertex) {
	return vertex * vec3(length(model[0].xyz), length(model[1].xyz), length(model[2].xyz));
}

vec2 heft_burn(vec3 spot, vec4 fade) {
	if (fade.y == 0.0) {
		return vec2(1.0 - fade.x, 0.0);
	}
	vec3 at = (fade.z > 0.0 ? floor(spot) : spot) / fade.y;
	float fuel = clamp(1.1 * heft_noise(at) + 0.5 * heft_noise(at * 2.7) - 0.3, 0.01, 0.99);
	float left = fuel - fade.x;
	return vec2(step(0.0, left), step(left, min(0.1, fade.x)));
}

bool heft_is_gone(float left, vec2 pixel) {
	return left <= fract(dot(floor(pixel), vec2(0.75487767, 0.56984029)));
}
