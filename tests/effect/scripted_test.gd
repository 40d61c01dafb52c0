# run: fps=60
# run: fps=60 export
extends "res://tests/support/suite.gd"
## Effects that a game writes.


func test_it_starts_after_its_delay_runs_through_a_stop_and_finishes_once():
	var effect = _effect({delay = 0.05, duration = 0.1})
	var victim = add(Node2D.new())
	bare_impact({effects = [null, effect], stop_mode = 1, stop_duration = 1.0}).play(victim)
	await frames(3)
	equal(effect.calls, [])
	await frames(12)
	equal(effect.calls, ["start"] + range(7).map(func(_frame): return "update") + ["finish"])
	equal([effect.progress[0], effect.progress[-1]], [0.0, 1.0])
	near(effect.progress[3], 0.5)


func test_the_hit_has_what_it_was_told_and_each_play_has_its_own_state():
	var effect = _effect()
	var nodes = [add(Node3D.new()), add(Node3D.new(), {position = Vector3.LEFT})]
	effect.play_with(nodes[0], {attacker = nodes[1], at = Vector3.UP, strength = 2, text = 7})
	effect.play_from(add(Node2D.new()), Vector2.UP)
	var hit = effect.hits[0]
	equal([hit.victim, hit.attacker, hit.strength, hit.text], nodes + [2.0, 7])
	equal([hit.at, hit.direction], [Vector3.UP, Vector3.RIGHT])
	equal(effect.hits[1].direction, Vector2.DOWN)
	hit.state.own = 1
	equal([hit.state, effect.hits[1].state], [{own = 1}, {}])


func test_one_that_is_off_or_has_no_strength_does_not_start():
	var effects = [_effect({enabled = false}), _effect()]
	effects[0].play(add(Node2D.new()))
	effects[1].play(add(Node2D.new()), 0.0)
	await frames(2)
	equal(effects[0].calls + effects[1].calls, [])


func test_every_way_of_losing_the_victim_gives_one_finish():
	var endings = [
		func(victim): victim.free(),
		func(victim): victim.queue_free(),
		func(victim): Heft.clear(victim),
		func(victim): Heft.clear(victim.get_parent()),
		func(victim): victim.get_parent().free(),
	]
	for ending in endings:
		for moment in ["outside", "start", "update", "finish"]:
			var effect = _effect({duration = 0.1 if moment == "finish" else 9.0})
			var victim = add(Sprite2D.new(), {}, add(Node2D.new()))
			var act = func(hit): return ending.call(hit.victim) if hit.victim else null
			effect.actions[moment] = act
			effect.play(victim)
			if moment == "outside":
				ending.call(victim)
			await frames(9)
			equal([effect.calls.count("start"), effect.calls.count("finish")], [1, 1], moment)
			equal(effect.calls[-1], "finish")


func test_it_waits_for_a_pause_and_goes_on_under_a_new_parent():
	var effect = _effect({duration = 0.1})
	var victim = add(Node2D.new())
	effect.play(victim)
	victim.reparent(add(Node.new()))
	get_tree().paused = true
	await frames(20)
	equal(effect.progress, [0.0])
	get_tree().paused = false
	await frames(9)
	equal([effect.progress[-1], effect.calls[-1]], [1.0, "finish"])


func test_one_that_fails_harms_no_other():
	var sound = _effect({duration = 0.0})
	expect_message("ERROR*_start")
	bare_impact({effects = [WrongArguments.new(), sound]}).play(add(Node2D.new()))
	equal(sound.calls, ["start", "update", "update", "finish"])


func test_hits_that_begin_one_another_stop_at_a_depth_of_16():
	var victim = add(Node2D.new())
	var effect = _effect({duration = 0.0})
	effect.actions.start = func(hit): effect.play(hit.victim)
	expect_message("HeftEffect.play()*inside 16 others*call_deferred")
	effect.play(victim)
	effect.actions.clear()
	equal([effect.calls.count("start"), effect.calls.count("finish")], [16, 16])
	var impact = bare_impact()
	Heft.impact_played.connect(func(_impact, hit, _details): impact.play(hit))
	expect_message("HeftImpact.play()*inside 16 others")
	impact.play(victim)


func test_a_state_that_holds_its_own_hit_is_freed():
	var effect = _effect({duration = 0.0})
	effect.actions.start = func(hit): hit.state.me = hit
	effect.play(add(Node2D.new()))
	var hit = weakref(effect.hits.pop_back())
	await frames(2)
	equal(hit.get_ref(), null)


func test_a_bad_property_of_one_of_hefts_effects_refuses_the_whole_hit():
	var victim = add(Node2D.new())
	for case in [
		[HeftNudge.new(), {distance = NAN}, "distance is NaN"],
		[HeftAfterimages.new(), {count = 900}, "count is 900"],
		[HeftProperty.new(), {property = "nothing"}, 'property is "nothing"'],
		[HeftProperty.new(), {property = "modulate"}, "peak is 1*Color"],
		[HeftProperty.new(), {node = ^"Lamp"}, 'node is "Lamp"'],
	]:
		expect_message(case[2] + "*nothing was changed")
		bare_impact({effects = [add(case[0], case[1], null)], stop_mode = 1}).play(victim)
		check(not Heft.is_frozen())


func test_a_victim_that_dies_is_stood_in_for_by_nothing_that_acts_and_there_is_a_limit():
	var level = add(Node2D.new())
	var heard = record(level, ["child_entered_tree"])
	for at in 100:
		var enemy = boxed(CharacterBody2D.new(), Vector2.ONE, {}, level)
		add(Sprite2D.new(), {}, enemy).add_to_group("enemies")
		preset("heavy").play(enemy)
		enemy.queue_free()
	await frames(2)
	var copies = get_tree().root.find_children("", "Sprite2D", true, false)
	equal([copies.size(), heard.size(), level.get_child_count(true)], [64, 100, 0])
	equal(get_tree().get_nodes_in_group("enemies"), [])
	equal(get_tree().root.find_children("", "CollisionObject2D", true, false), [])
	await seconds(0.3)
	equal(get_tree().root.find_children("", "Sprite2D", true, false), [])


func test_a_scene_that_is_hit_and_changed_has_no_stand_in():
	var scene = add(Sprite2D.new(), {}, get_tree().root)
	get_tree().current_scene = scene
	preset("heavy").play(scene)
	change_scene()
	await frames(2)
	equal(get_tree().root.find_children("", "Sprite2D", true, false), [])


func _effect(properties = {}):
	return add(Logged.new(), properties, null)


class Logged:
	extends HeftEffect
	var calls = []
	var hits = []
	var progress = []
	var actions = {}

	func _start(hit):
		hits.append(hit)
		_log("start", hit)

	func _update(hit, share):
		progress.append(share)
		_log("update", hit)

	func _finish(hit):
		_log("finish", hit)

	func _log(moment, hit):
		calls.append(moment)
		if moment in actions:
			actions[moment].call(hit)


class WrongArguments:
	extends HeftEffect

	func _start(_hit, _more):
		pass
