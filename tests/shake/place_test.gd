extends "res://tests/support/suite.gd"
## Heft.shake, Heft.shake_at and the emitters.


func test_shake_uses_the_current_cameras_node():
	for in_3d in [false, true]:
		var first = shaker(in_3d)
		var second = shaker(in_3d)
		var source = _source(in_3d, 0.0)
		first.camera.make_current()
		Heft.shake(source, 0.5)
		second.camera.make_current()
		Heft.shake(source, 0.25)
		equal([first.trauma, second.trauma], [0.5, 0.25])


func test_shake_works_with_no_node_and_leaves_the_camera_alone():
	for in_3d in [false, true]:
		var camera = add(Camera3D.new() if in_3d else Camera2D.new())
		Heft.shake(self, 0.8)
		await frames(3)
		check(Heft.sample_shake(self)[0] != Vector2.ZERO)
		equal([offset_of(camera), camera.get_child_count(true)], [Vector2.ZERO, 0])
		await frames(45)
		equal(Heft.sample_shake(self), [Vector2.ZERO, Vector3.ZERO if in_3d else 0.0])
		camera.free()


func test_shake_with_no_camera_says_so_once():
	expect_message("WARNING*no camera")
	Heft.shake(add(Node3D.new()), 0.5)
	Heft.shake(add(Node3D.new()), 0.5)


func test_half_the_radius_gives_half_the_amplitude():
	for in_3d in [false, true]:
		for power in [1.0, 2.0, 3.0]:
			var shake = shaker(in_3d, {trauma_power = power})
			for row in [[0.0, 1.0], [50.0, 0.5], [75.0, 0.25], [100.0, 0.0], [900.0, 0.0]]:
				Heft.shake_at(_source(in_3d, row[0]), 0.8, 100.0)
				near(shake.get_shake(), pow(0.8, power) * row[1], 1e-6)
				shake.stop()


func test_split_screen_has_its_own_distances_and_other_worlds_stay_still():
	for in_3d in [false, true]:
		var views = range(4).map(
			func(_at): return add(SubViewport.new(), {world_2d = get_viewport().world_2d})
		)
		add(views[3], {world_2d = World2D.new(), own_world_3d = true}, null)
		var shakes = [0, 1, 3].map(func(at): return shaker(in_3d, {}, views[at]))
		shakes[1].camera.position.x = 75.0
		add(Camera3D.new() if in_3d else Camera2D.new(), {}, views[2])
		Heft.shake_at(_source(in_3d, 0.0), 1.0, 100.0)
		equal(shakes.map(func(shake): return shake.get_shake()), [1.0, 0.25, 0.0])
		await frames(2)
		check(Heft.sample_shake(views[2])[0] != Vector2.ZERO, "a camera with no node listens")


func test_a_camera_hears_once_or_not_at_all():
	var deaf = shaker(false, {listening = false})
	var first = shaker()
	var second = add(ScreenShake2D.new(), {}, first.camera)
	Heft.shake_at(_source(false, 0.0), 0.5, 100.0)
	equal([deaf.trauma, first.trauma, second.trauma], [0.0, 0.5, 0.0])
	equal(Heft.sample_shake(self)[0], Vector2.ZERO)


func test_an_emitter_has_two_radii_and_a_curve():
	for in_3d in [false, true]:
		var shake = shaker(in_3d)
		var emitter = _emitter(in_3d, {trauma = 1.0, inner_radius = 10.0, outer_radius = 30.0})
		var curve = Curve.new()
		curve.add_point(Vector2(0, 0.75))
		curve.add_point(Vector2(1, 0.75))
		for row in [[10.0, null, 1.0], [20.0, null, 0.5], [20.0, curve, 0.75], [31.0, curve, 0.0]]:
			emitter.position.x = row[0]
			emitter.falloff = row[1]
			emitter.emit()
			near(shake.get_shake(), row[2])
			shake.stop()


func test_a_continuous_emitter_follows_the_distance_and_lets_go():
	for in_3d in [false, true]:
		var shake = shaker(in_3d)
		var heard = record(shake, ["started", "settled"])
		var emitter = _emitter(in_3d, {trauma = 0.5, outer_radius = 100.0, continuous = true})
		await frames(40)
		near(shake.get_shake(), 0.25)
		emitter.position.x = 50.0
		await frames(40)
		near(shake.get_shake(), 0.125)
		emitter.free()
		await frames(30)
		equal([heard, shake.sustain], [["started", "settled"], 0.0])


func test_a_continuous_emitter_stops_for_a_pause():
	var shake = shaker()
	_emitter(false, {continuous = true})
	await frames(2)
	get_tree().paused = true
	await frames(40)
	equal(shake.trauma, 0.0)


func test_autostart_fires_once_from_where_the_scene_was_put():
	var shake = shaker(false, {auto_process = false})
	_emitter(false, {autostart = true, trauma = 1.0, outer_radius = 100.0}).position.x = 75.0
	await frames(5)
	near(shake.get_shake(), 0.25)


func _source(in_3d, x):
	return (
		add(Node3D.new(), {position = Vector3(x, 0, 0)})
		if in_3d
		else add(Node2D.new(), {position = Vector2(x, 0)})
	)


func _emitter(in_3d, properties):
	return add(ShakeEmitter3D.new() if in_3d else ShakeEmitter2D.new(), properties)
