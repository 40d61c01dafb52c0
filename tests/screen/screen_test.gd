# run: render
# run: render pixel-art
# run: render forward
# run: render mobile
extends "res://tests/support/pixels.gd"
## The effects on a whole view, as they are drawn.

const INVERT = """shader_type canvas_item;
uniform sampler2D screen : hint_screen_texture, filter_nearest;
void fragment() { COLOR = vec4(1.0 - texture(screen, SCREEN_UV).rgb, 1.0); }"""


func _enter_tree():
	Heft.max_flash_rate = 0.0


func test_each_shows_under_the_hud_through_a_stop_and_leaves_nothing():
	for in_3d in [false, true]:
		var level = _level(in_3d)
		var hud = level if in_3d else add(CanvasLayer.new(), {}, level)
		add(ColorRect.new(), {color = Color.GREEN, size = Vector2(30, 200)}, hud)
		await frames(3)
		var before = await shot()
		var idle = [_draw_calls(), Performance.get_monitor(Performance.OBJECT_NODE_COUNT)]
		for effect in _all(0.1):
			await frames(1)
			Heft.freeze(1.0)
			effect.play(level)
			await frames(2)
			var during = await shot()
			check(_changed(before, during).size() > 20, "%s %s" % [in_3d, effect.script])
			var bar = Rect2i(0, 0, 30, 200)
			check(during.get_region(bar).get_data() == before.get_region(bar).get_data(), "the HUD")
			equal(Performance.get_monitor(Performance.OBJECT_NODE_COUNT), idle[1])
			await frames(5)
			check(Heft.is_frozen() and (await shot()).get_data() == before.get_data())
			equal(_draw_calls(), idle[0])
		Heft.release()
		level.free()


func test_any_number_are_one_draw_call():
	var level = _level(false)
	await shot()
	await shot()
	var idle = _draw_calls()
	await frames(1)
	for effect in _all(0.3):
		for hit in 50:
			effect.play_with(level, {at = Vector2(hit, 0)})
	await shot()
	await shot()
	equal(_draw_calls(), idle + 1)
	Heft.clear(level)
	await shot()
	await shot()
	equal(_draw_calls(), idle)


func test_a_vignette_is_strongest_towards_the_blow():
	var edges = [Vector2i(2, 120), Vector2i(317, 120), Vector2i(160, 2), Vector2i(160, 237)]
	var from = {
		false: [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN],
		true: [Vector3.BACK, Vector3.FORWARD, Vector3.LEFT, Vector3.RIGHT]
	}
	for in_3d in from:
		var camera = add(Camera3D.new(), {rotation = Vector3.UP * PI / 2} if in_3d else {}, null)
		var player = add(Node3D.new() if in_3d else Node2D.new())
		player.add_child(camera)
		if not in_3d:
			camera.free()
		for side in 4:
			await frames(1)
			HeftVignette.new().play_from(player, from[in_3d][side])
			var image = await shot()
			var reds = edges.map(func(edge): return image.get_pixelv(edge).r)
			equal(reds.find(reds.max()), side, str(in_3d, reds))
			equal(image.get_pixelv(CENTRE), image.get_pixel(150, 120), "the middle is clear")
			Heft.clear(player)
		player.free()


func test_a_sustained_vignette_follows_its_strength_and_goes_with_its_victim():
	var before = await shot()
	var player = add(Node2D.new())
	var vignette = add(HeftVignette.new(), {duration = 0.05}, null)
	var reds = []
	for strength in [1.0, 1.0, 0.5, 0.0, 1.0]:
		vignette.sustain(player, strength)
		await frames(6)
		reds.append((await shot()).get_pixel(0, 0).r - before.get_pixel(0, 0).r)
	check(reds[0] > 0.3 and reds[1] == reds[0] and reds[3] == 0.0, str(reds))
	near(reds[2], reds[0] / 2, 0.02)
	player.free()
	await ends_as(before)
	expect_message("HeftEffect.sustain()*only plays once*HeftVignette or a HeftMuffle")
	HeftShockwave.new().sustain(add(Node2D.new()))


func test_a_shockwave_stays_on_its_point_as_the_camera_moves_and_its_victim_goes():
	for in_3d in [false, true]:
		var level = _level(in_3d)
		var camera = level.get_child(0)
		var move = Vector3(2, 0, 0) if in_3d else Vector2(40, 0)
		camera.position += move
		await frames(2)
		var moved = await shot()
		camera.position -= move
		await frames(2)
		var bomb = add(Node3D.new() if in_3d else Node2D.new(), {}, level)
		add(HeftShockwave.new(), {radius = 60.0, radius_3d = 3.0, amount = 1.0}, null).play(bomb)
		bomb.free()
		await frames(3)
		camera.position += move
		await frames(3)
		var spots = _changed(moved, await shot())
		var ring = spots.reduce(
			func(box, spot): return box.expand(spot), Rect2(spots[0], Vector2())
		)
		near(ring.get_center(), CENTRE - Vector2(40, 0), 6.0, str(in_3d))
		between(ring.size.x, 60, 130)
		await ends_as(moved)
		level.free()


func test_only_the_view_of_the_victim_takes_it():
	var views = []
	for side in 2:
		var panel = add(SubViewportContainer.new(), {position = Vector2(160 * side, 0)})
		views.append(add(SubViewport.new(), {size = Vector2i(160, 240)}, panel))
	views[1].world_2d = views[0].world_2d
	var players = [0, 1].map(
		func(side): return add(Node2D.new(), {position = Vector2(3000 * side, 0)}, views[side])
	)
	players.map(func(player): add(Camera2D.new(), {}, player))
	var blast = bare_impact({radius = 1000.0, effects = [HeftScreenFlash.new()]})
	await frames(2)
	var before = await shot()
	var plays = [
		[blast.effects[0].play.bind(players[1]), 1],
		[blast.play_with.bind(players[1], {at = Vector2.ZERO}), 0],
		[blast.play_with.bind(players[0], {at = Vector2(3000, 0), camera = players[1]}), 1]
	]
	for row in plays:
		await frames(1)
		row[0].call()
		var spots = _changed(before, await shot())
		check(spots.size() > 2000 and spots.all(func(spot): return int(spot.x / 160) == row[1]))
		await ends_as(before)


func test_it_is_right_between_two_of_the_games_own_screen_shaders():
	var level = _level(false)
	var shader = add(Shader.new(), {code = INVERT}, null)
	var fill = {
		size = Vector2(2000, 2000), material = add(ShaderMaterial.new(), {shader = shader}, null)
	}
	add(ColorRect.new(), fill.merged({position = Vector2(-1000, -1000)}), level)
	add(ColorRect.new(), fill, add(CanvasLayer.new()))
	await frames(2)
	var before = await shot()
	await frames(1)
	add(HeftShockwave.new(), {radius = 30.0, amount = 1.0}, null).play_with(
		level, {at = Vector2.ONE}
	)
	await frames(6)
	var spots = _changed(before, await shot())
	check(not spots.is_empty() and spots.all(func(spot): return spot.distance_to(CENTRE) < 40))
	add(HeftScreenFlash.new(), {color = Color.RED}, null).play(level)
	equal((await shot()).get_pixel(10, 10), Color.CYAN)
	await ends_as(before)


func test_its_colours_are_as_given_with_hdr_2d():
	var view = add(
		SubViewport.new(),
		{use_hdr_2d = true, render_target_update_mode = SubViewport.UPDATE_ALWAYS}
	)
	var color = Color(0.5, 0.25, 0.75)
	var sample = add(ColorRect.new(), {color = color, size = Vector2(9, 9)}, view)
	var wanted = (await shot(view)).get_pixel(4, 4)
	var flash = add(HeftScreenFlash.new(), {color = color}, null)
	var two_tone = add(HeftImpactFrame.new(), {dark_color = color, light_color = color}, null)
	for effect in [flash, two_tone]:
		await frames(1)
		effect.play(sample)
		var seen = (await shot(view)).get_pixel(300, 300)
		near(Vector3(seen.r, seen.g, seen.b), Vector3(wanted.r, wanted.g, wanted.b), 0.01)
		Heft.clear(sample)


func test_pixel_art_keeps_its_pixels_and_its_colours():
	ProjectSettings.set_setting("heft/style/pixel_art", true)
	var level = _level(false)
	level.get_child(0).zoom = Vector2(4, 4)
	await frames(2)
	var before = await shot()
	await frames(1)
	add(HeftShockwave.new(), {radius = 40.0, amount = 1.0}, null).play(level)
	await frames(5)
	var image = await shot()
	var spots = _changed(before, image)
	var colors = [before.get_pixel(161, 121), before.get_pixel(159, 121)]
	check(spots.size() > 20)
	for spot in spots:
		check(image.get_pixelv(spot) in colors)
		equal(image.get_pixelv(spot + Vector2(3, 3)), image.get_pixelv(spot))
	await ends_as(before)


func test_an_impact_frame_has_two_tones_in_a_dark_game_and_a_bright_one():
	var level = _level(false)
	for shade in [0.2, 1.0, 1.3]:
		level.modulate = Color(shade, shade, shade)
		await frames(1)
		var tones = {dark_color = Color.BLUE, light_color = Color.RED}
		add(HeftImpactFrame.new(), tones, null).play(level)
		var image = await shot()
		image.resize(80, 60, Image.INTERPOLATE_NEAREST)
		var counts = tones.values().map(func(tone): return blob(image, tone).count)
		equal(counts[0] + counts[1], 4800)
		between(counts[1], 480, 4320, str(shade))
		await frames(4)


func test_the_comfort_strengths_turn_them_down():
	var level = _level(false)
	await frames(2)
	var before = await shot()
	var strengths = ["flash", "flash", "shake", "shake", "shake", "flash"]
	for at in strengths.size():
		Heft.set(strengths[at] + "_strength", 0.0)
		_all(0.3)[at].play(level)
		check((await shot()).get_data() == before.get_data(), str(at))
		Heft.clear(level)
		Heft.reset_comfort()
	Heft.flash_strength = 0.5
	await frames(1)
	add(HeftScreenFlash.new(), {color = Color.WHITE}, null).play(level)
	near((await shot()).get_pixel(9, 9).r, (before.get_pixel(9, 9).r + 1.0) / 2, 0.01)
	await ends_as(before)


func test_a_delay_outlives_the_victim_and_a_pause_does_not_keep_a_flash():
	var before = await shot()
	await frames(1)
	var victim = add(Node2D.new())
	add(HeftScreenFlash.new(), {delay = 0.05, duration = 0.1}, null).play(victim)
	victim.free()
	get_tree().paused = true
	var lit = []
	for frame in 12:
		lit.append(int((await shot()).get_pixel(9, 9) != before.get_pixel(9, 9)))
	equal(lit, [0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0])


func test_a_bad_value_is_refused_and_nothing_plays():
	var before = await shot()
	expect_message("width is NaN, so nothing was changed")
	var effects = [HeftScreenFlash.new(), add(HeftVignette.new(), {width = NAN}, null)]
	bare_impact({effects = effects}).play(add(Node2D.new()))
	check((await shot()).get_data() == before.get_data())


func _all(duration):
	var blur = add(HeftAberration.new(), {mode = HeftAberration.Mode.BLUR}, null)
	var effects = [HeftScreenFlash.new(), HeftVignette.new(), HeftShockwave.new()]
	effects += [HeftAberration.new(), blur, HeftImpactFrame.new()]
	return effects.map(func(effect): return add(effect, {duration = duration}, null))


## A camera, and a chequerboard that fills its view.
func _level(in_3d):
	var image = Image.create(64, 64, false, Image.FORMAT_RGBA8)
	for at in 64 * 64:
		image.set_pixel(
			at % 64, at / 64, Color(0.2, 0.3, 0.6) if (at + at / 64) % 2 else Color.GRAY
		)
	var board = {texture = ImageTexture.create_from_image(image)}
	var level = add(Node3D.new() if in_3d else Node2D.new())
	if in_3d:
		flat_camera().reparent(level)
		board.merge({pixel_size = 0.4, texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST})
	else:
		add(Camera2D.new(), {}, level)
		board.merge({scale = Vector2(8, 8), texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST})
	add(Sprite3D.new() if in_3d else Sprite2D.new(), board, level)
	return level


## Those of every fourth pixel that differ.
func _changed(before, after):
	var spots = []
	for y in range(0, 240, 4):
		for x in range(0, 320, 4):
			if before.get_pixel(x, y) != after.get_pixel(x, y):
				spots.append(Vector2(x, y))
	return spots


func _draw_calls():
	return get_viewport().get_render_info(
		Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	)
