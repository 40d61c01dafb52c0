extends GridContainer
## Sliders for Heft's comfort settings, for a game's options menu.
##
## Changes apply at once, and are remembered for every later run. Hide or delete the rows
## that your game has no use for.

const SLIDERS: Dictionary = {
	"Shake": &"shake_strength",
	"Freeze": &"freeze_strength",
	"Flash": &"flash_strength",
	"Rumble": &"rumble_strength",
}

var _unsaved: bool = false
var _dragging: bool = false


func _ready() -> void:
	for slider_name: String in SLIDERS:
		var slider: Slider = get_node_or_null(slider_name)
		if slider:
			slider.value_changed.connect(_on_value_changed.bind(SLIDERS[slider_name]))
			slider.drag_started.connect(_set_dragging.bind(true))
			slider.drag_ended.connect(_set_dragging.bind(false).unbind(1))
	visibility_changed.connect(refresh)
	refresh()


func _exit_tree() -> void:
	_set_dragging(false)


## Shows Heft's current values. Call it if the game changes them while the panel is open.
func refresh() -> void:
	for slider_name: String in SLIDERS:
		var slider: Slider = get_node_or_null(slider_name)
		if slider:
			slider.set_value_no_signal(Heft.get(SLIDERS[slider_name]))


func _on_value_changed(value: float, property: StringName) -> void:
	Heft.set(property, value)
	_unsaved = true
	_save_unless_dragging()


func _set_dragging(dragging: bool) -> void:
	_dragging = dragging
	_save_unless_dragging()


func _save_unless_dragging() -> void:
	if _unsaved and not _dragging:
		_unsaved = false
		Heft.save_comfort()
