extends CharacterBody3D
## An ordinary 3D controller. Its art is under a BridgeRider3D, which leans it.

const SPEED: float = 3.6

@onready var _start: Vector3 = position
@onready var _art: Node3D = $BridgeRider3D/Art


func _physics_process(delta: float) -> void:
	var way: Vector2 = _steering()
	velocity = Vector3(way.x * SPEED, velocity.y - 18.0 * delta, way.y * SPEED)
	if Input.is_action_just_pressed(&"ui_accept"):
		jump()
	if way != Vector2.ZERO:
		_art.rotation.y = lerp_angle(_art.rotation.y, atan2(way.x, way.y), 12.0 * delta)
	move_and_slide()
	if position.y < -16.0:
		position = _start
		velocity = Vector3.ZERO


func jump() -> void:
	if is_on_floor():
		velocity.y = 6.5


## Up is across the gorge. A held mouse button or finger steers from where the hiker is on screen.
func _steering() -> Vector2:
	var view: Viewport = get_viewport()
	var on_button: bool = view.gui_get_hovered_control() is Button
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT) and not on_button:
		var feet: Vector2 = view.get_camera_3d().unproject_position(global_position)
		return ((view.get_mouse_position() - feet) / 60.0).limit_length()
	return Input.get_vector(&"left", &"right", &"up", &"down")
