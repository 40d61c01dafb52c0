extends CharacterBody2D
## A top-down character. Its art is under a BridgeRider, which leans it.

const RIVER_HALF_WIDTH: float = 72.0
const BRIDGE_HALF_WIDTH: float = 28.0

@onready var _rider: BridgeRider = $BridgeRider
@onready var _sprite: Sprite2D = $BridgeRider/Sprite2D


func _physics_process(_delta: float) -> void:
	var before: Vector2 = position
	velocity = Input.get_vector(&"left", &"right", &"up", &"down") * 70.0
	if Input.is_action_just_pressed(&"ui_accept"):
		hop()
	if velocity.x != 0.0:
		_sprite.flip_h = velocity.x < 0.0
	move_and_slide()
	position = position.clamp(Vector2(-225, -95), Vector2(225, 120))
	if absf(position.y) < RIVER_HALF_WIDTH and absf(position.x) > BRIDGE_HALF_WIDTH:
		var was_on_bridge: bool = absf(before.x) <= BRIDGE_HALF_WIDTH
		position = Vector2(before.x, position.y) if was_on_bridge else Vector2(position.x, before.y)


func hop() -> void:
	if not _rider.grounded:
		return
	_rider.grounded = false
	var tween := create_tween().set_trans(Tween.TRANS_QUAD)
	tween.tween_property(_sprite, ^"offset:y", -60.0, 0.2).set_ease(Tween.EASE_OUT)
	tween.tween_property(_sprite, ^"offset:y", 0.0, 0.2).set_ease(Tween.EASE_IN)
	tween.tween_callback(_rider.set_grounded.bind(true))


## The way to go for a pointer that is held at this point of the screen.
func way_to(point: Vector2) -> Vector2:
	return ((point - get_global_transform_with_canvas().origin) / 24.0).limit_length()
