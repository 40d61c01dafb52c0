extends "res://tests/support/suite.gd"
## Exports a small project with the real editor, whose copy of Heft lists this machine's library.

const PROJECT = "user://exported_project/"
const PRESET = """[preset.0]
name="game"
platform="%s"
export_filter="all_resources"
include_filter=""
exclude_filter="%s"
[preset.0.options]
%s
"""
const ERROR = "Heft cannot load in this export"


# needs: subprocess
func test_an_export_that_could_not_load_heft_says_what_to_do():
	_make_project(["web.nothreads.wasm32", "windows.x86_32"])
	var extensions = "variant/extensions_support=true\n"
	var cases = [
		["Web", "", "Turn on Extensions Support"],
		[
			"Web",
			extensions + "variant/thread_support=true",
			"no library for web on wasm32 with threads"
		],
		["Linux", 'binary_format/architecture="rv64"', "no library for linux on rv64, only for"],
		["Android", "architectures/x86=true", "no library for android on x86_32 or arm64"],
	]
	for case in cases:
		var errors = _errors(case[0], case[1])
		check(errors.size() == 1 and case[2] in errors[0], "%s: %s" % [case, errors])
	equal(_errors("Web", extensions), [])
	equal(_errors("Windows Desktop", 'binary_format/architecture="x86_32"'), [])
	equal(_errors("Web", "", "addons/heft/*"), [], "a preset that leaves Heft out")


func _make_project(other_libraries):
	var manifest = ConfigFile.new()
	manifest.load("res://addons/heft/heft.gdextension")
	manifest.erase_section("icons")
	var library = ""
	for key in manifest.get_section_keys("libraries"):
		var file = "res://addons/heft/" + manifest.get_value("libraries", key)
		var is_ours = Array(key.split(".")).all(OS.has_feature)
		library = ProjectSettings.globalize_path(file) if is_ours else library
		manifest.set_value("libraries", key, library if is_ours else null)
	for key in other_libraries:
		manifest.set_value("libraries", key, library)
	_write("addons/heft/heft.gdextension", manifest.encode_to_text())
	_write("project.godot", "config_version=5")
	_write(".godot/extension_list.cfg", "res://addons/heft/heft.gdextension")


## Exports only the data, which needs no template.
func _errors(platform, options, excluded = ""):
	_write("export_presets.cfg", PRESET % [platform, excluded, options])
	var folder = ProjectSettings.globalize_path(PROJECT)
	var arguments = ["--headless", "--path", folder, "--export-pack", "game", folder + "game.pck"]
	var output = []
	OS.execute(OS.get_executable_path(), arguments, output, true)
	check("savepack" in output[0], output[0])
	return Array(output[0].split("\n")).filter(
		func(line): return line.begins_with("ERROR") and ERROR in line
	)


func _write(file, text):
	DirAccess.make_dir_recursive_absolute((PROJECT + file).get_base_dir())
	FileAccess.open(PROJECT + file, FileAccess.WRITE).store_string(text)
