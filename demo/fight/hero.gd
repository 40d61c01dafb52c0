extends CharacterBody2D
## Runs, jumps, dodges and swings. Every third swing in a row is a heavy one.

signal swung(is_heavy: bool)
signal landed
signal dodged

const SPEED: float = 330.0
const JUMP_SPEED: float = 680.0
const GRAVITY: float = 1900.0
const SWING_SECONDS: float = 0.2
const COMBO_SECONDS: float = 0.7
const DODGE_SPEED: float = 1000.0
const DODGE_SECONDS: float = 0.2
const SECONDS_BETWEEN_DODGES: float = 2.0
const SWORD_AT_REST: float = -1.1

var facing: float = 1.0

var _since_swing: float = INF
var _since_dodge: float = INF
var _combo: int = 0
var _wants_swing: bool = false
var _swing: Tween

@onready var _art: Node2D = $Art
@onready var _sword: Sprite2D = $Art/Sword


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_accept"):
		_wants_swing = true


func _physics_process(delta: float) -> void:
	var run: float = Input.get_axis(&"left", &"right")
	facing = signf(run) if run else facing
	_art.scale.x = facing
	_since_swing += delta
	if _wants_swing and _since_swing >= SWING_SECONDS:
		swing()
	velocity.x = run * SPEED * (0.3 if _since_swing < SWING_SECONDS else 1.0)
	_since_dodge += delta
	if Input.is_action_just_pressed(&"extra") and _since_dodge >= SECONDS_BETWEEN_DODGES:
		_since_dodge = 0.0
		dodged.emit()
	if is_dodging():
		velocity.x = facing * DODGE_SPEED
	velocity.y += GRAVITY * delta
	if is_on_floor() and Input.is_action_just_pressed(&"up"):
		velocity.y = -JUMP_SPEED
	var is_falling: bool = velocity.y > 400.0
	move_and_slide()
	if is_falling and is_on_floor():
		landed.emit()


func is_dodging() -> bool:
	return _since_dodge < DODGE_SECONDS


func swing() -> void:
	_combo = (_combo + 1) % 3 if _since_swing < COMBO_SECONDS else 0
	_wants_swing = false
	_since_swing = 0.0
	_sweep_sword(0.25)
	swung.emit(_combo == 2)


func spin() -> void:
	_sweep_sword(TAU)


func _sweep_sword(from_angle: float) -> void:
	if _swing:
		_swing.kill()
	_sword.rotation = from_angle
	_swing = create_tween()
	_swing.tween_property(_sword, ^"rotation", SWORD_AT_REST, 0.16).set_delay(0.04)
