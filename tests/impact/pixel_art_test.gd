# run: render pixel-art
# run: render
extends "res://tests/support/pixels.gd"
## The project's style settings, in a game of 320 × 180: in the window, and in a SubViewport.

const SIZE = Vector2i(320, 180)


func _enter_tree():
	ProjectSettings.set_setting("heft/style/pixel_art", true)
	ProjectSettings.set_setting("heft/style/scale_2d", 0.25)
	Heft.number_style = null
	if "pixel-art" in words:
		get_window().content_scale_size = SIZE


func test_every_preset_leaves_only_whole_pixels_of_the_arts_own_colours():
	for view in [get_viewport(), _subviewport()]:
		var level = add(Node2D.new(), {}, view)
		var camera = add(Camera2D.new(), {ignore_rotation = false}, level)
		# Smooth filtering shows anything that is off the grid, as blended colours.
		var checkers = Image.create(16, 16, false, Image.FORMAT_RGBA8)
		for at in 256:
			checkers.set_pixel(at % 16, at / 16, Color.BLUE if (at + at / 16) % 2 else Color.RED)
		var art = {texture = ImageTexture.create_from_image(checkers)}
		add(Sprite2D.new(), art.merged({position = Vector2(-60, 30)}), level)
		var victim = add(Sprite2D.new(), art, level)
		await frames(2)
		for title in ["heavy", "shotgun", "hurt", "finisher"]:
			var impact = add(
				preset(title).duplicate(), {flash_enabled = false, squash_enabled = false}, null
			)
			victim.position = Vector2.ZERO
			impact.play_with(victim, {from = Vector2(-3, 1), text = 128})
			Heft.shake_node(victim, 1.0)
			Heft.play_shake(victim, preset("shakes/bump"))
			for look in 4:
				await frames(5)
				var colours = _colours(await shot(view))
				equal(colours, 5, title + ": the sky, two of the art's, the number and its outline")
				equal([Heft.sample_shake(victim)[1], Heft.sample_zoom(victim)], [0.0, 1.0])
				equal(victim.position, victim.position.round())
			Heft.release()
			await seconds(1)
		camera.get_parent().free()


func test_a_squash_scales_by_whole_pixels():
	var victim = sprite(Color.RED, {position = Vector2(100, 100)})
	victim.texture = texture(Color.RED, Vector2i(16, 16))
	await frames(2)
	Heft.squash(victim, 0.3, 0.2)
	var sizes = {}
	for look in 8:
		sizes[(await find(Color.RED)).bounds.size] = true
	check(
		sizes.size() > 2 and sizes.keys().all(func(size): return size == (size / 2).round() * 2),
		str(sizes)
	)


func test_heavy_throws_a_small_view_by_a_few_pixels():
	var camera = add(Camera2D.new())
	var victim = add(Node2D.new())
	await frames(2)
	preset("heavy").play_from(victim, Vector2.LEFT)
	var most = 0.0
	for frame in 60:
		await frames(1)
		most = maxf(most, Heft.sample_shake(camera)[0].length())
	between(most, 3.0, 7.0)
	near(victim.position.x, 22.5, 0.5)


func test_defaults_are_scaled_and_what_the_game_gives_is_not():
	equal(shaker().max_offset, Vector2(7, 5))
	equal(shaker(true).max_offset, Vector2(0.18, 0.12))
	equal([add(ShakeEmitter2D.new()).outer_radius, add(Bridge2D.new()).plank_width], [150.0, 16.0])
	equal([HeftImpact.new().knock_distance, Heft.number_style.font_size], [8.0, 9])
	var victims = [add(Node2D.new()), add(Node2D.new()), add(Node3D.new())]
	await frames(1)
	bare_impact({knock_enabled = true, knock_distance = 10.0}).play_from(victims[0], Vector2.LEFT)
	Heft.knock(victims[1], Vector2(10, 0))
	preset("heavy").play_from(victims[2], Vector3.LEFT)
	await seconds(0.5)
	near(
		Vector3(victims[0].position.x, victims[1].position.x, victims[2].position.x),
		Vector3(10, 10, 1.5)
	)


func test_a_bridge_sinks_by_whole_pixels_and_stays_level():
	var bridge = add(Bridge2D.new(), {view = Bridge2D.VIEW_SIDE})
	await frames(2)
	var heights = {}
	add(BridgeRider.new(), {position = Vector2(40, 0)})
	for frame in 30:
		await frames(1)
		for plank in bridge.get_planks():
			heights[plank.position.y] = plank.rotation
	check(heights.size() > 2 and heights.keys().all(func(y): return y == roundf(y)), str(heights))
	check(heights.values().all(func(turn): return turn == 0.0))


func _subviewport():
	var frame = add(
		SubViewportContainer.new(), {stretch = true, stretch_shrink = 2, size = SIZE * 2}
	)
	return add(SubViewport.new(), {}, frame)


func _colours(image):
	image.convert(Image.FORMAT_RGBA8)
	var seen = {}
	for pixel in image.get_data().to_int32_array():
		seen[pixel] = true
	return seen.size()
