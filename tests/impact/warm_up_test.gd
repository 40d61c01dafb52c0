# run: render forward
extends "res://tests/support/pixels.gd"
## Heft.warm_up, judged by the renderer's own count of the pipelines that it has had to compile.

const COUNTERS = [
	Performance.PIPELINE_COMPILATIONS_CANVAS,
	Performance.PIPELINE_COMPILATIONS_MESH,
	Performance.PIPELINE_COMPILATIONS_SURFACE,
	Performance.PIPELINE_COMPILATIONS_DRAW
]


func test_the_first_hit_compiles_nothing_and_the_warm_up_is_not_seen():
	var effects = {ssao_enabled = true, glow_enabled = true}
	flat_camera().environment = add(Environment.new(), effects, null)
	var figures = [sprite(Color.RED, {position = CENTRE / 2}), cube(Color.BLUE)]
	figures += _with_shaders(0.25).map(add)
	await frames(10)
	var before = await shot()
	var objects = Performance.get_monitor(Performance.OBJECT_NODE_COUNT)
	Heft.warm_up()
	for frame in 3:
		check((await shot()).get_data() == before.get_data())
	equal(Performance.get_monitor(Performance.OBJECT_NODE_COUNT), objects)
	equal(await _compiled_by_hitting(figures), 0)
	Heft.flash_strength = 0.5
	equal(await _compiled_by_hitting(figures), 0)


func test_an_enemy_may_be_warmed_up_outside_the_tree_and_freed_at_once():
	flat_camera()
	for enemy in _with_shaders(0.5):
		Heft.warm_up(enemy)
		enemy.free()
	await frames(3)
	equal(await _compiled_by_hitting(_with_shaders(0.5).map(add)), 0)
	check(await _compiled_by_hitting(_with_shaders(0.75).map(add)) > 0, "one that was not, does")


func test_its_world_may_be_freed_at_once():
	# Numbers from the tests above are still rising.
	await seconds(2.0)
	var before = await shot()
	var view = add(SubViewport.new(), {own_world_3d = true})
	add(Camera3D.new(), {}, view)
	Heft.warm_up(cube(Color.BLUE, {}, view))
	view.free()
	await ends_as(before)


func test_a_heft_player_warms_up_for_its_victim_unasked():
	flat_camera()
	var enemies = _with_shaders(0.125)
	for enemy in enemies:
		add(HeftPlayer.new(), {impact = preset("light")}, enemy)
	equal(await _compiled_by_hitting(enemies.map(add)), 0)


func test_screen_effects_compile_nothing_after_it():
	Heft.max_flash_rate = 0.0
	var victim = add(Node2D.new(), {position = CENTRE})
	Heft.warm_up(victim)
	await frames(10)
	var before = _compiled()
	for kind in [HeftVignette, HeftShockwave, HeftAberration, HeftImpactFrame]:
		kind.new().play(victim)
		await frames(3)
		Heft.clear(victim)
	equal(_compiled(), before)


func _compiled_by_hitting(figures):
	await frames(10)
	var before = _compiled()
	for figure in figures:
		Heft.flash(figure)
		Heft.number(figure, 123)
	await frames(10)
	return _compiled() - before


func _compiled():
	return COUNTERS.reduce(
		func(sum, counter): return sum + int(Performance.get_monitor(counter)), 0
	)


func _with_shaders(shade):
	var materials = []
	for row in [["canvas_item", "COLOR.rgb"], ["spatial", "ALBEDO"]]:
		var code = "shader_type %s; void fragment() { %s = vec3(%s); }" % (row + [shade])
		materials.append(
			add(ShaderMaterial.new(), {shader = add(Shader.new(), {code = code}, null)}, null)
		)
	return [
		sprite(Color.RED, {position = Vector2(40, 180), material = materials[0]}, null),
		cube(Color.BLUE, {position = Vector3.RIGHT * 3, material_override = materials[1]}, null)
	]
