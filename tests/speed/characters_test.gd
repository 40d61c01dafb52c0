# run:
# run: interpolated fps=144
# run: 3d
# run: 3d jolt
extends "res://tests/support/suite.gd"
## Godot's own character templates, each at a speed of its own, side by side with one that has none.

const SPEEDS = [1.0, 0.05, 0.3, 0.7, 1.4, 2.5, 4.0]
const QUICK_SPEEDS = [1.0, 0.3, 0.7, 1.4, 2.5, 4.0]
const Hero2D = preload("res://tests/support/platformer.gd")
const Hero3D = preload("res://tests/support/platformer_3d.gd")


func test_a_jump_is_as_high_and_takes_the_time_that_the_speed_implies():
	_slab(StaticBody3D if _is_3d() else StaticBody2D)
	await _check_jumps(await _heroes(SPEEDS), SPEEDS)


func test_the_same_on_a_slope():
	_slab(StaticBody3D if _is_3d() else StaticBody2D, 0.3)
	await _check_jumps(await _heroes(QUICK_SPEEDS), QUICK_SPEEDS)


func test_the_same_from_a_platform_that_goes_sideways():
	var platform = _slab(AnimatableBody3D if _is_3d() else AnimatableBody2D)
	each(func(delta): platform.position += _vector(90, 0) * delta, true)
	await _check_jumps(await _heroes(QUICK_SPEEDS), QUICK_SPEEDS)


func test_a_run_up_a_slope_and_down_it_covers_the_same_ground():
	_slab(StaticBody3D if _is_3d() else StaticBody2D, 0.3)
	for direction in [1.0, -1.0]:
		var heroes = await _heroes(QUICK_SPEEDS, {floor_snap_length = _vector(12, 0).x})
		var starts = heroes.map(func(hero): return hero.position)
		var runs = {}
		for hero in heroes:
			hero.direction = direction
			hero.airborne_ticks = 0
		for tick in range(1, 282):
			await ticks(1)
			for at in heroes.size():
				if not runs.has(at) and (tick - 1) * QUICK_SPEEDS[at] >= 84 - 1e-6:
					runs[at] = heroes[at].position - starts[at]
					heroes[at].direction = 0.0
		for at in heroes.size():
			near(runs[at], runs[0], runs[0].length() * 0.05, str(QUICK_SPEEDS[at]))
			equal(heroes[at].airborne_ticks, 0, str(QUICK_SPEEDS[at]))
			heroes[at].free()


func test_it_keeps_its_place_on_a_platform_that_goes_every_way():
	var platform = _slab(AnimatableBody3D if _is_3d() else AnimatableBody2D)
	var heroes = await _heroes(SPEEDS)
	var places = heroes.map(func(hero): return hero.position - platform.position)
	for hero in heroes:
		hero.airborne_ticks = 0
	for velocity in [_vector(120, 0), _vector(0, 120), _vector(-60, -120), _vector(0, 0)]:
		for tick in 40:
			await ticks(1)
			platform.position += velocity / hertz()
	await ticks(3)
	for at in heroes.size():
		near(heroes[at].position - platform.position, places[at], _vector(3, 0).x, str(SPEEDS[at]))
		check(heroes[at].airborne_ticks <= heroes[0].airborne_ticks, str(SPEEDS[at]))


func test_a_slowed_platform_carries_its_slowed_rider():
	var both = add(Node.new())
	var platform = _slab(AnimatableBody3D if _is_3d() else AnimatableBody2D)
	var hero = (await _heroes([1.0]))[0]
	platform.reparent(both)
	hero.reparent(both)
	var move = func(delta): platform.position += _vector(100, 50) * delta
	await ticks(3)
	var place = hero.position - platform.position
	for speed in [0.25, 3.0]:
		Heft.set_speed(both, speed)
		await ticks(2)
		var start = platform.position
		var mover = each(move, true)
		mover.reparent(platform)
		await ticks(61)
		mover.free()
		await ticks(3)
		near(platform.position - start, _vector(100, 50) * speed, _vector(6, 0).x * speed)
		near(hero.position - platform.position, place, _vector(3, 0).x)


func test_a_body_whose_script_stops_sliding_is_not_moved():
	var platform = _slab(AnimatableBody3D if _is_3d() else AnimatableBody2D)
	var hero = (await _heroes([0.3]))[0]
	each(func(delta): platform.position += _vector(100, 0) * delta, true)
	await ticks(10)
	hero.set_physics_process(false)
	await ticks(1)
	await frames(2)
	var place = hero.position
	await ticks(20)
	await frames(2)
	near(hero.position, place, _vector(0.01, 0).x)


func test_it_crosses_a_bridge_in_the_time_that_its_speed_implies_and_jumps_as_high_there():
	var tops = []
	var times = []
	for speed in [1.0, 0.3, 3.0]:
		var level = add(Node.new())
		var bridge = Bridge3D.new() if _is_3d() else Bridge2D.new()
		if not _is_3d():
			bridge.view = Bridge2D.VIEW_SIDE
		add(bridge, {position = _vector(-300, 0), end_point = _vector(600, 0)}, level)
		for side in [-1, 1]:
			var bank = StaticBody3D.new() if _is_3d() else StaticBody2D.new()
			boxed(bank, _size(200, 40), {position = _vector(side * 400, -20)}, level)
		var hero = (await _heroes([speed], {position = _vector(-350, 22)}))[0]
		hero.direction = 1.0
		hero.airborne_ticks = 0
		var time = 0
		while hero.position.x < _vector(350, 0).x and time < 600:
			time += 1
			await ticks(1)
		times.append(time * speed)
		equal(hero.airborne_ticks, 0, str(speed))
		hero.direction = -1.0
		while hero.position.x > 0.0:
			await ticks(1)
		hero.direction = 0.0
		await seconds(3.0)
		tops.append((await _jumps([hero]))[0].height)
		level.free()
		hero.free()
	for at in [1, 2]:
		near(times[at], times[0], times[0] * 0.05)
		near(tops[at], tops[0], tops[0] * 0.05)


func test_slow_motion_passes_a_full_speed_hero_by_and_a_stop_does_not():
	_slab(StaticBody3D if _is_3d() else StaticBody2D)
	var heroes = await _heroes([1.0, 1.0, 2.0])
	var usual = (await _jumps([heroes[0]]))[0]
	heroes[0].add_to_group("heft_full_speed")
	heroes[2].add_to_group("heft_full_speed")
	Heft.slow_motion(0.25, 9.0)
	await frames(2)
	var jumps = await _jumps(heroes)
	for at in 3:
		near(jumps[at].height, usual.height, usual.height * [1e-3, 0.05, 0.05][at])
		near(jumps[at].ticks * [1.0, 0.25, 2.0][at], usual.ticks, [0.0, 2.5, 2.5][at])
	heroes[0].direction = 1.0
	Heft.hit_stop(0.2)
	await frames(2)
	var place = heroes[0].position
	await frames_at_60(6)
	equal(heroes[0].position, place)
	Heft.release()


func test_a_knock_and_a_launch_go_as_far_and_take_longer():
	_slab(StaticBody3D if _is_3d() else StaticBody2D)
	var speeds = [1.0, 0.25, 2.0]
	var heroes = await _heroes(speeds)
	var starts = heroes.map(func(hero): return hero.position)
	var ends = [0, 0, 0]
	var tops = [0.0, 0.0, 0.0]
	var reach = _vector(100, 0).x
	var blow = {knock_enabled = true, knock_duration = 0.4}
	for key in ["knock_distance", "launch_height"]:
		blow[key + ("_3d" if _is_3d() else "")] = reach
	for hero in heroes:
		bare_impact(blow).play_with(hero, {direction = _vector(1, 0)})
	for tick in 280:
		var before = heroes.map(func(hero): return hero.position)
		await ticks(1)
		for at in 3:
			tops[at] = maxf(tops[at], absf(heroes[at].position.y - starts[at].y))
			if absf(heroes[at].position.x - before[at].x) > reach * 1e-5:
				ends[at] = tick
	for at in 3:
		near(heroes[at].position.x - starts[at].x, reach, reach * 0.03)
		near(tops[at], reach, reach * 0.07)
		near(ends[at] * speeds[at], ends[0], 2.0)


func _check_jumps(heroes, speeds):
	var jumps = await _jumps(heroes)
	for at in heroes.size():
		near(jumps[at].height, jumps[0].height, jumps[0].height * 0.05, str(speeds[at]))
		near(jumps[at].ticks * speeds[at], jumps[0].ticks, jumps[0].ticks * 0.05, str(speeds[at]))


## Each one's height, and its time in the air in ticks of the tree.
func _jumps(heroes):
	var jumps = heroes.map(func(hero): return {from = hero.position.y, height = 0.0, ticks = 0.0})
	await ticks(1)
	for hero in heroes:
		hero.jump = true
	await ticks(1)
	for tick in 1200:
		for at in heroes.size():
			var rise = (heroes[at].position.y - jumps[at].from) * _vector(0, 1).sign().y
			jumps[at].height = maxf(jumps[at].height, rise)
			jumps[at].ticks += 0 if heroes[at].is_on_floor() else 1
		if heroes.all(func(hero): return hero.is_on_floor()):
			break
		await ticks(1)
	return jumps


## They do not touch one another.
func _heroes(speeds, properties = {}):
	var heroes = []
	for speed in speeds:
		var given = properties.merged({position = _vector(0, 26), collision_layer = 2})
		heroes.append(boxed(Hero3D.new() if _is_3d() else Hero2D.new(), _size(20, 40), given))
		if _is_3d():
			var capsule = {radius = 1.0 / 6, height = 2.0 / 3}
			heroes[-1].get_child(0).shape = add(CapsuleShape3D.new(), capsule, null)
	await ticks(30)
	for at in heroes.size():
		Heft.set_speed(heroes[at], speeds[at])
	await ticks(2)
	return heroes


func _slab(kind, slope = 0.0):
	var turn = Vector3(0, 0, slope) if _is_3d() else -slope
	return boxed(kind.new(), _size(3000, 40), {position = _vector(0, -20), rotation = turn})


func _is_3d():
	return "3d" in words


## From pixels, with y up.
func _vector(x, y):
	return Vector3(x, y, 0) / 60 if _is_3d() else Vector2(x, -y)


func _size(width, height):
	return Vector3(width, height, 30) / 60 if _is_3d() else Vector2(width, height)
