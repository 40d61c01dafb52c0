# run:
# run: interpolated fps=144
extends "res://tests/support/suite.gd"
## Every clock below a node, and none beside it.

const SPEEDS = [0.25, 3.0]


func test_scripts_get_their_own_time_in_the_usual_order_and_their_neighbours_do_not():
	var order = []
	var clocks = {}
	var parents = {a = "", b = "", b1 = "b", b2 = "b", b3 = "b", c = "", d = "", d1 = "d"}
	for key in parents:
		var clock = add(Clock.new(), {name = key, order = order}, clocks.get(parents[key], self))
		clocks[key] = clock
	for late in [clocks.a, clocks.b1, clocks.d]:
		late.process_priority = 5
		late.process_physics_priority = -5
	await frames(2)
	order.clear()
	await frames(1)
	var usual = order.duplicate()
	Heft.set_speed(clocks.b, 0.5)
	Heft.set_speed(clocks.b2, 0.5)
	Heft.set_speed(clocks.c, 3.0)
	var speeds = {a = 1.0, b = 0.5, b1 = 0.5, b2 = 0.25, b3 = 0.5, c = 3.0, d = 1.0, d1 = 1.0}
	for pass_number in 2:
		await frames(2)
		order.clear()
		await frames(1)
		equal(order, usual)
		await _check_rates(clocks.values(), speeds.values())
		for key in speeds:
			equal(Heft.get_speed(clocks[key]), speeds[key])
		move_child(clocks.c, 0)
		move_child(clocks.d, 2)
		usual = [&"c", &"d1", &"b", &"b2", &"b3", &"a", &"d", &"b1"]


func test_timers_animations_and_sprites_follow_and_keep_their_own_speed_scale():
	for speed in SPEEDS:
		var enemy = add(Node2D.new())
		Heft.set_speed(enemy, speed)
		await frames(1)
		var timers = [0, 1].map(
			func(mode):
				return add(
					Timer.new(), {process_callback = mode, autostart = true, wait_time = 9.0}, enemy
				)
		)
		var players = [0, 1].map(func(mode): return _player(enemy, {callback_mode_process = mode}))
		players[1].speed_scale = 2.0
		for player in players:
			player.play("walk")
		var sprite = add(AnimatedSprite2D.new(), {sprite_frames = SpriteFrames.new()}, enemy)
		for frame in 40:
			sprite.sprite_frames.add_frame("default", null)
		sprite.play()
		await seconds(1.0)
		for timer in timers:
			near(9.0 - timer.time_left, speed, 0.04 * speed)
		near(players[0].current_animation_position, speed, 0.04 * speed)
		near(players[1].current_animation_position, 2 * speed, 0.08 * speed)
		near(sprite.frame + sprite.frame_progress, 5 * speed, 0.2 * speed)
		equal([players[0].speed_scale, players[1].speed_scale, sprite.speed_scale], [1.0, 2.0, 1.0])


func test_root_motion_from_a_tree_moves_a_body_at_its_speed():
	var walkers = []
	for speed in [1.0] + SPEEDS:
		for mode in 2:
			var walker = boxed(Walker.new(), Vector3.ONE, {collision_layer = 0})
			add(Node3D.new(), {name = "Root"}, walker)
			var clip = add(AnimationNodeAnimation.new(), {animation = "walk"}, null)
			var settings = {
				tree_root = clip, root_motion_track = ^"Root", callback_mode_process = mode
			}
			walker.mixer = add(AnimationTree.new(), settings, walker)
			walker.mixer.add_animation_library("", _library("Root"))
			Heft.set_speed(walker, speed)
			walkers.append(walker)
	await seconds(0.2)
	var starts = walkers.map(func(walker): return walker.position.x)
	await seconds(1.0)
	var gone = range(6).map(func(at): return walkers[at].position.x - starts[at])
	check(gone[0] > 0.9 and gone[1] > 0.3, str(gone))
	for at in range(2, 6):
		near(gone[at] / gone[at % 2], Heft.get_speed(walkers[at]), 0.01, str(at))


func test_bound_tweens_follow_with_their_own_speed_scale_and_others_do_not():
	var enemy = add(Node2D.new())
	var parts = range(6).map(func(_at): return add(Node2D.new(), {}, enemy))
	var tweens = parts.map(func(part): return part.create_tween())
	tweens[1].set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tweens[2].set_speed_scale(2.0)
	tweens[4].bind_node(self)
	tweens[5].set_ignore_time_scale()
	for at in 6:
		tweens[at].tween_property(parts[at], "position:x", 100.0, 100.0)
	Heft.set_speed(enemy, 0.5)
	await frames(2)
	tweens[3].set_speed_scale(0.5)
	for rates in [[0.5, 0.5, 1.0, 0.25, 1.0, 1.0], [1.0, 1.0, 2.0, 0.5, 1.0, 1.0]]:
		await frames(2)
		var starts = parts.map(func(part): return part.position.x)
		await seconds(0.5)
		for at in 6:
			near(parts[at].position.x - starts[at], rates[at] / 2, 0.02, str(at))
		Heft.clear(enemy)


# needs: navigation
func test_an_agent_that_avoids_others_moves_its_body_at_its_speed():
	var chasers = []
	for speed in [1.0] + SPEEDS:
		var chaser = boxed(Chaser.new(), Vector2.ONE, {position = Vector2(0, chasers.size() * 900)})
		chaser.agent = add(
			ClassDB.instantiate("NavigationAgent2D"), {avoidance_enabled = true}, chaser
		)
		chaser.agent.target_position = Vector2(9000, 0)
		chaser.agent.velocity_computed.connect(chaser.go)
		chasers.append(chaser)
	for speeds in [[1.0] + SPEEDS, [1.0, 1.0, 1.0]]:
		for at in 3:
			Heft.set_speed(chasers[at], speeds[at])
		await ticks(10)
		var starts = chasers.map(func(chaser): return chaser.position.x)
		await ticks(60)
		for at in 3:
			near(chasers[at].position.x - starts[at], 60 * speeds[at], 0.1)


func test_a_press_and_its_release_are_each_seen_once():
	var clocks = [0.05, 0.4, 1.0, 2.0, 4.0].map(_clock)
	for press in 6:
		await frames_at_60(2)
		if press == 3:
			clocks.map(Heft.hold.bind(0.1))
			await frames(1)
		for is_down in [true, false]:
			var event = add(InputEventAction.new(), {action = "ui_accept", pressed = is_down}, null)
			Input.parse_input_event(event)
			await frames_at_60(2)
		await frames_at_60(6)
	for clock in clocks:
		equal(clock.presses, {frames = 5, ticks = 5, releases = 5, events = 6, through_holds = 6})


func test_the_game_s_own_switches_keep_working():
	for speed in SPEEDS:
		var clock = _clock(speed)
		await frames(2)
		check(clock.is_processing() and clock.is_physics_processing() and clock.can_process())
		clock.set_process(false)
		clock.set_physics_process(false)
		await _check_rates([clock], [0.0])
		clock.set_process(true)
		clock.set_physics_process(true)
		clock.process_mode = PROCESS_MODE_DISABLED
		await _check_rates([clock], [0.0])
		clock.process_mode = PROCESS_MODE_ALWAYS
		get_tree().paused = true
		await _check_rates([clock], [speed])
		clock.process_priority = 7
		await _check_rates([clock], [speed])
		clock.process_mode = PROCESS_MODE_PAUSABLE
		await _check_rates([clock], [0.0])
		get_tree().paused = false


func test_a_hasted_bullet_that_queues_itself_for_deletion_hits_once():
	var hits = []
	var bullet = add(Node.new())
	Heft.set_speed(bullet, 4.0)
	await ticks(2)
	var fly = func(_delta):
		hits.append(1)
		bullet.queue_free()
	each(fly, true).reparent(bullet)
	await ticks(3)
	equal(hits, [1])


func test_a_node_that_takes_itself_out_of_the_tree_leaves_its_speed_to_nobody():
	var clocks = [0.25, 1.0, 0.25, 0.5, 1.0].map(_clock)
	await frames(2)
	var deltas = []
	for at in [1, 3, 4]:
		each(deltas.append).reparent(clocks[at])
	for at in [0, 2]:
		each(func(_delta): remove_child(clocks[at])).reparent(clocks[at])
	await frames(1)
	deltas.clear()
	await frames(1)
	var step = 1.0 / fps()
	for at in deltas.size():
		near(deltas[at], step * [1.0, 0.5, 1.0][at], 1e-9)
	for at in [0, 2]:
		equal(clocks[at].get_child_count(true), 1)
		clocks[at].get_child(0).free()
		add_child(clocks[at])
	await frames(1)
	await _check_rates(clocks, [0.25, 1.0, 0.25, 0.5, 1.0])


func test_a_shake_that_follows_the_time_scale_follows_its_node_s_speed():
	var shakes = [0, 1].map(func(_at): return shaker(false, {ignore_time_scale = false}))
	Heft.set_speed(shakes[1].get_parent(), 0.25)
	await frames(1)
	for shake in shakes:
		shake.add_trauma(1.0)
	await seconds(0.5)
	near(1.0 - shakes[1].trauma, (1.0 - shakes[0].trauma) / 4)


func test_a_call_that_is_propagated_through_a_slowed_node_slows_nobody_else():
	var clocks = [0.25, 1.0].map(_clock)
	await frames(2)
	clocks[0].propagate_call("set_process", [false])
	clocks[0].propagate_call("set_physics_process", [false])
	clocks[0].propagate_call("set_process_mode", [PROCESS_MODE_DISABLED])
	await _check_rates(clocks, [0.0, 1.0])


func _check_rates(clocks, rates):
	await frames(1)
	var starts = clocks.map(func(clock): return clock.seconds)
	await seconds(0.25)
	for at in clocks.size():
		near(clocks[at].seconds - starts[at], Vector2.ONE * rates[at] / 4, 1e-4, clocks[at].name)


func _clock(speed):
	var clock = add(Clock.new())
	Heft.set_speed(clock, speed)
	return clock


func _player(parent, properties):
	var part = add(Node3D.new(), {}, parent)
	var player = add(AnimationPlayer.new(), properties, parent)
	player.add_animation_library("", _library(part.name))
	return player


func _library(path):
	var clip = add(Animation.new(), {length = 100.0}, null)
	clip.track_set_path(clip.add_track(Animation.TYPE_POSITION_3D), NodePath(path))
	clip.position_track_insert_key(0, 0.0, Vector3.ZERO)
	clip.position_track_insert_key(0, 100.0, Vector3(100, 0, 0))
	var library = AnimationLibrary.new()
	library.add_animation("walk", clip)
	return library


class Clock:
	extends Node
	## In frames, and in ticks.
	var seconds = Vector2.ZERO
	var order = []
	var presses = {frames = 0, ticks = 0, releases = 0, events = 0, through_holds = 0}

	func _process(delta):
		seconds.x += (delta + get_process_delta_time()) / 2
		order.append(name)
		presses.frames += int(Input.is_action_just_pressed("ui_accept"))

	func _physics_process(delta):
		seconds.y += delta
		presses.ticks += int(Input.is_action_just_pressed("ui_accept"))
		presses.releases += int(Input.is_action_just_released("ui_accept"))
		presses.through_holds += int(Heft.is_action_just_pressed(self, "ui_accept"))

	func _unhandled_input(event):
		presses.events += int(event.is_action_pressed("ui_accept"))


class Walker:
	extends CharacterBody3D
	var mixer

	func _physics_process(delta):
		velocity = mixer.get_root_motion_position() / delta
		move_and_slide()


class Chaser:
	extends CharacterBody2D
	var agent

	func _physics_process(_delta):
		agent.velocity = Vector2(60, 0)

	func go(safe_velocity):
		velocity = safe_velocity
		move_and_slide()
