extends CharacterBody3D
## An ordinary 3D controller. Its art is under a BridgeRider3D, which leans it.

const Crate := preload("res://demo/bridges/crate.gd")
const SPEED: float = 3.6

@onready var _start: Vector3 = position
@onready var _art: Node3D = $BridgeRider3D/Art


func _physics_process(delta: float) -> void:
	var way: Vector2 = Input.get_vector(&"left", &"right", &"up", &"down")
	velocity = Vector3(way.x * SPEED, velocity.y - 18.0 * delta, way.y * SPEED)
	if Input.is_action_just_pressed(&"ui_accept"):
		jump()
	if way != Vector2.ZERO:
		_art.rotation.y = lerp_angle(_art.rotation.y, atan2(way.x, way.y), 12.0 * delta)
	move_and_slide()
	Crate.push(self, Vector3(way.x, 0.0, way.y) * SPEED)
	if position.y < -16.0:
		position = _start
		velocity = Vector3.ZERO


func jump() -> void:
	if is_on_floor():
		velocity.y = 6.5


## The way to go, to what is seen at this point of the screen. Up is across the gorge.
func way_to(point: Vector2) -> Vector2:
	var eye: Camera3D = get_viewport().get_camera_3d()
	var far: Vector3 = eye.global_position + eye.project_ray_normal(point) * 40.0
	var ray := PhysicsRayQueryParameters3D.create(eye.global_position, far, 1, [get_rid()])
	var seen: Vector3 = get_world_3d().direct_space_state.intersect_ray(ray).get("position", far)
	return (Vector2(seen.x - position.x, seen.z - position.z) * 2.0).limit_length()
