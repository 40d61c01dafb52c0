# run: editor render timeout=600
@tool
extends "res://tests/support/editor.gd"
## The inspector's preview.

const RED = Color(1, 0, 0)
const LONG = {flash_color = Color.GREEN, flash_duration = 0.3, trauma = 0.0, kick = 0.0}


func test_every_kind_of_object_has_the_controls_each_with_help():
	var level = await open("kinds")
	var nodes = ["HeftPlayer", "ScreenShake2D", "ScreenShake3D", "ShakeEmitter2D", "ShakeEmitter3D"]
	for kind in nodes + ["HeftImpact", "HeftShake"]:
		var object = ClassDB.instantiate(kind)
		editor.inspect_object(place(object, level) if object is Node else object)
		await frames(4)
		for title in ["Play", "Loop", "Strength", "Preset", "Venue", "Timeline"]:
			check(_control(title).tooltip_text.length() > 20, "%s of %s" % [title, kind])
		check(_control("Preset").get_popup().item_count >= 4, kind)
		await click(_control("Play"))


func test_it_plays_every_part_on_the_designers_enemy_and_changes_nothing():
	for in_3d in [false, true]:
		var player = await _scene("parts%s" % in_3d, in_3d)
		var enemy = player.get_parent()
		var view = _view(in_3d)
		var sparks = PackedScene.new()
		sparks.pack(
			add(
				CPUParticles3D.new() if in_3d else CPUParticles2D.new(),
				{name = "Sparks"},
				add(Node.new())
			)
		)
		var tone = add(
			AudioStreamWAV.new(), {data = PackedByteArray(range(8000)), mix_rate = 8000}, null
		)
		var parts = {scene = sparks, sound = tone, knock_distance = 60.0, knock_distance_3d = 1.0}
		add(player.impact, LONG.merged(parts), null)
		player.text = "Ouch"
		await _rest()
		editor.save_scene()
		var saved = FileAccess.get_file_as_bytes(enemy.owner.scene_file_path)
		var before = await _look(view)
		var rest = blob(before, RED)
		var state = func():
			return [
				Engine.time_scale, history().get_version(), enemy.transform, enemy.can_process()
			]
		var untouched = state.call()

		_control("Play").pressed.emit()
		var hit = blob(await _look(view), Color.GREEN, 0.3)
		check(hit.bounds.size.aspect() > rest.bounds.size.aspect() * 1.2, "flashed and squashed")
		for title in ["Sparks", "HeftSound"]:
			check(editor.get_editor_viewport_2d().find_child(title, false, false) != null, title)
		equal(_numbers(), ["Ouch"])
		editor.save_scene()
		equal(FileAccess.get_file_as_bytes(enemy.owner.scene_file_path), saved)
		await frames(22)
		check(blob(await _look(view), RED).centre.x > rest.centre.x + 8, "knocked")
		equal(state.call(), untouched)
		await _rest()
		equal(blob(await _look(view), RED), rest)
		equal(editor.get_editor_viewport_2d().get_child_count(true), 1)


func test_a_shake_moves_the_editors_view_and_a_number_shows():
	for in_3d in [false, true]:
		var player = await _scene("shake%s" % in_3d, in_3d)
		var level = player.owner
		var camera = place(Camera3D.new() if in_3d else Camera2D.new(), level)
		var shake = place(ScreenShake3D.new() if in_3d else ScreenShake2D.new(), camera)
		shake.max_offset *= 3
		var emitter = place(ShakeEmitter3D.new() if in_3d else ShakeEmitter2D.new(), level)
		emitter.shake = preset("shakes/bump")
		for node in [shake, emitter]:
			await select(node)
			var rest = blob(await _look(_view(in_3d)), RED).centre
			var most = 0.0
			_control("Play").pressed.emit()
			for look in 4:
				await frames(2)
				most = maxf(most, blob(await _look(_view(in_3d)), RED).centre.distance_to(rest))
			check(most > 1.0, node.name)
			equal([offset_of(camera), shake.trauma], [Vector2.ZERO, 0.0])
			await _rest()
			equal(blob(await _look(_view(in_3d)), RED).centre, rest)
		await select(player.get_parent())
		editor.edit_resource(preset("heavy"))
		await frames(4)
		_pick("Venue", 0)
		_control("Play").pressed.emit()
		await until(func(): return _numbers() == ["12"], "a number")


func test_a_resource_by_itself_plays_on_a_dummy_in_2d_and_3d():
	editor.get_selection().clear()
	editor.edit_resource(add(HeftImpact.new(), LONG.merged({flash_color = RED}, true), null))
	await frames(4)
	for venue in [1, 2]:
		_pick("Venue", venue)
		await _rest()
		var stage = _control("").find_children("", "SubViewport", true, false)[0]
		equal(blob(await _look(stage), RED).count, 0)
		await click(_control("Play"))
		check(blob(await _look(stage), RED).count > 50, str(venue))


func test_it_replays_on_each_edit_and_undo_and_loops_on_request():
	var player = await _scene("edits", false)
	add(player.impact, LONG.merged({shake = preset("shakes/bump").duplicate(true)}), null)
	player.impact.shake.layers = [HeftShakeLayer.new()]
	var flashes = func(): return blob(await _look(_view(false)), Color.GREEN).count > 0
	var edits = [
		player.impact.set_squash_amount.bind(0.1),
		player.impact.shake.layers[0].set_frequency.bind(3.0),
		player.set_strength.bind(0.5),
		func(): _control("Strength").value = 1.5,
		func(): _control("Strength").value = 1.0,
	]
	for edit in edits:
		await _rest()
		check(not await flashes.call())
		edit.call()
		await until(flashes, "a replay")
	await click(_control("Loop"))
	for play in 2:
		await until(func(): return not await flashes.call(), "a gap")
		await until(flashes, "a loop")
	await click(_control("Loop"))
	check(not await flashes.call())


func test_an_effect_may_export_the_impact_that_it_is_in():
	var script = GDScript.new()
	script.source_code = "@tool\nextends HeftEffect\n@export var impact: HeftImpact"
	script.reload()
	var effect = add(script.new(), {impact = HeftImpact.new()}, null)
	effect.impact.effects = [effect]
	editor.inspect_object(effect.impact)
	await frames(4)
	check(_control("Play") != null)
	editor.inspect_object(null)
	effect.impact = null


func test_a_preset_is_one_step_of_undo_and_keeps_the_designers_sound():
	var player = await _scene("presets", false)
	var own = add(player.impact, {sound = AudioStreamWAV.new()}, null)
	_pick("Preset", "Finisher")
	check(
		(
			player.impact.finisher
			and player.impact.sound == own.sound
			and player.impact.resource_path == ""
		)
	)
	history().undo()
	equal(player.impact, own)
	var shake = HeftShake.new()
	editor.edit_resource(shake)
	await frames(4)
	_pick("Preset", "Handheld")
	check(shake.looping and shake.layers.size() == 3)
	check(shake.layers[0] != preset("shakes/handheld").layers[0], "its layers are its own")


func test_the_timeline_has_the_frames_that_a_game_plays():
	for title in ["light", "hurt", "finisher"]:
		editor.edit_resource(preset(title))
		await frames(4)
		var output = []
		var project = ProjectSettings.globalize_path("res://")
		var game = [
			"--headless",
			"--fixed-fps",
			"60",
			"--path",
			project,
			"-s",
			"res://tests/editor/measure_hit.gd"
		]
		OS.execute(OS.get_executable_path(), game + ["--quit-after", "300", "--", title], output)
		var lines = Array(output[0].split("\n")).filter(func(line): return " to " in line)
		check(lines.size() >= 5, output[0])
		for line in lines:
			check(
				line in _control("Timeline").tooltip_text.split("\n"),
				(
					"%s: %s in %s"
					% [title, line, _control("Timeline").tooltip_text.replace("\n", "; ")]
				)
			)


func test_switching_scene_or_deleting_the_enemy_mid_preview_is_safe():
	for in_3d in [false, true]:
		for way in ["switch", "remove", "free", "close"]:
			var player = await _scene("%s%s" % [way, in_3d], in_3d)
			var enemy = player.get_parent()
			var level = enemy.owner
			add(player.impact, LONG.merged({flash_duration = 9.0}, true), null)
			await _rest()
			_control("Play").pressed.emit()
			await frames(3)
			match way:
				"switch":
					await open("other%s" % in_3d)
					editor.open_scene_from_path(level.scene_file_path)
					await frames(5)
					equal(editor.get_edited_scene_root(), level)
					editor.set_main_screen_editor("3D" if in_3d else "2D")
				"remove":
					level.remove_child(enemy)
					await frames(2)
					level.add_child(enemy)
				"free":
					enemy.free()
				"close":
					editor.close_scene()
			await frames(4)
			if way in ["switch", "remove"]:
				editor.get_selection().clear()
				check(blob(await _look(_view(in_3d)), RED).count > 20, "%s %s" % [way, in_3d])
			equal(editor.get_editor_viewport_2d().get_child_count(true), 1)


func test_an_impact_that_is_made_in_the_inspector_is_the_same_as_one_from_code():
	var player = place(HeftPlayer.new(), await open("fresh"))
	await select(player)
	var picker = editor.get_inspector().find_children("", "EditorResourcePicker", true, false)[0]
	await click(picker.find_children("", "Button", false, false)[-1])
	var menu = picker.find_children("", "PopupMenu", false, false)[0]
	var entries = range(menu.item_count).filter(
		func(at): return "HeftImpact" in menu.get_item_text(at)
	)
	menu.id_pressed.emit(menu.get_item_id(entries[0]))
	menu.hide()
	await frames(3)
	var alone = HeftImpact.new()
	editor.edit_resource(alone)
	await frames(3)
	for property in ClassDB.class_get_property_list("HeftImpact", true):
		for made in [player.impact, alone]:
			equal(made.get(property.name), HeftImpact.new().get(property.name), property.name)
	equal(alone.stop_mode, HeftImpact.STOP_HIT_STOP)


func test_an_edit_reaches_a_game_that_runs_from_the_editor():
	ResourceSaver.save(add(HeftImpact.new(), {trauma = 0.25}, null), "res://live.tres")
	editor.get_resource_filesystem().update_file("res://live.tres")
	ProjectSettings.set_setting("editor/run/main_run_args", "--headless")
	editor.get_editor_settings().set_setting("run/window_placement/game_embed_mode", -1)
	editor.play_custom_scene("res://tests/editor/live_game.tscn")
	var says = func(text):
		return (
			FileAccess.file_exists("res://live.txt")
			and FileAccess.get_file_as_string("res://live.txt") == text
		)
	await until(says.bind("0.25"), "the game runs")
	var live = load("res://live.tres")
	editor.edit_resource(live)
	await frames(4)
	_field(live, &"trauma").emit_changed("trauma", 0.75)
	await until(says.bind("0.75"), "its next hit has the new trauma")
	editor.stop_playing_scene()


func test_an_effect_is_on_the_timeline_and_plays_if_it_is_a_tool_script():
	var player = await _scene("effects", false)
	var effects = ["@tool", ""].map(
		func(mode):
			var code = "\nextends HeftEffect\nfunc _start(_hit: HeftHit) -> void: set_meta('ran', 1)"
			var script = add(GDScript.new(), {source_code = mode + code}, null)
			script.reload()
			return add(HeftEffect.new(), {script = script, resource_name = "own"}, null)
	)
	player.impact = bare_impact({effects = effects + [add(HeftNudge.new(), {delay = 0.1}, null)]})
	await _rest()
	for line in ["Own: 0 to 17", "Nudge: 6 to 23"]:
		check(line in _control("Timeline").tooltip_text, _control("Timeline").tooltip_text)
	var rest = blob(await _look(_view(false)), RED).centre
	_control("Play").pressed.emit()
	await frames(10)
	check(blob(await _look(_view(false)), RED).centre.x > rest.x + 2)
	equal(effects.map(func(effect): return effect.has_meta("ran")), [true, false])


func test_screen_effects_show_in_the_editors_view_and_a_muffle_adds_no_bus():
	for in_3d in [false, true]:
		var player = await _scene("screen%s" % in_3d, in_3d)
		var wash = add(HeftScreenFlash.new(), {color = Color.BLUE, duration = 9.0}, null)
		player.impact = bare_impact({effects = [wash, HeftShockwave.new(), HeftMuffle.new()]})
		await _rest()
		_control("Play").pressed.emit()
		var image = await _look(_view(in_3d))
		equal(blob(image, Color.BLUE).count, image.get_width() * image.get_height())
		equal(AudioServer.bus_count, 1)
		await select(player.get_parent())
		equal(blob(await _look(_view(in_3d)), Color.BLUE).count, 0)


func test_the_victim_stays_in_view_untinted_and_play_stays_in_reach():
	var player = await _scene("reach", false)
	var shape = add(RectangleShape2D.new(), {size = Vector2(80, 80)}, null)
	place(add(CollisionShape2D.new(), {shape = shape}, null), player.get_parent())
	add(player.impact, LONG.merged({flash_duration = 2.0, knock_distance = 9000.0}, true), null)
	await _rest()
	var bar = editor.get_base_control().find_child("HeftPlayBar", true, false)
	check(not bar.visible)
	_control("").add_child(add(Control.new(), {custom_minimum_size = Vector2(0, 3000)}, null))
	await frames(2)
	editor.get_inspector().scroll_vertical = 900
	await frames(3)
	check(bar.is_visible_in_tree())
	check(bar.global_position.y > editor.get_inspector().get_global_rect().end.y - 10)
	bar.pressed.emit()
	await frames(24)
	check(blob(await _look(_view(false)), Color.GREEN, 0.02).count > 100)
	await select(player.get_parent())


func test_the_editor_may_be_closed_mid_preview():
	var player = await _scene("last", true)
	add(player.impact, {flash_duration = 15.0, shake = preset("shakes/earthquake")}, null)
	await click(_control("Play"))
	check(blob(await _look(_view(true)), RED).count == 0)


## A scene with a red enemy. Returns its HeftPlayer, which is selected.
func _scene(title, in_3d):
	var level = await open(title, "Node3D" if in_3d else "Node2D")
	var enemy = place(CharacterBody3D.new() if in_3d else CharacterBody2D.new(), level)
	enemy.position = Vector3.ZERO if in_3d else Vector2(150, 100)
	place(cube(RED, {}, null) if in_3d else sprite(RED, {scale = Vector2(3, 3)}, null), enemy)
	var player = place(add(HeftPlayer.new(), {impact = HeftImpact.new()}, null), enemy)
	await select(player)
	return player


func _view(in_3d):
	return editor.get_editor_viewport_3d() if in_3d else editor.get_editor_viewport_2d()


## The view at a third of its size. The editor draws only when something has changed.
func _look(view):
	editor.get_base_control().queue_redraw()
	var image = await shot(view)
	image.resize(image.get_width() / 3, image.get_height() / 3, Image.INTERPOLATE_NEAREST)
	return image


## Lets any replay of an edit come and go.
func _rest():
	RenderingServer.render_loop_enabled = false
	OS.delay_msec(150)
	await frames(2)
	OS.delay_msec(150)
	await frames(160)
	RenderingServer.render_loop_enabled = true


func _field(object, property):
	for field in editor.get_inspector().find_children("", "EditorProperty", true, false):
		if field.get_edited_object() == object and field.get_edited_property() == property:
			return field
	return null


func _control(title):
	var panel = editor.get_inspector().find_child("HeftPreview", true, false)
	return panel.find_child(title, true, false) if title else panel


func _pick(title, entry):
	var menu = _control(title).get_popup()
	var texts = range(menu.item_count).map(menu.get_item_text)
	menu.index_pressed.emit(entry if entry is int else texts.find(entry))


func _numbers():
	var labels = get_tree().root.find_children("HeftNumber*", "Label", true, false)
	return labels.map(func(label): return label.text)
