# run: fps=60
# run: fps=60 jolt
extends "res://tests/support/suite.gd"
## Heft.hold.


func test_a_subtree_stops_while_the_world_goes_on():
	var fighter = add(Node2D.new())
	var counts = {}
	for mode in [PROCESS_MODE_INHERIT, PROCESS_MODE_PAUSABLE, PROCESS_MODE_ALWAYS, -1]:
		counts[mode] = 0
		var part = each(func(_delta): counts[mode] += 1)
		if mode >= 0:
			part.process_mode = mode
			part.reparent(fighter)
	var timer = add(Timer.new(), {autostart = true}, fighter)
	var particles = add(CPUParticles2D.new(), {}, fighter)
	fighter.create_tween().tween_property(fighter, "position:x", 60.0, 1.0)
	Heft.hold(fighter, 0.1)
	await frames(5)
	equal(
		[timer.time_left, fighter.position.x, particles.can_process(), Engine.time_scale],
		[1.0, 0.0, false, 1.0]
	)
	await frames(5)
	# The rest of the frame of the call, and six more.
	equal(counts.values(), [3, 3, 10, 10])
	equal(
		[fighter.process_mode, fighter.get_child(1).process_mode],
		[PROCESS_MODE_INHERIT, PROCESS_MODE_PAUSABLE]
	)


func test_a_rigid_body_stops_and_goes_on_as_it_was():
	for in_3d in [false, true]:
		var bodies = [_projectile(in_3d, 0), _projectile(in_3d, 900)]
		var paths = [[], []]
		await ticks(5)
		var place = bodies[1].position
		Heft.hold(bodies[1], 0.2)
		for tick in 30:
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


func test_a_held_body_is_solid_and_can_be_hit():
	for kind in ["CharacterBody2D", "RigidBody2D", "CharacterBody3D", "RigidBody3D"]:
		var one = Vector3.ONE if kind.ends_with("3D") else Vector2.ONE * 20
		var right = one * (Vector3.RIGHT if one is Vector3 else Vector2.RIGHT)
		var victim = boxed(ClassDB.instantiate(kind), one)
		var hurtbox = boxed(ClassDB.instantiate("Area" + kind.right(2)), one, {}, victim)
		Heft.hold(victim, 0.5)
		await ticks(3)
		var blade = boxed(ClassDB.instantiate("Area" + kind.right(2)), one, {monitorable = false})
		var walker = boxed(
			ClassDB.instantiate("CharacterBody" + kind.right(2)), one, {position = right * -3}
		)
		await ticks(4)
		equal(walker.move_and_collide(right * 6).get_collider(), victim)
		check(blade.overlaps_body(victim) and blade.overlaps_area(hurtbox), kind)
		equal(victim.position, one * 0)
		for node in [victim, blade, walker]:
			node.free()


func test_holds_extend_and_nest():
	var fighter = add(Node.new())
	var arm = add(Node.new(), {}, fighter)
	Heft.hold(fighter, 0.1)
	Heft.hold(arm, 0.3)
	await frames(3)
	Heft.hold(fighter, 0.1)
	Heft.hold(fighter, 0.01)
	await frames(6)
	check(not fighter.can_process())
	await frames(1)
	equal([fighter.can_process(), arm.can_process()], [true, false])
	Heft.hold(fighter, 0.3)
	await frames(12)
	check(not arm.can_process())
	await frames(8)
	equal([fighter.process_mode, arm.process_mode], [PROCESS_MODE_INHERIT, PROCESS_MODE_INHERIT])


func test_the_duration_is_unscaled_and_stops_for_a_pause():
	var fighter = add(Node.new())
	Heft.freeze(1.0)
	Heft.hold(fighter, 0.1)
	get_tree().paused = true
	await frames(20)
	get_tree().paused = false
	await frames(5)
	equal(fighter.process_mode, PROCESS_MODE_DISABLED)
	await frames(1)
	equal(fighter.process_mode, PROCESS_MODE_INHERIT)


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
		await ticks(7)
		equal(body.position, place, "six ticks are held, and the seventh shows a tick later:")
		await ticks(1)
		check(body.position.x > place.x)
		equal(heard, ["body_entered"])


func test_what_the_game_does_meanwhile_stands():
	var fighter = add(Node2D.new())
	var corpse = boxed(
		CharacterBody2D.new(), Vector2.ONE, {process_mode = PROCESS_MODE_DISABLED}, fighter
	)
	var dropped = boxed(RigidBody2D.new(), Vector2.ONE, {}, fighter)
	var doomed = boxed(RigidBody2D.new(), Vector2.ONE)
	Heft.hold(fighter, 0.3)
	Heft.hold(doomed, 0.3)
	equal(corpse.disable_mode, CollisionObject2D.DISABLE_MODE_REMOVE)
	dropped.reparent(self)
	doomed.free()
	await frames(6)
	check(dropped.position.y > 0.0)
	await frames(15)
	equal([fighter.can_process(), corpse.can_process()], [true, false])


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
			var body = add(_projectile(in_3d, 0), {gravity_scale = 0.0, linear_damp_mode = 1}, null)
			await ticks(2)
			await wait.call(1)
			var before = [body.position, body.linear_velocity]
			Heft.hold(body, 0.1)
			body.apply_central_impulse(before[1])
			await ticks(5)
			near(body.position, before[0])
			await ticks(5)
			near(body.linear_velocity, before[1] * 2, 1e-3)
			body.free()


func test_a_soft_body_stays_where_it_is():
	var cloth = add(SoftBody3D.new(), {mesh = PlaneMesh.new(), position = Vector3(50, 0, 0)})
	await ticks(3)
	Heft.hold(cloth, 0.05)
	await ticks(8)
	near(cloth.get_point_transform(0).x, 50.0, 1.1)


func test_end_hold_from_a_physics_callback():
	for in_3d in [false, true]:
		var body = _projectile(in_3d, 0)
		Heft.hold(body, 9.0)
		await ticks(3)
		var area = boxed(
			Area3D.new() if in_3d else Area2D.new(), Vector3.ONE if in_3d else Vector2.ONE
		)
		area.body_entered.connect(Heft.end_hold)
		await ticks(8)
		check(body.position.x > 0.1, str([body.position, body.linear_velocity, body.can_process()]))


func test_end_hold_lets_the_game_put_a_node_away():
	var enemy = boxed(CharacterBody2D.new(), Vector2.ONE)
	Heft.hold(enemy, 0.1)
	Heft.end_hold(enemy)
	equal([enemy.can_process(), enemy.disable_mode], [true, 0])
	enemy.process_mode = PROCESS_MODE_DISABLED
	await frames(10)
	check(not enemy.can_process())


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
