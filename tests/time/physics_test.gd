# run: every-setting
# run: fps=60 jolt
# run: fps=30
extends "res://tests/support/suite.gd"
## Bodies through a freeze. Each case is compared, tick for tick, with a run that has none.

const TICKS = 50


func test_the_3d_engine_is_the_one_asked_for():
	var engine = ProjectSettings.get_setting_with_override("physics/3d/physics_engine")
	equal(engine, "Jolt Physics" if "jolt" in words else "GodotPhysics3D")


func test_a_full_freeze():
	await _compare(func(): Heft.freeze(0.2))


func test_tiny_scales_fling_nothing():
	for scale in [0.0001, 0.001]:
		await _compare(func(): Heft.freeze(0.2, scale))


func test_pausing_and_unpausing_mid_freeze():
	await _compare(_pause_mid_freeze)


func test_starting_and_ending_inside_a_tick():
	await _compare(_release_inside_a_tick)


func test_a_scene_change_that_takes_the_hit_stop_with_it():
	await _compare(_change_scene_mid_freeze)


func test_the_game_stopping_itself_through_heft():
	await _compare(_stop_the_game)


func test_a_freeze_that_ends_in_a_pause_leaves_physics_paused():
	var body = boxed(RigidBody2D.new(), Vector2.ONE)
	Heft.freeze(0.1)
	await frames(4)
	get_tree().paused = true
	var height = body.position.y
	await ticks(20)
	equal([Heft.is_frozen(), body.position.y], [false, height])
	get_tree().paused = false
	await ticks(5)
	check(body.position.y > height)


func _pause_mid_freeze():
	Heft.freeze(0.5)
	await frames(3)
	get_tree().paused = true
	await frames(3)
	get_tree().paused = false


func _release_inside_a_tick():
	Heft.freeze(0.5)
	await frames(7)
	Heft.release()
	await ticks(1)
	Heft.freeze(0.5)
	Heft.release()


func _change_scene_mid_freeze():
	add(HitStop.new(), {}, current_scene()).freeze(0.4)
	await frames(5)
	change_scene()


func _stop_the_game():
	Heft.time_scale = 0.0
	await frames(9)
	Heft.time_scale = 1.0


func _compare(disturb):
	var plain = await _run(func(): pass)
	var frozen = await _run(disturb)
	check(frozen.still_frames > 2, "the freeze happened")
	for key in plain.end:
		check(plain.end[key].distance_to(plain.start[key]) > 0.05, key + " moves")
		near(frozen.end[key], plain.end[key], 0.1 if plain.end[key] is Vector2 else 0.002, key)


## Runs a scene for the same number of ticks, whatever happens in between.
func _run(disturb):
	await frames(1)
	var world = add(SubViewport.new(), {own_world_3d = true})
	var probes = _build(world, false).merged(_build(world, true))
	var run = {still_frames = 0, start = {}, end = {}}
	each(func(delta): run.still_frames += int(delta < 0.01 * STEP)).reparent(world)
	var count = 0
	while count < TICKS:
		await ticks(1)
		count += 1
		for key in probes:
			run["start" if count < 3 else "end"][key] = probes[key].call()
		if count == 20:
			disturb.call()
	world.free()
	return run


func _build(world, in_3d):
	var at = func(x, y): return Vector3(x, -y, 0) / 100.0 if in_3d else Vector2(x, y)
	var size = func(x, y): return Vector3(x, y, 100) / 100.0 if in_3d else Vector2(x, y)
	var make = func(kind): return ClassDB.instantiate(kind + ("3D" if in_3d else "2D"))
	var platform = boxed(
		make.call("AnimatableBody"), size.call(300, 20), {position = at.call(0, 10)}, world
	)
	var rider = boxed(
		make.call("CharacterBody"), size.call(20, 20), {position = at.call(0, -10.2)}, world
	)
	boxed(make.call("StaticBody"), size.call(600, 20), {position = at.call(1000, 10)}, world)
	var crate = boxed(
		make.call("RigidBody"),
		size.call(40, 40),
		{position = at.call(1000, -20), can_sleep = false, linear_velocity = at.call(200, 0)},
		world
	)
	var bob = boxed(make.call("RigidBody"), size.call(10, 10), {position = at.call(2100, 0)}, world)
	var pivot = add(make.call("StaticBody"), {position = at.call(2000, 0)}, world)
	add(
		make.call("PinJoint"),
		{position = pivot.position, node_a = pivot.get_path(), node_b = bob.get_path()},
		world
	)
	each(_ride.bind(platform, rider, at.call(60, 0), at.call(0, 980)), true).reparent(world)
	var probes = {}
	for row in [["rider", rider], ["crate", crate], ["pendulum", bob]]:
		probes[row[0] + (" 3D" if in_3d else " 2D")] = row[1].get_position
	if in_3d:
		var sheet = add(PlaneMesh.new(), {subdivide_width = 2, subdivide_depth = 2}, null)
		var cloth = add(SoftBody3D.new(), {mesh = sheet, position = at.call(3000, 0)}, world)
		probes["soft body"] = cloth.get_point_transform.bind(5)
	return probes


func _ride(delta, platform, rider, speed, gravity):
	platform.position += speed * delta
	rider.velocity += gravity * delta
	rider.move_and_slide()
