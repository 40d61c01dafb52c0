extends SceneTree
## For stranding_test.gd, which cannot panic in its own process without failing.


func _initialize():
	await process_frame
	var fault = ClassDB.instantiate("HeftTestFault")
	for feature in fault.call("features"):
		var enemy = Node.new()
		root.add_child(enemy)
		Heft.freeze(0.05)
		Heft.hold(enemy, 0.05)
		fault.call("break_feature", feature)
		for frame in 5:
			await process_frame
		print("with %s broken: %s %s" % [feature, Engine.time_scale, enemy.can_process()])
		fault.call("break_feature", "")
	quit()
