# run:
# run: fps=25
# run: threaded
# run: 3d
# run: 3d jolt
extends "res://tests/support/suite.gd"
## Rigid bodies at speeds of their own.

const SPEEDS = [1.0, 0.05, 0.3, 2.0, 4.0]


func test_a_throw_follows_the_same_arc_with_its_spin_its_drag_and_its_forces():
	var pushed = {constant_force = _vector(900, 0), mass = 3.0, gravity_scale = 0.8}
	for properties in [{}, {linear_damp = 1.0, angular_damp = 1.0}, pushed]:
		var speeds = [1.0, 0.3, 2.0, 4.0] if properties else SPEEDS
		var crates = speeds.map(func(speed): return _crate(speed, properties))
		for crate in crates:
			crate.linear_velocity = _vector(200, 500)
			crate.angular_velocity = Vector3(0, 0, 2) if _is_3d() else 2.0
		var ends = await _after_own_ticks(crates, speeds, 36)
		for at in crates.size():
			var what = str(speeds[at], properties)
			near(ends[at].position, ends[0].position, ends[0].position.length() * 0.04, what)
			near(ends[at].rotation, ends[0].rotation, 0.06, what)
			near(ends[at].velocity, ends[0].velocity, _vector(15, 0).x, what)
			crates[at].free()


func test_impulses_and_the_body_s_own_callback_deal_in_its_own_velocities():
	var still = {gravity_scale = 0.0, linear_damp_mode = 1, angular_damp_mode = 1, mass = 2.0}
	var crates = [_crate(1.0, still), _crate(0.2, still)]
	for wait in [frames, ticks]:
		await wait.call(2)
		for crate in crates:
			crate.apply_impulse(_vector(100, 0), _vector(0, 10))
	await ticks(3)
	near(crates[1].linear_velocity, _vector(100, 0), _vector(0.1, 0).x)
	near(crates[1].angular_velocity, crates[0].angular_velocity, 0.01)
	near(crates[1].seen, _vector(100, 0), _vector(0.1, 0).x)
	equal([crates[1].mass, crates[1].gravity_scale], [2.0, 0.0])


func test_it_lands_sleeps_and_wakes_and_is_itself_again_at_speed_one():
	boxed(StaticBody3D.new() if _is_3d() else StaticBody2D.new(), _size(900, 20))
	var crates = [_crate(0.3), _crate(3.0)]
	for crate in crates:
		crate.position = _vector(crates.find(crate) * 100, 60)
		crate.collision_mask = 1
	await seconds(4.0)
	for crate in crates:
		check(crate.sleeping)
		near(crate.position.y, _vector(0, 20).y, _vector(2.5, 0).x)
		crate.apply_central_impulse(_vector(0, 300))
	await ticks(10)
	near(crates[0].position.y, _vector(0, 33).y, _vector(3, 0).x)
	var server = PhysicsServer3D if _is_3d() else PhysicsServer2D
	for crate in crates:
		Heft.set_speed(crate, 1.0)
	await ticks(2)
	for crate in crates:
		for parameter in [server.BODY_PARAM_MASS, server.BODY_PARAM_GRAVITY_SCALE]:
			equal(server.body_get_param(crate.get_rid(), parameter), 1.0)
		check(server.body_get_state(crate.get_rid(), server.BODY_STATE_CAN_SLEEP))


func test_holds_stops_and_pauses_leave_its_velocity_alone():
	var crate = _crate(0.25, {gravity_scale = 0.0, linear_damp_mode = 1})
	crate.linear_velocity = _vector(240, 0)
	var pause = func():
		get_tree().paused = true
		get_tree().create_timer(0.1).timeout.connect(get_tree().set.bind("paused", false))
	var from_a_tween = func():
		var tween = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_callback(Heft.hold.bind(crate, 0.1))
	var zero = Heft.set_speed.bind(crate, 0.0, 0.1)
	for upset in [Heft.hold.bind(crate, 0.1), Heft.hit_stop.bind(0.1), pause, from_a_tween, zero]:
		for wait in [frames, ticks]:
			await wait.call(1)
			upset.call()
			await seconds(0.4)
			await ticks(1)
			var start = crate.position
			await ticks(10)
			near(crate.position - start, _vector(10, 0), _vector(0.1, 0).x, str(upset))


func test_a_body_that_is_spawned_below_a_slowed_node_is_slowed_until_it_leaves():
	var level = add(Node.new())
	Heft.set_speed(level, 0.25)
	await ticks(2)
	var crate = _crate(1.0, {gravity_scale = 0.0, linear_damp_mode = 1})
	crate.reparent(level)
	crate.linear_velocity = _vector(240, 0)
	await ticks(10)
	near(crate.position, _vector(10, 0), _vector(0.1, 0).x)
	crate.reparent(self)
	await ticks(10)
	near(crate.position, _vector(50, 0), _vector(0.1, 0).x)


func test_an_area_s_blow_is_as_strong_in_any_tick_of_a_frame():
	for wait in 4:
		var crate = _crate(0.25, {gravity_scale = 0.0, linear_damp_mode = 1, collision_layer = 1})
		crate.linear_velocity = _vector(100, 0)
		await ticks(2 + wait)
		var area = boxed(Area3D.new() if _is_3d() else Area2D.new(), _size(90, 90))
		area.body_entered.connect(func(body): body.apply_central_impulse(_vector(0, 100)))
		await ticks(5)
		near(crate.linear_velocity, _vector(100, 100), _vector(0.1, 0).x)
		area.free()
		crate.free()


func _after_own_ticks(crates, speeds, count):
	var ends = {}
	var tick = 0
	await ticks(1)
	while ends.size() < crates.size():
		await ticks(1)
		tick += 1
		for at in crates.size():
			if not ends.has(at) and tick * speeds[at] >= count - 1e-6:
				var crate = crates[at]
				ends[at] = {
					position = crate.position,
					rotation = crate.rotation,
					velocity = crate.linear_velocity
				}
	return ends


func _crate(speed, properties = {}):
	var crate = Crate3D.new() if _is_3d() else Crate2D.new()
	boxed(crate, _size(20, 20), properties.merged({collision_layer = 0, collision_mask = 0}))
	Heft.set_speed(crate, speed)
	return crate


func _is_3d():
	return "3d" in words


## From pixels, with y up.
func _vector(x, y):
	return Vector3(x, y, 0) / 100 if _is_3d() else Vector2(x, -y)


func _size(width, height):
	return Vector3(width, height, height) / 100 if _is_3d() else Vector2(width, height)


class Crate2D:
	extends RigidBody2D
	var seen

	func _integrate_forces(state):
		seen = state.linear_velocity


class Crate3D:
	extends RigidBody3D
	var seen

	func _integrate_forces(state):
		seen = state.linear_velocity
