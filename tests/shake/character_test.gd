# run: fps=60
# run: interpolated fps=144
extends "res://tests/support/suite.gd"
## HeftShake, its handle, and emitters that play one.


func test_it_plays_each_channel_within_its_amplitude_for_its_duration():
	var layer = {offset = Vector2(10, 0), offset_3d = Vector2(0, 0.2), angles = Vector3(2, 0, 1)}
	var shake = _shake({duration = 0.5}, layer.merged({zoom = 0.1}))
	for in_3d in [false, true]:
		var camera = add(Camera3D.new() if in_3d else Camera2D.new())
		await frames(1)
		var handle = Heft.play_shake(camera, shake, 2.0)
		var most = [Vector2.ZERO, 0.0, 0.0]
		var count = 0
		while handle.is_playing():
			var sample = Heft.sample_shake(camera)
			most[0] = most[0].max(sample[0].abs())
			most[1] = maxf(most[1], absf(sample[1].x if in_3d else sample[1]))
			most[2] = maxf(most[2], absf(Heft.sample_zoom(camera) - 1.0))
			equal([offset_of(camera), camera.rotation], [Vector2.ZERO, camera.rotation * 0.0])
			await frames(1)
			count += 1
		equal(count, frames_in(0.5))
		between(most[0].y / 0.4 if in_3d else most[0].x / 20.0, 0.2, 1.0)
		equal(most[0].x if in_3d else most[0].y, 0.0)
		between(rad_to_deg(most[1]) / (4.0 if in_3d else 2.0), 0.2, 1.0)
		between(most[2], 0.04, 0.2)
		equal([Heft.sample_shake(camera)[0], Heft.sample_zoom(camera)], [Vector2.ZERO, 1.0])
		camera.free()


func test_the_attack_ramps_up_and_a_layers_frequency_sets_its_pace():
	var camera = add(Camera2D.new())
	var handle = Heft.play_shake(camera, _shake({attack = 2.0, looping = true}))
	check(await _peak(camera, 0.2) < 0.3)
	await seconds(2)
	check(await _peak(camera, 1.0) > 5.0)
	handle.stop()
	var crossings = []
	for frequency in [2.0, 16.0]:
		handle = Heft.play_shake(camera, _shake({looping = true}, {frequency = frequency}))
		var signs = ""
		for frame in fps() * 10:
			await frames(1)
			signs += "+" if Heft.sample_shake(camera)[0].x > 0.0 else "-"
		crossings.append(signs.count("+-"))
		handle.stop()
	between(float(crossings[1]) / crossings[0], 5.0, 12.0)


func test_the_handle_scales_fades_and_stops_and_many_add_up():
	var camera = add(Camera2D.new())
	var across = Heft.play_shake(camera, _shake({looping = true}, {offset = Vector2(10, 0)}))
	var down = Heft.play_shake(camera, _shake({looping = true}, {offset = Vector2(0, 10)}))
	await seconds(3.03)
	var both = Heft.sample_shake(camera)[0]
	check(both.x != 0.0 and both.y != 0.0)
	across.strength = 0.5
	Heft.shake_strength = 0.5
	near(Heft.sample_shake(camera)[0], both * Vector2(0.25, 0.5))
	down.stop()
	equal([Heft.sample_shake(camera)[0].y, down.is_playing(), down.strength], [0.0, false, 0.0])
	across.fade_out(0.5)
	await frames(frames_in(0.5) - 1)
	check(across.is_playing())
	await frames(1)
	equal([across.is_playing(), Heft.sample_shake(camera)[0]], [false, Vector2.ZERO])


func test_a_loop_follows_its_source_and_ends_with_it():
	var source = add(Node2D.new())
	var handle = Heft.play_shake(source, _shake({looping = true}))
	var cameras = [add(Camera2D.new()), add(Camera2D.new())]
	for camera in cameras:
		camera.make_current()
		check(await _peak(source, 0.5) > 1.0)
	source.free()
	await seconds(0.4)
	equal([handle.is_playing(), Heft.sample_shake(self)[0]], [false, Vector2.ZERO])
	handle = Heft.play_shake(self, _shake({looping = true}))
	Heft.clear(cameras[1])
	check(not handle.is_playing())


func test_it_plays_through_a_freeze_and_waits_for_a_pause():
	var camera = add(Camera2D.new())
	var handle = Heft.play_shake(camera, _shake({duration = 0.3}))
	await frames(2)
	get_tree().paused = true
	var before = Heft.sample_shake(camera)
	await seconds(1)
	equal(Heft.sample_shake(camera), before)
	get_tree().paused = false
	Heft.freeze(1.0)
	await seconds(0.3)
	check(not handle.is_playing())


func test_an_emitter_plays_one_with_its_falloff_in_place_of_trauma():
	for in_3d in [false, true]:
		var shake = shaker(in_3d)
		var layer = {offset = Vector2(10, 0), offset_3d = Vector2(10, 0), frequency = 30.0}
		var emitter = add(
			ShakeEmitter3D.new() if in_3d else ShakeEmitter2D.new(),
			{shake = _shake({duration = 0.2}, layer), outer_radius = 100.0, continuous = true}
		)
		for case in [[0.0, 8.0, 10.0], [75.0, 2.0, 2.5], [100.0, 0.0, 0.0]]:
			emitter.position.x = case[0]
			await frames(1)
			between(await _peak(shake.camera, 4.0), case[1], case[2])
		emitter.position.x = 0.0
		emitter.continuous = false
		await seconds(0.35)
		equal([await _peak(shake.camera, 0.1), shake.trauma], [0.0, 0.0])
		emitter.shake.looping = true
		emitter.emit()
		check(await _peak(shake.camera, 0.25) > 1.0)
		equal(await _peak(shake.camera, 0.1), 0.0, "a shot plays once")
		emitter.continuous = true
		await frames(3)
		emitter.free()
		await seconds(0.35)
		equal(await _peak(shake.camera, 0.1), 0.0)
		shake.camera.free()


func test_shakes_that_no_camera_feels_take_no_others_place():
	var handle = Heft.play_shake(add(Camera2D.new()), preset("shakes/earthquake"))
	for at in 70:
		var far = {position = Vector2(50000, 0), shake = _shake(), continuous = true}
		add(ShakeEmitter2D.new(), far).emit()
	await frames(2)
	Heft.punch_zoom(self)
	check(handle.is_playing() and Heft.sample_zoom(self) > 1.05)


func test_an_impact_plays_one_once_however_many_it_hits():
	var camera = add(Camera2D.new())
	var impact = bare_impact({shake = _shake({duration = 0.4, looping = true})})
	for victim in 20:
		impact.play(add(Node2D.new()))
	between(await _peak(camera, 0.45), 1.0, 10.0)
	equal(await _peak(camera, 0.1), 0.0)


func test_the_four_presets_move_a_2d_and_a_3d_view():
	for title in ["handheld", "earthquake", "engine", "bump"]:
		for in_3d in [false, true]:
			var camera = add(Camera3D.new() if in_3d else Camera2D.new())
			var handle = Heft.play_shake(camera, preset("shakes/" + title))
			var most = 0.0
			for frame in fps() * 5:
				await frames(1)
				var sample = Heft.sample_shake(camera)
				most = maxf(
					most, rad_to_deg(sample[1].length()) * 10 if in_3d else sample[0].length()
				)
			between(most, 0.7, 25.0, title)
			equal(handle.is_playing(), title in ["handheld", "engine"])
			camera.free()


func test_bad_input_plays_nothing_and_still_gives_a_handle():
	var camera = add(Camera2D.new())
	expect_message("Heft.play_shake()*shake is null*Use a HeftShake")
	var handle = Heft.play_shake(camera, null)
	handle.stop()
	check(not handle.is_playing())
	var gappy = _shake()
	gappy.layers.append(null)
	handle = Heft.play_shake(camera, gappy)
	expect_message("HeftShakeHandle*strength is NaN")
	handle.strength = NAN
	expect_message("fade_out()*duration is inf")
	handle.fade_out(INF)
	check(await _peak(camera, 0.3) > 1.0)


func _shake(properties = {}, layer = {}):
	var shake = add(HeftShake.new(), properties, null)
	shake.layers = [add(HeftShakeLayer.new(), layer, null)]
	return shake


func _peak(source, duration):
	var most = 0.0
	for frame in frames_in(duration):
		await frames(1)
		most = maxf(most, Heft.sample_shake(source)[0].length())
	return most
