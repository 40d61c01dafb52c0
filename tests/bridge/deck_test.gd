# run: every-setting
# run: fps=144
extends "res://tests/support/bridges.gd"
## A stock platformer controller on a side-view deck.


func test_crossing_both_ways_keeps_the_floor_the_speed_and_most_of_the_sag():
	for properties in [{}, {side_one_way = true, side_depth = 48.0}]:
		for capsule in [false, true]:
			var level = add(Node2D.new())
			var bridge = crossing(properties, level)
			var body = await _standing(Vector2(-58, 0), capsule, level)
			for direction in [1.0, -1.0]:
				var start = body.position.x
				body.direction = direction
				await ticks_at_60(55)
				between(sinks(bridge.get_planks()).max() / bridge.side_depth, 0.8, 1.3, "the sag")
				await ticks_at_60(45)
				near(body.position.x, start + 500.0 * direction, 0.01)
			equal(body.airborne_ticks, 0)
			level.free()


func test_standing_is_still_and_sags_by_the_depth():
	var bridge = crossing()
	var body = await _standing(Vector2(192, 0))
	var rider = rider_at(Vector2.ZERO, {}, body)
	var place = body.position
	await seconds(3)
	equal([body.position, body.airborne_ticks], [place, 0])
	near(sinks(bridge.get_planks()).max(), 16.0, 0.3)
	var plank = bridge.get_planks()[7]
	near(rider.sink, plank.sink + 12 * sin(plank.rotation), 1e-3)


func test_landing_at_two_thousand_bounces_the_deck():
	for one_way in [false, true]:
		for capsule in [false, true]:
			var level = add(Node2D.new())
			var bridge = crossing({side_one_way = one_way}, level)
			var speeds = []
			bridge.rider_landed.connect(func(_body, speed): speeds.append(speed))
			var body = player(Vector2(180, -417), capsule, level)
			body.velocity.y = 2000.0
			var deepest = 0.0
			for tick in 2 * hertz():
				await ticks(1)
				deepest = maxf(deepest, bridge.get_planks()[7].sink)
			check(body.is_on_floor() and absf(body.position.y) < 0.5)
			check(deepest > 2.0 * bridge.get_planks()[7].sink)
			equal(speeds.size(), 1)
			between(speeds[0], 2000.0, 2300.0)
			level.free()


func test_jumping():
	var bridge = crossing()
	var heard = record(bridge, ["rider_entered", "rider_exited", "rider_landed"])
	var body = await _standing(Vector2(-30, 0))
	body.direction = 1.0
	await ticks_at_60(40)
	add(body, {direction = 0.0, jump = true}, null)
	await ticks_at_60(30)
	check(body.position.y < -70.0 and absf(bridge.get_planks()[7].sink) < 2.0)
	await ticks_at_60(60)
	equal(heard, ["rider_entered", "rider_exited", "rider_entered", "rider_landed"])


func test_one_way_planks_let_a_jump_through():
	for one_way in [false, true]:
		var level = add(Node2D.new())
		crossing({side_one_way = one_way}, level)
		boxed(StaticBody2D.new(), Vector2(300, 10), {position = Vector2(192, 65)}, level)
		var body = await _standing(Vector2(192, 60), false, level)
		body.jump = true
		await ticks_at_60(70)
		near(body.position.y, 0.0 if one_way else 60.0, 0.5)
		level.free()


func test_a_crate_rests_on_it():
	var bridge = crossing()
	var crate = boxed(RigidBody2D.new(), Vector2(20, 20), {position = Vector2(180, -40)})
	await seconds(4)
	near(crate.position, Vector2(180, -10), 1.0)
	near(bridge.get_planks()[7].sink, 16.0, 0.3)


func test_sloped_reversed_rotated_and_scaled():
	var cases = [
		# Downhill of more than one in five, this controller leaves any floor.
		{end_point = Vector2(384, 70)},
		{end_point = Vector2(-384, 0), position = Vector2(384, 0)},
		{rotation = -0.2},
		{scale = Vector2(2, 1.5), end_point = Vector2(192, 0)},
	]
	for properties in cases:
		var bridge = add(Bridge2D.new(), properties.merged(SIDE))
		var body = await _standing(Vector2(40, -20))
		body.direction = 1.0
		await ticks_at_60(35)
		check(sinks(bridge.get_planks()).max() > 12.0 and body.position.x > 190.0, str(properties))
		equal(body.airborne_ticks, 0)
		bridge.free()
		body.free()


func test_under_a_moving_parent():
	var ship = add(Node2D.new())
	var bridge = add(Bridge2D.new(), SIDE, ship)
	var body = await _standing(Vector2(180, 0))
	each(func(delta): ship.position += Vector2(90, -30) * delta, true)
	await seconds(4)
	near(ship.to_local(body.position), Vector2(180, 0), 4.0)
	near(bridge.get_planks()[7].sink, 16.0, 0.5)
	equal(body.airborne_ticks, 0)


func test_beside_a_wall_and_through_a_hit_stop():
	var bridge = crossing()
	boxed(StaticBody2D.new(), Vector2(20, 400), {position = Vector2(200, 0)})
	var body = await _standing(Vector2(100, 0))
	body.direction = 1.0
	await ticks_at_60(8)
	Heft.freeze(0.3)
	await frames(2)
	var frozen = [body.position, sinks(bridge.get_planks())]
	await seconds(0.2)
	equal([body.position, sinks(bridge.get_planks())], frozen)
	await seconds(2)
	near(body.position, Vector2(180, 0), 0.2)
	near(bridge.get_planks()[7].sink, 16.0, 0.3)
	equal(body.airborne_ticks, 0)


func test_between_tile_map_banks():
	var tiles = add(TileSet.new(), {tile_size = Vector2i(16, 16)}, null)
	var atlas = add(TileSetAtlasSource.new(), {texture = texture(Color.GRAY)}, null)
	tiles.add_physics_layer()
	tiles.add_source(atlas)
	atlas.create_tile(Vector2i.ZERO)
	var tile = atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(
		0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	)
	var banks = add(TileMapLayer.new(), {tile_set = tiles})
	for x in range(-8, 0) + range(24, 32):
		banks.set_cell(Vector2i(x, 0), 0, Vector2i.ZERO)
	var bridge = add(Bridge2D.new(), SIDE)
	for capsule in [false, true]:
		var body = await _standing(Vector2(-58, 0), capsule)
		equal(total_sink(bridge.get_planks()), 0.0)
		body.direction = 1.0
		await ticks_at_60(100)
		near(body.position, Vector2(442, 0), 0.2)
		equal(body.airborne_ticks, 0)
		body.free()
		await seconds(3)


func test_a_cut_from_a_physics_callback_drops_the_rider():
	var bridge = crossing()
	var body = await _standing(Vector2(180, 0))
	var heard = record(bridge, ["rider_exited", "settled"])
	boxed(Area2D.new(), Vector2(9, 9), {position = Vector2(180, -20)}).body_entered.connect(
		bridge.cut.bind(7).unbind(1)
	)
	await seconds(3)
	check(body.position.y > 500.0)
	equal(heard, ["rider_exited", "settled"])
	near(bridge.get_planks()[7].position, Vector2(0, 180), 0.1)
	bridge.repair()
	equal(bridge.get_planks()[7].position, Vector2(180, 0))
	check((await _standing(Vector2(100, 0))).is_on_floor())


func test_a_freed_plank_leaves_a_hole():
	var bridge = crossing()
	var bodies = [await _standing(Vector2(180, 0)), await _standing(Vector2(60, 0))]
	bridge.get_planks()[7].free()
	await seconds(1)
	equal(bodies.map(func(body): return body.is_on_floor()), [false, true])


func test_hand_placed_planks_make_a_deck():
	var bridge = add(Bridge2D.new(), SIDE)
	for at in 12:
		add(
			BridgePlank.new(), {position = Vector2(16 + 33 * at, 4 + 8 * sin(at * PI / 11))}, bridge
		)
	var body = await _standing(Vector2(20, -5))
	body.direction = 1.0
	await ticks_at_60(36)
	check(body.position.x > 195.0 and sinks(bridge.get_planks()).max() > 12.0)
	equal(body.airborne_ticks, 0)


func test_a_jump_that_falls_short_of_a_one_way_deck_does_not_load_it():
	var bridge = crossing({side_one_way = true})
	var heard = record(bridge, ["started", "rider_entered"])
	boxed(StaticBody2D.new(), Vector2(300, 10), {position = Vector2(192, 95)})
	(await _standing(Vector2(192, 90))).jump = true
	await ticks_at_60(70)
	equal(heard, [])


func test_the_lip_of_a_hole_still_carries_weight():
	var bridge = crossing()
	bridge.get_planks()[7].free()
	var body = await _standing(Vector2(172, 0))
	check(body.is_on_floor() and bridge.get_planks()[6].sink > 10.0)


func test_a_crate_on_a_crate_adds_its_weight():
	var bridge = crossing()
	for y in [-11, -32]:
		boxed(RigidBody2D.new(), Vector2(20, 20), {position = Vector2(180, y)})
	await seconds(4)
	near(bridge.get_planks()[7].sink, 32.0, 0.6)


func test_a_deck_that_hangs_at_rest_is_walked_without_leaving_it():
	var bridge = crossing({side_rest_sag = 40.0})
	near(bridge.get_planks()[7].position, Vector2(180, 39.7), 0.4)
	var body = await _standing(Vector2(-58, 0))
	body.direction = 1.0
	await ticks_at_60(50)
	check(body.position.y > 38.0 and sinks(bridge.get_planks()).max() > 10.0)
	await ticks_at_60(60)
	check(body.position.x > 420.0)
	equal(body.airborne_ticks, 0)


func test_roundness_rounds_the_dip():
	var bends = []
	for roundness in [0.0, 1.0]:
		var planks = add(Bridge2D.new(), SIDE.merged({side_roundness = roundness})).get_planks()
		planks[7].set_load(1.0)
		await seconds(3)
		bends.append((2.0 * planks[7].sink - planks[6].sink - planks[8].sink) / planks[7].sink)
	check(bends[1] < bends[0] / 2.5, str(bends))


func _standing(feet, capsule = false, parent = self):
	var body = player(feet + Vector2(0, -1), capsule, parent)
	await ticks_at_60(30)
	body.airborne_ticks = 0
	return body
