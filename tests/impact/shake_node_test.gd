# run: render every-setting
# run: render forward
extends "res://tests/support/pixels.gd"
## Heft.shake_node.


func test_it_shakes_any_kind_of_node_in_both_axes_with_roll_as_drawn_only():
	for kind in ["sprite", "card", "layer", "door"]:
		var level = add(Node.new())
		var node = _make(kind, level)
		sprite(Color.GREEN, {position = Vector2(20, 20)}, add(CanvasLayer.new(), {}, level))
		await frames(2)
		var before = await shot()
		var rest = blob(before, Color.RED)
		var properties = var_to_str(node)
		var most = Vector2.ZERO
		var tallest = 0.0
		for look in 6:
			Heft.shake_node(node, 1.0)
			await frames_at_60(2)
			var image = await shot()
			var seen = blob(image, Color.RED)
			most = most.max((seen.centre - rest.centre).abs())
			tallest = maxf(tallest, seen.bounds.size.y)
			near(seen.count, rest.count, rest.count * 0.1, kind)
			equal(image.get_pixel(10, 10), Color.GREEN)
		check(most.x > 1.0 and most.y > 1.0, "%s: %s" % [kind, most])
		check(tallest >= rest.bounds.size.y + 2, kind + " rolls")
		equal(var_to_str(node), properties)
		await seconds(0.5)
		await ends_as(before)
		level.free()


func test_it_follows_comfort_the_pause_and_clear():
	var node = _make("sprite", self)
	var before = await shot()
	Heft.shake_node(node, 1.0)
	await frames(3)
	get_tree().paused = true
	var paused = (await shot()).get_data()
	await seconds(1)
	check(paused == (await shot()).get_data() and paused != before.get_data())
	Heft.shake_strength = 0.0
	check((await shot()).get_data() == before.get_data())
	Heft.shake_strength = 1.0
	Heft.clear(node)
	check((await shot()).get_data() == before.get_data())


## A red bar, 100 pixels by 20.
func _make(kind, parent):
	var bar = {position = CENTRE, scale = Vector2(5, 1)}
	match kind:
		"door":
			flat_camera().reparent(parent)
			return cube(Color.RED, {scale = Vector3(5, 1, 0.01)}, parent)
		"card":
			var box = add(CenterContainer.new(), {size = CENTRE * 2}, parent)
			return add(
				ColorRect.new(), {color = Color.RED, custom_minimum_size = Vector2(100, 20)}, box
			)
		"layer":
			return sprite(Color.RED, bar, add(CanvasLayer.new(), {}, parent)).get_parent()
	var holder = add(Node2D.new(), {position = CENTRE}, parent)
	sprite(Color.RED, {scale = bar.scale}, holder)
	return holder
