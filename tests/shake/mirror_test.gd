extends "res://tests/support/suite.gd"
## The members that mirror Whumpkit Lite.

const MANUAL = {auto_process = false}


func test_the_roll_warning_names_both_settings_and_is_empty_when_nothing_is_hidden():
	var shake = add(ScreenShake2D.new(), {}, add(Camera2D.new()))
	for name_in_inspector in ["Ignore Rotation", "Max Roll Degrees"]:
		check(name_in_inspector in shake.get_roll_warning())
	for cure in [{max_roll_degrees = 0.0}, {whole_pixels = true}, {apply_mode = 1}]:
		equal(add(ScreenShake2D.new(), cure, shake.camera).get_roll_warning(), "")
	shake.camera.ignore_rotation = false
	equal([shake.get_roll_warning(), add(ScreenShake2D.new()).get_roll_warning()], ["", ""])


func test_defaults():
	var shared = {
		auto_process = true,
		ignore_time_scale = true,
		trauma = 0.0,
		trauma_power = 2.0,
		noise_seed = 1,
		waveform = 0,
		apply_mode = 0,
		sustain = 0.0
	}
	var flat = {decay = 1.4, max_offset = Vector2(28, 20), max_roll_degrees = 3.5, frequency = 22.0}
	var deep = {
		decay = 1.2,
		max_offset = Vector2(0.18, 0.12),
		max_angles = Vector3(2, 2, 4),
		frequency = 18.0
	}
	for in_3d in [false, true]:
		var shake = shaker(in_3d)
		var defaults = shared.merged(deep if in_3d else flat)
		for key in defaults:
			equal(shake.get(key), defaults[key], key)
		equal(ClassDB.get_parent_class(shake.get_class()), &"Node")
		equal(shake.sample(), [Vector2.ZERO, Vector3.ZERO if in_3d else 0.0])
		equal(
			[shake.WAVEFORM_SMOOTH, shake.WAVEFORM_CLASSIC, shake.APPLY_CAMERA, shake.APPLY_VIEW],
			[0, 1, 0, 1]
		)


func test_the_parent_camera_is_used_but_never_saved_or_duplicated():
	for in_3d in [false, true]:
		var shake = shaker(in_3d)
		var camera = shake.get_parent()
		equal(shake.camera, camera)
		var twin = shake.duplicate()
		equal(twin.camera, null)
		twin.free()
		shake.owner = camera
		var scene = PackedScene.new()
		scene.pack(camera)
		equal(scene.get_state().get_node_property_count(1), 0)


func test_a_chosen_camera_is_saved_and_duplicated():
	var level = add(Node.new())
	var camera = add(Camera2D.new(), {name = "Eye"}, level)
	add(ScreenShake2D.new(), {name = "Shake", camera = camera}, level).owner = level
	camera.owner = level
	var scene = PackedScene.new()
	scene.pack(level)
	for copy in [add(scene.instantiate()), add(level.duplicate())]:
		equal(copy.get_node("Shake").camera, copy.get_node("Eye"))


func test_trauma_clamps_and_shake_is_its_power():
	var shake = shaker()
	shake.add_trauma(0.5)
	equal(shake.get_shake(), 0.25)
	shake.trauma_power = 3.0
	equal(shake.get_shake(), 0.125)
	shake.add_trauma(7.0)
	equal(shake.trauma, 1.0)
	shake.add_trauma(-7.0)
	equal(shake.trauma, 0.0)


func test_one_hit_lasts_and_peaks_as_published():
	for row in [
		[0.2, 9, 0.4],
		[0.45, 20, 2.6],
		[0.5, 22, 3.2],
		[0.75, 33, 7.5],
		[0.9, 39, 10.9],
		[1.0, 43, 13.5]
	]:
		for waveform in 2:
			var shake = shaker(false, MANUAL.merged({waveform = waveform}))
			var heard = record(shake, ["started", "settled"])
			var lengths = []
			shake.add_trauma(row[0])
			while shake.trauma > 0.0:
				shake.step(STEP)
				lengths.append(shake.camera.offset.length())
			shake.step(STEP)
			equal(lengths.size(), row[1])
			equal(heard, ["started", "settled"])
			equal([shake.camera.offset, shake.camera.rotation], [Vector2.ZERO, 0.0])
			if waveform == ScreenShake2D.WAVEFORM_CLASSIC:
				near(lengths.max(), row[2], 0.05)


func test_three_quick_hits_stack():
	var shake = shaker(false, MANUAL)
	for hit in 3:
		shake.step(0.1)
		shake.add_trauma(0.35)
	near(shake.trauma, 0.77, 1e-9)


func test_classic_is_the_engines_noise_read_before_the_decay():
	var noise = add(
		FastNoiseLite.new(),
		{noise_type = FastNoiseLite.TYPE_SIMPLEX, frequency = 1.0, seed = 7},
		null
	)
	for in_3d in [false, true]:
		var shake = shaker(in_3d, MANUAL.merged({waveform = 1, noise_seed = 7}))
		# At rest a step still advances the noise.
		var time = 3599.0
		shake.step(time)
		shake.add_trauma(1.0)
		for frame in 20:
			var size = shake.get_shake()
			time += STEP
			shake.step(STEP)
			var rows = range(5).map(
				func(row): return size * noise.get_noise_2d(time * shake.frequency, row * 1000)
			)
			near(offset_of(shake.camera), shake.max_offset * Vector2(rows[0], rows[1]), 1e-5)
			var angles = Vector3(2 * rows[2], 2 * rows[3], 4 * rows[4]) if in_3d else 3.5 * rows[2]
			near(shake.camera.rotation_degrees, angles, 1e-5)


func test_the_waveforms_are_as_lively_after_a_thousand_hours():
	for waveform in 2:
		var shake = shaker(false, MANUAL.merged({waveform = waveform, sustain = 1.0}))
		var young = _character(shake)
		for stretch in 10000:
			shake.step(360.0)
		var old = _character(shake)
		for age in [young, old]:
			near(age.rms, 0.32, 0.048)
			check(age.peak <= 1.0)
			near(age.across, 0.0, 0.2, "x against y")
		near(old.correlation, young.correlation, 0.07)
		if waveform == ScreenShake2D.WAVEFORM_SMOOTH:
			check(young.correlation >= 0.5 and old.correlation >= 0.5)


func test_a_seed_always_gives_the_same_motion():
	for waveform in 2:
		var samples = []
		for noise_seed in [5, 5, 6, -9223372036854775807, 4294967295]:
			var shake = shaker(
				false, MANUAL.merged({waveform = waveform, noise_seed = noise_seed, trauma = 1.0})
			)
			shake.step(0.07)
			equal(shake.noise_seed, noise_seed)
			check(shake.sample()[0] != Vector2.ZERO)
			samples.append(shake.sample())
		check(samples[0] == samples[1] and samples[0] != samples[2])


func test_started_fires_inside_the_call_after_the_change():
	var shake = shaker()
	var seen = []
	shake.started.connect(func(): seen.append(shake.trauma))
	shake.add_trauma(0.0)
	shake.add_trauma(0.5)
	shake.add_trauma(0.25)
	equal(seen, [0.5])
	shake.stop()
	shake.trauma = 0.25
	equal(seen, [0.5, 0.25])


func test_stop_and_leaving_the_tree_take_the_shake_off_silently():
	for action in [func(shake): shake.stop(), func(shake): shake.get_parent().remove_child(shake)]:
		var shake = shaker(false, {trauma = 1.0})
		var camera = shake.camera
		var heard = record(shake, ["settled"])
		await frames(3)
		check(camera.offset != Vector2.ZERO)
		action.call(shake)
		equal([camera.offset, camera.rotation], [Vector2.ZERO, 0.0])
		await frames(60)
		equal([camera.offset, heard], [Vector2.ZERO, []])
		equal(shake.trauma == 0.0, shake.is_inside_tree())
		shake.free()


func test_it_adds_to_a_camera_that_the_game_moves():
	var shake = shaker()
	shake.camera.offset = Vector2(100, 50)
	shake.trauma = 0.9
	await frames(5)
	check(shake.camera.offset != Vector2(100, 50) and shake.camera.rotation != 0.0)
	shake.camera.offset += Vector2(10, 0)
	await shake.settled
	equal(shake.camera.offset, Vector2(110, 50))


func test_an_automatic_node_sleeps_and_a_manual_one_waits():
	var fresh = shaker(false, MANUAL.merged({trauma = 1.0}))
	var rested = shaker()
	await frames(10)
	equal([fresh.trauma, fresh.camera.offset], [1.0, Vector2.ZERO])
	rested.trauma = 1.0
	fresh.step(STEP)
	await frames(1)
	equal(rested.camera.offset, fresh.camera.offset, "no noise time passed while asleep")


func test_it_keeps_moving_through_a_freeze_unless_told_not_to():
	var unscaled = shaker()
	var scaled = shaker(false, {ignore_time_scale = false})
	add(HitStop.new()).freeze(0.3)
	await frames(1)
	unscaled.add_trauma(1.0)
	scaled.add_trauma(1.0)
	var seen = {}
	for frame in 10:
		await frames(1)
		seen[unscaled.camera.offset] = true
	equal([time_scale(), seen.size(), scaled.trauma], [0.0, 10, 1.0])


func test_it_runs_in_a_pause_unless_the_user_chose_otherwise():
	var default = shaker(false, {trauma = 1.0})
	var pausable = shaker(false, {trauma = 1.0, process_mode = PROCESS_MODE_PAUSABLE})
	var scaled = shaker(false, {trauma = 1.0, ignore_time_scale = false})
	get_tree().paused = true
	await frames(6)
	near(default.trauma, 0.86, 1e-9)
	equal([pausable.trauma, scaled.trauma], [1.0, 1.0])


func test_hidden_roll_warns_once_and_changes_nothing():
	var shake = add(ScreenShake2D.new(), {}, add(Camera2D.new()))
	expect_message("WARNING*ignore_rotation*to false")
	for hit in 2:
		shake.add_trauma(0.2)
		await shake.settled
	check(shake.camera.ignore_rotation)
	for quiet in [{max_roll_degrees = 0.0}, {apply_mode = 1}]:
		add(ScreenShake2D.new(), quiet, add(Camera2D.new())).add_trauma(1.0)


func _character(shake):
	var sums = {square = 0.0, lagged = 0.0, across = 0.0, peak = 0.0}
	var last = Vector2.ZERO
	for frame in 3600:
		shake.step(STEP)
		var value = shake.camera.offset / shake.max_offset
		sums.square += value.x * value.x
		sums.lagged += value.x * last.x
		sums.across += value.x * value.y
		sums.peak = maxf(sums.peak, absf(value.x))
		last = value
	return {
		rms = sqrt(sums.square / 3600),
		correlation = sums.lagged / sums.square,
		across = sums.across / sums.square,
		peak = sums.peak
	}
