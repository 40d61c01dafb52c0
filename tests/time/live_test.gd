# run: live
extends "res://tests/support/suite.gd"
## On the real clock. Every bound holds however slow the machine is.


func test_unscaled_delta_is_real_time_capped_and_the_same_all_frame():
	var stop = add(HitStop.new())
	for scale in [1.0, 0.0, 0.01, 1.0]:
		var start = Time.get_ticks_usec()
		await frames(1)
		Engine.time_scale = scale
		OS.delay_msec(40)
		await frames(1)
		var step = stop.unscaled_delta(get_process_delta_time())
		between(step, 0.04, minf((Time.get_ticks_usec() - start) / 1e6, 0.1))
		OS.delay_msec(5)
		equal(stop.unscaled_delta(0.0), step)
	OS.delay_msec(250)
	await frames(1)
	equal(stop.unscaled_delta(0.25), 0.1)


func test_a_long_frame_does_not_use_up_the_freeze():
	Engine.max_fps = 60
	var stop = add(HitStop.new())
	for hitch_first in [false, true]:
		var steps = []
		for frame in 10:
			await frames(1)
			steps.append(stop.unscaled_delta(0.0))
		OS.delay_msec(90 if hitch_first else 0)
		stop.freeze(0.3)
		OS.delay_msec(0 if hitch_first else 90)
		await frames(1)
		check(stop.unscaled_delta(0.0) >= 0.09 and is_still(get_process_delta_time()))
		await frames(1)
		between(stop.get_remaining(), 0.3 - steps.max() - 1e-9, 0.3)
		await stop.finished


func test_a_freeze_lasts_its_duration_to_within_a_frame():
	Engine.max_fps = 60
	var stop = add(HitStop.new())
	await frames(10)
	var steps = []
	each(func(delta): steps.append_array([stop.unscaled_delta(delta)] if is_still(delta) else []))
	stop.freeze(0.2)
	await stop.finished
	var total = steps.reduce(func(sum, step): return sum + step)
	between(total, 0.2 - steps.max() / 4, 0.2 + steps.max() + steps[0])
