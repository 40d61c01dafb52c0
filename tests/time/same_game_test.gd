# run: every-setting
# run: fps=30
# run: fps=144 jolt
# run: fps=60 threaded
# run: fps=60 threaded jolt
# run: fps=30 render movie
# run: live
extends "res://tests/support/suite.gd"
## One scripted game, played with seeded stops and without. The two match on every tick.

const Game = preload("res://tests/support/scripted_game.gd")
const TICKS = 90

var _random = RandomNumberGenerator.new()


func _enter_tree():
	Heft.hit_stop_budget = 1.0
	Engine.max_fps = 60 if "live" in words else 0


func test_stops_of_every_kind_and_from_anywhere():
	var stop = add(HitStop.new())
	var victim = add(Node2D.new())
	var kinds = [
		Heft.hit_stop,
		Heft.freeze,
		stop.freeze,
		func(length): bare_impact({stop_mode = 3, stop_duration = length}).play(victim),
		func(length): Heft.freeze.call_deferred(length, 0.01),
	]
	var begin = func():
		kinds.push_back(kinds.pop_front())
		if _random.randf() < 0.5:
			await ticks(1)
		kinds[0].call(_random.randf_range(0.07, 0.3))
	await _compare(begin, 6)


func test_a_stop_of_over_a_second_and_one_with_a_pause_in_it():
	Heft.max_freeze_duration = 2.0
	var lengths = [1.0, 1.3, 0.3]
	var begin = func():
		Heft.freeze(lengths.pop_front())
		if lengths.is_empty():
			_pause_for_two_frames()
	await _compare(begin, 3)


func _pause_for_two_frames():
	await frames(1)
	get_tree().paused = true
	await frames(2)
	get_tree().paused = false


## A press begins and ends inside each stop. The plain game gets it between the same two ticks.
func _compare(begin, stops):
	_random.seed = 20
	var game = await _new_game()
	var pressed_at = []
	for stop in stops:
		while game.trace.size() < 10 + stop * 12:
			await frames(1)
		await begin.call()
		await frames(2)
		var ticks_before = Engine.get_physics_frames()
		pressed_at.append(game.trace.size())
		_tap()
		await frames(1)
		if Heft.is_frozen():
			equal(Engine.get_physics_frames(), ticks_before, "no tick in a stop:")
		while Heft.is_frozen():
			await frames(1)
	var stopped = await _finish(game)
	game = await _new_game()
	var presser = each(func(_delta): return game.trace.size() in pressed_at and _tap(), true, 9)
	var plain = await _finish(game)
	presser.free()
	equal(plain[-1][2], stops, "every press is seen once:")
	check(plain[-1][3].size() > 20 and not 0 in plain[-1][3], "every blast finds its victim")
	var differences = range(TICKS).filter(func(tick): return stopped[tick] != plain[tick])
	for tick in differences.slice(0, 1):
		for at in plain[tick].size():
			equal(stopped[tick][at], plain[tick][at], "tick %d, value %d:" % [tick, at])
	equal(differences.size(), 0)


func _new_game():
	await frames(2)
	return add(Game.new())


func _finish(game):
	while game.trace.size() < TICKS + 3:
		await frames(1)
	var trace = game.trace.slice(0, TICKS)
	game.set_physics_process(false)
	await ticks(3)
	await frames(1)
	game.free()
	return trace


func _tap():
	Input.action_press(Game.ACTION)
	Input.action_release(Game.ACTION)
	return true
