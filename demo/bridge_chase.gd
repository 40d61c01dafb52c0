extends Node2D
## A bridge that falls away behind the player, and under one who stands still.

const Hud := preload("res://demo/common/hud.gd")
const Platformer := preload("res://demo/bridges/platformer.gd")
const MISSING: Array[int] = [15, 16, 28, 29]
## The collapse begins at the near end once the player has got this far.
const TRIGGER: int = 3
## A little slower than the player, who covers 9 planks a second.
const PLANKS_PER_SECOND: float = 8.5

var _is_crumbling: bool = false

@onready var _bridge: Bridge2D = $Bridge2D
@onready var _player: Platformer = $Player
@onready var _hud: Hud = $Hud


func _ready() -> void:
	_bridge.plank_stepped_on.connect(_on_plank_stepped_on)
	_bridge.plank_broke.connect(_on_plank_broke)
	_bridge.crumbled.connect(_on_crumbled)
	_player.fell.connect(_repair)
	_hud.controls.is_side_view = true
	_hud.controls.steer = _player.way_to
	_hud.add_action("Jump", &"ui_accept")
	_hud.add_action("Crumble or repair", &"special", crumble_or_repair)
	_repair()


func crumble_or_repair() -> void:
	if _is_crumbling:
		_repair()
	else:
		_is_crumbling = true
		_bridge.crumble_from(0, PLANKS_PER_SECOND)


func _repair() -> void:
	_is_crumbling = false
	_bridge.repair()
	for index: int in MISSING:
		_bridge.break_plank(index)


func _on_plank_stepped_on(index: int, _body: Node2D) -> void:
	if index >= TRIGGER and not _is_crumbling:
		crumble_or_repair()


func _on_plank_broke(index: int) -> void:
	if _is_crumbling:
		Heft.shake_at(_bridge.get_planks()[index], 0.16, 500.0)


func _on_crumbled() -> void:
	if _player.is_on_floor() and _player.global_position.x > _bridge.to_global(_bridge.end_point).x:
		Heft.number(_player, "Safe!")
