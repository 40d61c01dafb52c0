# run: fps=60
# run: 3d
# run: 3d jolt
extends "res://tests/support/decks.gd"
## Whatever a game puts on a bridge whose settings it has left alone.


func test_a_hero_on_any_layer_loads_it_and_stands_where_it_is_drawn():
	var bridge = Bridge3D.new() if in_3d() else add(Bridge2D.new(), {view = 1}, null)
	add(bridge, {end_point = point(LENGTH, 0)})
	var heard = record(bridge, ["rider_entered"])
	await ticks(2)
	var rest = top_of(bridge, 8).y
	var body = add(hero(top_of(bridge, 8).x, rest - 2, true), {collision_layer = 1 << 20}, null)
	await seconds(3)
	check(heard.size() == 1 and top_of(bridge, 8).y > rest + 8.0)
	near(pixels(body.position).y, top_of(bridge, 8).y, 1.5)


func test_a_body_that_flies_along_it_is_no_load():
	var heard = record(gorge(), ["rider_entered", "started"])
	add(
		crate(-40, 1),
		{gravity_scale = 0.0, collision_mask = 0, linear_velocity = point(400, 0)},
		null
	)
	await seconds(1)
	equal(heard, [])


func test_heavier_sinks_deeper_and_the_default_mass_is_a_character():
	var bridges = []
	for mass in [0.1, 1.0, 40.0, 1000.0, 0.0]:
		var lane = _lane(bridges.size())
		bridges.append(gorge({roundness = 1.0, depth = 8.0}, lane))
		add(
			crate(180, -1, lane) if mass else hero(180, -1, false, lane),
			{mass = mass} if mass else {},
			null
		)
	await seconds(4)
	var sags = bridges.map(_sag)
	check(sags[0] < sags[1] / 5 and sags[1] < sags[2] / 2 and sags[2] < sags[3] / 1.5, str(sags))
	near(sags[1], sags[4], 0.3)


func test_jointed_bodies_count_by_their_total_and_a_riders_weight_wins():
	var bridges = range(3).map(func(at): return gorge({roundness = 1.0, depth = 8.0}, _lane(at)))
	add(crate(180, -1, bridges[0].get_parent()), {mass = 81.0}, null)
	for bridge in bridges.slice(1):
		var lane = bridge.get_parent()
		var parts = [crate(168, -1, lane), crate(192, -1, lane), crate(180, -60, lane)]
		for at in 3:
			parts[at].mass = [1.0, 1.0, 79.0][at]
			var ends = {node_a = parts[at].get_path(), node_b = parts[at - 1].get_path()}
			for x in [-5, 5]:
				var joint = PinJoint3D.new() if in_3d() else PinJoint2D.new()
				add(joint, ends.merged({position = parts[at].position + point(x, 0)}), lane)
			parts[at].set("lock_rotation", true)
		if bridge == bridges[2]:
			rider_on(parts[2], {weight = 1.0})
	await seconds(4)
	near(_sag(bridges[1]) / _sag(bridges[0]), 1.0, 0.2)
	near(_sag(bridges[2]) / _sag(bridges[0]), 1.0 / 3.0, 0.1)


func test_a_hovering_body_loads_it_only_with_a_rider():
	var bridge = gorge()
	var body = add(crate(180, -25), {gravity_scale = 0.0}, null)
	await seconds(1)
	equal(_sag(bridge), 0.0)
	var rider = rider_on(body)
	await seconds(3)
	near(_sag(bridge), DEPTH, 1.5)
	rider.grounded = false
	await seconds(3)
	near(_sag(bridge), 0.0, 0.5)


func test_a_blast_rocks_what_is_in_reach_once_and_snaps_planks_that_have_a_limit():
	var bridges = [gorge({}, _lane(0)), gorge({max_weight = 2.5}, _lane(1)), gorge({}, _lane(9))]
	var heard = bridges.map(record.bind(["started", "plank_overloaded", "plank_broke"]))
	await ticks(2)
	var blast = bare_impact({radius = 1000.0, radius_3d = 20.0})
	var victims = [level(), level()]
	for victim in victims:
		blast.play_from(victim, point(180, 590))
	await ticks_at_60(10)
	equal([heard[0], heard[2]], [["started"], []])
	var broken = range(16).filter(bridges[1].is_plank_broken)
	equal(broken, [4, 5, 6, 7, 8, 9, 10])
	equal([heard[1].count("plank_overloaded"), heard[1].count("plank_broke")], [7, 7])


func test_two_blasts_snap_a_plank_once_and_a_repair_in_that_frame_holds():
	var bridge = gorge({max_weight = 2.5})
	var heard = record(bridge, ["plank_overloaded", "plank_broke"])
	await ticks(2)
	var blast = bare_impact({radius = 1000.0, radius_3d = 20.0})
	for x in [180, 181]:
		blast.play_from(level(), point(x, -10))
	bridge.repair()
	await ticks_at_60(10)
	equal(range(16).filter(bridge.is_plank_broken), [])
	check(not heard.is_empty())
	equal(heard.count("plank_overloaded"), heard.count("plank_broke"))


func test_a_hero_keeps_the_floor_where_an_end_is_inside_or_below_its_bank():
	var bodies = []
	for end in [Vector2(-30, 0), Vector2(0, 7), Vector2(-20, 5)]:
		for capsule in [false, true]:
			var lane = _lane(bodies.size())
			var bridge = gorge({rest_sag = 20.0, roundness = 0.6}, lane)
			add(
				bridge,
				{position = point(end.x, end.y), end_point = point(LENGTH - 2 * end.x, 0)},
				null
			)
			bodies.append(hero(-80, -1, capsule, lane))
	await ticks_at_60(40)
	for direction in [1.0, -1.0]:
		bodies.map(func(body): add(body, {direction = direction, airborne_ticks = 0}, null))
		await seconds(600.0 / pace())
		for body in bodies:
			var what = (
				"body %d, going %d, at %s" % [bodies.find(body), direction, pixels(body.position)]
			)
			check((pixels(body.position).x - LENGTH / 2) * direction > LENGTH / 2 + 20, what)
			equal(body.airborne_ticks, 0, what)


func test_a_copy_of_a_character_has_the_games_own_settings():
	gorge({rest_sag = 20.0})
	var body = await standing_hero(100, 15)
	var own = 0.1 if in_3d() else 1.0
	var copies = []
	var copy = func(_delta):
		var scene = PackedScene.new()
		scene.pack(body)
		copies.append_array([body.duplicate(), scene.instantiate()])
		body.floor_block_on_wall = copies.size() > 2 and body.floor_block_on_wall
	var copier = each(copy, true)
	await ticks(2)
	copier.free()
	for other in copies:
		add(other, {position = point(9000, 0)})
		near(other.floor_snap_length, own, 1e-6)
		equal(other.get_meta_list(), [])
	await frames(2)
	equal([copies[0].floor_block_on_wall, body.floor_block_on_wall], [true, false])


func test_both_classes_take_a_load_and_give_a_planks_transform():
	var bridge = gorge()
	bridge.position = point(10, 20)
	var rest = pixels(bridge.get_plank_transform(7).origin)
	near(rest, Vector2(190, 20 + (2 if in_3d() else 4)), 0.01)
	bridge.set_plank_load(7, 1.0)
	await seconds(3)
	near(pixels(bridge.get_plank_transform(7).origin) - rest, Vector2(0, DEPTH), 0.5)
	expect_message("set_plank_load()*index is 16*from 0 to 15")
	bridge.set_plank_load(16, 1.0)


func test_a_deck_is_on_the_layers_of_its_banks_unless_it_is_given_some():
	var bodies = []
	for layers in [1, 4]:
		var lane = _lane(bodies.size())
		gorge({collision_layer = layers}, lane)
		lane.get_child(0).collision_layer = 8
		lane.get_child(1).collision_layer = 8
		for mask in [8, layers]:
			bodies.append(
				add(hero(100 + 15 * mask, -1, false, lane), {collision_mask = mask}, null)
			)
	await seconds(1)
	equal(bodies.map(func(body): return body.is_on_floor()), [true, false, false, true])


func _lane(number):
	return add(level(), {position = point(0, 600 * number)}, null)


func _sag(bridge):
	return top_of(bridge, 7).y - pixels(bridge.global_position).y
