# run: render every-setting
# run: render forward
extends "res://tests/support/pixels.gd"
## The HeftImpact resource.

const SWITCHES = [
	"shake_enabled",
	"stop_mode",
	"flash_enabled",
	"squash_enabled",
	"knock_enabled",
	"number_enabled",
	"rumble_enabled"
]


func test_each_effect_plays_alone_in_2d_and_3d():
	Heft.number_style = add(LabelSettings.new(), {font_color = Color.GREEN, font_size = 40}, null)
	for in_3d in [false, true]:
		for only in SWITCHES:
			var level = add(Node.new())
			var shake = add(ScreenShake3D.new(), {}, flat_camera()) if in_3d else shaker()
			shake.camera.reparent(level)
			shake.auto_process = false
			var victim = add(CharacterBody3D.new() if in_3d else CharacterBody2D.new(), {}, level)
			(cube if in_3d else sprite).call(Color.RED, {}, victim)
			var impact = HeftImpact.new()
			for key in SWITCHES:
				impact.set(key, int(key == only))
			await frames(1)
			impact.play_from(victim, Vector3.LEFT if in_3d else Vector2.LEFT, 1.0, "8")
			var image = await shot()
			var seen = [
				shake.trauma > 0.0,
				Heft.is_frozen(),
				blob(image, Color.WHITE).count > 300,
				blob(image, Color.RED).bounds.size.x > 21,
				false
			]
			seen += [
				blob(image, Color.GREEN).count > 0, Input.get_joy_vibration_strength(0).x > 0.0
			]
			await frames_at_60(50)
			seen[4] = is_equal_approx(victim.position.x, 0.5 if in_3d else 32.0)
			equal(seen, SWITCHES.map(func(key): return key == only), only)
			level.free()


func test_direction_strength_and_text():
	var shake = shaker(false, {trauma_power = 100.0})
	var victim = add(CharacterBody2D.new())
	var impact = add(HeftImpact.new(), {trauma = 0.2, kick = 0.25}, null)
	impact.play(victim)
	near(shake.sample()[0], Vector2.ZERO)
	await frames_at_60(30)
	equal([victim.position, _texts()], [Vector2.ZERO, []])
	impact.play_from(victim, Vector2(0, -500), 2.0, 25)
	equal(shake.trauma, 0.4)
	near(shake.sample()[0], Vector2(0, 10))
	await frames_at_60(30)
	near(victim.position, Vector2(0, 64))
	equal(_texts(), ["25"])
	await frames_at_60(30)


func test_one_blast_on_twenty_victims_shakes_and_freezes_once():
	for radius in [0.0, 400.0]:
		Heft.hit_stop_budget = 1.0
		var shake = shaker()
		var heard = record(Heft, ["freeze_started"])
		var impact = add(HeftImpact.new(), {trauma = 0.4, radius = radius}, null)
		var frozen = []
		each(func(delta): frozen.append(delta < 0.01 / fps())).reparent(shake)
		for victim in 20:
			impact.play_from(add(Node2D.new(), {position = Vector2(victim, 9)}), Vector2(300, 0))
		near(shake.trauma, 0.2 if radius else 0.4)
		await frames_at_60(10)
		equal([heard.size(), frozen.count(true)], [1, frames_in(0.05)])
		Heft.freeze_started.disconnect(Heft.freeze_started.get_connections()[0].callable)
		shake.camera.free()


func test_hold_in_place_of_a_freeze_and_no_state_in_the_resource():
	var impact = add(HeftImpact.new(), {stop_mode = HeftImpact.STOP_HOLD}, null)
	var before = var_to_str(impact)
	var wall = add(StaticBody2D.new())
	impact.play_from(wall, Vector2.LEFT)
	equal([wall.can_process(), time_scale()], [false, 1.0])
	await frames_at_60(20)
	equal([wall.can_process(), wall.position, var_to_str(impact)], [true, Vector2.ZERO, before])
	# State that is not a property would show as one victim's hit changing another's.
	var outcomes = []
	for is_shared in [true, false]:
		var victims = [0, 1, 2].map(
			func(at): return add(Node2D.new(), {position = Vector2(0, 99 * at)})
		)
		var trace = []
		await frames(12 - Engine.get_process_frames() % 12)
		for at in 3:
			var own = impact if is_shared else add(HeftImpact.new(), {stop_mode = 2}, null)
			own.play_from(victims[at], victims[at].position + Vector2.LEFT, 3.0 - at)
			for frame in frames_in(0.4 if at == 2 else 0.03):
				await frames(1)
				trace.append(
					victims.map(func(victim): return [victim.position, victim.can_process()])
				)
		outcomes.append(trace)
		for at in 3:
			near(victims[at].position.x, 32.0 * (3 - at), 1e-3)
	check(outcomes[0] == outcomes[1], "a shared impact plays as three of its own do")


# needs: threads
func test_the_presets_load_on_a_thread_and_play():
	var shake = shaker()
	var traumas = {}
	for title in ["light", "heavy", "explosion", "landing", "recoil"]:
		var path = "res://addons/heft/presets/%s.tres" % title
		# Not load_threaded_request: in 4.6.3 it leaks an object now and then, whatever it loads.
		var loader = Thread.new()
		loader.start(func(): return load(path))
		loader.wait_to_finish().play(add(Node2D.new()))
		traumas[title] = shake.trauma
		shake.stop()
	equal(traumas, {light = 0.35, heavy = 0.7, explosion = 1.0, landing = 0.2, recoil = 0.12})


func test_a_freed_victim_or_a_scene_change_leaves_nothing_behind():
	var before = await shot()
	for leave in [func(victim): victim.free(), func(_victim): change_scene()]:
		get_tree().unload_current_scene()
		var victim = sprite(Color.RED, {position = CENTRE}, current_scene())
		HeftImpact.new().play_from(victim, Vector2.ZERO)
		await frames(2)
		leave.call(victim)
		# One that is freed has a stand-in until its flash is over.
		await frames(3 if is_instance_valid(victim) else frames_in(0.1))
		check((await shot()).get_data() == before.get_data())


func test_a_blast_beyond_every_camera_hits_its_victim_but_is_not_felt():
	var shake = shaker()
	var victim = add(CharacterBody2D.new(), {position = Vector2(9000, 0)})
	await frames_at_60(30)
	load("res://addons/heft/presets/explosion.tres").play_from(victim, Vector2(8990, 0))
	equal(
		[shake.trauma, Heft.is_frozen(), Input.get_joy_vibration_strength(0).x], [0.0, false, 0.0]
	)
	await frames_at_60(30)
	near(victim.position.x, 9160.0, 0.01)


func _texts():
	return numbers().map(func(label): return label.text)
