# run: fps=60
# run: fps=60 export
extends "res://tests/support/suite.gd"
## A signal handler may do anything, in the editor's binary and in a release export.

const SOURCES = [
	["ScreenShake2D", "started", "call"],
	["ScreenShake2D", "started", "assign"],
	["ScreenShake2D", "settled", "auto"],
	["ScreenShake3D", "settled", "step"],
	["HitStop", "started", "call"],
	["HitStop", "finished", "auto"],
	["HitStop", "finished", "step"],
	["BridgePlank", "started", "step"],
	["BridgePlank", "stepped_on", "auto"],
	["Bridge2D", "started", "step"],
	["Bridge2D", "rider_entered", "auto"],
	["Bridge2D", "plank_broke", "auto"],
	["Bridge3D", "rider_entered", "auto"],
	["Bridge3D", "plank_broke", "step"],
]


func test_the_binary_is_the_one_asked_for():
	equal(OS.has_feature("template_release"), "export" in words)


func test_calling_back():
	await _with_each_source(_call_everything)


func test_queueing_the_emitter_for_deletion():
	await _with_each_source(func(emitter): emitter.queue_free())


func test_freeing_the_parent_at_once():
	await _with_each_source(_free_parent)


func test_freeing_the_emitter_at_once():
	# The editor's binary refuses to free an object from inside its own signal.
	await _with_each_source(_free_parent if OS.is_debug_build() else _free_emitter)


func test_changing_scene():
	await _with_each_source(func(_emitter): change_scene())


func test_a_handler_may_free_the_victim_in_the_middle_of_an_impact():
	var shake = shaker()
	for trigger in [shake.started, Heft.freeze_started]:
		var victim = add(CharacterBody2D.new())
		trigger.connect(func(): victim.free(), CONNECT_ONE_SHOT)
		HeftImpact.new().play_from(victim, Vector2.LEFT, 1.0, "9")
		await frames(60)
		check(not is_instance_valid(victim))


func test_a_script_with_its_own_callbacks_does_not_switch_the_effect_off():
	var scripted = {}
	for kind in ["ScreenShake2D", "HitStop", "BridgePlank", "BridgeRider", "Bridge2D"]:
		var script = GDScript.new()
		script.source_code = "extends %s\n" % kind
		for callback in [
			"_ready()",
			"_enter_tree()",
			"_process(_delta: float)",
			"_physics_process(_delta: float)",
			"_notification(_what: int)"
		]:
			script.source_code += "func %s -> void:\n\tpass\n" % callback
		script.reload()
		scripted[kind] = add(
			script.new(),
			{},
			add(Camera2D.new(), {ignore_rotation = false, position = Vector2(0, 2)})
		)
	scripted.ScreenShake2D.add_trauma(1.0)
	scripted.HitStop.freeze(0.05)
	await frames(20)
	check(scripted.ScreenShake2D.camera.offset != Vector2.ZERO and time_scale() == 1.0)
	check(scripted.BridgeRider.sink > 0.0 and scripted.Bridge2D.get_planks().size() == 16)


func _with_each_source(handler):
	for source in SOURCES:
		get_tree().unload_current_scene()
		var scene = current_scene()
		var camera = (
			Camera3D.new()
			if "3D" in source[0]
			else add(Camera2D.new(), {ignore_rotation = false}, null)
		)
		var emitter = add(
			ClassDB.instantiate(source[0]),
			{auto_process = source[2] != "step"},
			add(camera, {}, scene)
		)
		var heard = record(emitter, [source[1]])
		var finished = []
		var handle = func(_body = null):
			handler.call(emitter)
			finished.append(true)
		emitter.connect(source[1], handle, CONNECT_ONE_SHOT)
		add(BridgeRider.new(), {position = Vector2(0, 2)}, scene)
		add(BridgeRider3D.new(), {position = Vector3(0, 0, -0.1)}, scene)
		if source[1] == "plank_broke":
			emitter.break_plank(5)
		_trigger(emitter, source[2])
		await frames(30)
		check(heard.size() > 0, str(source))
		equal(finished, [true], "the handler ran to its end, for %s:" % [source])
		if is_instance_valid(emitter) and emitter is HitStop and not emitter.auto_process:
			# Only a step counts its freeze down, and the handler may have begun another.
			emitter.step(1.0)
		equal([time_scale(), Heft.is_frozen()], [1.0, false], "with no release, %s:" % [source])
		if is_instance_valid(camera) and not is_instance_valid(emitter):
			equal(offset_of(camera), Vector2.ZERO, str(source))


func _trigger(emitter, how):
	if emitter is HitStop:
		emitter.freeze(0.05)
	elif how == "assign":
		emitter.trauma = 0.2
	elif not (emitter is Node2D or emitter is Bridge3D):
		emitter.add_trauma(0.2)
	if how == "step":
		emitter.step(0.5)


func _free_parent(emitter):
	_free(emitter, emitter.get_parent())


func _free_emitter(emitter):
	_free(emitter, emitter)


func _free(emitter, doomed):
	# The engine's own complaint, which it forgets to make about a node that has children.
	if not (emitter is Bridge2D or emitter is Bridge3D):
		expect_message("was freed or unreferenced while a signal is being emitted")
	doomed.free()


func _call_everything(emitter):
	for property in ClassDB.class_get_property_list(emitter.get_class(), true):
		if ClassDB.class_get_property_setter(emitter.get_class(), property.name):
			emitter.set(property.name, emitter.get(property.name))
	var values = {
		TYPE_FLOAT: 0.01, TYPE_INT: 1, TYPE_VECTOR2: Vector2.ONE, TYPE_VECTOR3: Vector3.ONE
	}
	for method in ClassDB.class_get_method_list(emitter.get_class(), true):
		if not method.name.trim_prefix("set_") in emitter or not method.name.begins_with("set_"):
			emitter.callv(
				method.name, method.args.map(func(argument): return values[argument.type])
			)
