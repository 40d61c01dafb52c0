# run: every-setting
# run: fps=144 jolt
extends "res://tests/support/suite.gd"
## Knockback and rumble.


func test_a_character_goes_the_distance_whatever_its_controller_does():
	for in_3d in [false, true]:
		var body = _character(in_3d)
		Heft.knock(body, _vector(in_3d, 2, 1))
		await seconds(0.3)
		near(body.position, _vector(in_3d, 2, 1), 1e-3)


func test_it_slides_along_the_floor_and_stops_at_a_wall():
	for in_3d in [false, true]:
		var body = _character(in_3d)
		boxed(
			_make("StaticBody", in_3d), _vector(in_3d, 1, 9, 9), {position = _vector(in_3d, 3, 0)}
		)
		boxed(
			_make("StaticBody", in_3d),
			_vector(in_3d, 20, 1, 9),
			{position = _vector(in_3d, 0, 1.01)}
		)
		await ticks(2)
		Heft.knock(body, _vector(in_3d, 50, 5))
		await seconds(0.3)
		near(body.position, _vector(in_3d, 2, 0), _vector(in_3d, 0.03, 0).x)


func test_it_waits_for_a_freeze_a_hold_and_a_pause():
	var body = _character(false)
	for stop in [Heft.freeze.bind(0.3), Heft.hold.bind(body, 0.3), get_tree().set_pause.bind(true)]:
		body.position = Vector2.ZERO
		stop.call()
		Heft.knock(body, Vector2(40, 0))
		await seconds(0.25)
		equal(body.position, Vector2.ZERO)
		get_tree().paused = false
		await seconds(0.3)
		near(body.position, Vector2(40, 0), 1e-3)


func test_again_restarts_and_does_not_compound():
	var body = _character(false)
	for hit in 5:
		Heft.knock(body, Vector2(40, 0))
	await seconds(0.3)
	near(body.position, Vector2(40, 0), 1e-3)


func test_a_rigid_body_gets_one_impulse_whatever_its_mass():
	for in_3d in [false, true]:
		var free_flight = {mass = 7.0, gravity_scale = 0.0, linear_damp_mode = 1}
		var body = boxed(_make("RigidBody", in_3d), _vector(in_3d, 1, 1, 1), free_flight)
		await ticks(2)
		for hit in 2:
			Heft.knock(body, _vector(in_3d, 3, 0), 0.5)
			await ticks(40)
			near(body.linear_velocity, _vector(in_3d, 6, 0), 1e-2)


func test_a_custom_controller_applies_it_itself():
	var body = add(Custom.new())
	Heft.knock(body, Vector2(30, 0))
	await seconds(0.3)
	equal([body.position, body.motions.size()], [Vector2.ZERO, 9 * hertz() / 60])
	near(body.motions.reduce(func(sum, motion): return sum + motion), Vector2(30, 0))


func test_rumbles_mix_by_device_and_end():
	Heft.freeze(1.0)
	Heft.rumble(0.25, 0.5)
	Heft.rumble(0.75, 0.1)
	Heft.rumble(0.5, 0.1, 1)
	equal(
		[Input.get_joy_vibration_strength(0), Input.get_joy_vibration_strength(1)],
		[Vector2(0.75, 0.75), Vector2(0.5, 0.5)]
	)
	await seconds(0.2)
	equal(
		[Input.get_joy_vibration_strength(0).x, Input.get_joy_vibration_strength(1).x], [0.25, 0.0]
	)
	between(Input.get_joy_vibration_duration(0), 0.3, 0.6, "the motors would stop by themselves")
	await seconds(0.4)
	equal(Input.get_joy_vibration_strength(0).x, 0.0)


func test_the_device_of_a_keyboard_or_a_mouse_rumbles_nothing():
	for device in [16, 32]:
		Heft.rumble(1.0, 1.0, device)
		await frames(2)
		for pad in [0, device]:
			equal(Input.get_joy_vibration_strength(pad), Vector2.ZERO)


func test_rumble_follows_comfort_and_stops_on_pause():
	Heft.rumble_strength = 0.5
	Heft.rumble(1.0, 9.0)
	equal(Input.get_joy_vibration_strength(0).x, 0.5)
	for paused in [true, false]:
		get_tree().paused = paused
		await frames(1)
		equal(Input.get_joy_vibration_strength(0).x, 0.0)


func test_a_hurtbox_moves_its_body_and_a_bare_node_moves_itself():
	var body = _character(false)
	var hurtbox = add(Area2D.new(), {}, body)
	var bullet = add(Area2D.new())
	for node in [hurtbox, bullet]:
		Heft.knock(node, Vector2(40, 0))
	await seconds(0.3)
	equal(hurtbox.position, Vector2.ZERO)
	for node in [body, bullet]:
		near(node.position, Vector2(40, 0), 1e-3)


func test_a_blow_from_above_knocks_a_standing_body_the_whole_way():
	boxed(StaticBody3D.new(), Vector3(20, 1, 20), {position = Vector3(0, -1, 0)})
	var body = _character(true)
	body.apply_floor_snap.call_deferred()
	await ticks(3)
	load("res://addons/heft/presets/heavy.tres").play_from(body, Vector3(-0.3, 1.4, 0))
	await seconds(0.5)
	near(body.position.x, 1.5, 0.01)


func test_a_body_that_is_put_away_forgets_its_knock():
	var body = add(CharacterBody2D.new(), {process_mode = PROCESS_MODE_DISABLED})
	Heft.knock(body, Vector2(40, 0))
	await ticks(2)
	body.process_mode = PROCESS_MODE_INHERIT
	await seconds(0.3)
	equal(body.position, Vector2.ZERO)


func test_it_climbs_only_what_the_body_could_walk_up():
	for in_3d in [false, true]:
		for row in [[30, true], [60, false], [75, false]]:
			var level = add(Node.new())
			var slope = Vector2.from_angle(-deg_to_rad(row[0]))
			var centre = Vector2(1, 0.5) + slope * 8 - slope.orthogonal() * 0.5
			var ramp = {position = _upright(in_3d, centre.x, centre.y)}
			ramp.rotation = Vector3.BACK * deg_to_rad(row[0]) if in_3d else -deg_to_rad(row[0])
			for properties in [ramp, {position = _upright(in_3d, 0, 1.01)}]:
				boxed(_make("StaticBody", in_3d), _vector(in_3d, 20, 1, 9), properties, level)
			var body = _character(in_3d)
			body.reparent(level)
			await ticks(2)
			Heft.knock(body, _vector(in_3d, 4, 0, 2), 0.2)
			await seconds(0.3)
			var rise = body.position.y if in_3d else -body.position.y / 20
			check(rise > 1.0 if row[1] else absf(rise) < 0.05, "%d°: %s" % [row[0], rise])
			if in_3d:
				near(body.position.z, 2.0, 0.05, "along the slope, it slides on:")
			level.free()


func test_seen_from_above_it_slides_along_any_wall():
	boxed(StaticBody2D.new(), Vector2(400, 10), {position = Vector2(40, 0), rotation = -PI / 3})
	var body = add(_character(false), {motion_mode = CharacterBody2D.MOTION_MODE_FLOATING}, null)
	await ticks(2)
	Heft.knock(body, Vector2(100, 0))
	await seconds(0.3)
	check(body.position.y < -30.0)


func test_a_teleport_ends_it_but_running_does_not():
	for in_3d in [false, true]:
		for kind in ["Node", "CharacterBody", "RigidBody"]:
			for wait in [0, 2] if kind != "RigidBody" else [0]:
				var body = add(
					_make(kind, in_3d), {gravity_scale = 0.0} if kind == "RigidBody" else {}
				)
				Heft.knock(body, _vector(in_3d, 3, 0))
				await ticks(wait)
				body.position = _vector(in_3d, 0, 5)
				await seconds(0.3)
				near(body.position, _vector(in_3d, 0, 5), 1e-4, kind)
		var runner = add(_make("CharacterBody", in_3d), {velocity = _vector(in_3d, 0, 400)})
		each(func(_delta): runner.move_and_slide(), true)
		Heft.knock(runner, _vector(in_3d, 3, 0))
		await seconds(0.3)
		near(runner.position.x, _vector(in_3d, 3, 0).x, 1e-3)


func test_a_blast_knocks_less_with_distance_and_in_full_near_its_centre():
	var explosion = load("res://addons/heft/presets/explosion.tres")
	var even = add(explosion.duplicate(), {knock_falloff = false}, null)
	for in_3d in [false, true]:
		var radius = explosion.radius_3d if in_3d else explosion.radius
		var whole = explosion.knock_distance_3d if in_3d else explosion.knock_distance
		for row in [
			[explosion, 0.09, 1.0], [explosion, 0.55, 0.5], [explosion, 1.5, 0.0], [even, 0.55, 1.0]
		]:
			var victim = add(_make("Node", in_3d))
			victim.position.x = row[1] * radius
			row[0].play_from(victim, victim.position * 0)
			await seconds(0.6)
			near(victim.position.x - row[1] * radius, row[2] * whole, 0.01)


func test_a_grounded_body_with_no_floor_and_no_fall_slides_as_if_seen_from_above():
	for side in [-1, 1]:
		var wall = {position = Vector2(40, 0), rotation = side * PI / 3}
		wall = boxed(StaticBody2D.new(), Vector2(400, 10), wall)
		var body = _character(false)
		await ticks(2)
		Heft.knock(body, Vector2(100, 0))
		await seconds(0.3)
		check(body.position.y * side > 30.0, str(body.position))
		wall.free()
		body.free()


func test_riding_a_fast_parent_is_no_teleport():
	for in_3d in [false, true]:
		var train = add(_make("Node", in_3d))
		var rider = add(_make("Node", in_3d), {}, train)
		each(func(_delta): train.position += _vector(in_3d, 0, 5), true)
		Heft.knock(rider, _vector(in_3d, 2, 0))
		await seconds(0.3)
		near(rider.position, _vector(in_3d, 2, 0), 1e-2)


func test_clearing_the_part_that_was_knocked_ends_it():
	var body = _character(false)
	var art = add(Node2D.new(), {}, body)
	Heft.knock(art, Vector2(40, 0))
	Heft.clear(art)
	await seconds(0.3)
	equal(body.position, Vector2.ZERO)


## With +y down, as in 2D.
func _upright(in_3d, x, y):
	return _vector(in_3d, x, -y if in_3d else y)


func _make(kind, in_3d):
	return ClassDB.instantiate(kind + ("3D" if in_3d else "2D"))


## In metres, which are 20 pixels in 2D.
func _vector(in_3d, x, y, z = 0):
	return Vector3(x, y, z) if in_3d else Vector2(x, y) * 20


func _character(in_3d):
	var body = boxed(_make("CharacterBody", in_3d), _vector(in_3d, 1, 1, 1))
	each(_stand_still.bind(body), true).reparent(body)
	return body


func _stand_still(_delta, body):
	body.velocity *= 0.0
	body.move_and_slide()


class Custom:
	extends CharacterBody2D
	var motions = []

	func _heft_knock(motion):
		motions.append(motion)
