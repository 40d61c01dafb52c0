# run: fps=30
# run: every-setting
# run: fps=144
# run: fps=30 render movie
extends "res://tests/support/suite.gd"
## Counting frames when the step is fixed. The project's Movie Maker setting stays at 60.

var on_input


func test_unscaled_delta_is_the_fixed_step_whatever_the_scale_does():
	equal(ProjectSettings.get_setting("editor/movie_writer/fps"), 60)
	equal(OS.has_feature("movie"), "movie" in words)
	var nodes = [
		HitStop.new(),
		ScreenShake2D.new(),
		ScreenShake3D.new(),
		BridgePlank.new(),
		BridgeRider.new(),
		Bridge2D.new()
	]
	for node in nodes:
		equal(node.unscaled_delta(0.123), 0.123)
		add(node)
		for in_physics in [false, true]:
			each(func(delta): equal(node.unscaled_delta(delta), 1.0 / fps()), in_physics)
	for scale in [1.0, 0.0, 0.0, 1e-10, 4.0, 0.5, 1.0]:
		Engine.time_scale = scale
		await frames(1)


func test_every_caller_gets_the_same_frames():
	var stop = add(HitStop.new())
	var frozen = []
	each(func(delta): frozen.append(is_still(delta)))
	for target in [stop, Heft]:
		for caller in ["input", "physics", "area", "before", "after", "timer", "tween", "deferred"]:
			frozen.clear()
			_call_once(caller, target.freeze.bind(0.05))
			await seconds(0.3)
			equal(frozen.count(true), ceili(0.05 * fps() - 1e-6), caller)


func test_a_shake_lasts_as_long_at_any_rate():
	var shake = shaker(false, {trauma = 1.0})
	Heft.freeze(0.3)
	var start = Engine.get_process_frames()
	await shake.settled
	equal(Engine.get_process_frames() - start + 1, ceili(fps() / 1.4))


func _input(event):
	if event is InputEventKey and on_input:
		on_input.call()
		on_input = null


func _call_once(caller, action):
	var pending = [action]
	var once = func(_argument): return pending and pending.pop_back().call()
	match caller:
		"input":
			on_input = action
			Input.parse_input_event(add(InputEventKey.new(), {keycode = KEY_A}, null))
		"area":
			boxed(Area2D.new(), Vector2.ONE).body_entered.connect(once)
			boxed(CharacterBody2D.new(), Vector2.ONE)
		"timer":
			get_tree().create_timer(0.01).timeout.connect(action)
		"tween":
			create_tween().tween_callback(action)
		"deferred":
			action.call_deferred()
		_:
			each(once, caller == "physics", -9 if caller == "before" else 9)
