extends SceneTree
## Records a release, for promises_test.gd to hold every later one to:
##     godot --headless -s res://tests/compatibility/snapshot.gd -- 0.1
## Never run it again for a version that is out.

const FOLDER = "res://tests/compatibility/"
const CLASSES = [
	"Heft",
	"HeftImpact",
	"HitStop",
	"ScreenShake2D",
	"ScreenShake3D",
	"ShakeEmitter2D",
	"ShakeEmitter3D",
	"Bridge2D",
	"BridgePlank",
	"BridgeRider"
]


func _initialize():
	var version = OS.get_cmdline_user_args()[0]
	FileAccess.open(FOLDER + "api_%s.txt" % version, FileAccess.WRITE).store_string(
		"\n".join(api()) + "\n"
	)
	var level = Node2D.new()
	level.name = "Level"
	for kind in CLASSES.slice(1):
		var object = _with_no_defaults(ClassDB.instantiate(kind))
		if object is Resource:
			ResourceSaver.save(object, FOLDER + "impact_%s.tres" % version)
		else:
			level.add_child(object, true)
			object.owner = level
	var scene = PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, FOLDER + "nodes_%s.tscn" % version)
	level.free()
	quit()


## One line for each thing that a game can depend on. Each argument has a line of its own, so that
## an optional one can be added later.
static func api():
	var lines = []
	for kind in CLASSES:
		var object = Heft if kind == "Heft" else ClassDB.instantiate(kind)
		var accessors = []
		lines.append("%s extends %s" % [kind, ClassDB.get_parent_class(kind)])
		for property in ClassDB.class_get_property_list(kind, true).filter(
			func(entry): return entry.type != TYPE_NIL
		):
			var default = (
				property.class_name
				if property.type == TYPE_OBJECT
				else var_to_str(object.get(property.name))
			)
			lines.append("%s.%s = %s" % [kind, property.name, default])
			accessors += ["get_" + property.name, "set_" + property.name]
		for constant in ClassDB.class_get_integer_constant_list(kind, true):
			lines.append(
				"%s.%s = %d" % [kind, constant, ClassDB.class_get_integer_constant(kind, constant)]
			)
		for entry in ClassDB.class_get_signal_list(kind, true):
			lines.append(
				(
					"%s signal %s%s"
					% [
						kind,
						entry.name,
						entry.args.map(func(argument): return type_string(argument.type))
					]
				)
			)
		for method in ClassDB.class_get_method_list(kind, true).filter(
			func(entry): return not entry.name in accessors
		):
			lines += _method(kind, method)
		if object is Node:
			object.free()
	for setting in ProjectSettings.get_property_list().filter(
		func(entry): return entry.name.begins_with("heft/")
	):
		lines.append("%s = %s" % [setting.name, ProjectSettings.property_get_revert(setting.name)])
	lines.sort()
	return lines


static func _method(kind, method):
	var required = method.args.size() - method.default_args.size()
	var lines = [
		"%s.%s() needs %d -> %s" % [kind, method.name, required, type_string(method["return"].type)]
	]
	for at in method.args.size():
		var default = (
			" = " + var_to_str(method.default_args[at - required]) if at >= required else ""
		)
		lines.append(
			(
				"%s.%s() argument %d: %s%s"
				% [kind, method.name, at, type_string(method.args[at].type), default]
			)
		)
	return lines


func _with_no_defaults(object):
	for property in ClassDB.class_get_property_list(object.get_class(), true):
		var value = object.get(property.name)
		if property.usage & PROPERTY_USAGE_STORAGE and property.type != TYPE_OBJECT:
			if value is bool or value is int:
				value = type_convert(int(value) ^ 1, property.type)
			else:
				value = value * 0.5 if value else (Vector2.ONE if value is Vector2 else 0.25)
			object.set(property.name, value)
	return object
