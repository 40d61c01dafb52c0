# run: fps=60
# run: interpolated fps=144
extends "res://tests/support/suite.gd"
## Heft.slow_motion, and the presses that are made during a hold.


func test_it_multiplies_the_games_speed_for_its_duration_and_eases_back():
	Heft.time_scale = 2.0
	Heft.slow_motion(0.25, 0.5, 0.25)
	equal([time_scale(), Heft.time_scale, Heft.is_frozen()], [0.5, 2.0, false])
	var speeds = await _speeds(1.0)
	between(speeds.count(0.5), frames_in(0.5), frames_in(0.5) + 1)
	equal(speeds.find(2.0), frames_in(0.75))
	var rising = speeds.duplicate()
	rising.sort()
	equal(speeds, rising)
	equal(time_scale(), 2.0)


func test_it_combines_with_freezes_with_other_slow_motion_and_with_the_games_writes():
	Heft.slow_motion(0.5, 1.0, 0.0)
	Heft.slow_motion(0.2, 0.4, 0.0)
	Heft.freeze(0.2)
	var seen = []
	for look in 3:
		await seconds(0.1)
		seen.append(time_scale())
		await seconds(0.1)
	Engine.time_scale = 0.8
	await frames(1)
	seen.append(time_scale())
	await seconds(0.5)
	equal(seen + [time_scale()], [0.0, 0.2, 0.5, 0.4, 0.8])


func test_it_ends_with_the_scene_but_the_next_scene_may_begin_one():
	for next_scale in [1.0, 0.7]:
		current_scene()
		Heft.slow_motion(0.5, 9.0)
		change_scene()
		await get_tree().node_added
		Heft.slow_motion(next_scale, 0.1, 0.0)
		await frames(1)
		equal(time_scale(), next_scale)
		get_tree().unload_current_scene()


func test_it_does_not_count_in_a_pause():
	Heft.slow_motion(0.5, 0.3, 0.0)
	get_tree().paused = true
	await seconds(1)
	equal(time_scale(), 1.0, "a pause menu runs at full speed")
	get_tree().paused = false
	await seconds(0.25)
	equal(time_scale(), 0.5)
	await seconds(0.1)
	equal(time_scale(), 1.0)


func test_comfort_shortens_it_release_ends_it_and_it_never_reaches_zero():
	Heft.freeze_strength = 0.5
	Heft.slow_motion(0.5, 0.4, 0.1)
	equal((await _speeds(0.5)).find(1.0), frames_in(0.25))
	Heft.freeze_strength = 0.0
	Heft.slow_motion(0.5, 1.0)
	equal(time_scale(), 1.0)
	Heft.freeze_strength = 1.0
	var body = boxed(RigidBody2D.new(), Vector2.ONE)
	await ticks(5)
	Heft.slow_motion(0.0, 9.0)
	await ticks(3)
	var place = body.position
	await ticks(5)
	equal([time_scale(), body.position], [0.001, place])
	Heft.release()
	equal(time_scale(), 1.0)


func test_an_impacts_slow_motion_follows_its_stop():
	var parts = {stop_mode = 3, stop_duration = 0.25, slow_motion_scale = 0.5}
	bare_impact(parts.merged({slow_motion_duration = 0.5})).play(add(Node2D.new()))
	var speeds = await _speeds(1.2)
	equal(speeds.count(0.001), frames_in(0.25))
	between(speeds.count(0.5), frames_in(0.5), frames_in(0.5) + 1)
	equal(speeds[-1], 1.0)


func test_a_press_during_a_hold_is_seen_once_just_after_it():
	for in_physics in [false, true]:
		for delay in frames_in(0.1) + 3:
			var fighter = add(Node.new())
			var seen = _listen(fighter, in_physics)
			var heard_by_bystander = _listen(add(Node.new()), in_physics)
			await frames_at_60(2)
			Heft.hold(fighter, 0.1)
			await frames(delay)
			await _tap()
			await seconds(0.2)
			equal([seen.size(), heard_by_bystander.size()], [1, 1], "after %d frames" % delay)
			for child in get_children():
				child.free()


func test_the_press_that_caused_the_hit_is_not_played_again():
	for asks_heft in [false, true]:
		var fighter = add(Node.new())
		var strike = func(_delta):
			if (
				Heft.is_action_just_pressed(fighter, "special")
				if asks_heft
				else Input.is_action_just_pressed("special")
			):
				Heft.hold(fighter, 0.1)
		var striker = each(strike)
		await frames(2)
		await _tap()
		check(not fighter.can_process())
		striker.free()
		var seen = _listen(fighter, false)
		await seconds(0.3)
		equal(seen, [])
		fighter.free()


func test_a_press_in_a_pause_menu_is_not_played_into_the_game():
	var fighter = add(Node.new())
	var seen = _listen(fighter, true)
	Heft.hold(fighter, 0.2)
	await frames(2)
	get_tree().paused = true
	await _tap()
	get_tree().paused = false
	await seconds(0.4)
	equal(seen, [])


func test_a_press_is_kept_through_chained_holds_but_not_for_a_late_question():
	var fighter = add(Node.new())
	Heft.hold(fighter, 0.1)
	await _tap()
	await seconds(0.3)
	check(not Heft.is_action_just_pressed(fighter, "special"))
	var seen = _listen(fighter, true)
	Heft.hold(fighter, 9.0)
	await _tap()
	Heft.end_hold(fighter)
	Heft.hold(fighter, 0.2)
	await seconds(0.4)
	equal(seen.size(), 1)
	expect_message("is_action_just_pressed()*action is jmup*Input Map")
	check(not Heft.is_action_just_pressed(fighter, "jmup"))


## A child of the fighter that asks on every frame or tick, as its controller would.
func _listen(fighter, in_physics):
	var seen = []
	var controller = each(Callable(), in_physics)
	controller.action = func(_delta):
		if Heft.is_action_just_pressed(controller, "special"):
			seen.append(true)
	controller.reparent(fighter)
	return seen


func _tap():
	for pressed in [true, false]:
		Input.parse_input_event(
			add(InputEventAction.new(), {action = "special", pressed = pressed}, null)
		)
		await frames(2)


## The time scale that each of the next frames runs at.
func _speeds(duration):
	var speeds = []
	for frame in frames_in(duration):
		await frames(1)
		speeds.append(time_scale())
	return speeds
