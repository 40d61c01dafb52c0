extends Node2D
## The list of demo scenes, and the addon's comfort panel.

const SCENES: Dictionary = {
	"A fight": "fight",
	"A shooting range": "range",
	"A hit, part by part": "parts",
	"Kills and effects": "effects",
	"Punching bag": "punching_bag",
	"A rope bridge": "bridge_side",
	"A crumbling bridge": "bridge_chase",
	"A bridge from above": "bridge_top_down",
	"A gorge in 3D": "gorge",
	"Shake playground in 2D": "playground_2d",
	"Shake playground in 3D": "playground_3d",
}

var _time: float = 0.0

@onready var _list: VBoxContainer = $Screen/Scenes
@onready var _hero: BridgeRider = $Hero


func _ready() -> void:
	for title: String in SCENES:
		var button := Button.new()
		button.text = title
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.pressed.connect(
			get_tree().change_scene_to_file.bind("res://demo/%s.tscn" % SCENES[title])
		)
		button.focus_entered.connect(Heft.squash.bind(button, 0.12))
		_list.add_child(button)
	_list.get_child(0).grab_focus()


func _process(delta: float) -> void:
	_time += delta
	_hero.position.x = 140.0 + 80.0 * sin(_time)
	_hero.scale.x = 1.0 if cos(_time) > 0.0 else -1.0
