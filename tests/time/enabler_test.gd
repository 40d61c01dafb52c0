# run: render
extends "res://tests/support/suite.gd"
## A held enemy that runs only while it is on screen.


func test_it_ends_its_hold_as_its_enabler_wants_it():
	for in_3d in [false, true]:
		for path in [[0], [900], [900, 0], [900, 0, 900]]:
			var camera = (
				add(Camera3D.new(), {position = Vector3.BACK * 9}) if in_3d else add(Camera2D.new())
			)
			var enemy = add(Node3D.new() if in_3d else Node2D.new())
			add(
				VisibleOnScreenEnabler3D.new() if in_3d else VisibleOnScreenEnabler2D.new(),
				{},
				enemy
			)
			await frames(5)
			Heft.hold(enemy, 0.3)
			for x in path:
				camera.position.x = x
				await frames(4)
			await frames(20)
			equal(enemy.can_process(), path[-1] == 0, str(path))
			camera.position.x = 0
			await frames(4)
			check(enemy.can_process())
			camera.free()
			enemy.free()
