extends "res://tests/support/suite.gd"
## Runs every GDScript example in the README and docs/, apart from the tutorial's.
##
## One that starts with `extends` is a whole script. Any other is the body of a function, in a
## level that has the nodes and variables that the examples mention.

const WHOLE_GAME = "extends SceneTree"
const PREAMBLE = """extends Node2D
@onready var shake: ScreenShake2D = $Camera2D/ScreenShake2D
@onready var hit_stop: HitStop = $HitStop
@onready var bridge: Bridge2D = $Bridge2D
@onready var enemy: CharacterBody2D = $Enemy
@onready var player: CharacterBody2D = $Player
@onready var card: Control = $Card
func run() -> void:
"""


func test_every_example_runs():
	var examples = _examples().filter(func(code): return not code.begins_with(WHOLE_GAME))
	for code in examples:
		await _run(code)
	check(examples.size() >= 15, "only %d examples were found" % examples.size())


# needs: subprocess
func test_every_example_that_is_a_whole_game_runs():
	for code in _examples().filter(func(code): return code.begins_with(WHOLE_GAME)):
		_run_as_a_game(code)


func _pages():
	var pages = Array(DirAccess.get_files_at("res://docs")).filter(
		func(file): return file.ends_with(".md") and file != "tutorial.md"
	)
	return ["res://README.md"] + pages.map(func(file): return "res://docs/" + file)


func _examples():
	var examples = []
	for path in _pages():
		for part in Array(FileAccess.get_file_as_string(path).split("```gdscript\n")).slice(1):
			examples.append(part.get_slice("```", 0))
	return examples


func _run(code):
	var script = GDScript.new()
	var is_whole = code.begins_with("extends")
	script.source_code = code if is_whole else PREAMBLE + code.indent("\t")
	equal(script.reload(), OK, code)
	var level = script.new()
	if level is HeftEffect:
		level.play(add(Node2D.new()))
		await frames(20)
		return
	add(
		ScreenShake2D.new(),
		{name = "ScreenShake2D"},
		add(Camera2D.new(), {name = "Camera2D", ignore_rotation = false}, level)
	)
	add(HitStop.new(), {name = "HitStop"}, level)
	add(Bridge2D.new(), {name = "Bridge2D"}, level)
	add(CharacterBody2D.new(), {name = "Enemy", position = Vector2(50, 0)}, level)
	add(CharacterBody2D.new(), {name = "Player"}, level)
	add(Panel.new(), {name = "Card"}, level)
	level.get_node("Enemy").add_to_group("enemies")
	add(level)
	if is_whole:
		Heft.knock(level, Vector2.ONE)
	else:
		await level.run()
	await frames(20)
	level.free()
	Heft.release()


func _run_as_a_game(code):
	FileAccess.open("user://example.gd", FileAccess.WRITE).store_string(code)
	var output = run_apart("user://example.gd")
	check(not "ERROR" in output and not "WARNING" in output, output)
