# run: render
extends "res://tests/demo/playing.gd"
## What each scene of the demo does. controls_test.gd plays them with each device.


func test_all_source_outside_the_tests_is_typed():
	for folder in ["res://addons", "res://demo"]:
		for path in _scripts_below(folder):
			check(load(path).can_instantiate(), path)
	equal(ProjectSettings.get_setting("debug/gdscript/warnings/untyped_declaration"), 2)
	equal(ProjectSettings.get_setting("debug/gdscript/warnings/directory_rules")["res://addons"], 1)


func test_every_button_works():
	for scene_name in Menu.SCENES.values().filter(func(each): return each != "playground"):
		var scene = await open(scene_name)
		await _settle(scene)
		var at_rest = _state(scene)
		await frames(5)
		check(_state(scene) == at_rest, scene.name + " stands still by itself")
		for button in buttons(scene):
			if button != button_named("Menu"):
				await _check_that_it_works(button, scene)


func test_the_playground_has_every_preset_and_effect_in_both_spaces():
	var scene = await open("playground")
	var effects = scene.tricks.effects.values().map(func(effect): return effect.get_script())
	for file in ResourceLoader.list_directory("res://addons/heft/effects"):
		if file.ends_with(".gd") and load("res://addons/heft/effects/" + file).get_global_name():
			check(load("res://addons/heft/effects/" + file) in effects, file)
	var played = record(Heft, ["impact_played"])
	for space in 2:
		for page in ["Presets", "Effects", "Parts", "Camera", "Time"]:
			await press(click(middle(button_named(page))))
			for button in buttons(scene).filter(func(each): return each.get_parent() != _tabs()):
				if not button.text.begins_with("Menu"):
					await _click_through(button)
		await press(click(middle(button_named("3D"))))
	var presets = ResourceLoader.list_directory("res://addons/heft/presets")
	check(played.size() >= 2 * presets.size(), "only %d hits" % played.size())


func test_the_playground_s_punches_take_every_kind_of_input():
	for device in 4:
		for heavy in [false, true]:
			var arena = (await open("playground")).tricks.arena
			await press(click(middle(button_named("Time"))))
			var button = button_named("Heavy punch" if heavy else "Light punch")
			button.grab_focus()
			var seen = []
			arena.hit_stop.started.connect(
				func(): seen.append_array([arena.shake.trauma, arena.hit_stop.get_remaining()])
			)
			var point = middle(button)
			await press([click(point), touch(point), key(KEY_SPACE), pad(JOY_BUTTON_A)][device])
			equal(seen, [0.9, 0.12] if heavy else [0.45, 0.05])


func test_crates_do_not_block_a_bridge():
	for row in [["bridge_side", "right", 500.0], ["gorge", "up", 12.0]]:
		var player = (await open(row[0])).get_node("Player")
		var start = player.position
		Input.action_press(row[1])
		await seconds(5)
		Input.action_release(row[1])
		check(player.position.distance_to(start) > row[2], row[0])


func test_crates_come_back_after_a_fall():
	for row in [["bridge_side", 60.0], ["gorge", 2.0]]:
		var scene = await open(row[0])
		var crates = scene.find_children("*Crate")
		var starts = crates.map(func(crate): return crate.position)
		for is_whole in [false, true]:
			scene.cut_or_repair()
			await seconds(3)
			for at in crates.size():
				equal(crates[at].position.distance_to(starts[at]) < row[1], is_whole, row[0])


func test_a_finisher_is_kept_while_nobody_is_in_reach():
	var fight = await open("fight")
	for slime in fight.get_node("Slimes").get_children():
		slime.position.x = 450.0
	fight.charge = 1.0
	await press(key(KEY_C))
	equal(fight.charge, 1.0)
	check("Nobody is in reach" in text_of(fight))


func test_a_death_is_announced():
	var fight = await open("fight")
	fight.health = 10
	await hold(key(KEY_RIGHT), 0.3)
	for wait in 50:
		if fight.health == 10:
			await seconds(0.1)
	check("You fell in wave 1" in text_of(fight))


func test_both_bridges_can_be_walked():
	for row in [["bridge_side", "right"], ["bridge_top_down", "down"]]:
		var scene = await open(row[0])
		Input.action_press(row[1])
		await frames(50)
		Input.action_release(row[1])
		check(scene.get_node("Player/BridgeRider").sink > 0.5)


func test_the_gorge_can_be_crossed():
	var scene = await open("gorge")
	Input.action_press("up")
	await seconds(1.5)
	check(scene.get_node("Player/BridgeRider3D").sink > 0.1)
	await seconds(3)
	Input.action_release("up")
	check(scene.get_node("Player").position.z < -12.5 and scene.get_node("Player").is_on_floor())


func test_the_chase_is_won_by_running_and_jumping_the_gaps():
	for jumps in [true, false]:
		var scene = await open("bridge_chase")
		var player = scene.get_node("Player")
		var falls = []
		player.fell.connect(func(): falls.append(true))
		var bridge = scene.get_node("Bridge2D")
		var jump = func(index, _body):
			if jumps and index + 1 in scene.MISSING:
				player.jump()
		bridge.plank_stepped_on.connect(jump)
		Input.action_press("right")
		await seconds(6)
		Input.action_release("right")
		equal(falls.is_empty() and player.position.x > 768.0 and bridge.is_plank_broken(39), jumps)


func test_the_fight_is_played_with_keys_and_one_of_them_switches_heft_off():
	for is_on in [true, false]:
		var fight = await open("fight")
		var played = {}
		var hear = func(impact, _victim, _details): played[impact] = true
		Heft.impact_played.connect(hear)
		if not is_on:
			await press(key(KEY_H))
		Input.action_press("right")
		await frames(20)
		Input.action_release("right")
		await seconds(4)
		check(fight.hero.position.x != 0.0 and fight.health < 100, "you run, and are struck")
		fight.start_wave(3)
		await seconds(2)
		for swing in 30:
			await press(key(KEY_SPACE))
			await press(key(KEY_C))
		check(fight.wave > 3 or fight.get_node("Slimes").get_child_count() < 20, "the horde thins")
		var feel = fight.feel
		var impacts = [feel.light, feel.heavy, feel.hurt, feel.finisher]
		equal(impacts.map(func(impact): return impact in played), [is_on, is_on, is_on, is_on])
		Heft.impact_played.disconnect(hear)


func test_a_dodge_slows_the_slimes_and_not_the_hero():
	var fight = await open("fight")
	var slime = fight.get_node("Slimes").get_child(1)
	await press(key(KEY_SHIFT))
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
	var scene = await open("range")
	for title in ["Pistol", "Rifle", "Shotgun"]:
		equal(scene.gun.name, title)
		await press(pad(JOY_BUTTON_A))
		check(Heft.sample_shake(scene)[1].x > deg_to_rad(0.3), title)
		check(numbers().any(func(label): return label.name.begins_with("HeftNumber")), title)
		await press(pad(JOY_BUTTON_X))
		await _settle(scene)


## A button has to change something that stands still without it.
func _check_that_it_works(button, scene):
	var before = _state(scene)
	await press(click(middle(button)))
	for frame in 20:
		if _state(scene) == before:
			await frames(1)
	check(_state(scene) != before, "%s in %s does nothing" % [button.text, scene.name])
	if button.toggle_mode:
		await press(click(middle(button)))
	await _settle(scene)


func _click_through(button):
	var pressed = []
	button.pressed.connect(func(): pressed.append(true))
	for time in 2 if button.toggle_mode else 1:
		await press(click(middle(button)))
	check(not pressed.is_empty(), button.text)


func _tabs():
	return button_named("Presets").get_parent()


func _settle(scene):
	Heft.clear(scene)
	await seconds(3)


## Everything that a demo's buttons may change.
func _state(scene):
	var objects = [scene] + scene.find_children("*", "", true, false)
	var state = []
	for object in objects:
		if object is Camera2D:
			state.append(object.zoom)
		elif object is CharacterBody2D:
			state += [object.can_process(), object.position.round()]
			state += [object.get("_since_swing") < 1.0] if object.has_method("swing") else []
		elif object is CharacterBody3D:
			state += [object.can_process(), object.position.snappedf(0.1)]
		elif object is Bridge3D:
			state += [object.wind, object.get_plank_transform(1).origin.snappedf(0.001)]
		elif object.get_class().begins_with("Bridge"):
			state += [object.position.round(), object.get("grounded"), object.get("wind")]
		elif object.get_class() in NODES + ["HeftImpact"]:
			var properties = ClassDB.class_get_property_list(object.get_class(), true)
			state += properties.map(func(property): return object.get(property.name))
	state += ["gun", "is_heft_on"].map(scene.get) + [text_of(scene)]
	return state + [scene.feel.is_on if "feel" in scene else null, Heft.sample_shake(scene)]


func _scripts_below(folder):
	var paths = (
		Array(DirAccess.get_files_at(folder))
		. filter(func(file): return file.ends_with(".gd"))
		. map(func(file): return folder.path_join(file))
	)
	for inner in DirAccess.get_directories_at(folder):
		paths += _scripts_below(folder.path_join(inner))
	return paths
