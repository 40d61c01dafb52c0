extends "res://tests/support/bridges.gd"
## BridgePlank by itself.


func test_defaults():
	var plank = add(BridgePlank.new())
	equal(
		[plank.size, plank.link_up, plank.link_down, plank.rider_mask],
		[Vector2(32, 8), null, null, 0xFFFFFFFF]
	)
	for node in [plank, add(BridgeRider.new()), add(Bridge2D.new())]:
		equal([node.auto_process, node.ignore_time_scale], [true, false])


func test_it_settles_on_the_published_table():
	var planks = column(41)
	planks[20].set_load(1.0, 1.0)
	await seconds(20)
	var table = [[1.118, 9.285], [0.427, 6.377], [0.163, 4.379], [0.062, 3.008]]
	for away in range(-3, 4):
		var plank = planks[20 + away]
		near(plank.sink, table[absi(away)][0], 5e-4)
		near(plank.tilt_degrees, table[absi(away)][1], 5e-4)
		near(plank.position.y, 8 * (20 + away) + plank.sink)
		near(plank.rotation_degrees, plank.tilt_degrees)


func test_a_centred_load_on_a_free_end_and_the_tilt_limit():
	var planks = column(20)
	planks[0].set_load(1.0, 0.0)
	await seconds(3)
	near(planks[0].sink, 1.545, 5e-4)
	equal(planks[0].tilt_degrees, 0.0)
	planks[0].set_load(4.0, -9.0)
	await seconds(3)
	equal(planks[0].tilt_degrees, -25.0)


func test_step_advances_one_plank_at_the_rate_in_or_out_of_the_tree():
	for parent in [self, null]:
		var planks = column(3, {auto_process = false}, parent)
		planks[1].set_load(1.0, 1.0)
		await frames(3)
		planks[1].step(3 * STEP)
		near(planks[1].sink, 2.5 / 3 * (1 - pow(0.85, 3)), 1e-12)
		equal([planks[0].sink, planks[2].sink], [0.0, 0.0])
		planks[0].step(STEP)
		near(planks[0].sink, planks[1].sink / 2 * 0.15, 1e-12)
		planks[0].get_parent().free()
	var alone = BridgePlank.new()
	alone.set_load(1.0, 0.0)
	alone.step(99.0)
	equal(alone.sink, 2.5)
	alone.free()


func test_every_constant_can_be_tuned():
	var tuning = {
		sink_per_weight = 6.0,
		sink_spread = 0.5,
		tilt_spread = 1.0,
		tilt_gain_degrees = 30.0,
		max_tilt_degrees = 15.0,
		response = 1.0
	}
	var planks = column(2, tuning)
	planks[0].set_load(1.0, 1.0)
	await frames(10)
	near(planks[0].sink, 3.2)
	near(planks[1].sink, 0.8)
	equal(planks[0].tilt_degrees, 15.0)
	near(planks[1].tilt_degrees, 10.0)


func test_tree_order_does_not_matter():
	var ordered = column(6)
	var shuffled = column(6)
	for at in 6:
		shuffled[at].link_up = shuffled[at - 1] if at > 0 else shuffled[at]
		shuffled[at].link_down = shuffled[mini(at + 1, 5)]
	for at in [3, 0, 4]:
		shuffled[at].reparent(add(Node2D.new()))
	ordered[2].set_load(1.0, 1.0)
	shuffled[2].set_load(1.0, 1.0)
	await frames(7)
	for at in 6:
		near(shuffled[at].sink, ordered[at].sink, 1e-9)


func test_reordering_siblings_relinks_them():
	var planks = column(4)
	await frames(1)
	planks[0].get_parent().move_child(planks[3], 1)
	planks[0].set_load(1.0, 0.0)
	await seconds(1)
	check(planks[3].sink > planks[1].sink and planks[1].sink > planks[2].sink)


func test_it_returns_exactly_and_says_so():
	var planks = column(3, {rotation = 0.4, scale = Vector2(-1.1, 0.7), skew = 0.1})
	var plank = planks[1]
	var pose = func(): return [plank.transform, plank.rotation, plank.scale, plank.skew]
	var before = pose.call()
	var heard = record(plank, ["started", "settled"])
	plank.set_load(2.0, 0.5)
	await seconds(10)
	equal(heard, ["started"])
	plank.set_load(0.0)
	await seconds(10)
	equal(
		[pose.call(), plank.sink, plank.tilt_degrees, heard],
		[before, 0.0, 0.0, ["started", "settled"]]
	)


func test_the_game_may_move_a_displaced_plank():
	var plank = column(1)[0]
	plank.set_load(1.0, 1.0)
	for wait in [5, 600]:
		await frames(wait)
		plank.position += Vector2(10, 20)
	plank.set_load(0.0)
	await plank.settled
	near(plank.position, Vector2(20, 40))


func test_odd_links_and_extreme_settings_stay_bounded_and_come_to_rest():
	var planks = column(5, {sink_spread = 9.0, tilt_spread = 1.5, response = 9.0})
	equal([planks[0].sink_spread, planks[0].tilt_spread, planks[0].response], [1.49, 1.49, 1.0])
	planks[0].link_up = planks[4]
	planks[4].link_down = planks[0]
	planks[2].link_up = planks[2]
	planks[3].link_down = planks[0]
	for plank in planks:
		plank.set_load(1.0, 1.0)
	await seconds(10)
	between(sinks(planks).max(), 1.0, 126.0)
	for plank in planks:
		plank.set_load(0.0)
	await seconds(15)
	equal(total_sink(planks), 0.0)


func test_planks_may_come_and_go_mid_ripple():
	var planks = column(5)
	planks[0].link_down = planks[1]
	planks[1].set_load(1.0, 1.0)
	await frames(10)
	var holder = planks[1].get_parent()
	holder.remove_child(planks[1])
	equal(planks[1].transform, Transform2D(0.0, Vector2(0, 8)))
	await seconds(10)
	equal(total_sink(planks), 0.0)
	holder.add_child(planks[1])
	await seconds(1)
	check(planks[0].sink > 0.1, "the chosen link is back")
	planks[1].free()
	equal(planks[0].link_down, null)
	await seconds(10)
	equal(planks[0].sink, 0.0)


func test_a_freeze_and_a_pause_stop_it_unless_told_not_to():
	for stop in [Heft.freeze.bind(1.0), get_tree().set_pause.bind(true)]:
		stop.call()
		await frames(1)
		var planks = [column(1)[0], column(1, {ignore_time_scale = true})[0]]
		var riders = [rider_at(Vector2.ZERO, {ignore_time_scale = true}), rider_at(Vector2(500, 0))]
		planks[1].position.x = 500
		await frames(20)
		equal([planks[0].sink, riders[0].sink], [0.0, 0.0])
		check(planks[1].sink > 2.0 and riders[1].sink > 1.0, "a rider is on its plank's clock")
		Heft.release()
		get_tree().paused = false
		await frames(20)
		check(planks[0].sink > 2.0)
		for node in planks + riders:
			node.free()


func test_a_plank_that_has_stopped_writes_nothing():
	var planks = column(30)
	var watcher = add(Watcher.new(), {}, planks[15])
	planks[15].set_load(1.0, 1.0)
	await seconds(30)
	check(watcher.moves > 100)
	watcher.moves = 0
	await seconds(1)
	equal(watcher.moves, 0)


func test_the_game_may_assign_a_loaded_planks_pose_on_every_frame():
	var plank = column(1)[0]
	plank.set_load(1.0, 1.0)
	for frame in 101:
		add(plank, {position = Vector2(frame, 0), rotation = 0.0}, null)
		await frames(1)
	near(plank.position, Vector2(100, 2.5), 0.01)
	near(plank.rotation_degrees, 10.0, 0.01)
	plank.set_load(0.0)
	await plank.settled
	equal(plank.transform, Transform2D(0.0, Vector2(100, 0)))


func test_a_plank_follows_the_parent_that_it_was_moved_to():
	var other = add(Node2D.new())
	var plank = column(2)[0]
	await frames(2)
	plank.reparent(other)
	await frames(2)
	other.position.x = 1000
	rider_at(Vector2(1000, 0))
	await seconds(1)
	near(plank.sink, 2.5, 0.01)


class Watcher:
	extends Node2D
	var moves = 0

	func _init():
		set_notify_transform(true)

	func _notification(what):
		if what == NOTIFICATION_TRANSFORM_CHANGED and global_transform.is_finite():
			moves += 1
