# run: fps=60
# run: 3d
extends "res://tests/support/decks.gd"
## Agents on a top-down Bridge2D, and with the word `3d` on a Bridge3D.
##
## The web template that xtask builds has no navigation, so the classes are named in text.

const NEAR = -100.0
const FAR = LENGTH + 100.0

var region


# needs: navigation
func test_a_chaser_that_asks_on_every_tick_crosses_and_reaches_the_middle():
	for layout in [[0, false], [0, true], [40, false], [40, true]]:
		var scene = level()
		await _banks_and_bridge(scene, layout[0], layout[1])
		for way in [[NEAR, FAR], [FAR, NEAR], [NEAR, LENGTH / 2]]:
			var left = await _chase(scene, way[0], way[1])
			check(left < 40.0, "%s, %s: it is %s away" % [layout, way, left])
		scene.free()


# needs: navigation
func test_an_agent_is_routed_across_it_while_it_is_whole():
	for is_inside in [false, true]:
		var scene = level()
		var bridge = await _banks_and_bridge(scene, 0, is_inside)
		var agent = add(
			_make("NavigationAgent"), {}, add(level(), {position = point(NEAR, 0)}, null)
		)
		for change in [
			bridge.break_plank.bind(3), bridge.cut.bind(3), bridge.set_navigation_layers.bind(2)
		]:
			change.call()
			check(not await _can_reach(agent, FAR), str(is_inside, change))
			bridge.repair()
			bridge.navigation_layers = 1
			check(await _can_reach(agent, FAR), str(is_inside, change))
		bridge.break_plank(12)
		check(await _can_reach(agent, LENGTH / 2), "as far as a hole")
		bridge.free()
		check(not await _can_reach(agent, LENGTH / 2), "with no bridge")
		scene.free()


# needs: navigation
func test_a_game_with_no_navigation_gets_none():
	var bridge = add(_make("Bridge"))
	await _map_catches_up()
	var world = bridge.get_world_3d() if in_3d() else bridge.get_world_2d()
	var server = Engine.get_singleton("NavigationServer" + _suffix())
	equal(server.map_get_regions(world.navigation_map), [])


## The banks reach `overlap` under each end. The region is not at the origin.
func _banks_and_bridge(scene, overlap, is_inside):
	var shift = point(30, 0)
	region = add(_make("NavigationRegion"), {position = shift}, scene)
	var bridge = add(_make("Bridge"), {end_point = point(LENGTH, 0), plank_count = 16}, null)
	add(bridge, {position = -shift if is_inside else shift * 0}, region if is_inside else scene)
	var banks = [
		Rect2(-200, -99, 200 + overlap, 198), Rect2(LENGTH - overlap, -99, 200 + overlap, 198)
	]
	if in_3d():
		for bank in banks:
			block(Vector2(bank.get_center().x - 30, 50), Vector2(bank.size.x, 100), region)
		region.navigation_mesh = ClassDB.instantiate("NavigationMesh")
		region.navigation_mesh.geometry_parsed_geometry_type = 1
		await _map_catches_up()
		region.bake_navigation_mesh(false)
	else:
		region.navigation_polygon = ClassDB.instantiate("NavigationPolygon")
		# Inside, the outline takes in the strip that the bridge is on.
		for rect in banks + ([Rect2(-30, -30, LENGTH + 60, 60)] if is_inside else []):
			var corners = [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]
			var outline = corners.map(func(way): return rect.position + way * rect.size - shift)
			region.navigation_polygon.add_outline(outline)
		region.bake_navigation_polygon(false)
	await _map_catches_up()
	return bridge


## Returns how far from its goal it ends.
func _chase(scene, from, to):
	var body = hero(from, -1, true, scene) if in_3d() else add(Node2D.new(), {}, scene)
	body.position = point(from, -1 if in_3d() else 60) + (Vector3.BACK if in_3d() else Vector2.ZERO)
	var reach = 0.7 if in_3d() else 5.0
	var agent = add(_make("NavigationAgent"), {path_desired_distance = reach}, body)
	agent.target_desired_distance = reach
	for tick in 4 * hertz():
		await ticks(1)
		agent.target_position = point(to, 0)
		var way = agent.get_next_path_position() - body.position
		way *= 0.0 if agent.is_navigation_finished() else 1.0
		if in_3d():
			way = Vector2(way.x, way.z).normalized() * 0.8
			add(body, {direction = way.x, sideways = way.y}, null)
		else:
			body.position += way.limit_length(4.0)
	var left = absf(pixels(body.position).x - to)
	check(not in_3d() or body.is_on_floor())
	body.free()
	return left


func _can_reach(agent, x):
	await _map_catches_up()
	agent.target_position = point(x, 0)
	return agent.is_target_reachable()


## The navigation server takes up a change on a thread of its own.
func _map_catches_up():
	for tick in 24:
		OS.delay_msec(4)
		await ticks(1)


func _make(kind):
	return ClassDB.instantiate(kind + _suffix())


func _suffix():
	return "3D" if in_3d() else "2D"
