@tool
extends "res://tests/support/pixels.gd"
## For suites that run with `editor`.

var editor = Engine.get_singleton("EditorInterface")


## Opens a new scene, and returns its root.
func open(scene_name, root_type = "Node2D"):
	var path = "res://%s.tscn" % scene_name
	FileAccess.open(path, FileAccess.WRITE).store_string(
		'[gd_scene format=3]\n[node name="Level" type="%s"]\n' % root_type
	)
	editor.open_scene_from_path(path)
	await frames(5)
	editor.set_main_screen_editor(root_type.right(2))
	await frames(2)
	return editor.get_edited_scene_root()


## Adds a node to the open scene.
func place(node, parent):
	parent.add_child(node, true)
	node.owner = editor.get_edited_scene_root()
	return node


func select(node):
	editor.get_selection().clear()
	editor.get_selection().add_node(node)
	editor.edit_node(node)
	await frames(5)


## The undo history of the open scene.
func history():
	var all = editor.get_editor_undo_redo()
	return all.get_history_undo_redo(all.get_object_history_id(editor.get_edited_scene_root()))


## Waits on the real clock until `condition` holds, and checks that it came to.
func until(condition, what):
	var deadline = Time.get_ticks_msec() + 30000
	while not await condition.call() and Time.get_ticks_msec() < deadline:
		await frames(1)
	check(Time.get_ticks_msec() < deadline, what)


## Presses the left button at the first point of the editor's window, and lets go at the last.
func drag(points):
	await _move(points[0], 0)
	await _button(points[0], true)
	for point in points.slice(1):
		await _move(point, MOUSE_BUTTON_MASK_LEFT)
	await _button(points[-1], false)


func click(control):
	await drag([control.get_global_rect().get_center()])


func _move(point, held):
	get_tree().root.push_input(
		add(
			InputEventMouseMotion.new(),
			{position = point, global_position = point, button_mask = held},
			null
		)
	)
	await frames(1)


func _button(point, pressed):
	var event = {
		position = point,
		global_position = point,
		button_index = MOUSE_BUTTON_LEFT,
		pressed = pressed
	}
	get_tree().root.push_input(add(InputEventMouseButton.new(), event, null))
	await frames(1)
