extends "res://tests/support/bridges.gd"
## Riders and bodies on top-down planks.


func test_a_rider_ends_exactly_on_the_surface_and_steps_off_cleanly():
	var planks = column(41)
	var rider = rider_at(Vector2(16, 160))
	var art = add(Sprite2D.new(), {position = Vector2(0, -10)}, rider)
	await seconds(20)
	near(planks[20].tilt_degrees, 9.285, 5e-4)
	equal(rider.tilt_degrees, planks[20].tilt_degrees)
	near(rider.sink, planks[20].sink + 16 * sin(deg_to_rad(rider.tilt_degrees)), 1e-9)
	near(
		rider.transform_point(art.position),
		art.position.rotated(deg_to_rad(rider.tilt_degrees)) + Vector2(0, rider.sink)
	)
	equal(
		[rider.transform, art.transform],
		[Transform2D(0, Vector2(16, 160)), Transform2D(0, Vector2(0, -10))]
	)
	rider.position.x = 900
	await seconds(3)
	equal(
		[rider.sink, rider.tilt_degrees, rider.transform_point(Vector2.ONE)],
		[0.0, 0.0, Vector2.ONE]
	)


func test_the_easing_rates():
	var plank = column(1, {response = 1.0, tilt_gain_degrees = 90.0, max_tilt_degrees = 90.0})[0]
	var rider = rider_at(Vector2.ZERO, {weight = 0.0, auto_process = false})
	plank.set_load(1.0, 1.0)
	await frames(2)
	equal(rider.sink, 0.0)
	rider.step(STEP)
	near(rider.sink, 0.25, 1e-9)
	near(rider.tilt_degrees, 5.0, 1e-9)
	rider.grounded = false
	rider.step(STEP)
	between(
		rider.sink, 0.25 + (2.25 - 0.25) * 0.1, 0.25 + (2.5 - 0.25) * 0.1, "the target fades too"
	)


func test_running_across_does_not_jitter():
	column(60)
	var rider = rider_at(Vector2(12, -10))
	each(func(delta): rider.position.y += 130 * delta)
	await seconds(2)
	for frame in 40:
		var before = [rider.sink, rider.tilt_degrees]
		await frames(1)
		near(rider.sink, before[0], 0.05, "a twentieth of a pixel:")
		near(rider.tilt_degrees, before[1], 0.05)
	check(rider.sink > 0.3)


func test_unedited_bodies_load_at_the_bottom_centre_of_their_shape():
	var bodies = [
		CharacterBody2D.new(),
		add(RigidBody2D.new(), {gravity_scale = 0.0}, null),
		add(RigidBody2D.new(), {freeze = true}, null)
	]
	for body in bodies:
		var planks = column(9)
		var stepped = []
		for plank in planks:
			plank.stepped_on.connect(func(who): stepped.append([plank, who]))
		var shape = add(CapsuleShape2D.new(), {radius = 8, height = 48}, null)
		add(CollisionShape2D.new(), {shape = shape, position = Vector2(3, 5)}, body)
		add(body, {position = Vector2(-11, 32 - 29)})
		var reference = column(9, {rider_mask = 0})
		reference[4].set_load(1.0, -0.5)
		await seconds(10)
		near(planks[4].sink, reference[4].sink)
		near(planks[4].tilt_degrees, reference[4].tilt_degrees, 1e-3)
		equal(stepped, [[planks[4], body]])
		body.free()
		await seconds(12)
		equal(total_sink(planks), 0.0)


func test_what_does_not_load_a_plank():
	var planks = column(3, {rider_mask = 1})
	var feet = {position = Vector2(0, 7)}
	boxed(StaticBody2D.new(), Vector2(2, 2), feet)
	boxed(CharacterBody2D.new(), Vector2(2, 2), feet.merged({collision_layer = 2}))
	rider_at(Vector2.ZERO, {grounded = false}, boxed(CharacterBody2D.new(), Vector2(2, 2), feet))
	rider_at(Vector2(0, 8), {}, add(SubViewport.new()))
	await frames(20)
	equal(total_sink(planks), 0.0)
	planks[1].rider_mask = 2
	await frames(20)
	check(planks[1].sink > 0.5)


func test_a_body_with_a_rider_counts_once_at_the_riders_weight():
	var plank = column(1)[0]
	var body = boxed(CharacterBody2D.new(), Vector2(2, 2))
	var rider = rider_at(Vector2.ZERO, {weight = 0.5}, body)
	var stepped = []
	plank.stepped_on.connect(func(who): stepped.append(who))
	await seconds(2)
	near(plank.sink, 1.25)
	equal(stepped, [body])
	rider.free()
	await seconds(2)
	near(plank.sink, 2.5)


func test_weights_add_up_with_a_soft_limit():
	var plank = column(1)[0]
	for row in [[3, 7.5, 7.5], [3, 12.0, 14.9], [60, 19.0, 20.0]]:
		for extra in row[0]:
			rider_at(Vector2.ZERO)
		await seconds(2)
		between(plank.sink, row[1] - 1e-4, row[2] + 1e-4)


func test_a_foot_between_two_planks_shares_one_weight():
	var planks = column(2, {sink_spread = 0.0})
	planks[1].position.y = 12
	var rider = rider_at(Vector2.ZERO)
	for y in [0.0, 5.0, 6.0, 8.0, 12.0]:
		rider.position.y = y
		await seconds(2)
		near(total_sink(planks), 1.25, 1e-3)
		equal(is_equal_approx(planks[0].sink, planks[1].sink), y == 6.0)


func test_rotated_scaled_and_under_a_moving_parent():
	var reference = column(9)
	rider_at(Vector2(8, 32))
	var ship = add(
		Node2D.new(), {position = Vector2(900, 0), rotation = 2.0, scale = Vector2(2, -2)}
	)
	var planks = column(9, {}, ship)
	var rider = rider_at(Vector2(8, 32), {}, ship)
	each(
		func(delta):
			ship.transform = ship.transform.rotated(delta).translated(Vector2(300, 0) * delta)
	)
	await seconds(4)
	near(planks[4].sink, reference[4].sink, 1e-3)
	near(planks[4].tilt_degrees, reference[4].tilt_degrees, 1e-2)
	near(
		rider.transform_point(Vector2(0, -10)),
		Vector2(0, -10).rotated(deg_to_rad(rider.tilt_degrees)) + Vector2(0, rider.sink),
		1e-2
	)


func test_a_plank_that_the_game_moves_is_found_where_it_is():
	var plank = column(1)[0]
	rider_at(Vector2(700, 0))
	await frames(2)
	plank.position.x = 700
	await seconds(1)
	near(plank.sink, 2.5, 1e-2)
