extends Node3D
## One gun: its numbers, its recoil, and a model in the group `heft_steady`.

const Sounds := preload("res://demo/common/sounds.gd")

## One of Heft's presets.
@export var recoil: HeftImpact
@export var seconds_between_shots: float = 0.25
@export var pellets: int = 1
@export var spread_degrees: float = 0.0
@export var damage: int = 10
@export var bang_hertz: float = 400.0

var _slide: Tween

@onready var _flame: Node3D = $Flame


func _ready() -> void:
	recoil = recoil.duplicate()
	recoil.sound = Sounds.thump(bang_hertz, 0.1 + seconds_between_shots / 2.0, 0.8, 0.8)
	recoil.sound_volume_db = -12.0
	_flame.hide()


## The gun's own animation, which plays with or without Heft.
func cycle() -> void:
	if _slide:
		_slide.kill()
	_flame.show()
	position.z = 0.03 + seconds_between_shots / 8.0
	_slide = create_tween().set_parallel()
	_slide.tween_callback(_flame.hide).set_delay(0.04)
	_slide.tween_property(self, ^"position:z", 0.0, seconds_between_shots * 0.7)
