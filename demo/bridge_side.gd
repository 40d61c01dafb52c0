extends Node2D
## A side-view Bridge2D under a platformer, and crates that know nothing of it.

const Hud := preload("res://demo/common/hud.gd")
const LANDING: HeftImpact = preload("res://addons/heft/presets/landing.tres")

var _is_cut: bool = false

@onready var _bridge: Bridge2D = $Bridge2D
@onready var _hud: Hud = $Hud


func _ready() -> void:
	_bridge.rider_landed.connect(
		func(body: Node2D, speed: float) -> void: LANDING.play(body, minf(speed / 600.0, 1.5))
	)
	_hud.controls.is_side_view = true
	_hud.controls.steer = $Player.way_to
	_hud.add_action("Jump", &"ui_accept")
	_hud.add_action("Cut or repair", &"special", cut_or_repair)
	_hud.add_switch(
		"Wind", &"toggle", false, func(on: bool) -> void: _bridge.wind = 1.5 if on else 0.0
	)


func is_whole() -> bool:
	return not _is_cut


func cut_or_repair() -> void:
	_is_cut = not _is_cut
	if _is_cut:
		_bridge.cut(8)
	else:
		_bridge.repair()
