extends CharacterBody2D
## An ordinary platformer controller. The bridge needs nothing from it.

signal fell

const Crate := preload("res://demo/bridges/crate.gd")

@export var farthest: float = 305.0

@onready var _start: Vector2 = position
@onready var _sprite: Sprite2D = $BridgeRider/Sprite2D


func _physics_process(delta: float) -> void:
	var pace := Vector2(Input.get_axis(&"left", &"right") * 220.0, 0.0)
	velocity = Vector2(pace.x, velocity.y + 1200.0 * delta)
	if Input.is_action_just_pressed(&"ui_accept"):
		jump()
	if velocity.x != 0.0:
		_sprite.flip_h = velocity.x < 0.0
	move_and_slide()
	Crate.push(self, pace)
	position.x = clampf(position.x, -305.0, farthest)
	if position.y > 600.0:
		position = _start
		velocity = Vector2.ZERO
		fell.emit()


func jump() -> void:
	if is_on_floor():
		velocity.y = -470.0


## The way to go for a pointer that is held at this point of the screen.
func way_to(point: Vector2) -> Vector2:
	return ((point - get_global_transform_with_canvas().origin) / 24.0).limit_length()
