extends Control
## The one set of controls that every scene is played with.
##
## Keys and gamepads reach the actions through the Input Map. This turns fingers and the mouse into
## the same actions. It takes each finger itself, because a Button follows only the first.

const Device := preload("res://demo/controls/device.gd")
const Stick := preload("res://demo/controls/stick.gd")
const MOUSE: int = -1
const MARGIN: int = 14
const TOUCH_HEIGHT: float = 58.0

## Whether the scene is moved about in, and so has a stick for fingers.
var has_stick: bool = true
## Whether only left and right count.
var is_side_view: bool = false
## What a click does where there is no button.
var click_action: StringName
## Or else the way to move, as a Vector2, for a mouse that is held at a point of the screen.
var steer: Callable

## By button, its text and its action.
var _buttons: Dictionary = {}
## By pointer, the action that it is holding down.
var _held: Dictionary = {}
var _steering_pointer: Variant = null
var _steering_point: Vector2
var _stick := Stick.new()
var _row := HFlowContainer.new()


func _ready() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	process_physics_priority = -1
	set_anchors_and_offsets_preset(PRESET_FULL_RECT)
	add_child(_stick)
	_row.mouse_filter = MOUSE_FILTER_IGNORE
	_row.alignment = FlowContainer.ALIGNMENT_END
	_row.reverse_fill = true
	add_child(_row)
	_row.set_anchors_and_offsets_preset(PRESET_BOTTOM_WIDE, PRESET_MODE_MINSIZE, MARGIN)
	_row.grow_vertical = GROW_DIRECTION_BEGIN


func _process(_delta: float) -> void:
	var is_touch: bool = Device.kind == Device.Kind.TOUCH
	_stick.visible = has_stick and is_touch
	_stick.position = Vector2(MARGIN, size.y - MARGIN - _stick.size.y)
	_row.offset_left = _stick.get_rect().end.x + MARGIN if _stick.visible else MARGIN
	for button: Button in _buttons:
		button.text = Device.caption.callv(_buttons[button])
		button.custom_minimum_size = Vector2(1.5, 1.0) * (TOUCH_HEIGHT if is_touch else 0.0)


func _physics_process(_delta: float) -> void:
	if _steering_pointer != null:
		var is_mouse: bool = _steering_pointer == MOUSE
		_move(steer.call(_steering_point) if is_mouse else _stick.tilt_to(_steering_point))


func _input(event: InputEvent) -> void:
	Device.note(event)
	var is_touch: bool = event is InputEventScreenTouch
	if is_touch or Device.is_real_click(event):
		var pointer: int = event.index if is_touch else MOUSE
		if event.is_pressed():
			_press(pointer, event.position)
		else:
			_release(pointer)
	elif event is InputEventScreenDrag or event is InputEventMouseMotion:
		var pointer: int = event.index if event is InputEventScreenDrag else MOUSE
		if pointer == _steering_pointer:
			_steering_point = event.position


func _notification(what: int) -> void:
	# The release would go to another window, or to the next scene.
	if (
		what
		in [
			NOTIFICATION_APPLICATION_FOCUS_OUT,
			NOTIFICATION_WM_WINDOW_FOCUS_OUT,
			NOTIFICATION_EXIT_TREE
		]
	):
		for pointer: Variant in _held.keys() + [_steering_pointer]:
			_release(pointer)


## A button that presses `action`, and shows which key or gamepad button does the same.
func add_button(text: String, action: StringName, parent: Control = _row) -> Button:
	var button := Button.new()
	button.focus_mode = FOCUS_NONE
	button.button_mask = 0
	_buttons[button] = [text, action]
	parent.add_child(button)
	return button


func _press(pointer: int, point: Vector2) -> void:
	var action: StringName = click_action if pointer == MOUSE else &""
	if Input.mouse_mode != Input.MOUSE_MODE_CAPTURED:
		for button: Button in _buttons:
			if button.is_visible_in_tree() and button.get_global_rect().has_point(point):
				action = _buttons[button][1]
	if action:
		_held[pointer] = action
		_send(action, true)
	elif steer.is_valid() if pointer == MOUSE else has_stick and _stick.is_near(point):
		_steering_pointer = pointer
		_steering_point = point


func _release(pointer: Variant) -> void:
	if _held.has(pointer):
		_send(_held[pointer], false)
		_held.erase(pointer)
	elif pointer != null and pointer == _steering_pointer:
		_steering_pointer = null
		_stick.let_go()
		_move(Vector2.ZERO)


func _send(action: StringName, is_pressed: bool) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = is_pressed
	Input.parse_input_event(event)


func _move(way: Vector2) -> void:
	var strengths: Dictionary = {&"left": -way.x, &"right": way.x}
	if not is_side_view:
		strengths.merge({&"up": -way.y, &"down": way.y})
	for action: StringName in strengths:
		if strengths[action] > 0.0:
			Input.action_press(action, strengths[action])
		else:
			Input.action_release(action)
