# run: editor live render
@tool
extends "res://tests/support/editor.gd"
## In the real editor.


func test_every_class_has_an_icon_and_help_for_every_member():
	var manifest = ConfigFile.new()
	manifest.load("res://addons/heft/heft.gdextension")
	for kind in NODES + RESOURCES + ["Heft", "HeftShakeHandle"]:
		check(load("res://addons/heft/" + manifest.get_value("icons", kind)) is Texture2D)
		editor.get_script_editor().goto_help("class_name:" + kind)
		await frames(5)
		var help = editor.get_script_editor().find_children(kind, "EditorHelp", true, false)[0]
		var text = help.find_children("", "RichTextLabel", false, false)[0].get_parsed_text()
		check("Property Descriptions" in text and not "no description" in text, kind)


func test_saving_reopening_and_duplicating_keep_every_property():
	var level = await open("all")
	for kind in NODES:
		var node = place(ClassDB.instantiate(kind), level)
		node.name = kind
		for property in _saved_properties(kind):
			node.set(property.name, _another(node.get(property.name), property, level))
	var wanted = NODES.map(func(kind): return _values(level.get_node(kind)))
	await frames(3)
	editor.save_scene()
	editor.reload_scene_from_path(level.scene_file_path)
	await frames(5)
	var reopened = editor.get_edited_scene_root()
	var twin = reopened.duplicate()
	for copy in [reopened, twin]:
		equal(NODES.map(func(kind): return _values(copy.get_node(kind))), wanted)
	twin.free()


func test_nothing_moves_and_only_what_was_placed_is_saved():
	var level = await open("still")
	var camera = place(Camera2D.new(), level)
	var shake = place(add(ScreenShake2D.new(), {sustain = 0.7}, null), camera)
	var plank = place(BridgePlank.new(), level)
	var bridge = place(Bridge2D.new(), level)
	place(BridgeRider.new(), level)
	place(ShakeEmitter3D.new(), level)
	shake.add_trauma(1.0)
	plank.set_load(1.0, 1.0)
	Heft.freeze(1.0)
	Heft.time_scale = 0.5
	for node in [shake, plank, bridge]:
		node.step(0.1)
	await frames(10)
	equal(
		[Engine.time_scale, camera.offset, plank.transform, bridge.get_planks().size()],
		[1.0, Vector2.ZERO, Transform2D.IDENTITY, 16]
	)
	shake.sustain = 0.0
	editor.save_scene()
	var text = FileAccess.get_file_as_string(level.scene_file_path)
	equal([text.count("[node "), text.count(" = ")], [7, 0], text)


func test_configuration_warnings_come_and_go():
	var level = await open("warnings")
	var shake = place(ScreenShake2D.new(), level)
	await _expect_warnings(["no camera"])
	shake.camera = place(Camera2D.new(), level)
	await _expect_warnings(["Ignore Rotation"])
	shake.camera.ignore_rotation = false
	ProjectSettings.set_setting("physics/common/physics_interpolation", true)
	await _expect_warnings([])
	shake.apply_mode = ScreenShake2D.APPLY_VIEW
	ProjectSettings.set_setting("physics/common/physics_interpolation", false)
	var rider = place(BridgeRider.new(), level)
	await _expect_warnings(["nothing to lean"])
	place(Sprite2D.new(), rider)
	var plank = place(BridgePlank.new(), level)
	plank.link_up = plank
	await _expect_warnings(["linked to itself"])
	plank.link_up = place(BridgePlank.new(), rider)
	await _expect_warnings(["does not link back"])
	plank.link_up.link_down = plank
	await _expect_warnings([])
	plank.link_up.free()
	await _expect_warnings(["no longer in the scene"])


func test_a_players_warnings_come_and_go():
	var level = await open("player")
	var player = place(HeftPlayer.new(), place(Node.new(), level))
	await _expect_warnings(["nothing to play"])
	player.impact = HeftImpact.new()
	await _expect_warnings(["no victim"])
	player.target = level
	player.art = place(Node3D.new(), level)
	await _expect_warnings(["Art is ignored"])
	player.art = null
	await _expect_warnings([])


func _saved_properties(kind):
	return ClassDB.class_get_property_list(kind, true).filter(
		func(property): return property.usage & PROPERTY_USAGE_STORAGE
	)


func _another(value, property, level):
	if property.type == TYPE_OBJECT:
		var kind = (
			{"Texture2D": "GradientTexture2D", "CanvasItem": "Sprite2D", "Node": "Sprite2D"}
			. get(property.hint_string, property.hint_string)
		)
		var object = ClassDB.instantiate(kind)
		if object is PackedScene:
			object.pack(add(Node2D.new()))
		return place(object, level) if object is Node else object
	if property.type == TYPE_STRING:
		return "Ouch"
	if property.type == TYPE_BOOL:
		return not value
	if property.type == TYPE_INT:
		return value ^ 1 if property.hint == PROPERTY_HINT_ENUM else value + 1
	return value * 0.5 if value else 0.25


func _values(node):
	var values = {}
	for property in _saved_properties(node.get_class()):
		var value = node.get(property.name)
		values[property.name] = value.get_class() if value is Object else value
	return values


## Reads the warning buttons in the Scene dock.
func _expect_warnings(wanted):
	await frames(10)
	await get_tree().create_timer(0.7).timeout
	var dock = editor.get_base_control().find_children("", "SceneTreeDock", true, false)[0]
	var item = (
		dock
		. find_children("", "Tree", true, false)
		. filter(func(tree): return tree.is_visible_in_tree() and tree.get_root())[0]
		. get_root()
	)
	var shown = []
	while item:
		for button in item.get_button_count(0):
			var tip = item.get_button_tooltip_text(0, button).replace("\n", " ")
			if "configuration warning" in tip:
				shown.append(" ".join(tip.split(" ", false)))
		item = item.get_next_in_tree()
	equal(shown.size(), wanted.size(), str(wanted, shown))
	for at in mini(shown.size(), wanted.size()):
		check(wanted[at] in shown[at], shown[at])
