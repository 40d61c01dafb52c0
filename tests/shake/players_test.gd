extends "res://tests/support/suite.gd"
## Which cameras feel a hit: split screens, SubViewports and minimaps.

const PRESETS = "res://addons/heft/presets/%s.tres"


func test_a_player_shakes_the_camera_that_it_carries_into_a_custom_viewport():
	var views = [_view(), _view()]
	var players = [
		add(CharacterBody2D.new(), {}, views[0]), add(CharacterBody2D.new(), {}, views[0])
	]
	var shakes = players.map(func(player): return shaker(false, {}, player))
	shakes[1].camera.custom_viewport = views[1]
	shakes[1].camera.make_current()
	for at in 2:
		var hurtbox = add(Area2D.new(), {}, players[at])
		for source in [
			players[at], shakes[at].camera, hurtbox, add(Node2D.new(), {}, shakes[at].camera)
		]:
			equal(_shaken_by(source, shakes), [at])
		equal(_shaken_by(views[at], shakes, false), [at])
	equal(_shaken_by(self, shakes, false), [0, 1], "the game's root:")


func test_the_views_that_show_a_node_feel_it_or_else_the_nearest():
	for in_3d in [false, true]:
		for level_is_in_a_view in [false, true]:
			var views = [_view(), _view()]
			var shakes = views.map(func(view): return shaker(in_3d, {}, view))
			for at in 2:
				shakes[at].camera.position = _point(in_3d, 300 * at, 200)
			await frames(2)
			for row in [[0, [0]], [150, [0, 1]], [300, [1]], [9000, [1]], [-9000, [0]]]:
				var foe = _node(in_3d, row[0], views[0] if level_is_in_a_view else self)
				equal(_shaken_by(foe, shakes), row[1], "at %d:" % row[0])
			views.map(func(view): view.free())


func test_a_camera_in_a_subviewport_shows_a_level_in_the_main_tree():
	for in_3d in [false, true]:
		var shake = shaker(in_3d, {}, _view())
		equal(_shaken_by(_node(in_3d, 0), [shake]), [0])
		equal(_shaken_by(add(Control.new(), {}, add(CanvasLayer.new())), [shake]), [0], "a HUD:")
		shake.get_viewport().free()


func test_a_minimap_beside_a_main_view_is_left_alone():
	for in_3d in [false, true]:
		for main_is_the_window in [true, false]:
			for is_carried in [false, true]:
				var level = add(Node.new())
				var player = _node(in_3d, 0, level)
				var main = shaker(in_3d, {}, level if main_is_the_window else _view({}, level))
				main.camera.position = _point(in_3d, 5000, 200)
				var map = _view({size = Vector2i(16, 16)}, player if is_carried else level)
				add(
					Camera3D.new() if in_3d else Camera2D.new(),
					{position = _point(in_3d, 0, 200)},
					map
				)
				await frames(2)
				equal(_shaken_by(player, [main]), [0])
				Heft.shake_at(player, 1.0, 9000.0)
				await frames(2)
				equal([main.trauma > 0.0, Heft.sample_shake(map)[0]], [true, Vector2.ZERO])
				level.free()


func test_the_view_of_a_gun_in_the_hand_is_left_alone():
	var player = add(CharacterBody3D.new())
	var main = shaker(true, {}, player)
	var look = {size = get_viewport().get_visible_rect().size, transparent_bg = true}
	var gun = shaker(true, {}, _view(look, add(SubViewportContainer.new(), {}, main.camera)))
	for source in [player, _node(true, 0)]:
		equal(_shaken_by(source, [main, gun]), [0])


func test_a_view_that_culls_a_node_or_is_switched_off_does_not_show_it():
	var views = [_view(), _view()]
	var shakes = views.map(func(view): return shaker(true, {}, view))
	var foe = add(Node3D.new(), {position = Vector3.FORWARD})
	add(MeshInstance3D.new(), {layers = 2}, foe)
	shakes[0].camera.cull_mask = 1
	equal(_shaken_by(foe, shakes), [1])
	views[1].render_target_update_mode = SubViewport.UPDATE_DISABLED
	equal(_shaken_by(foe, shakes), [0])


func test_a_blast_is_felt_by_distance_whether_or_not_the_camera_listens():
	for in_3d in [false, true]:
		for listening in [true, false]:
			for row in [[90000, 0.0], [20 if in_3d else 600, 0.5]]:
				var shake = shaker(in_3d, {listening = listening})
				await seconds(3)
				load(PRESETS % "explosion").play(_node(in_3d, row[0]))
				equal(Heft.is_frozen(), row[1] > 0.0)
				near(Input.get_joy_vibration_strength(0).x, row[1])
				equal(shake.trauma > 0.0, listening and row[1] > 0.0)
				shake.camera.free()


func test_a_camera_or_its_custom_viewport_may_be_freed_behind_the_engines_back():
	# A duplicate keeps its groups, so the first viewport ends up pointing at the second camera.
	var views = [_view(), _view()]
	var one = add(Node2D.new(), {}, views[0])
	add(Camera2D.new(), {}, one)
	var two = add(one.duplicate(), {}, views[1])
	add(ShakeEmitter2D.new(), {continuous = true})
	await frames(1)
	one.free()
	two.free()
	var shake = shaker()
	Heft.freeze(0.05)
	for frame in 30:
		add(ClassDB.instantiate(["Sprite2D", "Label", "Area2D"][frame % 3]))
		Heft.number(add(Node2D.new(), {}, views[0]), 1)
		await frames(1)
	equal([Engine.time_scale, shake.trauma > 0.0], [1.0, true])


func test_a_large_texture_that_is_not_on_screen_is_no_player():
	var main = shaker(true, {}, _on_screen(Rect2(0, 0, 1, 1)))
	var fog = shaker(true, {}, _view({size = Vector2i(4096, 4096)}))
	equal(_shaken_by(_node(true, 0), [main, fog]), [0])


func test_a_window_camera_that_split_screen_covers_is_no_player():
	var shakes = [shaker(true)]
	for at in 4:
		shakes.append(shaker(true, {}, _on_screen(Rect2(at % 2 * 0.5, (at >> 1) * 0.5, 0.5, 0.5))))
		shakes[-1].camera.position = _point(true, 100 * at, 5)
	equal(_shaken_by(_node(true, 100), shakes), [2])


func test_a_small_view_that_is_scaled_up_outranks_a_minimap():
	var size = Vector2i(get_viewport().get_visible_rect().size / 4)
	var main = shaker(true, {}, _view({size = size}))
	var map = shaker(true, {}, _on_screen(Rect2(0, 0, 0.25, 0.25)))
	[main, map].map(func(shake): shake.camera.position.z = 5)
	equal(_shaken_by(_node(true, 0), [main, map]), [0])


func _on_screen(share):
	var screen = get_viewport().get_visible_rect().size
	var holder = add(SubViewportContainer.new(), {position = share.position * screen})
	return _view({size = Vector2i(share.size * screen)}, holder)


## The indices of the shakes that `Heft.shake` reaches. An impact has to reach the same ones.
func _shaken_by(source, shakes, with_impact = true):
	var reached = []
	for hit in [Heft.shake.bind(source, 0.5), _impact.bind(source)].slice(
		0, 2 if with_impact else 1
	):
		hit.call()
		reached.append(range(shakes.size()).filter(func(at): return shakes[at].trauma > 0.0))
		shakes.map(func(shake): shake.stop())
	equal(reached[-1], reached[0], "an impact")
	return reached[0]


func _impact(victim):
	load(PRESETS % "recoil").duplicate().play(victim)


func _view(properties = {}, parent = self):
	var shared = {world_2d = get_viewport().world_2d, size = Vector2i(400, 300)}
	return add(SubViewport.new(), properties.merged(shared), parent)


func _point(in_3d, x, back = 0):
	return Vector3(x, 0, back) if in_3d else Vector2(x, 0)


func _node(in_3d, x, parent = self):
	return add(Node3D.new() if in_3d else Node2D.new(), {position = _point(in_3d, x)}, parent)
