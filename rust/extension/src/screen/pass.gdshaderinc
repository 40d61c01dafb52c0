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

// In pixel art, the size of a pixel and a corner of one.
uniform vec4 grid;
// Whatever is the same for every pixel has been worked out already.
uniform vec2 pixels;
uniform vec2 to_heights;
uniform vec4 wash : source_color;
uniform vec4 vignette : source_color;
// Left, right, top and bottom.
uniform vec4 edges;
uniform float vignette_steepness;
// The middle, and two terms that turn the square of a distance into -1 to 1 across the ring.
uniform vec4 rings[4];
uniform float ring_pulls[4];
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
	float outward = clamp(1.0 - inward * vignette_steepness, 0.0, 1.0);
	return mix(vec4(vignette.rgb, 1.0) * strength * outward * outward, vec4(wash.rgb, 1.0), wash.a);
}

#define RING(at) pull(spot - rings[at].xy, rings[at].zw, ring_pulls[at])

vec2 pull(vec2 ray, vec2 terms, float strength) {
	float across = dot(ray * ray, to_heights * to_heights) * terms.x - terms.y;
	float rest = max(1.0 - across * across, 0.0);
	return ray * (-strength * across * rest * rest);
}

vec2 in_whole_pixels(vec2 shift) {
#ifdef PIXEL_ART
	return round(shift * pixels) * grid.xy;
#else
	return shift;
#endif
}

void fragment() {
#ifdef PIXEL_ART
	vec2 cell = floor((SCREEN_UV - grid.zw) * pixels);
	vec2 spot = (cell + 0.5) * grid.xy + grid.zw;
#else
	vec2 cell = FRAGCOORD.xy;
	vec2 spot = SCREEN_UV;
#endif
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
	vec3 other = texture(screen, SCREEN_UV + in_whole_pixels((focus - spot) * (0.04 + 0.12 * line))).rgb;
	float brightness = dot(own.rgb, vec3(0.3, 0.55, 0.15));
	bool stands_out = brightness > dot(other, vec3(0.3, 0.55, 0.15)) * (1.6 - grey.r) + 0.04 * grey.r;
	bool is_streak = line > 0.8 && dot(ray, ray) > (1.05 - line) * 1.2;
	vec3 tone = (stands_out || brightness > 0.7 + 0.4 * grey.r) != is_streak ? light.rgb : dark.rgb;
	COLOR = mix(own * (1.0 - tint.a) + tint, vec4(tone, 1.0), dark.a);
#else
	// A loop costs several times as much. With a smear, which hides small rings, there is time only for the strongest.
	vec2 shift = RING(0);
#ifdef BEND
	shift += RING(1) + RING(2) + RING(3);
	vec4 seen = texture(screen, SCREEN_UV + in_whole_pixels(shift));
#else
	// Two samples on the way to the focus. Fringes take red from one and blue from the other. A blur takes their
	// mean, and slides them by a different amount for each pixel, so that they do not show as two pictures.
	vec2 stride = (focus - spot) * smear;
	shift += stride * blur_share * (fract(dot(cell, vec2(0.7548777, 0.5698403))) * 2.0 + 1.0);
	vec4 outer = texture(screen, SCREEN_UV + in_whole_pixels(shift - stride));
	vec4 inner = texture(screen, SCREEN_UV + in_whole_pixels(shift + stride));
	vec4 seen = mix(outer, inner, vec4(1.0 - blur_share / 2.0, 0.5, blur_share / 2.0, 0.5));
#endif
	COLOR = seen * (1.0 - tint.a) + tint;
#endif
}
