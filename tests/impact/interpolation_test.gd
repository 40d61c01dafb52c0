# run: render
# run: render forward
extends "res://tests/support/bridges.gd"
## Squash, vibration and a rider's sink and lean under physics interpolation, at any ratio of ticks
## to frames. Each figure has a twin that moves with it and is not hit.

const RATES = [25, 60, 120]
const TWIN = Vector2(0, 100)


func _enter_tree():
	get_tree().physics_interpolation = true


func _exit_tree():
	Engine.physics_ticks_per_second = 60


func test_a_squash_and_a_vibration_show_in_full_from_their_first_frame():
	for rate in RATES:
		for kind in ["CharacterBody2D", "RigidBody2D", "Node2D"]:
			for speed in [0.0, 240.0]:
				Engine.physics_ticks_per_second = rate
				var level = add(Node2D.new())
				var pair = [
					_runner(kind, Color.RED, speed, level), _runner(kind, Color.BLUE, speed, level)
				]
				pair[1].position += TWIN
				pair[1].reset_physics_interpolation()
				await frames(7)
				Heft.squash(pair[0], 0.5, 1000.0)
				for frame in 4:
					var seen = await _both()
					var case = "%s at %d Hz and %d px/s, frame %d:" % [kind, rate, speed, frame]
					near(seen[0].bounds.size, Vector2(40, 10), 1.0, case)
					# How far a bare node went in its last tick is not known until the next one.
					var is_guess = kind == "Node2D" and frame * rate < 120
					near(
						seen[0].centre + TWIN,
						seen[1].centre,
						speed / rate + 1 if is_guess else 1.0,
						case
					)
				Heft.squash(pair[0], 0.0, 0.001)
				Heft.vibrate(pair[0], 9.0, 0.05)
				var seen = await _both()
				near(seen[0].centre + TWIN - seen[1].centre, Vector2(9, 0), 1.0, kind)
				await frames(3)
				seen = await _both()
				equal(seen[0].bounds, Rect2(seen[1].bounds.position - TWIN, Vector2(20, 20)), kind)
				level.free()


func test_in_3d():
	flat_camera()
	for rate in RATES:
		for speed in [0.0, 12.0]:
			Engine.physics_ticks_per_second = rate
			var level = add(Node3D.new())
			var pair = []
			for row in [[Color.RED, 2.5], [Color.BLUE, -2.5]]:
				pair.append(add(Node3D.new(), {position = Vector3(-4, row[1], 0)}, level))
				cube(row[0], {physics_interpolation_mode = 2 if rate == 25 else 0}, pair[-1])
				(
					each(func(delta): pair[int(row[1] < 0)].position.x += speed * delta, true)
					. reparent(level)
				)
			await frames(7)
			Heft.squash(pair[0], 0.75, 1000.0)
			Heft.vibrate(pair[0], 0.5, 0.001)
			for frame in 4:
				var seen = await _both()
				near(seen[0].bounds.size, Vector2(40, 5), 1.0, "at %d Hz" % rate)
				near(seen[0].centre + TWIN, seen[1].centre + Vector2(0 if frame else 10, 0), 1.0)
			level.free()


func test_a_walking_body_is_drawn_on_the_sagging_deck():
	for rate in RATES:
		for has_rider in [false, true]:
			Engine.physics_ticks_per_second = rate
			var level = add(Node2D.new(), {position = Vector2(-20, 100)})
			var bridge = crossing({modulate = Color.TRANSPARENT}, level)
			var body = player(Vector2(170, -1), false, level)
			var art_parent = rider_at(Vector2.ZERO, {}, body) if has_rider else body
			sprite(Color.RED, {position = Vector2(0, -10)}, art_parent)
			await seconds(1)
			body.direction = 0.1
			for frame in 4:
				var feet = (await find(Color.RED)).bounds.end.y
				near(feet, 100.0 + sinks(bridge.get_planks()).max(), 2.5, "at %d Hz" % rate)
				check(feet > 113.0)
			level.free()


func test_a_top_down_rider_leans_in_full():
	for rate in RATES:
		Engine.physics_ticks_per_second = rate
		var level = add(Node2D.new(), {position = CENTRE})
		column(1, {sink_per_weight = 10.0, tilt_gain_degrees = 25.0}, level)
		var rider = rider_at(Vector2(16, 0), {}, level)
		var head = sprite(Color.RED, {}, rider)
		each(func(_delta): head.position = Vector2(0, -60), true).reparent(level)
		await seconds(2)
		near(
			(await find(Color.RED)).centre,
			rider.to_global(rider.transform_point(head.position)),
			0.6
		)
		check(rider.tilt_degrees > 20.0)
		level.free()


func _runner(kind, color, speed, level):
	var node = add(ClassDB.instantiate(kind), {position = Vector2(50, 60)}, level)
	sprite(color, {}, node)
	if node is RigidBody2D:
		add(
			node,
			{gravity_scale = 0.0, linear_velocity = Vector2(speed, 0), collision_mask = 0},
			null
		)
		add(CollisionShape2D.new(), {shape = CircleShape2D.new()}, node)
	else:
		each(_run.bind(node, speed), true).reparent(level)
	return node


func _run(delta, node, speed):
	if node is CharacterBody2D:
		node.velocity.x = speed
		node.move_and_slide()
	elif speed:
		node.position.x += speed * delta


func _both():
	var image = await shot()
	return [blob(image, Color.RED), blob(image, Color.BLUE)]
