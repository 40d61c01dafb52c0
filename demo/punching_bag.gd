extends Node2D
## The two nodes at their simplest: `add_trauma` and `freeze`.

const Hud := preload("res://demo/common/hud.gd")
const GLOVE_REST: float = -220.0

var _always_heavy: bool = false
var _swing: float = 0.0

@onready var _shake: ScreenShake2D = $Camera2D/ScreenShake2D
@onready var _hit_stop: HitStop = $HitStop
@onready var _bag: Sprite2D = $Bag
@onready var _glove: Sprite2D = $Glove
@onready var _hud: Hud = $Hud


func _ready() -> void:
	_hud.takes_focus = false
	_hud.add_meters(_shake)
	_hud.add_switch("Heavy hits", false, func(on: bool) -> void: _always_heavy = on)


func _process(delta: float) -> void:
	_swing -= (_bag.rotation * 30.0 + _swing * 2.0) * delta
	_bag.rotation += _swing * delta
	_glove.position.x = lerpf(GLOVE_REST, _glove.position.x, exp(-9.0 * delta))


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if (
		event.is_action_pressed(&"ui_accept")
		or (click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT)
	):
		hit(_always_heavy or Input.is_action_pressed(&"heavy"))


func hit(heavy: bool) -> void:
	_shake.add_trauma(0.9 if heavy else 0.45)
	_hit_stop.freeze(0.12 if heavy else 0.05)

	_swing = -2.6 if heavy else -1.1
	_glove.position.x = _bag.to_global(Vector2(-170, 480)).x
