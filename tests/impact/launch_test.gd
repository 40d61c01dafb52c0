# run: every-setting
# run: jolt
extends "res://tests/support/suite.gd"
## Launches, ragdolls, and knocks on victims that resist them.

const Runner2D = preload("res://tests/support/platformer.gd")
const Runner3D = preload("res://tests/support/platformer_3d.gd")


func test_a_launch_reaches_its_height_whatever_the_floor_snap_or_time_scale():
	_floors()
	for case in [[true, 0.1], [true, 0.5], [false, 1.0], [false, 16.0]]:
		for speed in [1.0, 0.3]:
			var unit = Vector3.ONE if case[0] else Vector2(32, -32)
			var parts = {position = unit * 0.5, floor_snap_length = case[1]}
			var enemy = boxed(Runner3D.new() if case[0] else Runner2D.new(), unit.abs(), parts)
			await seconds(0.3)
			Heft.release()
			Heft.time_scale = speed
			var height = 1.8 if case[0] else 150.0
			var flight = await _fly(enemy, 3.0 / speed)
			near(flight.top, height, height / 20.0, str(case, speed))
			near(flight.end, 0.0, height / 50.0, str(case, speed))
			enemy.free()


func test_a_rigid_body_is_launched_to_about_its_height():
	_floors()
	var crate = boxed(RigidBody3D.new(), Vector3.ONE, {position = Vector3.UP * 0.5})
	await seconds(0.3)
	near((await _fly(crate, 2.0)).top, 1.8, 0.25)


func test_what_has_no_gravity_comes_back_down():
	_floors()
	var target = boxed(CharacterBody3D.new(), Vector3.ONE, {position = Vector3.UP * 0.51})
	var flight = await _fly(target, 3.0)
	check(flight.top > 1.7)
	near(flight.end, 0.0, 0.02)


func test_a_top_down_body_at_a_wall_is_not_sent_north():
	_floors()
	var enemy = boxed(CharacterBody2D.new(), Vector2(20, 20), {position = Vector2(0, -20)})
	each(func(_delta): enemy.move_and_slide(), true)
	enemy.velocity = Vector2(0, 60)
	await seconds(0.5)
	check(enemy.is_on_floor())
	near((await _fly(enemy, 3.0)).end, 0.0, 1.0)


func test_a_weaker_knock_never_shortens_a_stronger_one():
	for order in [["heavy", "light"], ["light", "heavy"]]:
		for gap in [0, 3]:
			var enemy = add(Node2D.new())
			for name in order:
				add(preset(name).duplicate(), {stop_mode = 0}, null).play_from(enemy, Vector2.LEFT)
				await ticks(gap)
			await seconds(0.5)
			between(enemy.position.x, 89.9, 114.0, str(order, gap))


func test_a_knock_changes_nothing_but_the_position():
	var nodes = [
		add(Node3D.new(), {scale = Vector3(-1, 1, 1)}),
		add(Node3D.new(), {rotation = Vector3(0, 0.7, 0), scale = Vector3.ZERO}),
		add(Node2D.new(), {scale = Vector2(-1, 1)}),
		boxed(CharacterBody2D.new(), Vector2.ONE, {scale = Vector2(-1, 1)}),
	]
	var before = nodes.map(func(node): return [node.rotation, node.scale])
	var unseen = add(Node2D.new(), {}, add(Node2D.new(), {scale = Vector2.ZERO}))
	for node in nodes + [unseen]:
		Heft.knock(node, Vector3.RIGHT if node is Node3D else Vector2.RIGHT)
	await seconds(0.3)
	equal(nodes.map(func(node): return [node.rotation, node.scale]), before)
	for node in nodes:
		near(node.position.x, 1.0, 1e-3)
	near(unseen.global_position, Vector2.ZERO, 1.0)


func test_a_hit_on_a_static_hitbox_or_a_bone_knocks_the_body_that_owns_it():
	for hitbox in [StaticBody3D.new(), AnimatableBody3D.new(), PhysicalBone3D.new()]:
		var enemy = add(CharacterBody3D.new())
		preset("heavy").play_from(add(hitbox, {}, add(Skeleton3D.new(), {}, enemy)), Vector3.LEFT)
		await seconds(0.6)
		near(enemy.position.x, 1.5, 1e-3, str(hitbox))


func test_a_hit_on_a_ragdolls_root_throws_the_ragdoll():
	var skeleton = add(Skeleton3D.new(), {}, add(CharacterBody3D.new()))
	for at in 2:
		skeleton.add_bone("b%d" % at)
		skeleton.set_bone_pose_position(at, Vector3.BACK * at)
	var simulator = add(PhysicalBoneSimulator3D.new(), {}, skeleton)
	var bones = []
	for at in 2:
		bones.append(boxed(PhysicalBone3D.new(), Vector3.ONE * 0.4, {}, simulator))
		bones[at].set("bone_name", "b%d" % at)
	await ticks(2)
	preset("heavy").play_from(skeleton.get_parent(), Vector3.LEFT)
	simulator.physical_bones_start_simulation()
	await seconds(0.4)
	for bone in bones:
		check(bone.linear_velocity.x > 5.0, str(bone.linear_velocity))


func test_a_hit_on_the_root_of_jointed_bodies_throws_them():
	var doll = add(Node2D.new())
	var limbs = [0, 1].map(
		func(at):
			return boxed(RigidBody2D.new(), Vector2(8, 8), {position = Vector2(0, at * 9)}, doll)
	)
	add(PinJoint2D.new(), {node_a = limbs[0].get_path(), node_b = limbs[1].get_path()}, doll)
	preset("heavy").play_from(doll, Vector2.LEFT)
	await seconds(0.3)
	equal(doll.position, Vector2.ZERO)
	check(limbs.all(func(limb): return limb.linear_velocity.x > 300.0))


func _floors():
	boxed(StaticBody3D.new(), Vector3(90, 1, 90), {position = Vector3.DOWN * 0.5})
	boxed(StaticBody2D.new(), Vector2(9000, 100), {position = Vector2.DOWN * 50})


## How high the finisher preset takes a victim, and how high it is in the end.
func _fly(victim, duration):
	var start = victim.position.y
	var top = 0.0
	var right = Vector3.RIGHT if victim is Node3D else Vector2.RIGHT
	preset("finisher").play_with(victim, {direction = right})
	for frame in frames_in(duration):
		await frames(1)
		top = maxf(top, absf(victim.position.y - start))
	return {top = top, end = victim.position.y - start}
