# run: render every-setting
# run: render forward
extends "res://tests/support/pixels.gd"
## Zoom punches, and the nodes that stay still while the view shakes.

const LENSES = [
	{fov = 60.0},
	{fov = 70.0, keep_aspect = Camera3D.KEEP_WIDTH},
	{projection = Camera3D.PROJECTION_ORTHOGONAL, size = 12.0},
	{projection = Camera3D.PROJECTION_FRUSTUM, size = 1.0, near = 1.0}
]


func test_a_punch_grows_the_picture_and_returns_in_every_kind_of_view():
	for lens in [null] + LENSES:
		var level = _level(lens)
		var camera = level.get_child(0)
		await frames(2)
		var before = await shot()
		var rest = blob(before, Color.RED)
		var properties = var_to_str(camera)
		await frames(1)
		Heft.punch_zoom(camera, 0.5, 0.2)
		var grown = await find(Color.RED)
		near(grown.bounds.size, rest.bounds.size * 1.5, 3.0, str(lens))
		near(grown.centre - CENTRE, (rest.centre - CENTRE) * 1.5, 1.5, str(lens))
		equal([var_to_str(camera), Heft.sample_zoom(camera)], [properties, 1.5])
		await ends_as(before)
		level.free()


func test_a_punch_works_under_code_that_assigns_the_zoom_every_frame():
	for lens in [null, LENSES[0]]:
		var level = _level(lens)
		var camera = level.get_child(0)
		var key = "fov" if lens else "zoom"
		var values = [30.0, 30.001] if lens else [Vector2(2, 2), Vector2(2.001, 2.001)]
		each(func(_delta): camera.set(key, values[Engine.get_process_frames() % 2])).reparent(level)
		await frames_at_60(4)
		var rest = await find(Color.RED)
		await frames(1)
		Heft.shake_strength = 0.5
		Heft.punch_zoom(camera, 0.1, 100.0)
		Heft.punch_zoom(camera, 0.4, 100.0)
		await frames(5)
		near((await find(Color.RED)).bounds.size, rest.bounds.size * 1.2, 3.0)
		Heft.clear(camera)
		near((await find(Color.RED)).bounds.size, rest.bounds.size, 1.5)
		level.free()


func test_a_punch_waits_for_a_pause_and_zooming_out_keeps_to_the_limits():
	var camera = add(Camera2D.new(), {limit_left = -176})
	add(ScreenShake2D.new(), {stay_in_limits = true, apply_mode = 1}, camera)
	sprite(Color.RED, {position = Vector2(100, 0)})
	await frames(2)
	Heft.punch_zoom(camera, -0.5)
	get_tree().paused = true
	await frames_at_60(20)
	near((await find(Color.RED)).centre.x, 160 + 100 / 1.1, 1.0)


func test_a_gun_in_the_hand_stays_still_while_the_world_shakes():
	for mode in [null, ScreenShake3D.APPLY_CAMERA, ScreenShake3D.APPLY_VIEW]:
		for is_child in [true, false]:
			var level = _level(LENSES[0])
			var camera = level.get_child(0)
			camera.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
			camera.rotation = Vector3(0.05, 0.1, 0.0)
			if mode != null:
				add(ScreenShake3D.new(), {apply_mode = mode}, camera)
			var hand = add(Node3D.new(), {position = Vector3(0.1, -0.08, -0.4)}, camera)
			cube(Color.GREEN, {scale = Vector3.ONE * 0.04}, hand)
			if not is_child:
				hand.reparent(level)
			hand.add_to_group("heft_steady")
			await _stays_still(camera, "%s %s" % [mode, is_child])
			level.free()


func test_a_crosshair_stays_still_however_it_is_placed():
	for mode in [ScreenShake2D.APPLY_CAMERA, ScreenShake2D.APPLY_VIEW]:
		for kind in ["fixed", "child", "follows"]:
			var level = _level(null)
			var camera = level.get_child(0)
			var cross = sprite(
				Color.GREEN, {position = Vector2(-70, 50)}, camera if kind == "child" else level
			)
			for node in [camera, cross]:
				node.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
			camera.ignore_rotation = false
			add(ScreenShake2D.new(), {apply_mode = mode}, camera)
			cross.add_to_group("heft_steady")
			if kind == "follows":
				var aim = func(_delta):
					cross.position = (
						cross.get_canvas_transform().affine_inverse() * Vector2(90, 170)
					)
				each(aim).reparent(level)
			await _stays_still(camera, "%s %s" % [mode, kind])
			level.free()


## The green thing does, while the red one is thrown about.
func _stays_still(camera, what):
	await frames_at_60(4)
	var before = await shot()
	var rest = [blob(before, Color.GREEN), blob(before, Color.RED)]
	var strays = [0.0, 0.0]
	bare_impact({trauma = 1.0, kick_angles = Vector3(3, 0, 2), zoom_amount = 0.15}).play(camera)
	for look in 3:
		await frames_at_60(2)
		var image = await shot()
		var green = blob(image, Color.GREEN)
		near(green.bounds.size, rest[0].bounds.size, 2.0, what)
		strays[0] = maxf(strays[0], green.centre.distance_to(rest[0].centre))
		strays[1] = maxf(strays[1], blob(image, Color.RED).centre.distance_to(rest[1].centre))
	check(
		strays[0] < (2.0 if "pixel-art" in words else 1.0) and strays[1] > 5.0,
		"%s: %s" % [what, strays]
	)
	Heft.clear(camera)
	await frames_at_60(2)
	near((await find(Color.GREEN)).centre, rest[0].centre, 0.1, what)


## A camera, and a red thing off its centre. With no lens, in 2D.
func _level(lens):
	var level = add(Node.new())
	if lens:
		add(Camera3D.new(), lens.merged({position = Vector3(0, 0, 10)}), level)
		cube(Color.RED, {position = Vector3(1.2, 0.8, 0), scale = Vector3(1.5, 1.5, 0.01)}, level)
	else:
		add(Camera2D.new(), {}, level)
		sprite(Color.RED, {position = Vector2(40, -25)}, level)
	return level
