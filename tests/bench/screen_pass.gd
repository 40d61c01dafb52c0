extends "res://tests/support/pixels.gd"
## The part of `cargo xtask bench` that needs a window. docs/performance.md explains the method.

const PLAIN = """shader_type canvas_item;
uniform sampler2D screen : hint_screen_texture, filter_linear;
void fragment() { COLOR = texture(screen, SCREEN_UV + 0.01 * (SCREEN_UV - 0.5)); }"""
const ROUNDS = 7
const FRAMES = 20


func _ready():
	Heft.max_flash_rate = 0.0
	DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
	var victim = add(Node2D.new(), {position = get_viewport().get_visible_rect().get_center()})
	var look = add(ShaderMaterial.new(), {shader = add(Shader.new(), {code = PLAIN}, null)}, null)
	var plain = add(ColorRect.new(), {material = look, size = victim.position * 2})
	var tints = [HeftScreenFlash.new(), HeftVignette.new()]
	var rings = range(4).map(func(_at): return HeftShockwave.new())
	var cases = {
		"nothing": [],
		"one plain full-screen shader": [],
		"a flash and a vignette": tints,
		"those and 4 shockwaves": tints + rings,
		"those and aberration": tints + rings + [HeftAberration.new()],
		"an impact frame": [HeftImpactFrame.new()],
	}
	var samples = cases.keys().map(func(_title): return [])
	for turn in ROUNDS:
		for at in cases.size():
			plain.visible = at == 1
			samples[at].append(await _frame_time(cases.values()[at], victim))
	samples.map(func(series): series.sort())
	var net = samples.map(func(series): return series[ROUNDS / 2] - samples[0][ROUNDS / 2])
	print("The screen pass on %s, net of an empty frame" % RenderingServer.get_video_adapter_name())
	for at in range(1, cases.size()):
		print("  %s: %.2f ms, %.2f×" % [cases.keys()[at], net[at], net[at] / net[1]])
	print("  goal 1.5×: %s" % ("met" if net.max() <= 1.5 * net[1] else "MISSED"))
	get_tree().quit()


## In milliseconds. Reading the picture back waits for the renderer to finish.
func _frame_time(effects, victim):
	var start = 0
	for frame in FRAMES + 3:
		await frames(1)
		Heft.clear(victim)
		effects.map(func(effect): effect.play(victim))
		if frame in [2, FRAMES + 2]:
			await shot()
			start = Time.get_ticks_usec() - start
	return start / 1000.0 / FRAMES
