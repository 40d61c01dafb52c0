extends CanvasLayer
## What every demo scene has on screen: a title, a hint, a way back, meters and the controls.

const Controls := preload("res://demo/controls/controls.gd")
const Device := preload("res://demo/controls/device.gd")
const Screen := preload("res://demo/common/screen.gd")
const HINT_WIDTH: float = 330.0

@export var title: String
## `{mover}` stands for what the player moves with.
@export var hint: String

var controls := Controls.new()

var _hint := Label.new()
var _meters := GridContainer.new()
var _readings: Dictionary = {}
## By action, what it does.
var _handlers: Dictionary = {}


func _ready() -> void:
	add_child(Screen.new())
	add_child(controls)
	var top := HFlowContainer.new()
	top.mouse_filter = Control.MOUSE_FILTER_IGNORE
	add_child(top)
	top.set_anchors_and_offsets_preset(Control.PRESET_TOP_WIDE, Control.PRESET_MODE_MINSIZE, 12)
	controls.add_button("Menu", &"ui_cancel", top).size_flags_vertical = Control.SIZE_SHRINK_BEGIN
	_handlers[&"ui_cancel"] = _go_back
	var words := VBoxContainer.new()
	words.add_child(_label(title, 20))
	words.add_child(_hint)
	_hint.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_hint.custom_minimum_size.x = HINT_WIDTH
	_add_panel(top, words).size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_meters.columns = 2
	_add_panel(top, _meters).hide()


func _process(_delta: float) -> void:
	var is_captured: bool = Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	_hint.text = "Aim with the mouse. Esc frees it." if is_captured else Device.hint(hint)
	for bar: ProgressBar in _readings:
		bar.value = _readings[bar].call()


func _unhandled_input(event: InputEvent) -> void:
	for action: StringName in _handlers:
		if event.is_action_pressed(action):
			_handlers[action].call()


## `reading` gives a value from 0 to 1.
func add_meter(text: String, reading: Callable) -> void:
	var bar := ProgressBar.new()
	bar.max_value = 1.0
	bar.show_percentage = false
	bar.custom_minimum_size = Vector2(130, 12)
	bar.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	_meters.add_child(_label(text, 15))
	_meters.add_child(bar)
	_meters.get_parent().show()
	_readings[bar] = reading


## Something that the player can do. With no `handler`, the scene reads the action itself.
func add_action(text: String, action: StringName, handler: Callable = Callable()) -> void:
	controls.add_button(text, action)
	if handler.is_valid():
		_handlers[action] = handler


func add_switch(text: String, action: StringName, on: bool, handler: Callable) -> void:
	var button: Button = controls.add_button(text, action)
	button.toggle_mode = true
	button.button_pressed = on
	button.toggled.connect(handler)
	_handlers[action] = func() -> void: button.button_pressed = not button.button_pressed


func _add_panel(parent: Control, content: Control) -> PanelContainer:
	var panel := PanelContainer.new()
	panel.mouse_filter = Control.MOUSE_FILTER_IGNORE
	panel.size_flags_vertical = Control.SIZE_SHRINK_BEGIN
	panel.add_child(content)
	parent.add_child(panel)
	return panel


func _label(text: String, size: int) -> Label:
	var label := Label.new()
	label.text = text
	label.add_theme_font_size_override(&"font_size", size)
	return label


func _go_back() -> void:
	if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	else:
		Screen.open(self, "menu")
