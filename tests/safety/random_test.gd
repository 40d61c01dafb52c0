# run: fps=60
# run: fps=45 export
# run: fps=144 jolt
extends "res://tests/support/suite.gd"
## Thousands of mixed calls, frees, reparents, pauses and scene changes, from fixed seeds.

const SCENERY = [
	"Camera2D",
	"Camera3D",
	"Sprite2D",
	"MeshInstance3D",
	"CharacterBody2D",
	"RigidBody2D",
	"RigidBody3D",
	"ColorRect",
]

var random = RandomNumberGenerator.new()
var nodes = []
var speed = 1.0
var impact = HeftImpact.new()
var handler_budget = 0


func test_it_always_ends_at_rest():
	for run in 4:
		random.seed = run + fps()
		var witness = boxed(
			RigidBody2D.new(), Vector2.ONE, {collision_layer = 0, collision_mask = 0}
		)
		var cameras = [shaker().camera, shaker(true).camera]
		for frame in 300:
			handler_budget = 4
			for action in 5:
				_act()
			await (ticks if random.randf() < 0.3 else frames).call(1)
		handler_budget = 0
		await frames(1)
		await _let_everything_end()
		equal([Engine.time_scale, Heft.time_scale, Heft.is_frozen()], [speed, speed, false])
		var height = witness.position.y
		await ticks(3)
		check(witness.position.is_finite() and witness.position.y > height, "physics runs")
		for node in _alive() + cameras:
			equal(node.process_mode, PROCESS_MODE_INHERIT)
			if node is Camera2D or node is Camera3D:
				equal([offset_of(node), node.rotation], [Vector2.ZERO, node.rotation * 0.0])
			if node is PhysicsBody2D or node is PhysicsBody3D or node is BridgePlank:
				check(node.transform.is_finite())
		for node in nodes + cameras:
			if is_instance_valid(node):
				node.free()


func _let_everything_end():
	get_tree().paused = false
	for node in _alive():
		for key in ["sustain", "continuous"]:
			if key in node:
				node.set(key, 0)
	await seconds(3)


func _alive():
	nodes = nodes.filter(func(node): return is_instance_valid(node) and node.is_inside_tree())
	return nodes


func _pick(options):
	return options[random.randi() % options.size()]


func _act():
	var node = _pick(_alive()) if _alive() else null
	var roll = random.randf()
	if not node or roll < 0.16:
		_spawn()
	elif roll < 0.19:
		node.free()
	elif roll < 0.21:
		node.queue_free()
	elif roll < 0.26:
		var parent = _pick(nodes + [self])
		if parent != node and not node.is_ancestor_of(parent):
			node.reparent(parent, false)
	elif roll < 0.28:
		# Unpausing inside a tick makes the engine log an error of its own, with or without Heft.
		get_tree().paused = (
			random.randf() < 0.3 or (get_tree().paused and Engine.is_in_physics_frame())
		)
	elif roll < 0.283:
		change_scene()
	elif roll < 0.3:
		speed = _pick([0.5, 1.0, 2.0])
		Heft.time_scale = speed
	else:
		_call(node)


func _spawn():
	var node = ClassDB.instantiate(_pick(NODES + SCENERY))
	if node is Camera2D:
		node.ignore_rotation = false
	if node is Node2D:
		node.position = Vector2(random.randf_range(-20, 20), random.randf_range(-20, 20))
	if node is PhysicsBody2D:
		boxed(node, Vector2(9, 9), {}, null)
	for signal_info in (
		ClassDB.class_get_signal_list(node.get_class(), true) if "auto_process" in node else []
	):
		node.connect(signal_info.name, _on_signal)
	var scene = get_tree().current_scene
	nodes.append(add(node, {}, _pick([self, scene if scene else self] + nodes.slice(-4))))


func _on_signal(_body = null, _speed = null):
	handler_budget -= 1
	if handler_budget > 0 and _alive():
		_call(_pick(nodes))


func _call(node):
	var amount = random.randf()
	var calls = [Heft.hold.bind(node, amount / 5), Heft.flash.bind(node), Heft.end_hold.bind(node)]
	if amount < 0.1:
		calls += [
			Heft.freeze.bind(amount, _pick([0.0, 0.001, 0.5])),
			Heft.release,
			Heft.rumble.bind(amount, amount)
		]
	if node is Node2D or node is Node3D:
		var vector = Vector2(amount, 1) if node is Node2D else Vector3(amount, 1, 0)
		calls += [
			Heft.squash.bind(node),
			Heft.vibrate.bind(node, 2.0, amount),
			Heft.number.bind(node, amount),
			Heft.shake.bind(node, amount)
		]
		calls += [
			Heft.shake_at.bind(node, amount, 300.0),
			Heft.knock.bind(node, vector),
			impact.play_from.bind(node, vector, amount / 2, "x")
		]
	if "auto_process" in node:
		calls += [node.step.bind(amount / 9)]
	if node is ScreenShake2D or node is ScreenShake3D:
		var cameras = nodes.filter(
			func(other):
				return (
					is_instance_valid(other)
					and other.is_class("Camera" + node.get_class().right(2))
				)
		)
		calls = (
			calls.slice(-2)
			+ [
				node.add_trauma.bind(amount),
				node.kick.bind(Vector2.ONE),
				node.stop,
				node.set_sustain.bind(amount)
			]
		)
		calls += [
			node.set_apply_mode.bind(random.randi() % 2),
			node.set_waveform.bind(random.randi() % 2),
			node.set_camera.bind(_pick(cameras + [null]))
		]
	elif node is HitStop:
		calls += [node.freeze.bind(amount / 9), node.release]
	elif node is BridgePlank:
		var planks = nodes.filter(
			func(other): return is_instance_valid(other) and other is BridgePlank
		)
		calls += [
			node.set_load.bind(amount, amount),
			node.set_link_up.bind(_pick(planks)),
			node.set_link_down.bind(_pick(planks + [null]))
		]
	elif node is Bridge2D:
		calls += [
			_cut.bind(node),
			node.repair,
			node.push.bind(Vector2.ZERO),
			node.set_view.bind(random.randi() % 2),
			node.set_plank_count.bind(1 + random.randi() % 9)
		]
	elif node is ShakeEmitter2D or node is ShakeEmitter3D:
		calls += [node.emit, node.set_continuous.bind(amount < 0.5)]
	_pick(calls).call()


## It has no planks if it adopted some and they have been freed since.
func _cut(bridge):
	if bridge.get_planks():
		bridge.cut(random.randi() % bridge.get_planks().size())
