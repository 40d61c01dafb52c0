# run: render
# run: render pixel-art
# run: render forward
extends "res://tests/support/bridges.gd"
## Ropes, posts, y-sort, falling planks and a Bridge3D, as they are drawn.

const HUNG = {
	view = Bridge2D.VIEW_SIDE,
	position = Vector2(20, 100),
	end_point = Vector2(280, 0),
	side_rest_sag = 30.0,
}


func test_a_bridge_in_a_y_sorted_level_never_covers_its_rider():
	for is_bridge_sorted in [false, true]:
		var level = add(Node2D.new(), {y_sort_enabled = true})
		var across = {position = Vector2(40, 90), end_point = Vector2(240, 0)}
		var bridge = add(Bridge2D.new(), across.merged({y_sort_enabled = is_bridge_sorted}), level)
		var hero = sprite(Color.RED, {position = Vector2(0, 0)}, level)
		await frames(2)
		var before = await shot()
		for y in [120, 92, 88, 62]:
			hero.position = Vector2(152, y)
			equal((await find(Color.RED)).count, 400, "at %d" % y)
		# Its feet are on the planks, and its origin is north of them.
		rider_at(Vector2(0, 10), {auto_process = false}, hero)
		hero.position.y = 52
		await frames(2)
		equal((await find(Color.RED)).count, 400)
		hero.position = Vector2.ZERO
		level.y_sort_enabled = false
		bridge.y_sort_enabled = false
		remove_child(level)
		add(level)
		await ends_as(before)
		level.free()


func test_ropes_and_posts_take_a_width_and_a_texture():
	var bridge = add(Bridge2D.new(), HUNG.merged({rope_color = Color.GREEN}))
	await frames(2)
	var thin = (await find(Color.GREEN)).count
	bridge.rope_width = 4.0
	between((await find(Color.GREEN)).count / float(thin), 1.7, 2.4)
	var look = {rope_color = Color.WHITE, rope_texture = texture(Color.BLUE), post_width = 10.0}
	add(bridge, look.merged({post_texture = texture(Color.RED)}), null)
	var image = await shot()
	between(blob(image, Color.BLUE).count / float(thin), 1.5, 2.4)
	near(blob(image.get_region(Rect2i(0, 0, 60, 240)), Color.RED).count, 460, 60)
	bridge.ropes_visible = false
	image = await shot()
	equal([blob(image, Color.BLUE).count, blob(image, Color.RED).count], [0, 0])


func test_in_pixel_art_every_edge_is_on_the_grid():
	ProjectSettings.set_setting("heft/style/pixel_art", true)
	await frames(1)
	var zoomed = add(Node2D.new(), {scale = Vector2(4, 4), texture_filter = 1})
	var small = {position = Vector2(6, 20), end_point = Vector2(64, 5), plank_count = 8}
	var thin = {side_rest_sag = 9.0, side_depth = 5.0, side_thickness = 3.0, side_rail_height = 9.0}
	var bridge = add(
		Bridge2D.new(), small.merged(thin).merged(HUNG).merged({post_width = 2.0}), zoomed
	)
	bridge.get_planks()[3].set_load(1.0)
	for rope in [null, texture(Color.BLUE, Vector2i(4, 2))]:
		bridge.rope_texture = rope
		await frames(10)
		var image = await shot()
		var blocky = image.duplicate()
		blocky.resize(80, 60, Image.INTERPOLATE_NEAREST)
		blocky.resize(320, 240, Image.INTERPOLATE_NEAREST)
		check(blob(image, Color(0.62, 0.41, 0.23), 0.3).count > 300)
		check(image.get_data() == blocky.get_data(), "it is made of whole pixels")
	ProjectSettings.set_setting("heft/style/pixel_art", "pixel-art" in words)
	await frames(1)


func test_a_fallen_plank_stays_out_of_sight_until_it_is_repaired():
	var bridge = add(
		Bridge2D.new(), {position = Vector2(160, 40), plank_texture = texture(Color.RED)}
	)
	await frames(2)
	var before = await shot()
	bridge.break_plank(4)
	await seconds(1)
	bridge.get_planks()[4].modulate = Color.WHITE.darkened(0.01)
	near((await find(Color.RED)).count / float(blob(before, Color.RED).count), 15.0 / 16.0, 0.005)
	bridge.get_planks()[4].modulate = Color.WHITE
	bridge.repair()
	await ends_as(before)


func test_a_stack_is_drawn_sunk_with_a_deck_that_stays_straight():
	var level = add(Node2D.new(), {position = Vector2(-20, 100)})
	crossing({ropes_visible = false}, level)
	for row in [[-11, Color.RED], [-32, Color.BLUE]]:
		var place = {position = Vector2(180, row[0])}
		sprite(row[1], {}, boxed(RigidBody2D.new(), Vector2(20, 20), place, level))
	await seconds(3)
	var image = await shot()
	near(blob(image, Color.RED).bounds.end.y, 132.0, 1.5)
	near(blob(image, Color.BLUE).bounds.end.y, 112.0, 2.0)


func test_a_following_deck_is_drawn_under_its_rider_between_ticks():
	var rate = hertz()
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 20
	var level = add(Node2D.new(), {position = Vector2(-20, 100)})
	var look = {plank_texture = texture(Color.BLUE), ropes_visible = false, side_roundness = 1.0}
	var bridge = crossing(look.merged({side_collider_follows = true}), level)
	var body = player(Vector2(180, -1), true, level)
	sprite(Color.RED, {position = Vector2(0, -40)}, body)
	await seconds(2)
	bridge.push(body.global_position, 4.0)
	var heights = []
	for frame in 12:
		var image = (await shot()).get_region(Rect2i(158, 0, 4, 240))
		heights.append(blob(image, Color.BLUE).bounds.position.y)
		near(heights[-1], blob(image, Color.RED).bounds.end.y + 30.0, 2.0)
	check(heights.max() - heights.min() > 10.0)
	Engine.physics_ticks_per_second = rate


func test_a_bridge_in_3d_is_drawn_where_it_is_in_three_calls_whatever_its_length():
	flat_camera()
	var plank = cube(Color.RED, {}, null)
	var across = {position = Vector3(-6, 0, 0), end_point = Vector3(12, 0, 0), rest_sag = 1.0}
	var bridge = add(Bridge3D.new(), across.merged({plank_thickness = 0.2}))
	for count in [10, 1000, 20]:
		bridge.plank_count = count
		await frames(3)
		await shot()
		equal(_draw_calls(Viewport.RENDER_INFO_TYPE_VISIBLE), 3)
	bridge.plank_mesh = plank.mesh
	plank.free()
	for weight in [0.0, 4.0]:
		bridge.set_plank_load(10, weight)
		await seconds(2)
		var bottom = CENTRE.y + 2.0 - 20.0 * bridge.get_plank_transform(10).origin.y
		near((await find(Color.RED)).bounds.end.y, bottom, 1.5)
	bridge.crumble_from(0, 1000.0)
	await seconds(2.5)
	equal((await find(Color.RED)).count, 0)


func test_a_rider_in_3d_is_drawn_leaning():
	flat_camera()
	add(Bridge3D.new(), {position = Vector3(0, 0, 4), rest_sag = 0.0, ropes_visible = false})
	var rider = add(BridgeRider3D.new(), {position = Vector3(0.8, 0, 0), weight = 2.0})
	var head = cube(Color.RED, {position = Vector3(0, 4, 0)}, rider)
	await seconds(3)
	var leaned = rider.position + rider.transform_point(head.position)
	check(leaned.x > 1.5 and head.global_position == Vector3(0.8, 4, 0))
	near((await find(Color.RED)).centre, CENTRE + Vector2(leaned.x, -leaned.y) * 20.0, 1.0)


func test_default_art_in_2d_takes_a_handful_of_calls_whatever_its_length():
	var bridge = add(Bridge2D.new(), HUNG)
	for count in [16, 400]:
		bridge.plank_count = count
		await frames(3)
		await shot()
		between(_draw_calls(Viewport.RENDER_INFO_TYPE_CANVAS), 1, 5)


func _draw_calls(kind):
	return get_viewport().get_render_info(kind, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
