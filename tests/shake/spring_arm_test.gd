# run: fps=60
# run: fps=60 jolt
extends "res://tests/support/suite.gd"
## A camera on a SpringArm3D, with a wall whose face is at x = 1.


func test_no_hit_takes_the_picture_into_the_wall():
	boxed(StaticBody3D.new(), Vector3(1, 9, 40), {position = Vector3(1.5, 0, 0)})
	for mode in [null, ScreenShake3D.APPLY_CAMERA, ScreenShake3D.APPLY_VIEW]:
		for degrees in [12.0, 20.0, 60.0]:
			var camera = await _on_an_arm(degrees, mode)
			var rest = camera.global_transform
			# The arm itself leaves the eye on the wall, to within rounding.
			var limit = maxf(rest.origin.x, 1.0)
			var offsets = await _offsets_of_a_hit(camera)
			for offset in offsets:
				check((rest * Vector3(offset.x, offset.y, 0)).x <= limit, "at %s°" % degrees)
			check(offsets.any(func(offset): return offset.length() > 0.01), "it still shakes")
			camera.get_parent().free()


func test_in_the_open_it_shakes_as_any_camera_does():
	var free = add(Camera3D.new(), {rotation_degrees = Vector3(0, 20, 0)})
	var expected = await _offsets_of_a_hit(free)
	free.free()
	var offsets = await _offsets_of_a_hit(await _on_an_arm(20.0, null))
	for frame in offsets.size():
		near(offsets[frame], expected[frame])


func _on_an_arm(degrees, mode):
	var arm = add(
		SpringArm3D.new(), {spring_length = 5.0, rotation_degrees = Vector3(0, degrees, 0)}
	)
	var camera = add(Camera3D.new(), {}, arm)
	if mode != null:
		add(ScreenShake3D.new(), {apply_mode = mode, max_angles = Vector3.ZERO}, camera)
	await frames(5)
	return camera


func _offsets_of_a_hit(camera):
	var heavy = add(load("res://addons/heft/presets/heavy.tres").duplicate(), {stop_mode = 0}, null)
	heavy.play_from(add(Node3D.new()), Vector3(-3, 0, 1))
	var offsets = []
	for frame in 30:
		await frames(1)
		offsets.append(offset_of(camera) if offset_of(camera) else Heft.sample_shake(camera)[0])
	return offsets
