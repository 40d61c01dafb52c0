# run: editor live render
@tool
extends "res://tests/support/editor.gd"
## Dragging and picking in the editor's views.


func test_a_bridges_end_is_dragged_with_undo_and_grid_snap():
	var bridge = place(add(Bridge2D.new(), {position = Vector2(160, 80)}, null), await open("end"))
	await select(bridge)
	await drag([_at(160, 240), _at(200, 200), _at(301, 133)])
	near(bridge.end_point, Vector2(141, 53), 1.5)
	equal([bridge.position, history().get_history_count()], [Vector2(160, 80), 1])
	var dragged = bridge.end_point
	var snap = _toolbar_button("SnapGrid")
	await click(snap)
	await drag([_at(160 + dragged.x, 80 + dragged.y), _at(250, 170), _at(263, 177)])
	equal(bridge.end_point, Vector2(104, 96))
	await click(snap)
	history().undo()
	equal(bridge.end_point, dragged)
	history().undo()
	equal(bridge.end_point, Vector2(0, 160))


func test_a_bridge_in_3d_is_picked_and_its_end_is_dragged_with_undo():
	var level = await open("gorge", "Node3D")
	var own = {end_point = Vector3(1.5, 0, 0), rest_sag = 0.0, plank_count = 4}
	var bridge = place(add(Bridge3D.new(), own, null), level)
	await select(level)
	var view = editor.get_editor_viewport_3d()
	var on_screen = func(point):
		return view.get_parent().global_position + view.get_camera_3d().unproject_position(point)
	await drag([on_screen.call(Vector3(1.2, 0, 0.6))])
	equal(editor.get_selection().get_selected_nodes(), [bridge])
	await drag([Vector3(1.5, 0, 0), Vector3(1.6, 0, -0.3), Vector3(1.8, 0, -0.6)].map(on_screen))
	near(bridge.end_point, Vector3(1.8, 0, -0.6), 0.05)
	equal([bridge.end_point.y, bridge.position], [0.0, Vector3.ZERO])
	var planks = bridge.find_child("Planks", true, false)
	near(planks.multimesh.get_instance_transform(3).origin, bridge.end_point * 0.875, 0.05)
	history().undo()
	equal(bridge.end_point, Vector3(1.5, 0, 0))


func test_an_emitters_radii_are_dragged_in_2d():
	var own = {
		position = Vector2(200, 100),
		inner_radius = 60.0,
		outer_radius = 120.0,
		scale = Vector2(2, 2)
	}
	var emitter = place(add(ShakeEmitter2D.new(), own, null), await open("radii"))
	await select(emitter)
	await drag([_at(320, 100), _at(340, 100), _at(350, 100)])
	await drag([_at(140, 100), _at(150, 100), _at(200, 140)])
	near(Vector2(emitter.inner_radius, emitter.outer_radius), Vector2(40, 150), 2.0)
	history().undo()
	history().undo()
	equal([emitter.inner_radius, emitter.outer_radius], [60.0, 120.0])


func test_an_emitters_radius_is_dragged_in_3d_with_undo_and_snap():
	var emitter = place(
		add(ShakeEmitter3D.new(), {outer_radius = 1.5}, null), await open("spheres", "Node3D")
	)
	await select(emitter)
	var view = editor.get_editor_viewport_3d()
	var on_axis = func(x):
		return (
			view.get_parent().global_position
			+ view.get_camera_3d().unproject_position(Vector3(x, 0, 0))
		)
	await drag([1.5, 1.6, 1.8].map(on_axis))
	near(emitter.outer_radius, 1.8, 0.03)
	var snap = _toolbar_button("Snap")
	await click(snap)
	await drag([1.8, 1.4, 1.2].map(on_axis))
	await click(snap)
	equal([emitter.outer_radius, emitter.position], [1.0, Vector3.ZERO])
	history().undo()
	history().undo()
	equal(emitter.outer_radius, 1.5)


func test_a_click_on_the_planks_selects_the_bridge_and_leaves_nothing_behind():
	var level = await open("pick")
	var backdrop = place(add(ColorRect.new(), {size = Vector2(600, 400)}, null), level)
	var bridge = place(add(Bridge2D.new(), {position = Vector2(160, 80)}, null), level)
	await frames(3)
	editor.save_scene()
	var saved = FileAccess.get_file_as_bytes(level.scene_file_path)
	var children = bridge.get_child_count(true)
	for case in [[_at(170, 200), bridge], [_at(300, 200), backdrop], [_at(140, 150), bridge]]:
		editor.get_selection().clear()
		await frames(2)
		await drag([case[0]])
		equal(editor.get_selection().get_selected_nodes(), [case[1]])
	editor.save_scene()
	equal(
		[FileAccess.get_file_as_bytes(level.scene_file_path), bridge.get_child_count(true)],
		[saved, children]
	)


func test_switching_the_view_and_back_keeps_end_point():
	var bridge = place(Bridge2D.new(), await open("views"))
	for end_point in [Vector2(0, 160), Vector2(384, 0), Vector2(90, 70)]:
		if end_point != bridge.end_point:
			bridge.end_point = end_point
		bridge.view = Bridge2D.VIEW_SIDE
		check(bridge.end_point.x > 0.0)
		bridge.view = Bridge2D.VIEW_TOP_DOWN
		equal(bridge.end_point, end_point)


## Where a point of the scene is in the editor's window.
func _at(x, y):
	var view = editor.get_editor_viewport_2d()
	return view.get_parent().global_position + view.global_canvas_transform * Vector2(x, y)


func _toolbar_button(icon_name):
	var icon = editor.get_editor_theme().get_icon(icon_name, "EditorIcons")
	var buttons = editor.get_editor_main_screen().find_children("*", "Button", true, false)
	return buttons.filter(func(button): return button.icon == icon and button.is_visible_in_tree())[0]
