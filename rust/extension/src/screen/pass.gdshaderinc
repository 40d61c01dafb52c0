shader_type canvas_item;

// Colours are multiplied by their alpha, as those of a see-through viewport are. Places are in shares of the
// screen, and lengths in screen heights.
#ifdef TINT
render_mode unshaded, blend_premul_alpha;
#else
render_mode unshaded, blend_disabled;
// Nearest, so that pixel art stays sharp.
uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;
#endif

// The size of a pixel of pixel art, or 0, and a corner of one.
uniform vec4 grid;
uniform vec4 wash : source_color;
uniform vec4 vignette : source_color;
// Left, right, top and bottom.
uniform vec4 edges;
uniform float vignette_width;
// The middle, the radius, and 1 over half of the thickness.
uniform vec4 rings[MOST_RINGS];
uniform float ring_shifts[MOST_RINGS];
uniform int ring_count;
uniform vec2 focus;
uniform float smear;
uniform float blur_share;
// The alpha of the dark tone is the strength of both.
uniform vec4 dark : source_color;
uniform vec4 light : source_color;
// It is a half as written, and less where the viewport holds linear colour.
uniform vec4 grey : source_color = vec4(0.5);

float noise(float seed) {
	float spread = fract(seed * 0.6180339);
	return fract(spread * spread * 97.31);
}

vec4 tints(vec2 spot) {
	vec2 from_middle = spot * 2.0 - 1.0;
	vec2 squares = from_middle * from_middle;
	vec2 sides = mix(edges.xz, edges.yw, step(0.0, from_middle));
	float strength = dot(sides, squares) / (squares.x + squares.y + 1e-6);
	// This is 0 at the edges and 1 in the middle, with round corners in between.
	float inward = (1.0 - squares.x) * (1.0 - squares.y);
	float outward = clamp(1.0 - inward / (vignette_width * (2.0 - vignette_width) + 1e-6), 0.0, 1.0);
	return mix(vec4(vignette.rgb, 1.0) * strength * outward * outward, vec4(wash.rgb, 1.0), wash.a);
}

void fragment() {
	vec2 pixel = max(grid.xy, SCREEN_PIXEL_SIZE);
	vec2 cell = floor((SCREEN_UV - grid.zw) / pixel);
	vec2 spot = (cell + 0.5) * pixel + grid.zw;
	vec2 to_heights = vec2(SCREEN_PIXEL_SIZE.y / SCREEN_PIXEL_SIZE.x, 1.0);
	vec4 tint = tints(spot);

#if defined(TINT)
	COLOR = tint;
#elif defined(TWO_TONE)
	// Lines of speed run out from the point of contact. No one brightness divides every game's picture well,
	// so a pixel is light if it is brighter than another on its line.
	vec2 ray = (spot - focus) * to_heights;
	float turn = ray.x / (abs(ray.x) + abs(ray.y) + 1e-6) + step(0.0, ray.y) * 3.0;
	float line = noise(floor(turn * 48.0));
	vec4 own = texture(screen, SCREEN_UV);
	vec3 other = texture(screen, SCREEN_UV + round((focus - spot) * (0.04 + 0.12 * line) / pixel) * pixel).rgb;
	float brightness = dot(own.rgb, vec3(0.3, 0.55, 0.15));
	bool stands_out = brightness > dot(other, vec3(0.3, 0.55, 0.15)) * (1.6 - grey.r) + 0.04 * grey.r;
	bool is_streak = line > 0.8 && dot(ray, ray) > (1.05 - line) * 1.2;
	vec3 tone = (stands_out || brightness > 0.7 + 0.4 * grey.r) != is_streak ? light.rgb : dark.rgb;
	COLOR = mix(own * (1.0 - tint.a) + tint, vec4(tone, 1.0), dark.a);
#else
	vec2 shift = vec2(0.0);
	for (int at = 0; at < ring_count; at++) {
		vec2 ray = (spot - rings[at].xy) * to_heights;
		float squared = dot(ray, ray) + 1e-9;
		float inverse = inversesqrt(squared);
		float across = clamp((squared * inverse - rings[at].z) * rings[at].w, -1.0, 1.0);
		float rest = 1.0 - across * across;
		shift -= ray * (inverse * ring_shifts[at] * 3.5 * across * rest * rest);
	}
	shift /= to_heights;
#ifdef BEND
	vec4 seen = texture(screen, SCREEN_UV + round(shift / pixel) * pixel);
#else
	// Three samples on the way to the focus. Fringes take a channel from each. A blur takes their mean, and
	// slides them by a different amount for each pixel, so that they do not show as three pictures.
	vec2 stride = (focus - spot) * smear / 2.0;
	shift += stride * blur_share * (fract(dot(cell, vec2(0.7548777, 0.5698403))) + 0.5);
	vec4 outer = texture(screen, SCREEN_UV + round((shift - stride) / pixel) * pixel);
	vec4 middle = texture(screen, SCREEN_UV + round(shift / pixel) * pixel);
	vec4 inner = texture(screen, SCREEN_UV + round((shift + stride) / pixel) * pixel);
	vec4 seen = mix(vec4(inner.r, middle.g, outer.b, middle.a), (outer + middle + inner) / 3.0, blur_share);
#endif
	COLOR = seen * (1.0 - tint.a) + tint;
#endif
}
