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
	"Number": &"number_strength",
}
## The scene's spacing is made for a screen this large, and shrinks with a smaller one.
const FULL_SCREEN: Vector2 = Vector2(640, 360)
const SLIDER_SIZE: Vector2 = Vector2(200, 28)
const ROW_GAP: int = 8
const PERCENT_GAP: int = 8
const MARGINS: int = 24

var _fit: float = 1.0
var _unsaved: bool = false
var _dragging: bool = false


func _ready() -> void:
	for slider_name: String in SLIDERS:
		var slider: Slider = get_node_or_null(slider_name)
		if slider:
			slider.value_changed.connect(_on_value_changed.bind(slider_name))
			slider.drag_started.connect(_set_dragging.bind(true))
			slider.drag_ended.connect(_set_dragging.bind(false).unbind(1))
	visibility_changed.connect(refresh)
	theme_changed.connect(_make_room, CONNECT_DEFERRED)
	get_viewport().size_changed.connect(_make_room, CONNECT_DEFERRED)
	_make_room()
	refresh()


func _exit_tree() -> void:
	_set_dragging(false)


## Shows Heft's current values. Call it if the game changes them while the panel is open.
func refresh() -> void:
	for slider_name: String in SLIDERS:
		var slider: Slider = get_node_or_null(slider_name)
		if slider:
			slider.set_value_no_signal(Heft.get(SLIDERS[slider_name]))
			_show_percent(slider_name)


func _show_percent(slider_name: String) -> void:
	var label: Label = get_node_or_null(slider_name + "/Percent")
	if label:
		label.text = "%d%%" % roundi(100.0 * Heft.get(SLIDERS[slider_name]))


## Each percentage stands in the gap between the columns, so that a row is still two nodes to hide.
func _make_room() -> void:
	if not is_inside_tree():
		return
	var share: Vector2 = get_viewport_rect().size / FULL_SCREEN
	var fit: float = minf(minf(share.x, share.y), 1.0)
	var was_resized: bool = fit != _fit
	if was_resized:
		_fit = fit
		_space_rows()
	var font: Font = get_theme_font(&"font", &"Label")
	var font_size: int = get_theme_font_size(&"font_size", &"Label")
	var percent: Vector2 = font.get_string_size("100%", HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
	var gap: int = ceili(percent.x + MARGINS * fit)
	if was_resized or gap > get_theme_constant(&"h_separation"):
		add_theme_constant_override(&"h_separation", gap)


func _space_rows() -> void:
	add_theme_constant_override(&"v_separation", floori(ROW_GAP * _fit * _fit))
	for slider_name: String in SLIDERS:
		var slider: Slider = get_node_or_null(slider_name)
		if slider:
			slider.custom_minimum_size = (SLIDER_SIZE * _fit * _fit).max(Vector2(48, 0)).floor()
		var label: Label = get_node_or_null(slider_name + "/Percent")
		if label:
			label.offset_left = -ceilf(PERCENT_GAP * _fit)
			label.offset_right = label.offset_left


func _on_value_changed(value: float, slider_name: String) -> void:
	Heft.set(SLIDERS[slider_name], value)
	_show_percent(slider_name)
	_unsaved = true
	_save_unless_dragging()


func _set_dragging(dragging: bool) -> void:
	_dragging = dragging
	_save_unless_dragging()


func _save_unless_dragging() -> void:
	if _unsaved and not _dragging:
		_unsaved = false
		Heft.save_comfort()
