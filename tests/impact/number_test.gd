# run: render every-setting
# run: render forward
extends "res://tests/support/pixels.gd"
## Damage numbers.


func _enter_tree():
	Heft.number_style = add(LabelSettings.new(), {font_color = Color.GREEN, font_size = 20}, null)


func test_it_rises_fades_and_outlives_its_victim():
	for in_3d in [false, true]:
		var camera = (
			add(Camera3D.new(), {position = Vector3(0, 0, 9)}) if in_3d else add(Camera2D.new())
		)
		var victim = add(Node3D.new() if in_3d else Node2D.new())
		await frames_at_60(2)
		Heft.freeze(1.0)
		Heft.number(victim, 888)
		victim.free()
		var first = await find(Color.GREEN)
		near(first.bounds.size, Vector2(32, 14), 4.0)
		near(first.centre.x, CENTRE.x, 2.0)
		await frames_at_60(20)
		check((await find(Color.GREEN)).centre.y < first.centre.y - 15)
		await frames_at_60(18)
		var fading = await shot()
		check(blob(fading, Color.GREEN).count == 0 and blob(fading, Color.GREEN, 0.75).count > 20)
		await frames_at_60(11)
		equal(numbers(), [])
		camera.free()


func test_it_reads_the_same_under_a_mirrored_victim_and_a_turned_zoomed_camera():
	var pictures = []
	for odd in [false, true]:
		var camera = add(
			Camera2D.new(),
			{
				ignore_rotation = false,
				rotation = PI / 2 if odd else 0.0,
				zoom = Vector2.ONE * (4 if odd else 1)
			}
		)
		await frames(1)
		Heft.number(
			add(Node2D.new(), {scale = Vector2(-3, 1), rotation = 1.0} if odd else {}), "F7"
		)
		pictures.append(await find(Color.GREEN))
		await frames_at_60(50)
		camera.free()
	check(pictures[0].count > 10)
	near(pictures[1].centre, pictures[0].centre, 0.5)
	near(pictures[1].bounds.size, pictures[0].bounds.size, 1.0)


func test_it_is_the_same_whatever_the_cameras_viewport_and_cull_mask():
	for in_3d in [false, true]:
		var sizes = []
		for case in ["window", "subviewport", "cull mask"]:
			var level = add(Node.new())
			var view = get_viewport() if case == "window" else _subviewport(level)
			var camera = Camera3D.new() if in_3d else Camera2D.new()
			add(
				camera,
				{position = Vector3.BACK * 5, fov = 40.0} if in_3d else {zoom = Vector2(3, 3)},
				level if case == "window" else view
			)
			if case == "cull mask":
				add(
					camera if in_3d else view,
					{cull_mask = 4} if in_3d else {canvas_cull_mask = 4},
					null
				)
			await frames_at_60(2)
			Heft.number(add(Node3D.new() if in_3d else Node2D.new(), {}, level), 888)
			sizes.append((await find(Color.GREEN, view)).bounds.size)
			await frames_at_60(50)
			level.free()
		for size in sizes:
			near(size, Vector2(32, 14), 4.0)


func test_a_view_that_draws_other_layers_than_the_players_does_not_show_it():
	add(Camera3D.new(), {position = Vector3.BACK * 5, cull_mask = 0b11})
	var map = _subviewport(self)
	add(Camera3D.new(), {position = Vector3.BACK * 5, cull_mask = 0b01}, map)
	Heft.number(add(Node3D.new()), 888)
	equal([(await find(Color.GREEN)).count > 0, (await find(Color.GREEN, map)).count], [true, 0])
	await frames_at_60(50)


func test_a_burst_does_not_overlap():
	var victim = add(Node2D.new(), {position = Vector2(160, 200)})
	Heft.number(victim, 88)
	var one = blob(await shot(), Color.GREEN, 0.5).count
	for hit in 5:
		Heft.number(victim, 88)
		await shot()
	near(blob(await shot(), Color.GREEN, 0.5).count, 6 * one, 0.6 * one)
	await frames_at_60(50)


func test_any_value_shows_as_plain_text():
	var layer = add(CanvasLayer.new())
	var values = [12, 1.5, "[b]hit[/b]", Vector2i(1, 2), null, [1], &"name"]
	for at in values.size():
		Heft.number(add(Control.new(), {position = Vector2(160, 60 + 30 * at)}, layer), values[at])
	await frames(1)
	var texts = numbers().map(func(label): return label.text)
	equal(texts.size(), values.size())
	for value in values:
		check(str(value) in texts)


func test_the_pool_is_capped_and_reused():
	var victims = range(200).map(func(at): return add(Node2D.new(), {position = CENTRE * at}))
	var node_counts = []
	for burst in 3:
		for hit in 200:
			Heft.number(victims[hit], hit)
		await frames(1)
		equal(numbers().size(), 64)
		node_counts.append(get_tree().get_node_count())
	equal(node_counts[2], node_counts[0])
	await frames_at_60(50)


func test_a_pause_stops_it_and_a_scene_change_clears_it():
	Heft.number(add(Node2D.new(), {position = CENTRE}, current_scene()), 5)
	await frames(2)
	get_tree().paused = true
	var before = await find(Color.GREEN)
	await frames_at_60(60)
	equal(await find(Color.GREEN), before)
	change_scene()
	await frames(2)
	equal([before.count > 0, (await find(Color.GREEN)).count, numbers()], [true, 0, []])


func test_a_call_an_impact_and_a_hit_each_have_their_own_style():
	await frames_at_60(50)
	var styles = [Color.RED, Color.BLUE].map(
		func(color): return add(LabelSettings.new(), {font_color = color, font_size = 20}, null)
	)
	flat_camera()
	for victim in [add(Node2D.new(), {position = CENTRE}), add(Node3D.new())]:
		var impact = bare_impact({number_style = styles[0]})
		var calls = {
			Heft.number.bind(victim, 888, styles[1]): Color.BLUE,
			impact.play.bind(victim, 1.0, 888): Color.RED,
			impact.play_with.bind(victim, {text = 888, style = styles[1]}): Color.BLUE,
			Heft.number.bind(victim, 888): Color.GREEN
		}
		for action in calls:
			action.call()
			check((await find(calls[action])).count > 20)
			await frames_at_60(50)


func test_it_shows_at_the_point_of_contact():
	bare_impact().play_with(add(Node2D.new()), {text = 888, at = Vector2(250, 200)})
	near((await find(Color.GREEN)).centre, Vector2(250, 172), 6.0)
	await frames_at_60(50)


func test_quick_hits_on_one_victim_are_summed_on_request():
	await frames_at_60(50)
	Heft.number_sum_time = 0.3
	var victims = [add(Node2D.new(), {position = CENTRE}), add(Node3D.new())]
	var gold = LabelSettings.new()
	for hit in 6:
		Heft.number(victims[0], 5)
		Heft.number(victims[1], 0.25)
		await frames_at_60(12)
	for other in [[7, gold], [-2, null], ["miss", null]]:
		Heft.number(victims[0], other[0], other[1])
	await frames_at_60(12)
	Heft.number(victims[0], 1)
	await frames(1)
	var texts = numbers().map(func(label): return label.text)
	texts.sort()
	equal(texts, ["-2", "1", "1.5", "30", "7", "miss"])
	await frames_at_60(50)


func test_in_a_horde_they_thin_out_and_each_stays_by_its_victim():
	var places = range(60).map(func(at): return Vector2(100 + at % 10 * 12, 120 + at / 10 * 8))
	for at in places.size():
		Heft.number(add(Node2D.new(), {position = places[at]}), at)
	await frames(1)
	between(numbers().size(), 10, 60)
	for label in numbers():
		var gap = label.get_rect().get_center() - places[label.text.to_int()]
		check(absf(gap.x) < 32.0 and gap.y >= -90.0, str(gap))
	await frames_at_60(50)


func test_in_3d_a_wall_hides_it_on_request_and_its_own_victim_does_not():
	for lens in [{}, {projection = Camera3D.PROJECTION_ORTHOGONAL, size = 12.0}]:
		var camera = add(Camera3D.new(), lens.merged({position = Vector3.BACK * 12}))
		var victim = cube(Color.RED, {scale = Vector3.ONE * 5}, add(Node3D.new())).get_parent()
		var wall = cube(Color.BLUE, {position = Vector3.BACK * 6, scale = Vector3(9, 9, 0.1)})
		for case in [[false, true, true], [true, true, false], [true, false, true]]:
			Heft.number_depth_test = case[0]
			wall.visible = case[1]
			Heft.number(victim, 888)
			equal((await find(Color.GREEN)).count > 20, case[2], str(case))
			await frames_at_60(50)
		for node in [camera, victim, wall]:
			node.free()


func _subviewport(parent):
	var screen = {
		size = Vector2i(200, 120),
		world_2d = get_viewport().world_2d,
		render_target_update_mode = SubViewport.UPDATE_ALWAYS
	}
	return add(SubViewport.new(), screen, parent)
