extends "res://tests/support/suite.gd"
## Opens the demo's scenes, and makes the events of each device.

const Device = preload("res://demo/controls/device.gd")
const Menu = preload("res://demo/menu.gd")


func _enter_tree():
	get_window().size = Vector2i(960, 540)
	# In a browser with no GPU, a frame of the demo takes seconds.
	RenderingServer.render_loop_enabled = false


func _exit_tree():
	RenderingServer.render_loop_enabled = true


func open(scene_name):
	get_tree().change_scene_to_file("res://demo/%s.tscn" % scene_name)
	await frames(3)
	return get_tree().current_scene


func key(code):
	return add(InputEventKey.new(), {keycode = code, physical_keycode = code}, null)


func pad(button):
	return add(InputEventJoypadButton.new(), {button_index = button}, null)


func click(point):
	var button = {button_index = MOUSE_BUTTON_LEFT, position = point}
	return add(InputEventMouseButton.new(), button, null)


func touch(point, finger = 0):
	return add(InputEventScreenTouch.new(), {position = point, index = finger}, null)


func send(event, pressed):
	Input.parse_input_event(add(event.duplicate(), {pressed = pressed}, null))
	await frames(2)


func press(event):
	await send(event, true)
	await send(event, false)


func hold(event, duration):
	await send(event, true)
	await seconds(duration)
	await send(event, false)


## The buttons that are on screen.
func buttons(scene):
	var all = scene.find_children("", "Button", true, false)
	return all.filter(func(button): return button.is_visible_in_tree())


func button_named(text):
	for button in buttons(get_tree().current_scene):
		if button.text.begins_with(text):
			return button


func middle(control):
	return control.get_global_rect().get_center()


## All that the labels say.
func text_of(scene):
	var labels = scene.find_children("", "Label", true, false)
	return "\n".join(labels.map(func(label): return label.text))
