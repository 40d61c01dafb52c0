# run: render every-setting
extends "res://tests/support/suite.gd"
## Each of the runner's settings really reaches the engine.


func test_the_engine_runs_as_the_words_say():
	equal(get_tree().physics_interpolation, "interpolated" in words)
	equal(hertz(), 120 if "120hz" in words else 60)
	await frames(10)
	near(get_process_delta_time(), 1.0 / fps(), 1e-6)
	var root = get_tree().root
	equal(root.get_visible_rect().size, Vector2(320, 240))
	equal(
		[
			root.content_scale_mode == Window.CONTENT_SCALE_MODE_VIEWPORT,
			root.size == Vector2i(640, 480),
			root.snap_2d_transforms_to_pixel,
			root.snap_2d_vertices_to_pixel
		],
		range(4).map(func(_at): return "pixel-art" in words)
	)
