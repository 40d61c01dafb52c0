# run: render
extends "res://tests/support/pixels.gd"
## The presets in views of any size, with no project setting. The window is a third of 960 px wide.


func _enter_tree():
	ProjectSettings.set_setting("heft/style/scale_2d", 0.0)


func test_a_presets_knock_follows_how_much_of_the_world_is_shown():
	for case in [[1.0, 30.0], [2.0, 15.0], [1.0 / 3.0, 90.0], [0.1, 90.0], [null, 30.0]]:
		var level = add(Node.new())
		if case[0]:
			add(Camera2D.new(), {zoom = Vector2.ONE * case[0]}, level)
		var enemy = add(Node2D.new(), {}, level)
		preset("heavy").play_from(enemy, Vector2.LEFT)
		await seconds(0.6)
		near(enemy.position.x, case[1], 0.01, str(case))
		level.free()


func test_a_chosen_scale_and_typed_distances_are_used_as_they_are():
	equal(shaker().max_offset, Vector2(28, 20))
	var enemies = [add(Node2D.new()), add(Node2D.new())]
	bare_impact({knock_enabled = true}).play_from(enemies[0], Vector2.LEFT)
	ProjectSettings.set_setting("heft/style/scale_2d", 0.5)
	preset("heavy").play_from(enemies[1], Vector2.LEFT)
	await seconds(0.6)
	near(enemies[0].position.x, 32.0, 0.01)
	near(enemies[1].position.x, 45.0, 0.01)


func test_a_shake_with_no_node_is_smaller_in_a_smaller_view():
	for zoom in [1.0 / 3.0, 1.0, 2.0]:
		var camera = add(Camera2D.new(), {zoom = Vector2.ONE * zoom})
		var most = 0.0
		for frame in 90:
			Heft.shake(camera, 1.0)
			await frames(1)
			most = maxf(most, absf(Heft.sample_shake(camera)[0].x) * zoom * 3.0)
		between(most, 14.0, 28.0, str(zoom))
		camera.free()


func test_a_game_with_no_camera_shakes_and_shows_nothing_past_its_screen():
	for on_a_layer in [false, true]:
		var level = add(CanvasLayer.new() if on_a_layer else Node2D.new())
		add(ColorRect.new(), {size = CENTRE * 2, color = Color.BLUE}, level)
		sprite(Color.RED, {position = CENTRE}, level)
		var before = await shot()
		bare_impact({trauma = 0.9}).play(add(Node2D.new(), {}, level))
		check(await _shakes_within_the_picture() > 2.0, str(on_a_layer))
		await seconds(0.5)
		await ends_as(before)
		level.free()


func test_a_shake_with_no_node_keeps_within_the_cameras_limits():
	for room in [Vector2(320, 240), Vector2(900, 900)]:
		var level = add(Node2D.new())
		var limits = {limit_left = 0, limit_top = 0, limit_right = room.x, limit_bottom = room.y}
		var camera = add(Camera2D.new(), limits, level)
		add(ColorRect.new(), {size = room, color = Color.BLUE}, level)
		sprite(Color.RED, {position = CENTRE}, level)
		Heft.shake(camera, 1.0)
		check(await _shakes_within_the_picture() > 2.0, str(room))
		level.free()


func test_a_clipping_control_keeps_clipping_as_it_shakes():
	var frame = {position = Vector2(40, 60), size = Vector2(240, 100), clip_contents = true}
	var list = add(Control.new(), frame)
	for row in [[-100, Color.RED], [-2, Color.GREEN], [102, Color.RED]]:
		var look = {position = Vector2(0, row[0]), size = Vector2(240, 104), color = row[1]}
		add(ColorRect.new(), look, list)
	Heft.shake_node(list, 1.0)
	for step in 8:
		equal((await find(Color.RED)).count, 0)


func test_a_shader_with_its_own_mix_or_max_flashes():
	for code in [
		"uniform float mix = 0.6; void fragment() { COLOR = vec4(mix, 0, 0, 1); }",
		"render_mode blend_add; void fragment() { float max = 1.0; COLOR = vec4(max, 0, 0, 1); }"
	]:
		var shader = add(Shader.new(), {code = "shader_type canvas_item;" + code}, null)
		var material = add(ShaderMaterial.new(), {shader = shader}, null)
		var back = sprite(Color.BLACK, {position = CENTRE})
		Heft.flash(sprite(Color.RED, {material = material}, back), Color.GREEN)
		equal((await find(Color.GREEN)).count, 400)
		back.free()


func test_a_weaker_flash_or_squash_does_not_cut_a_stronger_one_short():
	var enemy = sprite(Color.RED, {position = CENTRE})
	for size in [0.6, 0.02]:
		var parts = {flash_duration = size, squash_amount = size, squash_duration = 2 * size}
		bare_impact(parts.merged({flash_enabled = true, squash_enabled = true})).play(enemy)
	await frames(5)
	between((await find(Color.WHITE)).bounds.size.y, 6, 14)


func test_the_comfort_panel_fits_a_screen_of_256_by_144():
	var screen = add(SubViewport.new(), {size = Vector2i(256, 144)})
	var theme = add(Theme.new(), {default_font_size = 8}, null)
	var panel = load("res://addons/heft/ui/comfort_panel.tscn").instantiate()
	add(panel, {theme = theme}, screen)
	await frames(3)
	var size = panel.get_combined_minimum_size()
	check(size.x <= 220 and size.y <= 110, str(size))
	panel.get_node("Number").value = 0
	equal(Heft.number_strength, 0.0)
	Heft.reset_comfort()
	Heft.save_comfort()


func test_a_knock_shows_on_an_enemy_that_assigns_its_position():
	for in_physics in [false, true]:
		var enemy = sprite(Color.RED, {position = CENTRE})
		var script = each(func(_delta): enemy.position = CENTRE, in_physics)
		Heft.knock(enemy, Vector2(60, 0), 0.2)
		await frames(8)
		between((await find(Color.RED)).centre.x - CENTRE.x, 45.0, 61.0)
		await seconds(0.6)
		equal((await find(Color.RED)).centre, CENTRE)
		script.free()
		enemy.free()


func test_the_art_option_flashes_only_that_part():
	var enemy = sprite(Color.RED, {position = CENTRE})
	var art = sprite(Color.RED, {position = Vector2(40, 0)}, enemy)
	bare_impact({flash_enabled = true}).play_with(enemy, {art = art})
	equal((await find(Color.WHITE)).centre, CENTRE + art.position)
	expect_message("art is*Use a Node2D or Control")
	bare_impact().play_with(enemy, {art = add(Node3D.new())})


## How far the red sprite strays, while nothing but it and the blue behind it shows at the edges.
func _shakes_within_the_picture():
	var most = 0.0
	for frame in 14:
		var image = await shot()
		for x in [0, 160, 319]:
			for y in [0, 239]:
				equal(image.get_pixel(x, y), Color.BLUE)
		most = maxf(most, blob(image, Color.RED).centre.distance_to(CENTRE))
	return most
