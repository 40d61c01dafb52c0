# run: fps=60
# run: fps=60 export
extends "res://tests/support/bridges.gd"
## A bridge that is changed while it enters or leaves the tree, and riders that are left alone.

const MOMENTS = ["tree_entered", "ready", "tree_exiting", "tree_exited"]


func test_it_may_be_changed_and_asked_for_its_planks_at_any_moment():
	for who in ["level", "bridge", "child", "grandchild", "plank", "sibling"]:
		for moment in MOMENTS:
			for view in [Bridge2D.VIEW_TOP_DOWN, Bridge2D.VIEW_SIDE]:
				var level = Node2D.new()
				var bridge = add(Bridge2D.new(), {view = view, plank_count = 3}, level)
				var nodes = {level = level, bridge = bridge, plank = bridge.get_planks()[1]}
				nodes.child = add(Node2D.new(), {}, bridge)
				nodes.grandchild = add(Node2D.new(), {}, nodes.child)
				nodes.sibling = add(Node2D.new(), {}, level)
				nodes[who].connect(moment, _change.bind(bridge), CONNECT_ONE_SHOT)
				for visit in 2:
					add(level)
					await frames(2)
					remove_child(level)
					check(not bridge.get_planks().any(func(plank): return plank.is_inside_tree()))
				add(level)
				await frames(2)
				var planks = bridge.get_planks().filter(func(plank): return plank.is_node_ready())
				equal(planks.size(), 8, "%s, %s:" % [who, moment])
				level.free()


func test_a_pooled_bridge_may_reset_itself_in_its_own_callbacks_and_be_freed():
	var bridge = add(Pooled.new())
	await frames(2)
	remove_child(bridge)
	equal(bridge.get_planks().size(), 8)
	await frames(2)
	add(bridge)
	await frames(2)
	equal(bridge.get_planks().size(), 5)
	bridge.free()


func test_a_plank_scene_that_holds_its_own_bridge_is_refused():
	var bridge = add(Bridge2D.new(), {name = "Gorge", plank_count = 3}, null)
	var scene = PackedScene.new()
	bridge.plank_scene = scene
	scene.pack(bridge)
	expect_message("ERROR*Gorge*plank_scene is*holds this bridge*one plank")
	add(bridge)
	await frames(2)
	equal(bridge.get_planks().map(func(plank): return plank.get_child_count()), [0, 0, 0])
	var other = add(Bridge2D.new())
	expect_message("ERROR*plank_scene is*another that builds from it")
	other.plank_scene = scene
	equal(other.plank_scene, null)
	# The scene holds itself, and would never be freed.
	scene.pack(add(Node.new()))


func test_the_scene_that_a_bridge_is_saved_in_is_refused():
	var level = add(Node2D.new())
	add(Bridge2D.new(), {name = "Bridge"}, level).owner = level
	var scene = PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, "user://level.tscn")
	var saved = load("user://level.tscn")
	var bridge = add(saved.instantiate()).get_node("Bridge")
	expect_message('ERROR*plank_scene is "user://level.tscn"')
	bridge.plank_scene = saved
	equal(bridge.plank_scene, null)


func test_masks_take_what_the_engines_own_do():
	var bridge: Bridge2D = add(Bridge2D.new())
	var plank: BridgePlank = add(BridgePlank.new())
	var area = add(Area2D.new())
	for mask in [~2, -1, ~(1 << 31), 5]:
		area.collision_mask = mask
		bridge.rider_mask = mask
		bridge.set_side_collision_layer(mask)
		plank.rider_mask = mask
		for own in [bridge.rider_mask, bridge.side_collision_layer, plank.rider_mask]:
			equal(own, area.collision_mask)


func test_a_rider_that_stood_idle_far_away_is_felt_as_soon_as_it_meets_a_plank():
	for how in ["walks", "is carried", "planks come", "planks appear", "by hand"]:
		var level = add(Node2D.new())
		var rider = rider_at(
			Vector2.ZERO, {}, add(Node2D.new(), {position = Vector2(5000, 0)}, level)
		)
		var plank = column(1, {auto_process = how != "by hand"}, level)[0]
		await frames(30)
		match how:
			"walks", "by hand":
				rider.position.x = -5000.0
			"is carried":
				rider.get_parent().position.x = 0.0
			"planks come":
				plank.get_parent().position.x = 5000.0
			"planks appear":
				plank = column(1, {position = Vector2(5000, 0)}, level)[0]
		if how == "by hand":
			plank.step(STEP)
		else:
			await frames(1)
		check(plank.sink > 0.0, how)
		level.free()


func test_a_rebuilt_bridge_may_be_changed_as_its_first_plank_leaves():
	var bridge = add(Bridge2D.new())
	await frames(2)
	bridge.plank_count = 3
	bridge.get_planks()[-1].tree_exiting.connect(_change.bind(bridge), CONNECT_ONE_SHOT)
	remove_child(bridge)
	add(bridge)
	await frames(2)
	equal(bridge.get_planks().size(), 8)


func _change(bridge):
	bridge.plank_count = 8
	bridge.repair()
	bridge.push(Vector2.ZERO)
	check(bridge.get_planks().size() in [3, 8])


class Pooled:
	extends Bridge2D

	func _enter_tree():
		plank_count = 5
		get_planks()

	func _exit_tree():
		plank_count = 8
		repair()
