# run: timeout=600
extends "res://tests/support/bridges.gd"
## Bridge2D, apart from walking on its deck.


func test_defaults_and_layout():
	var bridge = add(Bridge2D.new(), {plank_count = 4, end_point = Vector2(0, 40)})
	equal(
		[bridge.view, bridge.anchored, bridge.side_depth, bridge.side_spread], [0, true, 16.0, 0.8]
	)
	equal([Bridge2D.VIEW_TOP_DOWN, Bridge2D.VIEW_SIDE], [0, 1])
	equal(bridge.get_planks().map(func(plank): return plank.position.y), [5.0, 15.0, 25.0, 35.0])
	bridge.plank_count = 2
	bridge.end_point = Vector2(0, -40)
	equal(
		bridge.get_planks().map(func(plank): return plank.transform),
		[Transform2D(0, Vector2(0, -10)), Transform2D(0, Vector2(0, -30))]
	)
	equal([bridge.get_child_count(), add(bridge.duplicate()).get_planks().size()], [0, 2])


func test_planks_from_a_texture_or_a_scene():
	var picture = texture(Color.RED)
	var bridge = add(Bridge2D.new(), {plank_texture = picture})
	equal(bridge.get_planks()[3].get_child(0).texture, picture)
	for root in [Polygon2D.new(), add(BridgePlank.new(), {sink_per_weight = 9.0}, null)]:
		var scene = PackedScene.new()
		scene.pack(root)
		bridge.plank_scene = scene
		var plank = bridge.get_planks()[3]
		check(
			plank.sink_per_weight == 9.0 if root is BridgePlank else plank.get_child(0) is Polygon2D
		)
		root.free()


func test_it_adopts_hand_placed_planks_and_anchors_their_ends():
	for anchored in [true, false]:
		var bridge = add(Bridge2D.new(), {anchored = anchored})
		var planks = range(20).map(
			func(at): return add(BridgePlank.new(), {position = Vector2(0, 8 * at)}, bridge)
		)
		equal(bridge.get_planks(), planks)
		planks[0].set_load(1.0)
		await seconds(3)
		near(planks[0].sink, 0.955 if anchored else 1.545, 1e-3)


func test_too_many_planks_are_refused():
	var bridge = add(Bridge2D.new(), {name = "Long"})
	expect_message("Long*plank_count is 100001*at most 100000")
	bridge.plank_count = 100001
	equal(bridge.get_planks().size(), 16)


func test_a_push_ripples_and_settles():
	for properties in [{}, SIDE]:
		var bridge = add(Bridge2D.new(), properties.merged({position = Vector2(500, 500)}))
		var planks = bridge.get_planks()
		var heard = record(bridge, ["started", "settled"])
		bridge.push(planks[5].global_position + Vector2(9, 0), 2.0)
		await frames(6)
		equal(sinks(planks).max(), planks[5].sink)
		check(planks[5].sink > 1.0 and planks[6].sink > 0.0)
		await seconds(12)
		equal([heard, total_sink(planks)], [["started", "settled"], 0.0])


func test_step_advances_the_whole_bridge():
	var bridges = [add(Bridge2D.new()), add(Bridge2D.new(), {auto_process = false})]
	for bridge in bridges:
		bridge.get_planks()[8].set_load(1.0, 1.0)
	await frames(12)
	equal(total_sink(bridges[1].get_planks()), 0.0)
	bridges[1].step(0.2)
	for at in range(7, 10):
		near(bridges[1].get_planks()[at].sink, bridges[0].get_planks()[at].sink, 2e-3)


func test_a_cut_from_above_stops_ripples():
	var bridge = add(Bridge2D.new())
	var planks = bridge.get_planks()
	bridge.cut(7)
	planks[7].set_load(1.0)
	await seconds(3)
	near(planks[7].sink, 1.545, 1e-3)
	equal(planks[8].sink, 0.0)
	bridge.repair()
	await seconds(3)
	near(planks[8].sink, 0.427, 1e-3)
	expect_message("index is 16*0 to 15")
	bridge.cut(16)


func test_a_rider_enters_lands_and_exits():
	var bridge = add(Bridge2D.new())
	var rider = rider_at(Vector2(0, -20))
	var heard = record(bridge, ["rider_entered", "rider_exited", "rider_landed"])
	var leavers = []
	bridge.rider_exited.connect(func(who): leavers.append(who.name if who else null))
	rider.name = "Hero"
	for change in [
		{position = Vector2(0, 50)},
		{position = Vector2(0, 90)},
		{grounded = false},
		{grounded = true}
	]:
		add(rider, change, null)
		await frames(3)
	rider.free()
	await frames(2)
	equal(heard, ["rider_entered", "rider_exited", "rider_entered", "rider_landed", "rider_exited"])
	equal(leavers, [&"Hero", null])


func test_side_view_depth_spread_and_bounce():
	var peaks = []
	for bounce in [0.0, 0.6]:
		var planks = (
			add(Bridge2D.new(), SIDE.merged({plank_count = 81, side_bounce = bounce})).get_planks()
		)
		planks[40].set_load(1.0)
		var peak = 0.0
		for frame in 120:
			await frames(1)
			peak = maxf(peak, planks[40].sink)
		peaks.append(peak)
		near(planks[40].sink, 16.0, 0.01)
		near(planks[41].sink / planks[40].sink, 0.8, 1e-3)
		check(planks[38].tilt_degrees > 1.0 and planks[42].tilt_degrees < -1.0)
	check(peaks[0] < 16.001 and peaks[1] > 18.0)
	equal(add(Bridge2D.new(), {side_spread = 1.0}).side_spread, 0.99)


## Building this many planks takes a debug library minutes, hence the suite's long time-out.
func test_the_longest_bridge_moves_only_near_its_rider():
	var bridge = add(Bridge2D.new(), {plank_count = 100000, end_point = Vector2(0, 800000)})
	rider_at(Vector2(30, 400004))
	await seconds(2)
	var planks = bridge.get_planks()
	near(planks[50000].sink, 1.118, 1e-3)
	between(100000 - sinks(planks).count(0.0), 10, 60)


func test_an_exit_handler_may_change_the_tree():
	var scene = current_scene()
	var bridge = add(Bridge2D.new(), {}, scene)
	var body = boxed(CharacterBody2D.new(), Vector2.ONE, {position = Vector2(0, 50)}, scene)
	add(ColorRect.new(), {}, body)
	bridge.rider_exited.connect(func(_body): change_scene())
	await frames(5)
	body.queue_free()
	await frames(5)
	check(not is_instance_valid(scene))


func test_a_disabled_body_gets_off():
	var bridge = add(Bridge2D.new())
	var body = boxed(CharacterBody2D.new(), Vector2.ONE, {position = Vector2(0, 50)})
	var heard = record(bridge, ["rider_entered", "rider_exited"])
	await frames(5)
	body.process_mode = PROCESS_MODE_DISABLED
	await seconds(4)
	equal([heard, total_sink(bridge.get_planks())], [["rider_entered", "rider_exited"], 0.0])


func test_stepping_by_hand_steps_on_each_plank_once():
	var bridges = [add(Bridge2D.new()), add(Bridge2D.new(), {auto_process = false})]
	var heard = bridges.map(func(bridge): return record(bridge, ["rider_entered", "rider_exited"]))
	bridges[1].position.x = 900
	each(bridges[1].step)
	var steps = []
	for bridge in bridges:
		var body = boxed(
			CharacterBody2D.new(), Vector2.ONE, {position = bridge.position + Vector2(0, -30)}
		)
		each(func(delta): body.position.y += 130.0 * delta, true)
		for plank in bridge.get_planks():
			steps.append(record(plank, ["stepped_on"]))
	await seconds(2)
	equal(heard, [["rider_entered", "rider_exited"], ["rider_entered", "rider_exited"]])
	equal(steps.count(["stepped_on"]), 32)


func test_moving_the_far_end_keeps_the_planks_and_their_sag():
	var bridge = add(Bridge2D.new(), {view = Bridge2D.VIEW_SIDE})
	equal(bridge.end_point, Vector2(384, 0))
	var plank = bridge.get_planks()[7]
	plank.set_load(1.0)
	await seconds(2)
	create_tween().tween_property(bridge, "end_point", Vector2(480, 0), 0.2)
	await seconds(0.3)
	equal([bridge.get_planks()[7], plank.size.x], [plank, 30.0])
	near(plank.position, Vector2(225, 16), 0.2)


func test_a_child_may_set_it_up_while_getting_ready():
	var bridge = Bridge2D.new()
	add(Node.new(), {}, bridge).ready.connect(
		func(): add(bridge, {plank_count = 3}, null).get_planks()
	)
	equal(add(bridge).get_planks().size(), 3)
