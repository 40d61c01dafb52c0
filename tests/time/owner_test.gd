# run: every-setting
extends "res://tests/support/suite.gd"
## One owner for the time scale.


func test_a_freeze_belongs_to_nobody_and_is_capped():
	var heard = record(Heft, ["freeze_started", "freeze_finished"])
	equal(Heft.max_freeze_duration, 1.0)
	current_scene()
	Heft.freeze(60.0)
	change_scene()
	await frames(fps())
	equal([time_scale(), Heft.is_frozen(), heard], [0.0, true, ["freeze_started"]])
	await frames(1)
	equal(
		[time_scale(), Heft.is_frozen(), heard], [1.0, false, ["freeze_started", "freeze_finished"]]
	)


func test_the_lowest_scale_wins_and_the_last_one_gives_the_game_its_own_back():
	var heard = record(Heft, ["freeze_started", "freeze_finished"])
	Engine.time_scale = 0.8
	add(HitStop.new()).freeze(0.05, 0.0)
	add(HitStop.new()).freeze(0.1, 0.3)
	Heft.freeze(0.15, 0.5)
	var scales = []
	for frame in frames_in(0.15) + 1:
		await frames(1)
		scales.append(time_scale())
	var expected = []
	for row in [[0.05, 0.0], [0.1, 0.3], [0.15, 0.5]]:
		expected += range(expected.size(), frames_in(row[0])).map(func(_frame): return row[1])
	equal(scales, expected + [0.8])
	equal(heard, ["freeze_started", "freeze_finished"])


func test_release_ends_every_freeze():
	var stop = add(HitStop.new())
	var heard = record(stop, ["finished"])
	stop.freeze(0.3)
	Heft.freeze(0.3)
	Heft.release()
	equal([time_scale(), stop.is_active(), heard], [1.0, false, ["finished"]])


func test_a_freeze_never_speeds_the_game_up():
	Engine.time_scale = 0.1
	Heft.freeze(0.05, 0.5)
	equal(time_scale(), 0.1)
	Heft.release()
	Engine.time_scale = 2.0
	Heft.freeze(0.05, 3.0)
	equal(time_scale(), 1.0)


func test_the_game_may_write_the_engines_scale_mid_freeze():
	for row in [[0.0, 0.4], [0.5, 0.0]]:
		Engine.time_scale = 1.0
		Heft.freeze(0.1, row[0])
		await frames(2)
		Engine.time_scale = row[1]
		await frames(1)
		equal([is_still(get_process_delta_time()), Heft.time_scale], [true, row[1]])
		await frames(frames_in(0.1) - 1)
		equal([time_scale(), Heft.is_frozen()], [row[1], false])


func test_the_game_may_tween_either_scale_mid_freeze():
	for target in [Engine, Heft]:
		Engine.time_scale = 1.0
		var tween = create_tween().set_ignore_time_scale()
		tween.tween_property(target, "time_scale", 0.25, 0.15).from(1.0)
		await frames(2)
		Heft.freeze(0.2)
		for frame in frames_in(0.2):
			await frames(1)
			check(is_still(get_process_delta_time()))
		await frames(1)
		equal(time_scale(), 0.25)


func test_hefts_scale_is_the_games_own():
	Heft.time_scale = 0.5
	equal(time_scale(), 0.5)
	Heft.freeze(0.05)
	Heft.time_scale *= 0.5
	equal([time_scale(), Heft.time_scale], [0.0, 0.25])
	Heft.release()
	equal(time_scale(), 0.25)


func test_calls_from_hefts_signals():
	var heard = record(Heft, ["freeze_started", "freeze_finished"])
	Heft.freeze_started.connect(Heft.release, CONNECT_ONE_SHOT)
	Heft.freeze_finished.connect(Heft.freeze.bind(0.05), CONNECT_ONE_SHOT)
	Heft.freeze(0.5)
	equal(time_scale(), 0.0)
	await frames_at_60(5)
	equal([time_scale(), heard.size(), heard[-1]], [1.0, 4, "freeze_finished"])
