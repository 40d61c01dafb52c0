extends Node2D
## The list of demo scenes, and the addon's comfort panel.

const Comfort := preload("res://demo/common/comfort.gd")
const Device := preload("res://demo/controls/device.gd")
const Screen := preload("res://demo/common/screen.gd")
const SCENES: Dictionary = {
	"A fight": "fight",
	"A shooting range": "range",
	"Every preset and effect": "playground",
	"A rope bridge": "bridge_side",
	"A crumbling bridge": "bridge_chase",
	"A bridge from above": "bridge_top_down",
	"A gorge in 3D": "gorge",
}

var _time: float = 0.0

@onready var _columns: BoxContainer = $Screen/Columns
@onready var _list: VBoxContainer = $Screen/Columns/Scenes
@onready var _comfort: Comfort = $Screen/Columns/Panel/Comfort
@onready var _hero: BridgeRider = $Hero


func _ready() -> void:
	add_child(Screen.new())
	var first_slider: Control = _comfort.sliders[0]
	for title: String in SCENES:
		var button := Button.new()
		button.text = title
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.custom_minimum_size = Vector2(270, 50)
		button.pressed.connect(Screen.open.bind(self, SCENES[title]))
		button.focus_entered.connect(Heft.squash.bind(button, 0.12))
		button.focus_neighbor_right = first_slider.get_path()
		_list.add_child(button)
	_list.get_child(-1).focus_neighbor_bottom = first_slider.get_path()
	first_slider.focus_neighbor_top = _list.get_child(-1).get_path()
	_list.get_child(0).grab_focus()


func _input(event: InputEvent) -> void:
	Device.note(event)


func _process(delta: float) -> void:
	_columns.vertical = Screen.is_upright(self)
	$Camera2D.position = Vector2(220, -250) if _columns.vertical else Vector2.ZERO
	_time += delta
	_hero.position.x = 140.0 + 80.0 * sin(_time)
	_hero.scale.x = 1.0 if cos(_time) > 0.0 else -1.0
