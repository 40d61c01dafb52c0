extends "res://tests/support/suite.gd"
## `cargo xtask bench`. docs/performance.md explains the method.

const PlainShake = preload("res://tests/bench/plain_shake.gd")
const PlainBridge = preload("res://tests/bench/plain_bridge.gd")
const ROUNDS = 7
const SHAKES = 1000


func _ready():
	print("%s, %d threads\n" % [OS.get_processor_name(), OS.get_processor_count()])
	await frames(1)
	await _shakes()
	await _idle()
	await _planks()
	await _planks_by_count()
	await _rider_in_a_large_level()
	await _impacts()
	get_tree().quit()


func _shakes():
	var times = await _compare(
		["empty", "plain", "heft", "floor"].map(func(kind): return _build_shakes.bind(kind)), 100
	)
	var net = times.map(func(time): return (time - times[0]) / SHAKES)
	print("An active shake, per node and frame, net of an empty node")
	print("  GDScript %.2f µs, Heft %.2f µs, the engine calls alone %.2f µs" % net.slice(1))
	_verdict(
		"%.1f× cheaper; the floor allows %.1f×; goal 3×" % [net[1] / net[2], net[1] / net[3]],
		net[1] / net[2] >= 3.0
	)


func _idle():
	var times = await _compare([_build_idle.bind(false), _build_idle.bind(true)], 4000)
	print("A frame with 1,000 each of idle shakes, hit-stops and settled planks")
	print("  plain nodes %.1f µs, Heft %.1f µs" % times)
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
		var gain = net[count][1] / net[count][2]
		_verdict(
			(
				"%.1f× cheaper; the floor allows %.1f×; goal 10×"
				% [gain, net[count][1] / net[count][3]]
			),
			gain >= 10.0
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


func _impacts():
	var impact = load("res://addons/heft/presets/heavy.tres")
	var level = add(Node2D.new())
	shaker(false, {}, level)
	var readings = []
	for frame in 5000:
		var victims = range(20).map(
			func(at): return add(CharacterBody2D.new(), {position = Vector2(at, 0)}, level)
		)
		for victim in victims:
			impact.play_from(victim, Vector2.DOWN, 1.0, frame % 100)
			victim.queue_free.call_deferred()
		await frames(1)
		if frame in [499, 4999]:
			readings.append([Performance.get_monitor(Performance.OBJECT_COUNT), _memory() / 1e6])
	print("100,000 impacts on as many victims")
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
