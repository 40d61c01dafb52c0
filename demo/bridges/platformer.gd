extends CharacterBody2D
## An ordinary platformer controller. The bridge needs nothing from it.

signal fell

const Steering := preload("res://demo/bridges/steering.gd")

@export var farthest: float = 305.0

@onready var _start: Vector2 = position
@onready var _sprite: Sprite2D = $BridgeRider/Sprite2D


func _physics_process(delta: float) -> void:
	velocity = Vector2(Steering.direction(self).x * 220.0, velocity.y + 1200.0 * delta)
	if Input.is_action_just_pressed(&"ui_accept"):
		jump()
	if velocity.x != 0.0:
		_sprite.flip_h = velocity.x < 0.0
	move_and_slide()
	position.x = clampf(position.x, -305.0, farthest)
	if position.y > 600.0:
		position = _start
		velocity = Vector2.ZERO
		fell.emit()


func jump() -> void:
	if is_on_floor():
		velocity.y = -470.0
