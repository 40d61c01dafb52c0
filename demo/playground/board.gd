extends PanelContainer
## Pages of buttons over a row of tabs, for a pointer, the arrow keys or a gamepad.

const Device := preload("res://demo/controls/device.gd")

var tabs := HFlowContainer.new()

var _pages := VBoxContainer.new()
var _group := ButtonGroup.new()
var _page: Control


func _init() -> void:
	var column := VBoxContainer.new()
	column.add_child(_pages)
	column.add_child(HSeparator.new())
	column.add_child(tabs)
	add_child(column)


## The buttons that follow go on this page.
func add_page(title: String, page: Control = HFlowContainer.new()) -> void:
	_page = page
	_pages.add_child(page)
	page.visible = page.get_index() == 0
	var tab: Button = add_switch(title, page.visible, page.set_visible, tabs)
	tab.button_group = _group
	if page.visible:
		tab.grab_focus()


func add_button(text: String, action: Callable) -> void:
	_add(text, _page).pressed.connect(action)


func add_switch(text: String, on: bool, action: Callable, row: Control = _page) -> Button:
	var button: Button = _add(text, row)
	button.toggle_mode = true
	button.button_pressed = on
	button.toggled.connect(action)
	return button


func _add(text: String, row: Control) -> Button:
	var button := Button.new()
	button.text = text
	button.action_mode = BaseButton.ACTION_MODE_BUTTON_PRESS
	button.custom_minimum_size.y = 46.0 if Device.kind == Device.Kind.TOUCH else 0.0
	row.add_child(button)
	return button
