extends "res://tests/support/suite.gd"
## Kick, sustain and the 2D options.


func test_a_kick_peaks_on_the_next_step_at_any_frame_rate():
	for in_3d in [false, true]:
		var later = []
		for rate in [30, 60, 120, 240]:
			var shake = shaker(in_3d, {auto_process = false, noise_seed = rate})
			shake.kick(Vector2(0, 5))
			shake.step(1.0 / rate)
			near(offset_of(shake.camera), Vector2(0, -0.12) if in_3d else Vector2(0, 20))
			for frame in rate / 10 - 1:
				shake.step(1.0 / rate)
			later.append(offset_of(shake.camera))
			near(later[-1], later[0])


func test_a_kick_scales_springs_back_and_shows_in_view_mode():
	var shake = shaker(false, {apply_mode = ScreenShake2D.APPLY_VIEW})
	var heard = record(shake, ["started", "settled"])
	shake.kick(Vector2.ZERO)
	equal(heard, [])
	shake.kick(Vector2.LEFT, 0.5)
	var path = []
	for frame in 20:
		await frames(1)
		path.append(shake.sample()[0].x)
		equal(shake.camera.offset, Vector2.ZERO)
	equal([path[0], path[-1], heard], [-14.0, 0.0, ["started", "settled"]])
	between(path.max(), 1.0, 4.0, "the overshoot")


func test_a_kick_is_along_the_screen_on_a_turned_camera():
	var shake = shaker()
	shake.camera.rotation = PI / 2
	await frames(1)
	shake.kick(Vector2.DOWN)
	await frames(1)
	near(
		get_viewport().canvas_transform * Vector2.ZERO,
		get_viewport().get_visible_rect().size / 2 - Vector2(0, 20),
		1e-3
	)


func test_a_kick_adds_to_trauma_and_settled_waits_for_both():
	var plain = shaker(false, {trauma = 0.1})
	var kicked = shaker(false, {trauma = 0.1})
	var heard = record(kicked, ["settled"])
	kicked.kick(Vector2.RIGHT)
	await frames(1)
	near(kicked.camera.offset, plain.camera.offset + Vector2(28, 0))
	await frames(8)
	equal([kicked.trauma, heard], [0.0, []])
	await frames(10)
	equal(heard, ["settled"])


func test_sustain_holds_trauma_until_cleared():
	for in_3d in [false, true]:
		var shake = shaker(in_3d)
		var heard = record(shake, ["started", "settled"])
		shake.sustain = 0.4
		equal(shake.trauma, 0.4)
		shake.add_trauma(0.3)
		await frames(60)
		equal([shake.trauma, heard], [0.4, ["started"]])
		shake.sustain = 0.0
		await frames(30)
		equal(heard, ["started", "settled"])
		shake.sustain = 0.5
		shake.kick(Vector2.UP)
		shake.stop()
		equal([shake.sustain, shake.trauma, shake.sample()[0]], [0.0, 0.0, Vector2.ZERO])


func test_whole_pixels():
	for mode in 2:
		var shake = shaker(false, {whole_pixels = true, sustain = 0.8, apply_mode = mode})
		var seen = {}
		for frame in 30:
			await frames(1)
			var offset = shake.sample()[0] if mode else shake.camera.offset
			equal([offset, shake.sample()[1]], [offset.round(), 0.0])
			seen[offset] = true
		check(seen.size() > 15)


func test_the_same_size_on_screen_at_any_zoom():
	for ignore_zoom in [false, true]:
		var shake = shaker(false, {ignore_zoom = ignore_zoom})
		shake.camera.zoom = Vector2(4, 4)
		shake.kick(Vector2.RIGHT)
		await frames(1)
		equal(shake.camera.offset.x, 7.0 if ignore_zoom else 28.0)


func test_staying_inside_the_limits():
	var shake = shaker(false, {stay_in_limits = true, sustain = 1.0})
	add(ScreenShake2D.new(), {sustain = 1.0, noise_seed = 9}, shake.camera)
	var screen = get_viewport().get_visible_rect()
	var limits = Rect2(Vector2.ZERO, screen.size + Vector2(9, 500))
	add(
		shake.camera,
		{limit_left = 0, limit_top = 0, limit_right = limits.end.x, limit_bottom = limits.end.y},
		null
	)
	shake.camera.position = screen.size / 2 + Vector2(4, 250)
	var reach = Vector2.ZERO
	for frame in 90:
		await frames(1)
		check(limits.grow(0.01).encloses(get_viewport().canvas_transform.affine_inverse() * screen))
		reach = reach.max(shake.camera.offset.abs())
	check(reach.x <= 5.01 and reach.y > 10.0, str(reach))
