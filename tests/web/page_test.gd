# run: web live
extends "res://tests/support/suite.gd"
## What only a browser does to a game.

## Follows a sound along the page's audio graph, and adds up the gains on the way.
const EAR = """const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to, ...rest) {
	(this.targets ??= new Set()).add(to);
	if (this instanceof AudioBufferSourceNode) window.source = this;
	return connect.call(this, to, ...rest);
};
const gain = (node) => (node.gain?.value ?? 1) *
	(node.targets ? [...node.targets].reduce((sum, next) => sum + gain(next), 0) : 1);
window.loudness = () => [...window.source.targets]
	.filter((next) => !(next instanceof AudioWorkletNode))
	.reduce((sum, next) => sum + gain(next), 0);"""

var page = JavaScriptBridge


func test_comfort_settings_survive_a_reload():
	if not page.eval("sessionStorage.getItem('reloaded')"):
		var panel = add(load("res://addons/heft/ui/comfort_panel.tscn").instantiate())
		panel.get_node("Shake").value = 0.25
		panel.get_node("Flash").value = 0.0
		await get_tree().create_timer(1.0).timeout
		page.eval("sessionStorage.setItem('reloaded', 'yes')")
		print("@reload")
		await get_tree().create_timer(60.0).timeout
	equal([Heft.shake_strength, Heft.flash_strength, Heft.freeze_strength], [0.25, 0.0, 1.0])


func test_a_tab_that_is_hidden_mid_freeze_comes_back_right():
	Engine.max_fps = 60
	Heft.max_freeze_duration = 2.0
	page.eval("document.onvisibilitychange = () => window.changes = (window.changes ?? 0) + 1")
	var shake = shaker(false, {decay = 0.4})
	var pivot = add(StaticBody2D.new())
	var bob = boxed(RigidBody2D.new(), Vector2.ONE * 8, {position = Vector2(100, 0)})
	add(PinJoint2D.new(), {node_a = pivot.get_path(), node_b = bob.get_path()})
	await ticks(10)
	Heft.freeze(2.0)
	shake.add_trauma(1.0)
	await frames(3)
	# The node hears of the last step before a stop only in the next tick, so ask physics itself.
	var place = PhysicsServer2D.body_get_state.bind(
		bob.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM
	)
	var frozen_at = place.call().origin
	print("@hide 4")
	while page.eval("window.changes ?? 0") < 2:
		await frames(1)
	await frames(2)
	check(Heft.is_frozen() and shake.trauma > 0.0, "the time away does not count")
	equal(place.call().origin, frozen_at)
	await shake.settled
	equal([Engine.time_scale, offset_of(shake.camera)], [1.0, Vector2.ZERO])
	await ticks(5)
	near(bob.position.length(), 100.0, 3.0, "the pendulum")
	check(bob.position != frozen_at, "it swings again")


func test_a_phone_with_no_gamepad_vibrates():
	page.eval("window.buzzes = []; navigator.vibrate = (time) => window.buzzes.push(time)")
	Heft.rumble(1.0, 0.2)
	await get_tree().create_timer(0.4).timeout
	equal(page.eval("window.buzzes.length"), 0, "a desktop")
	Input.emulate_touch_from_mouse = true
	Heft.rumble(1.0, 0.2, 1)
	bare_impact({rumble_enabled = true, rumble_duration = 0.2}).play_with(
		add(Node2D.new()), {device = InputEvent.DEVICE_ID_EMULATION}
	)
	await get_tree().create_timer(0.6).timeout
	Heft.rumble_strength = 0.0
	Heft.rumble(1.0, 0.2)
	await frames(2)
	between(page.eval("window.buzzes[0]"), 200, 300)
	equal(page.eval("window.buzzes.at(-1)"), 1, "it is stopped")
	Input.emulate_touch_from_mouse = false


func test_a_muffle_ducks_a_sample_and_leaves_it_as_it_was():
	page.eval(EAR, true)
	var data = PackedByteArray(range(44100).map(func(at): return int(40 * sin(at * TAU / 50))))
	var tone = {data = data, loop_mode = AudioStreamWAV.LOOP_FORWARD, loop_end = 44100}
	var stream = add(AudioStreamWAV.new(), tone, null)
	var sample = AudioServer.PLAYBACK_TYPE_SAMPLE
	var player = add(AudioStreamPlayer.new(), {stream = stream, playback_type = sample})
	var muffle = add(HeftMuffle.new(), {duration = 0.05}, null)
	var victim = add(Node2D.new())
	player.play()
	var levels = []
	for strength in [0.0, 1.0, 0.0]:
		muffle.sustain(victim, strength)
		await get_tree().create_timer(1.0).timeout
		levels.append(linear_to_db(page.eval("window.loudness()")))
	near(Vector2(levels[1], levels[2]), Vector2(levels[0] - 9.0, levels[0]), 1.0)
	equal([AudioServer.bus_count, player.bus, player.volume_db], [1, &"Master", 0.0])
	player.stop()
