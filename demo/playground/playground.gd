extends Node
## Every preset, effect and kind of shake, in 2D and 3D. tricks.gd has the Heft calls.

const Arena := preload("res://demo/arena/arena.gd")
const Board := preload("res://demo/playground/board.gd")
const Comfort := preload("res://demo/common/comfort.gd")
const Hud := preload("res://demo/common/hud.gd")
const Tricks := preload("res://demo/playground/tricks.gd")
const ARENAS: Array[PackedScene] = [
	preload("res://demo/arena/arena_2d.tscn"), preload("res://demo/arena/arena_3d.tscn")
]
const PARTS: Array[String] = ["stop", "shake", "flash", "squash", "knock", "number", "rumble"]

var tricks := Tricks.new()

## The switches of the camera, which a new arena starts without.
var _camera_switches: Array[Button] = []

@onready var _board: Board = $Hud/Board
@onready var _hud: Hud = $Hud


func _ready() -> void:
	show_arena(true)
	_hud.controls.has_stick = false
	_hud.add_meter("Trauma", func() -> float: return tricks.arena.shake.trauma)
	_hud.add_meter("Time scale", Engine.get_time_scale)
	_board.add_page("Presets")
	for title: String in _resources_in(Tricks.PRESETS):
		_board.add_button(title.capitalize(), tricks.play_preset.bind(title))
	_board.add_page("Effects")
	for title: String in tricks.effects:
		_board.add_button(title, tricks.play_effect.bind(title))
	_board.add_page("Parts")
	_board.add_button("Hit", tricks.play_preset.bind("heavy"))
	for part: String in PARTS:
		_board.add_switch(part.capitalize(), true, tricks.switch_part.bind(part))
	_add_camera_page()
	_board.add_page("Time")
	_board.add_button("Light punch", tricks.punch.bind(0.45, 0.05))
	_board.add_button("Heavy punch", tricks.punch.bind(0.9, 0.12))
	_board.add_button("Hold one enemy", tricks.hold_one)
	_board.add_button("Slow motion", tricks.slow_motion)
	_board.add_page("Comfort", Comfort.new())
	_board.add_switch("3D", true, show_arena, _board.tabs)


func show_arena(in_3d: bool) -> void:
	for switch: Button in _camera_switches:
		switch.button_pressed = false
	if tricks.arena:
		tricks.arena.free()
	tricks.arena = ARENAS[int(in_3d)].instantiate() as Arena
	add_child(tricks.arena)
	Heft.warm_up()


func _add_camera_page() -> void:
	_board.add_page("Camera")
	_board.add_button("Kick", tricks.kick)
	_board.add_button("Zoom", tricks.zoom)
	_board.add_button("Blast nearby", tricks.blast.bind("hero"))
	_board.add_button("Blast far away", tricks.blast.bind("machine"))
	var switches: Dictionary = {"Machine": tricks.run_machine, "Low health": tricks.show_low_health}
	for title: String in _resources_in(Tricks.SHAKES):
		var shake: HeftShake = load(Tricks.SHAKES.path_join(title + ".tres"))
		if shake.looping:
			switches[title.capitalize()] = tricks.keep_shaking.bind(shake)
		else:
			_board.add_button(title.capitalize(), tricks.play_shake.bind(shake))
	for title: String in switches:
		_camera_switches.append(_board.add_switch(title, false, switches[title]))


func _resources_in(folder: String) -> Array:
	var files: Array = Array(ResourceLoader.list_directory(folder))
	files = files.filter(func(file: String) -> bool: return file.ends_with(".tres"))
	return files.map(func(file: String) -> String: return file.get_basename())
