# run: render
extends "res://tests/support/suite.gd"
## The demo, played with each kind of input.

const Menu = preload("res://demo/menu.gd")


func _enter_tree():
	get_window().size = Vector2i(960, 540)


func test_all_source_outside_the_tests_is_typed():
	for folder in ["res://addons", "res://demo"]:
		for path in _scripts_below(folder):
			check(load(path).can_instantiate(), path)
	equal(ProjectSettings.get_setting("debug/gdscript/warnings/untyped_declaration"), 2)
	equal(ProjectSettings.get_setting("debug/gdscript/warnings/directory_rules")["res://addons"], 1)


func test_the_menu_opens_every_scene_by_gamepad_and_every_button_works():
	for at in Menu.SCENES.size():
		await _open("menu")
		for step in at:
			await _press(_pad(JOY_BUTTON_DPAD_DOWN))
		await _press(_pad(JOY_BUTTON_A))
		var scene = get_tree().current_scene
		equal(scene.scene_file_path, "res://demo/%s.tscn" % Menu.SCENES.values()[at])
		await _settle(scene)
		var at_rest = _state(scene)
		await _undrawn(frames.bind(5))
		check(_state(scene) == at_rest, scene.name + " stands still by itself")
		for button in scene.find_children("", "Button", true, false).slice(1):
			await _check_that_it_works(button, scene)
		await _press(_pad(JOY_BUTTON_B))
		equal(get_tree().current_scene.name, &"Menu")


func test_the_punching_bag_takes_every_kind_of_input():
	var touch = add(InputEventScreenTouch.new(), {position = Vector2(480, 270)}, null)
	var space = add(InputEventKey.new(), {keycode = KEY_SPACE}, null)
	for event in [_click(Vector2(480, 270)), touch, space, _pad(JOY_BUTTON_A)]:
		for heavy in [false, true]:
			var scene = await _open("punching_bag")
			var seen = []
			var stop = scene.get_node("HitStop")
			stop.started.connect(
				func():
					seen.append_array(
						[scene.get_node("Camera2D/ScreenShake2D").trauma, stop.get_remaining()]
					)
			)
			Input.parse_input_event(add(_pad(JOY_BUTTON_RIGHT_SHOULDER), {pressed = heavy}, null))
			await _press(event)
			equal(seen, [0.9, 0.12] if heavy else [0.45, 0.05])


func test_both_bridges_can_be_walked():
	for row in [["bridge_side", "right"], ["bridge_top_down", "down"]]:
		var scene = await _open(row[0])
		Input.action_press(row[1])
		await _undrawn(frames.bind(50))
		Input.action_release(row[1])
		check(scene.get_node("Player/BridgeRider").sink > 0.5)


func test_the_gorge_can_be_crossed():
	var scene = await _open("gorge")
	Input.action_press("up")
	await _undrawn(seconds.bind(1.5))
	check(scene.get_node("Player/BridgeRider3D").sink > 0.1)
	await _undrawn(seconds.bind(3))
	Input.action_release("up")
	check(scene.get_node("Player").position.z < -12.5 and scene.get_node("Player").is_on_floor())


func test_the_chase_is_won_by_running_and_jumping_the_gaps():
	for jumps in [true, false]:
		var scene = await _open("bridge_chase")
		var player = scene.get_node("Player")
		var falls = []
		player.fell.connect(func(): falls.append(true))
		var bridge = scene.get_node("Bridge2D")
		var jump = func(index, _body):
			if jumps and index + 1 in scene.MISSING:
				player.jump()
		bridge.plank_stepped_on.connect(jump)
		Input.action_press("right")
		await _undrawn(seconds.bind(6))
		Input.action_release("right")
		equal(falls.is_empty() and player.position.x > 768.0 and bridge.is_plank_broken(39), jumps)


func test_the_fight_is_played_with_keys_and_one_of_them_switches_heft_off():
	for is_on in [true, false]:
		var fight = await _open("fight")
		RenderingServer.render_loop_enabled = false
		var played = {}
		var hear = func(impact, _victim, _details): played[impact] = true
		Heft.impact_played.connect(hear)
		if not is_on:
			await _press(add(InputEventKey.new(), {physical_keycode = KEY_H}, null))
		Input.action_press("right")
		await frames(20)
		Input.action_release("right")
		await seconds(4)
		check(fight.hero.position.x != 0.0 and fight.health < 100, "you run, and are struck")
		fight.start_wave(3)
		await seconds(2)
		for swing in 30:
			await _press(add(InputEventKey.new(), {keycode = KEY_SPACE}, null))
			await _press(add(InputEventKey.new(), {physical_keycode = KEY_C}, null))
		check(fight.wave > 3 or fight.get_node("Slimes").get_child_count() < 20, "the horde thins")
		var feel = fight.feel
		var impacts = [feel.light, feel.heavy, feel.hurt, feel.finisher]
		equal(impacts.map(func(impact): return impact in played), [is_on, is_on, is_on, is_on])
		Heft.impact_played.disconnect(hear)
		RenderingServer.render_loop_enabled = true


func test_a_dodge_slows_the_slimes_and_not_the_hero():
	var fight = await _open("fight")
	var slime = fight.get_node("Slimes").get_child(1)
	await _press(add(InputEventKey.new(), {keycode = KEY_SHIFT}, null))
	await seconds(0.2)
	near(fight.hero.position.x, 200.0, 20.0)
	Input.action_press("left")
	await frames(2)
	var starts = [fight.hero.position.x, slime.position.x]
	await seconds(0.3)
	Input.action_release("left")
	near(starts[0] - fight.hero.position.x, fight.hero.SPEED * 0.3, 1.0)
	near(slime.position.x - starts[1], slime.speed * 0.3 * 0.2, 1.0)


func test_each_gun_of_the_range_turns_the_view_and_hits_the_slime():
	var scene = await _open("range")
	for title in ["Pistol", "Rifle", "Shotgun"]:
		equal(scene.gun.name, title)
		await _press(_pad(JOY_BUTTON_A))
		check(Heft.sample_shake(scene)[1].x > deg_to_rad(0.3), title)
		check(numbers().any(func(label): return label.name.begins_with("HeftNumber")), title)
		await _press(_pad(JOY_BUTTON_X))
		await _settle(scene)


## A button has to change something that stands still without it.
func _check_that_it_works(button, scene):
	var pressed = record(button, ["pressed"])
	var before = _state(scene)
	await _press(_click(button.get_global_rect().get_center()))
	equal(pressed, ["pressed"], button.text)
	check(_state(scene) != before, "%s in %s does nothing" % [button.text, scene.name])
	if button.toggle_mode:
		await _press(_click(button.get_global_rect().get_center()))
	await _settle(scene)


func _settle(scene):
	Heft.clear(scene)
	await _undrawn(seconds.bind(3))


## Waits without drawing: in a browser with no GPU, a frame of the demo takes seconds.
func _undrawn(wait):
	var was_drawing = RenderingServer.render_loop_enabled
	RenderingServer.render_loop_enabled = false
	await wait.call()
	RenderingServer.render_loop_enabled = was_drawing


## Everything that a demo's buttons may change.
func _state(scene):
	var objects = [scene] + scene.find_children("*", "", true, false)
	objects += [scene.get("light")].filter(func(impact): return impact)
	var state = []
	for object in objects:
		if object is Camera2D:
			state.append(object.zoom)
		elif object is CharacterBody2D:
			state += [object.can_process(), object.position.round()]
		elif object is CharacterBody3D:
			state += [object.can_process(), object.position.snappedf(0.1)]
		elif object is Bridge3D:
			state += [object.wind, object.get_plank_transform(1).origin.snappedf(0.001)]
		elif object.get_class().begins_with("Bridge"):
			state += [object.position.round(), object.get("grounded"), object.get("wind")]
		elif object.get_class() in NODES + ["HeftImpact"]:
			var properties = ClassDB.class_get_property_list(object.get_class(), true)
			state += properties.map(func(property): return object.get(property.name))
	state += ["_always_heavy", "gun", "is_heft_on", "is_health_low"].map(scene.get)
	return state + [scene.feel.is_on if "feel" in scene else null, Heft.sample_shake(scene)]


func _open(scene_name):
	get_tree().change_scene_to_file("res://demo/%s.tscn" % scene_name)
	await frames(3)
	return get_tree().current_scene


func _pad(button):
	return add(InputEventJoypadButton.new(), {button_index = button}, null)


func _click(point):
	return add(
		InputEventMouseButton.new(), {button_index = MOUSE_BUTTON_LEFT, position = point}, null
	)


func _press(event):
	for pressed in [true, false]:
		Input.parse_input_event(add(event.duplicate(), {pressed = pressed}, null))
		await _undrawn(frames.bind(2))
	await frames(1)


func _scripts_below(folder):
	var paths = (
		Array(DirAccess.get_files_at(folder))
		. filter(func(file): return file.ends_with(".gd"))
		. map(func(file): return folder.path_join(file))
	)
	for inner in DirAccess.get_directories_at(folder):
		paths += _scripts_below(folder.path_join(inner))
	return paths
