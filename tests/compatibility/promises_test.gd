extends "res://tests/support/suite.gd"
## What every release so far promised. A failure here is a break: fix the code, not the files.

const Snapshot = preload("res://tests/compatibility/snapshot.gd")


func test_every_released_member_is_still_there_or_is_in_the_changelog():
	var now = Snapshot.api()
	var changes = FileAccess.get_file_as_string("res://CHANGELOG.md")
	for file in _files(".txt"):
		for line in FileAccess.get_file_as_string(file).split("\n", false):
			var is_explained = "`%s`" % line.get_slice(" = ", 0) in changes
			check(line in now or is_explained, "%s: %s" % [file, line])


## If a default has changed on purpose, run snapshot.gd with no version, and say so in CHANGELOG.md.
func test_every_default_is_as_saved():
	var saved = FileAccess.get_file_as_string(Snapshot.DEFAULTS).split("\n")
	var now = Snapshot.defaults().split("\n")
	equal(now.size(), saved.size(), "lines:")
	for at in mini(now.size(), saved.size()):
		equal(now[at], saved[at])
	load(Snapshot.DEFAULTS).instantiate().free()


func test_saved_scenes_open_whole():
	for file in _files(".tscn").filter(func(path): return path.get_file().begins_with("nodes")):
		if "play_on_ready = true" in FileAccess.get_file_as_string(file):
			expect_message("impact is empty")
		var level = add(load(file).instantiate())
		for section in FileAccess.get_file_as_string(file).split('[node name="').slice(2):
			_compare(level.get_node(section.get_slice('"', 0)), section)


func test_saved_resources_open_whole():
	for file in _files(".tres"):
		_compare(load(file), FileAccess.get_file_as_string(file).get_slice("[resource", 1))


func test_the_layers_and_effects_of_saved_resources_open_whole():
	for file in _files(".tres"):
		var layers = FileAccess.get_file_as_string(file).get_slice("[resource", 0)
		var sections = layers.split("[sub_resource").slice(1)
		for at in sections.size():
			var saved = load(file)
			_compare((saved.layers if saved is HeftShake else saved.effects)[at], sections[at])


func _compare(object, section):
	for line in section.split("\n", false).slice(1):
		var key = line.get_slice(" = ", 0)
		if key in ["layers", "effects"]:
			equal(object.get(key).size(), line.count("SubResource("), key)
		elif key == "script":
			check(object.get_script().can_instantiate(), line)
		else:
			equal(object.get(key), str_to_var(line.get_slice(" = ", 1)), key)


func _files(ending):
	var names = Array(DirAccess.get_files_at(Snapshot.FOLDER)).filter(
		func(file): return file.ends_with(ending)
	)
	return names.map(func(file): return Snapshot.FOLDER + file)
