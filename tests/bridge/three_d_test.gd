# run: 3d
# run: 3d jolt
extends "res://tests/support/decks.gd"
## What only a Bridge3D has. The solid and breaking suites run on it too.


func test_it_hangs_in_a_curve_between_its_ends():
	var bridge = add(Bridge3D.new(), {position = Vector3(1, 2, 3)})
	var tops = [0, 9, 10, 19].map(func(at): return bridge.get_plank_transform(at).origin)
	near(tops[0], Vector3(1, 1.922, 2.8), 0.02)
	near(tops[1].y, 2.0 - 0.4 - 0.04, 0.005)
	near([tops[1].y - tops[2].y, tops[0].y - tops[3].y].max(), 0.0)
	check(bridge.get_plank_transform(9).basis.z.dot(Vector3.BACK) > 0.99)
	equal([bridge.get_child_count(), add(bridge.duplicate()).get_child_count()], [0, 0])


func test_it_tips_towards_a_rider_whose_art_leans_with_it():
	for side in [1.0, -1.0]:
		var scene = level()
		var bridge = gorge({roundness = 1.0}, scene)
		var body = await standing_hero(180, 0, true, scene)
		var rider = rider_on(body, {weight = 1.5})
		body.sideways = 0.2 * side
		await seconds(0.6)
		body.sideways = 0.0
		var place = body.position
		await seconds(3)
		var up = bridge.get_plank_transform(7).basis.y
		between(rad_to_deg(asin(up.z)) * side, 5.0, 15.0, "the tilt")
		near(rider.tilt_degrees, rad_to_deg(asin(up.z)), 0.5)
		near(rider.transform_point(Vector3.UP), up, 0.02)
		near(rider.sink, -body.position.y, 0.03)
		near(body.position.z, place.z, 0.03, "it has not slid")
		equal([body.airborne_ticks, body.basis], [0, Basis()])
		scene.free()


func test_solid_rails_keep_a_body_on_and_do_not_catch_it():
	for solid in [true, false]:
		for capsule in [false, true]:
			var scene = level()
			gorge({solid_rails = solid, rest_sag = 20.0}, scene)
			var body = await standing_hero(30, 5, capsule, scene)
			add(body, {direction = 0.6, sideways = 0.5}, null)
			await seconds(2)
			equal(body.position.y > -1.5 and body.airborne_ticks == 0, solid)
			check(not solid or pixels(body.position).x > 290.0, "it slides along the rail")
			scene.free()


func test_a_rail_does_not_catch_a_body_whichever_way_the_bridge_is_turned():
	for turn in [0.0001, -0.001, 0.01]:
		for capsule in [false, true]:
			var scene = level()
			gorge({rest_sag = 20.0}, scene).rotation.y = turn
			var body = await standing_hero(30, 5, capsule, scene)
			add(body, {direction = 0.6, sideways = 0.5}, null)
			await seconds(2)
			var what = "turned by %s, capsule %s" % [turn, capsule]
			between(pixels(body.position).x, 290.0, 330.0, what)
			await frames(1)
			equal([body.airborne_ticks, body.floor_block_on_wall], [0, true], what)
			scene.free()


func test_pressing_into_a_rail_neither_climbs_it_nor_slides_along_it():
	for capsule in [false, true]:
		var scene = level()
		gorge({rest_sag = 20.0}, scene)
		var body = await standing_hero(90, 10, capsule, scene)
		body.sideways = 1.0
		await seconds(2)
		var place = body.position
		await seconds(2)
		near(body.position, place, 0.02)
		equal(body.airborne_ticks, 0)
		scene.free()


func test_wind_swings_it_with_its_rider_and_it_settles_afterwards():
	var bridge = gorge({wind = 2.0})
	var body = await standing_hero(180, 0, true)
	var swings = []
	for frame in 240:
		await frames(1)
		swings.append(bridge.get_plank_transform(7).origin.z)
		near(body.position.z, swings[-1], 0.08)
	check(swings.max() > 0.15 and swings.min() < -0.15 and body.airborne_ticks == 0)
	var heard = record(bridge, ["settled"])
	body.free()
	bridge.wind = 0.0
	await seconds(8)
	equal(heard, ["settled"])


func test_its_signals_name_the_body_and_the_plank():
	var bridge = gorge()
	var body = await standing_hero(-30)
	var steps = []
	bridge.plank_stepped_on.connect(func(index, who): steps.append([index, who]))
	var heard = record(bridge, ["rider_entered", "started", "rider_exited", "settled"])
	body.direction = 1.0
	await seconds(2)
	body.direction = 0.0
	await seconds(6)
	equal(steps, range(16).map(func(index): return [index, body]))
	equal(heard, ["rider_entered", "started", "rider_exited", "settled"])


func test_a_rider_with_no_body_loads_it_and_its_art_sinks():
	var bridge = gorge()
	var rider = add(BridgeRider3D.new(), {position = point(180, 0)})
	await seconds(3)
	near(top_of(bridge, 7).y, DEPTH, 0.3)
	near(rider.transform_point(Vector3.ZERO).y, -DEPTH * METRES, 0.01)
	Heft.clear(self)
	equal([top_of(bridge, 7).y, rider.sink], [0.0, 0.0])


func test_it_may_point_anywhere_and_be_turned():
	for properties in [{end_point = Vector3(5, 1, 5)}, {rotation = Vector3(0, 2, 0)}]:
		var bridge = add(Bridge3D.new(), properties)
		var way = (bridge.basis * bridge.end_point).normalized()
		var start = pixels(bridge.get_plank_transform(1).origin)
		var body = hero(start.x, start.y - 6, true)
		body.position.z = bridge.get_plank_transform(1).origin.z
		await seconds(1)
		add(body, {airborne_ticks = 0, direction = way.x * 0.6, sideways = way.z * 0.6}, null)
		await seconds(2)
		check(body.position.dot(way) > 5.8 and body.airborne_ticks == 0, str(properties))
		bridge.free()
		body.free()


func test_a_stretched_bridge_is_solid_where_it_is_drawn():
	for stretch in [Vector3(2, 2, 2), Vector3(2, 1, 1.5)]:
		var scene = level()
		var bridge = add(Bridge3D.new(), {end_point = Vector3(4, 0, 0), scale = stretch}, scene)
		await ticks(2)
		bridge.set_plank_load(4, 1.0)
		await seconds(3)
		for index in range(2, 7):
			var top = bridge.get_plank_transform(index) * (Vector3.UP * bridge.plank_thickness / 2)
			var ray = PhysicsRayQueryParameters3D.create(top + Vector3.UP, top + Vector3.DOWN)
			near(scene.get_world_3d().direct_space_state.intersect_ray(ray).position, top, 0.04)
		scene.free()


func test_it_may_go_with_a_world_of_its_own():
	var view = add(SubViewport.new(), {own_world_3d = true})
	var heard = record(gorge({}, view), ["rider_entered"])
	await standing_hero(180, 0, true, view)
	view.free()
	await ticks(3)
	equal(heard, ["rider_entered"])


func test_a_pitched_bridge_is_walked_down_and_up():
	for capsule in [false, true]:
		var scene = level()
		add(Bridge3D.new(), {end_point = point(LENGTH, 0), rotation = Vector3(0, 0, 0.3)}, scene)
		var top = Vector2(LENGTH, 0).rotated(-0.3)
		block(Vector2(-200, 50), Vector2(400, 100), scene)
		block(top + Vector2(200, 50), Vector2(400, 100), scene)
		var body = await standing_hero(top.x + 50, top.y, capsule, scene)
		for direction in [-1.0, 1.0]:
			body.direction = direction
			await seconds(2 if direction < 0.0 else 3)
			var x = pixels(body.position).x
			check(x < -20.0 if direction < 0.0 else x > top.x + 20.0, "capsule %s" % capsule)
		equal(body.airborne_ticks, 0)
		scene.free()


func test_planks_from_a_scene_follow_it_and_are_replaced():
	var scene = PackedScene.new()
	scene.pack(add(Marker3D.new()))
	var bridge = gorge({plank_scene = scene})
	bridge.set_plank_load(7, 1.0, 0.5)
	await seconds(1)
	var markers = bridge.find_children("", "Marker3D", true, false)
	check(markers[7].global_transform.is_equal_approx(bridge.get_plank_transform(7)))
	bridge.break_plank(7)
	await seconds(2.5)
	equal(markers.filter(func(marker): return not marker.is_visible_in_tree()), [markers[7]])
	bridge.plank_count = 5
	await frames(2)
	equal(bridge.find_children("", "Marker3D", true, false).size(), 5)


func test_rails_stop_a_crate_but_no_ray_camera_or_shot():
	gorge()
	var arm = add(SpringArm3D.new(), {spring_length = 4.0, position = Vector3(4, 0.5, 0)})
	var shot = add(
		crate(100, -10), {gravity_scale = 0.0, linear_velocity = Vector3(0, 0, -9)}, null
	)
	shot.position.z = 3.0
	var box = crate(250, -1)
	await seconds(1)
	box.linear_velocity = Vector3(0, 0, 9)
	await seconds(1)
	for height in [0.1, 0.5, 0.9]:
		var ray = PhysicsRayQueryParameters3D.create(Vector3(3, height, 5), Vector3(3, height, -5))
		equal(arm.get_world_3d().direct_space_state.intersect_ray(ray), {})
	equal(arm.get_hit_length(), 4.0)
	check(shot.position.z < -5.0)
	between(box.position.z, 0.3, 0.75)


func test_a_body_may_jump_over_a_rail_or_be_teleported_past_one():
	gorge({rail_height = 0.5})
	var bodies = [await standing_hero(100, 0, true), await standing_hero(280, 0, true)]
	bodies[0].sideways = 1.0
	await seconds(0.5)
	bodies[0].jump = true
	bodies[1].position.z = 3.0
	await seconds(2)
	check(bodies.all(func(body): return body.position.y < -2.0))


func test_a_vehicle_loads_the_planks_under_its_wheels():
	var bridge = gorge({plank_width = 3.0, depth = 8.0})
	var heard = record(bridge, ["rider_entered", "rider_exited"])
	var stepped = {}
	bridge.plank_stepped_on.connect(func(index, body): stepped[index] = body)
	var car = add(VehicleBody3D.new(), {brake = 2.0, position = Vector3(3.84, 0.1, 0)}, null)
	car.rotation.y = PI / 2
	var shape = add(BoxShape3D.new(), {size = Vector3(1.2, 0.6, 2.4)}, null)
	add(CollisionShape3D.new(), {shape = shape, position = Vector3.UP * 0.8}, car)
	for at in 4:
		var hub = Vector3(0.6 - at % 2 * 1.2, 0.35, 1.2 - at / 2 * 2.4)
		var spring = {
			suspension_stiffness = 40.0, damping_compression = 0.9, use_as_traction = true
		}
		add(VehicleWheel3D.new(), spring.merged({position = hub, wheel_radius = 0.25}), car)
	add(car)
	await seconds(4)
	equal(heard, ["rider_entered"])
	check(stepped == {5: car, 10: car}, str(stepped.keys()))
	between(top_of(bridge, 7).y, 8.0, 24.0)
	add(car, {brake = 0.0, engine_force = 40.0, sleeping = false}, null)
	await seconds(2)
	check(car.position.x > 9.0 and car.position.y > -0.2, str(car.position))
	equal(heard, ["rider_entered", "rider_exited"])


func test_a_ragdoll_loads_it_by_its_whole_mass_and_its_bones_do_not_as_hitboxes():
	var bridge = gorge({roundness = 1.0, depth = 8.0})
	var skeleton = add(Skeleton3D.new(), {position = point(160, -6)})
	for at in 4:
		skeleton.add_bone(str("bone", at))
		skeleton.set_bone_parent(at, at - 1)
		skeleton.set_bone_rest(at, Transform3D(Basis(), Vector3.RIGHT * 0.25 * signi(at)))
	skeleton.reset_bone_poses()
	var simulator = add(PhysicalBoneSimulator3D.new(), {}, skeleton)
	for at in 4:
		var bone = add(PhysicalBone3D.new(), {mass = 4.0, joint_type = 1}, null)
		bone.set("bone_name", str("bone", at))
		boxed(bone, Vector3.ONE * 0.2, {}, simulator)
	await seconds(1)
	equal(top_of(bridge, 7).y, 0.0)
	simulator.physical_bones_start_simulation()
	await seconds(4)
	between(top_of(bridge, 7).y, 12.0, 17.0)


func test_a_deck_is_built_at_each_limit():
	var limits = {plank_width = 1e9, rest_sag = 1e9, end_point = Vector3(1e9, 0, -1e9)}
	for key in limits:
		var bridge = add(Bridge3D.new(), {key: limits[key], "wind": 1.0})
		await ticks(20)
		var top = bridge.get_plank_transform(10).origin
		var ray = PhysicsRayQueryParameters3D.create(top + Vector3.UP * 9, top + Vector3.DOWN * 9)
		check(not bridge.get_world_3d().direct_space_state.intersect_ray(ray).is_empty(), key)
		bridge.free()
