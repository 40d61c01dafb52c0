extends SceneTree
## Prints one ripple of each view under a running body, for rates_test.gd to compare.


func _initialize():
	var scenery = load("res://tests/support/bridges.gd").new()
	root.add_child(scenery)
	physics_interpolation = "interpolation" in OS.get_cmdline_user_args()
	var rate = OS.get_cmdline_user_args()[0].to_int()
	await process_frame
	var above = scenery.add(Bridge2D.new(), {position = Vector2(2000, 0)})
	var walker = scenery.boxed(CharacterBody2D.new(), Vector2.ONE, {position = Vector2(2020, -60)})
	var side = scenery.crossing()
	var runner = scenery.player(Vector2(-120, -0.05))
	var riders = [walker, runner].map(func(body): return scenery.rider_at(Vector2.ZERO, {}, body))
	var planks = [above.get_planks()[6], side.get_planks()[6]]
	scenery.each(_move.bind(walker, runner), true, -1)
	var rows = []
	var time = 0.0
	for frame in range(1, 3 * rate):
		rows.append(
			[
				planks[0].sink,
				planks[0].tilt_degrees,
				riders[0].sink,
				riders[0].tilt_degrees,
				planks[1].sink,
				riders[1].sink,
				time
			]
		)
		time += root.get_process_delta_time()
		await process_frame
	print("rows ", JSON.stringify(rows))
	quit()


func _move(delta, walker, runner):
	var started = Engine.get_physics_frames() > 20
	walker.position.y += 100.0 * delta if started else 0.0
	runner.direction = 1.0 if started else 0.0
