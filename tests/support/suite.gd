@tool
extends Node
## What every suite extends. Each test runs on a new instance, whose children are freed after it.

const STEP = 1.0 / 60.0
const NODES = [
	"ScreenShake2D",
	"ScreenShake3D",
	"HitStop",
	"HeftPlayer",
	"ShakeEmitter2D",
	"ShakeEmitter3D",
	"BridgePlank",
	"BridgeRider",
	"Bridge2D",
	"Bridge3D",
	"BridgeRider3D",
]
const RESOURCES = ["HeftImpact", "HeftShake", "HeftShakeLayer", "HeftEffect"]

var words = []
var checks = 0


func check(condition, what = "expected true"):
	checks += 1
	if not condition:
		var lines = get_stack().filter(func(call): return call.source.ends_with("_test.gd"))
		print("@fail ", what, " (line %d)" % lines[0].line if lines else "")


func equal(actual, expected, what = ""):
	check(
		actual == expected,
		"%s expected %s, got %s" % [what, var_to_str(expected), var_to_str(actual)]
	)


func near(actual, expected, tolerance = 1e-4, what = ""):
	var gap = actual - expected
	var size = absf(gap) if gap is float or gap is int else gap.length()
	check(size <= tolerance, "%s expected %s ± %s, got %s" % [what, expected, tolerance, actual])


func between(actual, low, high, what = ""):
	check(
		actual >= low and actual <= high, "%s expected %s to %s, got %s" % [what, low, high, actual]
	)


## The next error or warning that holds each `*`-separated part of `pattern` is wanted.
func expect_message(pattern):
	checks += 1
	print("@expect ", pattern)


func frames(count = 1):
	for frame in count:
		await get_tree().process_frame


func ticks(count = 1):
	for tick in count:
		await get_tree().physics_frame


func seconds(duration):
	await frames(roundi(duration * fps()))


## Waits as long as this many frames take at 60 fps.
func frames_at_60(count):
	await frames(frames_in(count * STEP))


## Waits as long as this many physics ticks take at 60 Hz.
func ticks_at_60(count):
	await ticks(count * hertz() / 60)


## How many frames an effect of this duration lasts.
func frames_in(duration):
	return ceili(duration * fps() - 1e-6)


## Engine.time_scale. Where it is Heft's, without the mark that it has in its last digits.
func time_scale():
	var is_the_games = Engine.time_scale == Heft.time_scale
	return Engine.time_scale if is_the_games else roundf(Engine.time_scale * 1e8) / 1e8


## Whether a delta is that of a freeze at scale 0.
func is_still(delta):
	return delta < 1e-9


## Physics ticks a second.
func hertz():
	return Engine.physics_ticks_per_second


func fps():
	for word in words:
		if word.begins_with("fps="):
			return word.to_int()
	return 60


## Sets the properties, adds the node, and returns it.
func add(node, properties = {}, parent = self):
	if node is Camera2D and "interpolated" in words:
		# The engine does this itself, with a warning.
		node.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	for key in properties:
		assert(key in node, "%s has no %s" % [node, key])
		node.set(key, properties[key])
	if parent:
		parent.add_child(node)
	return node


## An array that gains a signal's name each time that it is emitted.
func record(emitter, signals):
	var heard = []
	for signal_name in signals:
		var hear = _hear.bind(heard, signal_name)
		var extra = ClassDB.class_get_signal(emitter.get_class(), signal_name).args.size()
		emitter.connect(signal_name, hear.unbind(extra) if extra else hear)
	return heard


## A node that calls `action(delta)` on every frame, or on every physics tick.
func each(action, in_physics = false, priority = 0):
	var node = Repeater.new()
	node.action = action
	node.in_physics = in_physics
	node.process_priority = priority
	node.process_physics_priority = priority
	return add(node)


## A ScreenShake2D under a camera that shows roll, or a ScreenShake3D under a Camera3D.
func shaker(in_3d = false, properties = {}, parent = self):
	var camera = Camera3D.new() if in_3d else add(Camera2D.new(), {ignore_rotation = false}, null)
	if "interpolated" in words and properties.get("apply_mode", 0) == 0:
		# A shake on an interpolated camera's properties lags, and says so.
		camera.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	return add(
		ScreenShake3D.new() if in_3d else ScreenShake2D.new(), properties, add(camera, {}, parent)
	)


func preset(path):
	return load("res://addons/heft/presets/%s.tres" % path)


## An impact with every part off, and then these properties.
func bare_impact(properties = {}):
	var off = {trauma = 0.0, kick = 0.0, stop_mode = HeftImpact.STOP_NONE}
	for part in ["flash", "squash", "knock", "rumble"]:
		off[part + "_enabled"] = false
	return add(HeftImpact.new(), off.merged(properties, true), null)


## The damage numbers that are showing.
func numbers():
	var root = get_tree().root
	var labels = (
		root.find_children("", "Label", true, false)
		+ root.find_children("", "Label3D", true, false)
	)
	return labels.filter(func(label): return label.is_visible_in_tree())


func offset_of(camera):
	return camera.offset if camera is Camera2D else Vector2(camera.h_offset, camera.v_offset)


## Gives a 2D or 3D body a box, and adds it.
func boxed(body, size, properties = {}, parent = self):
	var flat = size is Vector2
	var shape = add(RectangleShape2D.new() if flat else BoxShape3D.new(), {size = size}, null)
	add(CollisionShape2D.new() if flat else CollisionShape3D.new(), {shape = shape}, body)
	return add(body, properties, parent)


## Runs a script as a game of its own, at 60 fps, and returns all that it printed.
func run_apart(script_path):
	var output = []
	var project = ProjectSettings.globalize_path("res://")
	var arguments = ["--headless", "--fixed-fps", "60", "--path", project, "-s", script_path]
	equal(OS.execute(OS.get_executable_path(), arguments, output, true), 0, "the exit code")
	return output[0]


func change_scene():
	var scene = PackedScene.new()
	var root = Node.new()
	scene.pack(root)
	root.free()
	get_tree().change_scene_to_packed(scene)


## A node that is the current scene, for a test to change away from.
func current_scene():
	var scene = add(Node.new(), {}, get_tree().root)
	get_tree().current_scene = scene
	return scene


func _hear(heard, signal_name):
	heard.append(signal_name)


class Repeater:
	extends Node
	var action
	var in_physics

	func _process(delta):
		if not in_physics:
			action.call(delta)

	func _physics_process(delta):
		if in_physics:
			action.call(delta)
