extends "res://tests/support/suite.gd"
## `cargo xtask bench`. docs/performance.md explains the method.

const PlainShake = preload("res://tests/bench/plain_shake.gd")
const PlainBridge = preload("res://tests/bench/plain_bridge.gd")
const PlainHit = preload("res://tests/bench/plain_hit.gd")
const Platformer = preload("res://tests/support/platformer.gd")
const Runner = preload("res://tests/support/platformer_3d.gd")
const HEAVY = preload("res://addons/heft/presets/heavy.tres")
const ART = preload("res://demo/art/slime.svg")
const ROUNDS = 7
const SHAKES = 1000
const VICTIMS = 50
## Long enough for a whole hit to play out.
const HIT_FRAMES = 55
## Name some after `--` to run only those.
const PARTS = [
	"hits",
	"figures",
	"volleys",
	"kills",
	"holds",
	"speeds",
	"shakes",
	"idle",
	"idle_riders",
	"planks",
	"planks_by_count",
	"rider_in_a_large_level",
	"bridge_looks",
	"bridges_in_3d",
	"following_decks",
	"crumbling",
	"impacts"
]


func _ready():
	print("%s, %d threads\n" % [OS.get_processor_name(), OS.get_processor_count()])
	await frames(1)
	var chosen = OS.get_cmdline_user_args()
	for part in PARTS:
		if chosen.is_empty() or part in chosen:
			await call("_" + part)
	get_tree().quit()


func _hits():
	var parts = {stop_mode = 0, knock_distance = 1.0, rumble_enabled = false}
	var impact = add(HEAVY.duplicate(), parts, null)
	var hits = [func(victim, _camera): impact.play_from(victim, Vector2(-9, 0)), PlainHit.hit]
	var net = await _cost_of_each_hit(hits, 1)
	print("A whole hit on one sprite, over its whole life")
	print("  Heft %.1f µs, GDScript Tweens %.1f µs" % net)
	_verdict("%.2f× the cost; goal 0.8×" % (net[0] / net[1]), net[0] <= 0.8 * net[1])


func _figures():
	var hits = [
		_flash_and_squash,
		func(victim, _camera): PlainHit.flash_and_squash(victim),
		func(victim, _camera): PlainHit.flash_and_squash_in_one(victim)
	]
	var net = await _cost_of_each_hit(hits, 8)
	print("A flash and a squash on a figure of 8 parts, over their whole life")
	print("  Heft %.1f µs, two eased Tweens on its root %.1f µs, one linear Tween %.1f µs" % net)
	var ratios = [net[0] / net[1], net[0] / net[2]]
	_verdict("%.1f× and %.1f× the cost; goal 3×" % ratios, ratios[1] <= 3.0)


func _volleys():
	var samples = [[], []]
	for turn in ROUNDS:
		for bars in 2:
			var level = add(Node2D.new())
			add(Camera2D.new(), {}, level)
			var crowd = range(2000).map(func(at): return _victim(at, 1, level))
			for enemy in crowd if bars else []:
				add(SubViewport.new(), {size = Vector2i(32, 4), disable_3d = true}, enemy)
			await frames(2)
			var start = Time.get_ticks_usec()
			for enemy in crowd:
				HEAVY.play_from(enemy, Vector2(-9, 0), 1.0, 12)
			samples[bars].append((Time.get_ticks_usec() - start) / 1000.0)
			level.free()
			Heft.release()
	for series in samples:
		series.sort()
	var times = samples.map(func(series): return series[ROUNDS / 2])
	print("A volley on 2,000 enemies")
	print("  plain %.1f ms, each with a SubViewport %.1f ms" % times)
	_verdict("%.2f× the cost; goal 1.5×" % (times[1] / times[0]), times[1] <= 1.5 * times[0])


func _kills():
	var samples = [[], []]
	for turn in ROUNDS:
		for dies in 2:
			var level = add(Node2D.new())
			add(Camera2D.new(), {}, level)
			var crowd = range(200).map(func(at): return _victim(at, 3, level))
			await frames(2)
			var start = Time.get_ticks_usec()
			for enemy in crowd:
				HEAVY.play_from(enemy, Vector2(-9, 0))
				if dies:
					enemy.queue_free()
			await frames(HIT_FRAMES)
			level.free()
			samples[dies].append((Time.get_ticks_usec() - start) / 1000.0)
	for series in samples:
		series.sort()
	var times = samples.map(func(series): return series[ROUNDS / 2])
	print("200 enemies of 3 sprites in one frame, until all is over and they are freed")
	print("  hit %.1f ms, killed %.1f ms" % times)
	_verdict("%.2f× the cost; goal 2×" % (times[1] / times[0]), times[1] <= 2.0 * times[0])


func _holds():
	var costs = []
	print("Holding a crowd of 20-node enemies in one frame, and letting them go, per enemy")
	for count in [100, 1000, 10000]:
		var level = add(Node2D.new())
		var crowd = range(count).map(func(at): return _victim(at, 18, level))
		var samples = []
		for turn in ROUNDS:
			var start = Time.get_ticks_usec()
			for enemy in crowd:
				Heft.hold(enemy, 0.01)
			await frames(2)
			samples.append(float(Time.get_ticks_usec() - start) / count)
		samples.sort()
		costs.append(samples[ROUNDS / 2])
		print("  among %d: %.0f µs" % [count, costs[-1]])
		level.free()
	_verdict(
		"%.1f× from first to last; goal linear, taken as 2×" % (costs[2] / costs[0]),
		costs[2] / costs[0] <= 2.0
	)


func _speeds():
	var crowds = [[200, 1.0], [200, 0.3], [2000, 1.0], [2000, 0.3]]
	var times = await _compare(crowds.map(func(crowd): return _build_patrol.bindv(crowd)), 30)
	print("A frame and a tick with walking, animated enemies")
	print("  200 at full speed %.0f µs, slowed %.0f µs; 2,000 %.0f µs, slowed %.0f µs" % times)
	_verdict("%.2f× the cost; goal 1.5×" % (times[1] / times[0]), times[1] <= 1.5 * times[0])
	var growth = [times[3] / times[1], times[2] / times[0]]
	_verdict(
		"ten times as many %.1f×; goal linear, as they are unslowed, %.1f×" % growth,
		growth[0] <= 1.2 * growth[1]
	)


func _shakes():
	var times = await _compare(
		["empty", "plain", "heft", "floor"].map(func(kind): return _build_shakes.bind(kind)), 100
	)
	var net = times.map(func(time): return (time - times[0]) / SHAKES)
	print("An active shake, per node and frame, net of an empty node")
	print("  GDScript %.2f µs, Heft %.2f µs, the engine calls alone %.2f µs" % net.slice(1))
	print("  %.1f× cheaper than GDScript" % (net[1] / net[2]))
	_verdict("%.1f× the engine calls alone; goal 2×" % (net[2] / net[3]), net[2] / net[3] <= 2.0)


func _idle():
	var times = await _compare([_build_idle.bind(false), _build_idle.bind(true)], 4000)
	print("A frame with 1,000 each of idle shakes, hit-stops and settled planks")
	print("  plain nodes %.1f µs, Heft %.1f µs" % times)
	_verdict("%.2f× the cost; goal 1.10×" % (times[1] / times[0]), times[1] / times[0] <= 1.1)


func _idle_riders():
	var times = await _compare(
		["Node2D", "BridgeRider"].map(func(kind): return _build_far_from_a_bridge.bind(kind)), 4000
	)
	print("A frame with 1,000 riders that stand far from a bridge")
	print("  plain nodes %.1f µs, riders %.1f µs" % times)
	_verdict("%.2f× the cost; goal 1.10×" % (times[1] / times[0]), times[1] / times[0] <= 1.1)


func _planks():
	var net = {}
	for count in [1000, 10000]:
		var times = await _compare(
			["empty", "plain", "heft", "floor"].map(
				func(kind): return _build_planks.bind(kind, count)
			),
			60000 / count + 10
		)
		net[count] = times.map(func(time): return time - times[0])
		print(
			(
				"%d moving planks with %d riders, per frame, net of walking the riders"
				% [count, count / 20]
			)
		)
		print(
			"  GDScript %.0f µs, Heft %.0f µs, the engine calls alone %.0f µs" % net[count].slice(1)
		)
		var cost = net[count][2] / net[count][3]
		var gain = net[count][1] / net[count][2]
		_verdict(
			"%.1f× cheaper than GDScript; %.1f× the engine calls; goal 2.5×" % [gain, cost],
			cost <= 2.5
		)
	var growth = [1, 2, 3].map(func(at): return net[10000][at] / net[1000][at])
	print("Ten times the planks and riders")
	print("  GDScript %.1f×, Heft %.1f×, the engine calls alone %.1f×" % growth)
	_verdict("goal linear, taken as 12×", growth[1] <= 12.0)


## Tells a cost that keeps growing from one that steps up once, when it outgrows the cache.
func _planks_by_count():
	var counts = [1000, 2000, 5000, 10000, 20000, 40000]
	var times = await _compare(
		counts.map(func(count): return _build_planks.bind("heft", count)), 20
	)
	print("Heft's frame, per moving plank")
	for at in counts.size():
		print("  among %d: %.2f µs" % [counts[at], times[at] / counts[at]])
	print("")


func _rider_in_a_large_level():
	var times = await _compare([_build_level.bind(1), _build_level.bind(300)], 500)
	print("A frame with one walking rider")
	print("  among 100 planks %.1f µs, among 30,000 in 300 bridges %.1f µs\n" % times)


func _bridge_looks():
	var times = await _compare(
		["modulate", "rope_color"].map(func(key): return _build_tinted_bridge.bind(key)), 200
	)
	print("A frame that tints a bridge of 2,000 planks")
	print("  by modulate %.1f µs, by rope_color %.1f µs\n" % times)


func _bridges_in_3d():
	var times = await _compare(
		["Node3D", "Bridge3D"].map(func(kind): return _build_gorges.bind(kind, 100, 0.0)), 1000
	)
	print("A frame with 100 settled Bridge3D")
	print("  plain nodes %.1f µs, Heft %.1f µs" % times)
	var builds = [0.0, 1.0].map(func(wind): return _build_gorges.bind("Bridge3D", 1, wind))
	times = await _compare(builds + [_build_hike.bind(0), _build_hike.bind(1)], 240)
	print("A frame and a tick with one Bridge3D of 20 planks, net of one that is still")
	var net = [times[1] - times[0], times[3] - times[2]]
	print("  in the wind %.0f µs, under a runner %.0f µs" % net)
	_verdict("%.1f× the cost; goal 3×" % (net[1] / net[0]), net[1] <= 3.0 * net[0])


func _following_decks():
	var times = await _compare([_build_crossings.bind(30), _build_crossings.bind(300)], 30)
	print("A frame and a tick with side-view bridges that each have a walker")
	print("  30 of them %.0f µs, 300 of them %.0f µs" % times)
	_verdict("%.1f× the cost; goal 12×" % (times[1] / times[0]), times[1] <= 12.0 * times[0])


func _crumbling():
	var bridge = add(Bridge2D.new(), {plank_count = 1000, end_point = Vector2(0, 8000)})
	var times = []
	for batch in 10:
		var start = Time.get_ticks_usec()
		for call in 1000:
			bridge.crumble_from(call, 0.01)
		times.append((Time.get_ticks_usec() - start) / 1000.0)
	bridge.free()
	print("crumble_from on 1,000 planks")
	print("  calls 1,001 to 2,000 %.1f µs each, the last of 10,000 %.1f µs" % [times[1], times[9]])
	_verdict("goal flat, taken as 1.5×", times[9] <= 1.5 * times[1])


func _impacts():
	var level = add(Node2D.new())
	shaker(false, {}, level)
	var kill = add(preset("kill").duplicate(), {sound = null}, null)
	var readings = []
	for frame in 5000:
		for victim in range(20).map(func(at): return _victim(at, 1, level)):
			(kill if frame % 2 else HEAVY).play_from(victim, Vector2.DOWN, 1.0, frame % 100)
			victim.queue_free.call_deferred()
		await frames(1)
		if frame in [499, 4999]:
			readings.append([Performance.get_monitor(Performance.OBJECT_COUNT), _memory() / 1e6])
	print("100,000 kills")
	print(
		(
			"  after 10,000: %d objects, %.1f MB; after 100,000: %d objects, %.1f MB"
			% (readings[0] + readings[1])
		)
	)
	_verdict(
		"goal flat, taken as 1 MB",
		readings[1][0] <= readings[0][0] and readings[1][1] - readings[0][1] < 1.0
	)
	Heft.release()


## The median microseconds a frame for each scene. The scenes take turns, round after round.
func _compare(builders, frame_count):
	var samples = builders.map(func(_builder): return [])
	for turn in ROUNDS:
		for at in builders.size():
			var level = add(Node2D.new())
			builders[at].call(level)
			await frames(40)
			var start = Time.get_ticks_usec()
			await frames(frame_count)
			samples[at].append(float(Time.get_ticks_usec() - start) / frame_count)
			level.free()
	for series in samples:
		series.sort()
	return samples.map(func(series): return series[ROUNDS / 2])


## The microseconds for one call of each hit and all that follows it, net of victims at rest.
func _cost_of_each_hit(hits, parts):
	var builders = ([null] + hits).map(func(hit): return _build_victims.bind(hit, parts))
	var times = await _compare(builders, 8 * HIT_FRAMES)
	return times.slice(1).map(func(time): return (time - times[0]) * HIT_FRAMES / VICTIMS)


func _build_victims(level, hit, parts):
	var camera = add(Camera2D.new(), {}, level)
	var victims = range(VICTIMS).map(func(at): return _victim(at, parts, level))
	var strike = func(_delta):
		if hit and Engine.get_process_frames() % HIT_FRAMES == 0:
			for victim in victims:
				hit.call(victim, camera)
	each(strike).reparent(level)


## A body with a shape and this many sprites.
func _victim(at, parts, level):
	var body = boxed(
		CharacterBody2D.new(), Vector2(9, 9), {position = Vector2(at % 100, at / 100) * 300}, level
	)
	var art = add(Sprite2D.new(), {texture = ART}, body)
	for part in parts - 1:
		add(Sprite2D.new(), {texture = ART}, art)
	return body


func _flash_and_squash(victim, _camera):
	Heft.flash(victim, Color.WHITE, 0.13)
	Heft.squash(victim, 0.35, 0.35)


func _build_patrol(level, count, speed):
	var clip = SpriteFrames.new()
	for frame in 4:
		clip.add_frame("default", ART)
	for at in count:
		var place = Vector2(at % 50 * 900, at / 50 * 200)
		boxed(StaticBody2D.new(), Vector2(800, 20), {position = place}, level)
		var start = {position = place + Vector2(-300, -30), direction = 0.3}
		var enemy = boxed(Platformer.new(), Vector2(20, 40), start, level)
		add(AnimatedSprite2D.new(), {sprite_frames = clip}, enemy).play()
		Heft.set_speed(enemy, speed)


func _build_far_from_a_bridge(level, kind):
	add(Bridge2D.new(), {}, level)
	for at in 1000:
		add(ClassDB.instantiate(kind), {position = Vector2(2000, 8 * at)}, level)


func _build_shakes(level, kind):
	var cameras: Array[Camera2D] = []
	for at in SHAKES:
		cameras.append(add(Camera2D.new(), {ignore_rotation = false}, level))
		match kind:
			"heft":
				add(ScreenShake2D.new(), {sustain = 1.0, noise_seed = at}, cameras[-1])
			"plain":
				add(PlainShake.new(), {}, cameras[-1])
			_:
				add(Node.new(), {}, cameras[-1])
	if kind == "floor":
		_run_floor(level, cameras, [] as Array[Node2D])


func _build_idle(level, heft):
	var bridge = add(Node2D.new(), {}, level)
	for at in 1000:
		add(HitStop.new() if heft else Node.new(), {}, level)
		add(ScreenShake2D.new() if heft else Node.new(), {}, add(Camera2D.new(), {}, level))
		add(BridgePlank.new() if heft else Node2D.new(), {position = Vector2(0, 8 * at)}, bridge)


func _build_planks(level, kind, count):
	var bridge = add(PlainBridge.new() if kind == "plain" else Node2D.new(), {}, level)
	var planks: Array[Node2D] = []
	var riders: Array[Node2D] = []
	for at in count:
		planks.append(
			add(
				BridgePlank.new() if kind == "heft" else Node2D.new(),
				{position = Vector2(0, 8 * at)},
				bridge
			)
		)
	for at in count / 20:
		riders.append(
			add(
				BridgeRider.new() if kind == "heft" else Node2D.new(),
				{position = Vector2(12, 160 * at + 80)},
				level
			)
		)
		add(Node2D.new(), {}, riders[-1])
	each(_pace.bind(riders)).reparent(level)
	if kind == "plain":
		add(bridge, {planks = planks, riders = riders}, null)
	elif kind == "floor":
		_run_floor(level, [] as Array[Camera2D], planks)


func _build_tinted_bridge(level, key):
	var bridge = add(Bridge2D.new(), {plank_count = 2000, end_point = Vector2(0, 20000)}, level)
	each(func(_delta): bridge.set(key, Color(randf(), 0, 0))).reparent(level)


func _build_gorges(level, kind, count, wind):
	for at in count:
		add(ClassDB.instantiate(kind), {position = Vector3(20 * at, 0, 0)}, level).set("wind", wind)


func _build_hike(level, rider_mask):
	add(Bridge3D.new(), {rider_mask = rider_mask, end_point = Vector3(8, 0, 0)}, level)
	var body = add(Runner.new(), {position = Vector3(1.5, 0.5, 0.3)}, level)
	add(
		CollisionShape3D.new(),
		{shape = add(CapsuleShape3D.new(), {radius = 0.3, height = 1.2}, null)},
		body
	)
	var turn = func(_delta):
		if absf(body.position.x - 4.0) > 2.0:
			body.direction = signf(4.0 - body.position.x)
	each(turn).reparent(level)


func _build_crossings(level, count):
	for at in count:
		var place = Vector2(at % 30, at / 30) * 600
		add(Bridge2D.new(), {view = 1, end_point = Vector2(384, 0), position = place}, level)
		var start = {position = place + Vector2(100, -20), direction = 0.3}
		boxed(Platformer.new(), Vector2(20, 40), start, level)


func _build_level(level, bridges):
	for at in bridges:
		add(
			Bridge2D.new(),
			{plank_count = 100, end_point = Vector2(0, 800), position = Vector2(500 * at, 0)},
			level
		)
	each(_pace.bind([add(BridgeRider.new(), {position = Vector2(20, 400)}, level)])).reparent(level)


func _pace(delta, riders):
	var step = Vector2(0, 60.0 * delta * (1 if Engine.get_process_frames() % 120 < 60 else -1))
	for rider in riders:
		rider.position += step


func _run_floor(level, cameras, planks):
	var calls = ClassDB.instantiate("HeftBenchFloor")
	calls.call("take", cameras, planks)
	each(func(_delta): calls.call("run")).reparent(level)


## Resident memory where the system tells it. The engine's own count leaves out Rust's heap.
func _memory():
	var status = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return (
		status.get_line().get_slice(" ", 1).to_int() * 4096
		if status
		else OS.get_static_memory_usage()
	)


func _verdict(text, met):
	print("  %s: %s\n" % [text, "met" if met else "MISSED"])
