extends SceneTree
## Records a release, for promises_test.gd to hold every later one to:
##     godot --headless -s res://tests/compatibility/snapshot.gd -- VERSION
## Never run it again for a version that is out. With no version, it records only the defaults.

const FOLDER = "res://tests/compatibility/"
const DEFAULTS = FOLDER + "defaults.tscn"
const Suite = preload("res://tests/support/suite.gd")


func _process(_delta):
	FileAccess.open(DEFAULTS, FileAccess.WRITE).store_string(defaults())
	if OS.get_cmdline_user_args().is_empty():
		return true
	var version = OS.get_cmdline_user_args()[0]
	FileAccess.open(FOLDER + "api_%s.txt" % version, FileAccess.WRITE).store_string(
		"\n".join(api()) + "\n"
	)
	var level = Node2D.new()
	level.name = "Level"
	for kind in Suite.NODES:
		var node = _with_no_defaults(ClassDB.instantiate(kind))
		level.add_child(node, true)
		node.owner = level
	var scene = PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, FOLDER + "nodes_%s.tscn" % version)
	level.free()
	ResourceSaver.save(_with_no_defaults(HeftImpact.new()), FOLDER + "impact_%s.tres" % version)
	var shake = _with_no_defaults(HeftShake.new())
	shake.layers = [_with_no_defaults(HeftShakeLayer.new())] as Array[HeftShakeLayer]
	ResourceSaver.save(shake, FOLDER + "shake_%s.tres" % version)
	var impact = HeftImpact.new()
	impact.effects = _effect_scripts().map(func(script): return _with_no_defaults(script.new()))
	ResourceSaver.save(impact, FOLDER + "effects_%s.tres" % version)
	return true


## A scene with one of everything. The engine saves no property that is at its default, so they are
## written out here.
static func defaults():
	var text = "[gd_scene format=3]\n"
	for kind in Suite.RESOURCES:
		text += '\n[sub_resource type="%s" id="%s"]\n%s' % [kind, kind, _stored(kind)]
	text += '\n[node name="Defaults" type="Node"]\n'
	for kind in Suite.NODES:
		text += '\n[node name="%s" type="%s" parent="."]\n%s' % [kind, kind, _stored(kind)]
	return text


static func _stored(kind):
	var object = ClassDB.instantiate(kind)
	var text = ""
	for property in ClassDB.class_get_property_list(kind, true):
		if property.usage & PROPERTY_USAGE_STORAGE:
			text += "%s = %s\n" % [property.name, var_to_str(object.get(property.name))]
	if object is Node:
		object.free()
	return text


## One line for each thing that a game can depend on. Each argument has a line of its own, so that
## an optional one can be added later.
static func api():
	var lines = []
	for kind in ["Heft", "HeftShakeHandle"] + Suite.RESOURCES + Suite.NODES:
		var object = _one_of(kind)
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
	for property in ClassDB.class_get_property_list("HeftHit", true):
		lines.append("HeftHit.%s" % property.name)
	for script in _effect_scripts():
		var effect = script.new()
		for property in _saved_properties(effect):
			var default = var_to_str(effect.get(property.name))
			lines.append("%s.%s = %s" % [script.get_global_name(), property.name, default])
	for setting in ProjectSettings.get_property_list().filter(
		func(entry): return entry.name.begins_with("heft/")
	):
		lines.append("%s = %s" % [setting.name, ProjectSettings.property_get_revert(setting.name)])
	for folder in ["effects", "presets", "sounds", "sparks", "ui"]:
		for file in _files_below("res://addons/heft/" + folder):
			lines.append("file %s" % file)
	lines.sort()
	return lines


static func _effect_scripts():
	return _files_below("res://addons/heft/effects").map(func(path): return load(path))


## The ones that hold no object, of a class of Heft's and of its script.
static func _saved_properties(object):
	var all = ClassDB.class_get_property_list(object.get_class(), true)
	var names = all.map(func(property): return property.name)
	var is_saved = func(property):
		var is_hefts = property.name in names or property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
		return is_hefts and property.usage & PROPERTY_USAGE_STORAGE and property.type < TYPE_OBJECT
	return object.get_property_list().filter(is_saved)


static func _one_of(kind):
	if kind == "Heft":
		return Heft
	if kind == "HeftShakeHandle":
		var handle = Heft.play_shake(Engine.get_main_loop().root, HeftShake.new())
		handle.stop()
		return handle
	return ClassDB.instantiate(kind)


static func _files_below(folder):
	var files = []
	for entry in ResourceLoader.list_directory(folder):
		var path = folder.path_join(entry)
		files += _files_below(path) if entry.ends_with("/") else [path]
	return files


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
	for property in _saved_properties(object):
		object.set(property.name, _other_than(object.get(property.name)))
	return object


func _other_than(value):
	match typeof(value):
		TYPE_BOOL, TYPE_INT:
			return type_convert(int(value) ^ 1, typeof(value))
		TYPE_STRING, TYPE_STRING_NAME:
			return value + "2"
		TYPE_PACKED_STRING_ARRAY:
			return PackedStringArray(["Voice"])
		TYPE_NODE_PATH:
			return ^"Art"
	var for_zero = {TYPE_FLOAT: 0.25, TYPE_VECTOR2: Vector2.ONE, TYPE_VECTOR3: Vector3.ONE}
	return value * 0.5 if value else for_zero[typeof(value)]
