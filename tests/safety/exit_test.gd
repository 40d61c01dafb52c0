# run: fps=60
# run: fps=60 jolt
# run: fps=60 export
# run: render
# run: render forward
extends "res://tests/support/bridges.gd"
## Quitting with every effect in mid-flight leaks nothing and logs nothing.


func test_quitting_in_the_middle_of_everything():
	var level = add(Node2D.new(), {}, get_tree().root)
	var body = player(Vector2(100, -1), false, level)
	sprite(Color.RED, {}, rider_at(Vector2.ZERO, {}, body))
	crossing({}, level)
	crossing({position = Vector2(0, 900)}, level).cut(3)
	add(Bridge3D.new(), {wind = 1.0}, level).crumble_from(0, 0.1)
	shaker(false, {apply_mode = 1, waveform = 1, sustain = 1.0}, level)
	shaker(true, {sustain = 1.0}, level)
	add(ShakeEmitter2D.new(), {continuous = true}, level)
	await frames(10)
	var endless = {
		stop_mode = HeftImpact.STOP_HOLD,
		stop_duration = 99.0,
		flash_duration = 99.0,
		squash_duration = 99.0,
		rumble_duration = 99.0
	}
	for victim in [body, cube(Color.BLUE, {}, level)]:
		add(HeftImpact.new(), endless, null).play_from(victim, victim.position * 2, 1.0, "x")
	add(AudioStreamPlayer.new(), {}, level)
	bare_impact({sound = preset("blast").sound}).play(body)
	HeftMuffle.new().sustain(body)
	HeftVignette.new().sustain(body)
	add(HeftShockwave.new(), {duration = 99.0}, null).play(body)
	await frames(2)
	# The runner releases every freeze after a test, so this one starts again.
	Heft.freeze_finished.connect(Heft.freeze.bind(1.0))
	Heft.freeze(1.0)
	check(
		Heft.is_frozen() and not body.can_process() and Input.get_joy_vibration_strength(0).x > 0.0
	)
