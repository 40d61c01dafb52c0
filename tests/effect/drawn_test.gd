# run: render
# run: render interpolated fps=144
# run: render forward
extends "res://tests/support/pixels.gd"
## Kills, and Heft's own effects, as they are drawn.

const FLAT = "shader_type canvas_item; void fragment() { COLOR = vec4(1, 0, 0, 1); }"
const SOLID = "shader_type spatial; render_mode unshaded; void fragment() { ALBEDO.gb *= 0.0; }"


func _enter_tree():
	flat_camera()
	Heft.max_flash_rate = 0.0


func test_a_victim_that_is_freed_stays_as_it_was_through_the_stop():
	var empty = await shot()
	for make in [_puppet, _cubes, _skinned]:
		var victim = make.call()
		await frames(3)
		var alive = await shot()
		await frames(1)
		bare_impact({stop_mode = 1, stop_duration = 0.1}).play(victim)
		victim.queue_free()
		for frame in 3:
			check((await shot()).get_data() == alive.get_data(), str(make, frame))
		await ends_as(empty)


func test_it_flashes_in_its_place_even_if_what_held_it_goes_too():
	var level = add(Node2D.new(), {position = CENTRE})
	sprite(Color.BLUE, {scale = Vector2(4, 4)}, level)
	var art = sprite(Color.RED, {}, add(Node2D.new(), {position = Vector2(10, 0)}, level))
	sprite(Color.BLUE, {position = Vector2(20, 0)}, level)
	await frames(1)
	bare_impact({flash_enabled = true}).play(art)
	art.get_parent().free()
	equal((await find(Color.WHITE)).bounds, Rect2(160, 110, 10, 20))
	await seconds(0.2)


func test_it_keeps_the_absolute_z_index_of_a_parent_that_goes():
	var level = add(Node2D.new(), {position = CENTRE, z_index = 10})
	sprite(Color.BLUE, {scale = Vector2(4, 4)}, level)
	var art = sprite(Color.RED, {}, add(Node2D.new(), {z_index = 5, z_as_relative = false}, level))
	await frames(1)
	bare_impact({flash_enabled = true}).play(art)
	art.get_parent().free()
	equal((await find(Color.WHITE)).count, 0)
	await seconds(0.2)


func test_no_script_sees_a_punched_value_when_drawing_stops():
	var enemy = sprite(Color.RED, {position = CENTRE})
	add(HeftProperty.new(), {property = "skew", peak = 1.0}, null).play(enemy)
	await frames(2)
	RenderingServer.render_loop_enabled = false
	var seen = {}
	each(func(_delta): seen[enemy.skew] = true)
	await frames(3)
	RenderingServer.render_loop_enabled = true
	equal(seen.keys(), [0.0])


func test_a_dissolve_takes_away_any_material_and_gives_a_survivor_back():
	for make in [_puppet, _cubes, _skinned]:
		for mode in [HeftDissolve.Mode.BURN, HeftDissolve.Mode.FADE]:
			var victim = make.call()
			await frames(3)
			var before = await shot()
			var whole = blob(before, Color.RED).count
			await frames(1)
			add(HeftDissolve.new(), {mode = mode, edge_color = Color.GREEN}, null).play(victim)
			near((await find(Color.RED)).count, whole, whole / 20.0, str(make, mode))
			await seconds(0.16)
			var half = await shot()
			check(blob(half, Color.RED).count < whole * 0.8, str(make, mode))
			equal(blob(half, Color.GREEN, 0.3).count > 5, mode == HeftDissolve.Mode.BURN)
			await seconds(0.11)
			check((await find(Color.RED)).count < whole * 0.1, str(make, mode))
			await ends_as(before)
			victim.free()


func test_the_kill_preset_flings_a_freed_victim_along_the_blow_and_leaves_nothing():
	Heft.shake_strength = 0.0
	var kill = add(preset("kill").duplicate(), {scene = null, scene_3d = null, sound = null}, null)
	var empty = await shot()
	for make in [_puppet, _cubes]:
		var victim = make.call()
		var home = (await find(Color.RED)).centre
		await frames(1)
		kill.play_with(victim, {direction = Vector2.LEFT if victim is Node2D else Vector3.LEFT})
		victim.queue_free()
		await seconds(0.25)
		var flung = await find(Color.RED)
		check(flung.count > 100 and flung.centre.x < home.x - 12, str(flung))
		await seconds(0.3)
		await ends_as(empty)


func test_a_nudge_goes_out_and_back_and_moves_no_node():
	var card = add(ColorRect.new(), {position = CENTRE, size = Vector2(20, 20), color = Color.RED})
	var nudge = add(HeftNudge.new(), {distance = 30.0, distance_3d = 1.5, duration = 0.4}, null)
	for victim in [card, cube(Color.RED, {visible = false})]:
		victim.visible = true
		var before = await shot()
		var home = victim.position
		await frames(1)
		nudge.play_with(victim, {direction = Vector2.RIGHT if victim == card else Vector3.RIGHT})
		await seconds(0.1)
		near((await find(Color.RED)).centre - blob(before, Color.RED).centre, Vector2(30, 0), 1.5)
		equal(victim.position, home)
		await ends_as(before)
		victim.free()


func test_a_flinch_bends_a_skeleton_or_leans_a_figure_and_its_feet_stay():
	for make in [_skinned, _cutout, _post]:
		var victim = make.call()
		await frames(3)
		var before = await shot()
		var rest = blob(before, Color.RED).bounds
		await frames(1)
		var way = Vector2.RIGHT if victim is Node2D else Vector3.RIGHT
		HeftFlinch.new().play_with(victim, {direction = way, strength = 1.5})
		await frames_at_60(2)
		var bent = await shot()
		check(blob(bent, Color.RED).bounds.end.x > rest.end.x + 8, str(make))
		var feet = Rect2i(0, rest.end.y - 5, 320, 3)
		var homes = [before, bent].map(func(image): return blob(image.get_region(feet), Color.RED))
		near(homes[1].centre.x, homes[0].centre.x, 3.0, str(make))
		await ends_as(before)
		victim.free()


func test_afterimages_stay_where_the_figure_was_and_fade():
	for make in [_puppet, _skinned]:
		var victim = make.call()
		await frames(3)
		var home = (await find(Color.RED)).bounds
		await frames(1)
		add(HeftAfterimages.new(), {count = 1, color = Color.GREEN}, null).play(victim)
		await frames(1)
		victim.position.x += 100 if victim is Node2D else 5
		victim.reset_physics_interpolation()
		var image = await shot()
		near(blob(image, Color.GREEN, 0.55).bounds.position, home.position, 1.5, str(make))
		check(blob(image, Color.RED).centre.x > home.get_center().x + 80)
		await seconds(0.35)
		equal((await find(Color.GREEN, get_viewport())).count, 0)
		victim.free()


func test_a_rim_flash_leaves_the_middle_as_it_was():
	for material in [null, _shaded(SOLID)]:
		var ball = cube(Color.RED, {scale = Vector3.ONE * 4, material_override = material})
		ball.mesh = add(SphereMesh.new(), {material = ball.mesh.material}, null)
		bare_impact({flash_enabled = true, flash_rim = true, flash_color = Color.GREEN}).play(ball)
		var image = await shot()
		check(image.get_pixel(160, 120).r > 0.9 and image.get_pixel(198, 120).g > 0.8)
		ball.free()
		await seconds(0.2)


func test_a_punched_property_is_seen_and_is_the_games_own_in_between():
	var code = "shader_type canvas_item; uniform float glow; void fragment() { COLOR.g = glow; }"
	var enemy = sprite(Color.RED, {position = CENTRE, material = _shaded(code)})
	var bar = add(ColorRect.new(), {name = "Bar", size = Vector2(9, 9), color = Color.BLUE}, enemy)
	var before = await shot()
	await frames(1)
	for hit in 2:
		add(HeftProperty.new(), {property = "material:shader_parameter/glow"}, null).play(enemy)
		var parts = {node = ^"Bar", property = "color", peak = Color.GREEN}
		add(HeftProperty.new(), parts, null).play(enemy)
	var image = await shot()
	equal([blob(image, Color.YELLOW).count, blob(image, Color.GREEN).count], [319, 81])
	await frames(1)
	equal(bar.color, Color.BLUE)
	check(not enemy.material.get_shader_parameter("glow"))
	await ends_as(before)


func test_every_preset_with_sparks_plays_in_2d_and_3d():
	Heft.shake_strength = 0.0
	var empty = await shot()
	for name in ["slash", "jab", "kill", "blow"]:
		for victim in [add(Node2D.new(), {position = CENTRE}), add(Node3D.new())]:
			await frames(1)
			add(preset(name).duplicate(), {sound = null, scene_lifetime = 0.2}, null).play(victim)
			await frames_at_60(5)
			check(preset(name).sound.get_length() > 0.1)
			check((await shot()).get_data() != empty.get_data(), str(name, victim))
			await ends_as(empty)


func test_a_kill_never_shows_the_figure_again_however_many_pellets_landed():
	var effects = [HeftFling.new(), HeftDissolve.new()]
	effects[0].distance = 60.0
	var victim = _post()
	for pellet in 8:
		bare_impact({effects = effects}).play_from(victim, Vector2(0, 120))
	victim.queue_free()
	var last = INF
	for frame in frames_in(0.35):
		var seen = await find(Color.RED)
		check(seen.count <= last + 60 and seen.bounds.end.x < 270, str(frame, seen))
		last = seen.count


func test_afterimages_of_a_part_stay_behind_as_its_parent_moves():
	var body = add(Node2D.new(), {position = CENTRE})
	body.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add(HeftAfterimages.new(), {count = 1, color = Color.GREEN}, null).play(
		sprite(Color.RED, {}, body)
	)
	await frames(1)
	body.position.x += 100
	near(blob(await shot(), Color.GREEN, 0.55).centre, CENTRE, 1.0)
	await seconds(0.35)


func test_an_effect_on_art_that_is_freed_leaves_the_rest_alone():
	var knight = _post()
	var before = await shot()
	var shield = sprite(Color.RED, {position = Vector2(40, 0)}, knight)
	HeftDissolve.new().play_with(knight, {art = shield})
	shield.free()
	await seconds(0.2)
	check((await shot()).get_data() == before.get_data())


func _shaded(code):
	return add(ShaderMaterial.new(), {shader = add(Shader.new(), {code = code}, null)}, null)


func _puppet():
	var body = boxed(
		CharacterBody2D.new(), Vector2.ONE, {position = CENTRE, scale = Vector2(-2, 2)}
	)
	var arm = sprite(Color.RED, {}, body)
	sprite(Color.BLUE, {position = Vector2(20, 0), material = _shaded(FLAT)}, arm)
	add(
		ColorRect.new(),
		{position = Vector2(-10, 10), size = Vector2(20, 9), color = Color.RED},
		arm
	)
	return body


func _cubes():
	var body = add(Node3D.new(), {scale = Vector3.ONE * 2})
	cube(Color.RED, {}, body)
	cube(Color.BLUE, {position = Vector3.RIGHT, material_override = _shaded(SOLID)}, body)
	return body


func _post():
	return sprite(Color.RED, {position = CENTRE, scale = Vector2(1, 4)})


## Legs, hips, spine and head, each with a sprite.
func _cutout():
	var skeleton = add(Skeleton2D.new(), {position = CENTRE}, null)
	var parent = skeleton
	for offset in [0, 20, -20, -20]:
		var bone = add(Bone2D.new(), {position = Vector2(0, offset)}, parent)
		bone.rest = bone.transform
		bone.set_autocalculate_length_and_angle(false)
		sprite(Color.RED, {}, bone)
		parent = parent if offset > 0 else bone
	return add(skeleton)


## A column of three boxes on three bones, with the top one posed to the side.
func _skinned():
	var skeleton = add(Skeleton3D.new(), {position = Vector3.DOWN * 2}, null)
	var tool = SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for bone in 3:
		skeleton.add_bone("b%d" % bone)
		skeleton.set_bone_parent(bone, bone - 1)
		skeleton.set_bone_rest(bone, Transform3D(Basis(), Vector3.UP * 1.5 * signi(bone)))
		for corner in BoxMesh.new().get_faces():
			tool.set_bones([bone, 0, 0, 0])
			tool.set_weights([1, 0, 0, 0])
			tool.add_vertex(corner * 1.5 + Vector3.UP * (1.5 * bone + 0.75))
	skeleton.reset_bone_poses()
	skeleton.set_bone_pose_position(2, Vector3(-0.5, 1.5, 0))
	tool.generate_normals()
	var part = cube(Color.RED, {skeleton = ^".."}, skeleton)
	tool.set_material(part.mesh.material)
	part.mesh = tool.commit()
	return add(skeleton)
