extends "res://tests/support/suite.gd"
## Cameras that are swapped, freed, shared or driven by something else.


func test_a_swapped_cleared_or_freed_camera_is_put_back_and_the_shake_still_settles():
	for in_3d in [false, true]:
		for action in ["swap", "clear", "free"]:
			var old = shaker(in_3d).camera
			var other = shaker(in_3d).camera
			var shake = add(
				ScreenShake3D.new() if in_3d else ScreenShake2D.new(), {camera = old, trauma = 0.5}
			)
			var heard = record(shake, ["settled"])
			await frames(3)
			check(offset_of(old) != Vector2.ZERO)
			if action == "free":
				old.free()
			else:
				shake.camera = other if action == "swap" else null
				equal(offset_of(old), Vector2.ZERO)
			await frames(2)
			equal(shake.camera, other if action == "swap" else null)
			equal(offset_of(other) != Vector2.ZERO, action == "swap")
			await frames(30)
			equal([heard, shake.trauma, offset_of(other)], [["settled"], 0.0, Vector2.ZERO])


func test_a_reparented_node_follows_its_new_camera():
	var shake = shaker(false, {trauma = 1.0})
	var old = shake.camera
	var other = shaker().camera
	await frames(2)
	shake.reparent(other)
	await frames(2)
	equal([shake.camera, old.offset], [other, Vector2.ZERO])
	check(other.offset != Vector2.ZERO)


func test_outside_the_tree_step_works_and_freeing_puts_the_camera_back():
	var shake = shaker(false, {}, null)
	var camera = shake.camera
	shake.add_trauma(1.0)
	shake.step(STEP)
	check(camera.offset != Vector2.ZERO)
	equal(shake.unscaled_delta(0.25), 0.25)
	shake.free()
	equal(camera.offset, Vector2.ZERO)
	camera.free()


func test_two_shakers_add_up():
	var alone = [shaker(false, {trauma = 1.0}), shaker(false, {trauma = 0.6, noise_seed = 2})]
	var first = shaker(false, {trauma = 1.0})
	add(ScreenShake2D.new(), {trauma = 0.6, noise_seed = 2}, first.camera)
	for frame in 50:
		await frames(1)
		near(first.camera.offset, alone[0].camera.offset + alone[1].camera.offset)
	equal([first.camera.offset, first.camera.rotation], [Vector2.ZERO, 0.0])


func test_ten_thousand_shakes_leave_a_camera_bit_for_bit():
	var shakes = [shaker(), shaker(), shaker(true), shaker(true)]
	add(shakes[0].camera, {offset = Vector2(100.1, -0.3), rotation = 0.7}, null)
	shakes[1].camera.transform = Transform2D(0.3, Vector2(1.1, 0.9), 0.2, Vector2(5, 5))
	add(shakes[2].camera, {h_offset = 0.1, rotation = Vector3(2.1, 0.2, 0.3)}, null)
	shakes[3].camera.look_at_from_position(Vector3(1, 2, 3), Vector3(-4, 0.5, 1))
	for shake in shakes:
		var camera = shake.camera
		var before = var_to_bytes([camera.transform, camera.rotation, offset_of(camera)])
		for hit in 10000:
			shake.add_trauma(0.3)
			shake.step(0.13)
			shake.step(0.13)
		equal(shake.trauma, 0.0)
		equal(var_to_bytes([camera.transform, camera.rotation, offset_of(camera)]), before)


func test_a_camera_that_only_travels_comes_to_rest():
	for in_3d in [false, true]:
		var mount = (
			add(Node3D.new(), {rotation = Vector3(0.3, 1, 0)})
			if in_3d
			else add(Node2D.new(), {rotation = 1.0})
		)
		var shake = shaker(in_3d, {trauma = 1.0}, mount)
		each(func(_delta): shake.camera.global_position.x += 2.0)
		await shake.settled
		equal(offset_of(shake.camera), Vector2.ZERO)
		# Setting a global position rounds the rotation, shake or no shake.
		near(shake.camera.rotation, Vector3.ZERO if in_3d else 0.0, 1e-6)


func test_changing_mode_mid_shake_leaves_nothing_on_the_camera():
	var shake = shaker(false, {trauma = 1.0})
	await frames(2)
	shake.apply_mode = ScreenShake2D.APPLY_VIEW
	equal(shake.camera.offset, Vector2.ZERO)
	shake.apply_mode = ScreenShake2D.APPLY_CAMERA
	check(shake.camera.offset != Vector2.ZERO)
