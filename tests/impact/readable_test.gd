# run: render
# run: render forward
extends "res://tests/support/pixels.gd"
## Numbers that a player can read, in any scene and any crowd.


func _enter_tree():
	Heft.number_style = add(LabelSettings.new(), {font_color = Color.GREEN, font_size = 20}, null)


func test_it_stays_whole_at_every_edge():
	var whole = await _pixels_over(add(Node2D.new(), {position = CENTRE}))
	for corner in [Vector2.ZERO, Vector2(319, 0), Vector2(0, 239), Vector2(319, 239)]:
		near(await _pixels_over(add(Node2D.new(), {position = corner})), whole, whole / 4.0)
	flat_camera()
	for corner in [Vector3(-7.9, 5.9, 0), Vector3(7.9, 5.9, 0)]:
		near(await _pixels_over(add(Node3D.new(), {position = corner})), whole, whole / 4.0)


func test_it_ignores_fog_exposure_darkness_and_layout_direction():
	var whole = await _pixels_over(add(Node2D.new(), {position = CENTRE}))
	var air = {fog_enabled = true, fog_density = 1.0, tonemap_exposure = 0.1}
	flat_camera().environment = add(Environment.new(), air, null)
	add(CanvasModulate.new(), {color = Color.BLACK})
	get_window().set_layout_direction(Window.LAYOUT_DIRECTION_RTL)
	for victim in [add(Node3D.new()), add(Node2D.new(), {position = CENTRE})]:
		Heft.number(victim, 888)
		var found = await find(Color.GREEN)
		near(found.count, whole, whole / 4.0)
		near(found.centre.x, CENTRE.x, 2.0)
		await frames_at_60(50)
	get_window().set_layout_direction(Window.LAYOUT_DIRECTION_INHERITED)


func test_one_that_walls_hide_ignores_fog_too():
	await _check_in_fog(null)


# needs: msdfgen
func test_one_in_a_distance_field_font_ignores_fog_too():
	var is_field = {multichannel_signed_distance_field = true}
	await _check_in_fog(add(ThemeDB.fallback_font.duplicate(), is_field, null))


func test_it_starts_above_the_figure():
	flat_camera()
	var tall = [
		cube(Color.RED, {scale = Vector3.ONE * 5}),
		sprite(Color.RED, {position = CENTRE, scale = Vector2(5, 5)})
	]
	for victim in tall:
		Heft.number(victim, 888)
		between((await find(Color.GREEN)).bounds.end.y, 55, 70)
		await frames_at_60(50)


func test_floats_read_plainly_and_one_frames_hits_are_one_total():
	var hits = [[30.0], [1.1 * 11], [100.0 / 3], [0.25], [4, 4, 4.5]]
	for at in hits.size():
		var victim = add(Node2D.new(), {position = Vector2(30 + 60 * at, 120)})
		for value in hits[at]:
			Heft.number(victim, value)
	await frames(1)
	var texts = numbers().map(func(label): return label.text)
	texts.sort()
	equal(texts, ["0.25", "12.1", "12.5", "30", "33.3"])
	await frames_at_60(50)


func test_steady_fire_builds_no_tower_and_nothing_overlaps():
	var victim = add(Node2D.new(), {position = Vector2(160, 230)})
	for frame in 90:
		Heft.number(victim, 7)
		await frames(1)
		var rects = numbers().map(func(label): return label.get_rect())
		for rect in rects:
			check(rect.position.y > 95, str(rect))
			equal(rects.filter(rect.grow_individual(-1, -7, -1, -7).intersects).size(), 1)
	await frames_at_60(50)


func test_a_game_sets_rise_life_and_scatter_and_a_player_turns_them_off():
	Heft.number_rise = 0.0
	Heft.number_life = 2.0
	Heft.number_scatter = 4.0
	var victim = add(Node2D.new(), {position = CENTRE})
	var drifts = []
	for number in 2:
		Heft.number(victim, 888)
		var first = await find(Color.GREEN)
		await seconds(1.0)
		drifts.append((await find(Color.GREEN)).centre - first.centre)
		check(absf(drifts[-1].y) < 1.0 and absf(drifts[-1].x) < 60.0, str(drifts))
		await seconds(1.1)
	check(drifts[0].distance_to(drifts[1]) > 20.0)
	Heft.number_strength = 0.0
	Heft.number(victim, 888)
	await frames(2)
	equal(numbers(), [])


func test_it_takes_the_themes_font_and_a_pixel_font_at_a_whole_multiple():
	var font = add(FontFile.new(), {fixed_size = 6}, null)
	var theme = add(Theme.new(), {default_font = font}, null)
	Heft.number(add(Node2D.new(), {}, add(Control.new(), {theme = theme})), 1)
	await frames(1)
	equal([numbers()[0].label_settings.font, numbers()[0].label_settings.font_size], [font, 18])
	await frames_at_60(50)


func test_the_default_size_fits_a_small_screen():
	ProjectSettings.set_setting("heft/style/scale_2d", 0.0)
	Heft.number_style = null
	for case in [[480, 12], [256, 9], [1920, 24]]:
		var screen = add(SubViewport.new(), {size = Vector2i(case[0], 144)})
		Heft.number(add(Node2D.new(), {}, screen), 1)
		await frames(1)
		equal(numbers()[0].label_settings.font_size, case[1])
		screen.free()


func test_each_player_of_a_split_screen_reads_it_in_their_own_view():
	var views = []
	for side in 2:
		var panel = {stretch = true, size = Vector2(160, 240), position = Vector2(160 * side, 0)}
		views.append(add(SubViewport.new(), {}, add(SubViewportContainer.new(), panel)))
		add(Camera3D.new(), {position = Vector3(0, 0, 4 + 9 * side)}, views[-1])
	await frames(1)
	Heft.number(add(Node3D.new()), 888)
	for view in views:
		near((await find(Color.GREEN, view)).bounds.size, Vector2(32, 14), 4.0)


func test_it_keeps_still_while_the_view_shakes():
	Heft.number_rise = 0.0
	Heft.number_scatter = 0.0
	var victim = add(Node2D.new(), {position = CENTRE})
	Heft.number(victim, 888)
	var still = (await find(Color.GREEN)).centre
	Heft.shake(victim, 1.0)
	for frame in 5:
		await frames(1)
		equal((await find(Color.GREEN)).centre, still)
	Heft.clear(get_viewport())


func _pixels_over(victim):
	Heft.number(victim, 888)
	await frames_at_60(20)
	var count = (await find(Color.GREEN)).count
	await frames_at_60(30)
	return count


func _check_in_fog(font):
	Heft.number_depth_test = true
	Heft.number_style.font = font
	var camera = flat_camera()
	var whole = await _pixels_over(add(Node3D.new()))
	var fog = {fog_enabled = true, fog_density = 1.0, fog_light_color = Color(0.3, 0.3, 0.3)}
	camera.environment = add(Environment.new(), fog, null)
	check(whole > 50)
	near(await _pixels_over(add(Node3D.new())), whole, whole / 4.0)
