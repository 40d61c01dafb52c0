# run: fps=60
# run: interpolated fps=144
# run: 3d
# run: 3d jolt
extends "res://tests/support/decks.gd"
## Cutting, breaking, crumbling and overloading a deck, and a bridge seen from above.

const NEWS = ["plank_trembled", "plank_overloaded", "plank_broke", "crumbled"]


func test_a_cut_falls_from_where_the_planks_are():
	for properties in _modes():
		var scene = level()
		var bridge = gorge(properties, scene)
		load_plank(bridge, 7, 2.0)
		await seconds(2)
		var height = top_of(bridge, 7).y
		check(height > 25.0)
		bridge.cut(8)
		for frame in 12:
			await frames(1)
			var now = top_of(bridge, 7).y
			between(now - height, -0.1, 20.0, "it only goes down")
			height = now
		scene.free()


func test_a_cut_drops_the_rider_and_a_repair_brings_the_deck_back():
	var bridge = gorge({rest_sag = 20.0})
	var rest = top_of(bridge, 7)
	var body = await standing_hero(180, 19)
	var heard = record(bridge, ["rider_exited", "settled"])
	bridge.cut(7)
	await seconds(3)
	check(pixels(body.position).y > 500.0)
	equal(heard, ["rider_exited", "settled"])
	near(top_of(bridge, 7), Vector2(0, 181), 2.0)
	bridge.repair()
	near(top_of(bridge, 7), rest, 1e-3)
	check((await standing_hero(180, 19)).is_on_floor())


func test_a_sleeping_crate_falls_when_its_plank_goes():
	for properties in _modes():
		for method in ["cut", "crumble_from"]:
			var scene = level()
			# One that the planks do not feel never moves them, and so is not woken by that.
			var bridge = gorge(properties.merged({rider_mask = 2}), scene)
			var box = crate(180, -1, scene)
			await seconds(2)
			check(box.sleeping)
			bridge.call(method, 7)
			await seconds(1.5)
			check(pixels(box.position).y > 100.0, "%s %s" % [method, properties])
			scene.free()


func test_a_broken_plank_leaves_a_hole_until_it_is_repaired():
	for properties in _modes():
		var scene = level()
		var bridge = gorge(properties, scene)
		var bodies = [
			await standing_hero(180, 0, true, scene), await standing_hero(60, 0, true, scene)
		]
		var news = _news(bridge)
		for index in [7, 7, 8]:
			bridge.break_plank(index)
		equal([6, 7].map(bridge.is_plank_broken), [false, true])
		await seconds(1)
		equal(news, [["plank_broke", 7], ["plank_broke", 8]])
		equal(bodies.map(func(body): return body.is_on_floor()), [false, true])
		check(top_of(bridge, 7).y > 300.0, "it has fallen")
		bridge.repair()
		check(not bridge.is_plank_broken(7) and top_of(bridge, 7).y < DEPTH)
		await seconds(0.1)
		check((await standing_hero(192, 0, true, scene)).is_on_floor())
		scene.free()


func test_a_repair_does_not_trap_a_body_that_is_falling_through():
	for properties in _modes():
		for method in ["break_plank", "cut"]:
			var scene = level()
			var bridge = gorge(properties.merged({depth = 0.0}), scene)
			var body = await standing_hero(180, 0, false, scene)
			bridge.call(method, 7)
			while pixels(body.position).y < 20.0:
				await ticks(1)
			bridge.repair()
			await seconds(1)
			check(pixels(body.position).y > 200.0, "%s %s" % [method, properties])
			near(pixels(body.position).x, 180.0, 0.5)
			near(pixels((await standing_hero(180, 0, false, scene)).position).y, 0.0, 0.5)
			scene.free()


func test_a_plank_that_is_already_underfoot_crumbles_too():
	for properties in _modes():
		var scene = level()
		var bridge = gorge(properties, scene)
		await standing_hero(180, 0, true, scene)
		var news = _news(bridge)
		bridge.crumble_delay = 0.5
		await seconds(0.3)
		bridge.repair()
		await seconds(0.3)
		equal(news, [["plank_trembled", 7], ["plank_trembled", 7]])
		await seconds(0.3)
		check(bridge.is_plank_broken(7))
		scene.free()


func test_a_plank_that_is_stepped_on_trembles_while_solid_and_then_falls():
	for properties in _modes():
		var scene = level()
		var bridge = gorge(properties.merged({crumble_delay = 0.5, depth = 0.0}), scene)
		var news = _news(bridge)
		var body = hero(180, -1, true, scene)
		await bridge.plank_trembled
		var heights = []
		for frame in frames_in(0.45):
			await frames(1)
			heights.append(top_of(bridge, 7).y)
		between(heights.max() - heights.min(), 1.0, 3.0, "it trembles")
		check(body.is_on_floor() and news == [["plank_trembled", 7]])
		await seconds(0.1)
		check(["plank_broke", 7] in news)
		await seconds(2)
		check(pixels(body.position).y > 100.0)
		scene.free()


func test_a_runner_outruns_a_collapse_and_a_dawdler_does_not():
	for direction in [1.0, 0.2]:
		var scene = level()
		var bridge = gorge({rest_sag = 16.0}, scene)
		var body = await standing_hero(60, 8, true, scene)
		var news = _news(bridge)
		body.direction = direction
		bridge.crumble_from(0, 8.0)
		await seconds(2.3)
		equal(body.airborne_ticks == 0, direction == 1.0)
		var broken = news.filter(func(item): return item[0] == "plank_broke")
		equal(broken.map(func(item): return item[1]), range(16))
		equal([news.size(), news[-1]], [33, ["crumbled"]])
		scene.free()


func test_a_collapse_spreads_both_ways_waits_in_a_freeze_and_stops_at_a_repair():
	var bridge = gorge()
	var rest = top_of(bridge, 8)
	bridge.crumble_from(8, 4.0)
	await seconds(0.55)
	equal(range(16).filter(bridge.is_plank_broken), [7, 8, 9])
	Heft.freeze(0.5)
	await seconds(0.45)
	equal(range(16).filter(bridge.is_plank_broken), [7, 8, 9])
	bridge.repair()
	var news = _news(bridge)
	await seconds(2)
	equal([news, range(16).filter(bridge.is_plank_broken), top_of(bridge, 8)], [[], [], rest])


func test_too_much_weight_snaps_a_plank_and_a_landing_does_not():
	for properties in _modes():
		var scene = level()
		var news = _news(gorge(properties.merged({max_weight = 1.5, roundness = 1.0}), scene))
		crate(180, -200, scene)
		await seconds(3)
		equal(news, [])
		crate(180, -25, scene)
		await seconds(1)
		equal(news.slice(0, 2), [["plank_overloaded", 7, 2.0], ["plank_broke", 7]])
		scene.free()


func test_damage_survives_a_spell_outside_the_tree():
	var bridge = gorge()
	bridge.break_plank(2)
	bridge.cut(7)
	await seconds(3)
	var hanging = top_of(bridge, 7)
	remove_child(bridge)
	await frames(2)
	add(bridge)
	await frames(2)
	equal([top_of(bridge, 7), bridge.is_plank_broken(2)], [hanging, true])


func test_it_may_be_stepped_by_hand():
	var bridge = gorge({auto_process = false})
	var news = _news(bridge)
	bridge.crumble_from(0, 1000.0)
	await seconds(0.5)
	equal(range(16).filter(bridge.is_plank_broken), [])
	bridge.step(0.25)
	equal([range(16).filter(bridge.is_plank_broken).size(), news[-1]], [16, ["crumbled"]])


func test_bad_arguments_are_refused():
	var bridge = gorge({name = "Gorge"})
	for method in ["break_plank", "crumble_from", "is_plank_broken"]:
		expect_message("%s*Gorge*index is 16*0 to 15" % method)
		bridge.call(method, 16)
	expect_message("crumble_from*planks_per_second is 0*more than 0")
	bridge.crumble_from(3, 0.0)
	await seconds(0.5)
	equal(range(16).filter(bridge.is_plank_broken), [])


func test_from_above_a_rider_over_a_hole_is_off_the_bridge():
	var bridge = add(Bridge2D.new(), {crumble_delay = 0.2})
	var heard = record(bridge, ["rider_entered", "plank_trembled", "plank_broke", "rider_exited"])
	var plank = bridge.get_planks()[5]
	var rest = plank.transform
	var rider = rider_at(plank.position)
	await seconds(1.5)
	equal(heard, ["rider_entered", "plank_trembled", "plank_broke", "rider_exited"])
	check(plank.scale.x < 0.5, "it has dropped away")
	rider.free()
	bridge.repair()
	await seconds(3)
	equal(plank.transform, rest)


func test_a_hole_stays_with_its_plank_when_others_come_and_go():
	var bridge = add(Bridge2D.new())
	var planks = range(4).map(
		func(at): return add(BridgePlank.new(), {position = Vector2(0, 8 * at)}, bridge)
	)
	bridge.break_plank(2)
	await seconds(1)
	planks[0].free()
	equal(range(3).filter(bridge.is_plank_broken), [1])
	planks[2].reparent(self, false)
	equal([range(2).filter(bridge.is_plank_broken), planks[2].scale], [[], Vector2.ONE])


func _modes():
	return [{}] if in_3d() else [{}, {collider_follows = false}]


## An array that gains each signal about breaking, with its arguments.
func _news(bridge):
	var news = []
	for kind in NEWS:
		var hear = func(index = null, weight = null):
			news.append([kind, index, weight].filter(func(part): return part != null))
		bridge.connect(kind, hear)
	return news
