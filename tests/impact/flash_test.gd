# run: render
# run: render forward
extends "res://tests/support/pixels.gd"
## A flash changes a figure's colour, and nothing else about it.

const SWAY_2D = """shader_type canvas_item;
uniform float sway;
uniform float burnt = 0.5;
void vertex() { VERTEX.x += sway; }
void fragment() { if (UV.y < burnt) { discard; } COLOR.rgb = vec3(0, 0, 1); }"""
const SWAY_3D = """shader_type spatial;
render_mode unshaded;
uniform float sway;
uniform float burnt = 0.5;
void vertex() { VERTEX.x += sway / 20.0; }
void fragment() { if (UV.y < burnt) { discard; } ALBEDO = vec3(0, 0, 1); }"""


func test_every_surface_of_a_mesh_keeps_its_own_shape():
	flat_camera()
	var looks = [
		{},
		{transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR, albedo_texture = _holed()},
		{transparency = 1, albedo_texture = _holed(), uv1_scale = Vector3(2, 1, 1)},
		{cull_mode = BaseMaterial3D.CULL_FRONT},
		{grow = true, grow_amount = 0.5},
	]
	var materials = looks.map(_standard) + [_shaded(SWAY_3D)]
	for surfaces in [materials] + materials.map(func(material): return [material]):
		var figure = add(MeshInstance3D.new(), {mesh = _quads(surfaces)})
		await _flashes_in_place(figure)
		equal(range(surfaces.size()).map(figure.get_active_material), surfaces)
		figure.free()


func test_a_multimesh_and_a_csg_shape_keep_their_cut_outs():
	flat_camera()
	var hair = _standard({transparency = 2, albedo_texture = _holed()})
	var many = add(MultiMesh.new(), {transform_format = 1, instance_count = 1}, null)
	many.mesh = _quads([hair])
	many.set_instance_transform(0, Transform3D())
	for figure in [
		add(MultiMeshInstance3D.new(), {multimesh = many}, null),
		add(CSGBox3D.new(), {material = hair}, null)
	]:
		await _flashes_in_place(add(figure))
		figure.free()


func test_a_shader_keeps_its_motion_and_discard_while_the_game_animates_them():
	flat_camera()
	for in_3d in [false, true]:
		var material = _shaded(SWAY_3D if in_3d else SWAY_2D)
		var figure = (
			add(MeshInstance3D.new(), {mesh = QuadMesh.new(), material_override = material})
			if in_3d
			else sprite(Color.RED, {position = CENTRE, material = material})
		)
		Heft.flash(figure, Color.WHITE, 9.0)
		equal((await find(Color.WHITE)).bounds, Rect2(150, 120, 20, 10))
		material.set_shader_parameter("sway", 30.0)
		material.set_shader_parameter("burnt", 0.25)
		equal((await find(Color.WHITE)).bounds, Rect2(180, 115, 20, 15))
		figure.free()


func test_includes_macros_and_visual_shaders():
	var include = add(ShaderInclude.new(), {code = SWAY_2D.substr(SWAY_2D.find("uniform"))}, null)
	include.take_over_path("res://tests/sway.gdshaderinc")
	var included = _shaded(
		'shader_type canvas_item;\n// void fragment() {\n#include "res://tests/sway.gdshaderinc"\n'
	)
	var graph = add(VisualShader.new(), {mode = Shader.MODE_CANVAS_ITEM}, null)
	graph.add_node(
		1, add(VisualShaderNodeTexture.new(), {texture = _holed()}, null), Vector2.ZERO, 2
	)
	graph.add_node(
		1, add(VisualShaderNodeVectorDecompose.new(), {op_type = 2}, null), Vector2.ZERO, 3
	)
	for link in [[2, 0, 3, 0], [2, 0, 0, 0], [3, 3, 0, 1]]:
		graph.connect_nodes.callv([1] + link)
	for material in [included, add(ShaderMaterial.new(), {shader = graph}, null)]:
		var figure = sprite(Color.RED, {position = CENTRE, material = material, texture_filter = 1})
		equal((await _flashes_in_place(figure)).count, 200)
		figure.free()


func test_an_outline_pass_and_a_shadow_stay():
	Heft.max_flash_rate = 0.0
	flat_camera().look_at_from_position(Vector3(0, 7, 7), Vector3.ZERO)
	add(DirectionalLight3D.new(), {shadow_enabled = true, rotation_degrees = Vector3(-90, 0, 0)})
	var ground = cube(Color.GREEN, {scale = Vector3(9, 0.1, 9), position = Vector3.DOWN * 3})
	ground.mesh.material.shading_mode = BaseMaterial3D.SHADING_MODE_PER_PIXEL
	var outline = _standard(
		{albedo_color = Color.RED, grow = true, grow_amount = 0.3, cull_mode = 1}
	)
	var lit = "shader_type spatial; void fragment() { ALBEDO = vec3(0, 0, 1); }"
	for material in [_shaded(lit), _standard({})]:
		for as_overlay in [false, true]:
			material.next_pass = null if as_overlay else outline
			var look = {
				mesh = SphereMesh.new(), material_override = material, scale = Vector3.ONE * 2
			}
			var figure = add(
				MeshInstance3D.new(),
				look.merged({material_overlay = outline if as_overlay else null})
			)
			await frames(2)
			var before = await shot()
			Heft.flash(figure)
			var image = await shot()
			var shadow = before.get_pixelv(CENTRE + Vector2(0, 42))
			check(shadow.g < before.get_pixelv(CENTRE + Vector2(70, 42)).g - 0.2, "it has a shadow")
			equal(image.get_pixelv(CENTRE + Vector2(0, 42)), shadow)
			check(blob(before, Color.RED).count > 500 and blob(image, Color.WHITE).count > 1100)
			near(blob(image, Color.RED).count, blob(before, Color.RED).count, 5)
			figure.free()


func test_a_partial_flash_leaves_a_lit_shader_lit():
	flat_camera()
	add(DirectionalLight3D.new(), {light_energy = 0.2})
	var code = "shader_type spatial; void fragment() { ALBEDO = vec3(0, 0, 1); }"
	var figure = cube(Color.BLUE, {material_override = _shaded(code)})
	var before = (await shot()).get_pixelv(CENTRE)
	Heft.flash(figure, Color(1, 0, 0, 0.5))
	var during = (await shot()).get_pixelv(CENTRE)
	check(during.r > 0.45 and during.r < 0.8, str(during))
	between(during.b, before.b * 0.4, before.b)


func test_glows_shadows_and_light_only_parts_do_not_become_squares():
	sprite(Color(0.2, 0.3, 0.4), {position = CENTRE, scale = Vector2(9, 9)})
	var bends = "shader_type canvas_item; uniform sampler2D behind : hint_screen_texture;"
	bends += "void fragment() { COLOR = texture(behind, SCREEN_UV); }"
	var rows = [
		[Color.BLACK, _item_material({blend_mode = CanvasItemMaterial.BLEND_MODE_ADD})],
		[Color.BLACK, _shaded("shader_type canvas_item; render_mode blend_add;")],
		[Color.GRAY, _item_material({blend_mode = CanvasItemMaterial.BLEND_MODE_MUL})],
		[Color(0.1, 0.1, 0.1), _item_material({blend_mode = CanvasItemMaterial.BLEND_MODE_SUB})],
		[
			Color(0, 0, 0, 0),
			_item_material({blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA})
		],
		[Color.RED, _item_material({light_mode = CanvasItemMaterial.LIGHT_MODE_LIGHT_ONLY})],
		[Color.RED, _shaded(bends)],
	]
	for row in rows:
		var figure = sprite(row[0], {position = CENTRE, material = row[1]})
		sprite(row[0], {position = Vector2(30, 0), use_parent_material = true}, figure)
		var before = await shot()
		Heft.flash(figure)
		check((await shot()).get_data() == before.get_data(), "row %d" % rows.find(row))
		figure.free()
	Heft.flash(sprite(Color.RED, {position = CENTRE, material = rows[0][1]}))
	equal((await find(Color.WHITE)).count, 400, "what does glow takes the colour:")


func test_the_same_in_3d():
	flat_camera()
	for row in [
		[BaseMaterial3D.BLEND_MODE_ADD, Color.BLACK], [BaseMaterial3D.BLEND_MODE_MUL, Color.GRAY]
	]:
		var look = {
			blend_mode = row[0], albedo_color = Color.WHITE, albedo_texture = texture(row[1])
		}
		var figure = cube(Color.WHITE, {material_override = _standard(look)})
		var before = await shot()
		Heft.flash(figure)
		check((await shot()).get_data() == before.get_data(), str(row))
		figure.free()


func test_half_a_flash_is_half_inside_a_clipping_parent_too():
	var figure = sprite(
		Color.RED, {position = CENTRE, clip_children = CanvasItem.CLIP_CHILDREN_AND_DRAW}
	)
	sprite(Color.GREEN, {position = Vector2(10, 0)}, figure)
	Heft.flash(figure, Color(1, 1, 1, 0.5))
	var image = await shot()
	equal(
		[Color(1, 0.5, 0.5), Color(0.5, 1, 0.5)].map(func(color): return blob(image, color).count),
		[200, 200]
	)


func test_tiles_with_their_own_material_flash_and_other_layers_do_not():
	Heft.max_flash_rate = 0.0
	var tiles = add(TileSet.new(), {tile_size = Vector2i(20, 20)}, null)
	var atlas = add(
		TileSetAtlasSource.new(), {texture = _holed(), texture_region_size = Vector2i(20, 20)}, null
	)
	tiles.add_source(atlas)
	atlas.create_tile(Vector2i.ZERO)
	var own = atlas.create_alternative_tile(Vector2i.ZERO)
	var tile = atlas.get_tile_data(Vector2i.ZERO, own)
	add(tile, {material = _shaded(SWAY_2D), texture_origin = Vector2i(3, 5), flip_h = true}, null)
	tile.material.set_shader_parameter("sway", 4.0)
	for y_sort in [false, true]:
		var look = {tile_set = tiles, y_sort_enabled = y_sort, texture_filter = 1}
		var layer = add(TileMapLayer.new(), look.merged({position = Vector2(20, 60)}))
		layer.set_cell(Vector2i(0, 3), 0, Vector2i.ZERO)
		for flips in 8:
			layer.set_cell(
				Vector2i(flips % 4 * 3, flips / 4 * 2 - 1), 0, Vector2i.ZERO, own | flips << 12
			)
		equal((await _flashes_in_place(layer)).count, 200 + 8 * 100)
		add(TileMapLayer.new(), look.merged({position = Vector2(40, 200)})).set_cell(
			Vector2i.ZERO, 0, Vector2i.ZERO, own
		)
		Heft.flash(layer)
		equal((await find(Color.BLUE)).count, 100)
		get_children().map(func(child): child.free())


func test_a_shader_that_cannot_be_copied_still_flashes_plainly():
	flat_camera()
	var taken = "uniform float heft_flash; void fragment() { %s = vec3(0, 0, 1); }"
	var figures = [
		sprite(
			Color.RED,
			{
				position = CENTRE / 2,
				material = _shaded("shader_type canvas_item;" + taken % "COLOR.rgb")
			}
		),
		cube(Color.RED, {material_override = _shaded("shader_type spatial;" + taken % "ALBEDO")})
	]
	figures.map(Heft.flash)
	equal((await find(Color.WHITE)).count, 800)


func test_steady_fire_flashes_evenly():
	var figure = sprite(Color.BLACK, {position = CENTRE})
	var marks = ""
	for hit in 30:
		Heft.flash(figure, Color.WHITE, 0.05)
		marks += "#" if (await shot()).get_pixelv(CENTRE) == Color.WHITE else "."
		await frames(6)
	equal(marks, "##...#....#...#...#...#...#...")


func test_a_sprite_that_mixes_the_screen_into_its_own_colour_flashes():
	var cloak = "shader_type canvas_item; uniform sampler2D behind : hint_screen_texture;"
	cloak += "void fragment() { COLOR.rgb = mix(COLOR.rgb, texture(behind, SCREEN_UV).rgb, 0.1); }"
	Heft.flash(sprite(Color.RED, {position = CENTRE, material = _shaded(cloak)}))
	equal((await find(Color.WHITE)).count, 400)


func test_a_first_person_weapon_flashes_where_it_is_drawn():
	add(Camera3D.new(), {position = Vector3(0, 0, 5)})
	var wall = cube(Color.GREEN, {position = Vector3(0, 0, 2), scale = Vector3(9, 9, 0.1)})
	var rows = [
		{use_fov_override = true, fov_override = 45.0},
		{use_z_clip_scale = true, z_clip_scale = 0.1},
	]
	for row in rows:
		var gun = cube(Color.BLUE, {position = Vector3(1, 0, 0)})
		add(gun.mesh.material, row, null)
		wall.visible = row.has("z_clip_scale")
		var before = await find(Color.BLUE)
		check(before.count > 100)
		Heft.flash(gun)
		var image = await shot()
		equal(blob(image, Color.WHITE).bounds, before.bounds, str(row))
		equal(blob(image, Color.BLUE).count, 0)
		gun.free()


## Checks that exactly the blue pixels turn white, and come back.
func _flashes_in_place(figure):
	await frames(2)
	var before = await shot()
	Heft.flash(figure)
	var white = await find(Color.WHITE)
	equal(white, blob(before, Color.BLUE))
	await ends_as(before)
	return white


func _holed():
	var image = texture(Color.BLUE).get_image()
	image.fill_rect(Rect2i(0, 0, 10, 20), Color(0, 0, 1, 0))
	return ImageTexture.create_from_image(image)


func _standard(properties):
	var plain = {albedo_color = Color.BLUE, shading_mode = 0, texture_filter = 0}
	return add(StandardMaterial3D.new(), properties.merged(plain), null)


func _item_material(properties):
	return add(CanvasItemMaterial.new(), properties, null)


func _shaded(code):
	return add(ShaderMaterial.new(), {shader = add(Shader.new(), {code = code}, null)}, null)


## One mesh, with a square for each material.
func _quads(materials):
	var mesh = ArrayMesh.new()
	for at in materials.size():
		var quad = add(
			QuadMesh.new(),
			{size = Vector2(2, 2), center_offset = Vector3(2.5 * at - 6, 0, 0)},
			null
		)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, quad.get_mesh_arrays())
		mesh.surface_set_material(at, materials[at])
	return mesh
