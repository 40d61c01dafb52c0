# run: render every-setting
# run: render forward
extends "res://tests/support/pixels.gd"
## Driven cameras and APPLY_VIEW, from rendered pixels. Each case runs with no kick, and with one in
## each mode. The picture has to differ by the whole kick and then not at all. With APPLY_VIEW the
## camera has to take the same path too.

const VIEW = {apply_mode = 1}
const KICK_2D = Vector2(-28, 0)


func test_assigned_offset_and_rotation():
	for in_physics in [false, true]:
		for priority in [-1, 1]:
			await _compare(
				func(camera): each(_assign.bind(camera), in_physics, priority).reparent(camera)
			)


func test_assigned_once_mid_shake():
	await _compare(
		func(camera): create_tween().tween_callback(_assign.bind(0.0, camera)).set_delay(0.08)
	)


func test_a_lerp():
	await _compare(
		func(camera):
			(
				each(func(_delta): camera.offset = camera.offset.lerp(Vector2(30, 20), 0.1))
				. reparent(camera)
			)
	)


func test_a_tween():
	await _compare(
		func(camera): camera.create_tween().tween_property(camera, "offset", Vector2(40, 10), 0.5)
	)


func test_an_animation_player():
	await _compare(_animate)


func test_a_follow_camera_at_priority_300():
	await _compare(func(camera): each(_follow.bind(camera), false, 300).reparent(camera))


func test_smoothing():
	await _compare(_smooth)


func test_physics_interpolation():
	get_tree().physics_interpolation = true
	await _compare(func(camera): each(_follow.bind(camera), true).reparent(camera))
	await _compare(func(camera): each(_orbit.bind(camera), true).reparent(camera), true)


func test_look_at_every_frame():
	await _compare(func(camera): each(_orbit.bind(camera)).reparent(camera), true)


func test_mouse_look_straight_down_yaws_without_rolling_and_aim_stays():
	var camera = add(flat_camera(), {position = Vector3(0, 10, 0)}, null)
	var settings = {max_offset = Vector2.ZERO, max_angles = Vector3(0, 30, 0), sustain = 1.0}
	var shake = add(ScreenShake3D.new(), VIEW.merged(settings), camera)
	each(func(_delta): camera.rotation.x = clampf(camera.rotation.x - 2.0, -PI / 2, PI / 2))
	cube(Color.RED, {position = Vector3(3, 0, 0)})
	await frames(1)
	var aim = [camera.project_ray_origin(CENTRE), camera.project_ray_normal(CENTRE)]
	for frame in 8:
		var mark = await find(Color.RED)
		var yaw = shake.sample()[1].y
		near(mark.centre, CENTRE + Vector2(20 * (3 * cos(yaw) + 10 * sin(yaw)), 0), 1.0)
		equal([camera.project_ray_origin(CENTRE), camera.project_ray_normal(CENTRE)], aim)


func test_both_modes_draw_the_same_noise_and_roll_with_two_shakers():
	sprite(Color.RED, {position = Vector2(90, 40)})
	var paths = [[], []]
	for mode in 2:
		var shake = shaker(false, {apply_mode = mode, trauma = 1.0, max_roll_degrees = 15.0})
		add(ScreenShake2D.new(), {apply_mode = mode, trauma = 0.8, noise_seed = 3}, shake.camera)
		for frame in 6:
			paths[mode].append((await find(Color.RED)).centre)
		shake.camera.free()
		await frames(1)
	for frame in 6:
		near(paths[1][frame], paths[0][frame], 1.0)
	check(paths[1][0].distance_to(paths[1][4]) > 3.0)


func test_parallax_layers_follow():
	var shake = shaker(false, VIEW)
	sprite(Color.RED, {}, add(Parallax2D.new(), {scroll_scale = Vector2(0.5, 0.5)}))
	var layer = add(
		ParallaxLayer.new(), {motion_scale = Vector2(0.25, 0.25)}, add(ParallaxBackground.new())
	)
	sprite(Color.BLUE, {position = Vector2(0, 100)}, layer)
	shake.camera.position.x = 4.0
	await frames_at_60(3)
	var before = await shot()
	shake.kick(Vector2.RIGHT)
	var during = await shot()
	await shake.settled
	var after = await shot()
	for row in [[Color.RED, 0.5], [Color.BLUE, 0.25]]:
		check(blob(before, row[0]).count == 400)
		near(blob(during, row[0]).centre - blob(before, row[0]).centre, KICK_2D * row[1], 0.6)
	check(after.get_data() == before.get_data())


func test_roll_does_not_throw_a_parallax_background_far_from_the_origin():
	var layer = add(
		ParallaxLayer.new(), {motion_scale = Vector2(0.5, 0.5)}, add(ParallaxBackground.new())
	)
	sprite(Color.BLUE, {position = Vector2(5080, 60)}, layer)
	for mode in 2:
		var shake = shaker(false, {apply_mode = mode, max_offset = Vector2.ZERO})
		shake.camera.position.x = 10000.0
		await frames_at_60(3)
		var rest = await find(Color.BLUE)
		shake.add_trauma(1.0)
		for frame in 8:
			near((await find(Color.BLUE)).centre, rest.centre, 1.0)
		check(rest.count == 400 and shake.sample()[1] != 0.0)
		shake.camera.free()


func test_split_screen_shakes_one_player():
	sprite(Color.RED)
	var screen = {
		size = Vector2i(160, 120),
		world_2d = get_viewport().world_2d,
		render_target_update_mode = SubViewport.UPDATE_ALWAYS
	}
	var views = [add(SubViewport.new(), screen), add(SubViewport.new(), screen)]
	shaker(false, VIEW, views[1])
	shaker(false, VIEW, views[0]).kick(Vector2.RIGHT)
	near((await find(Color.RED, views[0])).centre, CENTRE / 2 + KICK_2D, 0.1)
	near((await find(Color.RED, views[1])).centre, CENTRE / 2, 0.1)


func test_changing_or_freeing_the_current_camera_mid_shake():
	sprite(Color.RED)
	var shake = shaker(false, VIEW.merged({auto_process = false}))
	var other = add(Camera2D.new())
	shake.kick(Vector2.RIGHT)
	shake.step(STEP)
	for row in [[other, Vector2.ZERO], [shake.camera, KICK_2D]]:
		row[0].make_current()
		near((await find(Color.RED)).centre, CENTRE + row[1], 0.1)
	shake.camera.free()
	near((await find(Color.RED)).centre, CENTRE, 0.1)


func test_with_no_node_in_low_processor_mode():
	sprite(Color.RED)
	add(Camera2D.new())
	await shot()
	OS.low_processor_usage_mode = true
	await frames(5)
	var drawn = Engine.get_frames_drawn()
	Heft.shake(self, 1.0)
	await frames_at_60(50)
	check(Engine.get_frames_drawn() - drawn >= frames_in(1 / 1.4))
	near(blob(get_viewport().get_texture().get_image(), Color.RED).centre, CENTRE, 0.1)
	OS.low_processor_usage_mode = false


func test_the_limits_hold_in_view_mode():
	sprite(Color.RED, {position = CENTRE})
	var shake = shaker(false, VIEW.merged({stay_in_limits = true}))
	add(shake.camera, {position = CENTRE, limit_left = -6}, null)
	await frames_at_60(2)
	shake.kick(Vector2.LEFT)
	near((await find(Color.RED)).centre, CENTRE + Vector2(6, 0), 0.1)


func _compare(drive, in_3d = false):
	var mark = cube(Color.RED) if in_3d else sprite(Color.RED)
	var runs = []
	for mode in [null, ScreenShake2D.APPLY_VIEW, ScreenShake2D.APPLY_CAMERA]:
		# All runs begin at the same point between two ticks.
		await frames(12 - Engine.get_process_frames() % 12)
		var callback = (
			Camera2D.CAMERA2D_PROCESS_PHYSICS
			if get_tree().physics_interpolation
			else Camera2D.CAMERA2D_PROCESS_IDLE
		)
		var camera = (
			flat_camera()
			if in_3d
			else add(Camera2D.new(), {ignore_rotation = false, process_callback = callback})
		)
		var shake = (
			add(ScreenShake3D.new(), {max_offset = Vector2(1.4, 1)}, camera)
			if in_3d
			else add(ScreenShake2D.new(), {}, camera)
		)
		shake.apply_mode = mode if mode else 0
		drive.call(camera)
		var run = {path = [], marks = []}
		var last = frames_in(0.4) - 1
		for frame in last + 1:
			if mode != null and frame == 3:
				shake.kick(Vector2.RIGHT)
			var image = await shot()
			run.path.append([camera.transform, offset_of(camera), get_viewport().canvas_transform])
			if frame in [3, 14, last]:
				run.marks.append(blob(image, Color.RED).centre)
		runs.append(run)
		camera.free()
	check(runs[0].path == runs[1].path, "the camera's own path")
	check(runs[0].path[0] != runs[0].path[-1], "the driver moved the camera")
	near(runs[1].marks[0] - runs[0].marks[0], KICK_2D, 1.0)
	equal(runs[1].marks[2], runs[0].marks[2])
	for at in 3:
		near(runs[2].marks[at], runs[1].marks[at], 1.0, "the default mode")
	mark.free()


func _assign(_delta, camera):
	camera.offset = Vector2(12, -7) + Vector2.RIGHT * _count(camera)
	camera.rotation = 0.02


func _follow(_delta, camera):
	camera.offset = Vector2(0, 5)
	camera.global_transform = Transform2D(0.0, Vector2(_count(camera), 0))


func _orbit(_delta, camera):
	camera.look_at_from_position(Vector3(_count(camera) * 0.05, 0, 10), Vector3.ZERO)


func _smooth(camera):
	add(camera, {position_smoothing_enabled = true, rotation_smoothing_enabled = true}, null)
	add(camera, {position = Vector2(50, 20), rotation = 0.04}, null)


func _animate(camera):
	var animation = Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), ".:offset")
	animation.track_insert_key(0, 0.0, Vector2.ZERO)
	animation.track_insert_key(0, 1.0, Vector2(60, 30))
	var player = add(AnimationPlayer.new(), {}, camera)
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("pan", animation)
	player.play("pan")


func _count(camera):
	camera.set_meta("count", camera.get_meta("count", 0) + 1)
	return camera.get_meta("count")
