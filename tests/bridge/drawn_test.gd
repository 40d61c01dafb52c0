# run: render every-setting
# run: render forward
extends "res://tests/support/bridges.gd"
## What a bridge and its riders look like.


func test_the_art_turns_about_the_feet_as_one_piece_even_flipped_and_animated():
	# Snapping moves each of the two items that carry the art by up to half a pixel.
	var within = 1.0 if "pixel-art" in words else 0.5
	for by_visual in [false, true]:
		var level = add(Node2D.new(), {position = CENTRE})
		column(1, {sink_per_weight = 10.0, tilt_gain_degrees = 25.0}, level)
		var body = add(Node2D.new(), {position = Vector2(16, 0), scale = Vector2(-1, 1)}, level)
		var rider = rider_at(Vector2.ZERO, {}, body)
		var art = add(Node2D.new(), {}, body) if by_visual else rider
		rider.visual = art if by_visual else null
		var head = sprite(Color.RED, {}, art)
		sprite(Color.BLUE, {position = Vector2(30, -20)}, art)
		each(func(_delta): head.position = Vector2(0, -60)).reparent(level)
		await seconds(2.5)
		var image = await shot()
		var feet = CENTRE + Vector2(16, 10 + 16 * sin(deg_to_rad(25)))
		near(blob(image, Color.RED).centre, feet + Vector2(0, -60).rotated(deg_to_rad(25)), within)
		near(
			blob(image, Color.BLUE).centre, feet + Vector2(-30, -20).rotated(deg_to_rad(25)), within
		)
		Heft.squash(head, 0.5)
		Heft.vibrate(body, 7.0, 0.2)
		var both = await find(Color.RED)
		near(
			both.centre,
			blob(image, Color.RED).centre + Vector2(7, 0),
			within,
			"with a squash and a vibration"
		)
		check(both.bounds.size.x > 36)
		rider.grounded = false
		await seconds(3)
		equal((await find(Color.RED)).centre, CENTRE + Vector2(16, -60))
		level.free()


func test_art_may_come_and_go_mid_lean():
	var level = add(Node2D.new(), {position = CENTRE})
	column(1, {sink_per_weight = 20.0}, level)
	var rider = rider_at(Vector2.ZERO, {}, level)
	var dropped = sprite(Color.RED, {position = Vector2(0, -60)}, rider)
	var broken = sprite(Color.GREEN, {}, rider)
	await seconds(2.5)
	dropped.reparent(level)
	broken.free()
	sprite(Color.BLUE, {position = Vector2(60, 0)}, rider)
	await frames(1)
	var image = await shot()
	near(blob(image, Color.RED).centre, CENTRE + Vector2(0, -60), 0.5, "no longer leaned")
	near(blob(image, Color.BLUE).centre, CENTRE + Vector2(60, 20), 0.5, "leaned at once")


func test_an_unedited_body_is_drawn_standing_on_the_sagging_deck():
	for interpolated in [false, true]:
		get_tree().physics_interpolation = interpolated
		var level = add(Node2D.new(), {position = Vector2(-20, 100)})
		crossing({plank_texture = texture(Color.BLUE), ropes_visible = false}, level)
		var body = player(Vector2(180, -1), false, level)
		sprite(Color.RED, {position = Vector2(0, -10)}, body)
		if interpolated:
			# A rider that only sets the weight, and has no art of its own.
			rider_at(Vector2.ZERO, {}, body)
		await seconds(2)
		var image = await shot()
		near(blob(image, Color.RED).bounds.end.y, 116.0, 1.0)
		near(
			blob(image.get_region(Rect2i(158, 0, 4, 240)), Color.BLUE).bounds.position.y, 116.0, 1.0
		)
		level.free()


func test_a_plank_is_drawn_where_it_is_under_interpolation():
	var rate = hertz()
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 10
	var plank = column(1, {position = CENTRE, sink_per_weight = 90.0})[0]
	sprite(Color.RED, {}, plank)
	await frames(12)
	plank.set_load(1.0)
	for frame in 12:
		near((await find(Color.RED)).centre, plank.position, 0.6)
	Engine.physics_ticks_per_second = rate


func test_default_art_and_ropes_follow_the_sag():
	var bridge = add(
		Bridge2D.new(),
		SIDE.merged(
			{position = Vector2(10, 100), end_point = Vector2(300, 0), rope_color = Color.GREEN},
			true
		)
	)
	var middle = Rect2i(140, 0, 40, 240)
	var before = blob((await shot()).get_region(middle), Color.GREEN)
	bridge.get_planks()[8].set_load(1.0)
	await seconds(2)
	var image = (await shot()).get_region(middle)
	check(before.count > 40 and blob(image, Color(0.62, 0.41, 0.23)).count > 80)
	between(blob(image, Color.GREEN).bounds.position.y - before.bounds.position.y, 8.0, 16.0)
