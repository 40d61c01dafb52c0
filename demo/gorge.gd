extends Node3D
## A Bridge3D over a gorge, with a hiker and a crate that know nothing of it.

const Hud := preload("res://demo/common/hud.gd")
const LANDING: HeftImpact = preload("res://addons/heft/presets/landing.tres")

var _is_damaged: bool = false

@onready var _bridge: Bridge3D = $Bridge3D
@onready var _player: CharacterBody3D = $Player
@onready var _rig: Node3D = $Rig
@onready var _hud: Hud = $Hud


func _ready() -> void:
	_bridge.rider_landed.connect(
		func(body: Node3D, speed: float) -> void: LANDING.play(body, minf(speed / 10.0, 1.5))
	)
	_hud.controls.steer = _player.way_to
	_hud.add_action("Jump", &"ui_accept")
	_hud.add_action("Cut or repair", &"special", cut_or_repair)
	_hud.add_action("Crumble", &"extra", _damage_or_repair.bind(_bridge.crumble_from.bind(0, 6.0)))
	_hud.add_switch(
		"Wind", &"toggle", false, func(on: bool) -> void: _bridge.wind = 1.5 if on else 0.0
	)


func _process(delta: float) -> void:
	var goal: Vector3 = _player.position.max(Vector3(-INF, -3.0, -INF))
	_rig.position = _rig.position.lerp(goal, 1.0 - exp(-5.0 * delta))


func is_whole() -> bool:
	return not _is_damaged


func cut_or_repair() -> void:
	_damage_or_repair(_bridge.cut.bind(14))


func _damage_or_repair(damage: Callable) -> void:
	_is_damaged = not _is_damaged
	if _is_damaged:
		damage.call()
	else:
		_bridge.repair()
