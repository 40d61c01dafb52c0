# run: every-setting
extends "res://tests/support/suite.gd"
## The HitStop node.


func test_defaults():
	var stop = add(HitStop.new())
	equal(
		[stop.default_scale, stop.max_duration, stop.auto_process, stop.ignore_time_scale],
		[0.0, 0.4, true, true]
	)
	equal(
		[stop.is_active(), stop.get_remaining(), ClassDB.get_parent_class("HitStop")],
		[false, 0.0, &"Node"]
	)


func test_a_tenth_of_a_second_is_six_steps():
	var stop = add(HitStop.new(), {auto_process = false})
	var heard = record(stop, ["started", "finished"])
	Engine.time_scale = 0.5
	stop.freeze(0.1)
	await frames_at_60(20)
	for step in 6:
		equal([time_scale(), stop.is_active(), heard], [0.0, true, ["started"]])
		near(stop.get_remaining(), 0.1 - step * STEP, 1e-12)
		stop.step(STEP)
	equal([time_scale(), stop.is_active(), heard], [0.5, false, ["started", "finished"]])


func test_the_cap_the_default_scale_and_empty_durations():
	var stop = add(HitStop.new(), {default_scale = 0.25})
	var heard = record(stop, ["started", "finished"])
	stop.freeze(0.0)
	stop.freeze(-1.0)
	stop.release()
	equal([time_scale(), heard], [1.0, []])
	stop.freeze(9.0)
	equal([time_scale(), stop.get_remaining()], [0.25, 0.4])
	stop.release()
	equal([time_scale(), heard], [1.0, ["started", "finished"]])


func test_a_second_freeze_extends_and_keeps_the_lower_scale():
	var stop = add(HitStop.new())
	var heard = record(stop, ["started"])
	stop.freeze(0.2, 0.5)
	stop.freeze(0.1, 0.2)
	equal([time_scale(), stop.get_remaining()], [0.2, 0.2])
	stop.freeze(0.3, 0.9)
	equal([time_scale(), stop.get_remaining(), heard], [0.2, 0.3, ["started"]])


func test_leaving_the_tree_or_being_freed_ends_it_with_no_signal():
	for how in ["remove", "free", "free outside the tree"]:
		var stop = add(HitStop.new(), {}, null if how == "free outside the tree" else self)
		var heard = record(stop, ["finished"])
		var combined = record(Heft, ["freeze_finished"])
		stop.freeze(0.3)
		equal(time_scale(), 0.0)
		if how == "remove":
			remove_child(stop)
			equal([time_scale(), stop.is_active()], [1.0, false])
		stop.free()
		equal(time_scale(), 1.0)
		await frames(1)
		equal([heard, combined], [[], ["freeze_finished"]])
		Heft.freeze_finished.disconnect(Heft.freeze_finished.get_connections()[0].callable)


func test_a_node_that_cannot_process_never_strands_the_game():
	var outside = HitStop.new()
	for stop in [outside, add(HitStop.new(), {process_mode = PROCESS_MODE_DISABLED})]:
		stop.freeze(0.05)
		await frames(frames_in(0.05) + 1)
		equal(time_scale(), 1.0)
	outside.free()


func test_it_counts_through_a_pause_unless_the_user_chose_otherwise():
	var default = add(HitStop.new())
	var pausable = add(HitStop.new(), {process_mode = PROCESS_MODE_PAUSABLE})
	default.freeze(0.05)
	pausable.freeze(0.05)
	get_tree().paused = true
	await frames_at_60(10)
	equal([default.is_active(), pausable.is_active()], [false, true])
	get_tree().paused = false
	await frames(frames_in(0.05))
	equal(time_scale(), 1.0)


func test_calls_from_its_own_signals():
	var stop = add(HitStop.new())
	stop.started.connect(stop.release, CONNECT_ONE_SHOT)
	stop.freeze(0.3)
	equal([time_scale(), stop.is_active()], [1.0, false])
	stop.started.connect(stop.freeze.bind(0.1), CONNECT_ONE_SHOT)
	stop.finished.connect(stop.freeze.bind(0.05), CONNECT_ONE_SHOT)
	stop.finished.connect(func(): add(HitStop.new()).release())
	var frozen = []
	each(func(delta): frozen.append(is_still(delta)))
	stop.freeze(0.02)
	await frames_at_60(15)
	equal([frozen.count(true), time_scale()], [frames_in(0.1) + frames_in(0.05), 1.0])


func test_a_freeze_renewed_by_another_nodes_handler_does_not_finish_early():
	var first = add(HitStop.new())
	var second = add(HitStop.new())
	var heard = record(second, ["started", "finished"])
	first.finished.connect(second.freeze.bind(0.2))
	first.freeze(0.05)
	second.freeze(0.05)
	await frames_at_60(8)
	equal([heard, second.is_active()], [["started"], true])
	await frames_at_60(12)
	equal(heard, ["started", "finished"])
