# run: fps=60
# run: interpolated 120hz jolt
extends "res://tests/support/suite.gd"
## HeftImpact.play_with, the launch, the signal, and Heft.cosmetic_only.


func test_the_direction_is_given_or_is_from_a_point_or_the_attacker():
	for in_3d in [false, true]:
		var left = Vector3.LEFT if in_3d else Vector2.LEFT
		var impact = bare_impact(
			{knock_enabled = true, knock_distance_3d = 32.0, knock_duration = 2.0}
		)
		var attacker = add(_node(in_3d), {position = left * 5})
		var cases = [
			[{from = left}, 32.0],
			[{"direction": left * 9, "strength": 2}, -64.0],
			[{attacker = attacker, at = -left}, 32.0],
			[{attacker = attacker, direction = left}, -32.0],
			[{from = null, style = null, attacker = null}, 0.0]
		]
		var victims = cases.map(func(_case): return add(_node(in_3d)))
		for at in cases.size():
			impact.play_with(victims[at], cases[at][0])
		await seconds(2.1)
		for at in cases.size():
			near(victims[at].position.x, cases[at][1], 0.01, str(cases[at]))


func test_a_blast_is_centred_on_its_attacker():
	var victims = [1800, 60].map(func(x): return add(Node2D.new(), {position = Vector2(x, 0)}))
	var grenade = add(Node2D.new())
	for victim in victims:
		preset("explosion").play_with(victim, {attacker = grenade})
	await seconds(1)
	near(Vector2(victims[0].position.x, victims[1].position.x), Vector2(1800, 220), 0.01)


func test_player_twos_hit_shakes_their_camera_and_rumbles_their_pad():
	var shakes = []
	for player in 2:
		var view = add(SubViewport.new(), {world_2d = get_viewport().world_2d})
		shakes.append(shaker(false, {}, view))
	var victim = add(Node2D.new())
	for radius in [0.0, 500.0]:
		var impact = bare_impact({trauma = 0.3, rumble_enabled = true, radius = radius})
		impact.play_with(victim, {camera = shakes[1].camera, device = 1})
		equal([shakes[0].trauma, shakes[1].trauma], [0.0, 0.3])
		equal(
			[0, 1].map(func(pad): return Input.get_joy_vibration_strength(pad).x > 0), [false, true]
		)
		await seconds(0.5)
		impact.play_with(victim, {device = 32})
		impact.play_with(victim, {device = InputEvent.DEVICE_ID_EMULATION})
		equal(Input.get_joy_vibration_strength(0).x, 0.0, "a mouse has no motor")
		await seconds(0.5)


func test_a_hold_stops_attacker_and_victim_together():
	var fighters = [add(Node2D.new()), add(Node2D.new()), add(Node2D.new())]
	var impact = bare_impact({stop_mode = HeftImpact.STOP_HOLD, stop_duration = 0.1})
	impact.play_with(fighters[0], {attacker = fighters[1]})
	var held = [0, 0, 0]
	for frame in 20:
		await frames(1)
		for at in 3:
			held[at] += int(not fighters[at].can_process())
	equal(held + [time_scale()], [6, 6, 0, 1.0])


func test_a_bad_option_is_refused_whole():
	var shake = shaker()
	var victim = add(Node2D.new())
	var gone = Node2D.new()
	var cases = {
		'"atacker"*from, direction, at, strength, text, style, attacker, camera, device':
		{atacker = victim},
		'a key of options is "7"': {7: 1},
		"direction is given beside from": {from = Vector2.ONE, direction = Vector2.ONE},
		"at is*finite Vector2": {at = Vector3.ONE},
		"direction is*finite Vector2": {direction = Vector2(NAN, 0)},
		"strength is hard*Use a number": {strength = "hard"},
		"strength is inf": {strength = INF},
		"style is*Use a LabelSettings": {style = Color.RED},
		"attacker is*has not been freed": {attacker = gone},
		"camera is 1*Use a node": {camera = 1},
		"device is 99*0 to 15": {device = 99},
		"device is 1.5*Use an int": {device = 1.5},
	}
	gone.free()
	for message in cases:
		expect_message("HeftImpact.play_with()*" + message)
		HeftImpact.new().play_with(victim, cases[message])
	equal([shake.trauma, Heft.is_frozen()], [0.0, false])


func test_the_signal_tells_of_every_impact_and_a_handler_may_free_the_victim():
	var heard = []
	var hear = func(impact, victim, details):
		heard.append([impact, victim.name, details])
		victim.free()
	Heft.impact_played.connect(hear)
	var impact = preset("finisher")
	var attacker = add(Node3D.new(), {position = Vector3.LEFT})
	impact.play(add(Node2D.new(), {name = "One", position = Vector2.ONE}), 0.5, 7)
	impact.play_with(add(Node3D.new(), {name = "Two"}), {attacker = attacker, at = Vector3.UP})
	Heft.impact_played.disconnect(hear)
	var first = {
		"at": Vector2.ONE, "direction": Vector2.ZERO, "strength": 0.5, "text": 7, "attacker": null
	}
	var second = {
		"at": Vector3.UP,
		"direction": Vector3.RIGHT,
		"strength": 1.0,
		"text": null,
		"attacker": attacker
	}
	equal(heard, [[impact, &"One", first], [impact, &"Two", second]])
	await seconds(1)


func test_a_launch_throws_a_body_up_and_its_own_gravity_brings_it_down():
	var impact = bare_impact({launch_height = 100.0, launch_height_3d = 2.0})
	for in_3d in [false, true]:
		var unit = Vector3.ONE if in_3d else Vector2.ONE * 50
		var up = Vector3.UP if in_3d else Vector2.UP
		for kind in ["CharacterBody", "RigidBody"]:
			var level = add(Node.new())
			var suffix = "3D" if in_3d else "2D"
			boxed(
				ClassDB.instantiate("StaticBody" + suffix),
				unit * 9,
				{position = -up * unit * 5},
				level
			)
			var body = boxed(ClassDB.instantiate(kind + suffix), unit, {}, level)
			if kind == "CharacterBody":
				each(_fall.bind(body), true).reparent(level)
			await seconds(0.3)
			impact.play(body)
			var highest = 0.0
			for frame in fps() * 4:
				await frames(1)
				highest = maxf(highest, body.position.dot(up) / unit.x)
			between(highest, 1.5, 2.0 if kind == "CharacterBody" else 9.5, kind + suffix)
			near(body.position.length() / unit.x, 0.0, 0.1, kind + suffix)
			level.free()


func test_a_launch_does_not_strand_what_has_no_gravity():
	var victims = [
		add(Node2D.new()),
		add(Node3D.new()),
		add(CharacterBody2D.new()),
		add(CharacterBody3D.new(), {motion_mode = CharacterBody3D.MOTION_MODE_FLOATING}),
		add(RigidBody2D.new(), {gravity_scale = 0.0})
	]
	for victim in victims:
		bare_impact({launch_height = 100.0, launch_height_3d = 2.0}).play(victim)
	await seconds(1)
	equal(victims.map(func(victim): return victim.position.length()), [0.0, 0.0, 0.0, 0.0, 0.0])


func test_cosmetic_only_changes_no_time_scale_holds_nothing_and_moves_nothing():
	Heft.cosmetic_only = true
	var shake = shaker()
	var stop = add(HitStop.new())
	var heard = record(stop, ["started", "finished"])
	var body = add(CharacterBody2D.new(), {velocity = Vector2.DOWN})
	var attacker = add(Node2D.new(), {position = Vector2.LEFT})
	var untouched = func():
		return [time_scale(), body.can_process(), attacker.can_process(), body.position]
	each(func(_delta): equal(untouched.call(), [1.0, true, true, Vector2.ZERO]))
	Heft.freeze(0.5)
	Heft.hit_stop(0.5, true)
	Heft.slow_motion(0.5, 0.5)
	Heft.hold(body, 0.5)
	Heft.knock(body, Vector2.ONE * 50)
	stop.freeze(0.3)
	for mode in 4:
		add(preset("finisher").duplicate(), {stop_mode = mode}, null).play_with(
			body, {attacker = attacker}
		)
	check(shake.trauma > 0.0)
	await Heft.freeze_finished
	await seconds(0.5)
	equal(heard, ["started", "finished"])


func test_turning_cosmetic_only_on_ends_what_is_under_way():
	var body = add(CharacterBody2D.new())
	Heft.slow_motion(0.5, 9.0)
	Heft.freeze(1.0)
	Heft.hold(body, 9.0)
	Heft.knock(body, Vector2.ONE * 50)
	Heft.cosmetic_only = true
	equal([time_scale(), body.can_process()], [1.0, true])
	await seconds(0.3)
	equal(body.position, Vector2.ZERO)


func _node(in_3d):
	return Node3D.new() if in_3d else Node2D.new()


## A controller that keeps a speed of its own, and overwrites `velocity` with it.
func _fall(delta, body):
	var gravity = 980.0 if body is Node2D else 9.8
	body.set_meta(
		"fall", 0.0 if body.is_on_floor() else body.get_meta("fall", 0.0) + gravity * delta
	)
	body.velocity = -body.up_direction * body.get_meta("fall")
	body.move_and_slide()
