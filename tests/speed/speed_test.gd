extends "res://tests/support/suite.gd"
## Setting a speed, how it ends, and what it leaves behind.

var lived = 0.0


func test_it_is_kept_within_its_range_also_where_speeds_multiply():
	var enemy = add(Node.new())
	var arm = add(Node.new(), {}, enemy)
	for pair in [[0.001, 0.05], [99.0, 4.0], [0.0, 0.0], [3.0, 3.0]]:
		Heft.set_speed(enemy, pair[0])
		equal(Heft.get_speed(arm), pair[1])
	Heft.set_speed(arm, 3.0)
	equal([Heft.get_speed(arm), Heft.get_speed(self)], [4.0, 1.0])


func test_bad_input_is_refused_and_changes_nothing():
	var enemy = add(Node.new(), {name = "Imp"})
	Heft.set_speed(enemy, 0.5)
	expect_message("Heft.set_speed*speed*NaN")
	Heft.set_speed(enemy, NAN)
	expect_message("Heft.set_speed*speed*-1*0 to 4")
	Heft.set_speed(enemy, -1.0)
	expect_message("Heft.set_speed*duration*inf")
	Heft.set_speed(enemy, 2.0, INF)
	expect_message("Heft.set_speed*Heft.time_scale")
	Heft.set_speed(get_tree().root, 2.0)
	expect_message("Heft.set_speed*Worker*process_thread_group")
	var grouped = {name = "Worker", process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD}
	Heft.set_speed(add(Node.new(), grouped), 2.0)
	equal(Heft.get_speed(enemy), 0.5)


func test_a_duration_is_game_time_and_then_the_earlier_speed_is_back():
	var enemy = _enemy()
	Heft.set_speed(enemy, 2.0)
	Heft.set_speed(enemy, 0.5, 0.5)
	Heft.freeze(0.25)
	await seconds(0.5)
	get_tree().paused = true
	await seconds(0.5)
	get_tree().paused = false
	await seconds(0.2)
	equal(Heft.get_speed(enemy), 0.5)
	await seconds(0.1)
	equal(Heft.get_speed(enemy), 2.0)


func test_a_duration_is_as_long_on_a_node_that_has_a_speed_already():
	for earlier in [1.0, 2.0]:
		var deltas = []
		var enemy = each(deltas.append)
		Heft.set_speed(enemy, earlier)
		await frames(2)
		await get_tree().create_timer(0.0).timeout
		var caller = each(func(_delta): Heft.set_speed(enemy, 0.5, 0.1))
		await frames(2)
		caller.free()
		await seconds(0.3)
		equal(deltas.filter(func(delta): return delta < STEP * 0.6).size(), 6, str(earlier))


func test_zero_is_a_hold_that_outlasts_other_holds_and_does_not_end_them():
	var enemy = _enemy()
	Heft.set_speed(enemy, 0.0)
	Heft.hold(enemy, 0.1)
	await seconds(0.3)
	Heft.end_hold(enemy)
	await seconds(0.3)
	equal(lived, 0.0)
	Heft.hold(enemy, 0.2)
	Heft.set_speed(enemy, 0.5)
	await seconds(0.15)
	equal(lived, 0.0)
	await seconds(0.45)
	near(lived, 0.2, 0.02)
	Heft.set_speed(enemy, 0.0, 0.1)
	check(not enemy.can_process())
	await seconds(0.2)
	check(enemy.can_process())
	Heft.set_speed(enemy, 0.0)
	Heft.clear(self)
	check(enemy.can_process())


func test_nothing_is_left_at_speed_one_after_clear_in_a_copy_or_in_a_saved_scene():
	var level = add(Node2D.new())
	var kinds = [Node, CharacterBody2D, RigidBody2D, AnimationPlayer, GPUParticles2D, Timer]
	for kind in kinds:
		add(kind.new(), {name = "Part%d" % kinds.find(kind)}, level).owner = level
	level.get_child(2).gravity_scale = 0.0
	var heard = record(level, ["child_entered_tree", "child_exiting_tree", "child_order_changed"])
	var plain = [_saved(level), _census(level), get_tree().get_node_count()]
	for end in [Heft.clear.bind(level), func(): level.get_children().map(Heft.set_speed.bind(1.0))]:
		for part in level.get_children():
			Heft.set_speed(part, 0.3)
		await ticks(3)
		var copy = level.duplicate()
		equal([_saved(level), _census(copy)], plain.slice(0, 2))
		equal(Heft.get_speed(copy.get_child(1)), 1.0)
		copy.free()
		end.call()
		await frames(1)
		equal([_saved(level), _census(level), get_tree().get_node_count()], plain)
	equal(heard, [])
	Heft.set_speed(level.get_child(1), 0.3)
	await frames(2)
	level.get_child(1).free()
	await frames(2)
	equal(get_tree().get_node_count(), plain[2] - 1, "nor after its node is freed")


func test_it_can_be_set_before_a_node_enters_the_tree():
	var enemy = _enemy()
	remove_child(enemy)
	Heft.set_speed(enemy, 0.25)
	await frames(2)
	add_child(enemy)
	await frames(1)
	lived = 0.0
	await frames(4)
	near(lived, STEP)


func test_a_full_speed_node_keeps_real_time_through_slow_motion_and_its_easing():
	var hero = _enemy()
	hero.add_to_group("heft_full_speed")
	await frames(1)
	lived = 0.0
	Heft.slow_motion(0.1, 0.3, 0.4)
	for frame in 60:
		await frames(1)
		near(lived, (frame + 1) * STEP, 1e-6)
	equal(hero.get_child_count(true), 1)
	Heft.time_scale = 0.5
	Heft.slow_motion(0.1, 0.3)
	await frames(1)
	lived = 0.0
	await frames(2)
	near(lived, STEP, 1e-6, "the game's own speed is everybody's")


func test_a_hit_slows_its_victim_and_the_slowest_counts():
	var enemy = _enemy()
	Heft.set_speed(enemy, 2.0)
	var frost = add(HeftSlow.new(), {speed = 0.25, duration = 0.2}, null)
	var chill = add(HeftSlow.new(), {speed = 0.5, duration = 0.5}, null)
	bare_impact({effects = [frost, chill] as Array[HeftEffect]}).play(enemy)
	for speed in [0.5, 1.0, 2.0]:
		equal(Heft.get_speed(enemy), speed)
		await seconds(0.3)
	add(HeftSlow.new(), {speed = 0.0}, null).play(enemy)
	check(not enemy.can_process())
	Heft.clear(enemy)
	equal([Heft.get_speed(enemy), enemy.can_process()], [1.0, true])


func test_cosmetic_only_ends_it_and_refuses_it():
	var enemies = [_enemy(), _enemy()]
	Heft.set_speed(enemies[0], 0.5)
	Heft.set_speed(enemies[1], 0.0)
	Heft.cosmetic_only = true
	Heft.set_speed(enemies[0], 0.25)
	equal(enemies.map(Heft.get_speed), [1.0, 1.0])
	check(enemies[1].can_process())
	Heft.cosmetic_only = false


func _enemy():
	var enemy = add(Node2D.new())
	each(func(delta): lived += delta).reparent(enemy)
	return enemy


func _saved(level):
	var scene = PackedScene.new()
	scene.pack(level)
	return var_to_str([scene._bundled.names, scene._bundled.variants, scene._bundled.conns])


func _census(level):
	var nodes = [level] + level.get_children(true)
	return nodes.map(func(node): return [node.get_child_count(true), node.get_meta_list()])
