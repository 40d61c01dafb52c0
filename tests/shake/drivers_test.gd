# run: fps=60
# run: fps=144
# run: interpolated 120hz
extends "res://tests/support/suite.gd"
## A default shake node on a camera that something else writes. Each driver runs on two cameras at
## once, of which one is shaken, and the two have to end in the same place.


func test_one_write_in_2d():
	for write in [
		func(camera): camera.offset = Vector2(0, -40),
		func(camera): camera.offset = Vector2(PI, -exp(3.0)),
		func(camera): camera.offset = Vector2.ZERO,
		func(camera): camera.offset.x = 25.5,
		func(camera): camera.offset.y = sqrt(900.5),
		func(camera): camera.offset += Vector2(10, -2.5),
		func(camera): camera.offset.x -= 0.3,
		func(camera): camera.rotation = 0.2,
		func(camera): camera.rotation = Vector2(3, 1).angle(),
		func(camera): camera.rotation_degrees += 15.0,
		func(camera): camera.look_at(Vector2(300, 100)),
		func(camera): camera.global_transform = Transform2D(0.0, Vector2(50, 9)),
	]:
		await _compare(false, write, 1)


func test_one_write_in_3d():
	for write in [
		func(camera): camera.transform = Transform3D(Basis(), Vector3.UP),
		func(camera): camera.basis = Basis(Vector3(1, 2, 3).normalized(), 0.7),
		func(camera): camera.look_at(Vector3(3, 1, -3)),
		func(camera): camera.rotation.x = 0.2,
		func(camera): camera.rotation_degrees.y = 135.0,
		func(camera): camera.rotation += Vector3(0.1, 0.2, 0.3),
		func(camera): camera.rotate_y(sqrt(0.5)),
		func(camera): camera.rotate_x(-sqrt(0.1)),
		func(camera): camera.rotate_object_local(Vector3.RIGHT, sqrt(0.3)),
		func(camera): camera.h_offset = 0.5,
		func(camera): camera.v_offset += 0.25,
	]:
		await _compare(true, write, 1)


func test_a_write_on_every_frame_or_tick_in_2d():
	for in_physics in [false, true]:
		for write in [
			func(camera): camera.offset = Vector2(3, 4),
			func(camera): camera.offset = Vector2.from_angle(_count(camera) * 0.1) * 30.0,
			func(camera): camera.offset += Vector2(1, 0),
			func(camera): camera.offset += Vector2.from_angle(_count(camera)) * 5.0,
			func(camera): camera.offset = camera.offset.lerp(Vector2(30, 20), 0.05),
			func(camera): camera.rotation += sqrt(0.0002),
			func(camera): camera.rotation = lerp_angle(camera.rotation, 0.5, 0.05),
		]:
			await _compare(false, write, 30, in_physics)


func test_a_write_on_every_frame_or_tick_in_3d():
	var mouse_look = func(camera):
		camera.rotate_y(sin(_count(camera)) * 0.05)
		camera.rotate_object_local(Vector3.RIGHT, 0.011 * PI)
	var clamped_look = func(camera):
		camera.rotation.y -= sin(_count(camera)) * 0.05
		camera.rotation.x = clampf(camera.rotation.x + 0.02 * PI, -1.0, 1.0)
	for in_physics in [false, true]:
		for write in [
			mouse_look,
			clamped_look,
			func(camera): camera.rotation.x = 0.2,
			func(camera): camera.rotation.y = sqrt(_count(camera)) * 0.1,
			func(camera): camera.rotation += Vector3(1, 2, 1.5) * sqrt(0.0002),
			func(camera): camera.look_at_from_position(Vector3(_count(camera), 2, 9), Vector3.ZERO),
			func(camera): camera.quaternion = camera.quaternion.slerp(Quaternion.IDENTITY, 0.3),
		]:
			await _compare(true, write, 30, in_physics)


func test_a_tween_and_an_animation_player():
	for in_3d in [false, true]:
		var property = "rotation" if in_3d else "offset"
		var target = Vector3(0.3, 1, 0) * sqrt(0.5) if in_3d else Vector2(0, -40) * sqrt(0.5)
		var tween = func(camera):
			camera.create_tween().tween_property(camera, property, target, 0.15)
		await _compare(in_3d, tween, 1)
		await _compare(in_3d, _animate.bind(property, target), 1)


func test_a_relative_tween():
	var pan = func(camera):
		camera.create_tween().tween_property(camera, "offset", Vector2(9, 4), 0.2).as_relative()
	await _compare(false, pan, 1)


func test_two_cuts_in_a_row():
	await _compare(false, func(camera): camera.offset = Vector2.from_angle(_count(camera)) * 40, 2)
	await _compare(
		true, func(camera): camera.rotation = Vector3(1, 2, 3) / (PI + _count(camera)), 2
	)


func test_whole_pixels():
	for write in [
		func(camera): camera.offset = Vector2(0, -40),
		func(camera): camera.offset += Vector2(10, 0),
	]:
		await _compare(false, write, 1, false, {whole_pixels = true, max_offset = Vector2(90, 90)})


func test_a_plain_sum_leaves_the_shake_where_scripts_see_it_and_a_driver_only_for_that_shake():
	var shake = shaker(false, {trauma = 1.0})
	await frames(3)
	shake.camera.offset += Vector2(10, 0)
	await frames(2)
	check(shake.camera.offset.distance_to(Vector2(10, 0)) > 1.0)
	shake.camera.offset = Vector2(1, 2)
	await frames(2)
	equal(shake.camera.offset, Vector2(1, 2))
	check(Heft.sample_shake(shake.camera)[0] != Vector2.ZERO)
	await shake.settled
	shake.add_trauma(1.0)
	await frames(2)
	check(shake.camera.offset != Vector2(1, 2))


func _compare(in_3d, write, times, in_physics = false, properties = {}):
	var cameras = []
	for at in 2:
		var camera = Camera3D.new() if in_3d else Camera2D.new()
		var pose = {rotation = Vector3(-0.3, 0.8, 0)} if in_3d else {ignore_rotation = false}
		cameras.append(add(camera, pose))
	var shake = add(ScreenShake3D.new() if in_3d else ScreenShake2D.new(), properties, cameras[1])
	shake.noise_seed = checks
	shake.add_trauma(1.0)
	await frames(3)
	for time in times:
		await (ticks if in_physics else frames).call(1)
		cameras.map(write)
	while shake.trauma > 0.0:
		await frames(1)
	var what = "write %d:" % (checks / 2)
	near(offset_of(cameras[1]), offset_of(cameras[0]), 0.0001 if in_3d else 0.01, what)
	if in_3d:
		var apart = cameras[0].basis.transposed() * cameras[1].basis
		near(apart.get_euler(), Vector3.ZERO, deg_to_rad(0.05), what)
	else:
		near(cameras[1].rotation, cameras[0].rotation, deg_to_rad(0.05), what)
	await frames(1)
	cameras.map(func(camera): camera.free())


func _animate(camera, property, target):
	var animation = add(Animation.new(), {length = 0.2}, null)
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), ".:" + property)
	animation.track_insert_key(0, 0.0, target * 0.37)
	animation.track_insert_key(0, 0.2, target)
	var player = add(AnimationPlayer.new(), {}, camera)
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("pan", animation)
	player.play("pan")


func _count(camera):
	camera.set_meta("count", camera.get_meta("count", 0) + 1)
	return camera.get_meta("count")
