extends SceneTree
## Does what docs/tutorial.md says, in a project that has nothing but the addon and two pictures.
##
## After `--` come the page's path and, to save its pictures, a folder. It prints what each step's
## hit did, as JSON.

## By step, how many frames after the press its picture is taken.
const MOMENTS = {1: 2, 2: 2, 3: 12, 5: 22}

var _arguments = OS.get_cmdline_user_args()
var _steps = FileAccess.get_file_as_string(_arguments[0]).split("\n## ")


func _initialize():
	await process_frame
	Heft.reset_comfort()
	for step in range(1, _steps.size()):
		var scene = _build(step)
		root.add_child(scene)
		await _frames(30)
		if step == 5:
			for blow in 2:
				await _press()
				await _frames(60)
		print(JSON.stringify(await _watch(scene, step)))
		scene.free()
	quit()


## The scene as it is at the end of a step.
func _build(step):
	var scene = Node2D.new()
	for row in _rows(1):
		var node = ClassDB.instantiate(row[1])
		node.name = row[0]
		node.texture = load("res://" + row[2])
		node.position = str_to_var("Vector2(%s)" % row[3])
		scene.add_child(node)
	var code = ""
	for text in _steps.slice(1, step + 1):
		if "```gdscript" in text:
			code = (
				code.get_slice("func hit", 0) + text.get_slice("```gdscript", 1).get_slice("```", 0)
			)
	var script = GDScript.new()
	script.source_code = code
	script.reload()
	scene.set_script(script)
	if step >= 3:
		var player = HeftPlayer.new()
		var preset = _steps[3].get_slice("choose **", 1).get_slice("**", 0).to_lower()
		player.impact = load("res://addons/heft/presets/%s.tres" % preset).duplicate()
		scene.get_node("Enemy").add_child(player, true)
		for row in _rows(4) if step >= 4 else []:
			var property = row[0] + row[1].trim_prefix(row[0])
			player.impact.set(property.to_snake_case(), row[2].to_float())
	return scene


func _watch(scene, step):
	var enemy = scene.get_node("Enemy")
	var start = enemy.position.x
	var seen = {stopped = 0, shook = false, number = "", knocked = 0.0}
	await _press()
	for frame in 90:
		seen.stopped += int(Heft.is_frozen())
		seen.shook = seen.shook or Heft.sample_shake(scene)[0] != Vector2.ZERO
		for label in root.find_children("", "Label", true, false):
			seen.number = label.text if label.is_visible_in_tree() else seen.number
		if frame == MOMENTS.get(step) and _arguments.size() > 1:
			await RenderingServer.frame_post_draw
			var middle = Rect2i(int(start) - 240 + (80 if step == 5 else 0) - 60, 150, 540, 280)
			var path = _arguments[1].path_join("tutorial-%d.webp" % step)
			root.get_texture().get_image().get_region(middle).save_webp(path, true, 0.85)
		await process_frame
	seen.knocked = roundf(enemy.position.x - start) if is_instance_valid(enemy) else null
	return seen


func _press():
	for pressed in [true, false]:
		var space = InputEventKey.new()
		space.keycode = KEY_SPACE
		space.pressed = pressed
		Input.parse_input_event(space)
	await process_frame


func _frames(count):
	for frame in count:
		await process_frame


## The cells of a step's table.
func _rows(step):
	var lines = Array(_steps[step].split("\n")).filter(func(line): return line.begins_with("| "))
	return lines.slice(1).map(func(line): return line.substr(2, line.length() - 4).split(" | "))
