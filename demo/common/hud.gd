extends CanvasLayer
## What every demo scene has on screen: a title, a way back, meters and rows of buttons.

@export var title: String
@export var hint: String

## Turn it off where the arrow keys and Space play the game.
var takes_focus: bool = true

var _rows: Array[HBoxContainer] = []
var _meters := GridContainer.new()
var _readings: Dictionary = {}


func _ready() -> void:
	var heading := VBoxContainer.new()
	heading.position = Vector2(104, 10)
	heading.add_child(_label(title, 22))
	heading.add_child(_label(hint, 14))
	add_child(heading)
	var back := Button.new()
	back.text = "Menu"
	back.position = Vector2(20, 18)
	back.focus_mode = Control.FOCUS_NONE
	back.pressed.connect(_go_back)
	add_child(back)
	_meters.columns = 2
	_meters.position = Vector2(730, 14)
	add_child(_meters)
	for height: int in [490, 448]:
		var row := HBoxContainer.new()
		row.position = Vector2(20, height)
		_rows.append(row)
		add_child(row)


func _process(_delta: float) -> void:
	for bar: ProgressBar in _readings:
		bar.value = _readings[bar].call()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		_go_back()


func add_meters(shake: Node) -> void:
	add_meter("Trauma", shake.get.bind(&"trauma"))
	add_meter("Time scale", Engine.get_time_scale)


## `reading` gives a value from 0 to 1.
func add_meter(text: String, reading: Callable) -> void:
	var bar := ProgressBar.new()
	bar.max_value = 1.0
	bar.show_percentage = false
	bar.custom_minimum_size = Vector2(130, 12)
	bar.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	_meters.add_child(_label(text, 14))
	_meters.add_child(bar)
	_readings[bar] = reading


func add_button(text: String, action: Callable) -> void:
	var button := _add_to_row(text, 1)
	button.action_mode = BaseButton.ACTION_MODE_BUTTON_PRESS
	button.pressed.connect(action)
	if takes_focus and button.get_index() == 0:
		button.grab_focus()


## The switch that turns Heft off, which the H key also works.
func add_comparison(action: Callable) -> void:
	var button := add_switch("Heft is on (H)", true, action)
	button.shortcut = Shortcut.new()
	button.shortcut.events = InputMap.action_get_events(&"compare")
	button.shortcut_in_tooltip = false
	button.toggled.connect(
		func(on: bool) -> void: button.text = "Heft is %s (H)" % ("on" if on else "off")
	)


func add_switch(text: String, on: bool, action: Callable) -> Button:
	var button := _add_to_row(text, 0)
	button.toggle_mode = true
	button.button_pressed = on
	button.toggled.connect(action)
	return button


func _add_to_row(text: String, row: int) -> Button:
	var button := Button.new()
	button.text = text
	button.focus_mode = Control.FOCUS_ALL if takes_focus else Control.FOCUS_NONE
	_rows[row].add_child(button)
	return button


func _label(text: String, size: int) -> Label:
	var label := Label.new()
	label.text = text
	label.add_theme_font_size_override(&"font_size", size)
	return label


func _go_back() -> void:
	get_tree().change_scene_to_file("res://demo/menu.tscn")
