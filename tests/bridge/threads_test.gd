# run: 3d threaded
# run: 3d threaded jolt
# run: 3d render render-thread
extends "res://tests/support/decks.gd"
## A Bridge3D in an engine that runs physics or drawing on another thread.


func test_a_repaired_plank_waits_for_a_body_that_is_halfway_through():
	var bridge = gorge()
	bridge.break_plank(7)
	await ticks(5)
	var body = boxed(CharacterBody3D.new(), Vector3.ONE * 0.3, {position = point(180, 0)})
	await ticks(5)
	bridge.repair()
	var aside = Vector3.BACK * 0.6
	var ray = PhysicsRayQueryParameters3D.create(point(180, -9) + aside, point(180, 9) + aside)
	var is_solid = []
	for turn in 2:
		await ticks(10)
		is_solid.append(not bridge.get_world_3d().direct_space_state.intersect_ray(ray).is_empty())
		body.position.y = -9.0
	equal(is_solid, [false, true])


## The runner fails a run that crashes as it quits.
func test_a_bridge_may_be_on_screen_at_exit():
	var scene = Node3D.new()
	for node in [Camera3D.new(), DirectionalLight3D.new(), Bridge3D.new()]:
		scene.add_child(node)
	scene.get_child(0).position.z = 3.0
	add(scene)
	await frames(20)
	check(scene.get_child(2).get_plank_transform(10).origin.y < 0.0)
