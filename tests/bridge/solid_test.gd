# run: every-setting
# run: hz=30
# run: hz=240
# run: 3d
# run: 3d hz=30 interpolated fps=144
# run: 3d hz=240
# run: 3d jolt
# run: 3d jolt hz=30
# run: 3d jolt hz=240 interpolated
extends "res://tests/support/decks.gd"
## Unedited controllers and crates on a deck that is solid where it is drawn.

const HUNG = {rest_sag = 24.0, roundness = 1.0}


func test_a_body_really_sinks_and_then_stands_still():
	for capsule in [false, true]:
		var scene = level()
		var bridge = gorge({roundness = 1.0}, scene)
		var body = await standing_hero(180, 0, capsule, scene)
		await seconds(3)
		var place = body.position
		near(pixels(place).x, 180.0, 0.5, "it has not slid")
		between(pixels(place).y, 0.5 * DEPTH, DEPTH + 0.5)
		near(pixels(place).y, top_of(bridge, 7).y, 1.0, "its feet are on the planks")
		await seconds(1)
		equal([body.position, body.airborne_ticks], [place, 0])
		scene.free()


func test_standing_on_the_slope_does_not_slide():
	for capsule in [false, true]:
		var scene = level()
		gorge(HUNG, scene)
		var body = await standing_hero(60, 10, capsule, scene)
		await seconds(4)
		near(pixels(body.position).x, 60.0, 1.0)
		equal(body.airborne_ticks, 0)
		scene.free()


func test_crossing_both_ways_keeps_the_floor_and_the_speed():
	for properties in _kinds():
		for capsule in [false, true]:
			var scene = level()
			var bridge = gorge(properties, scene)
			var heard = record(bridge, ["rider_entered", "rider_exited"])
			var body = await standing_hero(-58, 0, capsule, scene)
			await frames(1)
			var what = "%s, capsule %s:" % [properties, capsule]
			var snap = body.floor_snap_length
			for direction in [1.0, -1.0]:
				var run = await _run(body, direction, 560.0)
				# It is slower uphill, as on any slope: by half on the steepest floor.
				between(run.slowest, 0.5, 1.3, what + " the slowest tick")
				equal(run.walls, 0, what + " ticks against a wall")
				between(
					run.covered, 470.0 if properties.get("depth") == 48.0 else 500.0, 580.0, what
				)
				check(run.deepest > properties.get("rest_sag", 0.0) + 0.3 * DEPTH, what + " sinks")
				near(pixels(body.position).y, 0.0, 0.5, what)
			await frames(2)
			equal([body.airborne_ticks, body.floor_snap_length, heard.size()], [0, snap, 4], what)
			scene.free()


func test_a_few_long_planks_keep_the_floor_too():
	var scene = level()
	var bodies = []
	for count in [2, 3, 4, 6]:
		var lane = _lane(scene, bodies.size())
		gorge(HUNG.merged({plank_count = count}), lane)
		bodies.append(hero(-58, -1, false, lane))
	await _cross_together(bodies, LENGTH)


func test_ramps_and_a_second_bridge_meet_it_without_a_ledge():
	var scene = level()
	var bodies = []
	for capsule in [false, true]:
		var lane = _lane(scene, bodies.size())
		gorge(HUNG, lane)
		lane.get_child(0).free()
		var ramp = block(Vector2(-200, 50).rotated(-0.35), Vector2(400, 100), lane)
		ramp.rotation = Vector3(0, 0, 0.35) if in_3d() else -0.35
		bodies.append(hero(-58, 16, capsule, lane))
		for properties in [HUNG, HUNG.merged({depth = 32.0, plank_count = 26})]:
			lane = _lane(scene, bodies.size())
			gorge(properties, lane)
			lane.get_child(1).free()
			var second = add(_lane(lane, 0), {position = point(LENGTH, 0)}, null)
			gorge(properties, second)
			second.get_child(0).free()
			bodies.append(hero(-58, -1, capsule, lane))
	await _cross_together(bodies, LENGTH + 60.0, false)


func test_a_body_walks_over_a_hole_that_is_narrower_than_it():
	var scene = level()
	var bodies = []
	for properties in [{}, HUNG]:
		var lane = _lane(scene, bodies.size())
		var bridge = gorge(properties.merged({plank_count = 32}), lane)
		for index in [7, 16, 24]:
			bridge.break_plank(index)
		bodies.append(hero(-58, -1, false, lane))
	await _cross_together(bodies, LENGTH, false)


func test_jumping_on_the_spot_and_at_a_run():
	var bridge = gorge(HUNG)
	var heard = record(bridge, ["rider_landed"])
	var body = await standing_hero(60, 10, true)
	for direction in [0.0, 0.5]:
		var height = pixels(body.position).y
		add(body, {direction = direction, jump = true}, null)
		await ticks_at_60(24)
		check(height - pixels(body.position).y > 45.0, "the jump is whole")
		while not body.is_on_floor():
			await ticks(1)
		add(body, {direction = 0.0, airborne_ticks = 0}, null)
		await seconds(1.5)
		equal(body.airborne_ticks, 0, "the bounce does not throw it off")
	equal(heard.size(), 2)


func test_landing_at_two_thousand():
	for properties in _kinds():
		for capsule in [false, true]:
			var scene = level()
			var speeds = []
			gorge(properties, scene).rider_landed.connect(func(_body, speed): speeds.append(speed))
			var body = hero(180, -417, capsule, scene)
			body.velocity = point(0, 2000)
			for tick in hertz():
				if not body.is_on_floor():
					await ticks(1)
			body.airborne_ticks = 0
			await seconds(2)
			var what = "%s, capsule %s:" % [properties, capsule]
			equal([body.airborne_ticks, speeds.size()], [0, 1], what)
			near(pixels(body.position).x, 180.0, 12.0 if "wind" in properties else 2.0, what)
			between(pixels(body.position).y, 5.0, 75.0, what)
			scene.free()


func test_beside_a_wall():
	var bridge = gorge(HUNG)
	block(Vector2(200, 0), Vector2(20, 400))
	var body = await standing_hero(100, 15)
	body.direction = 1.0
	await seconds(1)
	for shove in [3.0, -3.0]:
		bridge.push(body.position, shove)
		await seconds(1.5)
	near(pixels(body.position), top_of(bridge, 7), 1.0)
	equal(body.airborne_ticks, 0)


func test_a_body_stays_on_a_rock_that_the_deck_sinks_past():
	for capsule in [false, true]:
		var scene = level()
		gorge({}, scene)
		block(Vector2(180, 24), Vector2(60, 40), scene)
		var body = hero(180, -1, capsule, scene)
		var lowest = [0.0]
		# This is before the body's own move, which would push it out of the rock.
		var look = func(): lowest[0] = maxf(lowest[0], pixels(body.position).y)
		get_tree().physics_frame.connect(look)
		await seconds(2)
		get_tree().physics_frame.disconnect(look)
		near(lowest[0], 4.0, 0.2)
		scene.free()


func test_a_low_ceiling_keeps_the_deck_from_squeezing_a_body():
	for capsule in [false, true]:
		var scene = level()
		var bridge = gorge({}, scene)
		var body = await standing_hero(180, 0, capsule, scene)
		var rider = rider_on(body)
		await seconds(2)
		var sunk = pixels(body.position).y
		block(Vector2(180, sunk - 54), Vector2(100, 20), scene)
		await ticks(2)
		rider.weight = 0.0
		bridge.push(body.position, -3.0)
		for tick in 2 * hertz():
			await ticks(1)
			between(pixels(body.position).y, sunk - 4.3, sunk + 8.0)
		near(pixels(body.position).x, 180.0, 1.0)
		equal(body.airborne_ticks, 0)
		scene.get_child(-1).free()
		await seconds(2)
		near(pixels(body.position).y, 0.0, 0.5, "it rises once there is room")
		scene.free()


func test_through_a_freeze_and_a_hold():
	var bridge = gorge(HUNG)
	var body = await standing_hero(100, 15, true)
	bridge.push(body.position, 3.0)
	await ticks_at_60(4)
	Heft.freeze(0.3)
	# Under interpolation, the last tick has yet to be drawn.
	await frames_at_60(3)
	var frozen = [body.position, top_of(bridge, 4)]
	await seconds(0.2)
	equal([body.position, top_of(bridge, 4)], frozen)
	await seconds(1)
	bridge.push(body.position, 3.0)
	await ticks_at_60(4)
	Heft.hold(body, 0.5)
	await seconds(3)
	near(pixels(body.position).x, 100.0, 1.0)
	near(pixels(body.position).y, top_of(bridge, 4).y, 3.0)
	equal(body.airborne_ticks, 0)


func test_a_bridge_that_runs_in_a_pause_waits_for_a_paused_body():
	var bridges = [0, 1].map(
		func(at): return gorge({wind = 2.0, ignore_time_scale = true}, _lane(self, at))
	)
	var body = await standing_hero(180, 0, true, bridges[0].get_parent())
	body.process_mode = PROCESS_MODE_PAUSABLE
	get_tree().paused = true
	await frames_at_60(3)
	var before = [body.position, top_of(bridges[0], 7), top_of(bridges[1], 7)]
	await frames_at_60(30)
	equal([body.position, top_of(bridges[0], 7)], before.slice(0, 2))
	check(top_of(bridges[1], 7) != before[2], "the empty one goes on")
	get_tree().paused = false


func test_a_crate_comes_to_rest_and_sleeps():
	var bridge = gorge({roundness = 1.0})
	var box = crate(180, -30)
	await seconds(6)
	check(box.sleeping, "it sleeps")
	near(pixels(box.position) + Vector2(0, 10), top_of(bridge, 7), 4.0)
	check(top_of(bridge, 7).y > 0.5 * DEPTH)


func test_a_stack_adds_its_weight_and_sinks_as_one():
	var bridge = gorge({roundness = 1.0})
	var lower = crate(180, -1)
	await seconds(4)
	var alone = top_of(bridge, 7).y
	var upper = crate(180, alone - 22)
	await seconds(4)
	near(top_of(bridge, 7).y / alone, 2.0, 0.15)
	near(pixels(lower.position).y - pixels(upper.position).y, 20.0, 1.0)
	var body = await standing_hero(180, pixels(upper.position).y - 10)
	await seconds(3)
	check(top_of(bridge, 7).y / alone > 2.6 and body.is_on_floor())
	near(pixels(upper.position).y - pixels(body.position).y, 10.0, 1.0)


func test_a_stack_that_has_sunk_below_the_banks_is_still_a_stack():
	var bridge = gorge({roundness = 1.0, depth = 40.0})
	var lower = crate(180, -1)
	var heard = record(bridge, ["rider_entered"])
	await seconds(4)
	var body = await standing_hero(180, pixels(lower.position).y - 10)
	await seconds(2)
	var area = Area3D.new() if in_3d() else Area2D.new()
	var overlaps = record(
		boxed(area, _size(Vector2(99, 900), 99), {position = body.position, monitorable = false}),
		["body_exited"]
	)
	await ticks(3)
	bridge.push(body.position, -2.0)
	for tick in 2 * hertz():
		await ticks(1)
		near(pixels(lower.position).y - pixels(body.position).y, 10.0, 1.5)
	equal([heard.size(), body.airborne_ticks, overlaps], [1, 0, []])


func test_a_body_that_the_planks_do_not_feel_is_still_carried():
	var bridge = gorge({rider_mask = 2})
	var body = await standing_hero(180)
	near(pixels(body.position).y, 0.0, 0.5)
	for weight in [2.0, 0.0]:
		load_plank(bridge, 7, weight)
		await seconds(2)
		near(pixels(body.position).y, top_of(bridge, 7).y, 3.0)
	equal(body.airborne_ticks, 0)


func test_a_body_that_does_not_collide_with_the_deck_does_not_land_on_it():
	for follows in [{}] if in_3d() else [{}, {collider_follows = false}]:
		var scene = level()
		var heard = record(gorge(follows, scene), ["rider_entered", "rider_landed", "started"])
		var bodies = [crate(100, -30, scene), hero(260, -30, false, scene)]
		for body in bodies:
			body.collision_mask = 16
		await seconds(1.5)
		check(bodies.all(func(body): return pixels(body.position).y > 100.0))
		equal(heard, [])
		scene.free()


func test_under_a_moving_parent():
	var ship = level()
	var bridge = gorge({}, ship)
	var body = await standing_hero(180)
	each(func(delta): ship.position += point(90, -30) * delta, true)
	await seconds(3)
	near(pixels(ship.to_local(body.position)), Vector2(180, 14), 6.0)
	near(pixels(body.position).y, top_of(bridge, 7).y, 3.0)
	equal(body.airborne_ticks, 0)


func _kinds():
	var kinds = [{}, HUNG, {depth = 48.0}, HUNG.merged({wind = 2.0})]
	return kinds if in_3d() else kinds + [HUNG.merged({one_way = true, depth = 32.0})]


## Runs for as long as `distance` takes on level ground. `slowest` is a share of the full pace.
func _run(body, direction, distance):
	var run = {slowest = INF, covered = 0.0, deepest = 0.0, walls = 0}
	# Godot Physics sweeps a box some millimetres into any slope, and takes that back a tick later.
	var error = 0.005 / METRES if in_3d() and not "jolt" in words and hertz() > 120 else 0.0
	await ticks(1)
	body.direction = direction
	for tick in ceili(distance / pace() * hertz()):
		var before = pixels(body.position).x
		await ticks(1)
		var step = (pixels(body.position).x - before) * direction
		run.slowest = minf(run.slowest, (step + error) * hertz() / pace())
		run.walls += int(body.is_on_wall())
		run.covered += step
		run.deepest = maxf(run.deepest, pixels(body.position).y)
	body.direction = 0.0
	return run


## A place for one of several scenes that run at once.
func _lane(parent, number):
	return add(
		Node3D.new() if in_3d() else Node2D.new(), {position = point(0, 600 * number)}, parent
	)


## Runs every body from the near bank to beyond `goal`, and back.
func _cross_together(bodies, goal, keeps_floor = true):
	await ticks_at_60(40)
	for direction in [1.0, -1.0]:
		var end = goal + 15.0 if direction > 0.0 else -15.0
		var has_arrived = func(body): return (pixels(body.position).x - end) * direction > 0.0
		for body in bodies:
			body.airborne_ticks = 0
		for tick in ceili((goal + 160.0) / pace() * hertz()):
			for body in bodies:
				body.direction = 0.0 if has_arrived.call(body) else direction
			await ticks(1)
		for body in bodies:
			var what = "body %d, going %d, at %s:" % [bodies.find(body), direction, body.position]
			check(has_arrived.call(body) and body.is_on_floor(), what)
			check(body.airborne_ticks == 0 or not keeps_floor, what + " it lost the floor")
