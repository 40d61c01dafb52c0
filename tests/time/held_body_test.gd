# run: every-setting
# run: fps=60 jolt
# run: fps=60 threaded
extends "res://tests/support/suite.gd"
## Heft.hold on bodies that physics moves.


func test_a_rigid_body_stops_and_goes_on_as_it_was():
	for in_3d in [false, true]:
		var bodies = [_projectile(in_3d, 0), _projectile(in_3d, 900)]
		var paths = [[], []]
		await _last_tick_of_a_frame()
		var place = bodies[1].position
		Heft.hold(bodies[1], 0.2)
		for tick in 18 + _ticks_held(0.2):
			await ticks(1)
			for at in 2:
				if bodies[at].position != place:
					paths[at].append(
						[
							bodies[at].position.y,
							bodies[at].linear_velocity,
							bodies[at].angular_velocity
						]
					)
		equal(paths[1].size(), 17, "held for the tick of the call and twelve more:")
		for part in 3:
			near(paths[1][16][part], paths[0][16][part], 1e-3)
		equal([bodies[1].disable_mode, bodies[1].freeze], [0, false])


func test_from_a_physics_callback():
	for in_3d in [false, true]:
		var body = _projectile(in_3d, 0)
		var area = boxed(
			Area3D.new() if in_3d else Area2D.new(),
			Vector3.ONE * 500 if in_3d else Vector2.ONE * 500
		)
		var heard = record(area, ["body_entered", "body_exited"])
		area.body_entered.connect(Heft.hold.bind(0.1), CONNECT_ONE_SHOT)
		await area.body_entered
		var place = body.position
		# A hold is counted in frames, which ticks at another rate do not line up with.
		var slack = 0 if hertz() == fps() else 1
		await ticks(_ticks_held(0.1) + 1 - slack)
		equal(body.position, place, "six ticks are held, and the seventh shows a tick later:")
		await ticks(1 + 2 * slack)
		check(body.position.x > place.x)
		equal(heard, ["body_entered"])


func test_holding_on_contact_does_not_fire_the_contact_again():
	boxed(StaticBody3D.new(), Vector3(9, 1, 9), {position = Vector3(0, -1.2, 0)})
	var body = boxed(
		RigidBody3D.new(), Vector3.ONE, {contact_monitor = true, max_contacts_reported = 4}
	)
	var heard = record(body, ["body_entered", "body_exited"])
	body.body_entered.connect(func(_floor): Heft.hold(body, 0.05))
	await seconds(2)
	equal(heard, ["body_entered"])


func test_an_impulse_from_the_same_hit_is_kept():
	for in_3d in [false, true]:
		for wait in [frames, ticks]:
			var body = _drifter(in_3d)
			await ticks(2)
			await wait.call(1)
			var before = [body.position, body.linear_velocity]
			Heft.hold(body, 0.1)
			body.apply_central_impulse(before[1])
			await ticks_at_60(5)
			near(body.position, before[0])
			await ticks_at_60(5)
			near(body.linear_velocity, before[1] * 2, 1e-3)
			body.free()


func test_end_hold_from_a_physics_callback():
	for in_3d in [false, true]:
		var body = _projectile(in_3d, 0)
		Heft.hold(body, 9.0)
		await ticks(3)
		_area_around(body).body_entered.connect(Heft.end_hold)
		await ticks(8)
		check(body.position.x > 0.1, str([body.position, body.linear_velocity, body.can_process()]))


func test_a_parry_may_set_the_velocity_after_end_hold():
	for in_3d in [false, true]:
		var ball = _drifter(in_3d)
		var back = -ball.linear_velocity
		Heft.hold(ball, 9.0)
		await ticks(3)
		await _area_around(ball).body_entered
		Heft.end_hold(ball)
		equal(ball.linear_velocity, -back)
		ball.linear_velocity = back
		await ticks(5)
		near(ball.linear_velocity, back)


func test_forces_do_not_pile_up():
	for in_3d in [false, true]:
		var body = _drifter(in_3d)
		var velocity = body.linear_velocity
		await ticks(2)
		Heft.hold(body, 9.0)
		for tick in 30:
			body.apply_central_force(velocity)
			await ticks(1)
		Heft.end_hold(body)
		await ticks(3)
		near(body.linear_velocity, velocity)


func test_a_sleeper_falls_if_its_floor_went_meanwhile():
	for size in [Vector2.ONE * 20, Vector3.ONE]:
		var flat = size is Vector2
		var below = size * (Vector2.DOWN if flat else Vector3.DOWN)
		var ground = boxed(
			StaticBody2D.new() if flat else StaticBody3D.new(), size, {position = below}
		)
		var crate = boxed(RigidBody2D.new() if flat else RigidBody3D.new(), size)
		await seconds(2)
		check(crate.sleeping)
		Heft.hold(crate, 0.1)
		await ticks(3)
		ground.free()
		await seconds(1)
		check(crate.position.length() > below.length(), str(crate.position))


func test_locking_rotation_meanwhile_keeps_the_velocity():
	for in_3d in [false, true]:
		for wait in [0, 3]:
			var body = _drifter(in_3d)
			var velocity = body.linear_velocity
			Heft.hold(body, 9.0)
			await ticks(3)
			body.lock_rotation = true
			await ticks(wait)
			Heft.end_hold(body)
			var rotation = body.rotation
			await ticks(5)
			near(body.linear_velocity, velocity)
			near(body.rotation, rotation)
			body.free()


func test_a_teleport_on_the_server_stands():
	for wait in [0, 3]:
		var body = add(_drifter(true), {linear_velocity = Vector3.ZERO}, null)
		await ticks(2)
		Heft.hold(body, 0.1)
		await ticks(wait)
		var far = Transform3D(Basis(), Vector3.RIGHT * 50)
		PhysicsServer3D.body_set_state(body.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM, far)
		await ticks(12)
		near(body.position, far.origin)
		body.free()


func test_a_ragdoll_that_was_stopped_meanwhile_stays_stopped():
	var skeleton = add(Skeleton3D.new())
	skeleton.add_bone("spine")
	var simulator = add(PhysicalBoneSimulator3D.new(), {}, skeleton)
	var bone = boxed(PhysicalBone3D.new(), Vector3.ONE, {bone_name = "spine"}, simulator)
	simulator.physical_bones_start_simulation()
	await ticks(5)
	Heft.hold(skeleton, 0.1)
	await ticks(3)
	simulator.physical_bones_stop_simulation()
	await ticks(10)
	equal(PhysicsServer3D.body_get_mode(bone.get_rid()), PhysicsServer3D.BODY_MODE_KINEMATIC)


func test_an_impulse_in_the_hold_acts_when_it_ends():
	for in_3d in [false, true]:
		for wait in [frames, ticks]:
			var bodies = [_drifter(in_3d), _drifter(in_3d)]
			bodies[1].position.x = 900
			bodies.map(func(body): body.angular_damp_mode = 1)
			var push = bodies[0].linear_velocity
			await ticks(3)
			Heft.hold(bodies[1], 0.2)
			await wait.call(4)
			var place = bodies[1].position
			for body in bodies:
				body.apply_impulse(push, Vector3(0.2, 0, 0) if in_3d else Vector2(2, 0))
			await seconds(0.1)
			equal(bodies[1].position, place)
			await seconds(0.2)
			near(bodies[1].linear_velocity, push * 2, 1e-3)
			near(bodies[1].angular_velocity, bodies[0].angular_velocity, 0.05)
			bodies.map(func(body): body.free())


func test_an_impulse_from_a_physics_callback_in_the_hold():
	for in_3d in [false, true]:
		var body = _drifter(in_3d)
		var push = body.linear_velocity
		Heft.hold(body, 0.3)
		await _last_tick_of_a_frame()
		await _area_around(body).body_entered
		body.apply_central_impulse(push)
		await seconds(0.4)
		near(body.linear_velocity, push * 2, 1e-3)


func test_a_body_that_tows_others_comes_back_at_its_speed():
	for in_3d in [false, true]:
		var ahead = Vector3.RIGHT if in_3d else Vector2.RIGHT * 10
		var train = []
		for at in 3:
			var still = {
				angular_velocity = Vector3.ZERO if in_3d else 0.0, position = ahead * -2 * at
			}
			train.append(add(_drifter(in_3d), still.merged({linear_velocity = ahead * 6}), null))
		for at in 2:
			var ends = {node_a = train[at].get_path(), node_b = train[at + 1].get_path()}
			ends.position = train[at].position - ahead
			add(PinJoint3D.new() if in_3d else PinJoint2D.new(), ends)
		await ticks(5)
		Heft.hold(train[0], 0.2)
		await seconds(0.5)
		for body in train:
			near(body.linear_velocity, ahead * 6, 0.01)


func test_integrate_forces_waits_even_on_a_body_that_reports_contacts():
	var body = boxed(Steered.new(), Vector3.ONE, {max_contacts_reported = 4})
	await ticks(3)
	Heft.hold(body, 0.2)
	await ticks(2)
	var steps = body.steps
	await seconds(0.1)
	equal(body.steps, steps)
	await seconds(0.2)
	check(body.steps > steps)
	equal(PhysicsServer3D.body_get_max_contacts_reported(body.get_rid()), 4)


func _ticks_held(duration):
	return roundi(duration * hertz())


## A hold covers the rest of its frame, which from here has no other tick.
func _last_tick_of_a_frame():
	await ticks(4)
	await frames(1)
	await ticks(maxi(hertz() / fps(), 1))


func _drifter(in_3d):
	return add(_projectile(in_3d, 0), {gravity_scale = 0.0, linear_damp_mode = 1}, null)


func _area_around(body):
	return boxed(Area3D.new() if body is Node3D else Area2D.new(), body.scale)


func _projectile(in_3d, x):
	if in_3d:
		return boxed(
			RigidBody3D.new(),
			Vector3.ONE,
			{
				position = Vector3(x, 0, 0),
				linear_velocity = Vector3(3, 4, 0),
				angular_velocity = Vector3.UP
			}
		)
	return boxed(
		RigidBody2D.new(),
		Vector2.ONE * 9,
		{position = Vector2(x, 0), linear_velocity = Vector2(90, -300), angular_velocity = 2.0}
	)


class Steered:
	extends RigidBody3D
	var steps = 0

	func _integrate_forces(_state):
		steps += 1
