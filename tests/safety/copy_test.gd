# run: render
extends "res://tests/support/bridges.gd"
## Saving, copying, pooling and respawning in the middle of a hit.


func test_a_copy_or_a_save_made_mid_hit_comes_to_rest_by_itself():
	var level = await _level_mid_hit()
	var scene = PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, "user://mid_hit.tscn")
	var copies = [scene.instantiate(), level.duplicate(), load("user://mid_hit.tscn").instantiate()]
	copies.map(add)
	for copy in copies:
		near(copy.get_node("Slime").linear_velocity, Vector2(100, 0), 1.0)
	await seconds(3)
	for copy in copies + [level]:
		_check_at_rest(copy)


func test_a_scene_that_release_0_2_saved_mid_hit_comes_to_rest():
	var level = add(load("res://tests/compatibility/mid_hit_0.2.tscn").instantiate())
	var slime = level.get_node("Slime")
	near(slime.linear_velocity, Vector2(100, 0), 1.0)
	equal(slime.disable_mode, CollisionObject2D.DISABLE_MODE_MAKE_STATIC)
	slime.disable_mode = 0
	await seconds(3)
	_check_at_rest(level)


func test_a_scene_that_release_0_3_saved_mid_hit_comes_to_rest():
	var level = add(load("res://tests/compatibility/mid_hit_0.3.tscn").instantiate())
	near(level.get_node("Slime").linear_velocity, Vector2(100, 0), 1.0)
	await seconds(3)
	_check_at_rest(level)
	equal([level.get_node("Sound").bus, level.get_node("Hero").floor_snap_length], [&"Master", 2.0])


func test_clear_puts_a_subtree_at_rest_at_once_and_leaves_nothing_to_save():
	var bystander = shaker(false, {sustain = 0.5})
	var level = await _level_mid_hit()
	add(HitStop.new(), {}, level).freeze(0.4)
	Heft.clear(level)
	_check_at_rest(level)
	equal([Engine.time_scale, level.get_node("Camera/Shake").trauma], [1.0, 0.0])
	check(bystander.camera.offset != Vector2.ZERO)
	var scene = PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, "user://cleared.tscn")
	var text = FileAccess.get_file_as_string("user://cleared.tscn")
	check(not "_heft" in text and not "copy_state" in text, text)
	await frames(10)
	_check_at_rest(level)


func test_clear_ends_what_is_drawn_a_knock_and_a_shake_with_no_node():
	var camera = add(Camera2D.new())
	var enemy = add(CharacterBody2D.new(), {}, camera)
	sprite(Color.RED, {}, enemy)
	var before = await shot()
	var endless = {stop_mode = 0, flash_duration = 9.0, squash_duration = 9.0, knock_duration = 9.0}
	add(HeftImpact.new(), endless, null).play_from(enemy, Vector2.LEFT)
	Heft.vibrate(enemy, 5.0, 9.0)
	check((await shot()).get_data() != before.get_data())
	Heft.clear(camera)
	enemy.position = Vector2.ZERO
	for frame in 5:
		check((await shot()).get_data() == before.get_data())


func test_a_shake_node_or_its_camera_may_be_copied_without_the_other():
	var shake = shaker(false, {trauma = 1.0})
	var other = add(Camera2D.new(), {offset = Vector2(3, 4), ignore_rotation = false})
	await frames(3)
	for camera in [shake.camera, other]:
		add(shake.duplicate(), {}, camera)
	var bare = add(Camera2D.new(), {offset = Vector2(7, 8), ignore_rotation = false})
	add(ScreenShake2D.new(), {camera = bare, trauma = 1.0})
	await frames(3)
	bare.offset += Vector2(10, 0)
	await frames(1)
	equal(add(bare.duplicate()).offset, Vector2(17, 8))
	await seconds(1)
	equal([shake.camera.offset, other.offset], [Vector2.ZERO, Vector2(3, 4)])


func _level_mid_hit():
	var level = add(Node2D.new())
	var drifts = {name = "Slime", linear_velocity = Vector2(100, 0), gravity_scale = 0.0}
	var slime = add(RigidBody2D.new(), drifts.merged({linear_damp_mode = 1}), level)
	add(Timer.new(), {name = "Brain", process_mode = PROCESS_MODE_PAUSABLE}, slime)
	add(Area2D.new(), {name = "Hurtbox"}, slime)
	var shakes = [shaker(false, {name = "Shake"}, level), shaker(true, {}, level)]
	add(shakes[0].camera, {name = "Camera", offset = Vector2(5, 6), rotation = 0.25}, null)
	add(shakes[1].camera, {name = "Eye", rotation = Vector3(0.1, 0.2, 0)}, null)
	var bridge = add(Bridge2D.new(), {name = "Bridge", position = Vector2(0, 500)}, level)
	for at in 3:
		add(BridgePlank.new(), {name = "Board%d" % at, position = Vector2(0, 8 * at)}, bridge)
	for node in level.find_children("*", "", true, false):
		if node in node.get_parent().get_children():
			node.owner = level
	await frames(1)
	Heft.hold(slime, 0.5)
	shakes.map(func(shake): shake.add_trauma(1.0))
	bridge.push(Vector2(14, 508), 3.0)
	await frames(4)
	check(not slime.can_process() and bridge.get_node("Board1").rotation != 0.0)
	return level


func _check_at_rest(level):
	var slime = level.get_node("Slime")
	equal(
		[slime.process_mode, slime.get_node("Brain").process_mode, slime.get_meta_list()],
		[PROCESS_MODE_INHERIT, PROCESS_MODE_PAUSABLE, []]
	)
	equal([slime.disable_mode, slime.get_node("Hurtbox").disable_mode], [0, 0])
	near(level.get_node("Camera").offset, Vector2(5, 6))
	near(level.get_node("Camera").rotation, 0.25)
	near(offset_of(level.get_node("Eye")), Vector2.ZERO)
	near(level.get_node("Eye").rotation, Vector3(0.1, 0.2, 0))
	near(level.get_node("Bridge/Board1").position, Vector2(0, 8))
	near(level.get_node("Bridge/Board1").rotation, 0.0)
