# run: fps=60
# run: interpolated fps=144
extends "res://tests/support/suite.gd"
## Input events that arrive in a hold.


func _enter_tree():
	get_tree().root.physics_object_picking = true
	get_tree().root.notification(NOTIFICATION_VP_MOUSE_ENTER)


func test_a_held_node_gets_what_it_would_have_once_and_in_order():
	var logs = []
	for is_held in [false, true]:
		var bystander = add(Listener.new())
		var fighter = add(Listener.new())
		var arm = add(Listener.new(), {heard = fighter.heard}, fighter)
		add(Listener.new(), {takes = KEY_M})
		arm.takes = KEY_T
		Heft.hold(fighter, 0.2 if is_held else 0.0)
		for event in [
			_key(KEY_A, false), _motion(3), _key(KEY_M), _key(KEY_T), _click(), _motion(5)
		]:
			get_viewport().push_input(event, true)
			await frames(1)
		equal(fighter.heard.is_empty(), is_held)
		await seconds(0.3)
		logs.append([fighter.heard, bystander.heard.filter(func(call): return not "T" in call[1])])
		equal(fighter.get_child_count(true), 1, "nothing of ours is left:")
		get_children().map(func(child): child.free())
	check(logs[0][0].size() > 15)
	equal(logs[1], logs[0])


func test_in_a_sub_viewport_the_events_have_its_coordinates():
	var frame = add(
		SubViewportContainer.new(), {position = Vector2(10, 10), size = Vector2(50, 50)}
	)
	var fighter = add(Listener.new(), {}, add(SubViewport.new(), {}, frame))
	await frames(1)
	get_viewport().push_input(add(_motion(1), {position = Vector2(20, 20)}, null), true)
	fighter.heard.clear()
	Heft.hold(fighter, 0.1)
	get_viewport().push_input(_click(), true)
	await seconds(0.2)
	check(fighter.heard.size() > 0)
	for call in fighter.heard:
		check("(10.0, 10.0)" in call[1], call[1])


func test_a_click_on_a_held_body_or_area():
	add(Camera3D.new(), {position = Vector3.BACK * 5})
	var middle = get_viewport().get_visible_rect().get_center()
	for in_3d in [false, true]:
		for delay in frames_in(0.05) + 2:
			var target = (
				boxed(StaticBody3D.new(), Vector3.ONE)
				if in_3d
				else boxed(Area2D.new(), Vector2.ONE * 20, {position = middle})
			)
			var clicks = []
			var hear = func(_view, event):
				return event is InputEventMouseButton and _add(clicks, event)
			target.input_event.connect(hear.unbind(3 if in_3d else 1))
			await ticks(2)
			Heft.hold(target, 0.05)
			await frames(delay)
			for event in [_click(middle), _click(middle, false), _click(Vector2.ONE)]:
				get_viewport().push_input(event, true)
			await seconds(0.2)
			equal(clicks.map(func(click): return click.pressed), [true, false], "after %d" % delay)
			target.free()


func test_a_held_button_is_pressed_when_the_hold_ends():
	for is_down_before in [false, true]:
		var button = add(Button.new(), {size = Vector2(60, 60)})
		var heard = record(button, ["button_down", "pressed", "button_up"])
		await frames(1)
		for event in [_click(), _click(Vector2(20, 20), false)]:
			if not (is_down_before and event.pressed):
				Heft.hold(button, 0.1)
			get_viewport().push_input(event, true)
			await frames(1)
		check(not "pressed" in heard)
		await seconds(0.2)
		equal(heard, ["button_down", "pressed", "button_up"])
		button.free()


func test_a_click_on_a_held_button_that_goes_does_not_reach_what_was_under_it():
	var heard = record(add(Button.new(), {size = Vector2(60, 60)}), ["pressed"])
	var button = add(Button.new(), {size = Vector2(60, 60)})
	await frames(1)
	Heft.hold(button, 0.1)
	for event in [_click(), _click(Vector2(20, 20), false)]:
		get_viewport().push_input(event, true)
	button.free()
	await seconds(0.2)
	equal(heard, [])


func test_a_menus_events_and_a_pooled_nodes_are_not_kept():
	for how in ["pause", "disable", "remove"]:
		var fighter = add(Listener.new())
		Heft.hold(fighter, 0.1)
		get_tree().paused = how == "pause"
		get_viewport().push_input(_key(KEY_A))
		get_tree().paused = false
		if how == "disable":
			fighter.process_mode = PROCESS_MODE_DISABLED
		elif how == "remove":
			remove_child(fighter)
			await frames(1)
			add(fighter)
		await seconds(0.2)
		fighter.process_mode = PROCESS_MODE_INHERIT
		await frames(2)
		equal(fighter.heard, [], how)


func test_a_handler_may_hold_its_node_again_or_free_it():
	var fighter = add(Listener.new())
	fighter.on_key = Heft.hold.bind(fighter, 0.1)
	Heft.hold(fighter, 0.1)
	for key in [KEY_A, KEY_B, KEY_C]:
		get_viewport().push_input(_key(key))
	await seconds(0.15)
	check(not "B" in str(fighter.heard) and "A" in str(fighter.heard))
	fighter.on_key = fighter.queue_free
	await seconds(0.3)
	check(not is_instance_valid(fighter))


func test_a_hold_may_begin_in_a_handler_and_its_node_may_be_reparented():
	var fighter = add(Listener.new())
	var children = record(fighter, ["child_entered_tree", "child_exiting_tree"])
	add(Listener.new()).on_key = Heft.hold.bind(fighter, 0.1)
	get_viewport().push_input(_key(KEY_A, false))
	await frames(1)
	check(not fighter.can_process())
	equal(children, [])
	fighter.reparent(add(Node.new()))
	await seconds(0.2)
	check("unhandled" in fighter.heard.map(func(call): return call[0]))


func test_a_polled_release_is_kept_too():
	var seen = []
	var fighter = each(Callable(), true)
	fighter.action = func(_delta): seen.append(Heft.is_action_just_released(fighter, "special"))
	Input.action_press("special")
	await frames(3)
	Heft.hold(fighter, 0.1)
	await frames(2)
	Input.action_release("special")
	await seconds(0.3)
	equal(seen.count(true), 1)


func _add(list, item):
	list.append(item)


func _key(code, pressed = true):
	return add(InputEventKey.new(), {keycode = code, pressed = pressed}, null)


func _motion(distance):
	return add(InputEventMouseMotion.new(), {relative = Vector2(distance, 0)}, null)


func _click(at = Vector2(20, 20), pressed = true):
	var click = {button_index = MOUSE_BUTTON_LEFT, pressed = pressed, position = at}
	return add(InputEventMouseButton.new(), click, null)


class Listener:
	extends Node
	var heard = []
	var takes = KEY_NONE
	var on_key

	func _input(event):
		_note("input", event)
		if event is InputEventKey and event.keycode == takes:
			get_viewport().set_input_as_handled()
		if event is InputEventKey and on_key:
			on_key.call()

	func _shortcut_input(event):
		_note("shortcut", event)

	func _unhandled_key_input(event):
		_note("key", event)

	func _unhandled_input(event):
		_note("unhandled", event)

	func _note(stage, event):
		heard.append([stage, event.as_text() if event is InputEventKey else str(event), takes])
