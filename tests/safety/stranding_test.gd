# run: debug
extends "res://tests/support/suite.gd"
## Whatever goes wrong, the game gets its time scale and its nodes back.


# needs: subprocess
func test_a_panic_in_every_step_of_any_feature():
	var output = run_apart("res://tests/safety/broken_features.gd")
	var features = ClassDB.instantiate("HeftTestFault").call("features")
	check(features.size() >= 10)
	for feature in features:
		check("a step of %s failed" % feature in output, feature + " did panic")
		check("with %s broken: 1.0 true" % feature in output, feature)


# needs: subprocess
func test_a_main_loop_that_is_not_a_scene_tree():
	var output = run_apart("res://tests/safety/other_main_loop.gd")
	check("at the end: 1.0 false" in output, output)
	check("Heft.freeze(): the main loop is not a SceneTree" in output, output)


func test_a_camera_script_may_stop_or_move_the_shake_from_its_own_notification():
	for in_3d in [false, true]:
		for action in ["stop", "set_camera", "step"]:
			var camera = add(Watchful3D.new() if in_3d else Watchful2D.new())
			var shake = add(ScreenShake3D.new() if in_3d else ScreenShake2D.new(), {}, camera)
			var arguments = {stop = [], set_camera = [shaker(in_3d).camera], step = [0.01]}
			camera.on_move = func():
				if shake.trauma < 0.9:
					shake.callv(action, arguments[action])
			camera.set_notify_local_transform(true)
			shake.add_trauma(1.0)
			await seconds(1)
			equal([offset_of(camera), camera.rotation], [Vector2.ZERO, camera.rotation * 0], action)


class Watchful2D:
	extends Camera2D
	var on_move

	func _init():
		ignore_rotation = false

	func _notification(what):
		if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			on_move.call()


class Watchful3D:
	extends Camera3D
	var on_move

	func _notification(what):
		if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			on_move.call()
