# run: render every-setting
# run: render forward
extends "res://tests/support/pixels.gd"
## Flash, squash and vibration, from rendered pixels.


func test_flash_turns_a_whole_figure_one_colour_and_spares_others():
	var shader = add(
		Shader.new(),
		{code = "shader_type canvas_item; void fragment() { COLOR.rgb = vec3(0, 1, 1); }"},
		null
	)
	var shared = add(ShaderMaterial.new(), {shader = shader}, null)
	var holed = texture(Color.BLUE).get_image()
	holed.fill_rect(Rect2i(0, 0, 10, 20), Color.TRANSPARENT)
	var figure = sprite(Color.BLACK, {position = CENTRE, modulate = Color(0.9, 0.2, 0.2)})
	var shaded = sprite(
		Color.BLUE,
		{
			position = Vector2(30, 0),
			material = shared,
			texture = ImageTexture.create_from_image(holed)
		},
		figure
	)
	sprite(Color.GREEN, {position = Vector2(30, 0), use_parent_material = true}, shaded)
	sprite(Color.BLUE, {position = Vector2(30, 30), material = shared})
	var before = await shot()
	Heft.flash(figure)
	var image = await shot()
	equal([blob(image, Color.WHITE).count, blob(image, Color.CYAN).count], [1000, 400])
	check(figure.material == null and shaded.material == shared and shared.shader == shader)
	await ends_as(before)


func test_flash_in_3d():
	flat_camera().rotation.y = 0.2
	var holed = texture(Color.BLUE).get_image()
	holed.fill_rect(Rect2i(0, 0, 10, 20), Color.TRANSPARENT)
	var figure = add(Node3D.new(), {position = Vector3(-2, 0, 0)})
	var body = cube(Color.BLUE, {}, figure)
	var look = {
		position = Vector3(3, 0, 0),
		rotation = Vector3(0, 1, 0),
		billboard = 1,
		pixel_size = 0.1,
		texture_filter = 0
	}
	add(Sprite3D.new(), look.merged({texture = ImageTexture.create_from_image(holed)}), figure)
	add(MeshInstance3D.new(), {mesh = body.mesh, position = Vector3(-2, 3, 0)})
	var before = await shot()
	Heft.flash(figure, Color.RED)
	var image = await shot()
	var others = blob(image, Color.BLUE).count
	between(others, 400, 520)
	near(blob(image, Color.RED).count, blob(before, Color.BLUE).count - others, 2)
	equal(body.material_overlay, null)
	await ends_as(before)


func test_flash_covers_a_curved_lit_mesh_with_no_specks():
	add(Camera3D.new()).look_at_from_position(Vector3(1.3, 3.4, 6.2), Vector3.ZERO)
	add(DirectionalLight3D.new())
	var ball = cube(
		Color.BLUE,
		{position = Vector3(0.9, 0.2, 0.1), rotation = Vector3(0.3, 2, 0), scale = Vector3(5, 3, 5)}
	)
	ball.mesh = add(SphereMesh.new(), {material = ball.mesh.material}, null)
	var before = await find(Color.BLUE)
	ball.mesh.material.shading_mode = BaseMaterial3D.SHADING_MODE_PER_PIXEL
	Heft.flash(ball)
	near((await find(Color.WHITE)).count, before.count, 3)


func test_flash_lasts_its_duration_through_a_freeze_and_a_pause():
	var figure = sprite(Color.BLUE, {position = CENTRE})
	Heft.freeze(1.0)
	Heft.flash(figure)
	equal(await _lit_frames(fps() / 6), frames_in(0.1))
	Heft.flash(figure)
	get_tree().paused = true
	equal(await _lit_frames(fps() / 6), frames_in(0.1))


func test_flash_strength_and_rate():
	var figure = sprite(Color.BLACK, {position = CENTRE})
	for row in [[3.0, 3], [0.0, 10]]:
		Heft.max_flash_rate = row[0]
		var lit = 0
		for hit in 10:
			Heft.flash(figure, Color.WHITE, 0.001)
			lit += await _lit_frames(roundi(0.05 * fps()))
		equal(lit, row[1])
	for strength in [0.5, 0.0]:
		Heft.flash_strength = strength
		Heft.flash(figure)
		near((await shot()).get_pixelv(CENTRE).r, strength, 0.02)


func test_a_material_set_mid_flash_is_the_one_that_stays():
	var figure = sprite(Color.BLUE, {position = CENTRE})
	Heft.flash(figure)
	await shot()
	var shader = add(
		Shader.new(),
		{code = "shader_type canvas_item; void fragment() { COLOR = vec4(1, 0, 0, 1); }"},
		null
	)
	figure.material = add(ShaderMaterial.new(), {shader = shader}, null)
	equal((await find(Color.WHITE)).count, 400)
	await frames_at_60(8)
	equal((await find(Color.RED)).count, 400)


func test_squash_keeps_area_and_five_never_compound():
	var body = boxed(CharacterBody2D.new(), Vector2(20, 20), {position = CENTRE})
	sprite(Color.RED, {scale = Vector2(2, 2)}, body)
	var before = await shot()
	for hit in 5:
		Heft.squash(body, 0.5)
		equal((await find(Color.RED)).bounds, Rect2(CENTRE - Vector2(40, 10), Vector2(80, 20)))
		equal(body.get_child(0).global_transform, Transform2D(0, CENTRE))
	await frames_at_60(5)
	check((await find(Color.RED)).bounds.size.y > 41, "it overshoots")
	await ends_as(before)


func test_squash_on_top_of_an_animated_scale_and_a_flip():
	for interpolated in [false, true]:
		get_tree().physics_interpolation = interpolated
		var figure = sprite(Color.RED, {position = CENTRE, offset = Vector2(10, 0)})
		var animation = Animation.new()
		animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), ".:scale")
		animation.track_insert_key(0, 0.0, Vector2(-2, 2))
		var player = add(AnimationPlayer.new(), {}, figure)
		player.add_animation_library("", AnimationLibrary.new())
		player.get_animation_library("").add_animation("turn", animation)
		Heft.squash(figure, 0.5, 100.0)
		await shot()
		player.play("turn")
		await frames(3)
		equal((await find(Color.RED)).bounds, Rect2(CENTRE - Vector2(80, 10), Vector2(80, 20)))
		equal(figure.scale, Vector2(-2, 2))
		figure.free()


func test_squash_and_vibrate_a_control_in_a_container():
	var row = add(HBoxContainer.new(), {position = Vector2(100.4, 100)})
	var button = add(
		ColorRect.new(), {color = Color.RED, custom_minimum_size = Vector2(40, 40)}, row
	)
	var before = await shot()
	Heft.squash(button, 0.5)
	Heft.vibrate(button, 5.0, 0.2)
	equal((await find(Color.RED)).bounds, Rect2(85, 110, 80, 20))
	await ends_as(before)


func test_squash_and_vibrate_in_3d():
	for interpolated in [false, true]:
		get_tree().physics_interpolation = interpolated
		var camera = flat_camera()
		var body = boxed(CharacterBody3D.new(), Vector3.ONE)
		var mesh = cube(Color.RED, {position = Vector3(0, 2, 0), scale = Vector3.ONE * 2}, body)
		await frames(3)
		var before = await shot()
		Heft.squash(body, 0.75)
		Heft.vibrate(mesh, 0.25, 0.2)
		equal((await find(Color.RED)).bounds, Rect2(CENTRE + Vector2(-30, -15), Vector2(80, 10)))
		equal(mesh.global_position, Vector3(0, 2, 0))
		await ends_as(before)
		body.free()
		camera.free()


func test_vibration_plays_through_a_hold_and_a_freeze():
	var figure = sprite(Color.RED, {position = CENTRE})
	var before = await shot()
	Heft.freeze(1.0)
	Heft.hold(figure, 1.0)
	Heft.vibrate(figure, 6.0, 0.25)
	var shifts = []
	for frame in 8:
		shifts.append((await find(Color.RED)).centre.x - CENTRE.x)
	check(shifts.max() == 6.0 and shifts.min() <= -4.0 and figure.position == CENTRE, str(shifts))
	await ends_as(before)


func test_vibration_is_side_to_side_in_the_view_that_shows_it():
	for in_3d in [false, true]:
		var screen = {size = Vector2i(320, 240), world_2d = get_viewport().world_2d}
		var view = add(SubViewport.new(), screen.merged({render_target_update_mode = 4}))
		if in_3d:
			flat_camera().reparent(view)
			view.get_child(0).look_at_from_position(Vector3.RIGHT * 10, Vector3.ZERO)
		else:
			add(Camera2D.new(), {rotation = PI / 2, ignore_rotation = false}, view)
		var figure = cube(Color.RED) if in_3d else sprite(Color.RED)
		await frames_at_60(3)
		Heft.vibrate(figure, 0.5 if in_3d else 10.0, 0.2)
		near((await find(Color.RED, view)).centre, CENTRE + Vector2(10, 0), 0.6)
		figure.free()
		view.free()


func test_a_pause_stops_a_squash_but_not_in_a_pause_menu():
	var figures = [
		sprite(Color.RED, {position = CENTRE}),
		sprite(Color.BLUE, {position = CENTRE / 2, process_mode = PROCESS_MODE_ALWAYS})
	]
	get_tree().paused = true
	for figure in figures:
		Heft.squash(figure, 0.5)
	await frames_at_60(20)
	var image = await shot()
	equal(
		[blob(image, Color.RED).bounds.size.y, blob(image, Color.BLUE).bounds.size.y], [10.0, 20.0]
	)


func test_a_pooled_victim_comes_back_clean():
	flat_camera()
	var figures = [sprite(Color.RED, {position = CENTRE / 2}), cube(Color.BLUE)]
	var before = await shot()
	for figure in figures:
		Heft.flash(figure)
		Heft.squash(figure)
	await shot()
	figures.map(remove_child)
	await frames_at_60(20)
	figures.map(add_child)
	await ends_as(before)


func test_a_players_hud_is_not_part_of_its_figure():
	var player = sprite(Color.BLUE, {position = CENTRE})
	sprite(Color.RED, {position = CENTRE / 2}, add(CanvasLayer.new(), {}, player))
	Heft.flash(player)
	var image = await shot()
	equal([blob(image, Color.WHITE).count, blob(image, Color.RED).count], [400, 400])


func test_flash_in_3d_with_a_vertex_shader_a_fixed_size_and_hidden_parts():
	add(Camera3D.new(), {position = Vector3(0, 0, 9)})
	var figure = add(Node3D.new())
	var code = "shader_type spatial; render_mode unshaded; void vertex() { VERTEX *= 1.1; }"
	code += "void fragment() { ALBEDO = vec3(0, 0, 1); }"
	var swollen = add(ShaderMaterial.new(), {shader = add(Shader.new(), {code = code}, null)}, null)
	cube(Color.BLUE, {position = Vector3(-5, 0, 0), material_override = swollen}, figure)
	add(Sprite3D.new(), {texture = texture(Color.BLUE), fixed_size = true}, figure)
	add(
		Sprite3D.new(),
		{
			texture = texture(Color.BLUE),
			pixel_size = 0.2,
			position = Vector3(5, 0, 0),
			modulate = Color.TRANSPARENT
		},
		figure
	)
	var before = await shot()
	Heft.flash(figure)
	var image = await shot()
	equal(blob(image, Color.BLUE).count, 0)
	between(float(blob(image, Color.WHITE).count) / blob(before, Color.BLUE).count, 0.9, 1.0)
	await ends_as(before)


func test_flash_shows_through_a_wall_only_where_the_figure_does():
	flat_camera()
	var figure = add(Node3D.new(), {position = Vector3(0, 0, -3)})
	cube(Color.GREEN, {scale = Vector3(12, 4, 1)})
	cube(Color.BLUE, {}, figure)
	cube(Color.BLUE, {position = Vector3(-3, 0, 0)}, figure).mesh.material.no_depth_test = true
	var look = {texture = texture(Color.BLUE), pixel_size = 0.05, no_depth_test = true}
	add(Sprite3D.new(), look.merged({position = Vector3(3, 0, 0)}), figure)
	var before = await shot()
	check(blob(before, Color.BLUE).count > 400)
	Heft.flash(figure, Color.RED)
	var image = await shot()
	equal(blob(image, Color.RED).count, blob(before, Color.BLUE).count)
	equal(blob(image, Color.GREEN).count, blob(before, Color.GREEN).count)
	await ends_as(before)


func _lit_frames(count):
	var lit = 0
	for frame in count:
		lit += int((await shot()).get_pixelv(CENTRE) == Color.WHITE)
	return lit
