# run: render
extends "res://tests/support/pixels.gd"
## The limit on flashing, judged from rendered frames.

const Checker = preload("res://tests/support/flash_checker.gd")
const PRESETS = ["parry", "blast", "first_person_hurt", "heavy", "hurt", "blow", "dash", "slash"]
const COLORS = [Color.WHITE, Color.RED, Color.BLACK, Color.GOLD]
const ALLOWED = 0.25

var random = RandomNumberGenerator.new()


func _enter_tree():
	# The presets are sized for this small window, as in a game that sets nothing.
	ProjectSettings.set_setting("heft/style/scale_2d", 0.0)


func test_no_storm_of_every_effect_passes_the_thresholds():
	for storm in 5:
		var worst = await _storm(storm, storm == 3, [0.1, 0.4, 1.0, 0.4, 0.4][storm], storm == 4)
		print("storm ", storm, ": ", worst)
		check(worst.general <= ALLOWED and worst.red <= ALLOWED, str(storm, worst))


func test_the_same_storm_passes_both_with_the_limit_off():
	Heft.max_flash_rate = 0.0
	var worst = await _storm(1, false, 0.4)
	# Among all the other colours, red is seldom pure.
	worst.red = (await _storm(4, false, 0.4, true)).red
	print("no limit: ", worst)
	check(worst.general > ALLOWED and worst.red > ALLOWED, str(worst))


func test_no_camera_shake_passes_them_over_hard_edges_however_long_or_wide_it_is():
	for way in ["no node", "node", "3d", "no limit"]:
		random.seed = 2
		Heft.max_flash_rate = 0.0 if way == "no limit" else 3.0
		var level = add(Node3D.new() if way == "3d" else Node2D.new())
		var figures = _cast(level, way == "3d")
		if way == "node":
			var wide = {max_offset = Vector2(60, 60), max_roll_degrees = 0.0}
			add(ScreenShake2D.new(), wide, get_viewport().get_camera_2d())
		var checker = Checker.new()
		for frame in 100:
			await frames(1)
			Heft.shake(figures[0], 1.0)
			checker.add_frame(await shot())
		print("shake, ", way, ": ", checker.worst)
		check(checker.worst.general > 0.0, way)
		equal(checker.worst.general > ALLOWED, way == "no limit", way)
		level.free()


func test_a_boss_and_its_own_sprite_share_one_limit_and_so_do_four_large_figures():
	var boss = add(Node2D.new())
	var parts = range(4).map(
		func(at): return _box(Rect2(at % 2 * 160, at / 2 * 120, 160, 120), boss)
	)
	for figures in [[boss, parts[3]], parts]:
		await seconds(1.2)
		var onsets = 0
		var last = 0.0
		for frame in 120:
			if frame % 10 == 0:
				Heft.flash(figures[frame / 10 % figures.size()])
			var image = await shot()
			image.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
			onsets += int(frame > 0 and image.get_pixel(0, 0).r > last + 0.1)
			last = image.get_pixel(0, 0).r
			await frames(1)
		between(onsets + 1, 5, 6)


func test_every_small_figure_of_a_crowd_flashes_every_time():
	await seconds(1.2)
	var crowd = range(192).map(func(at): return _box(Rect2(at % 16 * 20, at / 16 * 20, 16, 16)))
	var missed = 0
	for frame in 72:
		var hit = range(8).map(func(at): return crowd[(frame * 8 + at) * 77 % 192])
		hit.map(Heft.flash)
		var image = await shot()
		missed += hit.filter(func(box): return image.get_pixelv(box.position).r < 0.9).size()
		await frames(1)
	equal(missed, 0)


func test_a_light_a_script_s_drawing_and_a_sustained_vignette_cannot_strobe():
	var dark = add(CanvasModulate.new(), {color = Color(0.4, 0.4, 0.4)})
	var backdrop = add(Drawn.new())
	var lightning = {property = "color", peak = Color(2, 2, 2), duration = 0.08}
	var vignette = add(HeftVignette.new(), {duration = 0.02, width = 1.0}, null)
	var ways = [
		func(_beat): add(HeftProperty.new(), lightning, null).play(dark),
		func(beat): Heft.flash(backdrop if beat % 2 else self, Color(3, 3, 3), 0.04),
		func(beat): vignette.sustain(backdrop, beat % 2),
	]
	for way in ways:
		await seconds(1.2)
		var checker = Checker.new()
		for frame in 80:
			if frame % 5 == 0:
				way.call(frame / 5)
			checker.add_frame(await shot())
			await frames(1)
		between(checker.most_changes, 2, 6, str(ways.find(way)))
	Heft.clear(backdrop)


func test_a_vignette_stays_lit_under_steady_fire():
	await seconds(1.2)
	var player = add(Node2D.new())
	var plain = (await shot()).get_pixel(0, 0).r
	for frame in 100:
		await frames(1)
		if frame % 6 == 0:
			HeftVignette.new().play(player)
		check((await shot()).get_pixel(0, 0).r > plain + 0.2, str(frame))
	Heft.clear(player)


## Hits figures of every size for three seconds, with this chance in each frame.
func _storm(storm, in_3d, chance, is_red = false):
	random.seed = storm
	await seconds(1.2)
	var level = add(Node3D.new() if in_3d else Node2D.new())
	var figures = _cast(level, in_3d)
	var checker = Checker.new()
	for frame in 180:
		await frames(1)
		if random.randf() < chance:
			_strike(_pick(figures), in_3d, is_red)
		checker.add_frame(await shot())
	level.free()
	await seconds(1.0)
	return checker.worst


## A landscape with hard edges, a boss that has a part of its own, and figures down to tiny ones.
func _cast(level, in_3d):
	var boxes = [Rect2(-400, -300, 800, 300), Rect2(-400, 0, 800, 300), Rect2(-70, -70, 140, 140)]
	for side in [60, 60, 40, 40, 24, 24, 12, 12, 12]:
		var corner = Vector2(random.randf_range(-160, 120), random.randf_range(-120, 80))
		boxes.append(Rect2(corner, Vector2(side, side)))
	var shades = [Color(0.5, 0.65, 0.8), Color(0.1, 0.2, 0.1), Color(0.2, 0.1, 0.3)]
	var figures = []
	for at in boxes.size():
		var color = shades[at] if at < 3 else Color.from_hsv(random.randf(), 0.6, random.randf())
		var centre = boxes[at].get_center()
		var body = add(Node3D.new() if in_3d else Node2D.new(), {}, level)
		body.position = Vector3(centre.x, -centre.y, at * 4) / 20 if in_3d else centre
		var size = boxes[at].size / 20
		if in_3d:
			figures += [body, cube(color, {scale = Vector3(size.x, size.y, 0.1)}, body)]
		else:
			figures += [body, sprite(color, {scale = size}, body)]
	if in_3d:
		flat_camera().reparent(level)
	else:
		add(Camera2D.new(), {}, level)
	return figures.slice(4)


func _strike(victim, in_3d, is_red):
	if is_red:
		var wash = add(HeftScreenFlash.new(), {color = Color.RED, duration = 0.04}, null)
		_pick([Heft.flash.bind(victim, Color.RED, 0.04), wash.play.bind(victim)]).call()
		return
	var color = _pick(COLORS)
	var way = Vector2.from_angle(random.randf() * TAU)
	var options = {direction = Vector3(way.x, way.y, 0) if in_3d else way, text = 25}
	var effects = [
		add(HeftScreenFlash.new(), {color = color}, null),
		add(HeftVignette.new(), {color = color, width = random.randf()}, null),
		HeftImpactFrame.new(),
		HeftShockwave.new(),
		add(HeftAberration.new(), {mode = random.randi() % 2}, null),
		add(HeftDissolve.new(), {edge_color = color}, null),
		add(HeftAfterimages.new(), {color = color}, null),
		_pick([HeftNudge, HeftFlinch, HeftFling]).new(),
	]
	match random.randi() % 4:
		0:
			Heft.flash(victim, color, random.randf_range(0.02, 0.2))
		1:
			add(preset(_pick(PRESETS)).duplicate(), {sound = null}, null).play_with(victim, options)
		_:
			var effect = _pick(effects)
			effect.duration = random.randf_range(0.03, 0.4)
			effect.play_with(victim, options)


func _pick(choices):
	return choices[random.randi() % choices.size()]


func _box(rect, parent = self):
	var look = {color = Color(0.1, 0.1, 0.1), position = rect.position, size = rect.size}
	return add(ColorRect.new(), look, parent)


class Drawn:
	extends Node2D

	func _draw():
		draw_rect(Rect2(0, 0, 320, 240), Color(0.7, 0.7, 0.7))
