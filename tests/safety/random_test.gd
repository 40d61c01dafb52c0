# run: fps=60
# run: fps=45 export
# run: fps=144 jolt
extends "res://tests/support/suite.gd"
## Thousands of mixed calls, frees, reparents, copies, pooling, pauses and scene changes, in
## several viewports and from signals and notifications too, from fixed seeds.

const SCENERY = [
	"Camera2D",
	"Camera3D",
	"Sprite2D",
	"MeshInstance3D",
	"CharacterBody2D",
	"RigidBody2D",
	"RigidBody3D",
	"ColorRect",
	"SubViewport",
]

var random = RandomNumberGenerator.new()
var nodes = []
var speed = 1.0
var impact = HeftImpact.new()
var rich = preset("finisher").duplicate()
var handler_budget = 0
var meddling = MeddlingEffect.new()
var effects = [
	meddling,
	HeftNudge.new(),
	HeftFlinch.new(),
	HeftFling.new(),
	HeftDissolve.new(),
	HeftAfterimages.new(),
	HeftShockwave.new(),
	HeftImpactFrame.new(),
	HeftMuffle.new(),
	HeftSlow.new(),
	add(HeftProperty.new(), {property = "editor_description", peak = "hit"}, null)
]
var vignette = HeftVignette.new()
var worker = Thread.new()
var handles = []
var pool = []
## The bridges that the engine has locked for something other than their own entering or leaving.
var locked = []


func test_it_always_ends_at_rest():
	expect_message("WARNING*no camera")
	Heft.shake(add(Node3D.new()), 0.5)
	meddling.meddle = _on_effect
	var sparks = PackedScene.new()
	sparks.pack(add(CPUParticles2D.new(), {emitting = false}))
	add(rich, {shake = preset("shakes/bump"), kick_angles = Vector3.ONE, max_trauma = 0.5}, null)
	var tone = add(AudioStreamWAV.new(), {data = PackedByteArray([0, 0])}, null)
	rich.set_meta("in_2d", add(rich.duplicate(), {scene = sparks, sound = tone}, null))
	var deltas = [get_process_delta_time()]
	get_tree().process_frame.connect(func(): deltas.assign([get_process_delta_time()]))
	each(func(delta): equal([delta], deltas, "no speed leaks to a later node"), false, 9)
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
			if frame % 30 == 0 and OS.has_feature("threads"):
				_restart_worker()
			await (ticks if random.randf() < 0.3 else frames).call(1)
		handler_budget = 0
		await frames(1)
		await _let_everything_end()
		equal(meddling.playing, 0, "every start has its finish")
		equal([Engine.time_scale, Heft.time_scale, Heft.is_frozen()], [speed, speed, false])
		var height = witness.position.y
		await ticks(3)
		check(witness.position.is_finite() and witness.position.y > height, "physics runs")
		var switches = get_tree().root.find_children("", "HeftSpeedSwitch", true, false)
		equal(switches.map(func(switch): return [switch.get_path(), Heft.get_speed(switch)]), [])
		for node in _alive() + cameras:
			equal([node.process_mode, Heft.get_speed(node)], [PROCESS_MODE_INHERIT, 1.0])
			if node is Camera2D or node is Camera3D:
				equal([offset_of(node), node.rotation], [Vector2.ZERO, node.rotation * 0.0])
			if node is PhysicsBody2D or node is PhysicsBody3D or node is BridgePlank:
				check(node.transform.is_finite())
		for camera in cameras:
			equal([Heft.sample_shake(camera)[0], Heft.sample_zoom(camera)], [Vector2.ZERO, 1.0])
		for node in nodes + cameras:
			if is_instance_valid(node):
				node.free()


func _restart_worker():
	if worker.is_started():
		worker.wait_to_finish()
	var work = func():
		for turn in 20:
			rich.sound_pitch_variation = rich.duplicate().sound_pitch_variation + 1e-4
	worker.start(work)


func _let_everything_end():
	if worker.is_started():
		worker.wait_to_finish()
	get_tree().paused = false
	Heft.cosmetic_only = false
	for handle in handles:
		handle.fade_out()
	while pool:
		_unpool()
	for node in _alive():
		for key in ["sustain", "continuous"]:
			if key in node:
				node.set(key, 0)
		Heft.set_speed(node, 1.0)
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
			_enlist(node)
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
	elif roll < 0.33:
		_copy(node)
	elif roll < 0.36:
		node.get_parent().remove_child(node)
		pool.append(node)
	elif roll < 0.39 and pool:
		_unpool()
	else:
		_call(node)


func _copy(node):
	if node.find_children("*", "", true, false).size() < 40:
		_enlist(add(node.duplicate(DUPLICATE_GROUPS | DUPLICATE_SCRIPTS), {}, _home()))


func _unpool():
	var node = pool.pop_back()
	if is_instance_valid(node):
		_enlist(add(node, {}, _home()))


func _enlist(node):
	if not node in nodes:
		nodes.append(node)
	for child in node.get_children():
		if not (child is CollisionShape2D or child is CollisionShape3D or child is Meddler):
			_enlist(child)


func _home():
	var scene = get_tree().current_scene
	return _pick([self, scene if scene else self] + _alive().slice(-4))


func _spawn():
	var node = ClassDB.instantiate(_pick(NODES + SCENERY))
	if node is Camera2D:
		node.ignore_rotation = false
	if node is Node2D:
		node.position = Vector2(random.randf_range(-20, 20), random.randf_range(-20, 20))
	if node is PhysicsBody2D:
		boxed(node, Vector2(9, 9), {}, null)
	elif node is PhysicsBody3D:
		boxed(node, Vector3.ONE / 2, {position = Vector3(0, 0.3, -random.randf())}, null)
	for signal_info in (
		ClassDB.class_get_signal_list(node.get_class(), true) if "auto_process" in node else []
	):
		node.connect(signal_info.name, _on_signal)
	if node.get_class() == "Sprite2D":
		node.set_script(Nosy)
		node.meddle = _on_signal
	if node is SubViewport:
		node.world_2d = get_viewport().world_2d
	if random.randf() < 0.3:
		add(Meddler.new(), {meddle = _on_notification}, node)
	nodes.append(add(node, {}, _home()))


func _on_signal(_body = null, _speed = null):
	handler_budget -= 1
	if handler_budget > 0 and _alive():
		_call(_pick(nodes))


func _on_effect(hit):
	if hit.victim and hit.victim.is_inside_tree() and random.randf() < 0.02:
		hit.victim.queue_free()
	elif random.randf() < 0.1:
		_on_signal()


## Half of the time it acts on the very node that is entering, leaving or being disabled.
func _on_notification(parent, is_crossing):
	handler_budget -= 1
	if handler_budget > 0 and _alive():
		var before = locked
		locked = locked + nodes.filter(func(node): return node.is_ancestor_of(parent))
		locked += [] if is_crossing else [parent]
		_call(parent if parent.is_inside_tree() and random.randf() < 0.5 else _pick(nodes))
		locked = before


func _call(node):
	if (node is Bridge2D or node is Bridge3D) and node in locked:
		return
	var amount = random.randf()
	var calls = [Heft.hold.bind(node, amount / 5), Heft.flash.bind(node), Heft.end_hold.bind(node)]
	calls += [
		Heft.set_speed.bind(node, _pick([0.0, 0.05, 0.5, 1.0, 2.0, 4.0]), _pick([0.0, amount])),
		_pick([node.add_to_group, node.remove_from_group]).bind("heft_full_speed"),
	]
	if amount < 0.1:
		calls += [
			Heft.freeze.bind(amount, _pick([0.0, 0.001, 0.5])),
			Heft.hit_stop.bind(amount, amount < 0.02),
			Heft.clear.bind(node),
			Heft.release,
			Heft.slow_motion.bind(amount * 9, amount),
			Heft.set_cosmetic_only.bind(amount < 0.01),
			Heft.set_number_sum_time.bind(amount * 5),
			ProjectSettings.set_setting.bind("heft/style/pixel_art", amount < 0.03),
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
			Heft.shake_node.bind(node, amount),
			Heft.punch_zoom.bind(node, amount),
			Heft.is_action_just_pressed.bind(node, &"special"),
			node.add_to_group.bind("heft_steady"),
			_play_shake.bind(node, amount),
			_play_rich.bind(node, amount),
			_pick(effects).play.bind(node, amount),
			meddling.play.bind(node),
			vignette.sustain.bind(node, amount),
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
		if node is ScreenShake3D:
			calls.append(node.kick_angles.bind(Vector3.ONE * amount))
	elif node is HeftPlayer:
		var targets = _alive().filter(func(other): return other is Node2D)
		calls += [_play_from_a_player.bind(node, _pick(targets))] if targets else []
	elif node is HitStop:
		calls += [node.freeze.bind(amount / 9), node.release]
	elif node is BridgePlank:
		var planks = nodes.filter(
			func(other): return is_instance_valid(other) and other is BridgePlank
		)
		calls += [
			node.set_load.bind(amount, amount),
			node.set_link_up.bind(_pick(planks + [node])),
			node.set_link_down.bind(_pick(planks + [null]))
		]
	elif node is Bridge2D or node is Bridge3D:
		calls += _bridge_calls(node, amount)
	elif node is ShakeEmitter2D or node is ShakeEmitter3D:
		calls += [node.emit, node.set_continuous.bind(amount < 0.5)]
		calls.append(node.set_shake.bind(_pick([null, preset("shakes/engine")])))
	_pick(calls).call()


func _bridge_calls(bridge, amount):
	var calls = [
		_damage.bind(bridge),
		_damage.bind(bridge),
		bridge.repair,
		bridge.push.bind(bridge.end_point * amount),
		bridge.set_plank_count.bind(1 + random.randi() % 9),
		bridge.set_wind.bind(_pick([0.0, amount])),
		bridge.set_crumble_delay.bind(amount / 9),
		bridge.set_max_weight.bind(amount * 3),
	]
	if bridge is Bridge2D:
		calls += [
			bridge.set_view.bind(random.randi() % 2),
			bridge.set_side_collider_follows.bind(amount < 0.7),
			bridge.set_side_rest_sag.bind(amount * 30),
			bridge.set_y_sort_enabled.bind(amount < 0.5),
			_rebuild.bind(bridge)
		]
	return calls


func _play_shake(node, amount):
	handles.append(Heft.play_shake(node, preset(_pick(["shakes/handheld", "shakes/bump"])), amount))
	_pick(handles).fade_out(amount)


func _play_rich(node, amount):
	var own = rich.get_meta("in_2d") if node is Node2D else rich
	own.stop_mode = random.randi() % 4
	own.play_with(
		node,
		{
			attacker = _pick(_alive()),
			camera = _pick(nodes + [null]),
			strength = amount / 2,
			text = 1
		}
	)


func _play_from_a_player(player, target):
	add(player, {impact = impact, target = target, art = _pick(_alive()), strength = 0.3}, null)
	player.play_from(target.get_parent() if target.get_parent() is Node2D else Vector2.ONE)


func _rebuild(bridge):
	bridge.plank_count = 1 + random.randi() % 9
	bridge.get_planks()


## It has no planks if it adopted some and they have been freed since.
func _damage(bridge):
	var count = bridge.get_planks().size() if bridge is Bridge2D else 1
	if count:
		bridge.call(_pick(["cut", "break_plank", "crumble_from"]), random.randi() % count)


class MeddlingEffect:
	extends HeftEffect
	var meddle
	var playing = 0

	func _start(hit):
		playing += 1
		meddle.call(hit)

	func _update(hit, _progress):
		meddle.call(hit)

	func _finish(hit):
		playing -= 1
		meddle.call(hit)


## Calls back whenever anything reads one of its properties by name.
class Nosy:
	extends Sprite2D
	var meddle

	func _get(_property):
		if meddle:
			meddle.call()


class Meddler:
	extends Node
	var meddle

	func _notification(what):
		var moments = [
			NOTIFICATION_ENTER_TREE,
			NOTIFICATION_READY,
			NOTIFICATION_EXIT_TREE,
			NOTIFICATION_DISABLED,
			NOTIFICATION_ENABLED
		]
		if meddle and what in moments:
			meddle.call(get_parent(), what in moments.slice(0, 3))
