extends "res://tests/support/decks.gd"
## Two real games over ENet on the loopback address, and bridges under Heft.cosmetic_only.


# needs: subprocess
func test_each_peer_keeps_its_time_and_moves_only_its_own():
	var server = _start(0)
	var line = ""
	while not line.begins_with("port ") and OS.is_process_running(server.pid):
		line = server.stdio.get_line()
	for game in [_start(line.to_int()), server]:
		var said = []
		while game.stdio.get_error() == OK:
			said.append(game.stdio.get_line())
		equal(game.stderr.get_line(), "")
		for wanted in [
			"before: false",
			"online: [false, [true, false], [true, false]]",
			"set on: [false, [false, false], [false, false]]",
			"set off: [true, [true, true], [true, true]]",
		]:
			check(wanted in said, "%s in %s" % [wanted, said])


func test_a_bridge_moves_no_body_but_is_still_drawn_sagging():
	for dimension in ["2d", "3d"]:
		words = [dimension]
		var scene = level()
		var bridge = gorge({}, scene)
		Heft.cosmetic_only = true
		var body = await standing_hero(LENGTH / 2, 0, false, scene)
		await seconds(1)
		near(pixels(body.position).y, 0.0, 0.5, dimension)
		check(top_of(bridge, 8).y > DEPTH / 2, dimension)
		for is_on in [false, true]:
			Heft.cosmetic_only = is_on
			await seconds(1)
			near(pixels(body.position).y, 0.0 if is_on else DEPTH, 0.5 if is_on else 4.0, dimension)
		scene.free()


func _start(port):
	var project = ProjectSettings.globalize_path("res://")
	var arguments = ["--headless", "--path", project, "-s", "res://tests/online/peer.gd", "--"]
	return OS.execute_with_pipe(OS.get_executable_path(), arguments + [str(port)])
