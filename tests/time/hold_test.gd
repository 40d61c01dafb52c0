# run: every-setting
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
	# The rest of the frame of the call, and then its duration.
	var held = 1 + frames_in(0.1)
	await frames(held - 2)
	equal(counts.values(), [3, 3, held + 3, held + 3])
	equal(
		[fighter.process_mode, fighter.get_child(1).process_mode],
		[PROCESS_MODE_INHERIT, PROCESS_MODE_PAUSABLE]
	)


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
	await frames(frames_in(0.1))
	check(not fighter.can_process())
	await frames(1)
	equal([fighter.can_process(), arm.can_process()], [true, false])
	Heft.hold(fighter, 0.3)
	await frames_at_60(12)
	check(not arm.can_process())
	await frames_at_60(8)
	equal([fighter.process_mode, arm.process_mode], [PROCESS_MODE_INHERIT, PROCESS_MODE_INHERIT])


func test_the_duration_is_unscaled_and_stops_for_a_pause():
	var fighter = add(Node.new())
	Heft.freeze(1.0)
	Heft.hold(fighter, 0.1)
	get_tree().paused = true
	await frames_at_60(20)
	get_tree().paused = false
	await frames(frames_in(0.1) - 1)
	check(not fighter.can_process())
	await frames(1)
	equal(fighter.process_mode, PROCESS_MODE_INHERIT)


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
	await frames_at_60(6)
	check(dropped.position.y > 0.0)
	await frames_at_60(15)
	equal([fighter.can_process(), corpse.can_process()], [true, false])


func test_a_soft_body_stays_where_it_is():
	var cloth = add(SoftBody3D.new(), {mesh = PlaneMesh.new(), position = Vector3(50, 0, 0)})
	await ticks(3)
	Heft.hold(cloth, 0.05)
	await ticks(8)
	near(cloth.get_point_transform(0).x, 50.0, 1.1)


func test_end_hold_lets_the_game_put_a_node_away():
	var enemy = boxed(CharacterBody2D.new(), Vector2.ONE)
	Heft.hold(enemy, 0.1)
	Heft.end_hold(enemy)
	equal([enemy.can_process(), enemy.disable_mode], [true, 0])
	enemy.process_mode = PROCESS_MODE_DISABLED
	await frames_at_60(10)
	check(not enemy.can_process())


func test_a_pause_menu_below_a_held_node_still_opens():
	var fighter = add(Node.new())
	var menu = add(Control.new(), {process_mode = PROCESS_MODE_WHEN_PAUSED}, fighter)
	var button = add(Control.new(), {}, menu)
	Heft.hold(fighter, 0.1)
	get_tree().paused = true
	Heft.hold(button, 0.1)
	await frames(3)
	equal([menu.can_process(), button.can_process()], [true, false])
	await frames_at_60(7)
	equal([fighter.can_process(), button.can_process()], [false, true])
	get_tree().paused = false
	check(not fighter.can_process())


func test_a_hold_in_a_pause_menu_of_either_kind_ends_during_the_pause():
	for mode in [PROCESS_MODE_WHEN_PAUSED, PROCESS_MODE_ALWAYS]:
		var menu = add(Control.new(), {process_mode = mode})
		for node in [add(Button.new(), {}, menu), menu]:
			get_tree().paused = true
			Heft.hold(node, 0.1)
			await frames(frames_in(0.1))
			check(not node.can_process())
			await frames(1)
			check(node.can_process())


func test_a_node_leaves_the_tree_as_it_was_and_a_reparented_one_stays_held():
	var pooled = boxed(RigidBody2D.new(), Vector2.ONE, {linear_velocity = Vector2(60, 0)})
	var carried = boxed(RigidBody2D.new(), Vector2.ONE, {position = Vector2(0, 99)})
	for body in [pooled, carried]:
		Heft.hold(body, 0.5)
	await ticks(3)
	await frames(1)
	remove_child(pooled)
	carried.reparent(add(Node2D.new()))
	equal([pooled.process_mode, pooled.disable_mode, pooled.linear_velocity.x], [0, 0, 60.0])
	await seconds(0.2)
	equal([carried.can_process(), carried.position], [false, Vector2(0, 99)])
	add(pooled)
	await seconds(0.4)
	check(pooled.position.x > 20.0 and carried.position.y > 99.0)


func test_a_hurtbox_added_meanwhile_can_be_hit():
	for size in [Vector2.ONE, Vector3.ONE]:
		var kind = "Area2D" if size is Vector2 else "Area3D"
		var fighter = add(Node.new())
		var blade = boxed(ClassDB.instantiate(kind), size)
		Heft.hold(fighter, 0.5)
		await ticks(3)
		var hurtbox = boxed(ClassDB.instantiate(kind), size, {}, fighter)
		await ticks(4)
		check(blade.overlaps_area(hurtbox), kind)


func test_a_node_that_the_game_enabled_can_be_held_again():
	var fighter = add(Node.new())
	Heft.hold(fighter, 0.1)
	fighter.process_mode = PROCESS_MODE_INHERIT
	Heft.hold(fighter, 0.2)
	check(not fighter.can_process())
	await frames_at_60(14)
	check(fighter.can_process())


func test_end_hold_in_a_physics_callback_frees_the_whole_subtree_at_once():
	var slime = boxed(CharacterBody2D.new(), Vector2.ONE)
	add(Node.new(), {process_mode = PROCESS_MODE_PAUSABLE}, slime)
	Heft.hold(slime, 9.0)
	await boxed(Area2D.new(), Vector2.ONE).body_entered
	Heft.end_hold(slime)
	equal([slime.disable_mode, slime.get_child(1).process_mode], [0, PROCESS_MODE_PAUSABLE])
	await ticks(1)


func test_a_node_that_the_game_disables_in_a_hold_stays_disabled():
	for is_paused in [false, true]:
		for above in [false, true]:
			var pool = add(Node2D.new())
			var enemy = boxed(CharacterBody2D.new(), Vector2.ONE, {}, pool)
			Heft.hold(enemy, 0.1)
			get_tree().paused = is_paused
			await frames(2)
			(pool if above else enemy).process_mode = PROCESS_MODE_DISABLED
			get_tree().paused = false
			await seconds(0.3)
			check(not enemy.can_process())
			check(not PhysicsServer2D.body_get_space(enemy.get_rid()).is_valid())
			equal(enemy.get_meta_list(), [])


func test_a_stun_that_saves_and_restores_a_held_nodes_mode():
	var enemy = add(Node.new())
	Heft.hold(enemy, 0.1)
	var saved = enemy.process_mode
	enemy.process_mode = PROCESS_MODE_DISABLED
	await seconds(0.3)
	enemy.process_mode = saved
	await frames(1)
	equal(enemy.process_mode, PROCESS_MODE_INHERIT)


func test_a_held_node_does_not_run_as_a_pause_begins_or_ends():
	var calls = []
	var fighter = each(calls.append)
	Heft.hold(fighter, 0.3)
	for frame in 6:
		get_tree().paused = not get_tree().paused
		await frames(1)
	equal(calls, [])


func test_a_disable_mode_that_is_set_in_a_hold_stays():
	var body = boxed(RigidBody2D.new(), Vector2.ONE)
	Heft.hold(body, 0.1)
	await frames(1)
	body.disable_mode = CollisionObject2D.DISABLE_MODE_MAKE_STATIC
	await seconds(0.2)
	equal(body.disable_mode, CollisionObject2D.DISABLE_MODE_MAKE_STATIC)


func test_a_copy_that_is_made_as_another_hold_ends_is_not_held():
	var spawner = add(Meddler.new())
	var template = add(Node2D.new())
	Heft.hold(template, 0.5)
	Heft.hold(spawner, 0.05)
	var copies = []
	spawner.on_resumed = func(): copies.append(add(template.duplicate()))
	await seconds(0.2)
	equal(copies.map(func(copy): return copy.process_mode), [PROCESS_MODE_INHERIT])


func test_a_held_fighters_own_sound_plays_on():
	var fighter = add(Node2D.new())
	var cry = add(AudioStreamPlayer2D.new(), {}, fighter)
	Heft.hold(fighter, 0.1)
	check(cry.can_process())
	get_tree().paused = true
	check(not cry.can_process())
	get_tree().paused = false
	await seconds(0.2)
	equal([cry.process_mode, cry.get_meta_list()], [PROCESS_MODE_INHERIT, []])


func test_no_effect_runs_a_scripts_get():
	var card = add(Meddler.new())
	var asked = []
	card.on_get = asked.append
	Heft.squash(card)
	Heft.shake_node(card, 0.5)
	Heft.hold(card, 0.1)
	await seconds(0.2)
	equal(asked, [])


class Meddler:
	extends ColorRect
	var on_resumed
	var on_get

	func _notification(what):
		if what == NOTIFICATION_UNPAUSED and on_resumed:
			on_resumed.call()

	func _get(property):
		if on_get:
			on_get.call(property)
		return null
