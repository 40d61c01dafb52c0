extends RefCounted
## Which device the player used last, and what its controls are called.

enum Kind { KEYBOARD, GAMEPAD, TOUCH }

const PAD_BUTTONS: Dictionary = {
	JOY_BUTTON_A: "A",
	JOY_BUTTON_B: "B",
	JOY_BUTTON_X: "X",
	JOY_BUTTON_Y: "Y",
	JOY_BUTTON_LEFT_SHOULDER: "LB",
	JOY_BUTTON_DPAD_UP: "Up",
}
const MOVERS: Array[String] = ["the arrow keys or WASD", "the gamepad's stick", "the round pad"]

static var kind: Kind = (
	Kind.TOUCH if OS.has_feature("web_android") or OS.has_feature("web_ios") else Kind.KEYBOARD
)


static func note(event: InputEvent) -> void:
	var tilt := event as InputEventJoypadMotion
	if event is InputEventScreenTouch:
		kind = Kind.TOUCH
	elif event is InputEventJoypadButton or (tilt and absf(tilt.axis_value) > 0.5):
		kind = Kind.GAMEPAD
	elif event is InputEventKey or is_real_click(event):
		kind = Kind.KEYBOARD


## The engine also makes a click out of the first finger.
static func is_real_click(event: InputEvent) -> bool:
	var click := event as InputEventMouseButton
	return (
		click
		and click.button_index == MOUSE_BUTTON_LEFT
		and click.device != InputEvent.DEVICE_ID_EMULATION
	)


## `text`, with the key or the gamepad button that does it.
static func caption(text: String, action: StringName) -> String:
	for event: InputEvent in InputMap.action_get_events(action):
		if kind == Kind.KEYBOARD and event is InputEventKey:
			var key: String = OS.get_keycode_string(maxi(event.keycode, event.physical_keycode))
			return "%s [%s]" % [text, "Esc" if key == "Escape" else key]
		if kind == Kind.GAMEPAD and event is InputEventJoypadButton:
			return "%s (%s)" % [text, PAD_BUTTONS[event.button_index]]
	return text


## Puts the name of what the player moves with in place of `{mover}`.
static func hint(text: String) -> String:
	return text.format({"mover": MOVERS[kind]})
