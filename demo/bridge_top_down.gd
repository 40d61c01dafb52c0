extends Node2D
## A Bridge2D seen from above, which two heavy riders tip opposite ways.

const Hud := preload("res://demo/common/hud.gd")

@onready var _hud: Hud = $Hud


func _ready() -> void:
	_hud.controls.steer = $Player.way_to
	_hud.add_action("Hop", &"ui_accept")
