extends "res://tests/support/suite.gd"
## Bad input gets an error that names the node, the value and the fix, and changes nothing.

const NODE_ARGUMENTS = ["node", "source", "body", "victim"]


func test_every_property_refuses_nan_and_infinity():
	for object in _one_of_each():
		for property in ClassDB.class_get_property_list(object.get_class(), true):
			if not ClassDB.class_get_property_setter(object.get_class(), property.name):
				continue
			for bad in _bad_values(property.type):
				var before = _state(object)
				expect_message("ERROR*%s*%s is *finite" % [object.get_class(), property.name])
				object.set(property.name, bad)
				equal(_state(object), before, property.name)


func test_every_argument_refuses_nan_and_infinity():
	var victim = add(CharacterBody2D.new(), {name = "Victim"})
	var good = {
		TYPE_FLOAT: 0.5,
		TYPE_INT: 0,
		TYPE_BOOL: false,
		TYPE_VECTOR2: Vector2.ONE,
		TYPE_VECTOR3: Vector3.ONE,
		TYPE_COLOR: Color.RED,
		TYPE_DICTIONARY: {},
		TYPE_STRING_NAME: &"ui_accept",
		TYPE_NIL: Vector2.ONE
	}
	var by_name = {shake = HeftShake.new(), style = null}
	for argument in NODE_ARGUMENTS:
		by_name[argument] = victim
	for object in _one_of_each():
		for method in ClassDB.class_get_method_list(object.get_class(), true):
			if method.name.begins_with("set_") and method.name.trim_prefix("set_") in object:
				continue
			for at in method.args.size():
				var argument = method.args[at]
				for bad in [] if argument.name.ends_with("text") else _bad_values(argument.type):
					var arguments = method.args.map(
						func(other): return by_name.get(other.name, good.get(other.type))
					)
					arguments[at] = bad
					var before = _state(object)
					expect_message("ERROR*%s*%s is *Use " % [object.get_class(), argument.name])
					object.callv(method.name, arguments)
					equal(
						[_state(object), Engine.time_scale, victim.can_process()],
						[before, 1.0, true],
						method.name
					)


func test_the_error_names_the_node_the_value_and_the_fix():
	var shake = shaker(false, {name = "Quake", trauma = 0.5})
	expect_message(
		'step() on ScreenShake2D "/root/*/Quake": delta is -0.5, so nothing was changed. Use 0 or more.'
	)
	shake.step(-0.5)
	expect_message("Quake*waveform is 7*WAVEFORM_SMOOTH or WAVEFORM_CLASSIC")
	shake.waveform = 7
	equal([shake.trauma, shake.waveform], [0.5, 0])


func test_out_of_range_values_are_clamped():
	var shake = shaker(false, {trauma = 5.0, decay = -1.0, trauma_power = 0.0, sustain = -1.0})
	equal([shake.trauma, shake.decay, shake.trauma_power, shake.sustain], [1.0, 0.0, 0.1, 0.0])
	add(shake, {frequency = 1e300, max_offset = Vector2(3e38, 3e38)}, null).step(1e308)
	check(shake.camera.offset.is_finite())
	equal(add(HitStop.new(), {default_scale = 3.0}).default_scale, 1.0)


func test_the_wrong_kind_of_node_or_vector():
	var outside = Node2D.new()
	var impact = HeftImpact.new()
	var cases = [
		["node is null", Heft.flash.bind(null)],
		["victim is null", impact.play.bind(null)],
		["node is a Node*Node2D", Heft.squash.bind(self)],
		["source is outside the scene tree", Heft.shake_at.bind(outside, 0.5, 9.0)],
		["displacement is*Vector3", Heft.knock.bind(add(Node3D.new()), Vector2.ONE)],
		[
			"StaticBody2D*fixed in place*_heft_knock",
			Heft.knock.bind(add(StaticBody2D.new()), Vector2.ONE)
		],
		["device is -1", Heft.rumble.bind(1.0, 1.0, -1)],
	]
	for case in cases:
		expect_message(case[0])
		case[1].call()
	outside.free()


func test_text_and_its_size_have_limits():
	var shake = shaker()
	var victim = add(Node2D.new())
	var impact = HeftImpact.new()
	var huge = ["9".repeat(1 << 20), range(1 << 20), PackedByteArray(range(999)), ["9".repeat(999)]]
	for text in huge:
		expect_message("Heft.number()*text is * long*at most 256 characters")
		Heft.number(victim, text)
		expect_message("HeftImpact.play()*text is * long")
		impact.play(victim, 1.0, text)
	expect_message("node is 1048576 long")
	Heft.flash(huge[0])
	Heft.number_style.font_size = 9999
	expect_message("number_style.font_size is 9999*1 to 512")
	Heft.number(victim, 1)
	Heft.number_style = null
	Heft.number(victim, "9".repeat(256))
	await frames(1)
	var labels = get_tree().root.find_children("", "Label", true, false)
	equal(
		[shake.trauma, labels.filter(func(label): return label.is_visible_in_tree()).size()],
		[0.0, 1]
	)


# needs: threads
func test_a_call_from_another_thread():
	var shake = shaker()
	for action in [shake.add_trauma.bind(0.5), Heft.freeze.bind(0.5)]:
		expect_message("thread*call_deferred")
		WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(action))
	equal([shake.trauma, Engine.time_scale], [0.0, 1.0])


# needs: threads
func test_nodes_may_be_made_on_another_thread():
	var level = Node2D.new()
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(_fill.bind(level)))
	add(level)
	await frames(10)
	check(level.get_child(-1).offset != Vector2.ZERO and level.get_node("BridgeRider").sink > 0.0)


func test_a_freed_node_in_a_typed_variable():
	var victim: Node2D = Node2D.new()
	victim.free()
	var bystander = add(Node2D.new())
	for method in ["hold", "shake", "flash"]:
		expect_message("Heft.%s()*Freed*has not been freed" % method)
	Heft.hold(victim, 0.5)
	Heft.shake(victim, 0.5)
	Heft.flash(victim, Color.WHITE, 0.1)
	check(bystander.can_process())


func test_a_value_of_the_wrong_kind_in_a_scene_is_refused_by_name():
	var bridge = add(Bridge2D.new(), {name = "Rope"})
	for case in [["plank_count", NAN], ["wind", "1"], ["end_point", 3]]:
		var before = bridge.get(case[0])
		expect_message('Bridge2D*Rope": %s is *Use a value of type' % case[0])
		bridge.set(case[0], case[1])
		equal(bridge.get(case[0]), before)
	var camera = Camera2D.new()
	camera.set_meta("_heft_rest", [Vector2(NAN, 0), Vector3.ZERO])
	expect_message("Camera2D*_heft_rest is *Use a finite")
	equal(add(camera).offset, Vector2.ZERO)


func test_a_number_cannot_get_round_its_limits():
	await seconds(1)
	var victim = add(Node2D.new())
	expect_message("style.shadow_size is 4000")
	Heft.number(victim, 1, add(LabelSettings.new(), {shadow_size = 4000}, null))
	for text in [{inner = range(100000)}, [["x".repeat(9999)]]]:
		expect_message("text is * long")
		Heft.number(victim, text)
	await frames(1)
	equal(numbers(), [])


func _fill(level):
	for kind in NODES:
		ClassDB.instantiate(kind).free()
		add(ClassDB.instantiate(kind), {name = kind}, level)
	shaker(false, {sustain = 0.5}, level)


func _one_of_each():
	var nodes = NODES.map(func(kind): return add(ClassDB.instantiate(kind)))
	add(
		nodes[NODES.find("HeftPlayer")],
		{impact = HeftImpact.new(), target = add(Node2D.new())},
		null
	)
	return nodes + RESOURCES.map(ClassDB.instantiate) + [Heft]


func _bad_values(type):
	var values = []
	for bad in [NAN, INF, -INF]:
		var by_type = {
			TYPE_FLOAT: bad,
			TYPE_VECTOR2: Vector2(1, bad),
			TYPE_NIL: Vector2(bad, 1),
			TYPE_VECTOR3: Vector3(1, 1, bad),
			TYPE_COLOR: Color(1, bad, 1)
		}
		if type in by_type:
			values.append(by_type[type])
	return values


func _state(object):
	return ClassDB.class_get_property_list(object.get_class(), true).map(
		func(property): return object.get(property.name)
	)
