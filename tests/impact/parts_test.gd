# run: render every-setting
extends "res://tests/support/pixels.gd"
## What is part of a figure, and what it pivots on.


func test_a_shot_in_flight_is_not_part_of_its_shooter_but_top_level_art_is():
	for in_3d in [false, true]:
		for is_top_level in [true, false]:
			var level = _level(in_3d)
			var shooter = _make("Node", in_3d, Vector2.ZERO, level)
			var holder = shooter if is_top_level else add(Node.new(), {}, shooter)
			var loose = {top_level = is_top_level}
			_art(Color.BLUE, Vector2(-60, 40), add(_make("Area", in_3d), loose, holder))
			_art(
				Color.GREEN,
				Vector2(60, 40),
				add(_make("RigidBody", in_3d), loose.merged({freeze = true}), holder)
			)
			_art(Color.RED, Vector2(0, -40), add(_make("Node", in_3d), loose, holder))
			await frames_at_60(2)
			var before = await shot()
			Heft.flash(shooter)
			Heft.squash(shooter, 0.5)
			var image = await shot()
			for color in [Color.BLUE, Color.GREEN]:
				equal(blob(image, color), blob(before, color))
				equal(blob(image, color).count, 400)
			near(blob(image, Color.WHITE).centre, CENTRE + Vector2(0, -20), 0.6)
			equal(blob(image, Color.WHITE).bounds.size.y, 10.0)
			await ends_as(before)
			level.free()


func test_what_is_in_heft_ignore_does_not_flash_squash_or_vibrate():
	for in_3d in [false, true]:
		var level = _level(in_3d)
		var enemy = _make("Node", in_3d, Vector2(10, 20), level)
		var body = _art(Color.RED, Vector2(0, -10), enemy)
		var bar = _art(Color.GREEN, Vector2(30, -50), body)
		_art(Color.BLUE, Vector2(30, 0), bar)
		bar.add_to_group("heft_ignore")
		if not in_3d:
			bar.use_parent_material = true
		await frames_at_60(2)
		var before = await shot()
		for node in [enemy, body]:
			Heft.flash(node)
			Heft.squash(node, 0.3)
			Heft.vibrate(node, 0.25 if in_3d else 5.0, 0.2)
		var image = await shot()
		# Under a squashed parent, snapping rounds in that parent's stretched pixels.
		var within = 2.0 if "pixel-art" in words else 0.1
		for color in [Color.GREEN, Color.BLUE]:
			near(blob(image, color).centre, blob(before, color).centre, within)
			equal(blob(image, color).count, 400)
		equal([blob(image, Color.RED).count, blob(image, Color.WHITE).bounds.size.y], [0, 10.0])
		await ends_as(before)
		Heft.flash(bar)
		equal((await find(Color.WHITE)).count, 800, "asked for by name, it does:")
		level.free()


func test_parts_may_come_and_go_mid_flash():
	for in_3d in [false, true]:
		var level = _level(in_3d)
		var enemy = _make("Node", in_3d, Vector2.ZERO, level)
		var arm = _art(Color.RED, Vector2(0, 0), enemy)
		var sword = _art(Color.GREEN, Vector2(40, 0), arm)
		Heft.flash(enemy, Color.WHITE, 9.0)
		equal((await find(Color.WHITE)).count, 800)
		_art(Color.BLUE, Vector2(-40, 0), arm)
		equal((await find(Color.WHITE)).count, 1200)
		sword.reparent(level)
		equal((await find(Color.GREEN)).count, 400)
		level.free()


func test_a_control_squashes_about_its_pivot_however_that_is_given():
	var pivots = [
		{pivot_offset = Vector2(20, 100)},
		{pivot_offset_ratio = Vector2(0.5, 1)},
		{pivot_offset = Vector2(0, 50), pivot_offset_ratio = Vector2(0.5, 0.5)}
	]
	for pivot in pivots:
		var box = _box(pivot)
		await frames(2)
		Heft.squash(box, 0.5)
		equal((await find(Color.RED)).bounds, Rect2(80, 70, 80, 50))
		box.free()


func test_a_control_keeps_its_visual_offset_on_an_engine_that_has_one():
	var box = _box({})
	var shift = Vector2.ZERO
	if "offset_transform_enabled" in box:
		shift = Vector2(30, 10)
		add(box, {offset_transform_enabled = true, offset_transform_position = shift}, null)
	await frames(2)
	var before = await shot()
	Heft.squash(box, 0.5)
	equal((await find(Color.RED)).bounds, Rect2(Vector2(80, 45) + shift, Vector2(80, 50)))
	await ends_as(before)


func _box(properties):
	var look = {color = Color.RED, position = Vector2(100, 20), size = Vector2(40, 100)}
	return add(ColorRect.new(), look.merged(properties))


## With its origin in the middle of the screen.
func _level(in_3d):
	var level = add(Node.new())
	(flat_camera() if in_3d else add(Camera2D.new())).reparent(level)
	return level


func _make(kind, in_3d, pixels = Vector2.ZERO, parent = null):
	var place = Vector3(pixels.x, -pixels.y, 0) / 20 if in_3d else pixels
	return add(ClassDB.instantiate(kind + ("3D" if in_3d else "2D")), {position = place}, parent)


func _art(color, pixels, parent):
	if parent is Node3D:
		return cube(color, {position = Vector3(pixels.x, -pixels.y, 0) / 20}, parent)
	return sprite(color, {position = pixels}, parent)
