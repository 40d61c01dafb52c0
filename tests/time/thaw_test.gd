# run: every-setting
# run: fps=30
# run: fps=144
extends "res://tests/support/suite.gd"
## What a game can see of a stop's tick rate and time scale, in the stop and after it.

const LENGTHS = [0.02, 0.05, 0.08, 0.12, 0.2, 0.33, 0.4, 0.7]

var on_input


func _enter_tree():
	Heft.hit_stop_budget = 1.0


func test_once_ticks_are_back_they_keep_their_pace():
	var usual = float(hertz()) / fps()
	for length in LENGTHS:
		Heft.hit_stop(length)
		await Heft.freeze_finished
		var counts = []
		for frame in 40:
			var before = Engine.get_physics_frames()
			await frames(1)
			counts.append(Engine.get_physics_frames() - before)
		var waited = 0
		while counts[0] == 0:
			waited += 1.0 / fps()
			counts.pop_front()
		between(waited, 0.0, 0.07, "the wait for the first tick")
		if usual == roundf(usual) and not "interpolated" in words:
			equal(counts.count(int(usual)), counts.size(), str(counts))
		var span = ceili(1.0 / usual)
		for at in counts.size() - span:
			var in_span = counts.slice(at, at + span).reduce(func(sum, count): return sum + count)
			between(in_span, 1, ceili(usual * span) + 1, str(counts))


func test_timers_keep_up_with_physics_however_many_stops_there_are():
	var clocks = [0.0, 0.0]
	for at in 2:
		each(func(delta): clocks[at] += delta, at == 1)
	for stop in 40:
		Heft.hit_stop(LENGTHS[stop % 4])
		await seconds(0.35)
	near(clocks[0], clocks[1], 0.1)


func test_no_script_gets_a_delta_of_zero():
	var stop = add(HitStop.new())
	var impact = bare_impact({stop_mode = HeftImpact.STOP_FREEZE})
	var deltas = []
	for in_physics in [false, true]:
		each(func(delta): deltas.append(delta), in_physics)
	for begin in [
		stop.freeze.bind(0.1),
		Heft.freeze.bind(0.1),
		impact.play.bind(add(Node2D.new())),
		Heft.set_time_scale.bind(0.0),
	]:
		begin.call()
		between(Engine.time_scale, 1e-12, 1e-9)
		await seconds(1.2)
	check(deltas.min() > 0.0, str(deltas.min()))
	equal(Heft.time_scale, 0.0)


func test_scripts_read_and_write_the_games_own_tick_rate():
	var rate = hertz()
	var jitter_fix = Engine.physics_jitter_fix
	var seen = {}
	var look = func(_argument): seen[[hertz(), Engine.physics_jitter_fix]] = true
	on_input = look
	each(look)
	each(look, true)
	Heft.hit_stop(0.2)
	for frame in frames_in(0.6):
		_send_input()
		await frames(1)
	equal(seen.keys(), [[rate, jitter_fix]])
	var deltas = []
	Heft.hit_stop(0.2)
	await frames(2)
	each(func(delta): deltas.append(delta), true)
	Engine.physics_ticks_per_second = 90
	await seconds(0.6)
	equal(hertz(), 90)
	near(deltas.min(), 1.0 / 90, 1e-12)
	near(deltas.max(), 1.0 / 90, 1e-12)
	Engine.physics_ticks_per_second = rate


func test_a_time_scale_from_an_input_handler_never_stretches_a_tick():
	var deltas = []
	var heard = []
	each(func(delta): deltas.append(delta), true)
	on_input = func(event):
		heard.append(event)
		Engine.time_scale = 1.0
	Heft.hit_stop(0.2)
	for frame in frames_in(0.5):
		_send_input()
		await frames(1)
	equal(heard.size(), frames_in(0.5), "each event comes once:")
	near(deltas.max(), 1.0 / hertz(), 1e-12)
	near(deltas.min(), 1.0 / hertz(), 1e-12)


func test_nor_does_one_from_a_late_deferred_call():
	var deltas = []
	each(func(delta): deltas.append(delta), true)
	var write = Engine.set_deferred.bind("time_scale", 1.0)
	each(func(_delta): create_tween().tween_callback(write))
	Heft.hit_stop(0.12)
	await seconds(0.4)
	near(deltas.max(), 1.0 / hertz(), 1e-12)


func test_a_menu_that_saves_and_restores_the_scale_leaves_the_game_at_its_own_speed():
	process_mode = PROCESS_MODE_ALWAYS
	var body = boxed(RigidBody2D.new(), Vector2.ONE, {gravity_scale = 0.0})
	for speed in [1.0, 0.5]:
		for begin in [Heft.hit_stop, Heft.freeze, Heft.slow_motion.bind(0.3)]:
			for in_menu in [0.0, 1.0]:
				Engine.time_scale = speed
				begin.call(0.25)
				await frames(2)
				var saved = Engine.time_scale
				Engine.time_scale = in_menu
				get_tree().paused = true
				await seconds(0.5)
				on_input = func(_event):
					get_tree().paused = false
					Engine.time_scale = saved
				_send_input()
				await seconds(0.8)
				equal([Engine.time_scale, body.position], [speed, Vector2.ZERO])


func test_a_scale_that_a_physics_callback_saves_in_a_thaw():
	var saved = []
	var area = boxed(Area2D.new(), Vector2.ONE)
	area.body_entered.connect(func(_body): saved.append(Engine.time_scale))
	await ticks(3)
	await frames(1)
	await ticks(maxi(hertz() / fps(), 1))
	boxed(CharacterBody2D.new(), Vector2.ONE)
	Heft.hit_stop(0.08)
	await seconds(0.5)
	Engine.time_scale = saved[0]
	await frames(2)
	equal(Engine.time_scale, 1.0)


func test_the_games_write_is_kept_even_when_it_equals_ours():
	for row in [[Heft.slow_motion.bind(0.25, 0.2, 0.0), 0.25], [Heft.freeze.bind(0.2), 0.0]]:
		Engine.time_scale = 1.0
		row[0].call()
		await frames(2)
		Engine.time_scale = row[1]
		await seconds(0.4)
		equal(Engine.time_scale, row[1])


func test_physics_that_the_game_turned_off_stays_off():
	var body = boxed(RigidBody2D.new(), Vector2.ONE)
	var space = body.get_world_2d().space
	for switch in [
		PhysicsServer2D.set_active, func(on): PhysicsServer2D.space_set_active(space, on)
	]:
		switch.call(false)
		await ticks(2)
		var place = body.position
		Heft.hit_stop(0.1)
		await seconds(0.3)
		Heft.time_scale = 0.0
		await seconds(1.5)
		Heft.time_scale = 1.0
		await seconds(0.3)
		equal(body.position, place)
		switch.call(true)


func test_a_game_that_heft_has_halted_stays_where_it_is():
	var body = boxed(RigidBody2D.new(), Vector2.ONE)
	await ticks(5)
	Heft.time_scale = 0.0
	await seconds(1.5)
	var state = [body.position, body.linear_velocity]
	await seconds(3)
	equal([body.position, body.linear_velocity], state)
	Heft.time_scale = 1.0
	await ticks(5)
	check(body.position.y > state[0].y and body.position.is_finite())


func _input(event):
	if event is InputEventKey and on_input:
		on_input.call(event)


func _send_input():
	Input.parse_input_event(add(InputEventKey.new(), {keycode = KEY_A}, null))
