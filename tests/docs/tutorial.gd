extends RefCounted
## Makes an empty project, and runs tutorial_steps.gd in it.

const FOLDER = "user://tutorial"


## All that the engine printed. `options` are for the engine, and `pictures` is where to save them.
static func follow(options, pictures = ""):
	_copy("res://addons/heft", FOLDER + "/addons/heft")
	for file in ["demo/art/hero.svg", "demo/art/slime.svg", "tests/docs/tutorial_steps.gd"]:
		DirAccess.copy_absolute("res://" + file, FOLDER.path_join(file.get_file()))
	DirAccess.make_dir_absolute(FOLDER + "/.godot")
	_write("project.godot", "config_version=5")
	# As docs/testing.md says to, before a first headless import.
	_write(".godot/extension_list.cfg", "res://addons/heft/heft.gdextension")
	var page = ProjectSettings.globalize_path("res://docs/tutorial.md")
	var play = options + ["--fixed-fps", "60", "-s", "tutorial_steps.gd", "--", page]
	var output = []
	for arguments in [["--headless", "--import"], play + ([pictures] if pictures else [])]:
		var path = ["--path", ProjectSettings.globalize_path(FOLDER)]
		OS.execute(OS.get_executable_path(), path + arguments, output, true)
	return "".join(output)


static func _write(file, text):
	FileAccess.open(FOLDER.path_join(file), FileAccess.WRITE).store_line(text)


static func _copy(from, to):
	DirAccess.make_dir_recursive_absolute(to)
	for file in DirAccess.get_files_at(from):
		DirAccess.copy_absolute(from.path_join(file), to.path_join(file))
	for folder in DirAccess.get_directories_at(from):
		_copy(from.path_join(folder), to.path_join(folder))
